//! Where a side's experts play unlike their scripts, as things that a player could be told.

use std::collections::BTreeMap;

use strum::VariantArray;

use super::habits::{Circumstance, Command};
use super::watch::{Circumstances, Mark, Seat, SeatPlay};
use crate::pilot::Topic;
use crate::policy::List;

/// The least change in how often something is done that counts as a difference.
const LEAST_CHANGE: f64 = 0.1;
const LEAST_CHANGE_A_TURN: f64 = 0.02;
/// A kind of turn that is rarer than this is not worth a sentence.
const LEAST_SHARE: f64 = 0.05;
/// A tip without a condition is easier to follow, so it counts for this much more.
const SIMPLICITY: f64 = 1.15;

#[derive(Clone, Debug)]
pub enum Tactic {
    /// For every such turn, or for where a circumstance holds, where it does not, or both.
    Turn(Vec<TurnTactic>),
    Target(Mark),
    /// A purchase or a reaction to make more often, and one to make less. There is at least one.
    Prefer {
        more: Option<Box<Command>>,
        less: Option<Box<Command>>,
    },
    GoFirst,
}

#[derive(Clone, Debug)]
pub struct TurnTactic {
    /// A circumstance, and whether it holds.
    pub when: Option<(Circumstance, bool)>,
    /// The seat has turns both in range and out of it.
    pub range_varies: bool,
    pub steps: Vec<Command>,
    /// The share of such turns in which the experts do just that.
    pub share: f64,
    /// What the script most often does then.
    pub instead_of: Vec<Command>,
}

pub struct Difference {
    pub seat: Seat,
    pub topic: Topic,
    pub tactic: Tactic,
    /// Roughly, the number of decisions that differ.
    size: f64,
}

/// At most one for each seat and topic, the largest first.
pub fn differences(experts: &BTreeMap<Seat, SeatPlay>, scripts: &BTreeMap<Seat, SeatPlay>) -> Vec<Difference> {
    let (mut all, nothing) = (Vec::new(), SeatPlay::default());
    for (&seat, expert) in experts {
        let script = scripts.get(&seat).unwrap_or(&nothing);
        let found = [
            (Topic::Approach, turn(expert, script, Topic::Approach)),
            (Topic::Engage, turn(expert, script, Topic::Engage)),
            (Topic::Target, target(expert, script)),
            (Topic::Spend, preference(expert, script, List::Spend)),
            (Topic::React, preference(expert, script, List::React)),
        ];
        let difference =
            |(topic, it): (Topic, Option<_>)| it.map(|(tactic, size)| Difference { seat, topic, tactic, size });
        all.extend(found.into_iter().filter_map(difference));
    }
    all.extend(first_turn(experts, scripts));
    all.sort_by(|one, other| other.size.total_cmp(&one.size));
    all
}

fn ratio(part: u64, whole: u64) -> f64 {
    part as f64 / whole.max(1) as f64
}

fn largest<T>(items: impl Iterator<Item = (T, f64)>) -> Option<(T, f64)> {
    items.max_by(|one, other| one.1.total_cmp(&other.1))
}

/// The turns that fit, counted by their steps, and in all.
fn turns_by_steps(
    play: &SeatPlay,
    topic: Topic,
    when: Option<(Circumstance, bool)>,
) -> (BTreeMap<&[Command], u64>, u64) {
    let fits = |it: &Circumstances| when.is_none_or(|(circumstance, holds)| it[circumstance as usize] == holds);
    let mut counts = BTreeMap::new();
    for ((_, _, steps), times) in play.turns.iter().filter(|((its, when, _), _)| *its == topic && fits(when)) {
        *counts.entry(&steps[..]).or_default() += times;
    }
    let all = counts.values().sum();
    (counts, all)
}

/// The circumstance and the steps that account for most of how the turns differ.
fn turn(expert: &SeatPlay, script: &SeatPlay, topic: Topic) -> Option<(Tactic, f64)> {
    let range_varies = ratio(turns_by_steps(expert, topic, None).1, expert.turn_count) < 1.0 - LEAST_SHARE;
    let best_under = |when: Option<(Circumstance, bool)>| {
        let [(own, all), (scripted, all_scripted)] = [expert, script].map(|it| turns_by_steps(it, topic, when));
        let usual = scripted.iter().max_by_key(|(_, times)| **times).map(|(steps, _)| *steps);
        let (steps, &times) =
            own.iter().filter(|(steps, _)| Some(**steps) != usual).max_by_key(|(_, times)| **times)?;
        let share = ratio(times, all);
        let change = share - ratio(scripted.get(steps).copied().unwrap_or(0), all_scripted);
        let size = all as f64 * change * share * if when.is_none() { SIMPLICITY } else { 1.0 };
        let instead_of = usual.unwrap_or_default().to_vec();
        let tactic = TurnTactic { when, range_varies, steps: steps.to_vec(), share, instead_of };
        (change >= LEAST_CHANGE && ratio(all, expert.turn_count) >= LEAST_SHARE).then_some((tactic, size))
    };
    let splits = Circumstance::VARIANTS.iter().map(|&it| vec![Some((it, true)), Some((it, false))]);
    let tactic = |conditions: Vec<_>| {
        let (parts, sizes): (Vec<_>, Vec<f64>) = conditions.into_iter().filter_map(best_under).unzip();
        // A split that changes nothing says no more than the turn without it.
        let is_split_in_vain = matches!(&parts[..], [one, other] if one.steps == other.steps);
        (!parts.is_empty() && !is_split_in_vain).then(|| (Tactic::Turn(parts), sizes.iter().sum()))
    };
    largest(splits.chain([vec![None]]).filter_map(tactic))
}

fn target(expert: &SeatPlay, script: &SeatPlay) -> Option<(Tactic, f64)> {
    let sizes = expert.targets.iter().filter_map(|(mark, &[marked, all])| {
        let &[usually, all_scripted] = script.targets.get(mark)?;
        let (share, change) = (ratio(marked, all), ratio(marked, all) - ratio(usually, all_scripted));
        (change >= LEAST_CHANGE && share > 0.5).then_some((Tactic::Target(*mark), all as f64 * change * share))
    });
    largest(sizes)
}

fn preference(expert: &SeatPlay, script: &SeatPlay, list: List) -> Option<(Tactic, f64)> {
    let rate = |play: &SeatPlay, command| ratio(play.uses.get(command).copied().unwrap_or(0), play.turn_count);
    let commands = expert.uses.keys().chain(script.uses.keys()).filter(|it| it.list == list);
    let [more, less] = [1.0, -1.0].map(|sign| {
        let changes = commands.clone().map(|it| (it, sign * (rate(expert, it) - rate(script, it))));
        largest(changes).filter(|&(_, change)| change >= LEAST_CHANGE_A_TURN)
    });
    let size = more.or(less)?.1 * expert.turn_count as f64;
    let [more, less] = [more, less].map(|it| it.map(|(command, _)| Box::new(command.clone())));
    Some((Tactic::Prefer { more, less }, size))
}

fn first_turn(experts: &BTreeMap<Seat, SeatPlay>, scripts: &BTreeMap<Seat, SeatPlay>) -> Option<Difference> {
    let [rounds, scripted_rounds] = [experts, scripts].map(|seats| seats.values().map(|it| it.first_turns).sum());
    let usual = |seat| ratio(scripts.get(seat).map_or(0, |it: &SeatPlay| it.first_turns), scripted_rounds);
    let (&seat, change) =
        largest(experts.iter().map(|(seat, it)| (seat, ratio(it.first_turns, rounds) - usual(seat))))?;
    let size = rounds as f64 * change;
    (change >= LEAST_CHANGE).then_some(Difference { seat, topic: Topic::Slot, tactic: Tactic::GoFirst, size })
}
