//! Copilot: each success downgrades the difficulty of the pilot's next Piloting check.

use crate::engine::prelude::*;

static COPILOTED: Effect = Effect::marker("copilot's help", Repeat::Renews);

pub const COPILOT: StepRule = StepRule {
    terms: StepTerms {
        open_to: |seat, argument| not_the_pilot(seat, argument).and(named_crew(seat, argument)),
        hooks: |hooks| hooks.before_check.push(take_help),
        ..StepTerms::ACTION
    },
    allowed: |state, turn, _| require(state.effect(turn.unit(), &COPILOTED).is_none(), Skip::NoEffect),
    apply: |fight, turn, ()| {
        let roll = fight.piloting_check(&turn.actor, Check::difficulty(AVERAGE));
        if roll.passed() {
            fight.start_effect(turn.unit(), COPILOTED.lasting(Until::Removed).of(roll.successes as u8));
        }
    },
};

fn take_help<'p>(fight: &mut Fight<'p>, actor: &Actor<'p>, skill: Skill, check: Check) -> Check {
    if skill != Skill::Piloting || !actor.role.is_pilot {
        return check;
    }
    check + Check::downgrade_difficulty(fight.end_effect(actor.unit, &COPILOTED).map_or(0, |help| help.amount))
}
