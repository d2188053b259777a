//! Finds the objectives, triggers and tasks' conditions that can never hold.

use std::ops::RangeInclusive;

use crate::engine::variables::bind_to;
use crate::engine::{Encounter, Ship, Step, WrittenCondition};
use crate::policy::{Expression, Named, Property, Situation, Stat, Variable};
use crate::rules::Range;

/// With more ways than this to fill in its variables, a condition is assumed to be possible.
const MOST_CASES: usize = 100_000;
const ANY: f64 = 1e9;

pub fn conditions_that_never_hold(encounter: &Encounter) -> Vec<&WrittenCondition> {
    let trigger = |entry: usize| encounter.ships[entry].arrives_if.as_ref();
    // One ship's arrival can make another's possible, so they are let in one by one.
    let mut absent: Vec<usize> = (0..encounter.ships.len()).filter(|&entry| trigger(entry).is_some()).collect();
    let can_come = |entry, absent: &[usize]| trigger(entry).is_none_or(|it| can_hold(it, encounter, absent));
    while let Some(index) = absent.iter().position(|&entry| can_come(entry, &absent)) {
        absent.remove(index);
    }
    let objectives = encounter.sides.0.iter().flat_map(|side| [&side.wins_if, &side.loses_if]);
    let others = objectives.chain(encounter.tasks.iter().map(|task| &task.allowed_if)).flatten();
    others.filter(|it| !can_hold(it, encounter, &[])).chain(absent.into_iter().filter_map(trigger)).collect()
}

/// Tries each variable at its limits, as true and false, and on both sides of each number in the condition. A condition
/// that could hold is never blamed. The `absent` entries have not arrived.
fn can_hold(written: &WrittenCondition, encounter: &Encounter, absent: &[usize]) -> bool {
    // A weapon's name means something only from a seat.
    if written.condition.variables().iter().any(|it| matches!(it, Variable::Ammo(_))) {
        return true;
    }
    let condition = bind_to(&written.condition, encounter, None);
    let Some(numbers) = numbers(&condition) else { return true };
    let mut variables: Vec<Variable<u16>> = Vec::new();
    for &variable in condition.variables() {
        variables.extend((!variables.contains(&variable)).then_some(variable));
    }
    let values = variables.iter().map(|&variable| {
        let limits = limits(variable, encounter, absent);
        let near = numbers.iter().flat_map(|number| [number - 1e-6, *number, number + 1e-6]);
        let near = near.flat_map(|it| if is_whole(variable) { [it.floor(), it.ceil()] } else { [it, it] });
        let mut values: Vec<f64> =
            near.chain([*limits.start(), *limits.end(), 0.0, 1.0]).filter(|it| limits.contains(it)).collect();
        values.sort_by(f64::total_cmp);
        values.dedup();
        values
    });
    let values: Vec<Vec<f64>> = values.collect();
    let cases = values.iter().fold(1_usize, |cases, values| cases.saturating_mul(values.len()));
    cases > MOST_CASES
        || (0..cases).any(|case| {
            condition.holds(&|variable| {
                let index = variables.iter().position(|it| it == variable).unwrap_or(0);
                values[index][case / values[..index].iter().map(Vec::len).product::<usize>() % values[index].len()]
            })
        })
}

/// `None` unless every comparison is of one variable with one number.
fn numbers(condition: &Expression<Variable<u16>>) -> Option<Vec<f64>> {
    use Expression::{And, Compare, Constant, Not, Or, Variable};
    match condition {
        Constant(_) | Variable(_) => Some(Vec::new()),
        Not(inner) => numbers(inner),
        And(pair) | Or(pair) => Some([numbers(&pair[0])?, numbers(&pair[1])?].concat()),
        Compare(_, pair) => match **pair {
            [Variable(_), Constant(number)] | [Constant(number), Variable(_)] => Some(vec![number]),
            _ => None,
        },
        _ => None,
    }
}

/// Any other may be a share or a mean.
fn is_whole(variable: Variable<u16>) -> bool {
    matches!(
        variable,
        Variable::Situation(Situation::Round)
            | Variable::Named(Named::RangeTo(..) | Named::TaskDone(_) | Named::TaskSuccesses(_))
    )
}

fn limits(variable: Variable<u16>, encounter: &Encounter, absent: &[usize]) -> RangeInclusive<f64> {
    let up_to = |is_possible: bool, most: f64| 0.0..=if is_possible { most } else { 0.0 };
    let is_worked = |task: u16| {
        let task = &encounter.tasks[usize::from(task)];
        let mut lines = encounter.seats().filter(|it| task.is_open_to(it.ship)).flat_map(|it| &it.crew.policy.script);
        lines.any(|line| line.verb == Step::Work && line.name.as_ref() == Some(&task.name))
    };
    let (subject, property) = match variable {
        Variable::Named(Named::Ship(subject, property)) => (subject, property),
        Variable::Named(Named::RangeTo(..)) => return 0.0..=Range::BEYOND.into(),
        Variable::Named(Named::TaskDone(task)) => return up_to(is_worked(task), 1.0),
        Variable::Named(Named::TaskSuccesses(task)) => {
            return up_to(is_worked(task), encounter.tasks[usize::from(task)].successes.into());
        }
        Variable::Situation(Situation::Round) => return 1.0..=f64::from(encounter.max_rounds) + 1.0,
        _ => return -ANY..=ANY,
    };
    let ships =
        || (0..encounter.ships.len()).filter(|&it| encounter.is_part_of(it, subject)).map(|it| &encounter.ships[it]);
    let any = |is_so: fn(&Ship) -> bool| ships().any(is_so);
    let count = ships().map(|ship| f64::from(ship.count)).sum();
    // Nothing befalls a ship before it arrives.
    let is_there = !absent.contains(&subject.into());
    match property {
        Property::Wrecked => up_to(is_there && any(|ship| ship.important && !ship.is_minion()), 1.0),
        Property::Escaped => up_to(is_there && any(|ship| ship.class.speed > 0 || ship.class.hyperdrive), 1.0),
        Property::Stat(Stat::Jumping) => up_to(is_there && any(|ship| ship.class.hyperdrive), 1.0),
        Property::Survived => f64::from(!is_there)..=1.0,
        Property::ShipsLost => up_to(is_there, count),
        Property::Stat(Stat::Ships) => 0.0..=count,
        Property::Stat(Stat::Wingmen) => {
            up_to(ships().any(|ship| encounter.leaders().any(|it| it.name == ship.name)), ANY)
        }
        Property::Stat(Stat::CritsTaken) => up_to(is_there, ANY),
        Property::Stat(Stat::Attacked | Stat::Acted) => up_to(is_there, 1.0),
        Property::Stat(stat) if stat.is_truth() => 0.0..=1.0,
        Property::Stat(Stat::Position | Stat::Handling | Stat::HullLeft | Stat::SystemStrainLeft) => -ANY..=ANY,
        Property::Stat(_) => 0.0..=ANY,
        _ => up_to(is_there, 1.0),
    }
}
