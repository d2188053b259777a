//! The outcome of an import: each ship and character once, under a name of its own.

use std::collections::{HashMap, HashSet};
use std::fmt;

use unicode_normalization::UnicodeNormalization;

use crate::import::fault::Fault;
use crate::import::input::markup;
use crate::import::note::{COMMENT_PREFIX, Note};
use crate::import::sheets::found::{Found, Origin};
use crate::rules::{Character, ShipClass};
use crate::scenario::{character_toml, class_toml};
use crate::text::{MAX_FILE_BYTES, Name};

/// Leaves room in a name for a number.
const STEM_CHARS: usize = Name::MAX_CHARS - 10;

#[derive(Debug)]
pub struct Entry<T> {
    /// Its key under `classes` or `characters`.
    pub name: Name,
    pub figures: T,
    /// Its whole table, with its warnings as comments.
    pub toml: String,
}

/// A warning or a failure, and what it is about.
#[derive(Debug)]
pub struct Located<T> {
    pub origin: Origin,
    pub problem: T,
}

impl<T: fmt::Display> fmt::Display for Located<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{}: {}", self.origin, self.problem).replace(char::is_control, " "))
    }
}

#[derive(Debug, Default)]
pub struct Imported {
    pub classes: Vec<Entry<ShipClass>>,
    pub characters: Vec<Entry<Character>>,
    pub warnings: Vec<Located<Note>>,
    pub failures: Vec<Located<Fault>>,
    /// Ships and characters that came again with the same name and figures.
    pub repeats: usize,
    /// Files in a folder or a zip that were opened and held nothing to import.
    pub passed_over: usize,
}

impl Imported {
    pub fn new(records: Vec<(Origin, Found)>, passed_over: usize) -> Self {
        let mut imported = Self { passed_over, ..Self::default() };
        let (mut classes, mut characters) = (Entries::new(), Entries::new());
        // Every entry after the first that does not fit is left out, so that the failure can say where to split.
        let mut overflow: Option<(Origin, usize)> = None;
        for (origin, record) in records {
            let title = origin.title.as_deref().unwrap_or_default();
            let wanted = || origin.name.clone().unwrap_or_else(|| Name::new(&slug(title)));
            let room = (MAX_FILE_BYTES as usize).saturating_sub(classes.bytes + characters.bytes);
            let outcome = match (record, &mut overflow) {
                (Found::Failure(problem), _) => {
                    imported.failures.push(Located { origin, problem });
                    continue;
                }
                (Found::Warning(note), _) => Outcome::Noted(vec![note]),
                (_, Some((_, others))) => {
                    *others += 1;
                    continue;
                }
                (Found::Ship(ship, notes), None) => classes
                    .add(wanted(), ship.class, notes, room, |name, class| class_toml(name, class, &ship.weapon_titles)),
                (Found::Character(character, notes), None) => {
                    characters
                        .add(wanted(), character, notes, room, |name, figures| character_toml(name, title, figures))
                }
            };
            match outcome {
                Outcome::Noted(notes) => {
                    let warnings = notes.into_iter().map(|problem| Located { origin: origin.clone(), problem });
                    imported.warnings.extend(warnings);
                }
                Outcome::Repeat(notes) => {
                    // What was not read may be just what sets it apart.
                    let unread = notes.into_iter().filter(|note| matches!(note, Note::Unread(_)));
                    imported.warnings.extend(unread.map(|problem| Located { origin: origin.clone(), problem }));
                    imported.repeats += 1;
                }
                Outcome::NoRoom => overflow = Some((origin, 0)),
            }
        }
        let overflow = overflow.map(|(origin, others)| Located { origin, problem: Fault::OutputFull(others) });
        imported.failures.extend(overflow);
        Self { classes: classes.entries, characters: characters.entries, ..imported }
    }

    /// A file to `include`.
    pub fn toml(&self) -> String {
        let classes = self.classes.iter().map(|entry| entry.toml.as_str());
        classes.chain(self.characters.iter().map(|entry| entry.toml.as_str())).collect::<Vec<_>>().join("\n")
    }
}

/// A class or a character.
pub trait Figures {
    fn fights_as(&self, other: &Self) -> bool;
}

impl Figures for ShipClass {
    fn fights_as(&self, other: &Self) -> bool {
        let bare = |class: &Self| Self {
            title: None,
            price: None,
            kind: None,
            hard_points: None,
            crew_size: None,
            usual_crew: Vec::new(),
            weapons: Vec::new(),
            ..class.clone()
        };
        bare(self) == bare(other) && self.weapons == other.weapons
    }
}

impl Figures for Character {
    fn fights_as(&self, other: &Self) -> bool {
        self == other
    }
}

/// The entries of one kind.
struct Entries<T> {
    entries: Vec<Entry<T>>,
    names: HashSet<Name>,
    /// For each name that was asked for, the indexes of the entries that asked for it.
    namesakes: HashMap<Name, Vec<usize>>,
    bytes: usize,
}

enum Outcome {
    Noted(Vec<Note>),
    Repeat(Vec<Note>),
    NoRoom,
}

impl<T: Figures> Entries<T> {
    fn new() -> Self {
        Self { entries: Vec::new(), names: HashSet::new(), namesakes: HashMap::new(), bytes: 0 }
    }

    fn add(
        &mut self,
        wanted: Name,
        figures: T,
        mut notes: Vec<Note>,
        room: usize,
        write: impl FnOnce(&Name, &T) -> String,
    ) -> Outcome {
        let namesakes = self.namesakes.entry(wanted.clone()).or_default();
        if namesakes.iter().any(|&at| self.entries[at].figures.fights_as(&figures)) {
            return Outcome::Repeat(notes);
        }
        let mut name = wanted.clone();
        let mut number = namesakes.len().max(1);
        while self.names.contains(&name) {
            number += 1;
            name = Name::new(&format!("{:.STEM_CHARS$}-{number}", wanted.as_str()));
        }
        notes.extend((name != wanted).then(|| Note::NameTaken { wanted: wanted.clone(), given: name.clone() }));
        let toml = annotated(&write(&name, &figures), &notes);
        if toml.len() >= room {
            return Outcome::NoRoom;
        }
        self.bytes += toml.len() + 1;
        namesakes.push(self.entries.len());
        self.names.insert(name.clone());
        self.entries.push(Entry { name, figures, toml });
        Outcome::Noted(notes)
    }
}

/// Notes stand beneath the header, so that they move and go with their table.
fn annotated(table: &str, notes: &[Note]) -> String {
    let (header, pairs) = table.split_once('\n').unwrap_or((table, ""));
    let comments =
        notes.iter().map(|note| format!("{COMMENT_PREFIX}{}\n", note.to_string().replace(char::is_control, " ")));
    format!("{header}\n{}{pairs}", comments.collect::<String>())
}

/// `T-9 "Kite" Scout/Courier` as `t-9-kite-scout-courier`.
fn slug(title: &str) -> String {
    let title = markup::strip(title).nfc().collect::<String>().to_lowercase().replace(['\'', '’'], "");
    let words: Vec<&str> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug: String = words.join("-").chars().take(STEM_CHARS).collect();
    if slug.is_empty() { "unnamed".to_owned() } else { slug }
}
