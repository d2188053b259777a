//! Koiogran Turn: ends one enemy's advantage, the target's if it has it.

use crate::engine::prelude::*;

pub const KOIOGRAN_TURN: StepRule<ChosenUnit> = StepRule {
    terms: StepTerms { needs: &[Need::Talent(Talent::KoiogranTurn)], ..StepTerms::PILOT_MANEUVER },
    allowed: |state, turn, _| {
        require(state[turn.unit()].advantages_against > 0, Skip::NoEffect)?;
        let mut enemies = turn.actor.target.into_iter().chain(state.unit_refs());
        enemies.find(|&enemy| state[enemy].advantage_over == Some(turn.unit())).ok_or(Skip::NoEffect)
    },
    apply: |fight, turn, pursuer| {
        fight.lose_advantage(pursuer);
        turn.forget_shot();
    },
};
