//! Corellian Sendoff: two enemies at close range collide. At rank 2, Improved, the collision is a major one.

use crate::engine::UnitId;
use crate::engine::prelude::*;
use crate::rules::Collision;

static RATTLED: Effect = Effect::new("rattled", Repeat::Renews, |it, _| it.checks += Check::setback(2));

/// The two may be ships of one minion group.
pub const CORELLIAN_SENDOFF: StepRule<[UnitId; 2]> = StepRule {
    terms: StepTerms { needs: &[Need::Talent(Talent::CorellianSendoff)], ..StepTerms::PILOT_ACTION },
    allowed: |state, turn, _| {
        let (unit, target) = (turn.unit(), state.target_within(turn, 0)?);
        let mut open = state.unit_refs().filter(|&other| {
            let is_near = state[other].is_fighting() && state.distance(unit, other) == 0;
            is_near && state[other].side == state[target].side && state[other].silhouette() <= state[unit].silhouette()
        });
        require(open.clone().any(|other| other == target), Skip::WrongTarget)?;
        let second = open.find(|&other| other != target || state[target].flying > 1).ok_or(Skip::WrongTarget)?;
        Ok([target.id(), second.id()])
    },
    apply: |fight, turn, pair| {
        let [first, second] = pair.map(|id| fight.unit(id));
        let roll = fight.check_against(&turn.actor, Skill::Cool, HARD);
        if !roll.passed() {
            return;
        }
        let is_improved = turn.actor.role.talent(Talent::CorellianSendoff) >= 2;
        for unit in [first, second] {
            if fight[unit].is_fighting() {
                fight.collide(unit, None, if is_improved { Collision::Major } else { Collision::Minor });
                fight.start_effect(unit, RATTLED.lasting(Until::Removed));
            }
        }
        if roll.triumphs > 0 && fight[first].is_fighting() {
            fight.suffer_hull(first, fight[first].hull_left() + 1, Cause::Other);
        }
    },
};
