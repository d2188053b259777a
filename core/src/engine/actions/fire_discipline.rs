//! Fire Discipline.

use crate::engine::prelude::*;

/// Its amount is the gunners who have yet to take their boost die.
static ORDERS: Effect = Effect::marker("fire discipline", Repeat::Renews);
static STRAINING_HITS: Effect = Effect::marker("hits add system strain", Repeat::Renews);

pub const FIRE_DISCIPLINE: StepRule = StepRule {
    terms: StepTerms {
        open_to: named_crew_with_crewmates,
        hooks: |hooks| {
            hooks.before_attack.push(follow_orders);
            hooks.after_hit.push(add_strain);
        },
        ..StepTerms::ACTION
    },
    allowed: |state, turn, _| require(state[turn.unit()].active_crew > 1, Skip::NoCrewmate),
    apply: |fight, turn, ()| {
        let roll = fight.check_either(&turn.actor, &[(Skill::Leadership, HARD), (Skill::Discipline, HARD)]);
        if roll.passed() {
            fight.start_effect(turn.unit(), ORDERS.lasting(Until::Removed).of(one_plus_half_extra_successes(roll)));
            if roll.advantages >= 3 {
                fight.start_effect(turn.unit(), STRAINING_HITS.lasting(fight.until_turn(turn.actor.member, 1)));
            }
        }
    },
};

fn follow_orders<'p>(fight: &mut Fight<'p>, attack: &Attack<'p>, check: Check) -> Check {
    let Some(orders) = fight.end_effect(attack.actor.unit, &ORDERS) else { return check };
    if orders.amount > 1 {
        fight.start_effect(attack.actor.unit, orders.of(orders.amount - 1));
    }
    check + Check::boost(1)
}

fn add_strain<'p>(fight: &mut Fight<'p>, hit: &Hit<'p>) {
    if fight.effect(hit.attacker, &STRAINING_HITS).is_some() && fight.is_a_target(hit.target) {
        fight.deal(hit.attacker, hit.target, 1, true, Cause::Other);
    }
}
