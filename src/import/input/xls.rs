//! Sizes up an `.xls` workbook before it is opened, since the library makes room for each sheet's empty cells too.

use std::io::{Cursor, Read};

use crate::import::fault::Fault;
use crate::import::limits;

/// How such a file begins. The newer formats are zips.
pub const MARK: &[u8] = b"\xD0\xCF\x11\xE0";

const START_OF_SHEET: u16 = 0x0809;
/// The records of cells that hold something. Each begins with its row and its column.
const CELLS: [u16; 7] = [0x0006, 0x00BD, 0x00FD, 0x0203, 0x0204, 0x0205, 0x027E];
/// Several numbers side by side, at six bytes each.
const RUN_OF_NUMBERS: u16 = 0x00BD;

pub fn check_size(bytes: &[u8]) -> Result<(), Fault> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(|_| Fault::OfficeFile)?;
    let name = ["Workbook", "Book"].into_iter().find(|name| file.is_stream(name)).ok_or(Fault::OfficeFile)?;
    let mut records = Vec::new();
    file.open_stream(name)?.take(limits::FILE_BYTES).read_to_end(&mut records)?;
    let (mut rest, mut earlier_sheets, mut rows, mut columns) = (&records[..], 0, 0, 0);
    while let Some((&[a, b, c, d], after)) = rest.split_first_chunk()
        && let Some((record, after)) = after.split_at_checked(u16::from_le_bytes([c, d]).into())
    {
        let kind = u16::from_le_bytes([a, b]);
        if kind == START_OF_SHEET {
            (earlier_sheets, rows, columns) = (earlier_sheets + rows * columns, 0, 0);
        } else if let Some(&[a, b, c, d]) = record.first_chunk().filter(|_| CELLS.contains(&kind)) {
            let width = if kind == RUN_OF_NUMBERS { record.len() / 6 } else { 1 };
            rows = rows.max(usize::from(u16::from_le_bytes([a, b])) + 1);
            columns = columns.max(usize::from(u16::from_le_bytes([c, d])) + width);
        }
        if earlier_sheets + rows * columns > limits::XLS_CELLS {
            return Err(Fault::TooMany(limits::XLS_CELLS, "cells, counting the empty ones; save it as .xlsx"));
        }
        rest = after;
    }
    Ok(())
}
