//! Full Stop: the ship stops, for a system strain for each point of speed.

use crate::engine::prelude::*;

pub const FULL_STOP: StepRule = StepRule {
    terms: StepTerms {
        needs: &[Need::Talent(Talent::FullStop)],
        cost: |state, turn| Cost::system_strain(state[turn.unit()].speed.into()),
        ..StepTerms::PILOT_MANEUVER
    },
    allowed: |state, turn, _| require(state[turn.unit()].speed > 0, Skip::TooSlow),
    apply: |fight, turn, ()| fight.state[turn.unit()].speed = 0,
};
