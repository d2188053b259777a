//! What each house rule does. Its switch and its numbers are in `rules/switches.rs`.

pub mod advantage_blocks_fire;
pub mod brace;
pub mod minion_crits;
pub mod minion_spillover;
pub mod recover_strain;
pub mod shields;
pub mod snap_roll;
pub mod speed_difficulty;

use super::prelude::{Encounter, Hooks, Switch};

/// For those that nobody chooses.
pub fn add_hooks(encounter: &Encounter, hooks: &mut Hooks) {
    if encounter.switches[Switch::Difficulty].differs_from_default() {
        speed_difficulty::add_hooks(hooks);
    }
    if encounter.switches[Switch::AdvantageBlocksFire].differs_from_default() {
        advantage_blocks_fire::add_hooks(hooks);
    }
}
