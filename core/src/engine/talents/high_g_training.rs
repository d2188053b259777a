//! High-G Training: the pilot takes some of the ship's strain, but none from Burn, Hold Together or Fire Discipline.

use crate::engine::prelude::*;

/// How much of `strain` the pilot would take, having just taken `paid` crew strain. It stops 1 below their
/// threshold.
pub fn absorbed<'p>(state: &State<'p>, unit: UnitRef<'p>, strain: i32, paid: i32) -> i32 {
    match state[unit].spec.high_g_training {
        0 => 0,
        ranks => strain.min(ranks.into()).min(state[state[unit].pilot()].strain_left() - paid - 1).max(0),
    }
}

/// Returns what is left for the ship.
pub fn absorb<'p>(fight: &mut Fight<'p>, unit: UnitRef<'p>, strain: i32) -> i32 {
    match absorbed(fight, unit, strain, 0) {
        0 => strain,
        absorbed => strain - pass_to_pilot(fight, unit, absorbed),
    }
}

#[cold]
fn pass_to_pilot<'p>(fight: &mut Fight<'p>, unit: UnitRef<'p>, strain: i32) -> i32 {
    fight.tell_of(unit, UnitEvent::HighGTraining);
    fight.suffer_crew_strain(fight[unit].pilot(), strain);
    strain
}
