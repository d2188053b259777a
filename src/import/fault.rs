//! Why a ship, a character or a whole file cannot be imported.

use std::io;
use std::ops::RangeInclusive;

use super::limits;
use crate::scenario::Problem;
use crate::text::{Diagnostic, Name, ReadError, quoted_list};

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("it is not a readable zip: {0}")]
    Zip(#[from] zip::result::ZipError),
    #[error("it is not well-formed XML: {0}")]
    Xml(#[from] roxmltree::Error),
    #[error("it is not well-formed JSON: {0}")]
    Json(#[from] serde_json::Error),
    #[error("{}{}", .0.problem, .0.help.as_ref().map_or(String::new(), |help| format!("; {help}")))]
    Toml(Box<Diagnostic<Problem>>),
    #[error("it is not a readable table: {0}")]
    Table(#[from] csv::Error),
    #[error("it holds more than the limit of {} MB of ship data", limits::UNPACKED_BYTES >> 20)]
    TooMuchData,
    #[error("it holds more than the limit of {0} {1}")]
    TooMany(usize, &'static str),
    #[error("the import passes the limit of {} ships and characters, and stops here", limits::ENTRIES)]
    TooManyEntries,
    #[error("it is nested deeper than the limit of {} levels", limits::NESTING)]
    TooDeep,
    #[error("this and the next {0} would pass the size limit of a file to include; import them separately")]
    OutputFull(usize),
    #[error(
        "no ship or character was found in it; `import` reads OggDude's files, Foundry VTT actors and packs, \
         sw-adversaries files, stat blocks, spreadsheets, flat JSON, and classes and characters in TOML"
    )]
    NothingFound,
    #[error("it is empty")]
    Empty,
    #[error("it is a document, or a workbook that is locked or damaged; save it as plain text or as CSV")]
    OfficeFile,
    #[error("it is not a readable sheet: {0}")]
    Workbook(Box<calamine::Error>),
    #[error("it is not a readable LevelDB pack: {}", .0.err)]
    LevelDb(#[from] rusty_leveldb::Status),
    #[error("it is a damaged LevelDB pack: {0}; close Foundry, and copy the whole folder again")]
    BrokenPack(String),
    #[error("it uses `{0}`, a rule that its own file defines; `include` that file in place of importing it")]
    Homebrew(Name),
    #[error("no ship or character was found in it, which has the fields {}", quoted_list(.0))]
    NotAnEntry(Vec<String>),
    #[error("{place} cannot be read, since it holds `{text}`")]
    Misshapen { place: String, text: String },
    #[error("{place} may hold its {figure}, and is not understood")]
    MayHold { place: String, figure: &'static str },
    #[error("{0}; not read: {unread}", unread = .1.join(", "))]
    BesideUnread(Box<Fault>, Vec<String>),
    #[error(
        "its cell under \"{column}\" is the formula `{text}`, with no saved value; \
         save the sheet from a spreadsheet program"
    )]
    Formula { column: String, text: String },
    #[error("it has no figures, and is not a stock weapon; give its damage, critical rating and range")]
    UnknownWeapon,
    #[error("no Weapons.xml defines its key; import the one that does along with it")]
    UnknownWeaponKey,
    #[error("it was made for the Foundry system `{0}`, and only `starwarsffg` is read")]
    OtherSystem(String),
    #[error("it has no {0}")]
    Missing(String),
    #[error("its {what} is `{text}`, which is not a whole number")]
    NotANumber { what: String, text: String },
    #[error("its {what} is {value}, outside the limits of {} to {}", .limits.start(), .limits.end())]
    OutOfRange { what: String, value: i64, limits: RangeInclusive<i64> },
    #[error("its {what} is given both as {first} and as {second}")]
    Conflict { what: String, first: i64, second: i64 },
    #[error("its defense is `{0}`, which looks like a spreadsheet's date; format the column as text, or type 1/-/-/1")]
    DefenseIsDate(String),
    #[error("its defense is `{0}`; give fore/aft or fore/port/starboard/aft, as in 1/1 or 2/1/1/2")]
    Defense(String),
    #[error("its range is `{0}`; the bands are close, short, medium, long and extreme")]
    Range(String),
    #[error("its fire arc is `{0}`; the arcs are fore, aft, port, starboard and all")]
    Arc(String),
    #[error("its row has {cells} cells under {columns} headings; put quotes around a cell that holds a separator")]
    RaggedRow { cells: usize, columns: usize },
    #[error("a quotation mark in its row is never closed, so the rows after it were not read")]
    OpenQuote,
    #[error("weapon `{0}`: {1}")]
    Weapon(String, Box<Fault>),
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::Read(error.into())
    }
}
