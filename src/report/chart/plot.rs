//! What the charts with two axes share: their frame, and a grid of them side by side.

use maud::{Markup, html};

use super::label::{BOLD, HALO, LINE, Label, QUIET, paragraph};
use super::shape::{segment, shifted};
use super::{Axis, Chart, Drawing, NARROW};
use crate::report::document::Table;

/// A labelled line across a plot: a threshold, or a goal.
#[derive(Clone, Debug)]
pub struct Rule {
    pub value: f64,
    pub label: String,
}

/// A chart with two axes, which may be one of several in [`Panels`].
pub trait Plot {
    /// Its height when it is drawn alone, as a multiple of that of a line chart.
    const RELATIVE_HEIGHT: f64 = 1.0;

    /// The vertical axis.
    fn y(&self) -> &Axis;

    /// Everything but the title of the vertical axis.
    fn plot(&self, width: f64, height: f64) -> Drawing;

    fn numbers(&self) -> Table;
}

impl<P: Plot> Chart for P {
    fn draw(&self, width: f64) -> Drawing {
        let height = if width > NARROW { 270.0 } else { 210.0 };
        paragraph(&self.y().title, QUIET, width).above(0.0, self.plot(width, P::RELATIVE_HEIGHT * height))
    }

    fn table(&self) -> Table {
        self.numbers()
    }
}

/// Small plots of one kind, each under its name.
pub struct Panels<P> {
    /// What the names are of.
    pub noun: &'static str,
    pub plots: Vec<(String, P)>,
}

impl<P: Plot> Chart for Panels<P> {
    fn draw(&self, width: f64) -> Drawing {
        const GAP: f64 = 20.0;
        let columns = match (width > NARROW, self.plots.len()) {
            (false, ..=3) => 1,
            (false, _) | (true, ..=2 | 4) => 2,
            (true, _) => 3,
        };
        let pitch = (width + GAP) / columns as f64;
        let (room, height) = (pitch - GAP, if pitch > 300.0 { 145.0 } else { 100.0 });
        let row = |plots: &[(String, P)]| {
            let panels = plots.iter().map(|(name, plot)| {
                let heading = Label::new(name, BOLD).within(room).start(0.0, LINE / 2.0);
                Drawing { height: LINE, shapes: heading }.above(0.0, plot.plot(room, height))
            });
            let panels: Vec<Drawing> = panels.collect();
            Drawing {
                height: panels.iter().map(|panel| panel.height).fold(0.0, f64::max),
                shapes: html! {
                    @for (index, panel) in panels.into_iter().enumerate() {
                        (shifted(index as f64 * pitch, 0.0, panel.shapes))
                    }
                },
            }
        };
        let title = paragraph(self.plots.first().map_or("", |(_, plot)| &plot.y().title), QUIET, width);
        self.plots.chunks(columns).map(row).fold(title, |upper, lower| upper.above(12.0, lower))
    }

    fn table(&self) -> Table {
        Table::joined(self.noun, self.plots.iter().map(|(name, plot)| (name.as_str(), plot.numbers())))
    }
}

/// The area inside the axes.
pub struct Frame<'a> {
    x: &'a Axis,
    y: &'a Axis,
    width: f64,
    pub left: f64,
    pub right: f64,
    pub bottom: f64,
}

impl<'a> Frame<'a> {
    /// Leaves a line above for a rule's label.
    pub const TOP: f64 = LINE + 3.0;

    /// `margin` is kept free on the right.
    pub fn new(x: &'a Axis, y: &'a Axis, width: f64, height: f64, margin: f64) -> Self {
        let frame = Self { x, y, width, left: 0.0, right: width - margin, bottom: Self::TOP + height };
        Self { left: QUIET.widest(frame.vertical_ticks().into_iter().map(|(_, label)| label)) + 8.0, ..frame }
    }

    fn vertical_ticks(&self) -> Vec<(f64, String)> {
        self.y.ticks((((self.bottom - Self::TOP) / 24.0) as usize).min(6))
    }

    pub fn x(&self, value: f64) -> f64 {
        self.left + self.x.share(value) * (self.right - self.left)
    }

    pub fn y(&self, value: f64) -> f64 {
        self.bottom - self.y.share(value) * (self.bottom - Self::TOP)
    }

    /// `marks`, over the grid and inside the labelled axes.
    pub fn around(&self, marks: Markup) -> Drawing {
        let shapes = html! {
            @for (value, label) in self.vertical_ticks() {
                (segment("grid", (self.left, self.y(value)), (self.right, self.y(value))))
                (Label::new(&label, QUIET).end(self.left - 7.0, self.y(value)))
            }
            @for (value, _) in self.x.horizontal_ticks(self.right - self.left) {
                (segment("base", (self.x(value), self.bottom), (self.x(value), self.bottom + 4.0)))
            }
            (segment("base", (self.left, self.bottom), (self.right, self.bottom)))
            (marks)
        };
        Drawing { height: self.bottom, shapes }.above(4.0, self.x.footer(self.left, self.right, self.width))
    }

    /// A horizontal rule's label and its centre: in the corner that the `curves`, given by points along them, cross least.
    pub fn place_beside(&self, rule: &Rule, curves: &[(f64, f64)]) -> (Label, f64, f64) {
        let (y, label) = (self.y(rule.value), Label::new(&rule.label, HALO).within(self.right - self.left - 4.0));
        let half = label.width() / 2.0;
        let (left, right) = (self.left + 2.0 + half, self.right - 2.0 - half);
        let corners = [(left, y - 10.0), (right, y - 10.0), (right, y + 11.0), (left, y + 11.0)];
        let crossings = |&(x, y): &(f64, f64)| {
            curves.iter().filter(|point| (point.0 - x).abs() < half + 4.0 && (point.1 - y).abs() < 0.7 * LINE).count()
        };
        let corner = corners.into_iter().filter(|corner| corner.1 + LINE / 2.0 < self.bottom).min_by_key(crossings);
        let (x, y) = corner.unwrap_or(corners[0]);
        (label, x, y)
    }

    pub fn horizontal_rule(&self, rule: &Rule, curves: &[(f64, f64)]) -> Markup {
        let ((label, x, y), level) = (self.place_beside(rule, curves), self.y(rule.value));
        html! {
            (segment("rule", (self.left, level), (self.right, level)))
            @if 2.0 * x <= self.left + self.right { (label.start(self.left + 2.0, y)) } @else { (label.end(self.right - 2.0, y)) }
        }
    }

    pub fn vertical_rule(&self, rule: &Rule) -> Markup {
        let (x, room) = (self.x(rule.value), self.width - self.left);
        let label = Label::new(&rule.label, HALO).within(room).middle_within(x - self.left, LINE / 2.0 + 1.0, room);
        html! { (segment("rule", (x, Self::TOP), (x, self.bottom))) (shifted(self.left, 0.0, label)) }
    }
}
