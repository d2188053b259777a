//! Ships that join the fight later: in a given round, when a condition has held, or both.

use crate::engine::model::hooks::Hooks;
use crate::engine::state::{Cluster, Fate, State, Unit, UnitRef};
use crate::engine::{Encounter, Fight, UnitEvent};
use crate::rules::{BySide, Side};

pub fn add_hooks(encounter: &Encounter, hooks: &mut Hooks) {
    if encounter.ships.iter().any(|ship| ship.arrives_round > 1 || ship.has_trigger()) {
        hooks.round_opens.push(arrive);
    }
}

fn arrive(fight: &mut Fight<'_>) {
    if fight.hooks.has_objectives {
        fight.check_triggers();
    }
    if Side::BOTH.into_iter().all(|side| fight[side].awaited_units == fight[side].uncalled_units) {
        return;
    }
    // Both are worked out first, so that neither side's arrivals are placed by the other's.
    let nearest = BySide::new(|side| nearest_enemy(fight, side));
    for id in fight.unit_refs() {
        let (unit, ship) = (&fight[id], fight[id].ship());
        if unit.fate != Fate::Awaited || unit.is_uncalled || ship.arrives_round > fight.round {
            continue;
        }
        let range = ship.start.range.unwrap_or(fight.encounter().range).distance() as i32;
        let position = match ship.carrier.map(|entry| fight.units_of(entry).find(|it| it.is_fighting())) {
            Some(Some(carrier)) => carrier.position,
            Some(None) => continue,
            None => nearest[unit.side].map_or(unit.spec.start_position, |it| it + unit.side.homeward() * range),
        };
        fight.tell_of(id, UnitEvent::Arrives);
        fight.state.enter(id, position);
    }
}

/// The position of the one that is furthest toward the side's own edge.
fn nearest_enemy(state: &State<'_>, side: Side) -> Option<i32> {
    state.clusters[side.enemy()].all().iter().map(Cluster::position).max_by_key(|position| position * side.homeward())
}

impl<'p> State<'p> {
    /// Whether it can be picked and acted on: it is in the fight, or is a sitting target.
    pub fn is_a_target(&self, id: UnitRef<'p>) -> bool {
        self[id].is_fighting() || (self[id].fate == Fate::Disabled && self.is_a_sitting_target(id))
    }

    /// A ship that strain has disabled is shot at while its side has nobody in the fight, and someone still to come.
    #[cold]
    fn is_a_sitting_target(&self, id: UnitRef<'p>) -> bool {
        let unit = &self[id];
        !unit.minion && unit.strain_left() < 0 && self[unit.side].ships == 0 && !self.is_gone(unit.side)
    }

    /// A cluster for each of the side's, while it has no ship in the fight.
    #[cold]
    pub fn sitting_targets(&self, side: Side) -> Vec<Cluster> {
        let sitting = self.unit_refs().filter(|&id| self[id].side == side && self.is_a_target(id));
        sitting.map(|id| Cluster::of(id.id(), &self[id])).collect()
    }

    /// An awaited unit joins the fight.
    pub(in crate::engine) fn enter(&mut self, id: UnitRef<'p>, position: i32) {
        self.stop_waiting(id);
        self[id].position = position;
        self.set_fate(id, Fate::Fighting);
    }

    pub(in crate::engine) fn stop_waiting(&mut self, id: UnitRef<'p>) {
        self.set_uncalled(id, false);
        let side = self[id].side;
        self[side].awaited_units -= 1;
    }

    pub(in crate::engine) fn set_uncalled(&mut self, id: UnitRef<'p>, is_uncalled: bool) {
        let (side, was) = (self[id].side, std::mem::replace(&mut self[id].is_uncalled, is_uncalled));
        self[side].uncalled_units = self[side].uncalled_units + u16::from(is_uncalled) - u16::from(was);
    }
}

impl Fight<'_> {
    /// A ship is on its way once its condition has held, for as long as any carrier of its own is there to launch it.
    pub(in crate::engine) fn check_triggers(&mut self) {
        for id in self.unit_refs() {
            let (unit, ship) = (&self[id], self[id].ship());
            if unit.fate != Fate::Awaited || !ship.has_trigger() {
                continue;
            }
            let condition = &self.setup.objectives.arrives_if[usize::from(unit.entry)];
            let is_triggered = unit.is_triggered || condition.as_ref().is_none_or(|it| self.holds(it));
            let can_launch = |it: &Unit<'_>| it.is_fighting() || (it.fate == Fate::Awaited && !it.is_uncalled);
            let has_carrier = ship.carrier.is_none_or(|entry| self.units_of(entry).any(can_launch));
            if is_triggered && !unit.is_triggered && condition.is_some() {
                self.tell_of(id, UnitEvent::IsCalled);
            }
            self.state[id].is_triggered = is_triggered;
            self.state.set_uncalled(id, !(is_triggered && has_carrier));
        }
    }
}
