//! Excel and OpenDocument workbooks, as the rows of each sheet.

use std::io::{Cursor, Read};

use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, Xls, Xlsx, XlsxFormulaMetadata};
use zip::ZipArchive;

use super::grid::{self, Grid};
use super::rows::Row;
use super::{ods, words, xls};
use crate::import::fault::Fault;
use crate::import::limits;
use crate::text::{ReadError, read_text};

/// A sheet's name, and its rows unless it is hidden.
pub type Sheet = (String, Option<Vec<Row>>);

pub fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, Fault> {
    if bytes.starts_with(xls::MARK) {
        xls::check_size(bytes)?;
        let workbook = Xls::new(Cursor::new(bytes)).map_err(|_| Fault::OfficeFile)?;
        return each_sheet(workbook, xls_rows);
    }
    let mut zip = ZipArchive::new(Cursor::new(bytes))?;
    if let Ok(content) = zip.by_name("content.xml") {
        return ods::sheets(&read_text(content, limits::FILE_BYTES)?);
    }
    check_parts(zip)?;
    each_sheet(Xlsx::new(Cursor::new(bytes)).map_err(|_| Fault::OfficeFile)?, xlsx_rows)
}

/// The library sets no limit on what it unpacks, and stops reading a part before its checksum.
fn check_parts(mut zip: ZipArchive<Cursor<&[u8]>>) -> Result<(), Fault> {
    let (mut total, mut bytes) = (0, Vec::new());
    for index in 0..zip.len() {
        let part = zip.by_index(index)?;
        // These two are held in memory whole, at up to some hundred bytes for each element.
        let is_held = part.name().is_ok_and(|name| words::mentions(&name, "styles shared*"));
        bytes.clear();
        total += part.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)? as u64;
        if bytes.len() as u64 > limits::FILE_BYTES {
            return Err(ReadError::TooLarge(limits::FILE_BYTES).into());
        } else if total > limits::UNPACKED_BYTES {
            return Err(Fault::TooMuchData);
        } else if is_held && bytes.windows(2).filter(|it| it[0] == b'<' && it[1] != b'/').count() > limits::VALUES {
            return Err(Fault::TooMany(limits::VALUES, "styles or shared texts"));
        }
    }
    Ok(())
}

fn each_sheet<'a, W: Reader<Cursor<&'a [u8]>>>(
    mut workbook: W,
    rows: fn(&mut W, &str, &mut Grid) -> Result<Vec<Row>, Fault>,
) -> Result<Vec<Sheet>, Fault> {
    let mut grid = Grid::default();
    let listed = workbook.sheets_metadata().to_vec();
    let sheets = listed.into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).map(|sheet| {
        let rows = (sheet.visible == SheetVisible::Visible).then(|| rows(&mut workbook, &sheet.name, &mut grid));
        Ok((sheet.name, rows.transpose()?))
    });
    sheets.collect()
}

/// Cell by cell, since one stray cell far from the rest would make a range of gigabytes.
fn xlsx_rows(workbook: &mut Xlsx<Cursor<&[u8]>>, sheet: &str, grid: &mut Grid) -> Result<Vec<Row>, Fault> {
    let merges = workbook.merge_cells_by_sheet_name(sheet).map_err(unreadable)?;
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(unreadable)?;
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(unreadable)? {
        let text = match (cell.value, cell.formula) {
            (DataRef::Empty, Some(XlsxFormulaMetadata::Normal { formula })) => format!("={formula}"),
            (DataRef::Empty, Some(_)) => "=...".to_owned(),
            (value, _) => text(&value.into()),
        };
        grid.put(cell.pos, &text)?;
    }
    grid.take_rows(&merges)
}

fn xls_rows(workbook: &mut Xls<Cursor<&[u8]>>, sheet: &str, grid: &mut Grid) -> Result<Vec<Row>, Fault> {
    let range = workbook.worksheet_range(sheet).map_err(unreadable)?;
    let (top, left) = range.start().unwrap_or_default();
    for (row, column, data) in range.used_cells() {
        grid.put((top + row as u32, left + column as u32), &text(data))?;
    }
    grid.take_rows(&workbook.merge_cells_by_sheet_name(sheet).map_err(unreadable)?)
}

fn unreadable(error: impl Into<calamine::Error>) -> Fault {
    Fault::Workbook(Box::new(error.into()))
}

fn text(data: &Data) -> String {
    match data {
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            grid::date(&format!("{year}-{month:02}-{day:02}"))
        }
        Data::DateTimeIso(date) => grid::date(date),
        other => other.to_string(),
    }
}
