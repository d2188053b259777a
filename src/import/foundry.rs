//! Actors of Foundry VTT's `starwarsffg` system.

use super::character_sheet::CharacterSheet;
use super::description::Description;
use super::fault::Fault;
use super::json::Json;
use super::note::{Note, WeaponNote, excerpt};
use super::record::Records;
use super::ship_sheet::ShipSheet;
use super::stat::Stat;
use super::weapon_sheet::{WeaponSheet, is_quality};
use super::words::{squash, whole_number};
use super::{armory, limits, markup, mounts};
use crate::rules::{Characteristic, Keyword, Zone};

/// Older documents say `data` and newer ones `system`, and one actor may hold both kinds.
fn payload(document: Json) -> Json {
    document.at("system").or(document.at("data"))
}

/// The key that a document had in OggDude's generator, if it came from there.
fn oggdude_key(document: Json) -> String {
    document.at("flags.starwarsffg.ffgimportid").or(document.at("flags.ffgimportid")).text()
}

fn kind(document: Json) -> String {
    squash(&document.at("type").text())
}

pub fn is_actor(document: Json) -> bool {
    payload(document).is_object() && ["vehicle", "character", "minion", "rival", "nemesis"].contains(&&*kind(document))
}

pub fn read(line: Option<usize>, actor: Json, records: &mut Records) -> Result<(), Fault> {
    let title = actor.at("name").text();
    let system = actor.at("_stats.systemId").or(actor.at("flags.exportSource.system")).text();
    match (squash(&system).as_str(), kind(actor) == "vehicle") {
        ("" | "starwarsffg", true) => records.ship(line, &title, Ok(vehicle(actor))),
        ("" | "starwarsffg", false) => records.character(line, &title, character(actor)),
        ("genesys", true) => records.refuse(line, &title, Fault::Genesys("it was made for Foundry's Genesys system")),
        _ => records.refuse(line, &title, Fault::OtherSystem(excerpt(&system))),
    }
}

fn vehicle(actor: Json) -> ShipSheet {
    let stats = payload(actor).at("stats");
    let mut sheet = ShipSheet::default();
    // Beside each `max` is a `value` that holds the present speed, or the damage taken.
    for (stat, path) in [
        (Stat::Silhouette, "silhouette.value"),
        (Stat::Speed, "speed.max"),
        (Stat::Handling, "handling.value"),
        (Stat::Armor, "armour.value"),
        (Stat::Armor, "armor.value"),
        (Stat::Hull, "hullTrauma.max"),
        (Stat::Strain, "systemStrain.max"),
        (Stat::Hyperdrive, "hyperdrive.value"),
        (Stat::Price, "cost.value"),
    ] {
        sheet.set(stat, &stats.at(path).text());
    }
    Zone::all().for_each(|zone| sheet.set(Stat::DefenseIn(zone), &stats.at("shields").at(zone.word()).text()));
    sheet.description = Description {
        // The last tag is the narrowest.
        types: payload(actor)
            .at("metadata.tags")
            .items()
            .map(Json::text)
            .collect::<Vec<_>>()
            .into_iter()
            .rev()
            .collect(),
        hard_points: stats.at("customizationHardPoints.value").text(),
        ..Description::default()
    };

    let (weapons, others): (Vec<_>, Vec<_>) =
        actor.at("items").items().partition(|&item| matches!(kind(item).as_str(), "shipweapon"));
    sheet.weapons = weapons.iter().take(limits::WEAPONS + 1).flat_map(|&item| weapon(item)).collect();
    sheet.notes.extend(others.into_iter().filter_map(|item| match kind(item).as_str() {
        // Cargo.
        "gear" | "weapon" | "armour" => None,
        "criticaldamage" | "criticalinjury" => Some(Note::CriticalHit(name(item))),
        "shipattachment" | "itemattachment" | "itemmodifier" => Some(Note::Attachment(name(item))),
        _ => Some(Note::SpecialRule(name(item))),
    }));
    sheet.notes.extend(effects(actor).map(|effect| Note::Attachment(name(effect))));
    if whole_number(&stats.at("hyperdrive.value").text()) == Some(1) {
        sheet.notes.push(Note::FoundryHyperdrive);
    }
    if has_modifiers(actor) {
        sheet.notes.push(Note::Bonus("its modifiers".to_owned()));
    }
    if !oggdude_key(actor).is_empty() && !weapons.is_empty() && sheet.weapons.iter().all(|weapon| weapon.count == "1") {
        sheet.notes.push(Note::FoundryCounts);
    }
    if whole_number(&stats.at("silhouette.value").text()).is_some_and(|silhouette| silhouette >= 7) {
        sheet.notes.push(Note::FoundryMassive);
    }
    sheet
}

fn name(document: Json) -> String {
    excerpt(&document.at("name").or(document.at("label")).text())
}

fn effects(document: Json) -> impl Iterator<Item = Json> {
    document.at("effects").items().filter(|effect| !effect.at("disabled").is_true())
}

/// Modifiers are the attributes whose key Foundry made up; the others repeat the sheet's own figures.
fn has_modifiers(document: Json) -> bool {
    payload(document).at("attributes").entries().any(|(key, _)| key.to_lowercase().starts_with("attr"))
}

fn weapon(item: Json) -> Vec<WeaponSheet> {
    let data = payload(item);
    let arcs = data.at("firingarc").entries().filter(|(_, covered)| covered.is_true());
    let special = markup::strip(&data.at("special.value").text());
    // Each figure's `adjusted` twin is stale.
    let mut sheet = WeaponSheet {
        title: item.at("name").text(),
        key: oggdude_key(item),
        damage: data.at("damage.value").text(),
        crit: data.at("crit.value").text(),
        range: data.at("range.value").text(),
        arcs: arcs.map(|(arc, _)| arc).collect::<Vec<_>>().join(", "),
        personal_scale: armory::is_personal_scale(&oggdude_key(item)) || mounts::says_personal_scale(&special),
        skill: data.at("skill.value").text(),
        ..WeaponSheet::default()
    };
    let typed = special.split([',', ';', '\n']).filter(|quality| !mounts::says_personal_scale(quality));
    let typed = typed.filter(|quality| !quality.trim().is_empty()).map(str::to_owned);
    sheet.qualities = typed.chain(data.at("itemmodifier").items().map(quality)).take(limits::WEAPONS + 1).collect();
    let attachments = data.at("itemattachment").items().chain(effects(item)).map(name);
    let modifiers = has_modifiers(item).then(|| "its modifiers".to_owned());
    sheet.notes = attachments.chain(modifiers).map(WeaponNote::Remark).collect();
    match data.at("quantity.value").text() {
        quantity if quantity.is_empty() || whole_number(&quantity) == Some(1) => mounts::from_title(sheet),
        count => vec![WeaponSheet { count, ..sheet }],
    }
}

/// The key survives translation, where the name does not.
fn quality(modifier: Json) -> String {
    let key = oggdude_key(modifier);
    let name = modifier.at("name").text();
    let name = name.rsplit_once(' ').filter(|(_, last)| squash(last) == "quality").map_or(&*name, |(name, _)| name);
    let name = if is_quality(name) || !is_quality(&key) { name } else { &key };
    let rank = payload(modifier).at("rank").text();
    match whole_number(&rank) {
        Some(rank) if rank >= 0 && !name.ends_with(|c: char| c.is_ascii_digit()) => format!("{name} {rank}"),
        _ => name.to_owned(),
    }
}

fn character(actor: Json) -> CharacterSheet {
    let data = payload(actor);
    let tier = kind(actor).replace("character", "pc");
    // Older sheets leave a figure at 0, and keep it among the attributes.
    let figure = |stored: Json, name: &str| match stored.text() {
        text if whole_number(&text).is_some_and(|figure| figure != 0) => text,
        _ => data.at("attributes").at(name).at("value").or(stored).text(),
    };
    let mut sheet = CharacterSheet {
        strain_threshold: figure(data.at("stats.strain.max"), "strain"),
        wound_threshold: figure(data.at("stats.wounds.max"), "wounds"),
        droid: squash(&data.at("species.value").text()) == "droid",
        tier,
        ..CharacterSheet::default()
    };
    for (characteristic, text) in Characteristic::all().zip(&mut sheet.characteristics) {
        *text = figure(data.at("characteristics").at(characteristic.word()).at("value"), characteristic.word());
    }
    for (name, skill) in data.at("skills").entries().take(limits::NOTES) {
        let ranks = figure(skill.at("rank"), name);
        match (sheet.tier == "minion", skill.at("groupskill").is_true()) {
            // Its stored rank only follows from the size of the group.
            (true, true) => sheet.skills.push((name.to_owned(), "1".to_owned())),
            _ if ranks.is_empty() => {}
            (true, false) => sheet.minion_ranks.push((name.to_owned(), ranks)),
            (false, _) => sheet.skills.push((name.to_owned(), ranks)),
        }
    }
    for item in actor.at("items").items() {
        let data = payload(item);
        match kind(item).as_str() {
            "talent" if data.at("ranks.ranked").is_true() => {
                sheet.talents.push(format!("{} {}", name(item), data.at("ranks.current").text()));
            }
            "talent" | "ability" | "forcepower" | "signatureability" => sheet.talents.push(name(item)),
            "specialization" => {
                let learned = data.at("talents").entries().filter(|(_, talent)| talent.at("islearned").is_true());
                sheet.talents.extend(learned.map(|(_, talent)| name(talent)));
            }
            "species" => sheet.droid |= squash(&name(item)) == "droid",
            _ => {}
        }
        if data.at("attributes").entries().next().is_some() || effects(item).next().is_some() {
            sheet.notes.push(Note::Bonus(name(item)));
        }
    }
    sheet.notes.extend(effects(actor).map(|effect| Note::Bonus(name(effect))));
    sheet.notes.extend(has_modifiers(actor).then(|| Note::Bonus("its modifiers".to_owned())));
    sheet
}
