//! Ships and characters from other tools.
//!
//! [`files`] gathers the input and [`formats`] picks a reader for each file. A reader only copies text onto a sheet
//! ([`ship_sheet`], [`weapon_sheet`], [`character_sheet`]), and the sheets check it, so that every format is held to
//! the same limits and gives the same messages. This program's own TOML is the exception: the scenario loader checks it.

mod adversaries;
mod armory;
mod attachments;
mod character_sheet;
mod character_table;
mod comments;
mod data_sets;
mod description;
mod fault;
mod files;
mod flat_json;
mod formats;
mod foundry;
mod foundry_effects;
mod imported;
mod json;
mod level_db;
mod limits;
mod markup;
mod merge;
mod mounts;
mod note;
mod oggdude;
mod oggdude_character;
mod own_toml;
mod record;
mod ship_sheet;
mod stat;
mod stat_block;
mod stat_line;
mod table;
#[cfg(test)]
mod tests;
mod weapon_line;
mod weapon_sheet;
mod words;
mod workbook;
mod xml;

use std::path::Path;

pub use fault::Fault;
use files::Gatherer;
use formats::Argument;
pub use imported::Imported;
pub use merge::{Merged, OnClash, merge};

/// Reads files, folders, zips and, for `-`, standard input. What cannot be read is among the result's failures.
pub fn import(paths: &[impl AsRef<Path>]) -> Imported {
    let mut gatherer = Gatherer::new();
    let arguments = paths.iter().map(AsRef::as_ref).map(|path| Argument { path, files: gatherer.gather(path) });
    let (records, passed_over) = formats::read(arguments.collect());
    Imported::new(records.found, passed_over)
}

/// One file that is already in memory.
#[cfg(any(test, feature = "internals"))]
pub fn import_bytes(bytes: &[u8]) -> Imported {
    let path = Path::new("pasted");
    let mut gatherer = Gatherer::new();
    let files = gatherer.stream(path, bytes).and_then(|files| gatherer.open_packs(files));
    let (records, passed_over) = formats::read(vec![Argument { path, files }]);
    Imported::new(records.found, passed_over)
}
