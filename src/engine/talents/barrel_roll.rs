//! Barrel Roll: strain takes the pilot's ranks in Piloting off a hit.

use crate::engine::prelude::*;

pub const BARREL_ROLL: ReactionRule = ReactionRule {
    terms: ReactionTerms {
        needs: &[Need::Talent(Talent::BarrelRoll)],
        open_to: |seat, argument| {
            the_pilot(seat, argument).and(require(seat.ship.class.silhouette <= 3, Skip::Silhouette))
        },
        ..ReactionTerms::WHEN_HIT
    },
    allowed: |state, incoming| {
        let stopped = incoming.piloting_ranks(state);
        require(stopped > 0, Skip::NoEffect).map(|()| (Cost::system_strain(3), stopped))
    },
    apply: |_, _| (),
};
