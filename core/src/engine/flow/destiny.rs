//! Destiny points.

use super::costs::Cost;
use super::skip::{Outcome, Skip, require};
use super::step::{StepRule, StepTerms};
use crate::dice::Check;
use crate::engine::combat::attack::Attack;
use crate::engine::combat::reactions::{Moment, ReactionRule, ReactionTerms};
use crate::engine::state::{State, UnitRef};
use crate::engine::{Actor, Fight, Need};
use crate::rules::Skill;

/// Upgrades the crew member's next check of this turn. The point is spent only if there is one.
pub const UPGRADE_OWN_CHECK: StepRule = StepRule {
    terms: StepTerms {
        needs: &[Need::Destiny],
        hooks: |hooks| hooks.before_check.push(upgrade_check),
        ..StepTerms::INCIDENTAL
    },
    allowed: |state, turn, _| {
        state.has_destiny_point(turn.unit())?;
        require(state.calls_on_destiny.is_none(), Skip::UsedUp)
    },
    apply: |fight, turn, ()| fight.state.calls_on_destiny = Some(turn.actor.member),
};

fn upgrade_check<'p>(fight: &mut Fight<'p>, actor: &Actor<'p>, _: Skill, check: Check) -> Check {
    let has_called = fight.state.calls_on_destiny.take_if(|&mut caller| caller == actor.member).is_some();
    if !has_called || fight.has_destiny_point(actor.unit).is_err() {
        return check;
    }
    fight.state.spend_destiny_point(actor.unit);
    check + Check::upgrade(1)
}

/// Upgrades the difficulty of an attack on the ship.
pub const UPGRADE_ENEMY_ATTACK: ReactionRule = ReactionRule {
    terms: ReactionTerms {
        moment: Moment::Attacked,
        needs: &[Need::Destiny],
        hooks: |hooks| hooks.before_attack.push(offer_upgrade),
        ..ReactionTerms::WHEN_HIT
    },
    allowed: |state, incoming| state.has_destiny_point(incoming.unit()).map(|()| (Cost::FREE, 0)),
    apply: |fight, incoming| {
        fight.state.spend_destiny_point(incoming.unit());
        incoming.dice += Check::upgrade_difficulty(1);
    },
};

fn offer_upgrade<'p>(fight: &mut Fight<'p>, &Attack { actor, target, .. }: &Attack<'p>, check: Check) -> Check {
    let is_worth_asking = fight[target].spec.reacts_to_attacks && fight.has_destiny_point(target).is_ok();
    if is_worth_asking { check + fight.react_to_attack(actor.unit, target) } else { check }
}

impl<'p> State<'p> {
    /// Whether the unit's side has one.
    pub(in crate::engine) fn has_destiny_point(&self, unit: UnitRef<'p>) -> Outcome {
        require(self[self[unit].side].destiny > 0, Skip::NoDestiny)
    }

    /// It passes to the enemy.
    pub(in crate::engine) fn spend_destiny_point(&mut self, unit: UnitRef<'p>) {
        let side = self[unit].side;
        self[side].destiny -= 1;
        self[side.enemy()].destiny += 1;
    }
}
