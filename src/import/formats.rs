//! Tells each file's format from its content, and hands it to its reader.

use std::path::Path;

use super::data_sets::{DataSets, is_vehicle_file, is_weapons_file};
use super::fault::Fault;
use super::files::{File, STANDARD_INPUT};
use super::record::Records;
use super::{json, limits, stat_block, table, xml};
use crate::text::{ReadError, decode};

/// What one path on the command line came to.
pub struct Argument<'a> {
    pub path: &'a Path,
    pub files: Result<Vec<File>, Fault>,
}

/// Also counts the files that held nothing to import.
pub fn read(mut arguments: Vec<Argument>) -> (Records, usize) {
    let mut data_sets = DataSets::default();
    for file in arguments.iter_mut().flat_map(|argument| argument.files.iter_mut().flatten()) {
        let Ok(Ok(text)) = file.bytes.as_deref().map(decode) else { continue };
        match xml::root_name(&text) {
            Some(root) if is_vehicle_file(root) => data_sets.expect_vehicle(&file.path, &text),
            Some(root) if is_weapons_file(root) => {
                if let Err(fault) = data_sets.add_weapons(&file.path, &text) {
                    file.bytes = Err(fault);
                }
            }
            _ => {}
        }
    }

    let mut records = Records::default();
    let mut passed_over = 0;
    let first = arguments.first().map(|argument| argument.path);
    for Argument { path, files } in arguments {
        let files = files.unwrap_or_else(|fault| vec![File { path: path.to_owned(), bytes: Err(fault) }]);
        let mut useful = false;
        for File { path: file, bytes } in files {
            let asked_for = file == path || file == Path::new(STANDARD_INPUT);
            records.begin_file(&file);
            match bytes.and_then(|bytes| read_file(&file, &decode(&bytes)?, &mut data_sets, &mut records)) {
                Err(Fault::NothingFound | Fault::OggDudeCharacter | Fault::Read(ReadError::NotText)) if !asked_for => {
                    passed_over += 1;
                    continue;
                }
                Err(fault @ Fault::TooManyEntries) => {
                    records.refuse_file(&file, fault);
                    return (records, passed_over);
                }
                Err(fault) => records.refuse_file(&file, fault),
                Ok(()) => {}
            }
            useful = true;
        }
        if !useful {
            records.refuse_file(path, Fault::NothingFound);
        }
    }
    // As when all that was given is a Weapons.xml.
    if let (true, Some(path)) = (records.found.is_empty(), first) {
        records.refuse_file(path, Fault::NothingFound);
    }
    (records, passed_over)
}

fn read_file(path: &Path, text: &str, data_sets: &mut DataSets, records: &mut Records) -> Result<(), Fault> {
    let found_before = records.found.len();
    match xml::root_name(text) {
        Some(root) if is_weapons_file(root) => return Ok(()),
        Some(root) if is_vehicle_file(root) => return data_sets.read_vehicles(path, text, records),
        Some("Character" | "Adversary") => return Err(Fault::OggDudeCharacter),
        _ if text.trim_start().starts_with("<?xml") || path.extension().is_some_and(|extension| extension == "xml") => {
        }
        _ if json::looks_like(text) => json::read(text, records)?,
        _ if text.len() as u64 > limits::TEXT_BYTES => return Err(ReadError::TooLarge(limits::TEXT_BYTES).into()),
        _ if table::read(text, records)? => {}
        _ => stat_block::read(text, records)?,
    }
    if records.found.len() > found_before { Ok(()) } else { Err(Fault::NothingFound) }
}
