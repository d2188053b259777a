//! Bars that split a whole into its parts.

use maud::{Markup, html};

use super::label::{INLAY, LINE, Label, PLAIN};
use super::rows::Rows;
use super::shape::block;
use super::{Axis, Chart, Drawing, Tone, Unit};
use crate::report::document::Table;

pub struct Part {
    pub name: String,
    pub tone: Tone,
}

impl Part {
    fn caption(&self, share: f64) -> String {
        format!("{} {}", self.name, Unit::Chance.value(share))
    }
}

fn fits(text: &str, room: f64) -> bool {
    INLAY.width(text) + 4.0 <= room
}

pub struct Stacks {
    pub axis: Axis,
    /// What the bars' names are of.
    pub noun: &'static str,
    pub parts: Vec<Part>,
    /// A name, which a lone bar can do without, and the share of each part.
    pub bars: Vec<(String, Vec<f64>)>,
}

impl Stacks {
    /// For when a part is too thin to bear its own name.
    fn key(&self, width: f64) -> Drawing {
        const SWATCH: f64 = 17.0;
        let (mut x, mut y, mut entries) = (0.0, LINE / 2.0, Vec::new());
        for (index, part) in self.parts.iter().enumerate() {
            let label = match &self.bars[..] {
                [(_, shares)] => {
                    Label::new(&part.name, PLAIN).within(width - 80.0).followed_by(&Unit::Chance.value(shares[index]))
                }
                _ => Label::new(&part.name, PLAIN).within(width - SWATCH),
            };
            if x + SWATCH + label.width() > width && x > 0.0 {
                (x, y) = (0.0, y + LINE + 3.0);
            }
            entries.push(
                html! { g.(part.tone) { (block("solid", (x, y - 6.0), 12.0, 12.0)) } (label.start(x + SWATCH, y)) },
            );
            x += SWATCH + label.width() + 10.0;
        }
        Drawing { height: y + LINE / 2.0, shapes: html! { @for entry in entries { (entry) } } }
    }

    fn bar(&self, rows: &Rows<'_>, row: usize, thickness: f64) -> Markup {
        let (mut sum, y) = (0.0, rows.y(row));
        let slice = |(part, &share): (&Part, &f64)| {
            let (left, right) = (rows.x(sum), rows.x(sum + share));
            sum += share;
            let texts = [part.caption(share), Unit::Chance.value(share), Unit::Chance.brief(share)];
            let label = texts.iter().find(|text| fits(text, right - left)).map(|text| Label::new(text, INLAY));
            html! {
                g.(part.tone) {
                    (block("solid", (left, y - thickness / 2.0), (right - left - 1.5).max((right - left) / 2.0), thickness))
                    @if let Some(label) = label { (label.middle((left + right) / 2.0, y)) }
                }
            }
        };
        let slices = self.parts.iter().zip(&self.bars[row].1).filter(|&(_, &share)| share > 0.0).map(slice);
        html! { @for slice in slices { (slice) } }
    }
}

impl Chart for Stacks {
    fn draw(&self, width: f64) -> Drawing {
        let thickness = if self.bars.len() == 1 { 44.0 } else { 24.0 };
        let names: Vec<&str> = self.bars.iter().map(|(name, _)| name.as_str()).collect();
        let rows = Rows::new(&self.axis, &names, width, thickness, 0.0);
        let bars = rows.around(html! {
            @for (row, name) in names.iter().enumerate() { (rows.name(row, name, PLAIN)) (self.bar(&rows, row, thickness)) }
        });
        let is_named = |(index, part): (usize, &Part)| {
            let mut lengths = self.bars.iter().map(|(_, shares)| (shares[index], rows.x(shares[index]) - rows.x(0.0)));
            let is_unseen = lengths.clone().all(|(_, length)| length < 0.5);
            is_unseen || lengths.any(|(share, length)| fits(&part.caption(share), length))
        };
        if self.parts.iter().enumerate().all(is_named) { bars } else { self.key(width).above(8.0, bars) }
    }

    fn table(&self) -> Table {
        let names = self.parts.iter().map(|part| part.name.as_str());
        let values = |shares: &[f64]| shares.iter().map(|&share| Unit::Chance.value(share)).collect::<Vec<_>>();
        match &self.bars[..] {
            [(_, shares)] => {
                let rows = names.zip(values(shares)).map(|(name, value)| vec![name.to_owned(), value]);
                Table::new([self.noun, &self.axis.title], 1, rows)
            }
            bars => {
                let rows = bars.iter().map(|(name, shares)| [vec![name.clone()], values(shares)].concat());
                Table::new([self.noun].into_iter().chain(names), 1, rows)
            }
        }
    }
}
