//! Outmaneuver: for each success, one enemy needs two Fly maneuvers to move as far as one.

use crate::engine::prelude::*;

static OUTMANEUVERED: Effect = Effect::new("outmaneuvered", Repeat::Renews, |it, _| it.status |= Status::OUTMANEUVERED);
static HALF_WAY: Effect = Effect::marker("half way through a move", Repeat::Renews);

/// The target is the first, and then the nearest.
pub const OUTMANEUVER: StepRule<ChosenUnit> = StepRule {
    terms: StepTerms { needs: &[Need::Talent(Talent::Outmaneuver)], ..StepTerms::ACTION },
    allowed: |state, turn, _| state.target(turn),
    apply: |fight, turn, target| {
        let successes = fight.check_against(&turn.actor, Skill::KnowledgeWarfare, HARD).successes.max(0);
        let fighting = fight.unit_refs().filter(|&unit| fight[unit].is_fighting());
        let mut enemies: Vec<_> = fighting.filter(|&unit| fight[unit].side == fight[target].side).collect();
        enemies.sort_by_key(|&unit| (unit != target, fight.distance(turn.unit(), unit)));
        for enemy in enemies.into_iter().take(successes as usize) {
            fight.start_effect(enemy, OUTMANEUVERED.lasting(Until::TurnEnds(turn.actor.member.id(), fight.round + 1)));
        }
    },
};

/// Whether this Fly maneuver is the first of the two.
pub fn holds_back<'p>(fight: &mut Fight<'p>, unit: UnitRef<'p>) -> bool {
    let is_first = fight[unit].has(Status::OUTMANEUVERED) && fight.end_effect(unit, &HALF_WAY).is_none();
    if is_first {
        fight.start_effect(unit, HALF_WAY.lasting(fight.for_rounds(1)));
    }
    is_first
}
