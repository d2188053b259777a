//! The layout of charts with a named row for each thing, over one horizontal axis.

use maud::{Markup, html};

use super::label::{BOLD, LINE, Label, TextStyle};
use super::shape::segment;
use super::{Axis, Drawing};

pub struct Rows<'a> {
    axis: &'a Axis,
    width: f64,
    count: usize,
    /// Of the marks of one row.
    thickness: f64,
    /// Names that would crowd the marks go above them, and not to their left.
    names_above: bool,
    left: f64,
    right: f64,
}

impl<'a> Rows<'a> {
    const GAP: f64 = 6.0;

    /// `margin` is kept free on the right.
    pub fn new(axis: &'a Axis, names: &[&str], width: f64, thickness: f64, margin: f64) -> Self {
        let widest = BOLD.widest(names);
        let names_above = widest > 0.4 * width;
        let left = if names_above || widest == 0.0 { 0.0 } else { widest + 10.0 };
        Self { axis, width, count: names.len(), thickness, names_above, left, right: width - margin }
    }

    fn pitch(&self) -> f64 {
        self.thickness + Self::GAP + if self.names_above { LINE + 2.0 } else { 0.0 }
    }

    pub fn x(&self, value: f64) -> f64 {
        self.left + self.axis.share(value) * (self.right - self.left)
    }

    /// The height of the middle of a row's marks.
    pub fn y(&self, row: usize) -> f64 {
        (row + 1) as f64 * self.pitch() - (Self::GAP + self.thickness) / 2.0
    }

    pub fn name(&self, row: usize, name: &str, face: TextStyle) -> Markup {
        let label = Label::new(name, face).within(self.width);
        html! {
            @if self.names_above {
                (label.start(0.0, self.y(row) - (self.thickness + LINE) / 2.0 - 1.0))
            } @else if !name.is_empty() {
                (label.end(self.left - 10.0, self.y(row)))
            }
        }
    }

    /// Leads the eye along a row.
    pub fn track(&self, row: usize) -> Markup {
        segment("grid", (self.left, self.y(row)), (self.right, self.y(row)))
    }

    /// A vertical line through the rows, broken where it would strike out a name.
    pub fn upright(&self, class: &str, value: f64) -> Markup {
        let (x, half) = (self.x(value), self.thickness / 2.0);
        html! {
            @if self.names_above {
                @for row in 0..self.count { (segment(class, (x, self.y(row) - half), (x, self.y(row) + half))) }
            } @else {
                (segment(class, (x, 0.0), (x, self.count as f64 * self.pitch())))
            }
        }
    }

    /// `marks`, over the grid and above the labelled axis.
    pub fn around(&self, marks: Markup) -> Drawing {
        let shapes = html! {
            @for (value, _) in self.axis.horizontal_ticks(self.right - self.left) { (self.upright("grid", value)) }
            (marks)
        };
        let height = self.count as f64 * self.pitch();
        Drawing { height, shapes }.above(0.0, self.axis.footer(self.left, self.right, self.width))
    }
}
