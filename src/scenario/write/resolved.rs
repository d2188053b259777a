//! A scenario with everything written out, so that it needs no other file, and of the stock entries only the talents
//! and attachments, which never change.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::{named, table};
use crate::engine::{Stretch, Task, Written};
use crate::rules::{Keyword, ShipClass, Side, Switch};
use crate::scenario::build::Built;
use crate::scenario::build::crew::{Member, Person, Roster};
use crate::scenario::build::sorties::write_repairs;
use crate::scenario::catalogue::library::{Library, Section};
use crate::scenario::fault::Faults;
use crate::scenario::format::FORMAT_VERSION;
use crate::scenario::format::switches;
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
        Writer { library: Library::new(tree, &mut faults), classes: BTreeMap::new(), characters: BTreeMap::new() };
    let ships = named(encounter.listed_ships().into_iter().map(|entry| {
        let ship = &encounter.ships[entry];
        (&ship.name, writer.ship(ship, &built.sources[entry].roster, encounter))
    }));
    let [talents, attachments] = [Section::Talents, Section::Attachments].map(|section| {
        let own = tree.members(section.word());
        named(own.filter_map(|(name, node)| {
            Some((name, write::as_given(&writer.library.entry(section, name, &node.place)?)?))
        }))
    });
    let expectations: Vec<_> = built.expectations.iter().map(|expectation| &expectation.text).collect();
    let then = encounter.next.as_ref().zip(tree.get("then")).zip(built.next.as_ref()).map(|((next, tree), built)| {
        table! { "name" => next.title.as_str() }.into_iter().chain(sortie(tree, built)).collect::<Table>()
    });
    table! {
        "range" => encounter.range.word(),
        "max_rounds" => encounter.max_rounds,
        "terrain" => encounter.terrain.word(),
        "scripted" => tree.flag("scripted").filter(|&it| it),
        "expect" => Some(expectations).filter(|lines| !lines.is_empty()),
        "sides" => named(encounter.listed_sides().map(|it| (&encounter.sides[it].name, side(it, encounter)))),
        "ships" => ships,
        "classes" => named(writer.classes),
        "characters" => named(writer.characters),
        "talents" => talents,
        "attachments" => attachments,
        "policies" => named(built.playbooks.iter().map(|(name, playbook)| (name, write::playbook(playbook)))),
        "rules" => rules(encounter),
        "metrics" => named(tree.members("metrics").filter_map(|(name, node)| Some((name, node.as_text()?)))),
        "tasks" => named(encounter.tasks.iter().map(|it| (&it.name, task(it)))),
        "stretches" => named(encounter.stretches.iter().map(|it| (&it.name, stretch(it, encounter)))),
        "repairs" => encounter.next.as_ref().map(|next| write_repairs(next.repairs)),
        "then" => then,
    }
}

/// With its hard points, which change no fight but are shown beside its attachments.
fn class_table(class: &ShipClass) -> Table {
    write::class(class).into_iter().chain(table! { "hard_points" => class.hard_points }).collect()
}

/// Gathers the classes and characters that the ships name.
struct Writer<'w> {
    library: Library<'w>,
    classes: BTreeMap<Name, Table>,
    characters: BTreeMap<Name, Table>,
}

impl Writer<'_> {
    fn ship(&mut self, ship: &Ship, roster: &Roster, encounter: &Encounter) -> Table {
        let mut figures = class_table(&ship.printed);
        if let Some(name) = &ship.class_name {
            let flat = self.library.entry(Section::Classes, name, &roster.pilot.place);
            let class = flat.and_then(|flat| self.library.class("the class", name, &flat));
            let class = self
                .classes
                .entry(name.clone())
                .or_insert_with(|| class_table(class.as_ref().unwrap_or(&ship.printed)));
            figures = changes(class, &figures);
        }
        let mut table = table! {
            "side" => encounter.sides[ship.side].name.as_str(),
            "class" => ship.class_name.as_ref().map(Name::as_str),
        };
        table.extend(figures);
        table.extend(table! {
            "pilot" => (!roster.is_unpiloted).then(|| self.person(&roster.pilot)),
            "policy" => roster.pilot.playbook.name.as_str(),
            "crew" => named(roster.members.iter().filter(|it| !it.is_attachment).map(|member| (&member.name, self.member(member, ship)))),
            "battery_crew" => roster.battery_crew.as_ref().map(|person| self.person(person)),
            "battery_policy" => roster.battery_crew.as_ref().map(|person| person.playbook.name.as_str()),
            "count" => ship.count,
            "group_size" => ship.group_size,
            "approach" => ship.approach.word(),
            "important" => ship.important,
            "arrives_round" => ship.arrives_round,
            "arrives_if" => text(&ship.arrives_if),
            "carrier" => ship.carrier.map(|entry| encounter.ships[entry].name.as_str()),
            "leader" => ship.leader.map(|entry| encounter.ships[entry].name.as_str()),
            "formation" => ship.formation.map(Keyword::word),
            "terrain" => ship.terrain.map(Keyword::word),
            "jump_needs" => ship.jump_needs.map(|task| encounter.tasks[task].name.as_str()),
            "start" => table! {
                "range" => ship.start.range.map(Keyword::word),
                "crew_strain" => Some(ship.start.crew_strain).filter(|&strain| strain > 0),
                "ammo" => named(ship.start.ammo.iter().map(|&(weapon, shots)| (&ship.class.weapons[weapon].name, i64::from(shots)))),
                "critical_hits" => Some(Vec::from_iter(ship.start.critical_hits.iter().map(|it| it.key()))).filter(|it| !it.is_empty()),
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
            let flat = self.library.entry(Section::Characters, name, &person.place);
            flat.map_or_else(|| own.clone(), |flat| write::character(&self.library.character(&flat)))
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
            ("kind", _) => "starfighter".into(),
            ("skill", _) => "gunnery".into(),
            (_, Value::Array(_)) => Value::Array(Vec::new()),
            _ => 0.into(),
        };
        changed.insert(key.clone(), nothing);
    }
    changed
}

fn text(written: &Option<Written>) -> Option<&str> {
    written.as_ref().map(|it| it.text.text.as_str())
}

fn task(task: &Task) -> Table {
    table! {
        "by" => task.by.as_str(),
        "skill" => task.skill.word(),
        "difficulty" => task.difficulty,
        "upgrades" => task.upgrades,
        "setback" => task.setback,
        "successes" => task.successes,
        "allowed_if" => text(&task.allowed_if),
    }
}

fn stretch(stretch: &Stretch, encounter: &Encounter) -> Table {
    table! {
        "terrain" => stretch.terrain.word(),
        "near" => encounter.ships[stretch.near].name.as_str(),
        "from" => stretch.from.word(),
        "to" => stretch.to.word(),
    }
}

fn side(side: Side, encounter: &Encounter) -> Table {
    let faction = &encounter.sides[side];
    table! {
        "goal" => faction.goal.word(),
        "wins_if" => text(&faction.wins_if),
        "loses_if" => text(&faction.loses_if),
        "goes_on" => encounter.next.as_ref().filter(|next| next.side.0 == side).map(|_| true),
        "protect" => faction.protect.map(|entry| encounter.ships[entry].name.as_str()),
        "quarry" => faction.quarry.then_some(true),
        "lead" => faction.lead.map(|entry| encounter.ships[entry].name.as_str()),
        "destiny" => faction.destiny,
        "initiative" => faction.initiative.word(),
        "play" => faction.expert.then_some("expert"),
        "forbid" => Some(faction.forbid.iter().map(Name::as_str).collect::<Vec<_>>()).filter(|it| !it.is_empty()),
        "plays_for" => faction.plays_for.as_ref().map(|(text, _)| text.as_str()),
    }
}

/// The rulings, the threat list, and then the house rules.
fn rules(encounter: &Encounter) -> Table {
    let written = |switch: Switch| (switch.to_string(), switches::write(switch, encounter.switches[switch]));
    let threat = ("threat".to_owned(), write::lines(&encounter.threat).into());
    // Files that earlier versions wrote lack this one, and are recognised by their text.
    let is_written = |&switch: &Switch| switch != Switch::Squadrons || encounter.switches[switch].is_on();
    let (house_rules, rulings): (Vec<_>, Vec<_>) =
        Switch::all().filter(is_written).partition(|switch| switch.is_house_rule());
    rulings.into_iter().map(written).chain([threat]).chain(house_rules.into_iter().map(written)).collect()
}
