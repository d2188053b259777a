//! The catalogue at a glance.

use indexmap::IndexSet;
use serde_json::{Value, json};

use super::data::sheet::{Cell, Sheet, cells};
use super::document::{Block, Span, Table, Text, text};
use super::number::thousands;
use crate::rules::{Character, Characteristic, Keyword, Quality, ShipClass, Skill, Weapon};
use crate::scenario::{Catalogue, Section};
use crate::text::Name;

/// An overview gives the figures of so many entries of a section.
const BEST_KNOWN: usize = 20;

/// The figures of the best known, and the names alone of the hundreds of others.
pub fn overview(stock: &Catalogue, section: Section, names: &[Name]) -> Block {
    let is_rules = Section::OF_RULES.contains(&section);
    let (first, others) = names.split_at(if is_rules { 0 } else { BEST_KNOWN.min(names.len()) });
    let command = Span::Code(format!("dogfight list {section}"));
    let others = (!others.is_empty())
        .then(|| text!("{} describes these {}: {}", command, others.len(), Text::join(others, ", ")));
    Block::section(heading(section), [figures(stock, section, first), Block::list(others)])
}

pub fn described(stock: &Catalogue, section: Section, names: &[Name]) -> Block {
    Block::section(heading(section), [figures(stock, section, names)])
}

fn heading(section: Section) -> String {
    let (first, rest) = section.word().split_at(1);
    first.to_uppercase() + &rest.replace('_', " ")
}

fn figures(catalogue: &Catalogue, section: Section, names: &[Name]) -> Block {
    let table = |header: &[&str], labels, row: &dyn Fn(&Name) -> Option<Vec<String>>| {
        let rows = names.iter().filter_map(|name| Some([vec![name.to_string()], row(name)?].concat()));
        Block::Table(Table::new(header, labels, rows))
    };
    let rule = |name: &Name| special_rule(catalogue, section, name);
    match section {
        Section::Classes => {
            let header = [
                "class", "name", "kind", "sil", "speed", "handling", "defense", "armor", "hull", "strain", "HP",
                "credits",
            ];
            table(&header, 3, &|name| catalogue.class(name).map(class))
        }
        Section::Weapons => {
            table(&["weapon", "range", "damage", "crit", "qualities"], 5, &|name| catalogue.weapon(name).map(weapon))
        }
        Section::Characters => {
            let header = ["character", "tier", "Br Ag In Cu Wi Pr", "skills and talents"];
            table(&header, 4, &|name| catalogue.character(name).map(character))
        }
        Section::Talents => table(&["talent", "ranks", "what it does"], 3, &rule),
        Section::Attachments => table(&["attachment", "credits", "HP", "what it does"], 4, &rule),
        Section::Qualities | Section::HouseRules | Section::Hazards => {
            table(&[section.singular(), "what it does"], 2, &rule)
        }
        Section::Policies => Block::list([Text::join(names, ", ")]),
    }
}

/// An entry with every key written out.
pub struct Entry {
    pub section: Section,
    pub name: Name,
    pub keys: toml::Table,
}

pub fn entries_json(entries: &[Entry]) -> Value {
    entries.iter().map(|it| json!({ "part": it.section.word(), "id": it.name.as_str(), "keys": it.keys })).collect()
}

/// With a column for each key that any has. A list or a table is written as TOML.
pub fn entries_sheet(entries: &[Entry]) -> Sheet {
    let keys: IndexSet<&str> = entries.iter().flat_map(|it| it.keys.keys()).map(String::as_str).collect();
    let cell = |value: &toml::Value| match value {
        toml::Value::String(text) => text.as_str().into(),
        &toml::Value::Integer(number) => Cell::Signed(number),
        other => other.to_string().into(),
    };
    let row = |it: &Entry| {
        let values = keys.iter().map(|&key| it.keys.get(key).map_or(Cell::Empty, cell));
        cells![it.section.word(), it.name.as_str()].into_iter().chain(values).collect()
    };
    Sheet::new(["part", "id"].iter().chain(&keys), entries.iter().map(row))
}

/// Fore/aft, or fore/port/starboard/aft.
pub fn defense(class: &ShipClass) -> String {
    class.zones().iter().map(|&zone| class.defense[zone].to_string()).collect::<Vec<_>>().join("/")
}

pub fn qualities(weapon: &Weapon) -> String {
    let named = |it: Quality| if it.is_ranked() { format!("{it} {}", weapon.rank(it)) } else { it.to_string() };
    let ammo = weapon.limited_ammo.map(|rounds| format!("limited_ammo {rounds}"));
    let own = weapon.own_qualities.iter().map(|(name, ranks)| format!("{name} {ranks}"));
    Quality::all()
        .filter(|&quality| weapon.has(quality))
        .map(named)
        .chain(own)
        .chain(ammo)
        .collect::<Vec<_>>()
        .join(", ")
}

pub fn skills_and_talents(character: &Character) -> String {
    let group = character.group_skills.iter().map(|skill| format!("{skill} (group)"));
    let skills = Skill::all().map(|skill| (skill.word(), character.skills[skill as usize]));
    let talents = character.talents.iter().map(|(name, ranks)| (name.as_str(), *ranks));
    let ranked = skills.chain(talents).filter(|&(_, ranks)| ranks > 0).map(|(name, ranks)| format!("{name} {ranks}"));
    group.chain(ranked).collect::<Vec<_>>().join(", ")
}

fn class(class: ShipClass) -> Vec<String> {
    let price = class.price.map(|price| thousands(price.unsigned_abs())).unwrap_or_default();
    let kind = class.kind.map(|kind| kind.to_string()).unwrap_or_default();
    let hard_points = class.hard_points.map(|points| points.to_string()).unwrap_or_default();
    let about = [class.title.clone().unwrap_or_default(), kind];
    about.into_iter().chain(class_figures(&class)).chain([hard_points, price]).collect()
}

/// From silhouette to system strain threshold, in the order of a stat block.
pub fn class_figures(class: &ShipClass) -> [String; 7] {
    [
        class.silhouette.to_string(),
        class.speed.to_string(),
        if class.handling == 0 { "0".to_owned() } else { format!("{:+}", class.handling) },
        defense(class),
        class.armor.to_string(),
        class.hull_trauma_threshold.to_string(),
        class.system_strain_threshold.to_string(),
    ]
}

/// Range, damage, crit and qualities.
pub fn weapon(weapon: Weapon) -> Vec<String> {
    let figure = |value: i32| if value == 0 { "-".to_owned() } else { value.to_string() };
    vec![weapon.range.to_string(), figure(weapon.damage), figure(weapon.crit.into()), qualities(&weapon)]
}

/// A talent's ranks, or an attachment's price and hard points, and then what it does and its mods.
pub fn special_rule(catalogue: &Catalogue, section: Section, name: &Name) -> Option<Vec<String>> {
    let entry = catalogue.table(section, name)?;
    let (number, text) = (|key| entry.get(key)?.as_integer(), |key| entry.get(key)?.as_str());
    let is_left_out = |table: &toml::Table| table.get("modelled").and_then(toml::Value::as_bool) == Some(false);
    let mut about =
        format!("{}{}", if is_left_out(&entry) { "Not modelled. " } else { "" }, text("about").unwrap_or_default());
    if let Some(mods) = entry.get("mods").and_then(toml::Value::as_table) {
        let named = mods.iter().filter_map(|(name, its)| {
            let times = its.get("times").map_or(String::new(), |times| format!(" ×{times}"));
            Some(format!("{name}{times}{}", if is_left_out(its.as_table()?) { " (not modelled)" } else { "" }))
        });
        let noun = if section == Section::Talents { "Upgrades" } else { "Mods" };
        about += &format!(" {noun}: {}.", named.collect::<Vec<_>>().join(", "));
    }
    let per = text("price_per").map_or(String::new(), |per| format!(" × {per}"));
    let price = number("price").map_or(String::new(), |price| thousands(price.unsigned_abs()) + &per);
    Some(match section {
        Section::Talents => vec![number("ranks").unwrap_or(1).to_string(), about],
        Section::Attachments => vec![price, number("hard_points").unwrap_or(0).to_string(), about],
        _ => vec![about],
    })
}

fn character(character: Character) -> Vec<String> {
    let characteristics = Characteristic::all().map(|it| format!("{:<2}", character.characteristic(it)));
    vec![character.tier.to_string(), characteristics.collect::<Vec<_>>().join(" "), skills_and_talents(&character)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::json_schema;

    /// `TRYCMD=overwrite` writes them anew.
    #[test]
    fn the_manuals_tables_are_those_of_the_data() {
        let stock = Catalogue::stock();
        let entries = |section| {
            let row =
                |name: &Name| format!("| `{name}` | {} |\n", special_rule(&stock, section, name).unwrap().join(" | "));
            Catalogue::stock_names(section).iter().map(row).collect::<String>()
        };
        let schema = json_schema();
        let keys = |section: &str| {
            schema["properties"][section]["additionalProperties"]["properties"].as_object().unwrap().clone()
        };
        let sections = Section::OF_RULES.map(|section| (section, keys(section.word())));
        let all: indexmap::IndexMap<_, _> = sections.iter().flat_map(|(_, keys)| keys).collect();
        let row = |key: &str, only: &str, property: &Value| {
            format!("| `{key}` | {only}{} |\n", property["description"].as_str().unwrap())
        };
        let key_rows = all.into_iter().map(|(key, property)| {
            let having =
                sections.iter().filter(|(_, keys)| keys.contains_key(key)).map(|(section, _)| heading(*section));
            let having: Vec<_> = having.collect();
            let only = format!("{}{} only. ", &having[0][..1], &having.join(" and ").to_lowercase()[1..]);
            row(key, if having.len() == sections.len() { "" } else { &only }, property)
        });
        let consequence = &sections[0].1["then"]["anyOf"][1]["properties"];
        let consequence_rows = consequence.as_object().unwrap().iter().map(|(key, property)| row(key, "", property));
        let tables = [
            ("talents.md", "| Talent | Ranks | What it does |\n|---|--:|---|\n", entries(Section::Talents)),
            (
                "attachments.md",
                "| Attachment | Credits | Hard points | What it does |\n|---|--:|--:|---|\n",
                entries(Section::Attachments),
            ),
            ("homebrew.md", "| Key | Meaning |\n|---|---|\n", key_rows.collect()),
            ("house-rules.md", "| Key | Meaning |\n|---|---|\n", consequence_rows.collect()),
        ];
        for (page, header, rows) in tables {
            let path = format!("{}/docs/{page}", env!("CARGO_MANIFEST_DIR"));
            let text = std::fs::read_to_string(&path).unwrap();
            let current = format!("{}{header}{rows}", text.split_once(header).unwrap().0);
            if std::env::var("TRYCMD").is_ok_and(|mode| mode == "overwrite") {
                std::fs::write(&path, &current).unwrap();
            }
            assert!(std::fs::read_to_string(&path).unwrap() == current, "the table of docs/{page} is out of date");
        }
    }
}
