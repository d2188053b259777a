//! Symbols that win or lose a maneuver.

use crate::engine::Choice;
use crate::engine::maneuvers::evasive_maneuvers::EVASIVE;
use crate::engine::maneuvers::stay_on_target::ON_TARGET;
use crate::engine::prelude::*;

/// The free maneuver again, within the limit of two.
pub const MANEUVER: PurchaseRule = PurchaseRule {
    terms: PurchaseTerms::new(Symbols::Advantage(2)),
    allowed: |_, symbols| {
        require(symbols.spent.contains(Spent::FREE_MANEUVER), Skip::NoEffect)?;
        require(!symbols.spent.contains(Spent::TWO_MANEUVERS), Skip::NoManeuverLeft)
    },
    apply: |_, symbols, ()| symbols.spent -= Spent::FREE_MANEUVER,
};

pub const BREAK_AIM: PurchaseRule = PurchaseRule {
    terms: PurchaseTerms::on_target(Symbols::Advantage(3)),
    allowed: |fight, symbols| require(fight[symbols.target].has(Status::ON_TARGET), Skip::NoEffect),
    apply: |fight, symbols, ()| _ = fight.end_effect(symbols.target, &ON_TARGET),
};

pub const SLOW: PurchaseRule = PurchaseRule {
    terms: PurchaseTerms { open_to: the_pilot, ..PurchaseTerms::new(Symbols::Threat(1)) },
    allowed: |fight, symbols| require(fight[symbols.unit()].speed > 0, Skip::TooSlow),
    apply: |fight, symbols, ()| fight.state[symbols.unit()].speed -= 1,
};

/// Evasive Maneuvers or, without that, Stay on Target.
pub const LOSE_MANEUVER: PurchaseRule = PurchaseRule {
    terms: PurchaseTerms::new(Symbols::Threat(1)),
    allowed: |fight, symbols| require(fight[symbols.unit()].has(Status::EVASIVE | Status::ON_TARGET), Skip::NoEffect),
    apply: |fight, symbols, ()| {
        let unit = symbols.unit();
        fight.end_effect(unit, if fight[unit].has(Status::EVASIVE) { &EVASIVE } else { &ON_TARGET });
    },
};

/// The target's pilot makes a maneuver now, which does not count toward their own turn.
pub const TARGET_MANEUVER: PurchaseRule<Choice> = PurchaseRule {
    terms: PurchaseTerms::on_target(Symbols::Threat(2)),
    allowed: |fight, symbols| {
        let turn = free_turn(fight, symbols);
        require(!fight[turn.actor.member].out, Skip::CannotManeuver)?;
        fight.pilot(turn.actor.member).free_maneuver(fight, &turn).ok_or(Skip::NoEffect)
    },
    apply: |fight, symbols, choice| _ = fight.attempt(&mut free_turn(fight, symbols), &choice),
};

fn free_turn<'p>(state: &State<'p>, symbols: &UnspentSymbols<'p>) -> Turn<'p> {
    Turn::new(state.actor(state[symbols.target].pilot(), Some(symbols.unit())), Spent::ACTION)
}
