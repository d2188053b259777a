//! Excel and OpenDocument workbooks, as the CSV text of each sheet.

use std::io::Cursor;

use calamine::{Data, Reader, SheetType, Sheets, open_workbook_auto_from_rs};

use crate::import::fault::Fault;
use crate::import::limits;
use crate::text::ReadError;

/// How an `.xls` file begins. The newer formats are zips.
pub const XLS_MARK: &[u8] = b"\xD0\xCF\x11\xE0";

/// A cell that is not empty: its row, its column and its text.
type Cell = (usize, usize, String);

pub struct Sheet {
    pub name: String,
    pub text: Result<Vec<u8>, Fault>,
}

pub fn sheets(bytes: &[u8]) -> Result<impl Iterator<Item = Sheet>, Fault> {
    let mut workbook = open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(|_| Fault::OfficeFile)?;
    let worksheets = workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let names: Vec<String> = worksheets.map(|sheet| sheet.name.clone()).collect();
    Ok(names.into_iter().map(move |name| {
        let text = cells(&mut workbook, &name).map_err(|error| Fault::Workbook(Box::new(error))).and_then(as_csv);
        Sheet { name, text }
    }))
}

fn cells(workbook: &mut Sheets<Cursor<&[u8]>>, sheet: &str) -> Result<Vec<Cell>, calamine::Error> {
    let Sheets::Xlsx(workbook) = workbook else {
        let range = workbook.worksheet_range(sheet)?;
        let (top, left) = range.start().unwrap_or_default();
        let cells =
            range.used_cells().map(|(row, column, data)| (top as usize + row, left as usize + column, text(data)));
        return Ok(cells.collect());
    };
    // Cell by cell, since one stray cell far from the rest would make a range of gigabytes.
    let (mut reader, mut cells) = (workbook.worksheet_cells_reader(sheet)?, Vec::new());
    while let Some(cell) = reader.next_cell()? {
        let ((row, column), text) = (cell.get_position(), text(&cell.get_value().clone().into()));
        cells.extend((!text.is_empty()).then_some((row as usize, column as usize, text)));
    }
    Ok(cells)
}

/// A spreadsheet makes a date of a defense such as `1/1`. Where day and month are equal, there is no doubt what was typed.
fn text(data: &Data) -> String {
    let date = match data {
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        Data::DateTimeIso(date) => date.chars().take("2000-01-01".len()).collect(),
        other => return other.to_string(),
    };
    match date.split('-').collect::<Vec<_>>()[..] {
        [_, month, day] if month == day => format!("{0}/{0}", day.trim_start_matches('0')),
        _ => date,
    }
}

fn as_csv(mut cells: Vec<Cell>) -> Result<Vec<u8>, Fault> {
    cells.sort();
    let left = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
    let (mut text, mut next_row) = (Vec::new(), 0);
    for row in cells.chunk_by(|one, other| one.0 == other.0) {
        // So that a message's line is the sheet's row.
        text.resize(text.len() + row[0].0.min(limits::LINES / 2).saturating_sub(next_row), b'\n');
        next_row = row[0].0 + 1;
        let mut record = Vec::new();
        for (_, column, cell) in row {
            if column - left >= limits::COLUMNS {
                return Err(Fault::TooMany(limits::COLUMNS, "columns"));
            }
            record.resize(column - left, "");
            record.push(cell);
        }
        let mut writer = csv::Writer::from_writer(&mut text);
        writer.write_record(record)?;
        writer.flush()?;
        drop(writer);
        if text.len() as u64 > limits::TEXT_BYTES {
            return Err(ReadError::TooLarge(limits::TEXT_BYTES).into());
        }
    }
    Ok(text)
}
