//! `brace`: after a maneuver, the ship can take some of each hit as strain.

use crate::engine::prelude::*;

static BRACED: Effect = Effect::marker("braced", Repeat::Renews);

const NEEDS: &[Need] = &[Need::HouseRule(Switch::Brace)];

pub const BRACE: StepRule = StepRule {
    terms: StepTerms { needs: NEEDS, ..StepTerms::MANEUVER },
    allowed: |state, turn, _| require(state.effect(turn.unit(), &BRACED).is_none(), Skip::NoEffect),
    apply: |fight, turn, ()| fight.start_effect(turn.unit(), BRACED.lasting(fight.until_turn(turn.actor.member, 1))),
};

/// As much as its silhouette, or as it has strain left for.
pub const TAKE_AS_STRAIN: ReactionRule = ReactionRule {
    terms: ReactionTerms { needs: NEEDS, ..ReactionTerms::WHEN_HIT },
    allowed: |state, incoming| {
        let unit = &state[incoming.unit()];
        let strain = incoming.damage.min(unit.silhouette().into()).min(unit.strain_left().max(1));
        require(state.effect(incoming.unit(), &BRACED).is_some() && !incoming.ion && strain > 0, Skip::NoEffect)?;
        Ok((Cost::system_strain(strain), strain))
    },
    apply: |_, _| (),
};
