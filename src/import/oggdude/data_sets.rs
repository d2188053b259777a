//! OggDude's data folders, `Data` and `DataCustom`: which files define a vehicle's weapons, and which vehicle wins.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::character::{self, Owned};
use super::definitions::Definitions;
use super::vehicle;
use crate::import::fault::Fault;
use crate::import::input::tree::Field;
use crate::import::input::xml;
use crate::import::limits;
use crate::import::note::{Note, excerpt};
use crate::import::sheets::found::Collector;
use crate::import::sheets::ship::ShipSheet;
use crate::import::sheets::{attachments, unread};
use crate::scenario::Catalogue;
use crate::text::{Name, read_file};

/// The files that define what a vehicle names by key.
const DEFINITIONS: [&str; 2] = ["Weapons.xml", "ItemAttachments.xml"];

#[derive(Default)]
pub struct DataSets {
    /// The definitions among the input, each with the folder that it is in.
    given: Vec<(PathBuf, Definitions)>,
    /// Their files, as the user named them and as they are on disk.
    given_paths: HashSet<PathBuf>,
    given_files: HashSet<PathBuf>,
    /// By folder, those that were looked for beside a vehicle.
    on_disk: HashMap<PathBuf, Vec<Definitions>>,
    /// By key, the title and sheet of each vehicle that has been read, for a character who owns one.
    vehicles: HashMap<String, (String, ShipSheet)>,
    /// Each with its file. They wait until every vehicle has been read.
    owned: Vec<(PathBuf, Owned)>,
    /// The keys of vehicles in a `DataCustom`, with the folder above it.
    custom_vehicles: HashSet<(PathBuf, String)>,
    stock_vehicles: HashSet<(PathBuf, String)>,
}

impl DataSets {
    /// Must be called for every document before any is read.
    pub fn survey(&mut self, path: &Path, root: Field) {
        if let Some(definitions) = Definitions::of(root) {
            self.given_files.insert(folder_of(path).join(path.file_name().unwrap_or_default()));
            self.given.push((folder_of(path), definitions));
            self.given_paths.insert(path.to_owned());
        } else if vehicle::is_vehicle(root) && !root.peek("Key").is_blank() {
            let set = set_of(path);
            let key = (folder_of(&set), root.peek("Key").peek_text().to_owned());
            if is_named(&set, "DataCustom") {
                self.custom_vehicles.insert(key);
            } else if is_named(&set, "Data") {
                self.stock_vehicles.insert(key);
            }
        }
    }

    pub fn holds_definitions(&self, path: &Path) -> bool {
        self.given_paths.contains(path)
    }

    pub fn read_vehicle(
        &mut self,
        path: &Path,
        line: Option<usize>,
        entry: Field,
        collector: &mut Collector,
    ) -> Result<(), Fault> {
        let set = set_of(path);
        let key = (folder_of(&set), entry.peek("Key").peek_text().to_owned());
        if is_named(&set, "Data") && self.custom_vehicles.contains(&key) {
            return Ok(());
        }
        let (title, mut sheet) = vehicle::read(entry, &self.definitions(path, collector));
        sheet.unread.extend(entry.unread("field"));
        let is_custom = is_named(&set, "DataCustom");
        if !key.1.is_empty() && (is_custom || !self.vehicles.contains_key(&key.1)) {
            self.vehicles.insert(key.1.clone(), (title.clone(), sheet.clone()));
        }
        sheet.notes.extend((is_custom && self.stock_vehicles.contains(&key)).then_some(Note::ReplacesStock));
        collector.ship(line, &title, sheet)
    }

    pub fn expect_owned(&mut self, path: &Path, entry: Field, collector: &mut Collector) -> Result<(), Fault> {
        let owned = character::owned(entry, &self.definitions(path, collector));
        self.owned.push((path.to_owned(), owned));
        if self.owned.len() > limits::ENTRIES { Err(Fault::TooManyEntries) } else { Ok(()) }
    }

    /// An owned ship's figures are those of its model: a vehicle of this import, or else a stock class.
    pub fn read_owned(&mut self, collector: &mut Collector) -> Result<(), Fault> {
        for (path, Owned { title, key, attachments, mut notes, unread }) in self.owned.drain(..) {
            collector.begin_file(&path);
            if let Some((model, mut sheet)) = self.vehicles.get(&key).cloned() {
                sheet.attachments.extend(attachments);
                sheet.notes.extend(notes);
                sheet.unread.extend(unread);
                collector.ship(None, if title.is_empty() { &model } else { &title }, sheet)?;
            } else if let Some(mut class) = Catalogue::stock().class(&Name::new(&key)) {
                attachments::fit(&mut class, &attachments, &mut notes);
                collector.class(&title, class, notes, &unread)?;
            } else {
                let unknown = Note::UnknownShip(excerpt(if title.is_empty() { &key } else { &title }));
                unread::notes(&unread).chain([unknown]).try_for_each(|note| collector.warn(None, &title, note))?;
            }
        }
        Ok(())
    }

    /// In order of precedence: custom before stock, a vehicle's own set before another, and files that the user named
    /// before those that were found beside it.
    fn definitions(&mut self, path: &Path, collector: &mut Collector) -> Vec<&Definitions> {
        let set = set_of(path);
        let stock = is_named(&set, "DataCustom").then(|| set.with_file_name("Data"));
        let own_folders: Vec<PathBuf> = [folder_of(path), set.clone()].into_iter().chain(stock).collect();
        for folder in own_folders.iter().filter(|_| path.is_file()) {
            self.look_in(folder, collector);
        }
        let is_custom = |folder: &Path| is_named(folder, "DataCustom");
        let given = self.given.iter().map(|(folder, definitions)| (folder, definitions, true));
        let found = own_folders
            .iter()
            .flat_map(|folder| self.on_disk.get(folder).into_iter().flatten().map(move |it| (folder, it, false)));
        let mut all: Vec<_> = given.chain(found).collect();
        all.sort_by_key(|&(folder, _, given)| {
            let own = own_folders.iter().position(|own| own == folder);
            match (is_custom(folder) && (own.is_some() || folder.parent() == set.parent()), given, own) {
                (true, ..) => (0, 0),
                (false, true, own) => (1, own.unwrap_or(usize::MAX)),
                (false, false, own) => (2, own.unwrap_or(usize::MAX)),
            }
        });
        all.into_iter().map(|(_, definitions, _)| definitions).collect()
    }

    fn look_in(&mut self, folder: &Path, collector: &mut Collector) {
        if self.on_disk.contains_key(folder) {
            return;
        }
        let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let files = files.filter(|file| DEFINITIONS.iter().any(|name| is_named(file, name)) && file.is_file());
        let found = files.filter(|file| !self.given_files.contains(file)).filter_map(|file| {
            let text = read_file(&file, limits::FILE_BYTES).map_err(Fault::from);
            let root =
                text.and_then(|text| xml::parse(&text)).map_err(|fault| collector.refuse_file(&file, fault)).ok()?;
            Definitions::of(root.field())
        });
        self.on_disk.insert(folder.to_owned(), found.collect());
    }
}

/// Absolute and, where it exists, without `..`, so that two spellings of one folder are equal.
fn folder_of(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().unwrap_or(&path);
    folder.canonicalize().unwrap_or_else(|_| folder.to_owned())
}

/// The folder above `Vehicles`; for a vehicle that is kept elsewhere, its own.
fn set_of(vehicle: &Path) -> PathBuf {
    let folder = folder_of(vehicle);
    folder.ancestors().take(3).find(|folder| is_named(folder, "Vehicles")).map_or(folder.clone(), folder_of)
}

fn is_named(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}
