//! OggDude's data folders, `Data` and `DataCustom`: which files define a vehicle's weapons, and which vehicle wins.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::armory::Armory;
use super::character::{self as oggdude_character, Owned};
use super::vehicle as oggdude;
use crate::import::fault::Fault;
use crate::import::input::xml;
use crate::import::limits;
use crate::import::note::{Note, excerpt};
use crate::import::sheets::attachments;
use crate::import::sheets::record::Records;
use crate::scenario::Catalogue;
use crate::text::{Name, decode, read_file};

/// The files that define what a vehicle names by key.
const DEFINITIONS: [&str; 2] = ["Weapons.xml", "ItemAttachments.xml"];

#[derive(Default)]
pub struct DataSets {
    /// The definitions among the input, each with the folder that it is in.
    given: Vec<(PathBuf, Armory)>,
    given_files: HashSet<PathBuf>,
    /// By folder, those that were looked for beside a vehicle.
    on_disk: HashMap<PathBuf, Vec<Armory>>,
    /// By key, the path and text of each vehicle's file, for a character who owns one.
    vehicles: HashMap<String, (PathBuf, String)>,
    /// The keys of vehicles in a `DataCustom`, with the folder above it.
    custom_vehicles: HashSet<(PathBuf, String)>,
    stock_vehicles: HashSet<(PathBuf, String)>,
}

impl DataSets {
    pub fn add_definitions(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Fault> {
        self.given_files.insert(folder_of(path).join(path.file_name().unwrap_or_default()));
        self.given.push((folder_of(path), armory(&decode(bytes)?)?));
        Ok(())
    }

    /// Must be called for every vehicle before any is read.
    pub fn expect_vehicle(&mut self, path: &Path, bytes: &[u8]) {
        let (set, text) = (set_of(path), decode(bytes).unwrap_or_default());
        let key = xml::parse(&text).map(|document| xml::text(document.root_element(), "Key")).unwrap_or_default();
        if key.is_empty() {
            return;
        }
        if is_named(&set, "DataCustom") || !self.vehicles.contains_key(&key) {
            self.vehicles.insert(key.clone(), (path.to_owned(), text));
        }
        if is_named(&set, "DataCustom") {
            self.custom_vehicles.insert((folder_of(&set), key));
        } else if is_named(&set, "Data") {
            self.stock_vehicles.insert((folder_of(&set), key));
        }
    }

    /// A character or an adversary, and the ships that they own.
    pub fn read_character(&mut self, path: &Path, bytes: &[u8], records: &mut Records) -> Result<(), Fault> {
        let text = decode(bytes)?;
        let document = xml::parse(&text)?;
        let root = document.root_element();
        records.character(None, &oggdude_character::name(root), oggdude_character::character(root))?;
        for owned in oggdude_character::ships(root, &self.armories(path, records)) {
            let Owned { title, key, attachments, mut notes } = owned;
            if let Some((path, text)) = self.vehicles.get(&key).cloned() {
                let document = xml::parse(&text)?;
                let mut sheet = oggdude::vehicle(document.root_element(), &self.armories(&path, records));
                sheet.attachments.extend(attachments);
                sheet.notes.extend(notes);
                let title = if title.is_empty() { xml::text(document.root_element(), "Name") } else { title };
                records.ship(None, &title, Ok(sheet))?;
            } else if let Some(mut class) = Catalogue::stock().class(&Name::new(&key)) {
                attachments::fit(&mut class, &attachments, &mut notes);
                records.class(&title, class, notes)?;
            } else {
                records.warn(None, Note::UnknownShip(excerpt(if title.is_empty() { &key } else { &title })))?;
            }
        }
        Ok(())
    }

    pub fn read_vehicles(&mut self, path: &Path, bytes: &[u8], records: &mut Records) -> Result<(), Fault> {
        let text = decode(bytes)?;
        let document = xml::parse(&text)?;
        let (root, set) = (document.root_element(), set_of(path));
        let is_list = root.tag_name().name().eq_ignore_ascii_case("Vehicles");
        for vehicle in if is_list { xml::all(root, "Vehicle") } else { vec![root] } {
            let key = (folder_of(&set), xml::text(vehicle, "Key"));
            if is_named(&set, "Data") && self.custom_vehicles.contains(&key) {
                continue;
            }
            let mut sheet = oggdude::vehicle(vehicle, &self.armories(path, records));
            if is_named(&set, "DataCustom") && self.stock_vehicles.contains(&key) {
                sheet.notes.push(Note::ReplacesStock);
            }
            records.ship(None, &xml::text(vehicle, "Name"), Ok(sheet))?;
        }
        Ok(())
    }

    /// In order of precedence: custom before stock, a vehicle's own set before another, and files that the user named
    /// before those that were found beside it.
    fn armories(&mut self, path: &Path, records: &mut Records) -> Vec<&Armory> {
        let set = set_of(path);
        let stock = is_named(&set, "DataCustom").then(|| set.with_file_name("Data"));
        let own_folders: Vec<PathBuf> = [folder_of(path), set.clone()].into_iter().chain(stock).collect();
        for folder in own_folders.iter().filter(|_| path.is_file()) {
            self.look_in(folder, records);
        }
        let is_custom = |folder: &Path| is_named(folder, "DataCustom");
        let given = self.given.iter().map(|(folder, armory)| (folder, armory, true));
        let found = own_folders
            .iter()
            .flat_map(|folder| self.on_disk.get(folder).into_iter().flatten().map(move |it| (folder, it, false)));
        let mut armories: Vec<_> = given.chain(found).collect();
        armories.sort_by_key(|&(folder, _, given)| {
            let own = own_folders.iter().position(|own| own == folder);
            match (is_custom(folder) && (own.is_some() || folder.parent() == set.parent()), given, own) {
                (true, ..) => (0, 0),
                (false, true, own) => (1, own.unwrap_or(usize::MAX)),
                (false, false, own) => (2, own.unwrap_or(usize::MAX)),
            }
        });
        armories.into_iter().map(|(_, armory, _)| armory).collect()
    }

    fn look_in(&mut self, folder: &Path, records: &mut Records) {
        if self.on_disk.contains_key(folder) {
            return;
        }
        let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let files = files.filter(|file| DEFINITIONS.iter().any(|name| is_named(file, name)) && file.is_file());
        let found = files.filter(|file| !self.given_files.contains(file)).filter_map(|file| {
            let text = read_file(&file, limits::FILE_BYTES).map_err(Fault::from);
            text.and_then(|text| armory(&text)).map_err(|fault| records.refuse_file(&file, fault)).ok()
        });
        self.on_disk.insert(folder.to_owned(), found.collect());
    }
}

fn armory(text: &str) -> Result<Armory, Fault> {
    Ok(oggdude::armory(xml::parse(text)?.root_element()))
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
