//! Natural Pilot: the first failed Piloting or Gunnery check is rolled again.

use crate::engine::prelude::*;

static USED: Effect = Effect::marker("no more rerolls for", Repeat::RenewsIfSame);

pub fn add_hooks(encounter: &Encounter, hooks: &mut Hooks) {
    if encounter.seats().any(|seat| seat.crew.character.has(Talent::NaturalPilot)) {
        hooks.check_failed.push(rerolls);
    }
}

fn rerolls<'p>(fight: &mut Fight<'p>, actor: &Actor<'p>, skill: Skill) -> bool {
    let who = Subject::Member(actor.member);
    let rerolls = actor.role.character().has(Talent::NaturalPilot)
        && matches!(skill, Skill::Piloting | Skill::Gunnery)
        && !fight.has_effect_on(actor.unit, &USED, who);
    if rerolls {
        fight.tell_of(actor.unit, UnitEvent::NaturalPilotReroll);
        fight.start_effect(actor.unit, USED.lasting(Until::Removed).on(who));
    }
    rerolls
}
