//! A vehicle: its figures, crew and items.

use super::document::{OF_ITEMS, figure, kind, name, oggdude_key, payload};
use super::effects::Changes;
use super::weapon;
use crate::import::input::tree::Field;
use crate::import::input::words::whole_number;
use crate::import::limits;
use crate::import::note::Note;
use crate::import::sheets::attachments::{AttachmentSheet, Mod};
use crate::import::sheets::labels::Stat;
use crate::import::sheets::ship::ShipSheet;
use crate::rules::{Keyword, Zone};
use crate::text::squash;

const OF_VEHICLES: &str = "biography metadata spaceship silhouetteimage";
const OF_STATS: &str = "sensorrange passengercapacity encumbrance rarity consumables navicomputer";

pub fn read(actor: Field) -> ShipSheet {
    let stats = payload(actor).skip_among(OF_VEHICLES).at("stats").skip_among(OF_STATS);
    let changes = Changes::of(actor);
    let on_sheet =
        |name: &str, part| changes.of_vehicle(&format!("stats.{name}.{part}"), figure(stats, name, part), name, 0);
    let mut sheet = ShipSheet::default();
    for (stat, name, part) in [
        (Stat::Silhouette, "silhouette", "value"),
        (Stat::Speed, "speed", "max"),
        (Stat::Handling, "handling", "value"),
        (Stat::Armor, "armour", "value"),
        (Stat::Hull, "hullTrauma", "max"),
        (Stat::Strain, "systemStrain", "max"),
        (Stat::Hyperdrive, "hyperdrive", "value"),
        (Stat::Price, "cost", "value"),
    ] {
        let text = on_sheet(name, part);
        // An effect does not stand in for a figure that is missing.
        sheet.set(stat, if stats.peek(name).peek(part).exists() { &text } else { "" });
        match (stat, whole_number(&text)) {
            (Stat::Hyperdrive, Some(1)) => sheet.notes.push(Note::FoundryHyperdrive),
            (Stat::Silhouette, Some(7..)) => sheet.notes.push(Note::FoundryMassive),
            _ => {}
        }
    }
    for (index, zone) in Zone::all().enumerate() {
        let stored = figure(stats, "shields", zone.word());
        sheet.set(
            Stat::DefenseIn(zone),
            &changes.of_vehicle(&format!("stats.shields.{zone}"), stored, "shields", index),
        );
    }
    sheet.description.hard_points = on_sheet("customizationHardPoints", "value");
    sheet.description.crew = crew(actor);
    // The last tag is the narrowest.
    sheet.description.types = actor.peek("system|data.metadata.tags").items().map(Field::prose).collect();
    sheet.description.types.reverse();

    for item in actor.at("items").items() {
        match kind(item).as_str() {
            "shipweapon" if sheet.weapons.len() <= limits::WEAPONS => sheet.weapons.extend(weapon::read(item)),
            "shipattachment" | "itemattachment" | "itemmodifier" => sheet.attachments.push(attachment(item)),
            "criticaldamage" | "criticalinjury" => {
                sheet.notes.push(Note::CriticalHit(name(item)));
                item.skip();
            }
            // Cargo.
            "gear" | "weapon" | "armor" | "shipweapon" => item.skip(),
            "" => {}
            _ => {
                sheet.notes.push(Note::SpecialRule(name(item)));
                item.skip();
            }
        }
    }
    let has_one_of_each = !sheet.weapons.is_empty() && sheet.weapons.iter().all(|weapon| weapon.count == "1");
    sheet.notes.extend((has_one_of_each && !oggdude_key(actor).is_empty()).then_some(Note::FoundryCounts));
    changes.account(&mut sheet.notes, &mut sheet.unread);
    sheet
}

/// As a book would list it. One actor may have several roles.
fn crew(actor: Field) -> String {
    let mut members: Vec<(&str, Vec<String>)> = Vec::new();
    for member in actor.peek("flags.starwarsffg.crew").items().take(limits::CREW_ENTRIES_A_SHIP) {
        let (id, role) = (member.at("actor_id").text(), squash(member.at("role").text()));
        member.skip_among("actorname link img");
        match members.iter_mut().find(|(other, _)| *other == id && !id.is_empty()) {
            Some((_, roles)) => roles.push(role),
            None => members.push((id, vec![role])),
        }
    }
    members.iter().map(|(_, roles)| format!("one {}", roles.join("/"))).collect::<Vec<_>>().join(", ")
}

/// Whatever it does to the figures is in them already, by its effects or by its owner's hand.
fn attachment(item: Field) -> AttachmentSheet {
    let data = payload(item).skip_among(OF_ITEMS).skip_among("quantity rank active");
    let fitted = data.at("itemmodifier").items().filter_map(|it| {
        let key = Some(oggdude_key(it)).filter(|key| !key.is_empty()).unwrap_or(name(it));
        let (count, is_active) = (payload(it).at("rank").number(), payload(it).at("active").is_true());
        payload(it.skip_among("type name effects")).skip_among(OF_ITEMS).skip_among("attributes rankcurrent");
        is_active.then(|| Mod { key, count: count.unwrap_or(1).max(1), zone: String::new() })
    });
    AttachmentSheet { title: name(item), key: oggdude_key(item), mods: fitted.collect(), ..AttachmentSheet::default() }
}
