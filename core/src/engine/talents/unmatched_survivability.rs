//! Unmatched Survivability: a ship past its hull trauma threshold flies on, as if it were just at it. Its price and its
//! length are data.

use crate::engine::combat::critical_hits::CriticalHitSource;
use crate::engine::prelude::*;
use crate::rules::Figure;

/// Whether the ship, which has just gone past its threshold, stays in the fight.
#[cold]
pub fn flies_on<'p>(fight: &mut Fight<'p>, unit: UnitRef<'p>) -> bool {
    if !fight[unit].is_fighting() {
        return false;
    }
    let has_begun = fight[unit].has(Status::FLIES_ON);
    if !has_begun {
        let crew = fight[unit].members().filter(|&it| !fight[it].out).map(|it| fight.actor(it, None));
        let mut rules = crew.flat_map(|actor| actor.role.special_rules.iter().map(move |&id| (actor, id)));
        let is_open =
            |(actor, id): &_| fight.setup.rule(*id).has(Figure::FliesOn) && fight.can_pay_for(actor, *id).is_ok();
        let Some((actor, id)) = rules.find(is_open) else { return false };
        drop(rules);
        fight.start_rule(&actor, id);
    }
    if !fight[unit].has(Status::FLIES_ON) {
        return false;
    }
    fight.state[unit].hull_limit = fight[unit].hull;
    fight.state.update_cluster(unit);
    if !has_begun {
        fight.critical_hit(unit, CriticalHitSource::NO_ATTACKER);
    }
    true
}
