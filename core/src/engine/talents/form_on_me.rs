//! Form On Me: allied ships at close range, up to the pilot's ranks in Leadership, share the advantage.

use crate::engine::prelude::*;

static IN_FORMATION: Effect = Effect::marker("formed on", Repeat::Renews);

pub fn add_hooks(hooks: &mut Hooks) {
    hooks.turn_closes.push(|fight, _| keep_formations(fight));
}

/// The leader has just gained the advantage over `target`.
#[cold]
pub fn share<'p>(fight: &mut Fight<'p>, leader: &Actor<'p>, target: UnitRef<'p>) {
    let mut places = leader.role.character().ranks(Skill::Leadership, 1);
    for ally in fight.unit_refs().filter(|&ally| ally != leader.unit) {
        let is_near = fight[ally].side == fight[leader.unit].side && fight.distance(ally, leader.unit) == 0;
        if places > 0 && is_near && fight[ally].is_fighting() && !fight[ally].is_large() {
            places -= 1;
            fight.start_effect(ally, IN_FORMATION.lasting(fight.for_rounds(1)).on(Subject::Unit(leader.unit.id())));
            fight.take_advantage(ally, target);
        }
    }
}

/// It lasts while the ally stays close, and the leader keeps it.
fn keep_formations(fight: &mut Fight<'_>) {
    for ally in fight.unit_refs() {
        if let Some(Subject::Unit(leader)) = fight.effect(ally, &IN_FORMATION).map(|it| it.subject)
            && (fight.distance(ally, fight.unit(leader)) > 0 || fight[leader].advantage_over.is_none())
        {
            fight.end_effect(ally, &IN_FORMATION);
            fight.lose_advantage(ally);
        }
    }
}
