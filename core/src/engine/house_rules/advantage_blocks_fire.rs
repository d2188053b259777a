//! `advantage_blocks_fire`: only a weapon that covers aft can fire at a ship that has the advantage.

use crate::engine::prelude::*;
use crate::rules::Zone;

pub fn add_hooks(hooks: &mut Hooks) {
    hooks.may_fire.push(|state, unit, target, shot| {
        state[target].advantage_over != Some(unit) || shot.weapon.arcs.covers(Zone::Aft)
    });
}
