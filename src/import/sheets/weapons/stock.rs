//! The figures of a weapon that is given only by its name, or by its key in OggDude's generator.

use std::sync::LazyLock;

use super::sheet::{WeaponSheet, place};
use super::{line, mounts};
use crate::import::input::words::{self, Token, is_among};
use crate::import::note::WeaponNote;
use crate::rules::{Keyword, Quality, Weapon};
use crate::scenario::{Catalogue, Section};
use crate::text::{Name, squash};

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
const OTHERS: &str = include_str!("oggdude_weapons.txt");

pub fn by_key(key: &str) -> Option<WeaponSheet> {
    if let Some((_, name, title)) = STOCK.iter().find(|(stock_key, ..)| *stock_key == key) {
        return Catalogue::stock().weapon(&Name::new(name)).map(|weapon| sheet(title, &weapon));
    }
    let line = OTHERS.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(": "))?;
    line::read(line).weapons.pop()
}

/// For Foundry, which keeps a weapon's key and loses its scale.
pub fn is_personal_scale(key: &str) -> bool {
    OTHERS.contains(key) && by_key(key).is_some_and(|weapon| weapon.personal_scale)
}

/// Each word of a name, in the singular. No weapon's name runs longer than these.
fn singular_words(text: &str) -> Vec<String> {
    let singular = |token: &Token| {
        let word = squash(token.text).replace("torpedoes", "torpedo").replace("batteries", "battery");
        word.strip_suffix('s').map_or(word.clone(), str::to_owned)
    };
    words::tokens(text).iter().filter(|token| token.is_word()).take(30).map(singular).collect()
}

/// The catalogue's weapon that has the longest name among the words of `title`, and the other words.
pub fn by_name(title: &str) -> Option<(&'static WeaponSheet, Vec<String>)> {
    static NAMES: LazyLock<Vec<(String, WeaponSheet)>> = LazyLock::new(|| {
        let named = |name: Name| {
            let stock = Catalogue::stock();
            let sheet = sheet(&stock.title(Section::Weapons, &name)?, &stock.weapon(&name)?);
            let short_title = sheet.title.trim_end_matches(" launcher").trim_end_matches(" cannon");
            Some([name.as_str(), short_title, &sheet.title].map(|it| (singular_words(it).concat(), sheet.clone())))
        };
        Catalogue::stock_names(Section::Weapons).into_iter().filter_map(named).flatten().collect()
    });
    let mut words = singular_words(title);
    // "Tractor beam (light)" is a light tractor beam.
    if let Some(size) = words.pop_if(|last| is_among(last, "light medium heavy")) {
        words.insert(words.iter().position(|word| names_a_weapon(word)).unwrap_or(0), size);
    }
    let (weapon, run) = words::longest_match(&words, &NAMES)?;
    // A heavy blaster rifle is no heavy blaster cannon.
    let is_another = words.get(run.end).is_some_and(|next| is_among(next, "pistol rifle carbine blaster bomb mine"));
    words.drain(run);
    (!is_another).then_some((weapon, words))
}

/// Whether it has a word for some kind of weapon.
pub fn names_a_weapon(text: &str) -> bool {
    const KINDS: &str = "laser turbolaser blaster autoblaster cannon gun ion torpedo missile rocket bomb mine tractor \
        launcher flak harpoon battery";
    singular_words(text).iter().any(|word| is_among(word, KINDS))
}

/// Gives a weapon that has no damage the figures that its name stands for. Those that it has are kept.
pub fn complete(mut sheet: WeaponSheet) -> WeaponSheet {
    const MOUNTING: &str = "mounted turret turreted retractable fixed wing wingtip nose chin hull side foil cannon \
        launcher tube battery emitter projector beam and with x twin double dual triple quad linked fire facing ";
    let Some((stock, others)) = by_name(&sheet.title).filter(|_| sheet.damage.is_empty()) else { return sheet };
    let has = |list| others.iter().any(|word| is_among(word, list));
    let barrels = [("quad", 3), ("triple", 2), ("twin double dual linked", 1)].into_iter().find(|(list, _)| has(list));
    let linked = barrels.map(|(_, rank)| format!("Linked {rank}"));
    let is_count = |word: &str| mounts::count_at(&words::tokens(&format!("{word} guns"))).is_some();
    if !others.iter().all(|word| is_among(word, MOUNTING) || place(word).is_some() || is_count(word)) {
        sheet.notes.push(WeaponNote::TakenFor(stock.title.clone()));
    }
    if sheet.arcs.is_empty() {
        let sides: Vec<_> = others.iter().filter_map(|word| words::zone(word)).map(|zone| zone.word()).collect();
        // Guns on both wings are one weapon, and fire forward.
        sheet.arcs = match () {
            () if has("turret turreted") && sides.is_empty() => "all".to_owned(),
            () if has("wing wingtip nose chin") => "fore".to_owned(),
            () if has("dorsal ventral") && sides.is_empty() => "dorsal".to_owned(),
            () => sides.join(" or "),
        };
    }
    let or_stock = |own: String, stock: &str| if own.is_empty() { stock.to_owned() } else { own };
    WeaponSheet {
        damage: stock.damage.clone(),
        crit: or_stock(sheet.crit, &stock.crit),
        range: or_stock(sheet.range, &stock.range),
        skill: or_stock(sheet.skill, &stock.skill),
        personal_scale: sheet.personal_scale || stock.personal_scale,
        qualities: stock.qualities.iter().cloned().chain(linked).chain(sheet.qualities).collect(),
        ..sheet
    }
}

fn sheet(title: &str, weapon: &Weapon) -> WeaponSheet {
    let qualities = Quality::all().filter(|&quality| weapon.has(quality));
    let qualities = qualities.map(|quality| format!("{quality} {}", weapon.rank(quality)));
    WeaponSheet {
        title: title.to_owned(),
        damage: weapon.damage.to_string(),
        crit: weapon.crit.to_string(),
        range: weapon.range.to_string(),
        personal_scale: weapon.personal_scale,
        skill: weapon.skill.to_string(),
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
            assert!(by_key(key).is_some_and(|weapon| weapon.notes.is_empty() && !weapon.range.is_empty()), "{key}");
        }
    }
}
