//! Ships and characters from other tools.
//!
//! [`input`] gathers the files and parses them, and [`formats`] and [`documents`] pick a reader for what each holds.
//! A reader only copies text onto a sheet, and [`sheets`] checks it and accounts for what the reader left, so that
//! every format is held to the same limits and gives the same messages. This program's own TOML is the exception: the
//! scenario loader checks it.

mod documents;
mod fault;
mod formats;
mod foundry;
mod input;
mod limits;
mod note;
mod oggdude;
mod output;
mod sheets;
mod table;
#[cfg(test)]
mod tests;
mod text;

use std::path::Path;

pub use fault::Fault;
use formats::Argument;
use input::files::Gatherer;
pub use note::COMMENT_PREFIX;
pub use output::imported::Imported;
pub use output::merge::{Merged, OnClash, merge};

/// Reads files, folders, zips and, for `-`, standard input. What cannot be read is among the result's failures.
pub fn import(paths: &[impl AsRef<Path>]) -> Imported {
    let mut gatherer = Gatherer::new();
    let arguments = paths.iter().map(AsRef::as_ref).map(|path| Argument { path, files: gatherer.gather(path) });
    let (collector, passed_over) = formats::read(arguments.collect());
    Imported::new(collector.found, passed_over)
}

/// One file that is already in memory.
#[cfg(any(test, feature = "internals"))]
pub fn import_bytes(bytes: &[u8]) -> Imported {
    let path = Path::new("pasted");
    let mut gatherer = Gatherer::new();
    let files = gatherer.stream(path, bytes).and_then(|files| gatherer.open_packs(files));
    let (collector, passed_over) = formats::read(vec![Argument { path, files }]);
    Imported::new(collector.found, passed_over)
}
