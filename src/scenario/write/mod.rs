//! Writes typed figures back as the tables that a file would hold.

pub mod resolved;

use toml::{Table, Value};
use toml_edit::{DocumentMut, Item};

use super::build::playbook::{OPTIONAL, Playbook};
use super::build::sheet::PILOTING;
use super::catalogue::lookup::Section;
use super::format::shape::TableShape;
use super::tree::node::{self, Node};
use crate::policy::{EXPERT, Line};
use crate::rules::{ByZone, Character, Characteristic, Fitting, Keyword, Quality, ShipClass, Skill, Weapon, Zone};
use crate::text::Name;

/// A list longer than this is written one item to a line.
const LINE_WIDTH: usize = 100;

/// A table from `key => value` pairs, in their order. TOML has no null, so a value of `None` is left out.
macro_rules! table {
    ($($key:literal => $value:expr),* $(,)?) => {{
        let mut table = toml::Table::new();
        $(table.extend(toml::Value::try_from($value).ok().map(|value| ($key.to_owned(), value)));)*
        table
    }};
}
pub(crate) use table;

/// A table of `entries`, or `None` if there are none.
pub fn named<K: ToString, V: Into<Value>>(entries: impl IntoIterator<Item = (K, V)>) -> Option<Table> {
    let table: Table = entries.into_iter().map(|(key, value)| (key.to_string(), value.into())).collect();
    (!table.is_empty()).then_some(table)
}

/// The same for a list.
pub fn listed<T>(items: impl IntoIterator<Item = T>) -> Option<Vec<T>> {
    Some(Vec::from_iter(items)).filter(|items| !items.is_empty())
}

pub fn class(class: &ShipClass) -> Table {
    table! {
        "name" => &class.title,
        "edition" => class.is_genesys.then_some("genesys"),
        "silhouette" => class.silhouette,
        "speed" => class.speed,
        "handling" => class.handling,
        "defense" => defense(class.defense, class),
        "fixed_defense" => class.fixed_defense,
        "armor" => class.armor,
        "hull_trauma_threshold" => class.hull_trauma_threshold,
        "system_strain_threshold" => class.system_strain_threshold,
        "massive" => class.massive,
        "hyperdrive" => class.hyperdrive,
        "price" => class.price,
        "attachments" => fittings(&class.attachments),
        "built_in" => fittings(&class.built_in),
        "kind" => class.kind.map(Keyword::word),
        "hard_points" => class.hard_points,
        "crew_size" => class.crew_size,
        "usual_crew" => listed(class.usual_crew.iter().map(|seat| seat.word())),
        "weapons" => named(class.weapons.iter().map(|it| (&it.name, weapon(it)))),
    }
}

pub fn fittings(fittings: &[Fitting]) -> Option<Vec<Value>> {
    let names = |names: &[Name]| names.iter().map(Name::to_string).collect::<Vec<_>>();
    let written = fittings.iter().map(|fitting| {
        let table = table! {
            "base" => fitting.name.as_str(),
            "mods" => listed(names(&fitting.mods)),
            "zone" => fitting.zone.map(Zone::word),
            "weapons" => fitting.weapons.as_deref().map(names),
        };
        if table.len() == 1 { fitting.name.as_str().into() } else { table.into() }
    });
    listed(written)
}

pub fn as_given(value: &node::Value) -> Option<Value> {
    Some(match value {
        node::Value::Flag(flag) => (*flag).into(),
        node::Value::Whole(number) => i64::try_from(*number).ok()?.into(),
        node::Value::Number(number) => (*number).into(),
        node::Value::Text(text) => (**text).into(),
        node::Value::List(items) => Value::Array(items.iter().filter_map(|it| as_given(&it.value)).collect()),
        node::Value::Table(table) => {
            let base = table.base.iter().map(|base| ("base", &**base));
            let entries = base.chain(table.entries.iter().map(|(key, node)| (key.as_str(), node)));
            Value::Table(entries.filter_map(|(key, node)| Some((key.to_owned(), as_given(&node.value)?))).collect())
        }
        node::Value::Removal { .. } | node::Value::Faulty => return None,
    })
}

/// These `keys` of the table `node`, each as it is given or else at its default.
pub fn with_defaults<'k>(record: &TableShape, node: &Node, keys: impl IntoIterator<Item = &'k str>) -> Table {
    let value = |key| as_given(node.get(key).map(|it| &it.value).or(record.field(key)?.default.as_ref())?);
    keys.into_iter().filter_map(|key| Some((key.to_owned(), value(key)?))).collect()
}

pub fn defense(defense: ByZone<u8>, class: &ShipClass) -> Option<Table> {
    named(class.zones().iter().map(|&zone| (zone, defense[zone])))
}

/// Qualities that it lacks are left out.
pub fn weapon(weapon: &Weapon) -> Table {
    let mut table = table! {
        "damage" => weapon.damage,
        "crit" => weapon.crit,
        "range" => weapon.range.word(),
        "arcs" => Zone::all().filter(|&zone| weapon.arcs.covers(zone)).map(Zone::word).collect::<Vec<_>>(),
        "turret" => weapon.turret.then_some(true),
        "count" => weapon.count,
        "limited_ammo" => weapon.limited_ammo,
        "personal_scale" => weapon.personal_scale.then_some(true),
        "skill" => (weapon.skill != Skill::Gunnery).then(|| weapon.skill.word()),
    };
    let rank = |quality: Quality| if quality.is_ranked() { weapon.rank(quality).into() } else { Value::Boolean(true) };
    table.extend(Quality::all().filter(|&it| weapon.has(it)).map(|quality| (quality.to_string(), rank(quality))));
    table.extend(table! { "qualities" => named(weapon.own_qualities.iter().cloned()) });
    table
}

/// Skills and talents without ranks are left out.
pub fn character(character: &Character) -> Table {
    let mut table = table! { "tier" => character.tier.word() };
    table.extend(Characteristic::all().map(|it| (it.to_string(), character.characteristic(it).into())));
    let skills = Skill::all().zip(character.skills).filter(|&(_, ranks)| ranks > 0);
    let [space, planetary] = PILOTING;
    let is_half = |skill| skill == Skill::Piloting && character.piloting_planetary.is_some();
    let skills = skills.map(|(skill, ranks)| (if is_half(skill) { space } else { skill.word() }, ranks));
    let more = character.piloting_planetary.map(|ranks| (planetary, ranks)).into_iter();
    let all = skills.chain(more).chain(character.other_skills.iter().copied());
    table.extend(all.map(|(skill, ranks)| (skill.to_owned(), ranks.into())));
    let word =
        |skill: Skill| if skill == Skill::Piloting && character.planetary_group { planetary } else { skill.word() };
    table.extend(table! {
        "group_skills" => listed(character.group_skills.iter().copied().map(word)),
        "strain_threshold" => character.strain_threshold,
        "droid" => character.droid.then_some(true),
        "force_rating" => Some(character.force_rating).filter(|&rating| rating > 0),
        "talents" => named(character.talents.iter().cloned()),
    });
    table
}

pub fn playbook(playbook: &Playbook) -> Table {
    let target = match playbook.target.as_ref().map(|target| &target.value) {
        Some(node::Value::List(ships)) => ships.iter().filter_map(Node::as_text).collect::<Vec<_>>().into(),
        Some(node::Value::Text(word)) => Value::from(&**word),
        _ => "sticky".into(),
    };
    table! {
        "target" => target,
        "press_on" => playbook.presses_on.then_some(true),
        "gunners_first" => playbook.gunners_first.then_some(true),
        "component" => playbook.component.word(),
        "params" => named(playbook.params.iter().map(|(name, value)| (name, number(*value)))),
        "script" => [lines(&playbook.script), playbook.after_orders.iter().map(|_| EXPERT.to_owned()).collect()].concat(),
        "spend" => lines(&playbook.spend),
        "react" => lines(&playbook.react),
        "forbid" => listed(playbook.forbid.iter().filter_map(Node::as_text)),
    }
}

/// Without a point, if it is whole.
pub fn number(value: f64) -> Value {
    if value == f64::from(value as i32) { Value::from(value as i32) } else { value.into() }
}

pub fn lines<V>(lines: &[Line<V>]) -> Vec<String> {
    let are_all_optional = lines.len() > 1 && lines.iter().all(|line| line.is_optional);
    let text = |line: &Line<V>| match &line.written.text {
        text if line.is_optional && !are_all_optional => format!("{OPTIONAL} {text}"),
        text => text.clone(),
    };
    are_all_optional.then(|| OPTIONAL.to_owned()).into_iter().chain(lines.iter().map(text)).collect()
}

/// One catalogue entry, as a file for `include` would hold it.
pub fn entry(section: Section, name: &Name, table: Table) -> String {
    document(&named([(section, named([(name, table)]).unwrap_or_default())]).unwrap_or_default())
}

/// TOML laid out as people write scenarios: a header for each named entry, and a line for each weapon.
pub fn document(root: &Table) -> String {
    DocumentMut::from(laid_out(root, 0)).to_string()
}

/// `depth` is the number of parts in the table's key.
fn laid_out(table: &Table, depth: usize) -> toml_edit::Table {
    let only_holds_entries = depth == 1 && table.values().all(Value::is_table);
    let item = |key: &str, value: &Value| match value {
        Value::Table(inner) if depth == 0 && key == "then" => Item::Table(laid_out(inner, 0)),
        Value::Table(inner) if depth == 0 || only_holds_entries => Item::Table(laid_out(inner, depth + 1)),
        Value::Table(each) if ["weapons", "crew", "mods"].contains(&key) => {
            let mut dotted: toml_edit::Table = each.iter().map(|(name, value)| (name, inline(value))).collect();
            dotted.set_dotted(true);
            Item::Table(dotted)
        }
        _ => Item::Value(within_width(key, inline(value))),
    };
    let mut laid_out: toml_edit::Table = table.iter().map(|(key, value)| (key, item(key, value))).collect();
    laid_out.set_implicit(only_holds_entries);
    laid_out
}

fn inline(value: &Value) -> toml_edit::Value {
    match value {
        Value::String(text) => text.into(),
        Value::Integer(number) => (*number).into(),
        Value::Float(number) => (*number).into(),
        Value::Boolean(flag) => (*flag).into(),
        Value::Datetime(time) => (*time).into(),
        Value::Array(items) => items.iter().map(inline).collect(),
        Value::Table(table) => table.iter().map(|(key, value)| (key, inline(value))).collect(),
    }
}

fn within_width(key: &str, mut value: toml_edit::Value) -> toml_edit::Value {
    if let Some(list) = value.as_array_mut().filter(|list| key.len() + list.to_string().len() > LINE_WIDTH) {
        list.iter_mut().for_each(|item| item.decor_mut().set_prefix("\n    "));
        list.set_trailing_comma(true);
        list.set_trailing("\n");
    }
    value
}
