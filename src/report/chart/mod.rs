//! Charts as SVG. Each is laid out afresh for the width that it is given, so that its text never has to shrink.

mod axis;
mod heat_map;
mod histogram;
mod intervals;
mod label;
mod lines;
mod plot;
mod rows;
mod scatter;
mod shape;
mod stacks;

use maud::{Markup, PreEscaped, html};

pub use axis::{Axis, Unit};
pub use heat_map::HeatMap;
pub use histogram::Histogram;
pub use intervals::{Interval, Intervals};
use label::Label;
pub use lines::{Line, Lines, Point};
pub use plot::{Panels, Rule};
pub use scatter::{Scatter, Spot};
pub use shape::Tone;
use shape::{Px, shifted};
pub use stacks::{Part, Stacks};

use super::document::Table;

pub const STYLE: &str = include_str!("chart.css");

/// The widths, in pixels, of a page's column on a desk and on a phone.
pub const WIDE: f64 = 720.0;
pub const NARROW: f64 = 350.0;

/// In print, a chart up to this height shrinks to fit one sheet. A taller one would be too small to read.
const TALLEST_ON_A_SHEET: f64 = 1400.0;

pub trait Chart {
    fn draw(&self, width: f64) -> Drawing;

    /// The numbers that it draws.
    fn table(&self) -> Table;
}

/// Shapes below and to the right of the origin.
pub struct Drawing {
    pub height: f64,
    pub shapes: Markup,
}

impl Drawing {
    fn above(self, gap: f64, lower: Self) -> Self {
        let top = self.height + gap;
        Self { height: top + lower.height, shapes: html! { (self.shapes) (shifted(0.0, top, lower.shapes)) } }
    }
}

/// An `<svg>` element for a page that has [`STYLE`].
pub fn inline(chart: &dyn Chart, title: &str, width: f64) -> Markup {
    let Drawing { height, shapes } = chart.draw(width);
    let layout = if width > NARROW { "wide" } else { "narrow" };
    html! {
        svg.chart.(layout).tall[height > TALLEST_ON_A_SHEET] viewBox={ "0 0 " (Px(width)) " " (Px(height)) } role="img" aria-label=(title) { (shapes) }
    }
}

/// An SVG file. It brings its own background, since the page that it is pasted on may be of any colour.
pub fn standalone(chart: &dyn Chart, title: &str, note: &str, source: &str) -> String {
    const MARGIN: f64 = 24.0;
    let heading = label::paragraph(title, label::TITLE, WIDE).above(2.0, label::paragraph(note, label::QUIET, WIDE));
    let source = Label::new(source, label::QUIET).within(WIDE).start(0.0, 8.0);
    let drawing = heading.above(16.0, chart.draw(WIDE)).above(12.0, Drawing { height: 16.0, shapes: source });
    let (width, height) = (Px(WIDE + 2.0 * MARGIN), Px(drawing.height + 2.0 * MARGIN));
    let file = html! {
        svg.chart xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
            viewBox={ "0 0 " (width) " " (height) } role="img"
        {
            title { (label::printable(title)) }
            style { (PreEscaped(STYLE)) }
            rect.card x="0.5" y="0.5" width=(Px(width.0 - 1.0)) height=(Px(height.0 - 1.0)) rx="10" {}
            (shifted(MARGIN, MARGIN, drawing.shapes))
        }
    };
    file.into_string() + "\n"
}
