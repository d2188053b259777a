//! A scenario with everything written out, so that it needs no other file, and of the stock entries only the talents,
//! attachments and house rules, which never change.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::{listed, named, table, with_defaults};
use crate::engine::specials::RuleKind;
use crate::rules::{Keyword, Side, Switch};
use crate::scenario::build::Built;
use crate::scenario::build::crew::{Member, Person, Roster};
use crate::scenario::build::edition::starting_range;
use crate::scenario::build::playbook::params;
use crate::scenario::build::sorties::write_repairs;
use crate::scenario::catalogue::lookup::{Lookup, Section};
use crate::scenario::fault::Faults;
use crate::scenario::format::shape::TableShape;
use crate::scenario::format::{FORMAT_VERSION, SHIP, SIDE, STRETCH, TASK, switches};
use crate::scenario::tree::node::Node;
use crate::scenario::write;
use crate::scenario::{Encounter, Scenario, Ship};
use crate::text::Name;

/// Serialises as the tree of a scenario file, and prints as that file. Loading it gives the same fights, and the same
/// tree again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Resolved(Table);

impl fmt::Display for Resolved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&write::document(&self.0))
    }
}

pub fn resolve(scenario: &Scenario, tree: &Node, built: &Built) -> Resolved {
    // TOML's integers are signed.
    let seed = i64::try_from(scenario.seed()).map_or_else(|_| scenario.seed().to_string().into(), Value::Integer);
    let mut table = table! {
        "format" => FORMAT_VERSION,
        "name" => scenario.title(),
        "trials" => scenario.trials(),
        "seed" => seed,
    };
    table.extend(sortie(tree, built));
    Resolved(table)
}

/// One fight, with those that follow it inside.
fn sortie(tree: &Node, built: &Built) -> Table {
    let encounter = &built.encounter;
    let mut faults = Faults::default();
    let mut writer =
        Writer { lookup: Lookup::new(tree, &mut faults), classes: BTreeMap::new(), characters: BTreeMap::new() };
    let ships = named(encounter.listed_ships().into_iter().map(|entry| {
        let ship = &encounter.ships[entry];
        (&ship.name, writer.ship(ship, &built.sources[entry].roster, encounter))
    }));
    let given = |key| write::as_given(&tree.get(key)?.value);
    let each = |key, record: &TableShape| {
        named(tree.members(key).map(|(name, node)| (name, with_defaults(record, node, record.keys()))))
    };
    let then = encounter.next.as_ref().zip(tree.get("then")).zip(built.next.as_ref()).map(|((next, tree), built)| {
        table! { "name" => next.title.as_str() }.into_iter().chain(sortie(tree, built)).collect::<Table>()
    });
    table! {
        "range" => starting_range(tree, &encounter.ships).word(),
        "max_rounds" => encounter.max_rounds,
        "terrain" => encounter.terrain.word(),
        "scripted" => tree.flag("scripted").filter(|&it| it),
        "expect" => listed(built.expectations.iter().map(|it| &it.text)),
        "sides" => named(encounter.listed_sides().map(|it| (&encounter.sides[it].name, side(it, encounter, tree)))),
        "ships" => ships,
        "classes" => named(writer.classes),
        "characters" => named(writer.characters),
        "talents" => given("talents"),
        "attachments" => given("attachments"),
        "qualities" => given("qualities"),
        "house_rules" => given("house_rules"),
        "hazards" => given("hazards"),
        "policies" => named(built.playbooks.iter().map(|(name, playbook)| (name, write::playbook(playbook)))),
        "rules" => rules(built, &mut writer.lookup),
        "metrics" => given("metrics"),
        "tasks" => each("tasks", &TASK),
        "stretches" => each("stretches", &STRETCH),
        "race" => given("race"),
        "repairs" => encounter.next.as_ref().map(|next| write_repairs(next.repairs)),
        "then" => then,
    }
}

/// Gathers the classes and characters that the ships name.
struct Writer<'w> {
    lookup: Lookup<'w>,
    classes: BTreeMap<Name, Table>,
    characters: BTreeMap<Name, Table>,
}

impl Writer<'_> {
    fn ship(&mut self, ship: &Ship, roster: &Roster, encounter: &Encounter) -> Table {
        let mut figures = write::class(&ship.printed);
        if let Some(name) = &ship.class_name {
            let flat = self.lookup.entry(Section::Classes, name, &roster.pilot.place);
            let class = flat.and_then(|flat| self.lookup.class("the class", name, &flat));
            let class = self
                .classes
                .entry(name.clone())
                .or_insert_with(|| write::class(class.as_ref().unwrap_or(&ship.printed)));
            figures = changes(class, &figures);
        }
        let mut table = table! {
            "side" => encounter.sides[ship.side].name.as_str(),
            "class" => ship.class_name.as_ref().map(Name::as_str),
        };
        table.extend(figures);
        let keys = [
            "count",
            "approach",
            "arrives_round",
            "arrives_if",
            "carrier",
            "leader",
            "formation",
            "terrain",
            "jump_needs",
        ];
        let node = self.lookup.tree.member("ships", &ship.name);
        table.extend(node.into_iter().flat_map(|(_, node)| with_defaults(&SHIP, node, keys)));
        table.extend(table! {
            "pilot" => (!roster.is_unpiloted).then(|| self.person(&roster.pilot)),
            "policy" => roster.pilot.playbook.name.as_str(),
            "crew" => named(roster.members.iter().filter(|it| !it.is_attachment).map(|member| (&member.name, self.member(member, ship)))),
            "battery_crew" => roster.battery_crew.as_ref().map(|person| self.person(person)),
            "battery_policy" => roster.battery_crew.as_ref().map(|person| person.playbook.name.as_str()),
            "group_size" => ship.group_size,
            "important" => ship.important,
            "start" => table! {
                "range" => node.and_then(|(_, node)| node.get("start")?.text("range")),
                "crew_strain" => Some(ship.start.crew_strain).filter(|&strain| strain > 0),
                "ammo" => named(ship.start.ammo.iter().map(|&(weapon, shots)| (&ship.class.weapons[weapon].name, i64::from(shots)))),
                "critical_hits" => listed(ship.start.critical_hits.iter().map(|it| it.key())),
                "apart" => ship.start.apart.then_some(true),
                "speed" => ship.start.speed,
                "hull_trauma" => ship.start.hull_trauma,
                "system_strain" => ship.start.system_strain,
                "defense" => write::defense(ship.start.defense, &ship.class),
                "evasive" => ship.start.evasive,
            },
        });
        table
    }

    fn member(&mut self, member: &Member, ship: &Ship) -> Table {
        let names =
            |weapons: &Vec<usize>| weapons.iter().map(|&it| ship.class.weapons[it].name.as_str()).collect::<Vec<_>>();
        table! {
            "character" => self.person(&member.person),
            "role" => member.role.word(),
            "policy" => member.person.playbook.name.as_str(),
            "count" => member.count,
            "start_strain" => Some(member.start_strain).filter(|&strain| strain > 0),
            "weapons" => member.weapons.as_ref().map(names),
        }
    }

    fn person(&mut self, person: &Person) -> Table {
        let own = write::character(&person.character);
        let Some(name) = &person.base else { return own };
        let base = self.characters.entry(name.clone()).or_insert_with(|| {
            let flat = self.lookup.entry(Section::Characters, name, &person.place);
            flat.map_or_else(|| own.clone(), |flat| write::character(&self.lookup.character(&flat)))
        });
        let mut table = table! { "base" => name.as_str() };
        table.extend(changes(base, &own));
        table
    }
}

/// What, merged over `base`, gives `own`.
fn changes(base: &Table, own: &Table) -> Table {
    let mut changed = Table::new();
    for (key, value) in own.iter().filter(|&(key, value)| base.get(key) != Some(value)) {
        let both = base.get(key).and_then(Value::as_table).zip(value.as_table());
        changed.insert(key.clone(), both.map_or_else(|| value.clone(), |(base, own)| changes(base, own).into()));
    }
    for (key, value) in base.iter().filter(|(key, _)| !own.contains_key(*key)) {
        let nothing = match (key.as_str(), value) {
            // Only a weapon has `damage`, and only a weapon can be removed whole.
            (_, Value::Table(table)) if !table.get("damage").is_some_and(Value::is_integer) => {
                changes(table, &Table::new()).into()
            }
            ("count" | "limited_ammo", _) | (_, Value::Table(_) | Value::Boolean(_)) => false.into(),
            ("edition", _) => "star_wars".into(),
            ("skill", _) => "gunnery".into(),
            (_, Value::Array(_)) => Value::Array(Vec::new()),
            _ => 0.into(),
        };
        changed.insert(key.clone(), nothing);
    }
    changed
}

fn side(side: Side, encounter: &Encounter, tree: &Node) -> Table {
    let (faction, nothing) = (&encounter.sides[side], Node::empty(&tree.place));
    let node = tree.member("sides", &faction.name).map_or(&nothing, |(_, node)| node);
    let mut table = with_defaults(&SIDE, node, SIDE.keys().filter(|key| !["goes_on", "play"].contains(key)));
    table.extend(table! {
        "goes_on" => encounter.next.as_ref().filter(|next| next.side.0 == side).map(|_| true),
        "play" => faction.expert.then_some("expert"),
    });
    table
}

fn rules(built: &Built, lookup: &mut Lookup<'_>) -> Table {
    let (encounter, tree) = (&built.encounter, lookup.tree);
    let given = |key: &str| tree.get("rules")?.get(key);
    // These must stay free to follow `edition`.
    let is_stated = |switch: &Switch| !Switch::OF_EDITIONS.contains(switch) || given(switch.word()).is_some();
    let switches = Switch::all()
        .filter(is_stated)
        .map(|switch| (switch.to_string(), switches::write(switch, encounter.switches[switch])));
    let names: Vec<_> = lookup.names(Section::HouseRules).collect();
    let known: Vec<_> = names
        .into_iter()
        .filter_map(|name| Some((name, lookup.entry(Section::HouseRules, name, &tree.place)?)))
        .collect();
    // One that another rule brings must stay free to follow that one.
    let brought: Vec<_> = known.iter().flat_map(|(_, it)| it.list("house_rules")).filter_map(Node::as_name).collect();
    let stated = known.iter().filter(|(name, _)| !brought.contains(name) || tree.member("rules", name).is_some());
    let house_rules = stated.map(|&(name, ref entry)| {
        let in_force = built.in_force.iter().find(|it| it.kind == RuleKind::HouseRule && it.name == *name);
        (name.to_string(), house_rule_switch(entry, in_force.map(|it| &it.entry)))
    });
    switches
        .chain(house_rules)
        .chain(table! {
            "ranges" => given("ranges").and_then(|it| write::as_given(&it.value)),
            "threat" => write::lines(&encounter.threat),
        })
        .collect()
}

fn house_rule_switch(entry: &Node, in_force: Option<&Node>) -> Value {
    let word = entry.list("words").get(usize::from(in_force.is_some())).and_then(Node::as_text);
    match in_force.and_then(|it| named(params(it, &[]).into_iter().map(|(key, value)| (key, write::number(value))))) {
        Some(params) => table! { "mode" => word }.into_iter().chain(params).collect::<Table>().into(),
        None => word.map_or(in_force.is_some().into(), Value::from),
    }
}
