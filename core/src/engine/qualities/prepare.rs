//! Prepare: maneuvers that a weapon needs before each shot.

use crate::engine::prelude::*;

pub const PREPARE: StepRule<u16> = StepRule {
    terms: StepTerms {
        takes: Argument::WEAPON_OR_NOTHING,
        needs: &[Need::Quality(Quality::Prepare)],
        ..StepTerms::MANEUVER
    },
    allowed: |state, turn, weapon| {
        let named = state.weapons(&turn.actor).iter().filter(|shot| shot.is_named_by(weapon));
        let needs_it = |&mount: &u16| state[state[turn.unit()].gun(mount)].needs_preparing();
        named.map(|shot| shot.mount).find(needs_it).ok_or(Skip::NoEffect)
    },
    apply: |fight, turn, mount| {
        let gun = fight[turn.unit()].gun(mount);
        fight.state[gun].prepare();
        turn.forget_shot();
    },
};
