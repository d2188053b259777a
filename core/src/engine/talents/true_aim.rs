//! True Aim.

use crate::engine::maneuvers::aim;
use crate::engine::prelude::*;

pub const TRUE_AIM: StepRule = StepRule {
    terms: StepTerms { needs: &[Need::Talent(Talent::TrueAim)], once_a_turn: true, ..aim::AIMING },
    allowed: aim::has_room,
    apply: |fight, turn, ()| {
        // A second one before the attack adds its die, but no more upgrades.
        let waiting = &mut fight.state[turn.actor.member].aim;
        *waiting = aim::DICE * (waiting.boost_dice() + 1) + Check::upgrade(turn.actor.role.talent(Talent::TrueAim));
    },
};
