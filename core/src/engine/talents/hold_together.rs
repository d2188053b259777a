//! Hold Together: once the character has made a repair, a Destiny point turns a hit's damage into strain.

use crate::engine::prelude::*;

pub const HOLD_TOGETHER: ReactionRule = ReactionRule {
    terms: ReactionTerms { needs: &[Need::Talent(Talent::HoldTogether), Need::Destiny], ..ReactionTerms::WHEN_HIT },
    allowed: |state, incoming| {
        require(!incoming.ion, Skip::NoEffect)?;
        require(state[incoming.defender.member].has_made_a_repair, Skip::NoRepairYet)?;
        state.can_choose_strain(incoming.unit(), incoming.damage)?;
        state.has_destiny_point(incoming.unit()).map(|()| (Cost::FREE, 0))
    },
    apply: |fight, incoming| {
        fight.state.spend_destiny_point(incoming.unit());
        incoming.ion = true;
    },
};
