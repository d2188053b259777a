//! Makes an entry of each row beneath a header.

use super::headings::{Header, Kind};
use super::weapon::weapon_columns;
use super::{character, ship};
use crate::import::fault::Fault;
use crate::import::input::rows::Row;
use crate::import::input::tree::Node;
use crate::import::input::words::{is_among, whole_number};
use crate::import::limits;
use crate::import::note::{Note, excerpt};
use crate::import::sheets::found::Collector;
use crate::import::sheets::labels::{Label, Stat};
use crate::import::sheets::ship::ShipSheet;
use crate::text::{DELIMITERS, squash};

/// `rows` open with `header`. Another header among them begins another table. In a `typed` table, a cell beyond the
/// last heading means that a separator has split one in two.
pub fn read(rows: &[Row], header: Header, typed: bool, collector: &mut Collector) -> Result<(), Fault> {
    if rows.iter().any(|row| row.cells.len() > limits::COLUMNS) {
        return Err(Fault::TooMany(limits::COLUMNS, "columns"));
    }
    let mut rest = &rows[header.height..];
    let mut table = Table::new(header, typed);
    while let [row, below @ ..] = rest {
        if let Some(header) = Header::opening(rest) {
            (rest, table) = (&rest[header.height..], Table::new(header, typed));
            continue;
        }
        let only_weapons = |row: &&Row| row.filled().all(|column| table.of_weapons.get(column) == Some(&true));
        let (more_weapons, after) = below.split_at(below.iter().take_while(only_weapons).count());
        if !row.is_blank() {
            table.entry(row, more_weapons, collector)?;
        }
        rest = if row.is_blank() { below } else { after };
    }
    Ok(())
}

struct Table {
    kind: Kind,
    typed: bool,
    headings: Vec<String>,
    labels: Vec<Option<Label>>,
    of_weapons: Vec<bool>,
}

impl Table {
    fn new(header: Header, typed: bool) -> Self {
        let is_named = header.has(Label::Name);
        let Header { kind, cells: mut headings, .. } = header;
        let of_weapons = weapon_columns(headings.iter().map(String::as_str));
        let mut labels: Vec<_> = headings.iter().map(|heading| Label::of_heading(heading)).collect();
        let model = headings.iter().position(|heading| is_among(&squash(heading), "model class"));
        let name = match kind {
            Kind::Ships => model.or((0..labels.len()).find(|&at| labels[at].is_none() && !of_weapons[at])),
            Kind::Characters => headings[0].is_empty().then_some(0),
        };
        if let Some(column) = name.filter(|_| !is_named) {
            (headings[column], labels[column]) = ("Name".to_owned(), Some(Label::Name));
        }
        Self { kind, typed, headings, labels, of_weapons: if kind == Kind::Ships { of_weapons } else { Vec::new() } }
    }

    /// `more_weapons` are the rows below it that give nothing else.
    fn entry(&self, row: &Row, more_weapons: &[Row], collector: &mut Collector) -> Result<(), Fault> {
        let line = Some(row.line);
        let title = self.labels.iter().position(|&label| label == Some(Label::Name)).map_or("", |at| row.cell(at));
        let rows = || [row].into_iter().chain(more_weapons);
        if let Some(fault) = rows().find_map(|row| self.fault(row)) {
            return collector.refuse(line, title, fault);
        }
        let has_figures = row.filled().any(|column| matches!(self.labels.get(column), Some(Some(Label::Stat(_)))));
        if self.kind == Kind::Ships && (!has_figures || is_among(&squash(title), "total totals sum average")) {
            let mut skipped = rows().filter(|row| !row.is_blank());
            return skipped.try_for_each(|row| collector.warn(Some(row.line), &row.cells.join(" "), Note::SkippedRow));
        }
        let below = more_weapons.iter().filter(|row| !row.is_blank()).take(limits::WEAPONS + 1);
        let below =
            below.flat_map(|row| self.cells(row).filter(|(column, _)| self.of_weapons.get(*column) == Some(&true)));
        let node = Node::new("", self.cells(row).chain(below).map(|(_, cell)| cell).collect());
        let entry = node.field();
        match self.kind {
            Kind::Ships => {
                let mut sheet = ShipSheet::default();
                let title = ship::read(entry, &mut sheet);
                sheet.unread.extend(entry.unread("column"));
                collector.ship(line, &title, sheet)
            }
            Kind::Characters => {
                let (title, mut sheet) = character::read(entry);
                sheet.unread.extend(entry.unread("column"));
                if sheet.characteristics.iter().all(String::is_empty) {
                    return collector.warn(line, &row.cells.join(" "), Note::NotACharacter);
                }
                collector.character(line, &title, sheet)
            }
        }
    }

    fn cells(&self, row: &Row) -> impl Iterator<Item = (usize, Node)> {
        (0..row.cells.len().max(self.headings.len())).flat_map(move |column| {
            let is_weapons = |column| self.labels.get(column) == Some(&Some(Label::Weapons));
            let is_same_weapon = row.is_merged(column)
                && column > 0
                && is_weapons(column)
                && is_weapons(column - 1)
                && row.cell(column) == row.cell(column - 1);
            let cell = Node::new(if is_same_weapon { "" } else { unprotected(row.cell(column)) }, Vec::new());
            let heading = self.headings.get(column).filter(|heading| !heading.is_empty()).cloned();
            let heading = heading.unwrap_or_else(|| format!("{}, with no heading", column + 1));
            Node::named(&heading, [cell]).map(move |cell| (column, cell)).collect::<Vec<_>>()
        })
    }

    fn fault(&self, row: &Row) -> Option<Fault> {
        let columns = self.headings.len();
        // A cell has swallowed whole rows if it has a line of several figures.
        let is_row = |line: &str| (4..columns).contains(&line.split(DELIMITERS).filter_map(whole_number).count());
        if row.cells.iter().any(|cell| cell.lines().skip(1).any(is_row)) {
            return Some(Fault::OpenQuote);
        }
        if self.typed && row.filled().any(|column| column >= columns) {
            return Some(Fault::RaggedRow { cells: row.cells.len(), columns });
        }
        let bears = |column: usize| match self.labels.get(column) {
            Some(Some(Label::Descriptive | Label::Stat(Stat::Price))) | None => false,
            Some(None) => self.of_weapons.get(column) != Some(&false),
            Some(Some(_)) => true,
        };
        let formula = row.filled().find(|&column| unprotected(row.cell(column)).starts_with('=') && bears(column))?;
        Some(Fault::Formula { column: excerpt(&self.headings[formula]), text: excerpt(row.cell(formula)) })
    }
}

/// `="1/1"` is how people keep a spreadsheet from making a date of it.
fn unprotected(cell: &str) -> &str {
    cell.strip_prefix("=\"").and_then(|cell| cell.strip_suffix('"')).unwrap_or(cell)
}
