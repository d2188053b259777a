//! A ship's weapon, with what its qualities and attachments do to it.

use super::document::{OF_ITEMS, figure, name, oggdude_key, payload};
use crate::import::input::markup;
use crate::import::input::tree::Field;
use crate::import::input::words::{keyword, split_list, split_rank, whole_number};
use crate::import::limits;
use crate::import::note::{WeaponNote, excerpt};
use crate::import::sheets::weapons::sheet::{WeaponSheet, arcs, is_quality};
use crate::import::sheets::weapons::{mounts, stock};
use crate::rules::{Quality, Range};
use crate::text::squash;

pub fn read(item: Field) -> Vec<WeaponSheet> {
    let data = payload(item).skip_among(OF_ITEMS).skip_among("characteristic status");
    let value = |name| figure(data, name, "value").text().to_owned();
    data.peek("skill").skip_among("usebrawn");
    let special = markup::strip(&value("special"));
    let typed = split_list(&special).filter(|quality| !mounts::says_personal_scale(quality));
    let mut sheet = stock::complete(WeaponSheet {
        title: item.at("name").text().to_owned(),
        key: oggdude_key(item),
        damage: value("damage"),
        crit: value("crit"),
        range: value("range"),
        arcs: arcs(data.at("firingarc")),
        personal_scale: stock::is_personal_scale(&oggdude_key(item)) || mounts::says_personal_scale(&special),
        skill: value("skill"),
        qualities: typed.take(limits::WEAPONS + 1).map(str::to_owned).collect(),
        ..WeaponSheet::default()
    });
    // The sheet applies a weapon's own modifiers only when a character holds it.
    if !data.peek("attributes").is_blank() {
        sheet.notes.push(WeaponNote::Remark("its modifiers".to_owned()));
        data.peek("attributes").skip();
    }
    for modifier in data.at("itemmodifier").items().take(limits::WEAPONS + 1) {
        let rank = payload(modifier).at("rank").number();
        if let Some(quality) = modify(&mut sheet, modifier, rank.unwrap_or(1)) {
            let rank = rank.filter(|&rank| rank >= 0 && split_rank(&quality).1.is_empty());
            // An unranked quality may be saved with a rank of 0.
            let rank = rank.filter(|&rank| rank > 0 || keyword(&quality).is_none_or(Quality::is_ranked));
            sheet.qualities.push(rank.map_or(quality.clone(), |rank| format!("{quality} {rank}")));
        }
    }
    for attachment in data.at("itemattachment").items().take(limits::WEAPONS) {
        if sheet.qualities.len() <= limits::WEAPONS {
            attach(&mut sheet, attachment);
        }
    }
    match value("quantity") {
        quantity if quantity.is_empty() || whole_number(&quantity) == Some(1) => mounts::from_title(sheet),
        count => vec![WeaponSheet { count, ..sheet }],
    }
}

/// Each of an attachment's mods that is installed adds one rank to its quality, whatever its own rank.
fn attach(sheet: &mut WeaponSheet, attachment: Field) {
    let mods = payload(attachment).at("itemmodifier").items().take(limits::WEAPONS);
    let active: Vec<Field> = mods.filter(|&it| is_active(it)).collect();
    if let Some(title) = modify(sheet, attachment, 1).filter(|_| active.is_empty()) {
        sheet.notes.push(WeaponNote::Remark(title));
    }
    for quality in active.into_iter().filter_map(|it| modify(sheet, it, 1)).collect::<Vec<_>>() {
        let quality = split_rank(&quality).0;
        let same = sheet.qualities.iter().map(|it| split_rank(it)).rfind(|it| squash(it.0) == squash(quality));
        let rank = same.map_or(0, |(_, rank, _)| whole_number(rank).unwrap_or(1));
        sheet.qualities.push(format!("{quality} {}", rank.saturating_add(1)));
    }
}

fn is_active(modifier: Field) -> bool {
    let is_active = payload(modifier).at("active").is_true();
    if !is_active {
        modifier.skip_among("name type effects");
        payload(modifier).skip_among(OF_ITEMS).skip_among("attributes rank*");
    }
    is_active
}

/// Applies what a quality, a mod or an attachment does to the weapon's figures, so many `times`. Gives its name, unless
/// that was all that it does.
fn modify(sheet: &mut WeaponSheet, modifier: Field, times: i64) -> Option<String> {
    let (title, data) = (quality_name(modifier), payload(modifier.skip_among("type effects")));
    let (mut applied, mut others) = (false, Vec::new());
    for attribute in data.at("attributes").fields() {
        let (what, of) = (attribute.skip_among("key").at("mod").text(), squash(attribute.at("modtype").text()));
        let amount = || attribute.at("value").number().unwrap_or(0).saturating_mul(times);
        let add = |figure: &mut String, least: i64| {
            let sum = whole_number(figure).map(|old| old.saturating_add(amount()).max(least.min(old)));
            *figure = sum.map_or(figure.clone(), |sum| sum.to_string());
        };
        match (&*of, &*squash(what)) {
            ("weaponstat", "damage") => add(&mut sheet.damage, 0),
            ("weaponstat", "critical") => add(&mut sheet.crit, 1),
            ("weaponstat", "range") => {
                let bands: Vec<Range> = Range::usual().collect();
                let band = keyword(&sheet.range).map_or(0, |range: Range| range as i64).saturating_add(amount());
                sheet.range = bands[band.clamp(0, bands.len() as i64 - 1) as usize].to_string();
            }
            ("weaponstat", "encumbrance" | "price" | "rarity" | "hardpoints") => attribute.at("value").skip(),
            _ => {
                others.push(excerpt(what));
                attribute.at("value").skip();
                continue;
            }
        }
        applied = true;
    }
    data.skip_among(OF_ITEMS).skip_among("rank* active quantity");
    // A quality's dice come with the quality.
    if applied && !is_quality(&title) {
        sheet.notes.extend(others.into_iter().map(|what| WeaponNote::Remark(format!("{title}: {what}"))));
        return None;
    }
    Some(title)
}

/// The key survives translation, where the name does not.
fn quality_name(modifier: Field) -> String {
    let (key, name) = (oggdude_key(modifier), name(modifier));
    let name = name.rsplit_once(' ').filter(|(_, last)| squash(last) == "quality").map_or(&*name, |(name, _)| name);
    if is_quality(name) || !is_quality(&key) { name } else { &key }.to_owned()
}
