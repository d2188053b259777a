//! Which enemy it pays most to attack: the one that takes the least time to stop, for the harm that it would do.

use super::targeting::{OUT_OF_RANGE, PRESSING_ON, Rank};
use crate::engine::{Cluster, Harm, Role, Setup};
use crate::rules::distance_flown;

/// The rank of a whole unit of the best kind.
const BEST: f32 = 4096.0;
/// An objective counts so many times as much, if there is no time to deal with the rest first.
const URGENCY: f32 = 20.0;

/// How the units of one entry rank.
#[derive(Clone, Copy, Default)]
pub struct Priority {
    base: Rank,
    /// It is dealt with before a pilot presses on, if it is in range.
    comes_first: bool,
    per_hull: Rank,
    per_ship: Rank,
}

impl Priority {
    #[inline(always)]
    pub fn of(&self, cluster: &Cluster, in_range: bool) -> Rank {
        self.base - if self.comes_first && in_range { 2 * PRESSING_ON } else { 0 }
            + self.per_hull * Rank::from(cluster.hull_left())
            + self.per_ship * Rank::from(cluster.spare_ships())
    }
}

/// By entry.
pub fn priorities(setup: &Setup<'_>, role: &Role<'_>) -> Box<[Priority]> {
    let (ships, orders, judgement) = (&setup.encounter.ships, &setup.orders, setup.judgement());
    let (own, side) = (role.seat.ship, role.seat.ship.side);
    let of_side = |side| (0..ships.len()).filter(move |&entry| ships[entry].side == side);
    let has_ships_to_guard = of_side(side).any(|entry| !orders.ships[entry].wanted.is_empty());
    // The harm that one unit does in a round, to the ships that matter most.
    let danger = |enemy: usize| -> f32 {
        let victims = of_side(side).filter(|&entry| !has_ships_to_guard || !orders.ships[entry].wanted.is_empty());
        victims.map(|it| f32::from(ships[it].count) * judgement.firepower.between(enemy, it).peak).sum()
    };
    let all_danger: f32 = of_side(side.enemy()).map(|entry| ships[entry].units() as f32 * danger(entry)).sum();
    let is_objective = |entry: usize| !orders.ships[entry].wanted.is_empty();
    let worth = |entry: usize| match role.crew.mans[..] {
        [] => judgement.firepower.between(role.entry, entry).peak,
        _ => judgement.prospects(role, entry, u16::MAX).first().map_or(0.0, |it| it.worth),
    };
    let group = |entry: usize| f32::from(ships[entry].largest_unit());
    // In rounds, for this ship.
    let travel = |entry: usize| {
        let distance = setup.specs[role.entry].start_position.abs_diff(setup.specs[entry].start_position);
        let gap = distance.saturating_sub(judgement.firepower.between(role.entry, entry).strike_range);
        gap as f32 / distance_flown(own.start.speed.max(1)) as f32
    };
    // In rounds, for the whole side.
    let time_to_stop = |enemy: usize| {
        let fire: f32 =
            of_side(side).map(|it| ships[it].units() as f32 * judgement.firepower.between(it, enemy).peak).sum();
        f32::from(ships[enemy].count) / fire
    };
    let time_for_all = || {
        let worthwhile = of_side(side.enemy()).filter(|&entry| is_objective(entry) || danger(entry) > 0.0);
        let furthest = worthwhile.clone().map(travel).fold(0.0, f32::max);
        furthest + worthwhile.map(time_to_stop).sum::<f32>()
    };
    let is_urgent = orders.hurried[side] && orders.deadline[side].is_none_or(|rounds| time_for_all() > rounds.into());
    let units: f32 = of_side(side).map(|entry| ships[entry].units() as f32).sum();
    // The attacks that it takes to stop a unit, with half of one for the damage that the last wastes, for the harm that
    // this ends. An objective ends all of it, but the whole side has to fly there.
    let cost = |entry: usize| match group(entry) / worth(entry) + 0.5 {
        _ if ships[entry].side == side => f32::INFINITY,
        attacks if is_objective(entry) => {
            let attacks = attacks * ships[entry].units() as f32 + units * travel(entry);
            attacks / all_danger.max(f32::EPSILON) / if is_urgent { URGENCY } else { 1.0 }
        }
        attacks => attacks / danger(entry),
    };
    let costs: Vec<f32> = (0..ships.len()).map(cost).collect();
    let of_objective = of_side(side.enemy()).filter(|&it| is_objective(it)).map(cost).fold(f32::INFINITY, f32::min);
    let least = costs.iter().copied().fold(f32::INFINITY, f32::min);
    let order = &orders.ships[role.entry];
    let is_free_to_fly = role.is_pilot
        && own.class.speed > 0
        && !(order.flees || order.destination.is_some() || setup.encounter.is_chase());
    let priority = |(entry, &cost): (usize, &f32)| {
        if !cost.is_finite() {
            // One that is harmless, or cannot be harmed, comes after any that is out of range.
            return Priority { base: PRESSING_ON * (1 + Rank::from(worth(entry) == 0.0)), ..Priority::default() };
        }
        let whole = (BEST * cost / least).min(OUT_OF_RANGE as f32 / 4.0);
        let presses_on = is_free_to_fly && is_objective(entry) && (orders.hurried[side] || cost == least);
        let wears_down = !orders.ships[entry].wanted.intersects(Harm::CRIT | Harm::HOLD);
        let per_ship = if wears_down { whole / (group(entry) + 0.5 * worth(entry)) } else { 0.0 };
        Priority {
            comes_first: of_objective.is_finite() && cost < of_objective,
            base: (whole - per_ship * group(entry)) as Rank - if presses_on { PRESSING_ON } else { 0 },
            per_hull: (per_ship / ships[entry].class.hull_trauma_threshold as f32).ceil() as Rank,
            per_ship: per_ship as Rank,
        }
    };
    costs.iter().enumerate().map(priority).collect()
}
