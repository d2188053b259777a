//! True Aim.

use crate::engine::maneuvers::aim;
use crate::engine::prelude::*;

pub const TRUE_AIM: StepRule = StepRule {
    terms: StepTerms { needs: &[Need::Talent(Talent::TrueAim)], once_a_turn: true, ..StepTerms::MANEUVER },
    allowed: |_, _, _| Ok(()),
    apply: |_, turn, ()| turn.aim += aim::DICE + Check::upgrade(turn.actor.role.talent(Talent::TrueAim)),
};
