//! What the readers find, in the order in which they find it.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::character::CharacterSheet;
use super::ship::{Ship, ShipSheet};
use super::unread;
use crate::import::fault::Fault;
use crate::import::input::files::STANDARD_INPUT;
use crate::import::input::tree::Unread;
use crate::import::limits;
use crate::import::note::{Note, shorten};
use crate::rules::{Character, ShipClass};
use crate::text::Name;

/// The file, and within it the line and the title of the ship or character, as far as they are known.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    pub file: Arc<str>,
    pub line: Option<usize>,
    pub title: Option<String>,
    /// Its key, if the file is TOML. Otherwise a name is made from the title.
    pub name: Option<Name>,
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
pub enum Found {
    Ship(Ship, Vec<Note>),
    Character(Character, Vec<Note>),
    /// About the file, or about something in it that gives no entry.
    Warning(Note),
    Failure(Fault),
}

#[derive(Debug, Default)]
pub struct Collector {
    /// The file being read.
    file: Arc<str>,
    /// What to call an entry that has no name.
    fallback_title: String,
    /// How many of those found are ships and characters, read or refused.
    entries: usize,
    pub found: Vec<(Origin, Found)>,
}

impl Collector {
    pub fn begin_file(&mut self, file: &Path) {
        self.file = file.to_string_lossy().into();
        let stem = file.file_stem().filter(|_| file != STANDARD_INPUT);
        self.fallback_title = stem.map_or("Unnamed".to_owned(), |stem| shorten(&stem.to_string_lossy(), 120));
    }

    pub fn ship(&mut self, line: Option<usize>, title: &str, sheet: ShipSheet) -> Result<(), Fault> {
        let (title, unnamed) = self.title(title);
        if sheet.is_personal_gear() {
            return self.push(line, Some(title), Found::Warning(Note::PersonalGear));
        }
        let record = match sheet.finish(&title) {
            Ok((ship, notes)) => Found::Ship(ship, distinct(unnamed.into_iter().chain(notes))),
            Err(fault) => Found::Failure(fault),
        };
        self.push(line, Some(title), record)
    }

    /// A class that has been checked already. With an empty `title` it keeps its own.
    pub fn class(
        &mut self,
        title: &str,
        mut class: ShipClass,
        notes: Vec<Note>,
        unread: &[Unread],
    ) -> Result<(), Fault> {
        let (title, _) = self.title(class.title.as_deref().filter(|_| title.is_empty()).unwrap_or(title));
        class.title = Some(title.clone());
        let record = match unread::account(unread, Ok((Ship { class, weapon_titles: Vec::new() }, notes))) {
            Ok((ship, notes)) => Found::Ship(ship, distinct(notes.into_iter())),
            Err(fault) => Found::Failure(fault),
        };
        self.push(None, Some(title), record)
    }

    pub fn character(&mut self, line: Option<usize>, title: &str, sheet: CharacterSheet) -> Result<(), Fault> {
        let (title, unnamed) = self.title(title);
        let record = match sheet.finish() {
            Ok((character, notes)) => Found::Character(character, distinct(unnamed.into_iter().chain(notes))),
            Err(fault) => Found::Failure(fault),
        };
        self.push(line, Some(title), record)
    }

    /// An entry that has been checked already, and keeps its name.
    pub fn named(&mut self, name: Name, title: Option<String>, record: Found) -> Result<(), Fault> {
        let title = title.unwrap_or_else(|| name.to_string());
        self.add(Origin { name: Some(name), ..self.origin(None, Some(title)) }, record)
    }

    /// About something that gives no entry. `title` may be empty.
    pub fn warn(&mut self, line: Option<usize>, title: &str, note: Note) -> Result<(), Fault> {
        self.push(line, Some(shorten(title, 120)).filter(|title| !title.is_empty()), Found::Warning(note))
    }

    pub fn refuse(&mut self, line: Option<usize>, title: &str, fault: Fault) -> Result<(), Fault> {
        self.push(line, Some(shorten(title, 120)).filter(|title| !title.is_empty()), Found::Failure(fault))
    }

    /// A fault of the whole file, which is kept however many records there are.
    pub fn refuse_file(&mut self, file: &Path, fault: Fault) {
        self.refuse_line(file, None, fault);
    }

    /// A fault that spoils the whole file, though it is in one line.
    pub fn refuse_line(&mut self, file: &Path, line: Option<usize>, fault: Fault) {
        let origin = Origin { file: file.to_string_lossy().into(), line, ..Origin::default() };
        self.found.push((origin, Found::Failure(fault)));
    }

    fn title(&self, title: &str) -> (String, Option<Note>) {
        match shorten(&anstream::adapter::strip_str(title).to_string(), 120) {
            title if title.is_empty() => (self.fallback_title.clone(), Some(Note::Unnamed)),
            title => (title, None),
        }
    }

    fn push(&mut self, line: Option<usize>, title: Option<String>, record: Found) -> Result<(), Fault> {
        self.add(self.origin(line, title), record)
    }

    fn origin(&self, line: Option<usize>, title: Option<String>) -> Origin {
        Origin { file: Arc::clone(&self.file), line, title, name: None }
    }

    fn add(&mut self, origin: Origin, record: Found) -> Result<(), Fault> {
        self.entries += usize::from(!matches!(record, Found::Warning(_)));
        if self.entries > limits::ENTRIES {
            return Err(Fault::TooManyEntries);
        } else if self.found.len() >= limits::ENTRIES + limits::LINES {
            return Err(Fault::TooMany(limits::LINES, "rows and actors that are skipped"));
        }
        self.found.push((origin, record));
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
