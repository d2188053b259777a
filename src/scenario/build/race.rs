//! Reads `[race]`, and gives the metrics that tell who arrives first.

use super::Builder;
use crate::engine::{Chase, CustomMetric, Encounter, FightMetric, Finish, Measure, Race};
use crate::policy::Expression;
use crate::rules::Goal;
use crate::scenario::fault::{Faults, Problem};
use crate::scenario::tree::node::{Node, Value};
use crate::text::Name;

/// The nearest first.
fn places(tree: &Node) -> Vec<(Name, i32)> {
    let steps = |node: &Node| if let Value::Whole(steps) = node.value { steps as i32 } else { 1 };
    let given = tree.get("race").into_iter().flat_map(|race| race.members("places"));
    let mut places: Vec<_> = given.map(|(name, node)| (name.clone(), steps(node))).collect();
    places.sort_by(|one, other| (one.1, &one.0).cmp(&(other.1, &other.0)));
    places
}

/// Its index in [`Race::places`].
pub fn place_named(tree: &Node, node: &Node, faults: Option<&mut Faults>) -> Option<usize> {
    let (name, places) = (node.as_name()?, places(tree));
    let index = places.iter().position(|it| it.0 == name);
    if let Some(faults) = faults.filter(|_| index.is_none()) {
        faults.unknown("place of `[race]`", name.as_str(), &node.place, places.iter().map(|it| &it.0));
    }
    index
}

impl Builder<'_> {
    pub fn race(&mut self, tree: &Node) -> Option<Race> {
        let race = tree.get("race").filter(|race| !race.is_faulty())?;
        let finish = match race.get("finish") {
            Some(_) if let Some(steps) = race.whole("finish") => Finish::Steps(steps),
            Some(ship) => Finish::At(self.entry_named(ship)?),
            None => {
                let problem = Problem::Missing { what: "the table", name: Name::new("race"), keys: vec!["finish"] };
                self.faults().add(problem, &race.place);
                return None;
            }
        };
        Some(Race { finish, places: places(tree) })
    }
}

/// For each entry that races, the chance that it reaches the finish ahead of every enemy; and then the round in which
/// anyone does.
pub fn metrics(encounter: &Encounter) -> Vec<CustomMetric> {
    let ships = &encounter.ships;
    let racers =
        || encounter.listed_ships().into_iter().filter(|&it| encounter.race.is_some() && encounter.is_racing(it));
    let finished = |entry| Expression::Variable(Measure::Finished(entry));
    let first = |entry: usize| {
        let enemies = racers().filter(|&it| ships[it].side != ships[entry].side);
        let behind = enemies.map(|it| Expression::Not(Box::new(finished(it))));
        CustomMetric {
            name: Name::new(&format!("{}_first", ships[entry].name)),
            value: behind.fold(finished(entry), |all, more| all.join(Expression::And, more)),
            is_condition: true,
            given: None,
        }
    };
    let round = racers().map(finished).reduce(|any, more| any.join(Expression::Or, more)).map(|anyone| CustomMetric {
        name: Name::new("finish_round"),
        value: Expression::Variable(Measure::Fight(FightMetric::Rounds)),
        is_condition: false,
        given: Some(anyone),
    });
    racers().map(first).chain(round).collect()
}

pub fn check_race(encounter: &Encounter, tree: &Node, faults: &mut Faults) {
    let racing = tree.members("sides").filter(|(_, side)| side.keyword("goal") == Some(Goal::Finish));
    let Some(node) = tree.get("race") else {
        let problem = Problem::Mission("there is no finish to reach");
        return racing.for_each(|(_, side)| {
            faults.add_with_help(problem.clone(), side.place_of("goal"), "add `[race]`, with a `finish`");
        });
    };
    let Some((race, steps)) = encounter.race.as_ref().zip(Chase::of(encounter).and_then(|it| it.finish)) else {
        return;
    };
    if !(0..encounter.ships.len()).any(|entry| encounter.is_racing(entry)) {
        let help = "give `goal = \"finish\"` to a side that has a ship that can move";
        return faults.add_with_help(Problem::Mission("nobody runs in this race"), &node.place, help);
    }
    if matches!(race.finish, Finish::At(entry) if encounter.ships[entry].class.speed > 0) {
        let help = "if a house rule adds to its speed, give that rule `applies_if = \"max_speed > 0\"`";
        let problem = Problem::Mission("a ship that marks the finish must have speed 0");
        faults.add_with_help(problem, node.place_of("finish"), help);
    } else if steps <= 0 {
        let help = "put it on the quarry's side, with a `start.range` beyond the scenario's `range`";
        faults.add_with_help(Problem::Mission("the finish is not ahead of the quarry"), node.place_of("finish"), help);
    }
    for (name, place) in node.members("places").filter(|_| steps > 0) {
        if race.places.iter().any(|it| it.0 == *name && it.1 > steps) {
            faults.add(Problem::OutOfRange { key: name.to_string(), min: 1, max: steps.into() }, &place.place);
        }
    }
}
