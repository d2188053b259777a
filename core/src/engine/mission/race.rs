//! Races: each ship flies along the line at its own pace, past the places on the way, to the finish.

use super::chase::{Chase, chase_check};
use crate::engine::specials::triggers::When;
use crate::engine::state::{State, UnitRef};
use crate::engine::{Encounter, Fight, UnitEvent};
use crate::rules::{Goal, Side};
use crate::text::Name;

/// What a ship gains by winning the chase roll: the first range band.
const WINNERS_STEPS: i32 = 2;

/// Its distances are in steps, from the line on which the quarry starts.
#[derive(Clone, Debug, PartialEq)]
pub struct Race {
    pub finish: Finish,
    /// The nearest first.
    pub places: Vec<(Name, i32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    Steps(i32),
    /// Where this entry stands.
    At(usize),
}

impl Encounter {
    /// Whether the entry wins the fight by reaching the finish.
    pub fn is_racing(&self, entry: usize) -> bool {
        let (ship, faction) = (&self.ships[entry], &self.sides[self.ships[entry].side]);
        faction.goal == Goal::Finish && ship.class.speed > 0 && faction.protect.is_none_or(|it| it == entry)
    }
}

impl<'p> State<'p> {
    pub fn steps_to_finish(&self, unit: UnitRef<'p>) -> Option<i32> {
        self.steps_to_finish_from(self[unit].position)
    }

    pub fn steps_to_finish_from(&self, position: i32) -> Option<i32> {
        let chase = self.setup.chase.as_ref()?;
        Some((chase.finish? - chase.progress(position)).max(0))
    }

    pub fn has_finished(&self, unit: UnitRef<'p>) -> bool {
        self.is_racing(unit) && self.steps_to_finish(unit) == Some(0)
    }

    fn is_racing(&self, unit: UnitRef<'p>) -> bool {
        self[unit].is_fighting() && self.encounter().is_racing(self[unit].entry.into())
    }

    /// For a side whose goal is to finish: whether it has, and whether it has lost every ship that could.
    pub(super) fn race_standing(&self, side: Side) -> (bool, bool) {
        let mut racers =
            self.unit_refs().filter(|&it| self[it].side == side && self.encounter().is_racing(self[it].entry.into()));
        (racers.clone().any(|it| self.has_finished(it)), racers.all(|it| self[it].flying == 0))
    }
}

impl<'p> Fight<'p> {
    /// As a round opens. A ship is compared with its enemy in front alone, so that no friend can slow it.
    pub(super) fn race(&mut self) {
        let Some(chase) = &self.state.setup.chase else { return };
        let mut rolls: Vec<_> = self.unit_refs().filter_map(|it| Some((it, chase_check(self, it)?))).collect();
        rolls.retain(|&(unit, _)| self.is_under_way(unit));
        let pace = |&(unit, successes): &(UnitRef<'p>, i16)| {
            let enemies = rolls.iter().filter(|it| self[it.0].side != self[unit].side);
            let in_front = enemies.map(|&(it, successes)| (chase.progress(self[it].position), successes)).max();
            let has_won = in_front.is_some_and(|(_, theirs)| successes > theirs);
            (unit, i32::from(self[unit].speed) + if has_won { WINNERS_STEPS } else { 0 })
        };
        let (racers, others): (Vec<_>, Vec<_>) = rolls.iter().map(pace).partition(|it| self.is_racing(it.0));

        // The round is cut short, by this fraction, when the first racer crosses the line.
        let shares = racers.iter().filter_map(|&(unit, steps)| Some((self.steps_to_finish(unit)?, steps)));
        let (part, whole) = shares.fold((1, 1), |least, it| if it.0 * least.1 < least.0 * it.1 { it } else { least });
        racers.into_iter().for_each(|(unit, steps)| self.fly_on(chase, unit, steps * part / whole));

        let racers = self.unit_refs().filter(|&it| self.is_racing(it));
        let front = racers.map(|it| chase.progress(self[it].position)).max().unwrap_or(0);
        for (unit, steps) in others {
            self.fly_on(chase, unit, (steps * part / whole).min(front - chase.progress(self[unit].position)));
        }
        self.pass_places();
    }

    fn fly_on(&mut self, chase: &Chase, unit: UnitRef<'p>, steps: i32) {
        if steps > 0 {
            self.tell_of(unit, UnitEvent::FliesOn(steps.unsigned_abs()));
            self.state.move_to(unit, self[unit].position + chase.direction() * steps);
        }
    }

    /// Each ship meets the hazards of the places that it has reached for the first time.
    fn pass_places(&mut self) {
        let Some((race, chase)) = self.encounter().race.as_ref().zip(self.state.setup.chase.as_ref()) else { return };
        for unit in self.unit_refs() {
            self.dice.hand_to(self.state[self[unit].pilot()].salt.of_moment(When::Passes as u8));
            let passed = self.furthest[unit.id().index()].max(chase.progress(self[unit].spec.start_position));
            for (place, &(_, steps)) in race.places.iter().enumerate().filter(|(_, place)| place.1 > passed) {
                if self[unit].is_fighting() && steps <= chase.progress(self[unit].position) {
                    self.state.furthest[unit.id().index()] = steps;
                    self.tell_of(unit, UnitEvent::Passes(place));
                    self.set_off(When::Passes, Some(place), &mut self.pilots_context(unit));
                }
            }
            if self.has_finished(unit) {
                self.tell_of(unit, UnitEvent::Finishes);
            }
        }
    }

    /// Against the way that a chase runs, or else toward the side's own edge.
    pub(in crate::engine) fn lose_ground(&mut self, unit: UnitRef<'p>, steps: i32) {
        let back = self.setup.chase.as_ref().map_or(self[unit].side.homeward(), |chase| -chase.direction());
        if self[unit].ship().class.speed > 0 {
            self.state.move_to(unit, self[unit].position + back * steps.clamp(-100, 100));
        }
    }
}
