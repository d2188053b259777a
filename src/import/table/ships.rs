//! Spreadsheets saved as CSV or TSV, and Markdown tables: a ship a row, or a ship a column.

use crate::import::fault::Fault;
use crate::import::input::markup;
use crate::import::input::words::{plain, squash, tokens, zone};
use crate::import::limits;
use crate::import::note::{Note, excerpt};
use crate::import::sheets::record::Records;
use crate::import::sheets::ship::ShipSheet;
use crate::import::sheets::stat::{Stat, is_descriptive_label, is_name_label, is_rules_label, is_weapons_label};
use crate::import::sheets::weapon_line;

/// Titles and empty rows may stand above the header.
const HEADER_WITHIN: usize = 50;

const SEPARATORS: [u8; 4] = *b",;\t|";

#[derive(Clone)]
pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    pub fn between_bars(line: usize, text: &str) -> Self {
        let text = text.strip_prefix('|').unwrap_or(text);
        let cells = text.strip_suffix('|').unwrap_or(text).split('|').take(limits::COLUMNS);
        Self { line, cells: cells.map(|cell| cell.trim().to_owned()).collect() }
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Name,
    Stat(Stat),
    Weapons,
    /// Damage, range and so on, where a row has one weapon spread over columns.
    WeaponFigure,
    Rules,
    Descriptive,
    Unknown,
}

pub fn is_header(row: &Row) -> bool {
    row.cells.iter().filter_map(|cell| stat_headed(cell)).filter(|stat| stat.is_core()).count() >= 4
}

/// The line under a Markdown table's header, such as `|:-:|---|`.
pub fn is_ruling(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.chars().all(|c| "|:- ".contains(c))
}

/// A unit or a hint in brackets does not change what a column is.
pub fn stat_headed(heading: &str) -> Option<Stat> {
    Stat::labelled(heading).or_else(|| Stat::labelled(heading.split_once('(')?.0))
}

/// Reads `text` if it is a table, and says whether it was.
pub fn read(text: &str, records: &mut Records) -> Result<bool, Fault> {
    for separator in SEPARATORS {
        let text = &requoted(text, separator.into());
        let mut rows = rows(text, separator);
        let Some(header) = rows.by_ref().take(HEADER_WITHIN).find(|row| row.as_ref().map_or(true, is_header)) else {
            continue;
        };
        let header = header?;
        // Figures copied from a web page come with tabs or bars, but their name is not in a column.
        let named = header.cells.iter().any(|cell| is_name_label(cell));
        let markdown = separator == b'|' && text.lines().any(is_ruling);
        if !markdown && (named || b",;".contains(&separator) || stat_headed(header.cell(0)).is_none()) {
            return read_rows(&header, rows, records).map(|()| true);
        }
    }
    for separator in SEPARATORS {
        let Ok(rows) = rows(&requoted(text, separator.into()), separator).collect() else { continue };
        if let Some([header, ships @ ..]) = transposed(rows, separator)?.as_deref() {
            return read_rows(header, ships.iter().cloned().map(Ok), records).map(|()| true);
        }
    }
    Ok(false)
}

/// The columns as rows, if the headings run down the first one.
fn transposed(mut rows: Vec<Row>, separator: u8) -> Result<Option<Vec<Row>>, Fault> {
    let filled = |row: &Row| row.cells.iter().filter(|cell| cell.contains(char::is_alphanumeric)).count();
    let first = rows.iter().filter_map(|row| row.cells.iter().position(|cell| !cell.is_empty())).min().unwrap_or(0);
    // Titles, and the ruling of a Markdown table.
    rows.retain(|row| filled(row) > usize::from(!row.cell(first).is_empty()));
    let column = |at| Row { line: rows[0].line, cells: rows.iter().map(|row| row.cell(at).to_owned()).collect() };
    let Some(sizes) = rows.iter().find(|row| stat_headed(row.cell(first)) == Some(Stat::Silhouette)) else {
        return Ok(None);
    };
    // One ship's figures with tabs or bars between are a stat block.
    let ships = sizes.cells.iter().filter(|cell| cell.starts_with(|c: char| c.is_ascii_digit())).count();
    let mut header = column(first);
    if !is_header(&header) || ships < if b",;".contains(&separator) { 1 } else { 2 } {
        return Ok(None);
    }
    if rows.len() > limits::COLUMNS {
        return Err(Fault::TooMany(limits::COLUMNS, "rows"));
    }
    for at in 1..header.cells.len() {
        if header.cells[at].is_empty() && is_weapons_label(&header.cells[at - 1]) {
            header.cells[at] = header.cells[at - 1].clone();
        }
    }
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    Ok(Some([header].into_iter().chain((first + 1..width).map(column)).collect()))
}

/// In a table that was typed by hand, a cell's quotes may follow a space, or be a word processor's.
pub fn requoted(text: &str, separator: char) -> String {
    let mut mended = String::with_capacity(text.len());
    let mut rest = text;
    while !rest.is_empty() {
        if let Some((quoted, after)) = loosely_quoted(rest, separator) {
            mended.extend(["\"", quoted, "\""]);
            rest = after;
        }
        let (is_quoted, mut in_quotes) = (rest.starts_with('"'), false);
        let ends_cell = |c| {
            in_quotes ^= is_quoted && c == '"';
            !in_quotes && (c == separator || c == '\n')
        };
        let (cell, after) = rest.split_at(rest.find(ends_cell).map_or(rest.len(), |end| end + 1));
        mended.push_str(cell);
        rest = after;
    }
    mended
}

/// The cell that opens `text`, if it is wholly in such quotes, and what follows it.
fn loosely_quoted(text: &str, separator: char) -> Option<(&str, &str)> {
    const QUOTES: [char; 4] = ['"', '“', '”', '„'];
    let opened = text.trim_start_matches(' ').strip_prefix(QUOTES).filter(|_| !text.starts_with('"'))?;
    let (quoted, after) = opened.split_once(QUOTES)?;
    let after = after.trim_start_matches(' ');
    (after.is_empty() || after.starts_with([separator, '\n'])).then_some((quoted, after))
}

pub fn rows(text: &str, separator: u8) -> impl Iterator<Item = Result<Row, Fault>> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    reader.into_records().map(move |record| {
        let record = record?;
        // A spreadsheet may pad its rows with empty cells.
        if record.iter().skip(limits::COLUMNS).any(|cell| !cell.trim().is_empty()) {
            return Err(Fault::TooMany(limits::COLUMNS, "columns"));
        }
        // The reader's position is before any empty lines that it skipped.
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let line = line + text.bytes().skip(byte).take_while(|&byte| byte == b'\n').count();
        Ok(Row { line, cells: record.iter().take(limits::COLUMNS).map(|cell| plain(cell).trim().to_owned()).collect() })
    })
}

fn columns(header: &Row) -> Vec<Column> {
    let kind = |heading: &String| match stat_headed(heading) {
        Some(stat) => Column::Stat(stat),
        None if is_name_label(heading) => Column::Name,
        None if is_weapons_label(heading) => Column::Weapons,
        None if is_rules_label(heading) => Column::Rules,
        None if weapon_line::is_figure_heading(heading) => Column::WeaponFigure,
        None if is_descriptive_label(heading) => Column::Descriptive,
        None => Column::Unknown,
    };
    let mut columns: Vec<Column> = header.cells.iter().map(kind).collect();
    if !columns.contains(&Column::Name) {
        let model = header.cells.iter().position(|heading| matches!(squash(heading).as_str(), "model" | "class"));
        if let Some(name) = model.or(columns.iter().position(|&column| column == Column::Unknown)) {
            columns[name] = Column::Name;
        }
    }
    columns
}

pub fn read_rows(
    header: &Row,
    rows: impl Iterator<Item = Result<Row, Fault>>,
    records: &mut Records,
) -> Result<(), Fault> {
    let columns = columns(header);
    let name = columns.iter().position(|&column| column == Column::Name);
    // Held back, since rows that give only a weapon belong to the ship above them.
    let mut latest: Option<(Row, Result<ShipSheet, Fault>)> = None;
    let title = |row: &Row| name.map_or("", |name| row.cell(name)).to_owned();
    for row in rows {
        let row = row?;
        let filled: Vec<Column> =
            (columns.iter().zip(&row.cells).filter(|(_, cell)| !cell.is_empty())).map(|(&column, _)| column).collect();
        if !row.cells.iter().any(|cell| cell.contains(char::is_alphanumeric)) || is_header(&row) {
            continue;
        }
        let only_weapons = filled.iter().all(|column| matches!(column, Column::Weapons | Column::WeaponFigure));
        let has_figures = filled.iter().any(|column| matches!(column, Column::Stat(_)));
        let is_total = matches!(squash(&title(&row)).as_str(), "total" | "totals" | "sum" | "average");
        match &mut latest {
            Some((_, Ok(sheet))) if only_weapons && !filled.is_empty() => add_weapons(sheet, header, &columns, &row),
            _ if is_total || !has_figures && !runs_on(header, &row) => {
                records.warn(Some(row.line), Note::SkippedRow(excerpt(&row.cells.join(" "))))?;
            }
            _ => {
                let sheet = sheet(header, &columns, &row);
                if let Some((row, sheet)) = latest.replace((row, sheet)) {
                    records.ship(Some(row.line), &title(&row), sheet)?;
                }
            }
        }
    }
    latest.map_or(Ok(()), |(row, sheet)| records.ship(Some(row.line), &title(&row), sheet))
}

/// Whether a cell has swallowed whole rows, for want of a closing quotation mark.
fn runs_on(header: &Row, row: &Row) -> bool {
    let is_row = |line: &str| {
        let figures = line.split([',', ';', '\t']).filter(|cell| cell.trim().parse::<i32>().is_ok()).count();
        figures >= 4 && figures < header.cells.len()
    };
    row.cells.iter().any(|cell| cell.lines().skip(1).any(is_row))
}

/// One ship, from its headings and cells.
pub fn ship(cells: Vec<(String, String)>) -> (String, Result<ShipSheet, Fault>) {
    let (headings, cells) = cells.into_iter().unzip();
    let (header, row) = (Row { line: 0, cells: headings }, Row { line: 0, cells });
    let columns = columns(&header);
    let name = columns.iter().position(|&column| column == Column::Name);
    (name.map_or("", |name| row.cell(name)).to_owned(), sheet(&header, &columns, &row))
}

fn sheet(header: &Row, columns: &[Column], row: &Row) -> Result<ShipSheet, Fault> {
    if runs_on(header, row) {
        return Err(Fault::OpenQuote);
    }
    if row.cells.iter().skip(columns.len()).any(|cell| !cell.is_empty()) {
        return Err(Fault::RaggedRow { cells: row.cells.len(), columns: columns.len() });
    }
    let mut sheet = ShipSheet::default();
    for ((column, heading), cell) in columns.iter().zip(&header.cells).zip(&row.cells) {
        // `="1/1"` is how people keep a spreadsheet from making a date of it.
        let cell = cell.strip_prefix("=\"").and_then(|cell| cell.strip_suffix('"')).unwrap_or(cell);
        match column {
            Column::Stat(Stat::Defense) => sheet.set(Stat::Defense, &in_order_of(heading, cell)),
            Column::Stat(stat) => sheet.set(*stat, cell),
            // Beside a weapon's figures, `Special` holds its qualities.
            Column::Rules if weapon_line::is_figure_heading(heading) && has_weapon_figures(columns, row) => {}
            Column::Rules => cell.lines().take(limits::NOTES).for_each(|rule| sheet.special_rule(rule)),
            Column::Descriptive => sheet.description.set(heading, cell),
            Column::Unknown if !cell.is_empty() && !heading.is_empty() => {
                sheet.notes.push(Note::UnknownColumn(excerpt(heading)));
            }
            _ => {}
        }
    }
    add_weapons(&mut sheet, header, columns, row);
    Ok(sheet)
}

/// A defense cell, after the zones that its heading lists, if there is one for each of its figures.
fn in_order_of(heading: &str, cell: &str) -> String {
    let zones: Vec<_> =
        tokens(heading).into_iter().map(|token| token.text).filter(|word| zone(word).is_some()).collect();
    let is_one_each = zones.len() == cell.split('/').count() && !cell.contains(char::is_alphabetic);
    if is_one_each { format!("{} {cell}", zones.join("/")) } else { cell.to_owned() }
}

fn has_weapon_figures(columns: &[Column], row: &Row) -> bool {
    columns.iter().zip(&row.cells).any(|(&column, cell)| column == Column::WeaponFigure && !cell.is_empty())
}

fn add_weapons(sheet: &mut ShipSheet, header: &Row, columns: &[Column], row: &Row) {
    if sheet.weapons.len() > limits::WEAPONS {
        return;
    }
    let cells = columns.iter().zip(&row.cells).filter(|(column, _)| **column == Column::Weapons);
    let mut text = cells.map(|(_, cell)| cell.as_str()).collect::<Vec<_>>().join("\n\n");
    if has_weapon_figures(columns, row) {
        let cells = header.cells.iter().zip(&row.cells);
        text = weapon_line::from_cells(&text, cells.map(|(heading, cell)| (heading.as_str(), cell.as_str())));
    }
    let armament = weapon_line::read(&markup::strip(&text));
    sheet.weapons.extend(armament.weapons);
    sheet.notes.extend(armament.unread.into_iter().map(Note::NotAWeapon).chain(armament.notes));
}
