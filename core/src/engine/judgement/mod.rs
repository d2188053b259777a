//! What a competent crew knows without being told: its orders, what each weapon is worth, and where to fight from.
//!
//! A script reaches these through a few verbs and variables. They are worked out once for an encounter, from the exact
//! dice and the printed figures, so that a turn only looks them up.

mod approach;
mod firepower;
pub mod named;
pub mod odds;
mod orders;
pub mod variables;
mod weapons;

pub use firepower::Firepower;
pub use orders::{Harm, Orders};
pub use weapons::Prospect;

use super::{Role, Setup, Ship};
use crate::rules::{Keyword, Terrain};

pub struct Judgement {
    /// By role, and then by the target's entry.
    prospects: Vec<Vec<weapons::Prospects>>,
    pub firepower: Firepower,
    /// By entry and terrain.
    safe_speeds: Vec<Vec<u8>>,
}

impl Judgement {
    pub(super) fn new(setup: &Setup<'_>) -> Self {
        let prospects: Vec<_> = setup.roles().map(|role| weapons::prospects(setup, role)).collect();
        let encounter = setup.encounter;
        // Each takes several exact distributions, so it is worked out only where the ship may fly.
        let safe_speed = |ship: &Ship, terrain: Terrain| {
            let in_stretch = encounter.stretches.iter().any(|stretch| stretch.terrain == terrain);
            if in_stretch || ship.terrain.unwrap_or(encounter.terrain) == terrain {
                ship.safe_speed(terrain)
            } else {
                0
            }
        };
        let ships = encounter.ships.iter().filter(|_| encounter.has_terrain());
        let safe_speeds = ships.map(|ship| Terrain::all().map(|terrain| safe_speed(ship, terrain)).collect()).collect();
        Self { firepower: Firepower::new(setup, &prospects), prospects, safe_speeds }
    }

    /// The role's attacks on a unit of this entry that has so many `ships` flying, the best first.
    pub fn prospects(&self, role: &Role<'_>, entry: usize, ships: u16) -> &[Prospect] {
        self.prospects[role.id][entry].against(ships)
    }
}
