//! What the readers find, in the order in which they find it.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::character_sheet::CharacterSheet;
use super::fault::Fault;
use super::files::STANDARD_INPUT;
use super::limits;
use super::note::{Note, shorten};
use super::ship_sheet::{Ship, ShipSheet};
use crate::rules::Character;

/// The file, and within it the line and the title of the ship or character, as far as they are known.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    pub file: Arc<str>,
    pub line: Option<usize>,
    pub title: Option<String>,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        self.title.iter().try_for_each(|title| write!(f, ": {title}"))
    }
}

#[derive(Debug)]
pub enum Record {
    Ship(Ship, Vec<Note>),
    Character(Character, Vec<Note>),
    /// About the file, not about any one entry.
    Warning(Note),
    Failure(Fault),
}

#[derive(Debug, Default)]
pub struct Records {
    /// The file being read.
    file: Arc<str>,
    /// What to call an entry that has no name.
    fallback_title: String,
    pub found: Vec<(Origin, Record)>,
}

impl Records {
    pub fn begin_file(&mut self, file: &Path) {
        self.file = file.to_string_lossy().into();
        let stem = file.file_stem().filter(|_| file != STANDARD_INPUT);
        self.fallback_title = stem.map_or("Unnamed".to_owned(), |stem| shorten(&stem.to_string_lossy(), 120));
    }

    pub fn ship(&mut self, line: Option<usize>, title: &str, sheet: Result<ShipSheet, Fault>) -> Result<(), Fault> {
        let (title, unnamed) = self.title(title);
        let record = match sheet.and_then(|sheet| sheet.finish(&title)) {
            Ok((ship, notes)) => Record::Ship(ship, distinct(unnamed.into_iter().chain(notes))),
            Err(fault) => Record::Failure(fault),
        };
        self.push(line, Some(title), record)
    }

    pub fn character(&mut self, line: Option<usize>, title: &str, sheet: CharacterSheet) -> Result<(), Fault> {
        let (title, unnamed) = self.title(title);
        let record = match sheet.finish() {
            Ok((character, notes)) => Record::Character(character, distinct(unnamed.into_iter().chain(notes))),
            Err(fault) => Record::Failure(fault),
        };
        self.push(line, Some(title), record)
    }

    pub fn warn(&mut self, line: Option<usize>, note: Note) -> Result<(), Fault> {
        self.push(line, None, Record::Warning(note))
    }

    pub fn refuse(&mut self, line: Option<usize>, title: &str, fault: Fault) -> Result<(), Fault> {
        self.push(line, Some(shorten(title, 120)).filter(|title| !title.is_empty()), Record::Failure(fault))
    }

    /// A fault of the whole file, which is kept however many records there are.
    pub fn refuse_file(&mut self, file: &Path, fault: Fault) {
        self.found.push((Origin { file: file.to_string_lossy().into(), ..Origin::default() }, Record::Failure(fault)));
    }

    fn title(&self, title: &str) -> (String, Option<Note>) {
        match shorten(&anstream::adapter::strip_str(title).to_string(), 120) {
            title if title.is_empty() => (self.fallback_title.clone(), Some(Note::Unnamed)),
            title => (title, None),
        }
    }

    fn push(&mut self, line: Option<usize>, title: Option<String>, record: Record) -> Result<(), Fault> {
        if self.found.len() >= limits::ENTRIES {
            return Err(Fault::TooManyEntries);
        }
        self.found.push((Origin { file: Arc::clone(&self.file), line, title }, record));
        Ok(())
    }
}

fn distinct(notes: impl Iterator<Item = Note>) -> Vec<Note> {
    let mut distinct = Vec::new();
    for note in notes {
        if distinct.len() < limits::NOTES && !distinct.contains(&note) {
            distinct.push(note);
        }
    }
    distinct
}
