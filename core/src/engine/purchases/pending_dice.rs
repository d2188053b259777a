//! Dice and upgrades that wait for someone's next attack or Gain the Advantage.

use crate::engine::prelude::*;

pub const BOOST_ALLY: PurchaseRule = PurchaseRule {
    terms: PurchaseTerms {
        open_to: |seat, _| require(has_allies(seat), Skip::NoCrewmate),
        ..PurchaseTerms::new(Symbols::Advantage(1))
    },
    allowed: |fight, symbols| {
        let unit = &fight[symbols.unit()];
        let is_counted = || unit.is_fighting() && !fight[symbols.actor.member].out;
        let crew = fight[unit.side].crew;
        require(crew > 1 || (crew == 1 && !is_counted()), Skip::NoCrewmate)
    },
    apply: |fight, symbols, ()| {
        let side = fight[symbols.unit()].side;
        fight.state[side].pending.pend(Check::boost(1));
    },
};

fn has_allies(Seat { encounter, ship, .. }: Seat<'_>) -> bool {
    ship.units() * ship.crew.len() > 1 || encounter.ships.iter().filter(|other| other.side == ship.side).count() > 1
}

const fn for_self(price: Symbols, allowed: Allowed) -> PurchaseRule<Check> {
    let terms = PurchaseTerms::new(price);
    PurchaseRule { terms, allowed, apply: |fight, symbols, dice| fight.state[symbols.unit()].pending.pend(dice) }
}

const fn for_target(price: Symbols, allowed: Allowed) -> PurchaseRule<Check> {
    let terms = PurchaseTerms::on_target(price);
    PurchaseRule { terms, allowed, apply: |fight, symbols, dice| fight.state[symbols.target].pending.pend(dice) }
}

/// Never refuses, and returns the dice to add.
type Allowed = for<'p> fn(&Fight<'p>, &UnspentSymbols<'p>) -> Result<Check, Skip>;

const BOOST: Allowed = |_, _| Ok(Check::boost(1));
const SETBACK: Allowed = |_, _| Ok(Check::setback(1));
const UPGRADE: Allowed = |_, _| Ok(Check::upgrade(1));
const DIFFICULTY_UPGRADE: Allowed = |_, _| Ok(Check::upgrade_difficulty(1));

pub const BOOST_SELF: PurchaseRule<Check> = for_self(Symbols::Advantage(2), BOOST);
pub const HINDER: PurchaseRule<Check> = for_target(Symbols::Advantage(2), SETBACK);
pub const UPGRADE_SELF: PurchaseRule<Check> = for_self(Symbols::Triumphs(1), UPGRADE);
pub const UPGRADE_TARGET: PurchaseRule<Check> = for_target(Symbols::Triumphs(1), DIFFICULTY_UPGRADE);

pub const BOOST_TARGET: PurchaseRule<Check> = for_target(Symbols::Threat(2), BOOST);
pub const HINDER_SELF: PurchaseRule<Check> = for_self(Symbols::Threat(2), SETBACK);
pub const UPGRADE_NEXT: PurchaseRule<Check> = for_self(Symbols::Despair, DIFFICULTY_UPGRADE);
