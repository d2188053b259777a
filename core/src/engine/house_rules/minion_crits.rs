//! `minion_crits = "roll"`: a group rolls its Critical Hits, and suffers them as a whole.

use crate::engine::prelude::*;

pub fn are_rolled(switches: &Switches) -> bool {
    switches[Switch::MinionCrits].differs_from_default()
}

pub fn costs_a_ship(switches: &Switches, roll: i32) -> bool {
    !are_rolled(switches) || roll >= switches[Switch::MinionCrits].number
}
