//! Reads what makes a fight a mission: tasks, stretches of terrain, and the keys that tie one ship to another.

use super::Builder;
use crate::engine::{Encounter, Ship, Stretch, Task, WrittenCondition};
use crate::policy::{LineText, List, Noun, ObjectiveScope, Scope, Variable, Vocabulary, parse_condition};
use crate::rules::{BySide, Range, Switch, Switches};
use crate::scenario::fault::{Faults, Problem};
use crate::scenario::format::TASK;
use crate::scenario::tree::node::Node;
use crate::text::Name;

impl Builder<'_> {
    /// A condition that reads ships by name, and is nobody's own.
    pub fn objective(&mut self, owner: &Node, key: &str) -> Option<WrittenCondition> {
        self.written(owner.get(key)?, &ObjectiveScope)
    }

    fn written(&mut self, node: &Node, words: &impl Vocabulary<Variable = Variable<Name>>) -> Option<WrittenCondition> {
        let condition = self.parsed(node, |text| parse_condition(text, words))?;
        Some(WrittenCondition {
            text: LineText { text: node.as_text()?.to_owned(), place: node.place.clone() },
            condition,
        })
    }

    /// Whether `node` has these keys. Any that it lacks are reported.
    fn has_keys(&mut self, what: &'static str, name: &Name, node: &Node, keys: &[&'static str]) -> bool {
        let keys: Vec<_> = keys.iter().copied().filter(|key| node.get(key).is_none()).collect();
        let has_all = keys.is_empty();
        if !has_all && !node.is_faulty() {
            self.faults().add(Problem::Missing { what, name: name.clone(), keys }, &node.place);
        }
        has_all
    }

    pub fn tasks(&mut self, tree: &Node, sides: &BySide<Name>) -> Vec<Task> {
        let mut tasks: Vec<_> = tree.members("tasks").filter_map(|(name, node)| self.task(name, node, sides)).collect();
        tasks.sort_by(|one, other| one.name.cmp(&other.name));
        tasks
    }

    fn task(&mut self, name: &Name, node: &Node, sides: &BySide<Name>) -> Option<Task> {
        self.has_keys("the task", name, node, &["by", "skill", "difficulty"]).then_some(())?;
        let by = node.get("by")?.as_name()?;
        let theirs = self.entries.iter().filter(|(ship, side)| *ship == by || side.is_some_and(|it| sides[it] == by));
        let ships: Vec<Name> = theirs.map(|(ship, _)| ship.clone()).collect();
        if ships.is_empty() {
            let known = self.entries.iter().map(|(ship, _)| ship).chain(&sides.0);
            self.lookup.faults.unknown("ship or side", by.as_str(), node.place_of("by"), known);
        }
        Some(Task {
            name: name.clone(),
            by,
            ships,
            skill: node.keyword("skill")?,
            difficulty: node.whole("difficulty")?,
            upgrades: TASK.whole(node, "upgrades"),
            setback: TASK.whole(node, "setback"),
            successes: TASK.whole(node, "successes"),
            allowed_if: node
                .get("allowed_if")
                .and_then(|it| self.written(it, &Scope { list: List::Script, params: &[], rule: None })),
        })
    }

    pub fn stretches(&mut self, tree: &Node) -> Vec<Stretch> {
        let mut stretches: Vec<_> =
            tree.members("stretches").filter_map(|(name, node)| self.stretch(name, node)).collect();
        stretches.sort_by(|one, other| one.name.cmp(&other.name));
        stretches
    }

    fn stretch(&mut self, name: &Name, node: &Node) -> Option<Stretch> {
        self.has_keys("the stretch", name, node, &["terrain", "near", "to"]).then_some(())?;
        let (from, to): (Range, Range) = (node.keyword("from").unwrap_or_default(), node.keyword("to")?);
        if from > to {
            self.faults().add(Problem::Mission("`from` must be no further than `to`"), node.place_of("from"));
        }
        Some(Stretch {
            name: name.clone(),
            terrain: node.keyword("terrain")?,
            near: self.entry_named(node.get("near")?)?,
            from,
            to,
        })
    }

    /// The place, in order of name, of the task that `node` names.
    pub fn task_named(&mut self, node: &Node) -> Option<usize> {
        let (name, tree) = (node.as_name()?, self.lookup.tree);
        if tree.member("tasks", &name).is_none() {
            self.faults().unknown("task", name.as_str(), &node.place, tree.members("tasks").map(|(name, _)| name));
        }
        Some(tree.members("tasks").filter(|(other, _)| **other < name).count())
    }
}

/// Reports each name in a condition that stands for nothing, and each tie between ships that cannot be.
pub fn check_mission(encounter: &Encounter, tree: &Node, faults: &mut Faults) {
    for (condition, line) in encounter.conditions() {
        for variable in condition.variables() {
            variable.bind(|noun, name| {
                let (what, known): (_, Vec<&str>) = match noun {
                    Noun::ShipOrSide if encounter.subject_called(name).is_none() => {
                        let sides = encounter.sides.0.iter().map(|side| side.name.as_str());
                        (
                            "ship or side",
                            encounter.ships.iter().map(|it| it.name.as_str()).chain(sides).chain(["target"]).collect(),
                        )
                    }
                    Noun::Task if encounter.task_called(name).is_none() => {
                        ("task", encounter.tasks.iter().map(|task| task.name.as_str()).collect())
                    }
                    Noun::Counter if encounter.counter_called(name).is_none() => {
                        ("rule with a `counter`", encounter.counters.iter().map(Name::as_str).collect())
                    }
                    Noun::Rule if !encounter.rule_names.contains(name) => {
                        ("rule", encounter.rule_names.iter().map(Name::as_str).collect())
                    }
                    _ => return Some(()),
                };
                let place = line.place.find(name.as_str()).unwrap_or(line.place.clone());
                faults.unknown(what, name.as_str(), &place, known);
                Some(())
            });
        }
    }
    for (entry, ship) in encounter.ships.iter().enumerate() {
        let Some((_, node)) = tree.member("ships", &ship.name) else { continue };
        for (key, fault) in faulty_ties(encounter, entry, ship) {
            faults.add(Problem::Mission(fault), node.place_of(key));
        }
    }
}

/// Each with the key that it is blamed on.
fn faulty_ties(encounter: &Encounter, entry: usize, ship: &Ship) -> Vec<(&'static str, &'static str)> {
    let (leader, carrier) = (ship.leader.map(|it| &encounter.ships[it]), ship.carrier.map(|it| &encounter.ships[it]));
    let is_wingmen = leader.is_some();
    let shares_leader = is_wingmen && encounter.ships[..entry].iter().any(|other| other.leader == ship.leader);
    let leads = encounter.ships.iter().any(|other| other.leader == Some(entry));
    let carriers = std::iter::successors(ship.carrier, |&it| encounter.ships[it].carrier);
    let faults = [
        (leader.is_some_and(|it| it.side != ship.side), "leader", "a leader must be of the wingmen's own side"),
        (leader.is_some_and(|it| it.count > 1 || it.is_minion()), "leader", "a leader is one ship, and no minion"),
        (
            is_wingmen && !ship.is_minion(),
            "leader",
            "wingmen are minion ships: silhouette 3 or less, a minion pilot, and no other crew",
        ),
        (is_wingmen && ship.units() > 1, "group_size", "wingmen are one group, so leave `group_size` out"),
        (
            is_wingmen && ship.count > most_wingmen(&encounter.switches),
            "count",
            "a squadron has at most 11 wingmen, or 10 in the later edition",
        ),
        (shares_leader, "leader", "a leader has one entry of wingmen"),
        (
            is_wingmen && (ship.arrives_round > 1 || ship.has_trigger()),
            "leader",
            "wingmen arrive with their leader, so say when it does",
        ),
        (
            ship.formation.is_some() && !leads,
            "formation",
            "only a ship that another names as its `leader` has a formation",
        ),
        (ship.start.apart && !is_wingmen, "start", "only wingmen, who have a `leader`, can start apart"),
        (carrier.is_some_and(|it| it.side != ship.side), "carrier", "a carrier must be of the ship's own side"),
        (carriers.take(encounter.ships.len()).any(|it| it == entry), "carrier", "a ship cannot carry itself"),
    ];
    faults.into_iter().filter(|fault| fault.0).map(|(_, key, fault)| (key, fault)).collect()
}

fn most_wingmen(switches: &Switches) -> u16 {
    if switches[Switch::Squadrons].differs_from_default() { 10 } else { 11 }
}
