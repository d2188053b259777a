//! Overwhelm Defenses: a miss lowers the zone struck for the rest of the fight, once for each rank.

use crate::engine::actions::slice::WEAKENED;
use crate::engine::prelude::*;
use crate::rules::Zone;

pub const OVERWHELM_DEFENSES: PurchaseRule<Zone> = PurchaseRule {
    terms: PurchaseTerms {
        needs: &[Need::Talent(Talent::OverwhelmDefenses)],
        repeats: true,
        ..PurchaseTerms::on_miss(Symbols::Advantage(2))
    },
    allowed: |fight, symbols| {
        let (_, zone) =
            symbols.attack.filter(|&(_, zone)| fight[symbols.target].defense[zone] > 0).ok_or(Skip::NoEffect)?;
        let ranks = symbols.actor.role.talent(Talent::OverwhelmDefenses);
        require(symbols.times_bought(Spend::OverwhelmDefenses) < ranks, Skip::UsedUp).map(|()| zone)
    },
    apply: |fight, symbols, zone| {
        fight.start_effect(symbols.target, WEAKENED.lasting(Until::Removed).on(Subject::Zone(zone)))
    },
};
