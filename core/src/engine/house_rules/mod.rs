//! The house rules that change how the engine works, and so are not data. Their switches are in `rules/switches.rs`.

pub mod advantage_blocks_fire;
pub mod minion_crits;
pub mod minion_spillover;
pub mod shields;

use super::prelude::{Encounter, Hooks, Switch};

pub fn add_hooks(encounter: &Encounter, hooks: &mut Hooks) {
    if encounter.switches[Switch::AdvantageBlocksFire].differs_from_default() {
        advantage_blocks_fire::add_hooks(hooks);
    }
}
