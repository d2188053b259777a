//! Text with a separator between its cells, as rows.

use super::words::plain;
use crate::import::fault::Fault;
use crate::import::limits;

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
    /// In order, the columns whose cells only repeat the merged cell that covers them.
    pub merged: Vec<usize>,
}

impl Row {
    /// One cell past the limit is kept, so that a table which is too wide can be refused.
    pub fn new<'a>(line: usize, cells: impl Iterator<Item = &'a str>) -> Self {
        let within = cells.enumerate().filter(|(column, cell)| *column < limits::COLUMNS || !cell.trim().is_empty());
        let cells = within.take(limits::COLUMNS + 1).map(|(_, cell)| plain(cell).trim().to_owned());
        Self { line, cells: cells.collect(), merged: Vec::new() }
    }

    pub fn between_bars(line: usize, text: &str) -> Self {
        let text = text.strip_prefix('|').unwrap_or(text);
        Self::new(line, text.strip_suffix('|').unwrap_or(text).split('|'))
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn is_merged(&self, column: usize) -> bool {
        self.merged.binary_search(&column).is_ok()
    }

    /// The columns in which it has something of its own.
    pub fn filled(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.cells.len()).filter(|&column| !self.cells[column].is_empty() && !self.is_merged(column))
    }

    /// As an empty row is, or the ruling of a Markdown table.
    pub fn is_blank(&self) -> bool {
        !self.filled().any(|column| self.cells[column].contains(char::is_alphanumeric))
    }
}

/// The line under a Markdown table's header, such as `|:-:|---|`.
pub fn is_ruling(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.chars().all(|c| "|:- ".contains(c))
}

/// The rows that are not blank.
pub fn parse(text: &str, separator: char) -> Result<Vec<Row>, Fault> {
    let text = requoted(text, separator);
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.delimiter(separator as u8).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut rows = Vec::new();
    for record in reader.into_records() {
        let record = record?;
        // The reader's position is before any empty lines that it skipped.
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let line = line + text.bytes().skip(byte).take_while(|&byte| byte == b'\n').count();
        rows.extend(Some(Row::new(line, record.iter())).filter(|row| !row.is_blank()));
    }
    Ok(rows)
}

/// In a table that was typed by hand, a cell's quotes may follow a space, or be a word processor's.
fn requoted(text: &str, separator: char) -> String {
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
