//! Ships that join the fight in a later round.

use super::hooks::Hooks;
use super::state::{Fate, State, Station};
use super::{Encounter, Fight, UnitEvent};
use crate::rules::{BySide, Side};

pub fn add_hooks(encounter: &Encounter, hooks: &mut Hooks) {
    if encounter.ships.iter().any(|ship| ship.arrives_round > 1) {
        hooks.round_opens.push(arrive);
    }
}

fn arrive(fight: &mut Fight<'_>) {
    if fight.round == 1 || !fight.encounter().ships.iter().any(|ship| ship.arrives_round == fight.round) {
        return;
    }
    // Both are worked out first, so that neither side's arrivals are placed by the other's.
    let lines = BySide::new(|side| arrival_line(fight, side));
    for id in fight.unit_ids() {
        let side = fight[id].side;
        if fight[id].ship().arrives_round == fight.round {
            fight.tell_of(id, UnitEvent::Arrives);
            fight.state[id].position = lines[side];
            fight.state[side].awaited_units -= 1;
            fight.state.set_fate(id, Fate::Fighting);
        }
    }
}

/// At the scenario's range from the nearest enemy, toward the side's own edge.
fn arrival_line(state: &State<'_>, side: Side) -> i32 {
    let enemies = state.formations[side.enemy()].stations().iter().map(Station::position);
    let nearest = enemies.max_by_key(|position| position * side.homeward());
    let range = state.encounter().range.distance() as i32;
    nearest.map_or(state.start_line(side), |position| position + side.homeward() * range)
}
