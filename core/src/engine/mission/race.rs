//! Chases over ground: the ships that are under way move along the line, past whatever stands still, and to any finish.

use crate::engine::specials::triggers::When;
use crate::engine::state::{State, UnitRef};
use crate::engine::{Encounter, Fight, UnitEvent};
use crate::rules::{Goal, Side};
use crate::text::Name;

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
        let chase = self.setup.chase.as_ref()?;
        Some((chase.finish? - chase.progress(self[unit].position)).max(0))
    }

    pub fn has_finished(&self, unit: UnitRef<'p>) -> bool {
        self.is_racing(unit) && self.steps_to_finish(unit) == Some(0)
    }

    pub(super) fn is_racing(&self, unit: UnitRef<'p>) -> bool {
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
    /// Each of the `gaps` is a unit that is under way, and how far behind the `lead` the chase has left it. Whoever
    /// is now in front flies on by its speed, and the others keep their distance from it.
    pub(super) fn cover_ground(&mut self, lead: UnitRef<'p>, gaps: &[(UnitRef<'p>, i32)]) {
        let Some(chase) = &self.state.setup.chase else { return };
        let is_in_contention = |it: &&(UnitRef<'p>, i32)| it.0 == lead || self.is_racing(it.0);
        let front = gaps.iter().filter(is_in_contention).min_by_key(|&&(unit, gap)| (gap, !self[unit].speed));
        let (speed, front_gap) = front.map_or((0, 0), |&(unit, gap)| (i32::from(self[unit].speed), gap.min(0)));
        let way = self.steps_to_finish(lead).or(self.way_to_destination(lead).map(|way| way * chase.direction()));
        let from = self[lead].position;
        for &(unit, gap) in gaps {
            let steps = way.map_or(speed, |way| way.clamp(-speed, speed)) + front_gap - gap;
            self.state.move_to(unit, from + chase.direction() * steps);
            self.tell_of_progress(unit, gap == front_gap);
        }
    }

    fn tell_of_progress(&mut self, unit: UnitRef<'p>, is_in_front: bool) {
        match self.steps_to_finish(unit).filter(|_| is_in_front && self.is_racing(unit)) {
            Some(steps @ 1..) => self.tell_of(unit, UnitEvent::Leads(steps)),
            _ => self.tell_of(unit, UnitEvent::Moves),
        }
    }

    /// Each ship meets the hazards of the places that it has reached for the first time.
    pub(super) fn pass_places(&mut self) {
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
