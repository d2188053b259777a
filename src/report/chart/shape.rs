//! Coordinates, colours and small shapes.

use std::fmt;

use maud::{Markup, html};

/// A length, written to a tenth of a pixel.
#[derive(Clone, Copy)]
pub struct Px(pub f64);

impl fmt::Display for Px {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding zero drops the sign of a negative zero.
        write!(f, "{}", (self.0 * 10.0).round() / 10.0 + 0.0)
    }
}

/// A colour of the stylesheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Tone {
    Blue,
    Red,
    Grey,
    Silver,
    Green,
    Sky,
    Yellow,
    Amber,
    Wine,
}

pub fn shifted(x: f64, y: f64, shapes: Markup) -> Markup {
    html! { g transform={ "translate(" (Px(x)) " " (Px(y)) ")" } { (shapes) } }
}

/// The `d` of a path through `points`.
pub fn through(points: impl IntoIterator<Item = (f64, f64)>) -> String {
    let points: Vec<String> = points.into_iter().map(|(x, y)| format!("{} {}", Px(x), Px(y))).collect();
    format!("M{}", points.join("L"))
}

pub fn segment(class: &str, from: (f64, f64), to: (f64, f64)) -> Markup {
    html! { path.(class) d=(through([from, to])) {} }
}

pub fn block(class: &str, (x, y): (f64, f64), width: f64, height: f64) -> Markup {
    html! { rect.(class) x=(Px(x)) y=(Px(y)) width=(Px(width.max(0.0))) height=(Px(height.max(0.0))) {} }
}

/// Tells marks apart without their colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marker {
    Circle,
    Square,
    Diamond,
}

impl Marker {
    pub fn at(self, (x, y): (f64, f64), radius: f64) -> Markup {
        let reach = 1.35 * radius;
        match self {
            Self::Circle => html! { circle.solid cx=(Px(x)) cy=(Px(y)) r=(Px(radius)) {} },
            Self::Square => block("solid", (x - radius, y - radius), 2.0 * radius, 2.0 * radius),
            Self::Diamond => {
                html! { path.solid d=(through([(x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y)])) {} }
            }
        }
    }
}
