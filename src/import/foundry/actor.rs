//! Actors of Foundry VTT's `starwarsffg` system.

use super::effects::Changes;
use crate::import::fault::Fault;
use crate::import::input::json::Json;
use crate::import::input::markup;
use crate::import::input::words::{squash, whole_number};
use crate::import::limits;
use crate::import::note::{Note, WeaponNote, excerpt};
use crate::import::oggdude::armory;
use crate::import::sheets::attachments::{AttachmentSheet, Mod};
use crate::import::sheets::character::CharacterSheet;
use crate::import::sheets::description::Description;
use crate::import::sheets::mounts;
use crate::import::sheets::record::Records;
use crate::import::sheets::ship::ShipSheet;
use crate::import::sheets::stat::Stat;
use crate::import::sheets::weapon::{WeaponSheet, is_quality};
use crate::rules::{Characteristic, Keyword, Skill, Zone};

/// Older documents say `data` and newer ones `system`, and one actor may hold both kinds.
pub fn payload(document: Json) -> Json {
    document.at("system").or(document.at("data"))
}

/// The key that a document had in OggDude's generator, if it came from there.
fn oggdude_key(document: Json) -> String {
    document.at("flags.starwarsffg.ffgimportid").or(document.at("flags.ffgimportid")).text()
}

pub fn kind(document: Json) -> String {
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
    let changes = Changes::of(actor);
    let figure = |path: &str| changes.applied(&format!("stats.{path}"), stats.at(path).text());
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
        sheet.set(stat, &if stats.at(path).is_absent() { String::new() } else { figure(path) });
    }
    Zone::all().for_each(|zone| sheet.set(Stat::DefenseIn(zone), &figure(&format!("shields.{zone}"))));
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
        hard_points: figure("customizationHardPoints.value"),
        ..Description::default()
    };

    let (weapons, others): (Vec<_>, Vec<_>) =
        actor.at("items").items().partition(|&item| matches!(kind(item).as_str(), "shipweapon"));
    sheet.weapons = weapons.iter().take(limits::WEAPONS + 1).flat_map(|&item| weapon(item)).collect();
    for item in others {
        match kind(item).as_str() {
            // Cargo.
            "gear" | "weapon" | "armour" => {}
            "criticaldamage" | "criticalinjury" => sheet.notes.push(Note::CriticalHit(name(item))),
            "shipattachment" | "itemattachment" | "itemmodifier" => sheet.attachments.push(attachment(item)),
            _ => sheet.notes.push(Note::SpecialRule(name(item))),
        }
    }
    if whole_number(&stats.at("hyperdrive.value").text()) == Some(1) {
        sheet.notes.push(Note::FoundryHyperdrive);
    }
    if !oggdude_key(actor).is_empty() && !weapons.is_empty() && sheet.weapons.iter().all(|weapon| weapon.count == "1") {
        sheet.notes.push(Note::FoundryCounts);
    }
    if whole_number(&stats.at("silhouette.value").text()).is_some_and(|silhouette| silhouette >= 7) {
        sheet.notes.push(Note::FoundryMassive);
    }
    sheet
}

/// Whatever it does to the figures is in them already, by its effects or by its owner's hand.
fn attachment(item: Json) -> AttachmentSheet {
    let fitted = payload(item).at("itemmodifier").items().filter(|&it| payload(it).at("active").is_true());
    let mods = fitted.map(|it| Mod {
        key: Some(oggdude_key(it)).filter(|key| !key.is_empty()).unwrap_or(name(it)),
        count: whole_number(&payload(it).at("rank").text()).unwrap_or(1).max(1),
        zone: String::new(),
    });
    AttachmentSheet { title: name(item), key: oggdude_key(item), mods: mods.collect(), ..AttachmentSheet::default() }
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
    // The `adjusted` value beside each figure is out of date.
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
    let changes = Changes::of(actor);
    // Older sheets leave a figure at 0, and keep it among the attributes.
    let figure = |path: &str, stored: Json, name: &str| match stored.text() {
        text if !changes.are_modifiers => changes.applied(path, text),
        text if whole_number(&text).is_some_and(|figure| figure != 0) => text,
        _ => changes.applied(path, data.at("attributes").at(name).at("value").or(stored).text()),
    };
    let stat = |path: &str, name: &str| figure(path, data.at(path), name);
    let mut sheet = CharacterSheet {
        strain_threshold: stat("stats.strain.max", "strain"),
        wound_threshold: stat("stats.wounds.max", "wounds"),
        force_rating: whole_number(&stat("stats.forcePool.max", "forcePool")).unwrap_or(0),
        droid: squash(&data.at("species.value").text()) == "droid",
        tier,
        ..CharacterSheet::default()
    };
    for (characteristic, text) in Characteristic::all().zip(&mut sheet.characteristics) {
        *text = stat(&format!("characteristics.{characteristic}.value"), characteristic.word());
    }
    for (name, skill) in data.at("skills").entries().take(limits::NOTES) {
        let ranks = figure(&format!("skills.{name}.rank"), skill.at("rank"), name);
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
            "forcepower" if squash(&name(item)) == "enhance" && !learned(data.at("upgrades")).any(is_for_piloting) => {}
            "talent" | "ability" | "forcepower" | "signatureability" => sheet.talents.push(name(item)),
            "specialization" => sheet.talents.extend(learned(data.at("talents")).map(name)),
            "species" => sheet.droid |= squash(&name(item)) == "droid",
            _ => {}
        }
    }
    // A talent's dice come with the talent.
    let is_dice = |path: &str| {
        let skill = path.strip_prefix("skills").filter(|it| !it.ends_with("rank") && !it.ends_with("careerskill"));
        skill.is_some_and(|skill| Skill::all().any(|it| skill.starts_with(&squash(it.word()))))
    };
    let is_talent = |source| ["talent", "specialization", "forcepower", "signatureability"].contains(&&*kind(source));
    let unread = changes.all.iter().filter(|change| is_dice(&change.path) && !is_talent(change.source));
    sheet.notes.extend(unread.map(|change| Note::Bonus(name(change.source))));
    sheet
}

fn learned(tree: Json) -> impl Iterator<Item = Json> {
    tree.entries().map(|(_, it)| it).filter(|it| it.at("islearned").is_true())
}

fn is_for_piloting(upgrade: Json) -> bool {
    ["name", "description"].iter().any(|key| upgrade.at(key).text().to_lowercase().contains("pilot"))
}
