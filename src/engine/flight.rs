//! Flying itself: staying on course, terrain, tractor beams, chases, jumps and arrivals.

use super::Event;
use super::board::UnitId;
use super::facts::Facts;
use super::fight::{Fight, Setup};
use super::mark::Effect;
use super::skip::{Outcome, Skip, require};
use super::turn::{Actor, Pay, Turn};
use super::unit::{Fate, Status};
use crate::dice::{Check, Dice, Roll};
use crate::rules::{BySide, Characteristic, Collision, Goal, Range, Side, Skill, Talent, Terrain};

const JUMP_DIFFICULTY: u8 = 2;
const SHORTEST_COUNTDOWN: u8 = 2;

impl<'p, S: Setup> Fight<'p, S> {
    /// The checks that a pilot's turn opens with. False if the turn is over.
    #[inline(never)]
    pub(super) fn fly_the_ship(&mut self, turn: &mut Turn<'p>) -> bool {
        let pilot @ Actor { unit, .. } = turn.actor;
        if self[unit].status.contains(Status::OFF_COURSE) {
            self.tell(Event::Note(unit, "struggles back on course"));
            turn.facts |= Facts::NO_FREE_MANEUVER;
            turn.maneuvers = Turn::MAX_MANEUVERS;
            if !self.piloting_check(pilot, Check::difficulty(self[unit].speed)).passed() {
                turn.facts |= Facts::NO_ACTION;
            }
        }
        if self[unit].is_fighting() && self[unit].status.contains(Status::HELD) {
            self.break_free(pilot);
        }
        if self.encounter().terrain != Terrain::Clear && !self.switches().chase && self.is_under_way(unit) {
            self.tell(Event::Note(unit, "threads the terrain"));
            turn.cannot_fly = !self.terrain_check(pilot).passed();
        }
        self[pilot.member].can_act
    }

    fn is_under_way(&self, id: UnitId) -> bool {
        let unit = &self[id];
        unit.is_fighting() && unit.speed > 0 && !unit.status.contains(Status::HELD)
    }

    fn terrain_check(&mut self, pilot: Actor<'p>) -> Roll {
        let unit = pilot.unit;
        let terrain = self.encounter().terrain;
        let plotted = self.effects(unit).find_map(|effect| match effect {
            Effect::CoursePlotted(dice) => Some(dice),
            _ => None,
        });
        let setback = Check::setback(terrain.setback_dice().saturating_sub(plotted.unwrap_or(0)));
        let roll = self.piloting_check(pilot, terrain.difficulty(self[unit].speed, self[unit].silhouette()) + setback);
        if terrain != Terrain::Clear && !roll.passed() {
            self[unit].speed -= 1;
        }
        if roll.despairs > 0 {
            self.collide(unit, None, Collision::after(roll.passed()));
        }
        roll
    }

    fn break_free(&mut self, pilot: Actor<'p>) {
        let grip = |effect| if let Effect::Held { difficulty, .. } = effect { Some(difficulty) } else { None };
        let strongest = self.effects(pilot.unit).filter_map(grip).max().unwrap_or(0);
        self.tell(Event::Note(pilot.unit, "pulls against the tractor beam"));
        if self.piloting_check(pilot, Check::difficulty(strongest)).passed() {
            while self.take_mark(pilot.unit, |effect| grip(effect).is_some()).is_some() {}
        }
    }

    #[inline(never)]
    pub(super) fn release_tractor_beams(&mut self, holder: UnitId) {
        for index in 0..self.marks.units().len() {
            let held = self.marks.units()[index];
            while self[held].status.contains(Status::HELD)
                && self.take_mark(held, |effect| matches!(effect, Effect::Held { by, .. } if by == holder)).is_some()
            {
            }
        }
    }

    /// The quarry keeps together behind its lead ship, and each pursuer gains or loses ground on that ship.
    pub(super) fn chase(&mut self) {
        let flees = self.plan.flees;
        let quarry = if flees[Side::Second] && !flees[Side::First] { Side::Second } else { Side::First };
        let Some(lead) = self.lead_ship(quarry).filter(|_| self[quarry.enemy()].ships > 0) else { return };
        let lead_successes = self.chase_check(lead);
        for unit in self.unit_ids().filter(|&unit| unit != lead) {
            let successes = self.chase_check(unit);
            if self[unit].side == quarry || !self[unit].is_fighting() || successes == lead_successes {
                continue;
            }
            let (winner, loser) = if successes > lead_successes { (unit, lead) } else { (lead, unit) };
            let bands = 1 + self[winner].speed.saturating_sub(self[loser].speed);
            let band = Range::band_at(self.distance(unit, lead));
            let band =
                if flees[self[winner].side] { (band + bands).min(Range::BEYOND) } else { band.saturating_sub(bands) };
            self[unit].position =
                self[lead].position + self[unit].side.homeward() * Range::far_end_of_band(band) as i32;
            self.reform(unit);
        }
        let gap = self.formations[quarry.enemy()].distance_from(self[lead].position);
        if gap.is_some_and(|gap| gap > Range::Extreme.distance()) {
            for unit in self.unit_ids() {
                let side = self[unit].side;
                // A side that must survive keeps its distance, since leaving the field would lose the fight.
                if flees[side] && self.encounter().sides[side].goal != Goal::Survive && self[unit].is_fighting() {
                    self.meet_fate(unit, Fate::Escaped);
                }
            }
        }
    }

    /// The ship that the side protects, else its first by name.
    fn lead_ship(&self, side: Side) -> Option<UnitId> {
        let protected = self.encounter().sides[side].protect;
        let fighting = self.unit_ids().filter(|&unit| self[unit].side == side && self[unit].is_fighting());
        fighting.min_by_key(|&unit| Some(usize::from(self[unit].entry)) != protected)
    }

    /// `None`, which loses to any roll, for a ship that is not moving or has no pilot.
    fn chase_check(&mut self, unit: UnitId) -> Option<i16> {
        let pilot = self[unit].pilot;
        if !self.is_under_way(unit) || self[pilot].out {
            return None;
        }
        self.dice.hand_to(self.board[pilot].salt.of_chase());
        self.tell(Event::Note(unit, "flies the chase"));
        Some(self.terrain_check(self.actor(pilot, unit)).successes)
    }

    pub(super) fn full_throttle(&mut self, pilot: Actor<'p>, pay: Pay<'_, Self>) -> Outcome {
        let unit = pilot.unit;
        require(self[unit].max_speed > 0, Skip::CannotManeuver)?;
        require(!self.effects(unit).any(|effect| matches!(effect, Effect::FullThrottle(_))), Skip::NoEffect)?;
        pay(self)?;
        let character = pilot.role.character();
        let (difficulty, gain) = match character.talent(Talent::FullThrottle) {
            1 => (3, 1),
            2 => (2, 1),
            _ => (2, 2),
        };
        if self.piloting_check(pilot, Check::difficulty(difficulty)).passed() {
            let was_flat_out = self[unit].speed == self[unit].max_speed;
            let rounds = character.characteristic(Characteristic::Cunning);
            self.mark(unit, Effect::FullThrottle(gain), self.for_rounds(rounds.into()));
            if was_flat_out {
                self[unit].speed = self[unit].max_speed;
            }
        }
        Ok(())
    }

    pub(super) fn brilliant_evasion(&mut self, pilot: Actor<'p>, pay: Pay<'_, Self>) -> Outcome {
        let Actor { unit, target, member, .. } = pilot;
        require(!self[member].used_brilliant_evasion, Skip::UsedUp)?;
        require(self[target].is_fighting(), Skip::TargetGone)?;
        pay(self)?;
        self[member].used_brilliant_evasion = true;
        let opposition = self[self[target].pilot].role.skill(Skill::Piloting, self[target].group_ranks).opposing();
        if self.piloting_check(pilot, opposition).passed() {
            let rounds = pilot.role.character().characteristic(Characteristic::Agility);
            self.mark(target, Effect::Outflown(unit), self.for_turns(target, rounds));
        }
        Ok(())
    }

    pub(super) fn jump(&mut self, actor: Actor<'p>, pay: Pay<'_, Self>) -> Outcome {
        let unit = &self[actor.unit];
        require(unit.jump_in == 0, Skip::NoEffect)?;
        require(!unit.status.contains(Status::NO_JUMP), Skip::NoHyperdrive)?;
        require(!unit.status.contains(Status::HELD), Skip::CannotManeuver)?;
        pay(self)?;
        let roll = self.check_against(actor, Skill::Astrogation, JUMP_DIFFICULTY);
        if roll.passed() {
            let rounds = self.switches().jump_rounds;
            let hastened = rounds.saturating_sub((roll.advantage() / 2) as u8);
            self[actor.unit].jump_in = hastened.max(SHORTEST_COUNTDOWN.min(rounds)).max(1);
        }
        Ok(())
    }

    /// The countdown waits while the ship is disabled, held, or without its hyperdrive.
    pub(super) fn count_down_jumps(&mut self) {
        for id in self.unit_ids() {
            let unit = &mut self[id];
            if unit.jump_in > 0 && unit.is_fighting() && !unit.status.intersects(Status::NO_JUMP | Status::HELD) {
                unit.jump_in -= 1;
                if unit.jump_in == 0 {
                    self.tell(Event::Note(id, "jumps to hyperspace"));
                    self.meet_fate(id, Fate::Escaped);
                }
            }
        }
    }

    pub(super) fn bring_in_reinforcements(&mut self) {
        if self.forces.0.iter().all(|force| force.awaited_units == 0) {
            return;
        }
        // Both are worked out first, so that neither side's arrivals are placed by the other's.
        let arrival_lines = BySide::new(|side| self.arrival_line(side));
        for id in self.unit_ids() {
            let side = self[id].side;
            if self[id].fate == Fate::Awaited && self[id].ship().arrives_round == self.round {
                self[id].position = arrival_lines[side];
                self[side].awaited_units -= 1;
                self.set_fate(id, Fate::Fighting);
            }
        }
    }

    /// At the scenario's range from the nearest enemy, toward the side's own edge.
    fn arrival_line(&self, side: Side) -> i32 {
        let enemies = self.formations[side.enemy()].posts();
        let nearest = if side.homeward() < 0 { enemies.first() } else { enemies.last() };
        let range = self.encounter().range.distance() as i32;
        nearest.map_or(self.start_line(side), |post| post.position() + side.homeward() * range)
    }
}
