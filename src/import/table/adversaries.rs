//! The sw-adversaries collection: its vehicles, and its adversaries as crew.

use crate::import::fault::Fault;
use crate::import::input::json::Json;
use crate::import::limits;
use crate::import::note::{WeaponNote, excerpt};
use crate::import::sheets::character::{CharacterSheet, is_droid_tag};
use crate::import::sheets::mounts;
use crate::import::sheets::record::Records;
use crate::import::sheets::ship::ShipSheet;
use crate::import::sheets::stat::Stat;
use crate::import::sheets::weapon::WeaponSheet;
use crate::rules::{Characteristic, Keyword, Zone};

pub fn is_entry(entry: Json) -> bool {
    entry.at("characteristics").is_object() && (entry.at("derived").is_object() || !entry.at("type").is_absent())
}

pub fn read(line: Option<usize>, entry: Json, records: &mut Records) -> Result<(), Fault> {
    let title = entry.at("name").text();
    if entry.at("characteristics.silhouette").or(entry.at("derived.hull")).is_absent() {
        records.character(line, &title, adversary(entry))
    } else {
        records.ship(line, &title, Ok(vehicle(entry)))
    }
}

fn vehicle(entry: Json) -> ShipSheet {
    let mut sheet = ShipSheet::default();
    for (label, value) in entry.at("characteristics").entries().chain(entry.at("derived").entries()) {
        match Stat::labelled(label) {
            Some(Stat::Defense) if value.is_object() => {
                Zone::all().for_each(|zone| sheet.set(Stat::DefenseIn(zone), &value.at(zone.word()).text()));
            }
            Some(stat) => sheet.set(stat, &value.text()),
            None => sheet.special_rule(label),
        }
    }
    let hyperdrive = entry.at("info.hyperdrive");
    sheet.set(Stat::Hyperdrive, &if hyperdrive.is_object() { hyperdrive.at("primary") } else { hyperdrive }.text());
    sheet.set(Stat::Price, &entry.at("info.price").text());
    entry.at("info").entries().for_each(|(label, value)| sheet.description.set(label, &value.text()));
    names(entry.at("abilities")).for_each(|ability| sheet.special_rule(&ability));
    sheet.weapons = entry.at("weapons").items().take(limits::WEAPONS + 1).flat_map(weapon).collect();
    sheet
}

pub fn weapon(weapon: Json) -> Vec<WeaponSheet> {
    let remark = weapon.at("notes").text();
    let personal_scale = mounts::says_personal_scale(&remark);
    let first = |keys: &[&str]| keys.iter().map(|key| weapon.at(key)).find(|it| !it.is_absent());
    let joined = |keys| first(keys).into_iter().flat_map(names).collect::<Vec<_>>().join(", ");
    let sheet = WeaponSheet {
        title: weapon.at("name").or(weapon).text(),
        damage: weapon.at("damage").text(),
        crit: joined(&["critical", "crit"]),
        range: weapon.at("range").text(),
        arcs: joined(&["arc", "arcs", "fireArc", "fire_arc", "firingArc"]),
        turret: weapon.at("turret").is_true(),
        personal_scale,
        qualities: joined(&["qualities", "special"]).split(',').map(str::to_owned).collect(),
        notes: (!personal_scale && !remark.is_empty())
            .then(|| WeaponNote::Remark(excerpt(&remark)))
            .into_iter()
            .collect(),
        ..WeaponSheet::default()
    };
    match weapon.at("count").text() {
        count if count.is_empty() => mounts::from_title(sheet),
        count => vec![WeaponSheet { count, ..sheet }],
    }
}

fn adversary(entry: Json) -> CharacterSheet {
    let skills = entry.at("skills");
    let mut sheet = CharacterSheet {
        tier: entry.at("type").text(),
        skills: skills.entries().map(|(name, ranks)| (name.to_owned(), ranks.text())).collect(),
        talents: names(entry.at("talents")).chain(names(entry.at("abilities"))).collect(),
        strain_threshold: entry.at("derived.strain").text(),
        wound_threshold: entry.at("derived.wounds").text(),
        droid: names(entry.at("tags")).any(|tag| is_droid_tag(&tag)),
        ..CharacterSheet::default()
    };
    if !skills.is_object() {
        names(skills).for_each(|skill| sheet.listed_skill(&skill));
    }
    for (characteristic, text) in Characteristic::all().zip(&mut sheet.characteristics) {
        *text = entry.at("characteristics").at(characteristic.word()).text();
    }
    sheet
}

/// Each item is a name, or an object that has one.
fn names(list: Json) -> impl Iterator<Item = String> {
    list.items().map(|item| item.at("name").or(item).text())
}
