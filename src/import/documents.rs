//! Finds the ships and characters in a tree of fields, and hands each to the reader that knows its shape.

use std::collections::HashSet;
use std::path::Path;

use super::fault::Fault;
use super::input::json;
use super::input::tree::Field;
use super::input::words::{is_among, whole_number};
use super::note::{Note, excerpt};
use super::oggdude::data_sets::DataSets;
use super::sheets::found::Collector;
use super::sheets::labels::Label;
use super::sheets::ship::ShipSheet;
use super::sheets::unread;
use super::table::headings::Kind;
use super::{foundry, limits, oggdude, table};

/// The fields of a character that hold other entries.
const COMPANIONS: &str = "vehicles ships npcs companions";
/// Keys that say what an entry is, and so are not its name.
const NOT_NAMES: &str = "ships vehicles starships characters adversaries character adversary data";

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    FoundryActor,
    OggDudeVehicle,
    OggDudeCharacter,
    OwnedVehicle,
    Ship,
    Character,
}

impl Shape {
    fn of(entry: Field) -> Option<Self> {
        let fields = table::fields(entry);
        Some(match Kind::of(fields.iter().map(|field| field.name()), 3) {
            _ if fields.is_empty() => return None,
            _ if foundry::is_actor(entry) => Self::FoundryActor,
            Some(Kind::Characters) => Self::Character,
            _ if oggdude::vehicle::is_vehicle(entry) => Self::OggDudeVehicle,
            _ if oggdude::character::is_character(entry) => Self::OggDudeCharacter,
            _ if oggdude::character::is_owned(entry) => Self::OwnedVehicle,
            Some(Kind::Ships) => Self::Ship,
            None => return None,
        })
    }
}

fn has_name(entry: Field) -> bool {
    entry.fields().any(|field| !field.has_fields() && Label::of(field.name()) == Some(Label::Name))
}

/// What has no name may be only a part of something else, as a species' characteristics are, or a tool's template.
fn is_entry(item: Field, is_within_named: bool) -> bool {
    let has_figure = || table::fields(item).iter().any(|field| whole_number(field.peek_text()).is_some());
    Shape::of(item).is_some_and(|shape| {
        !matches!(shape, Shape::Ship | Shape::Character) || has_name(item) || !is_within_named && has_figure()
    })
}

fn holds_entries(list: Field, is_within_named: bool) -> bool {
    list.items().any(|item| {
        let is_named = is_within_named || has_name(item);
        is_entry(item, is_within_named) || item.fields().any(|field| holds_entries(field, is_named))
    })
}

fn not_an_entry(item: Field) -> Fault {
    let names: Vec<String> = item.fields().take(40).map(|field| excerpt(field.name())).collect();
    if names.is_empty() { Fault::NothingFound } else { Fault::NotAnEntry(names) }
}

/// Reads the documents of one file.
pub struct Reader<'r> {
    pub path: &'r Path,
    pub data_sets: &'r mut DataSets,
    pub collector: &'r mut Collector,
}

impl Reader<'_> {
    pub fn document(&mut self, root: Field) -> Result<(), Fault> {
        if !holds_entries(root, false) {
            return Err(not_an_entry(root.items().next().unwrap_or_default()));
        }
        self.list(None, root, false)
    }

    /// Foundry only ever appends to a pack, so the last line that has an `_id` is that actor's present state.
    pub fn pack(&mut self, lines: Vec<(usize, &str)>) -> Result<(), Fault> {
        if lines.len() > limits::LINES {
            return Err(Fault::TooMany(limits::LINES, "lines"));
        }
        let (mut ids, mut present, mut has_entries) = (HashSet::new(), Vec::new(), false);
        for (number, line) in lines.into_iter().rev() {
            let Ok(nodes) = json::parse(line) else {
                present.push((number, line));
                has_entries = true;
                continue;
            };
            let document = Field::of(&nodes);
            let id = document.fields().find(|field| field.name() == "_id").map_or("", Field::peek_text);
            if (id.is_empty() || ids.insert(id.to_owned())) && !document.peek("$$deleted").exists() {
                present.push((number, line));
                has_entries |= holds_entries(document, false);
            }
        }
        if !has_entries {
            return Err(Fault::NothingFound);
        }
        present.into_iter().rev().try_for_each(|(number, line)| match json::parse(line) {
            Ok(nodes) => self.list(Some(number), Field::of(&nodes), false),
            Err(fault) => self.collector.refuse(Some(number), "", fault),
        })
    }

    /// Each item of a list that has entries is an entry, or holds some, or is reported.
    fn list(&mut self, line: Option<usize>, list: Field, is_within_named: bool) -> Result<(), Fault> {
        let is_only = list.items().nth(1).is_none();
        for item in list.items() {
            let is_named = is_within_named || has_name(item);
            let holders: Vec<Field> = match Shape::of(item).filter(|_| is_entry(item, is_within_named)) {
                Some(shape) => {
                    let is_name = is_only && Label::of(item.name()).is_none() && !is_among(item.key(), NOT_NAMES);
                    self.entry(line, item, shape, if is_name { item.name() } else { "" })?;
                    continue;
                }
                None => item.fields().filter(|field| holds_entries(*field, is_named)).collect(),
            };
            let title = item.peek("name").peek_text();
            if holders.is_empty() && foundry::is_document(item) {
                self.collector.warn(line, title, Note::OtherType(excerpt(item.peek("type").peek_text())))?;
            } else if holders.is_empty() {
                self.collector.refuse(line, title, not_an_entry(item))?;
            } else {
                for holder in holders {
                    holder.skip();
                    self.list(line, holder, is_named)?;
                }
                item.fields()
                    .filter(|field| !field.has_fields() && Label::of(field.name()).is_some())
                    .for_each(Field::skip);
                unread::notes(&item.unread("field")).try_for_each(|note| self.collector.warn(line, "", note))?;
            }
        }
        Ok(())
    }

    /// `key` is what the entry is filed under, which names one that has no name of its own.
    fn entry(&mut self, line: Option<usize>, entry: Field, shape: Shape, key: &str) -> Result<(), Fault> {
        let titled = |title: String| if title.is_empty() { key.to_owned() } else { title };
        let (title, mut sheet) = match shape {
            Shape::FoundryActor => return foundry::read(line, entry, self.collector),
            Shape::OggDudeVehicle => return self.data_sets.read_vehicle(self.path, line, entry, self.collector),
            Shape::OwnedVehicle => return self.data_sets.expect_owned(self.path, entry, self.collector),
            Shape::Ship => {
                let mut sheet = ShipSheet::default();
                let title = table::ship::read(entry, &mut sheet);
                sheet.unread.extend(entry.unread("field"));
                return self.collector.ship(line, &titled(title), sheet);
            }
            Shape::OggDudeCharacter => oggdude::character::read(entry),
            Shape::Character => table::character::read(entry),
        };
        let companions =
            entry.fields().filter(|field| is_among(field.key(), COMPANIONS) && holds_entries(*field, false));
        let companions: Vec<Field> = companions.inspect(|field| field.skip()).collect();
        sheet.unread.extend(entry.unread("field"));
        self.collector.character(line, &titled(title), sheet)?;
        companions.into_iter().try_for_each(|list| self.list(line, list, false))
    }
}
