//! Entries whose figures stand under headings: the rows or columns of a table, and the objects of flat JSON and
//! sw-adversaries. A row becomes a tree of fields, so one reader serves them all.

pub mod character;
pub mod headings;
mod lists;
pub mod rows;
pub mod ship;
pub mod weapon;

use headings::{Header, Kind};

use crate::import::fault::Fault;
use crate::import::input::rows::{Row, is_ruling, parse};
use crate::import::input::tree::Field;
use crate::import::input::words::is_among;
use crate::import::limits;
use crate::import::note::Note;
use crate::import::sheets::found::Collector;
use crate::import::sheets::labels::{Label, Stat};
use crate::text::delimiters;

/// Titles may stand above the header.
const HEADER_WITHIN: usize = 50;

/// An entry's fields, with those of a group such as `stats` in the group's place.
pub fn fields(entry: Field<'_>) -> Vec<Field<'_>> {
    const GROUPS: &str = "stats statistics statblock profile attributes characteristics derived info thresholds";
    let is_group = |field: Field| field.has_fields() && is_among(field.key(), GROUPS);
    entry.fields().flat_map(|field| if is_group(field) { fields(field) } else { vec![field] }).collect()
}

/// Reads `text` if it is a table with any separator, and says whether it was.
pub fn read_text(text: &str, collector: &mut Collector) -> Result<bool, Fault> {
    for separator in delimiters(text) {
        if read(&parse(text, separator)?, Some((text, separator)), collector)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Likewise for a workbook's sheet.
pub fn read_sheet(rows: &[Row], collector: &mut Collector) -> Result<bool, Fault> {
    read(rows, None, collector)
}

fn read(rows: &[Row], typed: Option<(&str, char)>, collector: &mut Collector) -> Result<bool, Fault> {
    // Tabs and bars also come with a stat block that was copied from a web page.
    let may_be_pasted = matches!(typed, Some((_, '\t' | '|')));
    let is_markdown = typed.is_some_and(|(text, separator)| separator == '|' && text.lines().any(is_ruling));
    // A ship's stat block may come with its pilot's characteristics.
    let is_table = |header: &Header| match header.kind {
        Kind::Ships => !may_be_pasted || header.has(Label::Name) || Stat::of_heading(&header.cells[0]).is_none(),
        Kind::Characters => !rows.iter().flat_map(stats_in).any(|stat| stat == Stat::Hull),
    };
    let found = (0..rows.len().min(HEADER_WITHIN)).find_map(|at| Some((at, Header::opening(&rows[at..])?)));
    if let Some((at, header)) = found.filter(|(_, header)| !is_markdown && is_table(header)) {
        // The rest are titles.
        for row in rows[..at].iter().filter(|row| row.filled().count() > 2 || stats_in(row).next().is_some()) {
            collector.warn(Some(row.line), &row.cells.join(" "), Note::SkippedRow)?;
        }
        rows::read(&rows[at..], header, typed.is_some(), collector)?;
        return Ok(true);
    }
    let Some(columns) = headings::transposed(rows, if may_be_pasted { 2 } else { 1 })? else { return Ok(false) };
    let Some(header) = Header::of(&columns[0].cells).filter(|it| it.kind == Kind::Ships || is_table(it)) else {
        return Ok(false);
    };
    rows::read(&columns, header, false, collector).map(|()| true)
}

/// The figures that a row's first cell labels, as `Armor: 3, Hull 20` does.
fn stats_in(row: &Row) -> impl Iterator<Item = Stat> {
    row.cell(0).split(|c: char| c == ':' || c.is_ascii_digit()).take(limits::COLUMNS).filter_map(Stat::labelled)
}
