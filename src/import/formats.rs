//! Tells each file's format from its content, and hands it to its reader.

use std::path::Path;

use super::fault::Fault;
use super::input::files::{File, STANDARD_INPUT};
use super::input::json;
use super::input::xml;
use super::limits;
use super::oggdude::data_sets::DataSets;
use super::sheets::record::{Record, Records};
use super::table::characters as character_table;
use super::table::ships as table;
use super::text::own_toml;
use super::text::stat_block;
use crate::text::{ReadError, decode};

/// The files that one path on the command line stands for.
pub struct Argument<'a> {
    pub path: &'a Path,
    pub files: Result<Vec<File>, Fault>,
}

/// Also counts the files that held nothing to import.
pub fn read(mut arguments: Vec<Argument>) -> (Records, usize) {
    let mut data_sets = DataSets::default();
    for file in arguments.iter_mut().flat_map(|argument| argument.files.iter_mut().flatten()) {
        let Ok(bytes) = &file.bytes else { continue };
        match Format::of(&file.path, bytes) {
            Ok(Format::OggDudeVehicle) => data_sets.expect_vehicle(&file.path, bytes),
            Ok(Format::OggDudeDefinitions) => {
                if let Err(fault) = data_sets.add_definitions(&file.path, bytes) {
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
            match bytes.and_then(|bytes| read_file(&file, &bytes, &mut data_sets, &mut records)) {
                Err(Fault::Empty | Fault::NothingFound | Fault::Read(ReadError::NotText)) if !asked_for => {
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
    // As when all that was given is a Weapons.xml, or a jet pack.
    let only_warnings = records.found.iter().all(|(_, record)| matches!(record, Record::Warning(_)));
    if let (true, Some(path)) = (only_warnings, first) {
        records.refuse_file(path, Fault::NothingFound);
    }
    (records, passed_over)
}

fn read_file(path: &Path, bytes: &[u8], data_sets: &mut DataSets, records: &mut Records) -> Result<(), Fault> {
    let found_before = records.found.len();
    match Format::of(path, bytes)? {
        Format::OggDudeDefinitions => return Ok(()),
        Format::OggDudeVehicle => return data_sets.read_vehicles(path, bytes, records),
        Format::OggDudeCharacter => return data_sets.read_character(path, bytes, records),
        Format::Json => json::read(&decode(bytes)?, records)?,
        Format::Text => {
            let text = decode(bytes)?;
            if text.trim().is_empty() {
                return Err(Fault::Empty);
            }
            let (toml, text) = own_toml::split(&text);
            if !toml.trim().is_empty() {
                own_toml::read(path, &toml, records)?;
            }
            if !character_table::read(&text, records)? && !table::read(&text, records)? {
                stat_block::read(&text, records)?;
            }
        }
    }
    if records.found.len() > found_before { Ok(()) } else { Err(Fault::NothingFound) }
}

enum Format {
    OggDudeVehicle,
    OggDudeCharacter,
    OggDudeDefinitions,
    Json,
    /// TOML, a table, or stat blocks.
    Text,
}

impl Format {
    /// From the file's start alone, so that a large one of no use is never decoded.
    fn of(path: &Path, bytes: &[u8]) -> Result<Self, Fault> {
        let start = decode(&bytes[..bytes.len().min(1 << 16)])?;
        let is_xml = start.trim_start().starts_with("<?xml") || path.extension().is_some_and(|it| it == "xml");
        match xml::root_name(&start).map(str::to_lowercase).as_deref() {
            Some("vehicle" | "vehicles") => Ok(Self::OggDudeVehicle),
            Some("weapons" | "itemattachments") => Ok(Self::OggDudeDefinitions),
            Some("character" | "adversary") => Ok(Self::OggDudeCharacter),
            Some(_) if is_xml => Err(Fault::NothingFound),
            _ if json::looks_like(&start) => Ok(Self::Json),
            _ if bytes.len() as u64 > limits::TEXT_BYTES => Err(ReadError::TooLarge(limits::TEXT_BYTES).into()),
            _ => Ok(Self::Text),
        }
    }
}
