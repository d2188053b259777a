//! Prepare: maneuvers that a weapon needs before each shot.

use crate::engine::prelude::*;
use crate::engine::state::GunId;

pub const PREPARE: StepRule<GunId> = StepRule {
    terms: StepTerms {
        takes: Argument::WEAPON_OR_NOTHING,
        needs: &[Need::Quality(Quality::Prepare)],
        ..StepTerms::MANEUVER
    },
    allowed: |state, turn, weapon| {
        let named = state.weapons(&turn.actor).iter().filter(|shot| shot.is_named_by(weapon));
        named
            .map(|shot| state[turn.unit()].gun(shot.mount))
            .find(|&gun| state[gun].needs_preparing())
            .ok_or(Skip::NoEffect)
    },
    apply: |fight, turn, gun| {
        fight.state[gun].prepare();
        turn.forget_shot();
    },
};
