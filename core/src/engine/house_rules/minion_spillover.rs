//! `minion_spillover = false`: damage past one ship of a group is lost.

use crate::engine::Unit;
use crate::engine::prelude::*;

pub fn is_lost(switches: &Switches) -> bool {
    switches[Switch::MinionSpillover].differs_from_default()
}

/// Takes back whatever of the `hull` trauma and `strain` just taken is more than it takes to lose one ship.
pub fn limit(switches: &Switches, group: &mut Unit<'_>, hull: i32, strain: i32) {
    if is_lost(switches) {
        group.hull -= (group.hull - group.hull_limit - 1).min(hull).max(0);
        group.strain -= (group.strain - group.strain_limit - 1).min(strain).max(0);
    }
}
