//! `shields`: what a point of defense does.

use crate::engine::prelude::*;
use crate::rules::Shields;

pub struct ShieldRule {
    pub dice_per_point: Check,
    /// Damage, after armor. Breach does not pass it.
    pub stopped_per_point: i32,
}

impl ShieldRule {
    pub fn of(switches: &Switches) -> Self {
        let shields = switches[Switch::Shields];
        Self {
            dice_per_point: Check::setback((shields.word::<Shields>() != Shields::Armor).into()),
            stopped_per_point: if shields.differs_from_default() { shields.number } else { 0 },
        }
    }
}
