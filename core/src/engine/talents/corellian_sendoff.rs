//! Corellian Sendoff: two enemies at close range collide. At rank 2, Improved, the collision is a major one.

use crate::engine::prelude::*;
use crate::rules::Collision;

pub const CORELLIAN_SENDOFF: StepRule<ChosenUnit> = StepRule {
    terms: StepTerms { needs: &[Need::Talent(Talent::CorellianSendoff)], ..StepTerms::PILOT_ACTION },
    allowed: |state, turn, _| {
        let (unit, target) = (turn.unit(), state.target_within(turn, 0)?);
        let is_small_enough = state[target].silhouette() <= state[unit].silhouette();
        require(is_small_enough && others(state, unit, target).next().is_some(), Skip::WrongTarget).map(|()| target)
    },
    apply: |fight, turn, target| {
        if !fight.check_against(&turn.actor, Skill::Cool, HARD).passed() {
            return;
        }
        let lot = fight.draw_lots(others(fight, turn.unit(), target).count() as u32);
        let second = others(fight, turn.unit(), target).nth(lot as usize);
        let is_improved = turn.actor.role.talent(Talent::CorellianSendoff) >= 2;
        for unit in [target].into_iter().chain(second) {
            if fight.is_a_target(unit) {
                fight.collide(unit, None, if is_improved { Collision::Major } else { Collision::Minor });
            }
        }
    },
};

/// Those that the target could collide with. One may be another ship of its own group.
fn others<'p>(state: &State<'p>, unit: UnitRef<'p>, target: UnitRef<'p>) -> impl Iterator<Item = UnitRef<'p>> {
    state.unit_refs().filter(move |&other| {
        let is_near = state.is_a_target(other) && state.distance(unit, other) == 0;
        let is_enemy = state[other].side == state[target].side && (other != target || state[target].flying > 1);
        is_near && is_enemy && state[other].silhouette() <= state[unit].silhouette()
    })
}
