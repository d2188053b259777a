//! The Critical Hits of a ship's `start`. The rest of it is in the opening state.

use crate::engine::model::hooks::Hooks;
use crate::engine::{Encounter, Fight};

pub fn add_hooks(encounter: &Encounter, hooks: &mut Hooks) {
    if encounter.ships.iter().any(|ship| !ship.start.critical_hits.is_empty()) {
        hooks.fight_begins.push(add_critical_hits);
    }
}

fn add_critical_hits(fight: &mut Fight<'_>) {
    for id in fight.unit_refs() {
        fight[id].ship().start.critical_hits.iter().for_each(|&hit| fight.add_old_critical_hit(id, hit));
    }
}
