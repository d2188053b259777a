//! Named points against two axes.

use maud::{Markup, html};

use super::label::{HALO, LINE, Label};
use super::plot::{Frame, Plot};
use super::shape::Marker;
use super::{Axis, Drawing, Rule, Tone};
use crate::report::document::Table;

pub struct Spot {
    pub name: String,
    pub x: f64,
    pub y: f64,
    /// Whether it is one that the reader asked about.
    pub marked: bool,
}

pub struct Scatter {
    pub x: Axis,
    pub y: Axis,
    /// What the spots' names are of.
    pub noun: &'static str,
    pub spots: Vec<Spot>,
    /// For one that has no place along `x`.
    pub rule: Option<Rule>,
}

/// A rectangle, by its centre.
#[derive(Clone, Copy)]
struct Rectangle {
    x: f64,
    y: f64,
    width: f64,
    height: f64,
}

impl Rectangle {
    fn meets(&self, other: &Self) -> bool {
        2.0 * (self.x - other.x).abs() < self.width + other.width
            && 2.0 * (self.y - other.y).abs() < self.height + other.height
    }
}

impl Scatter {
    fn places(&self, frame: &Frame<'_>) -> Vec<(f64, f64)> {
        self.spots.iter().map(|spot| (frame.x(spot.x), frame.y(spot.y))).collect()
    }

    /// The marked spots choose first. A name with no free place beside its spot is left to the table.
    fn names(&self, frame: &Frame<'_>, width: f64) -> Markup {
        let dot = |spot: &Spot| Rectangle { x: frame.x(spot.x), y: frame.y(spot.y), width: 8.0, height: 8.0 };
        let dots: Vec<Rectangle> = self.spots.iter().map(dot).collect();
        let mut taken = Vec::from_iter(self.rule.as_ref().map(|rule| {
            let (label, x, y) = frame.place_beside(rule, &self.places(frame));
            Rectangle { x, y, width: label.width(), height: LINE }
        }));
        let (marked, others): (Vec<&Spot>, Vec<&Spot>) = self.spots.iter().partition(|spot| spot.marked);
        let place = |spot: &Spot| {
            let (label, Rectangle { x, y, .. }) = (Label::new(&spot.name, HALO).within(0.4 * width), dot(spot));
            let (half, rise) = (label.width() / 2.0, LINE / 2.0 + 6.0);
            let offsets = [(half + 8.0, 0.0), (-half - 8.0, 0.0), (0.0, -rise), (0.0, rise)];
            let patches = offsets.map(|(dx, dy)| Rectangle { x: x + dx, y: y + dy, width: 2.0 * half, height: LINE });
            let is_free = |it: &&Rectangle| {
                let is_inside = it.x - half >= frame.left && it.x + half <= width && it.y + LINE / 2.0 <= frame.bottom;
                is_inside && it.y >= LINE / 2.0 && !taken.iter().any(|other| it.meets(other))
            };
            let mut free = patches.iter().filter(is_free);
            let clear = free.clone().find(|it| !dots.iter().any(|dot| it.meets(dot)));
            let patch = *clear.or(free.next().filter(|_| spot.marked))?;
            taken.push(patch);
            let text = match patch.x - x {
                1.0.. => label.start(patch.x - half, patch.y),
                ..-1.0 => label.end(patch.x + half, patch.y),
                _ => label.middle(patch.x, patch.y),
            };
            Some(html! { g.(tone(spot)) { (text) } })
        };
        html! { @for name in marked.into_iter().chain(others).filter_map(place) { (name) } }
    }
}

fn tone(spot: &Spot) -> Tone {
    if spot.marked { Tone::Blue } else { Tone::Grey }
}

impl Plot for Scatter {
    const RELATIVE_HEIGHT: f64 = 1.3;

    fn y(&self) -> &Axis {
        &self.y
    }

    fn plot(&self, width: f64, height: f64) -> Drawing {
        let frame = Frame::new(&self.x, &self.y, width, height, 8.0);
        frame.around(html! {
            @if let Some(rule) = &self.rule { g.(Tone::Blue) { (frame.horizontal_rule(rule, &self.places(&frame))) } }
            (self.names(&frame, width))
            @for spot in &self.spots {
                @let (marker, radius) = if spot.marked { (Marker::Diamond, 5.0) } else { (Marker::Circle, 3.5) };
                g.(tone(spot)) { (marker.at((frame.x(spot.x), frame.y(spot.y)), radius)) }
            }
        })
    }

    fn numbers(&self) -> Table {
        let row = |spot: &Spot| vec![spot.name.clone(), self.x.unit.value(spot.x), self.y.unit.value(spot.y)];
        Table::new([self.noun, &self.x.title, &self.y.title], 1, self.spots.iter().map(row))
    }
}
