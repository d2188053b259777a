//! Vehicles, weapons and attachments of OggDude's character generator.

use roxmltree::Node;

use super::armory::{self, Armory};
use crate::import::input::markup;
use crate::import::input::words::{is_yes, squash, whole_number};
use crate::import::input::xml::{all, content, text};
use crate::import::limits;
use crate::import::note::{Note, WeaponNote, excerpt, shorten};
use crate::import::sheets::attachments::{AttachmentSheet, Inclusion, Mod};
use crate::import::sheets::description::Description;
use crate::import::sheets::ship::ShipSheet;
use crate::import::sheets::stat::Stat;
use crate::import::sheets::weapon::WeaponSheet;
use crate::rules::Zone;

/// A line for each skill and talent of the generator's own data: its key, and its name.
const TITLES: &str = include_str!("oggdude_keys.txt");

/// The name of the skill or talent that has this key; failing that, the key.
pub fn title(key: &str) -> &str {
    TITLES
        .lines()
        .find_map(|line| line.strip_prefix(key)?.strip_prefix(' ').filter(|_| !key.contains(' ')))
        .unwrap_or(key)
}

/// From a `Weapons.xml` or an `ItemAttachments.xml`.
pub fn armory(root: Node) -> Armory {
    let attachments = all(root, "ItemAttachment").into_iter().map(|attachment| {
        let key = text(attachment, "Key").to_uppercase();
        let sheet = AttachmentSheet {
            title: text(attachment, "Name"),
            key: key.clone(),
            mods: all(attachment, "BaseMods/Mod").into_iter().map(modification).collect(),
            hard_points: Some(whole_number(&text(attachment, "HP")).unwrap_or(0)),
            inclusion: Inclusion::Standard,
        };
        (key, sheet)
    });
    let weapons = all(root, "Weapon").into_iter().map(|weapon| {
        let mut sheet = profile(weapon, "Name");
        // Any weapon may be mounted, and one that is not a vehicle's is on the personal scale without saying so.
        let kinds: Vec<String> = all(weapon, "Type").into_iter().map(|kind| squash(&content(kind))).collect();
        let planetary = squash(&text(weapon, "Scale")) == "wsplanetary" || kinds.iter().any(|kind| kind == "vehicle");
        sheet.personal_scale |= !planetary && !kinds.is_empty();
        (text(weapon, "Key").to_uppercase(), sheet)
    });
    Armory { weapons: weapons.collect(), attachments: attachments.collect() }
}

/// A mod that has no key is identified by its description.
pub fn modification(node: Node) -> Mod {
    let key = text(node, "Key").to_uppercase();
    Mod {
        count: whole_number(&text(node, "Count")).unwrap_or((!key.starts_with("SET")).into()),
        key: if key.is_empty() { markup::strip(&text(node, "MiscDesc")) } else { key },
        zone: Some(text(node, "DefZoneValue")).filter(|zone| !zone.is_empty()).unwrap_or(text(node, "DefZone")),
    }
}

/// As it is bought, without mods.
pub fn attachment(key: &str, armories: &[&Armory]) -> AttachmentSheet {
    let key = key.to_uppercase();
    let listed = armories.iter().find_map(|armory| armory.attachments.get(&key)).cloned();
    listed.unwrap_or(AttachmentSheet { key, inclusion: Inclusion::Standard, ..AttachmentSheet::default() })
}

/// `armories` are searched in order.
pub fn vehicle(vehicle: Node, armories: &[&Armory]) -> ShipSheet {
    let mut sheet = ShipSheet::default();
    let elements = vehicle.children().filter(Node::is_element);
    for (stat, element) in elements.filter_map(|element| Some((Stat::labelled(element.tag_name().name())?, element))) {
        sheet.set(stat, &content(element));
    }
    sheet.description = description(vehicle);
    // The generator leaves out a figure that is 0.
    let zones = Zone::ALL.map(Stat::DefenseIn).into_iter().filter(|_| !sheet.has(Stat::Defense)).collect::<Vec<_>>();
    for stat in [Stat::Silhouette, Stat::Speed, Stat::Handling, Stat::Armor, Stat::Hull].into_iter().chain(zones) {
        if !sheet.has(stat) {
            sheet.set(stat, "0");
        }
    }

    let mut built_in = Vec::new();
    for mount in all(vehicle, "VehicleWeapons/VehicleWeapon").into_iter().take(limits::WEAPONS + 1) {
        let key = text(mount, "Key").to_uppercase();
        let listed = armories.iter().find_map(|armory| armory.weapons.get(&key)).cloned();
        let is_listed = listed.is_some();
        let Some(mut weapon) = listed.or_else(|| armory::built_in(&key)) else {
            sheet.notes.push(Note::UnknownWeaponKey(excerpt(&key)));
            continue;
        };
        if !is_listed && !built_in.contains(&key) {
            built_in.push(key.clone());
        }
        weapon.key = key;
        weapon.qualities.extend(qualities(mount));
        sheet.weapons.push(mounted(weapon, mount, text(mount, "Count")));
    }
    sheet.notes.extend((!built_in.is_empty()).then_some(Note::BuiltInWeapons(built_in)));
    for inline in all(vehicle, "WeaponModifiers/WeaponModifier").into_iter().take(limits::WEAPONS + 1) {
        let mount = all(inline, "VehicleWeaponProperties").first().copied().unwrap_or(inline);
        sheet.weapons.push(mounted(profile(inline, "UnarmedName"), mount, text(inline, "VehicleWeaponCount")));
    }

    special_rules(vehicle).for_each(|rule| sheet.special_rule(&rule));
    let attachments = all(vehicle, "BuiltInAttachments/Key").into_iter().map(content);
    sheet.attachments.extend(attachments.map(|key| attachment(&key, armories)));
    sheet
}

fn description(vehicle: Node) -> Description {
    let categories: Vec<String> = all(vehicle, "Categories/Category").into_iter().map(content).collect();
    // The categories are better kept than the `Starship` flag.
    let is_starship = categories.iter().map(|it| squash(it)).any(|it| it.ends_with("ship") || it == "station");
    Description {
        is_starship: (!categories.is_empty()).then_some(is_starship),
        types: [vec![text(vehicle, "Type")], categories].concat(),
        category: String::new(),
        crew: text(vehicle, "Crew"),
        hard_points: Some(text(vehicle, "HP")).filter(|it| !it.is_empty()).unwrap_or("0".to_owned()),
    }
}

/// What a weapon does, wherever it is mounted.
fn profile(weapon: Node, name: &str) -> WeaponSheet {
    // Where both are given, `Range` is often a stale "Engaged".
    let range = Some(text(weapon, "RangeValue")).filter(|range| !range.is_empty()).unwrap_or(text(weapon, "Range"));
    let range = excerpt(&range).to_lowercase().trim_start_matches("wr").to_owned();
    let scale = squash(&text(weapon, "Scale"));
    let rules = special_rules(weapon).map(|rule| WeaponNote::Remark(excerpt(&rule)));
    WeaponSheet {
        title: shorten(&text(weapon, name), 120),
        damage: excerpt(&text(weapon, "Damage")),
        crit: Some(excerpt(&text(weapon, "Crit"))).filter(|crit| !crit.is_empty()).unwrap_or("0".to_owned()),
        // Every band of the personal scale lies within close range.
        range: if scale == "wspersonalrange" { "close".to_owned() } else { range },
        personal_scale: scale == "wspersonal",
        skill: excerpt(&text(weapon, "SkillKey")),
        qualities: qualities(weapon),
        notes: rules.collect(),
        ..WeaponSheet::default()
    }
}

fn mounted(weapon: WeaponSheet, mount: Node, count: String) -> WeaponSheet {
    let arcs = all(mount, "FiringArcs").into_iter().flat_map(|arcs| arcs.children());
    let arcs: Vec<&str> = arcs.filter(|&arc| is_yes(&content(arc))).map(|arc| arc.tag_name().name()).collect();
    WeaponSheet {
        location: text(mount, "Location"),
        arcs: arcs.join(", "),
        turret: is_yes(&text(mount, "Turret")),
        count: if count == "0" { String::new() } else { count },
        ..weapon
    }
}

fn qualities(parent: Node) -> Vec<String> {
    let qualities = all(parent, "Qualities/Quality").into_iter().take(limits::WEAPONS + 1);
    qualities.map(|quality| excerpt(&format!("{} {}", text(quality, "Key"), text(quality, "Count")))).collect()
}

fn special_rules(parent: Node) -> impl Iterator<Item = String> {
    let rules = all(parent, "BaseMods/Mod").into_iter().take(limits::NOTES);
    rules.map(|rule| match text(rule, "MiscDesc") {
        prose if prose.is_empty() => text(rule, "Key"),
        prose => markup::strip(&prose),
    })
}
