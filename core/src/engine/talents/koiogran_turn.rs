//! Koiogran Turn: system strain ends every enemy's advantage over the ship.

use crate::engine::prelude::*;

pub const KOIOGRAN_TURN: StepRule = StepRule {
    terms: StepTerms {
        needs: &[Need::Talent(Talent::KoiogranTurn)],
        cost: |_, _| Cost::system_strain(2),
        ..StepTerms::PILOT_MANEUVER
    },
    allowed: |state, turn, _| {
        require(state[turn.unit()].advantages_against > 0, Skip::NoEffect)?;
        require(state[turn.unit()].maneuvering_speed() >= 4, Skip::TooSlow)
    },
    apply: |fight, turn, ()| {
        for enemy in fight.unit_refs() {
            if fight[enemy].advantage_over == Some(turn.unit()) {
                fight.lose_advantage(enemy);
            }
        }
        turn.forget_shot();
    },
};
