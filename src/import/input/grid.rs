//! The cells of a workbook's sheets, at a cost that follows those that hold something.

use std::collections::{BTreeMap, BTreeSet};

use calamine::Dimensions;

use super::rows::Row;
use crate::import::fault::Fault;
use crate::import::limits;

/// Takes one sheet after another, against one limit on their size.
#[derive(Default)]
pub struct Grid {
    /// By row and column.
    cells: BTreeMap<(u32, u32), String>,
    cells_used: usize,
    bytes_used: u64,
}

impl Grid {
    pub fn put(&mut self, place: (u32, u32), text: &str) -> Result<(), Fault> {
        if !text.trim().is_empty() {
            self.spend(1, text.len())?;
            self.cells.insert(place, text.to_owned());
        }
        Ok(())
    }

    fn spend(&mut self, cells: usize, bytes: usize) -> Result<(), Fault> {
        (self.cells_used, self.bytes_used) = (self.cells_used + cells, self.bytes_used + bytes as u64);
        if self.cells_used > limits::CELLS {
            return Err(Fault::TooMany(limits::CELLS, "cells"));
        }
        if self.bytes_used > limits::FILE_BYTES {
            return Err(Fault::TooMany(limits::FILE_BYTES as usize >> 20, "MB in its cells"));
        }
        Ok(())
    }

    /// Ends a sheet. Its empty rows and columns are left out, and a merged cell counts for each cell that it covers.
    pub fn take_rows(&mut self, merges: &[Dimensions]) -> Result<Vec<Row>, Fault> {
        let (rows, columns): (BTreeSet<u32>, BTreeSet<u32>) = self.cells.keys().copied().unzip();
        if columns.len() > limits::COLUMNS {
            return Err(Fault::TooMany(limits::COLUMNS, "columns"));
        }
        let mut merged = BTreeSet::new();
        for &Dimensions { start, end } in merges.iter().filter(|it| it.start.0 <= it.end.0 && it.start.1 <= it.end.1) {
            let Some(text) = self.cells.get(&start).cloned() else { continue };
            // What stands alone across a row is a title, and not a figure for each column.
            let is_alone = self.cells.range((start.0, 0)..=(start.0, u32::MAX)).nth(1).is_none();
            let across = columns.range(start.1..=if is_alone { start.1 } else { end.1 });
            self.spend(0, text.len())?;
            for &row in rows.range(start.0..=end.0) {
                for place in across.clone().map(|&column| (row, column)).filter(|&place| place != start) {
                    self.put(place, &text)?;
                    merged.insert(place);
                }
            }
        }
        let columns: Vec<u32> = columns.into_iter().collect();
        let mut cells = std::mem::take(&mut self.cells).into_iter().peekable();
        let row = |&row: &u32| {
            let (mut texts, mut copies) = (Vec::new(), Vec::new());
            while let Some((place, text)) = cells.next_if(|(place, _)| place.0 == row) {
                let column = columns.partition_point(|&other| other < place.1);
                // A gap takes the room of an empty string.
                self.spend(0, (column - texts.len()) * size_of::<String>())?;
                texts.resize(column, String::new());
                texts.push(text);
                copies.extend(merged.contains(&place).then_some(column));
            }
            Ok(Row { merged: copies, ..Row::new(row as usize + 1, texts.iter().map(String::as_str)) })
        };
        rows.iter().map(row).collect()
    }
}

/// A spreadsheet makes a date of a defense such as `1/1`. Where day and month are equal, there is no doubt what was
/// typed.
pub fn date(iso: &str) -> String {
    let date = iso.split('T').next().unwrap_or(iso);
    match date.split('-').collect::<Vec<_>>()[..] {
        [_, month, day] if month == day => format!("{0}/{0}", day.trim_start_matches('0')),
        _ => date.to_owned(),
    }
}
