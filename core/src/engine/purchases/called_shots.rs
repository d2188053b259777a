//! Giving up a hit's damage to take a component offline.

use crate::engine::prelude::*;
use crate::rules::Component;

/// Through the next round.
pub const KNOCK_OUT: PurchaseRule<Component> = PurchaseRule {
    terms: PurchaseTerms { changes_the_hit: true, ..PurchaseTerms::on_hit(Symbols::Advantage(3)) },
    allowed: component,
    apply: |fight, symbols, component| take_offline(fight, symbols, component, fight.for_rounds(1)),
};

/// Until it is repaired.
pub const CRIPPLE: PurchaseRule<Component> = PurchaseRule {
    terms: PurchaseTerms { changes_the_hit: true, ..PurchaseTerms::on_hit(Symbols::Triumphs(2)) },
    allowed: component,
    apply: |fight, symbols, component| take_offline(fight, symbols, component, Until::Removed),
};

fn component<'p>(fight: &Fight<'p>, symbols: &UnspentSymbols<'p>) -> Result<Component, Skip> {
    let component = fight.pilot(symbols.actor.member).component(fight, symbols);
    require(fight.has_component(symbols.target, component), Skip::NoEffect).map(|()| component)
}

fn take_offline<'p>(fight: &mut Fight<'p>, symbols: &mut UnspentSymbols<'p>, component: Component, until: Until) {
    fight.knock_out(symbols.target, component, until);
    (symbols.first_hit, symbols.damage) = (FirstHit::GivenUp, 0);
}
