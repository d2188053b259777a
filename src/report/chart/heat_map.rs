//! A value for each pair of two settings, as a grid of shaded cells.

use maud::{Markup, html};

use super::label::{LINE, Label, PLAIN, QUIET, paragraph};
use super::shape::{Px, block, shifted};
use super::{Axis, Chart, Drawing, NARROW, Tone, Unit};
use crate::report::document::Table;
use crate::stats::Estimate;

/// A title, and the name of each row or column.
type Headings = (String, Vec<String>);

pub struct HeatMap {
    pub rows: Headings,
    pub columns: Headings,
    /// What the shades stand for.
    pub shade: Axis,
    /// Row by row.
    pub cells: Vec<Option<Estimate>>,
}

impl HeatMap {
    /// The darkest that text can still be read on.
    const DEEPEST: f64 = 0.6;

    /// Turned on its side if its columns would take more room than its rows, since a page has more height to give.
    pub fn upright(self) -> Self {
        let breadth = |(_, names): &Headings| names.len() as f64 * PLAIN.widest(names).max(40.0);
        if breadth(&self.columns) <= breadth(&self.rows).max(0.8 * NARROW) {
            return self;
        }
        let count = self.columns.1.len();
        let cells = (0..count).flat_map(|column| self.cells.iter().skip(column).step_by(count).copied()).collect();
        Self { rows: self.columns, columns: self.rows, shade: self.shade, cells }
    }

    /// A chance gets darker in both directions from 50%. Anything else gets darker from its lowest value.
    fn cell(&self, value: f64, corner: (f64, f64), width: f64, height: f64) -> Markup {
        let share = self.shade.share(value);
        let depth = if self.shade.unit == Unit::Chance { 2.0 * share - 1.0 } else { share };
        let opacity = format!("{:.2}", 0.03 + (Self::DEEPEST - 0.03) * depth.abs());
        html! {
            g.(if depth < 0.0 { Tone::Red } else { Tone::Blue }) fill-opacity=(opacity) { (block("solid", corner, width, height)) }
        }
    }

    fn key(&self, width: f64) -> Drawing {
        const STEPS: u8 = 20;
        let (length, (low, high)) = (width.min(300.0), self.shade.ends());
        let (left, pitch) = ((width - length) / 2.0, length / f64::from(STEPS));
        let shapes = html! {
            @for step in (0..STEPS).map(f64::from) {
                (self.cell(low + (high - low) * (step + 0.5) / f64::from(STEPS), (left + step * pitch, 0.0), pitch, 10.0))
            }
        };
        Drawing { height: 10.0, shapes }.above(0.0, self.shade.footer(left, left + length, width))
    }

    /// Horizontal if they fit or are as short as numbers, and otherwise vertical. Names that have no room are left out.
    fn column_names(&self, left: f64, pitch: f64, width: f64) -> Drawing {
        let widest = PLAIN.widest(&self.columns.1);
        let is_level = widest + 4.0 <= pitch.max(36.0);
        let (room, height) = if is_level { (widest + 4.0, LINE) } else { (LINE, widest.min(140.0)) };
        let stride = (room / pitch).ceil() as usize;
        let shapes = html! {
            @for (index, name) in self.columns.1.iter().enumerate().step_by(stride) {
                @let (x, label) = (left + (index as f64 + 0.5) * pitch, Label::new(name, PLAIN));
                @if x + room / 2.0 > width + 2.0 {
                } @else if is_level {
                    (label.middle(x, LINE / 2.0))
                } @else {
                    g transform={ "translate(" (Px(x)) ") rotate(-90)" } { (label.within(height).end(0.0, 0.0)) }
                }
            }
        };
        Drawing { height, shapes }
    }
}

impl Chart for HeatMap {
    fn draw(&self, width: f64) -> Drawing {
        let (rows, columns) = (self.rows.1.len(), self.columns.1.len().max(1));
        let left = PLAIN.widest(&self.rows.1).min(0.33 * width) + 8.0;
        let (across, down) = ((width - left) / columns as f64, if rows <= 12 { 34.0 } else { 20.0 });
        let unit = self.shade.unit;
        let fits = |text: &fn(Unit, f64) -> String| {
            PLAIN.widest(self.cells.iter().flatten().map(|cell| text(unit, cell.value()))) + 1.0 <= across
        };
        let bare = |unit: Unit, value| unit.brief(value).replace('%', "");
        let text = [Unit::value, Unit::brief, bare].into_iter().find(fits);
        let shapes = html! {
            @for (row, (name, cells)) in self.rows.1.iter().zip(self.cells.chunks(columns)).enumerate() {
                @let top = row as f64 * down;
                (Label::new(name, PLAIN).within(left - 8.0).end(left - 8.0, top + down / 2.0))
                @for (column, value) in cells.iter().enumerate().filter_map(|(at, cell)| Some((at, (*cell)?.value()))) {
                    @let x = left + column as f64 * across;
                    (self.cell(value, (x, top), across - (0.1 * across).min(2.0), down - 2.0))
                    @if let Some(text) = text {
                        (Label::new(&text(unit, value), PLAIN).middle(x + across / 2.0 - 1.0, top + down / 2.0 - 1.0))
                    }
                }
            }
        };
        let title = Label::new(&self.columns.0, QUIET).within(width).middle_within((left + width) / 2.0, 0.0, width);
        paragraph(&self.rows.0, QUIET, width)
            .above(6.0, Drawing { height: rows as f64 * down, shapes })
            .above(4.0, self.column_names(left, across, width))
            .above(4.0, Drawing { height: LINE, shapes: shifted(0.0, LINE / 2.0, title) })
            .above(16.0, self.key(width))
    }

    fn table(&self) -> Table {
        let unit = self.shade.unit;
        let places = self.rows.1.iter().flat_map(|row| self.columns.1.iter().map(move |column| (row, column)));
        let rows = places.zip(&self.cells).map(|((row, column), cell)| {
            let figures = cell.map(|it| [unit.value(it.value()), unit.interval(it.interval())]).unwrap_or_default();
            [[row.clone(), column.clone()], figures].concat()
        });
        Table::new([&self.rows.0, &self.columns.0, &self.shade.title, Table::INTERVAL], 2, rows)
    }
}
