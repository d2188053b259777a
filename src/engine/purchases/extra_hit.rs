//! Extra hits, from Linked or Auto-fire.

use crate::engine::prelude::*;

/// Each does the first hit's damage, as it was before any reaction.
pub const EXTRA_HIT: PurchaseRule = PurchaseRule {
    terms: PurchaseTerms { repeats: true, ..PurchaseTerms::on_hit(Symbols::Advantage(2)) },
    allowed: |_, symbols| {
        require(symbols.damage > 0, Skip::NeedsAHit)?;
        require(
            symbols.unlimited_hits || symbols.times_bought(Spend::ExtraHit) < symbols.rank(Quality::Linked)?,
            Skip::UsedUp,
        )
    },
    apply: |fight, symbols, ()| {
        symbols.damaged |= fight.hit(symbols.unit(), symbols.target, symbols.damage, symbols.is_ion())
    },
};
