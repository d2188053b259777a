//! Extra hits, from Linked or Auto-fire.

use crate::engine::prelude::*;

pub const PRICE: i16 = 2;

/// Each does the first hit's damage, as it was before any reaction.
pub const EXTRA_HIT: PurchaseRule<i16> = PurchaseRule {
    terms: PurchaseTerms { repeats: true, ..PurchaseTerms::on_hit(Symbols::Advantage(PRICE)) },
    allowed: |fight, symbols| {
        require(symbols.damage > 0, Skip::NeedsAHit)?;
        if symbols.unlimited_hits {
            return symbols.surcharge(fight, PRICE);
        }
        require(symbols.times_bought(Spend::ExtraHit) < symbols.rank(Quality::Linked)?, Skip::UsedUp).map(|()| 0)
    },
    apply: |fight, symbols, surcharge| {
        symbols.roll.advantages -= surcharge;
        symbols.damaged |= fight.hit(symbols.unit(), symbols.target, symbols.damage, symbols.is_ion())
    },
};
