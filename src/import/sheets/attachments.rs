//! A ship's attachments as its source gives them, each counted once.
//!
//! What the source says that one does to the figures goes into the figures, and a stock one is then `built_in`, so that
//! only its dice are added in a fight. Where the source says nothing of figures, the stock entry supplies them.

use std::iter;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::title_of_key;
use super::weapons::sheet::WeaponSheet;
use crate::import::input::tree::Unread;
use crate::import::input::words::{self, is_sentence, whole_number, zone};
use crate::import::limits;
use crate::import::note::{Note, excerpt};
use crate::rules::{Fitting, ShipClass, Zone};
use crate::scenario::{Catalogue, Section, class_toml};
use crate::text::{Name, squash};

#[derive(Clone, Debug, Default)]
pub struct AttachmentSheet {
    pub title: String,
    /// Its key in OggDude's generator.
    pub key: String,
    /// What it does as it is bought, and then its mods.
    pub mods: Vec<Mod>,
    /// The hard points that it takes from those on the sheet, if any.
    pub hard_points: Option<i64>,
    pub inclusion: Inclusion,
    /// Those that it adds. A stock attachment brings its own.
    pub weapons: Vec<WeaponSheet>,
    /// Of its definition, where that is in a file of its own.
    pub unread: Vec<Unread>,
}

impl AttachmentSheet {
    pub fn stock_name(&self) -> Option<Name> {
        stock_name(&self.key).or_else(|| stock_name(&self.title))
    }
}

/// Whether the figures on the sheet include an attachment already.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Inclusion {
    #[default]
    Counted,
    /// It comes with the vehicle, and takes no hard points.
    Standard,
    Bought,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mod {
    /// A key of OggDude's, such as `ARMORADD`, or a name, such as `True Aim`.
    pub key: String,
    pub count: i64,
    /// For one that goes in a zone of the buyer's choice.
    pub zone: String,
}

/// The stock attachment that has this title or key, or else the longest whose title is part of it.
pub fn stock_name(text: &str) -> Option<Name> {
    static TITLES: LazyLock<Vec<(String, Name)>> = LazyLock::new(|| {
        let titled = |name: Name| Some((squash(&Catalogue::stock().title(Section::Attachments, &name)?), name));
        Catalogue::stock_names(Section::Attachments).into_iter().filter_map(titled).collect()
    });
    Catalogue::stock().spelling(Section::Attachments, &Name::new(text)).or_else(|| {
        let words: Vec<String> = words::tokens(&excerpt(text)).iter().map(|token| squash(token.text)).collect();
        let is_denied = words.iter().any(|word| words::is_among(word, "no not without"));
        let (name, _) = words::longest_match(&words, &TITLES).filter(|_| !is_denied && !is_sentence(text))?;
        Some(name.clone())
    })
}

pub fn fit(class: &mut ShipClass, sheets: &[AttachmentSheet], notes: &mut Vec<Note>) {
    for sheet in sheets.iter().take(limits::NOTES) {
        let name = sheet.stock_name();
        let entry = name.as_ref().and_then(|name| Catalogue::stock().table(Section::Attachments, name));
        let mut changed = class.clone();
        let mut zone_notes = Vec::new();
        sheet.mods.iter().for_each(|it| change(&mut changed, it, &mut zone_notes));
        // Only the stock entry can add a weapon.
        let adds_weapons = entry.as_ref().is_some_and(|entry| entry.contains_key("weapons"));
        let is_left_to_stock =
            sheet.inclusion == Inclusion::Bought && name.is_some() && (adds_weapons || changed == *class);
        if sheet.inclusion != Inclusion::Counted && !is_left_to_stock {
            *class = changed;
            notes.append(&mut zone_notes);
            let usual = entry.as_ref().and_then(|entry| entry.get("hard_points")?.as_integer());
            let taken = sheet.hard_points.or(usual).filter(|_| sheet.inclusion == Inclusion::Bought).unwrap_or(0);
            class
                .hard_points
                .iter_mut()
                .for_each(|free| alter(free, |free| free.saturating_sub(taken), limits::HARD_POINTS));
        }
        let fitted = name.zip(entry).and_then(|(name, entry)| {
            let zone = (is_left_to_stock && entry.contains_key("zone_defense")).then_some(Zone::Fore);
            notes.extend(zone.map(|_| Note::AssumedZone));
            let fitting = Fitting { name, mods: stock_mods(&sheet.mods, &entry), zone, weapons: None };
            let mut class = class.clone();
            if is_left_to_stock { &mut class.attachments } else { &mut class.built_in }.push(fitting);
            as_loaded(&class)
        });
        match fitted {
            Some(fitted) => *class = fitted,
            None => {
                notes.push(Note::Attachment(excerpt(if sheet.title.is_empty() { &sheet.key } else { &sheet.title })))
            }
        }
    }
}

/// The loader settles which weapons an attachment is for, and refuses what cannot be fitted.
fn as_loaded(class: &ShipClass) -> Option<ShipClass> {
    let name = Name::new("imported");
    Catalogue::from_toml("", &class_toml(&name, class, &[])).ok()?.class(&name)
}

/// The mods of the stock `entry` that add a talent or an upgrade. Those that change a figure are in the figures.
fn stock_mods(mods: &[Mod], entry: &toml::Table) -> Vec<Name> {
    let number = |table: &toml::Table, key: &str| table.get(key).and_then(toml::Value::as_integer);
    let known = entry.get("mods").and_then(toml::Value::as_table).into_iter().flatten();
    let fitted = known.filter_map(|(name, its)| {
        let is_it = |it: &&Mod| match &*it.key {
            "UPGUNN" => name == "upgrade",
            key => squash(title_of_key(key)) == squash(name),
        };
        let count = mods.iter().filter(is_it).fold(0, |count: i64, it| count.saturating_add(it.count));
        // The attachment's own upgrade is listed among its mods.
        let count = count
            .saturating_sub(number(entry, name).unwrap_or(0))
            .clamp(0, number(its.as_table()?, "times").unwrap_or(1));
        Some(iter::repeat_n(Name::new(name), count as usize))
    });
    fitted.flatten().collect()
}

fn alter<T: TryFrom<i64> + Into<i64> + Copy>(figure: &mut T, new: impl Fn(i64) -> i64, limits: RangeInclusive<i64>) {
    *figure = new((*figure).into()).clamp(*limits.start(), *limits.end()).try_into().unwrap_or(*figure);
}

/// OggDude's keys are a figure and a verb: `HULLADD3`, `SSTRAINSUB`, `HULLADDSIL`, `ADDDEFFORE`, `SETARMORCRAFT`.
fn change(class: &mut ShipClass, it: &Mod, notes: &mut Vec<Note>) {
    let key = it.key.trim_end_matches("CRAFT");
    let (key, each) = match key.strip_suffix("SIL") {
        Some(key) => (key, class.silhouette.into()),
        None => {
            let stem = key.trim_end_matches(|c: char| c.is_ascii_digit());
            (stem, whole_number(&key[stem.len()..]).unwrap_or(1))
        }
    };
    let amount = it.count.saturating_mul(each);
    let (figure, kept, amount) = match (key.strip_prefix("SET"), key.strip_suffix("SUB")) {
        (Some(figure), _) => (figure, 0, amount),
        (_, Some(figure)) => (figure, 1, amount.saturating_neg()),
        _ => (key.trim_start_matches("ADD").trim_end_matches("ADD"), 1, amount),
    };
    let new = |old: i64| (old * kept).saturating_add(amount);
    match figure {
        "ARMOR" => alter(&mut class.armor, new, limits::ARMOR),
        "SPEED" => alter(&mut class.speed, new, limits::SPEED),
        "HANDLING" | "HAND" => alter(&mut class.handling, new, limits::HANDLING),
        "HULL" => alter(&mut class.hull_trauma_threshold, new, limits::THRESHOLD),
        "SSTRAIN" => alter(&mut class.system_strain_threshold, new, limits::THRESHOLD),
        "MASSIVE" => alter(&mut class.massive, new, limits::MASSIVE),
        "HP" => class.hard_points.iter_mut().for_each(|free| alter(free, new, limits::HARD_POINTS)),
        "HYPERDRIVE" => class.hyperdrive |= amount > 0,
        _ => {
            let zone = match figure.strip_prefix("DEF") {
                Some("STAR") => Some(Zone::Starboard),
                Some("ZONE") => zone(it.zone.trim_start_matches("dz")).or_else(|| {
                    notes.push(Note::AssumedZone);
                    Some(Zone::Fore)
                }),
                other => other.and_then(zone),
            };
            if let Some(zone) = zone.filter(|zone| class.zones().contains(zone)) {
                alter(&mut class.defense[zone], new, limits::DEFENSE);
            }
        }
    }
}
