//! Brilliant Evasion.

use crate::engine::prelude::*;
use crate::rules::Characteristic;

static USED: Effect = Effect::marker("no more Brilliant Evasion", Repeat::Renews);
static EVADED: Effect =
    Effect::new("unable to attack", Repeat::RenewsIfSame, |it, _| it.status |= Status::SOME_TARGET_BARRED);

pub const BRILLIANT_EVASION: StepRule<ChosenUnit> = StepRule {
    terms: StepTerms {
        needs: &[Need::Talent(Talent::BrilliantEvasion)],
        hooks: |hooks| {
            hooks
                .may_fire
                .push(|state, unit, target, _| !state.has_effect_on(unit, &EVADED, Subject::Unit(target.id())))
        },
        ..StepTerms::PILOT_ACTION
    },
    allowed: |state, turn, _| {
        require(state.effect(turn.unit(), &USED).is_none(), Skip::UsedUp)?;
        state.target(turn)
    },
    apply: |fight, turn, target| {
        let opposition = fight[fight[target].pilot()].role.skill(Skill::Piloting, fight[target].group_ranks).opposing();
        if fight.piloting_check(&turn.actor, opposition).passed() {
            let until = fight.for_turns(target, turn.actor.role.character().characteristic(Characteristic::Agility));
            fight.start_effect(target, EVADED.lasting(until).on(Subject::Unit(turn.unit().id())));
        }
        fight.start_effect(turn.unit(), USED.lasting(Until::Removed));
    },
};
