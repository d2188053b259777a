//! Assist: a boost die for the next check of anyone else aboard.

use crate::engine::prelude::*;

static HELP: Effect = Effect::marker("help from", Repeat::RenewsIfSame);

pub const ASSIST: StepRule = StepRule {
    terms: StepTerms {
        open_to: |seat, _| require(seat.ship.crew.len() > 1, Skip::NoCrewmate),
        hooks: |hooks| hooks.before_check.push(take_help),
        ..StepTerms::MANEUVER
    },
    allowed: |state, turn, _| {
        require(!state.has_effect_on(turn.unit(), &HELP, Subject::Member(turn.actor.member.id())), Skip::NoEffect)
    },
    apply: |fight, turn, ()| {
        fight.start_effect(turn.unit(), HELP.lasting(Until::Removed).on(Subject::Member(turn.actor.member.id())))
    },
};

fn take_help<'p>(fight: &mut Fight<'p>, actor: &Actor<'p>, _: Skill, check: Check) -> Check {
    let mut dice = Check::NONE;
    while fight
        .end_effect_if(actor.unit, |it| it.is(&HELP) && it.subject != Subject::Member(actor.member.id()))
        .is_some()
    {
        dice.pend(Check::boost(1));
    }
    check + dice
}
