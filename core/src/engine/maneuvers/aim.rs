//! Aim. Its dice wait for the crew member's next attack, and any other maneuver or action loses them.

use crate::engine::prelude::*;

pub const DICE: Check = Check::boost(1);
const MOST_DICE: u8 = 2;

pub const AIMING: StepTerms = StepTerms { keeps_aim: true, ..StepTerms::MANEUVER };

pub const AIM: StepRule =
    StepRule { terms: AIMING, allowed: has_room, apply: |fight, turn, ()| fight.state[turn.actor.member].aim += DICE };

#[inline]
pub fn has_room<'p>(state: &State<'p>, turn: &Turn<'p>, _: Argument) -> Outcome {
    require(state[turn.actor.member].aim.boost_dice() < MOST_DICE, Skip::NoEffect)
}
