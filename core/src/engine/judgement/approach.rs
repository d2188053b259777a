//! Where to fight from, how fast to fly there, and when to let the enemy come instead.

use super::Harm;
use super::firepower::FLANKED;
use crate::dice::{Check, Distribution};
use crate::engine::combat::shot::Shot;
use crate::engine::model::setup::ShipSpec;
use crate::engine::{Actor, MemberRef, Role, Setup, Ship, State, Status, UnitRef};
use crate::rules::{ByZone, Range, Terrain, Zone, distance_flown};

/// A speed is safe if the pilot's check fails, and ends in a collision, no more often than this. One destroys a minion.
const MAX_FAILURE_CHANCE: f64 = 0.5;
const MAX_COLLISION_CHANCE: f64 = 0.12;
const MINION_MAX_COLLISION_CHANCE: f64 = 0.08;
/// A weapon that is worth less than this share of one that is cooling is not worth closing in for. In terrain,
/// no lesser one is.
const WEAK_WEAPON_SHARE: f32 = 0.35;
/// A lone pilot fights from the longest range at which a weapon is worth this share of the best that is ready.
const ENOUGH_FIREPOWER: f32 = 0.55;

impl Ship {
    /// At least 1, if the ship can move at all.
    pub fn safe_speed(&self, terrain: Terrain) -> u8 {
        let dice = self.piloting() + Check::setback(terrain.setback_dice());
        let collides = if self.is_minion() { MINION_MAX_COLLISION_CHANCE } else { MAX_COLLISION_CHANCE };
        let is_safe = |&speed: &u8| {
            Distribution::of((dice + terrain.difficulty(speed, self.class.silhouette)).pool()).is_some_and(|it| {
                // Speed 2 goes twice as far as speed 1, which makes up for any failures.
                (speed == 2 || it.chance(|roll| !roll.passed()) <= MAX_FAILURE_CHANCE)
                    && it.chance(|roll| !roll.passed() && roll.despairs > 0) <= collides
            })
        };
        match terrain {
            Terrain::Clear => u8::MAX,
            _ => (2..=self.class.speed).take_while(is_safe).last().unwrap_or(self.class.speed.min(1)),
        }
    }
}

impl Setup<'_> {
    /// Whether the pilot can have a shot at a target, and yet be [too far](State::moves_needed) from it.
    pub fn may_want_closer(&self, role: &Role<'_>) -> bool {
        let own = &self.specs[role.entry];
        let wants_closer = |target: &ShipSpec<'_>| {
            let (shots, entry) = (&role.shots[usize::from(target.entry)], usize::from(target.entry));
            self.judgement().firepower.between(role.entry, entry).flanks
                || (1..=target.ship.group_size).any(|ships| {
                    let prospects = self.judgement().prospects(role, entry, ships);
                    let worth = |shot| prospects.iter().find(|it| it.shot == shot).map_or(0.0, |it| it.worth);
                    let range = |shot: usize| shots[shot].weapon.range;
                    let is_outdone = |far| {
                        (0..shots.len()).any(|it| range(it) < range(far) && ENOUGH_FIREPOWER * worth(it) > worth(far))
                    };
                    (0..shots.len()).any(is_outdone)
                })
        };
        self.moves_by_bands
            || own.has_gunners
            || self.specs.iter().filter(|it| it.ship.side != own.ship.side).any(wants_closer)
    }
}

impl<'p> State<'p> {
    /// The distance from which the actor's ship fights this target well.
    #[inline(always)]
    fn strike_range(&self, actor: &Actor<'p>, target: UnitRef<'p>) -> u32 {
        let table = self.setup.judgement().firepower.table(self, actor.unit, target);
        match self[actor.unit].spec {
            _ if table.flanks => 0,
            spec if spec.has_gunners || spec.mounts.len() < 2 => table.strike_range,
            _ => self.range_of_ready_weapons(actor, target).unwrap_or(table.strike_range),
        }
    }

    /// For a pilot who has several to choose from.
    #[inline(never)]
    fn range_of_ready_weapons(&self, actor: &Actor<'p>, target: UnitRef<'p>) -> Option<u32> {
        let (unit, enemy) = (&self[actor.unit], &self[target]);
        let share = if self.terrain_at(actor.unit) == Terrain::Clear { WEAK_WEAPON_SHARE } else { 1.0 };
        let shots = &actor.role.shots[usize::from(enemy.entry)];
        let (mut least, mut cooling, mut ready) = (0.0, None, None);
        for it in self.setup.judgement().prospects(actor.role, enemy.entry.into(), enemy.flying) {
            let (gun, range) = (&self[unit.gun(shots[it.shot].mount)], Some(shots[it.shot].weapon.range));
            if it.worth < least {
                break;
            } else if gun.is_usable(self.round) {
                (least, ready) = (f32::max(least, ENOUGH_FIREPOWER * it.worth), ready.max(range));
            } else if gun.ammo != Some(0) && cooling.is_none() {
                (least, cooling) = (f32::max(least, share * it.worth), range);
            }
        }
        ready.or(cooling).map(Range::distance)
    }

    /// How far the ship is from there.
    #[inline(always)]
    pub(in crate::engine) fn gap(&self, actor: &Actor<'p>) -> u32 {
        match actor.target.map(|target| (target, self.distance(actor.unit, target))) {
            Some((target, distance)) if self.setup.moves_by_bands => self.gap_by_bands(actor, target, distance),
            Some((target, distance @ 1..)) => distance.saturating_sub(self.strike_range(actor, target)),
            _ => 0,
        }
    }

    /// Where difficulty goes by range, short range is the place. In terrain a move would cost the attack.
    #[inline(never)]
    fn gap_by_bands(&self, actor: &Actor<'p>, target: UnitRef<'p>, distance: u32) -> u32 {
        let (short, is_clear) = (Range::Short.distance(), self.terrain_at(actor.unit) == Terrain::Clear);
        let wanted = if is_clear { short } else { self.strike_range(actor, target).max(short) };
        if distance == 0 { short } else { distance.saturating_sub(wanted) }
    }

    /// The Fly maneuvers that it takes to get there.
    pub(in crate::engine) fn moves_needed(&self, actor: &Actor<'p>) -> u32 {
        if self.setup.moves_by_bands {
            return u32::from(self.gap(actor) > 0);
        }
        self.gap(actor).div_ceil(distance_flown(self[actor.unit].speed.max(1)))
    }

    /// How far the unit can fly, and still attack. Only a small ship with a pilot who can take strain flies twice.
    fn move_and_attack_distance(&self, id: UnitRef<'p>) -> u32 {
        let unit = &self[id];
        let pushes = !unit.is_large() && !unit.ship().pilot().character.is_minion();
        distance_flown(unit.speed) * (1 + u32::from(pushes))
    }

    /// Whether closing in would hand the first shot to a target that will come anyway.
    #[inline(never)]
    pub(in crate::engine) fn lets_them_come(&self, actor: &Actor<'p>) -> bool {
        let Some(target) = actor.target else { return false };
        let (unit, enemy, orders) = (&self[actor.unit], &self[target], &self.setup.orders);
        if self.setup.moves_by_bands {
            // In terrain a move takes the action, which a pilot who has gunners can spare.
            let will_come = enemy.spec.has_gunners && enemy.speed > 0 && !orders.ships[usize::from(enemy.entry)].flees;
            let can_wait = !orders.hurried[unit.side] && 3 * self.round < self.encounter().max_rounds;
            return will_come && can_wait && !unit.spec.has_gunners && self.terrain_at(actor.unit) != Terrain::Clear;
        }
        let (distance, flown) = (self.distance(actor.unit, target), distance_flown(unit.speed));
        if orders.hurried[unit.side] || self.gap(actor) <= self.move_and_attack_distance(actor.unit) {
            return false;
        }
        let firepower = &self.setup.judgement().firepower;
        let (own, theirs) = (firepower.table(self, actor.unit, target), firepower.table(self, target, actor.unit));
        let is_exposed_at = |distance| distance <= theirs.strike_range + self.move_and_attack_distance(target);
        let is_foremost = self.clusters[unit.side].distance_from(enemy.position) == Some(distance);
        let can_come = enemy.speed > 0 && !enemy.has(Status::HELD) && distance > theirs.strike_range;
        // Of two who both time the approach, one must come: the one who is outranged, or else the first to act.
        let is_coming = if enemy.spec.times_approach {
            orders.hurried[enemy.side]
                || (theirs.strike_range, unit.pilots_turns) < (own.strike_range, enemy.pilots_turns + 1)
        } else {
            enemy.position.abs_diff(enemy.spec.start_position) >= enemy.pilots_turns.into()
        };
        let gains_by_waiting = is_foremost && is_exposed_at(distance.saturating_sub(flown));
        theirs.peak > 0.0 && can_come && is_coming && (gains_by_waiting || orders.hurried[enemy.side])
    }

    /// In terrain a ship with nowhere to go is safest at a stop, unless it is in a chase.
    #[inline(never)]
    pub(in crate::engine) fn safe_speed(&self, actor: &Actor<'p>) -> u8 {
        let (entry, terrain) = (usize::from(self[actor.unit].entry), self.terrain_at(actor.unit));
        let has_far_to_go = || {
            self.setup.orders.ships[entry].flees
                || self.setup.encounter.is_chase()
                || self.way_to_destination(actor.unit).is_some_and(|way| way != 0)
                || (self.gap(actor) > 0 && !self.lets_them_come(actor))
        };
        match terrain {
            Terrain::Clear => u8::MAX,
            _ if self.setup.moves_by_bands => u8::MAX,
            _ if has_far_to_go() => self.setup.judgement().safe_speeds[entry][terrain as usize],
            _ => 0,
        }
    }

    /// How far, and which way, the unit has yet to fly. `None` if it has no destination, or has done its task there.
    pub(in crate::engine) fn way_to_destination(&self, id: UnitRef<'p>) -> Option<i32> {
        let destination = self.setup.orders.ships[usize::from(self[id].entry)].destination?;
        let is_there = |it: &UnitRef<'p>| {
            self[*it].is_fighting() && self.encounter().is_part_of(self[*it].entry.into(), destination.subject)
        };
        let ways = self.unit_refs().filter(is_there).map(|it| self[it].position - self[id].position);
        let way = ways.min_by_key(|way| way.abs()).filter(|_| !destination.task.is_some_and(|it| self.is_done(it)))?;
        Some(way.signum() * way.unsigned_abs().saturating_sub(destination.distance) as i32)
    }

    /// The zone of a large target in which the least of its fire bears on the unit, if that is worth flying to.
    pub(in crate::engine) fn blind_spot(&self, id: UnitRef<'p>, target: UnitRef<'p>) -> Option<Zone> {
        let (enemy, table) = (&self[target], self.setup.judgement().firepower.table(self, target, id));
        // Each point of defense there takes about this share off the unit's own fire.
        let cost = |zone| table.at(zone, self.encounter().point_blank()) * (1.0 + 0.1 * f32::from(enemy.defense[zone]));
        let best = Zone::ALL.into_iter().min_by(|&one, &other| cost(one).total_cmp(&cost(other)))?;
        (enemy.is_large() && cost(best) < FLANKED * cost(enemy.bearing_of(self[id].approach))).then_some(best)
    }

    /// The arc in which the unit's guns that are ready are worth the most against the target; the present one on a tie.
    pub(in crate::engine) fn best_arc(&self, id: UnitRef<'p>, target: UnitRef<'p>) -> Zone {
        let (unit, enemy, distance) = (&self[id], &self[target], self.distance(id, target));
        let mut worths = ByZone([0.0; 4]);
        for role in unit.spec.roles.iter().filter(|role| role.reaches(distance)) {
            let prospects = self.setup.judgement().prospects(role, enemy.entry.into(), enemy.flying).iter();
            let mut shots = prospects.map(|it| (it.worth, &role.shots[usize::from(enemy.entry)][it.shot]));
            let is_ready = |shot: &Shot<'_>| {
                distance <= shot.weapon.range.distance() && self[unit.gun(shot.mount)].is_usable(self.round)
            };
            if let Some((worth, shot)) = shots.find(|(_, shot)| is_ready(shot)) {
                Zone::ALL
                    .into_iter()
                    .filter(|&arc| shot.reach.covers(distance, arc))
                    .for_each(|arc| worths[arc] += worth);
            }
        }
        let better = |best: Zone, arc: Zone| if worths[arc] > worths[best] { arc } else { best };
        Zone::ALL.into_iter().fold(unit.bearing_of(enemy.approach), better)
    }

    /// One of the unit's crew, other than its pilot, who has yet to act this round and can fire so far.
    pub fn waiting_gunner(&self, id: UnitRef<'p>, distance: u32) -> Option<MemberRef<'p>> {
        self[id].members().skip(1).find(|&it| self[it].role.reaches(distance) && self.is_waiting(it))
    }

    /// Whether the objective is a Critical Hit on the actor's target.
    pub(in crate::engine) fn needs_crit(&self, actor: &Actor<'p>) -> bool {
        actor.target.is_some_and(|it| self.setup.orders.ships[usize::from(self[it].entry)].wanted.contains(Harm::CRIT))
    }
}
