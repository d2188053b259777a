//! The weapons that OggDude's keys stand for: those of the right `Weapons.xml`, or else the usual ones.

use std::collections::HashMap;

use crate::import::sheets::attachments::AttachmentSheet;
use crate::import::sheets::weapon::WeaponSheet;
use crate::import::sheets::weapon_line;
use crate::rules::{Keyword, Quality, Weapon};
use crate::scenario::Catalogue;
use crate::text::Name;

/// What a data folder defines, by key, in upper case.
#[derive(Default)]
pub struct Armory {
    pub weapons: HashMap<String, WeaponSheet>,
    pub attachments: HashMap<String, AttachmentSheet>,
}

/// Key, name in the stock catalogue, and title.
const STOCK: [(&str, &str, &str); 18] = [
    ("AUTOBLAST", "auto-blaster", "Auto-Blaster"),
    ("BLASTCANLT", "light-blaster", "Light Blaster Cannon"),
    ("BLASTCANHVY", "heavy-blaster", "Heavy Blaster Cannon"),
    ("LASERLT", "light-laser", "Light Laser Cannon"),
    ("LASERMED", "medium-laser", "Medium Laser Cannon"),
    ("LASERHVY", "heavy-laser", "Heavy Laser Cannon"),
    ("LASERQUAD", "quad-laser", "Quad Laser Cannon"),
    ("IONLT", "light-ion", "Light Ion Cannon"),
    ("IONMED", "medium-ion", "Medium Ion Cannon"),
    ("IONHVY", "heavy-ion", "Heavy Ion Cannon"),
    ("CML", "concussion-missile", "Concussion Missile Launcher"),
    ("PTL", "proton-torpedo", "Proton Torpedo Launcher"),
    ("TURBOLT", "light-turbolaser", "Light Turbolaser"),
    ("TURBOMED", "medium-turbolaser", "Medium Turbolaser"),
    ("TURBOHVY", "heavy-turbolaser", "Heavy Turbolaser"),
    ("TRACTLT", "light-tractor", "Light Tractor Beam"),
    ("TRACTMED", "medium-tractor", "Medium Tractor Beam"),
    ("TRACTHVY", "heavy-tractor", "Heavy Tractor Beam"),
];

/// Common keys that the stock catalogue has no weapon for: a key, then a weapon line.
const OTHERS: &str = include_str!("common_weapons.txt");

pub fn built_in(key: &str) -> Option<WeaponSheet> {
    if let Some((_, name, title)) = STOCK.iter().find(|(stock_key, ..)| *stock_key == key) {
        return Catalogue::stock().weapon(&Name::new(name)).map(|weapon| sheet(title, &weapon));
    }
    let line = OTHERS.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(": "))?;
    weapon_line::read(line).weapons.pop()
}

/// For Foundry, which keeps a weapon's key and loses its scale.
pub fn is_personal_scale(key: &str) -> bool {
    OTHERS.contains(key) && built_in(key).is_some_and(|weapon| weapon.personal_scale)
}

fn sheet(title: &str, weapon: &Weapon) -> WeaponSheet {
    let qualities = Quality::all().filter(|&quality| weapon.has(quality));
    let qualities = qualities.map(|quality| format!("{quality} {}", weapon.rank(quality)));
    WeaponSheet {
        title: title.to_owned(),
        damage: weapon.damage.to_string(),
        crit: weapon.crit.to_string(),
        range: weapon.range.to_string(),
        qualities: qualities.chain(weapon.limited_ammo.map(|ammo| format!("Limited Ammo {ammo}"))).collect(),
        ..WeaponSheet::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_key_has_a_weapon() {
        let others = OTHERS.lines().map(|line| line.split_once(':').unwrap().0);
        for key in STOCK.iter().map(|(key, ..)| *key).chain(others) {
            assert!(built_in(key).is_some_and(|weapon| weapon.notes.is_empty() && !weapon.range.is_empty()), "{key}");
        }
    }
}
