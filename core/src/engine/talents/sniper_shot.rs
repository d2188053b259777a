//! Sniper Shot: the free maneuver and an attack, at up to one band more range for each rank. Each band upgrades the
//! difficulty.

use crate::engine::actions::attack::FIRING;
use crate::engine::combat::shot::Shot;
use crate::engine::prelude::*;
use crate::rules::Range;

pub const SNIPER_SHOT: StepRule<ChosenShot> = StepRule {
    terms: StepTerms { needs: &[Need::Talent(Talent::SniperShot)], needs_a_shot: false, ..FIRING },
    allowed: |state, turn, weapon| {
        require(!turn.spent.contains(Spent::FREE_MANEUVER), Skip::NoManeuverLeft)?;
        state.may_maneuver(turn, false)?;
        let (actor, target) = (&turn.actor, state.target_within(turn, Range::Extreme.distance())?);
        let is_within_reach = |shot: &Shot<'_>| {
            let bands = extra_bands(state, actor.unit, target, shot);
            shot.is_named_by(weapon) && (1..=actor.role.talent(Talent::SniperShot)).contains(&bands)
        };
        state.shot_at(actor, target, 0, is_within_reach).map(|shot| (target, shot)).ok_or(Skip::NoShot)
    },
    apply: |fight, turn, (target, shot)| {
        let count = if turn.spent.contains(Spent::ONE_MANEUVER) { Spent::TWO_MANEUVERS } else { Spent::ONE_MANEUVER };
        turn.spent |= Spent::FREE_MANEUVER | count;
        let dice = Check::upgrade_difficulty(extra_bands(fight, turn.unit(), target, shot));
        fight.special_attack(turn, (target, shot), &AttackKind { dice, ..AttackKind::PLAIN });
    },
};

fn extra_bands<'p>(state: &State<'p>, unit: UnitRef<'p>, target: UnitRef<'p>, shot: &Shot<'_>) -> u8 {
    Range::band_at(state.distance(unit, target)).saturating_sub(shot.weapon.range as u8)
}
