//! Assist: a boost die for the next check of anyone else aboard.

use crate::engine::prelude::*;

/// In one check. Any more keep waiting.
const MOST_DICE: u8 = 2;

static HELP: Effect = Effect::marker("help from", Repeat::RenewsIfSame);

pub const ASSIST: StepRule = StepRule {
    terms: StepTerms {
        open_to: named_crew_with_crewmates,
        hooks: |hooks| hooks.before_check.push(take_help),
        ..StepTerms::MANEUVER
    },
    allowed: |state, turn, _| {
        require(state[turn.unit()].active_crew > 1, Skip::NoCrewmate)?;
        require(!state.has_effect_on(turn.unit(), &HELP, Subject::Member(turn.actor.member.id())), Skip::NoEffect)
    },
    apply: |fight, turn, ()| {
        fight.start_effect(turn.unit(), HELP.lasting(Until::Removed).on(Subject::Member(turn.actor.member.id())))
    },
};

/// The pilot's die comes first, and then the others' in order of name, which is the order of their ids.
fn take_help<'p>(fight: &mut Fight<'p>, actor: &Actor<'p>, _: Skill, mut check: Check) -> Check {
    for _ in 0..MOST_DICE {
        let helpers = fight.effects(actor.unit).iter().filter_map(|it| match it.subject {
            Subject::Member(helper) if it.is(&HELP) && helper != actor.member.id() => Some(helper),
            _ => None,
        });
        let Some(first) = helpers.min_by_key(|helper| helper.index()) else { break };
        fight.end_effect_if(actor.unit, |it| it.is(&HELP) && it.subject == Subject::Member(first));
        check += Check::boost(1);
    }
    check
}
