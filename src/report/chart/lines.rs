//! Curves, each labelled at its end.

use maud::{Markup, html};

use super::label::{self, BOLD, HALO, LINE, Label};
use super::plot::{Frame, Plot};
use super::shape::{Marker, Px, segment, shifted, through};
use super::{Axis, Drawing, Rule, Tone, Unit};
use crate::report::document::Table;

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub x: f64,
    pub y: f64,
    /// The 95% interval of `y`.
    pub band: Option<(f64, f64)>,
}

pub struct Line {
    /// May be empty, if it is the only one.
    pub name: String,
    pub tone: Tone,
    /// From left to right.
    pub points: Vec<Point>,
}

pub struct Lines {
    pub x: Axis,
    pub y: Axis,
    pub lines: Vec<Line>,
    pub rule: Option<Rule>,
    /// A point to draw a ring around, and what to call it.
    pub ringed: Option<(Point, String)>,
}

impl Lines {
    /// The most lines of one tone that their dashes tell apart.
    pub const MOST_A_TONE: usize = Self::DASHES.len();
    const DASHES: [Option<&str>; 3] = [None, Some("7 4"), Some("2 3")];

    fn curve(&self, index: usize, frame: &Frame<'_>) -> Markup {
        let Line { tone, points, .. } = &self.lines[index];
        let kin = self.lines[..index].iter().filter(|line| line.tone == *tone).count();
        let marker = if *tone == Tone::Red { Marker::Square } else { Marker::Circle };
        let at = |point: &Point| (frame.x(point.x), frame.y(point.y));
        let edge = |point: &Point, end: fn((f64, f64)) -> f64| Some((frame.x(point.x), frame.y(end(point.band?))));
        let upper = points.iter().filter_map(|point| edge(point, |band| band.1));
        let outline: Vec<_> = upper.chain(points.iter().rev().filter_map(|point| edge(point, |band| band.0))).collect();
        html! {
            @if !outline.is_empty() { path.band d=(through(outline)) {} }
            path.line d=(through(points.iter().map(at))) stroke-dasharray=[Self::DASHES[kin % Self::MOST_A_TONE]] {}
            @if points.len() as f64 * 14.0 < frame.right - frame.left {
                @for point in points { (marker.at(at(point), 3.0)) }
            }
        }
    }

    /// The line's name and its last value.
    fn end_label(&self, line: &Line, room: f64) -> Label {
        let value = line.points.last().map(|point| self.y.unit.brief(point.y)).unwrap_or_default();
        if line.name.is_empty() {
            return Label::new(&value, BOLD);
        }
        Label::new(&line.name, BOLD).within(room - BOLD.width(&value)).followed_by(&value)
    }

    /// A value over each point of a lone curve of estimates, if all of them have room.
    fn point_labels(&self, frame: &Frame<'_>, width: f64) -> Option<Markup> {
        let ([Line { tone, points, .. }], None) = (&self.lines[..], &self.rule) else { return None };
        let gap = points.windows(2).map(|pair| frame.x(pair[1].x) - frame.x(pair[0].x)).fold(width, f64::min);
        let texts = |text: fn(Unit, f64) -> String| points.iter().map(|it| text(self.y.unit, it.y)).collect::<Vec<_>>();
        let texts = [Unit::value, Unit::brief].map(texts).into_iter().find(|it| 1.7 * HALO.widest(it) <= gap)?;
        let label = |(at, text): (usize, &String)| {
            let (label, before, after) =
                (Label::new(text, HALO), points[at.saturating_sub(1)], points[(at + 1).min(points.len() - 1)]);
            // It leans to the side on which the curve falls away.
            let lean =
                ((frame.y(after.y) - frame.y(before.y)) / 3.0).clamp(-0.35 * label.width(), 0.35 * label.width());
            let x = frame.x(points[at].x) + lean - frame.left;
            shifted(frame.left, 0.0, label.middle_within(x, frame.y(points[at].y) - 12.0, width - frame.left))
        };
        let are_estimates = points.iter().all(|point| point.band.is_some());
        are_estimates.then(|| html! { g.(tone) { @for it in texts.iter().enumerate() { (label(it)) } } })
    }

    /// Points all along the curves.
    fn trace(&self, frame: &Frame<'_>) -> Vec<(f64, f64)> {
        let stretch = |pair: &[Point]| {
            let [from, to] = [pair[0], pair[1]].map(|point| (frame.x(point.x), frame.y(point.y)));
            let shares = (0..10).map(|step| f64::from(step) / 10.0);
            shares.map(move |share| (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1)))
        };
        self.lines.iter().flat_map(|line| line.points.windows(2)).flat_map(stretch).collect()
    }
}

impl Plot for Lines {
    fn y(&self) -> &Axis {
        &self.y
    }

    fn plot(&self, width: f64, height: f64) -> Drawing {
        const LEADER: f64 = 12.0;
        let labels: Vec<Label> = self.lines.iter().map(|line| self.end_label(line, 0.38 * width)).collect();
        let margin = labels.iter().map(Label::width).fold(0.0, f64::max) + LEADER;
        let frame = Frame::new(&self.x, &self.y, width, height, margin);
        let ends: Vec<f64> = self.lines.iter().map(|line| frame.y(line.points.last().map_or(0.0, |it| it.y))).collect();
        let heights = label::spread(&ends, Frame::TOP, frame.bottom);
        let point_labels = self.point_labels(&frame, width);
        let mut obstacles = self.trace(&frame);
        let ring = self.ringed.as_ref().map(|(point, name)| {
            let (x, y) = (frame.x(point.x), frame.y(point.y));
            let half = HALO.width(name);
            obstacles.extend((-20..=20).map(|step| (x + f64::from(step) * half / 20.0, LINE / 2.0)));
            html! {
                (frame.vertical_rule(&Rule { value: point.x, label: name.clone() }))
                circle.line cx=(Px(x)) cy=(Px(y)) r="7" {}
            }
        });
        frame.around(html! {
            @for (index, line) in self.lines.iter().enumerate() {
                g.(line.tone) {
                    (self.curve(index, &frame))
                    @if (heights[index] - ends[index]).abs() > 3.0 {
                        (segment("base", (frame.right + 4.0, ends[index]), (frame.right + LEADER - 2.0, heights[index])))
                    }
                    @if point_labels.is_none() { (labels[index].start(frame.right + LEADER, heights[index])) }
                }
            }
            @if let Some(rule) = &self.rule { (frame.horizontal_rule(rule, &obstacles)) }
            @for marks in point_labels.iter().chain(&ring) { (marks) }
        })
    }

    fn numbers(&self) -> Table {
        let has_bands = self.lines.iter().flat_map(|line| &line.points).any(|point| point.band.is_some());
        let table = |line: &Line| {
            let header = [&self.x.title, &self.y.title, Table::INTERVAL].into_iter().take(2 + usize::from(has_bands));
            let row = |point: &Point| {
                let values = [self.x.unit.value(point.x), self.y.unit.value(point.y)];
                values.into_iter().chain(point.band.map(|band| self.y.unit.interval(band))).collect()
            };
            Table::new(header, 0, line.points.iter().map(row))
        };
        match &self.lines[..] {
            [line] if line.name.is_empty() => table(line),
            lines => Table::joined("Line", lines.iter().map(|line| (line.name.as_str(), table(line)))),
        }
    }
}
