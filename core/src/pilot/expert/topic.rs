//! The parts of a seat's play. Each can be handed back to the seat's script, to measure what it is worth.

use crate::engine::{Role, State, UnitRef};
use crate::rules::keywords;

keywords! {
    pub enum Topic {
        /// Turns that begin with no enemy in range.
        Approach,
        /// All other turns.
        Engage,
        Target,
        Spend,
        React,
        /// Who takes an initiative slot.
        Slot,
    }
}

impl Topic {
    /// Someone without a gun goes by the range of the ship's.
    pub fn of_turn<'p>(state: &State<'p>, id: UnitRef<'p>, role: &Role<'_>) -> Self {
        let unit = &state[id];
        let Some(nearest) = state.clusters[unit.side.enemy()].distance_from(unit.position) else {
            return Self::Approach;
        };
        let is_manned = |&mount: &u16| role.crew.mans.is_empty() || role.crew.mans.contains(&mount.into());
        let reaches = |mount: u16| {
            state[unit.gun(mount)].ammo != Some(0) && nearest <= unit.ship().weapon(mount.into()).range.distance()
        };
        if unit.mounts().filter(is_manned).any(reaches) { Self::Engage } else { Self::Approach }
    }
}
