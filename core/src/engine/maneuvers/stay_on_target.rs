//! Stay on Target.

use crate::engine::prelude::*;

pub static ON_TARGET: Effect = Effect::new("staying on target", Repeat::Renews, |it, _| {
    it.status |= Status::ON_TARGET;
    it.attacks += Check::upgrade(1);
    it.attacks_on_it += Check::upgrade(1);
});

pub const STAY_ON_TARGET: StepRule = StepRule {
    terms: StepTerms { open_to: silhouette_1_to_4, ..StepTerms::PILOT_MANEUVER },
    allowed: |state, turn, _| require(state[turn.unit()].maneuvering_speed() >= 3, Skip::TooSlow),
    apply: |fight, turn, ()| {
        fight.start_effect(turn.unit(), ON_TARGET.lasting(fight.through_pilots_next_turn(turn.unit())))
    },
};
