//! OggDude's data folders, `Data` and `DataCustom`: which `Weapons.xml` speaks for a vehicle, and which vehicle wins.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::armory::Armory;
use super::fault::Fault;
use super::note::Note;
use super::record::Records;
use super::{limits, oggdude, xml};
use crate::text::{decode, read_file};

#[derive(Default)]
pub struct DataSets {
    /// The `Weapons.xml` files among the input, each with the folder that it is in.
    given: Vec<(PathBuf, Armory)>,
    /// By folder, those that were looked for beside a vehicle.
    on_disk: HashMap<PathBuf, Option<Armory>>,
    /// The keys of vehicles in a `DataCustom`, with the folder above it.
    custom_vehicles: HashSet<(PathBuf, String)>,
    stock_vehicles: HashSet<(PathBuf, String)>,
}

impl DataSets {
    pub fn add_weapons(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Fault> {
        self.given.push((folder_of(path), armory(&decode(bytes)?)?));
        Ok(())
    }

    /// To be told of every vehicle before any is read.
    pub fn expect_vehicle(&mut self, path: &Path, bytes: &[u8]) {
        let set = set_of(path);
        let keys = match set {
            _ if is_named(&set, "DataCustom") => &mut self.custom_vehicles,
            _ if is_named(&set, "Data") => &mut self.stock_vehicles,
            _ => return,
        };
        let text = decode(bytes).unwrap_or_default();
        let key = xml::parse(&text).map(|document| xml::text(document.root_element(), "Key")).unwrap_or_default();
        keys.extend((!key.is_empty()).then(|| (folder_of(&set), key)));
    }

    pub fn read_vehicles(&mut self, path: &Path, bytes: &[u8], records: &mut Records) -> Result<(), Fault> {
        let text = decode(bytes)?;
        let document = xml::parse(&text)?;
        let root = document.root_element();
        let set = set_of(path);
        let stock = is_named(&set, "DataCustom").then(|| set.with_file_name("Data"));
        let own_folders: Vec<PathBuf> = [folder_of(path), set.clone()].into_iter().chain(stock).collect();
        for folder in own_folders.iter().filter(|_| path.is_file()) {
            self.look_in(folder, records);
        }
        let armories = self.armories(&set, &own_folders);
        let is_list = root.tag_name().name().eq_ignore_ascii_case("Vehicles");
        for vehicle in if is_list { xml::all(root, "Vehicle") } else { vec![root] } {
            let key = (folder_of(&set), xml::text(vehicle, "Key"));
            if is_named(&set, "Data") && self.custom_vehicles.contains(&key) {
                continue;
            }
            let mut sheet = oggdude::vehicle(vehicle, &armories);
            if is_named(&set, "DataCustom") && self.stock_vehicles.contains(&key) {
                sheet.notes.push(Note::ReplacesStock);
            }
            records.ship(None, &xml::text(vehicle, "Name"), Ok(sheet))?;
        }
        Ok(())
    }

    /// Custom over stock; a vehicle's own set over another; and what was asked for over what was only found.
    fn armories(&self, set: &Path, own_folders: &[PathBuf]) -> Vec<&Armory> {
        let is_custom = |folder: &Path| is_named(folder, "DataCustom");
        let given = self.given.iter().map(|(folder, armory)| (folder, armory, true));
        let found = own_folders.iter().filter_map(|folder| Some((folder, self.on_disk.get(folder)?.as_ref()?, false)));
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
        if self.on_disk.contains_key(folder) || self.given.iter().any(|(given, _)| given == folder) {
            return;
        }
        let mut files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let found = files.find(|file| is_named(file, "Weapons.xml") && file.is_file()).and_then(|file| {
            let text = read_file(&file, limits::FILE_BYTES).map_err(Fault::from);
            text.and_then(|text| armory(&text)).map_err(|fault| records.refuse_file(&file, fault)).ok()
        });
        self.on_disk.insert(folder.to_owned(), found);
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
