//! Target Lock: a droid gives the pilot boost dice against one enemy.

use crate::engine::prelude::*;
use crate::rules::Range;

static LOCK: Effect = Effect::marker("target lock on", Repeat::Renews);

pub const TARGET_LOCK: StepRule<ChosenUnit> = StepRule {
    terms: StepTerms {
        needs: &[Need::Droid],
        open_to: not_the_pilot,
        hooks: |hooks| hooks.before_attack.push(use_lock),
        ..StepTerms::ACTION
    },
    allowed: |state, turn, _| state.target_within(turn, Range::Extreme.distance()),
    apply: |fight, turn, target| {
        let unit = turn.unit();
        let by_size = fight[unit].ship().difficulty_against(fight[target].ship());
        let roll = fight.check_against(&turn.actor, Skill::Computers, by_size);
        if roll.passed() {
            let lock = LOCK.lasting(fight.until_turn(turn.actor.member, 1 + roll.advantage() as u16 / 2));
            fight.start_effect(unit, lock.on(Subject::Unit(target.id())).of(one_plus_half_extra_successes(roll)));
        }
    },
};

fn use_lock<'p>(fight: &mut Fight<'p>, &Attack { actor, target, .. }: &Attack<'p>, check: Check) -> Check {
    let lock = fight
        .effect(actor.unit, &LOCK)
        .filter(|lock| actor.role.is_pilot && lock.subject == Subject::Unit(target.id()));
    check + Check::boost(lock.map_or(0, |lock| lock.amount))
}
