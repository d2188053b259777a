//! Which enemy it pays most to attack: the one that takes the least time to stop, for the harm that it would do.

use super::targeting::{OUT_OF_RANGE, PRESSING_ON, Rank};
use crate::engine::{Cluster, Harm, Role, Setup};
use crate::rules::Switch;

/// The rank of a whole unit of the best kind.
const BEST: f32 = 4096.0;

/// How the units of one entry rank.
#[derive(Clone, Copy, Default)]
pub struct Priority {
    base: Rank,
    per_hull: Rank,
    per_ship: Rank,
}

impl Priority {
    #[inline(always)]
    pub fn of(&self, cluster: &Cluster) -> Rank {
        self.base + self.per_hull * Rank::from(cluster.hull_left()) + self.per_ship * Rank::from(cluster.spare_ships())
    }
}

/// By entry.
pub fn priorities(setup: &Setup<'_>, role: &Role<'_>) -> Box<[Priority]> {
    let (ships, orders, judgement) = (&setup.encounter.ships, &setup.orders, setup.judgement());
    let (own, side) = (role.seat.ship, role.seat.ship.side);
    let of_side = |side| (0..ships.len()).filter(move |&entry| ships[entry].side == side);
    let has_charges = of_side(side).any(|entry| !orders.ships[entry].wanted.is_empty());
    // The harm that one unit does in a round, to the ships that matter most.
    let danger = |enemy: usize| -> f32 {
        let victims = of_side(side).filter(|&entry| !has_charges || !orders.ships[entry].wanted.is_empty());
        victims.map(|it| f32::from(ships[it].count) * judgement.firepower.between(enemy, it).peak).sum()
    };
    let all_danger: f32 = of_side(side.enemy()).map(|entry| ships[entry].units() as f32 * danger(entry)).sum();
    let is_objective = |entry: usize| !orders.ships[entry].wanted.is_empty();
    let worth = |entry: usize| match role.crew.mans[..] {
        [] => judgement.firepower.between(role.entry, entry).peak,
        _ => judgement.prospects(role, entry, u16::MAX).first().map_or(0.0, |it| it.worth),
    };
    // Stopping an objective is as good as stopping every enemy, and better if time is short.
    let gain = |entry: usize| match is_objective(entry) {
        true => {
            all_danger.max(f32::EPSILON) * if orders.hurried[side] { 20.0 } else { 1.0 } / ships[entry].units() as f32
        }
        false => danger(entry),
    };
    let group = |entry: usize| f32::from(ships[entry].group_size.min(ships[entry].count));
    // The attacks that it takes to stop a unit, with half of one for the damage that the last wastes.
    let costs: Vec<f32> = (0..ships.len())
        .map(|it| if ships[it].side == side { f32::INFINITY } else { (group(it) / worth(it) + 0.5) / gain(it) })
        .collect();
    let least = costs.iter().copied().fold(f32::INFINITY, f32::min);
    let order = &orders.ships[role.entry];
    let is_free_to_fly = role.is_pilot
        && own.class.speed > 0
        && !(order.flees || order.destination.is_some() || setup.switches()[Switch::Chase].is_on());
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
            base: (whole - per_ship * group(entry)) as Rank - if presses_on { PRESSING_ON } else { 0 },
            per_hull: (per_ship / ships[entry].class.hull_trauma_threshold as f32).ceil() as Rank,
            per_ship: per_ship as Rank,
        }
    };
    costs.iter().enumerate().map(priority).collect()
}
