//! Accelerate, Decelerate and Punch It.

use crate::engine::prelude::*;

pub const ACCELERATE: StepRule = StepRule {
    terms: StepTerms::PILOT_MANEUVER,
    allowed: below_top_speed,
    apply: |fight, turn, ()| fight.state[turn.unit()].speed += 1,
};

pub const DECELERATE: StepRule = StepRule {
    terms: StepTerms::PILOT_MANEUVER,
    allowed: |state, turn, _| {
        require(!state[turn.unit()].has(Status::NO_BRAKES), Skip::CannotManeuver)?;
        require(state[turn.unit()].speed > 0, Skip::TooSlow)
    },
    apply: |fight, turn, ()| fight.state[turn.unit()].speed -= 1,
};

pub const PUNCH_IT: StepRule = StepRule {
    terms: StepTerms {
        open_to: silhouette_1_to_4,
        cost: |state, turn| Cost::system_strain((state[turn.unit()].max_speed - state[turn.unit()].speed).into()),
        strain_source: StrainSource::PunchIt,
        ..StepTerms::PILOT_MANEUVER
    },
    allowed: below_top_speed,
    apply: |fight, turn, ()| fight.state[turn.unit()].speed = fight[turn.unit()].max_speed,
};

#[inline]
fn below_top_speed<'p>(state: &State<'p>, turn: &Turn<'p>, _: Argument) -> Outcome {
    require(!state[turn.unit()].has(Status::NO_PROPULSION), Skip::CannotManeuver)?;
    require(state[turn.unit()].speed < state[turn.unit()].max_speed, Skip::AtTopSpeed)
}
