//! Buying a Critical Hit.

use crate::engine::combat::critical_hits::CriticalHitSource;
use crate::engine::prelude::*;
use crate::rules::CriticalHit;

pub const CRIT: PurchaseRule = PurchaseRule {
    terms: PurchaseTerms { repeats: true, ..PurchaseTerms::on_hit(Symbols::CritRating) },
    allowed: one_for_each_hit,
    apply: |fight, symbols, ()| inflict(fight, symbols, 0),
};

/// Each further time that the price can be paid adds to the roll.
pub const BIG_CRIT: PurchaseRule = PurchaseRule {
    terms: PurchaseTerms::on_hit(Symbols::CritRating),
    allowed: one_for_each_hit,
    apply: |fight, symbols, ()| {
        let mut bonus = 0;
        while fight.rolls_critical_hits(symbols.target)
            && let Ok(payment) = Symbols::CritRating.payment(fight, symbols)
        {
            symbols.pay(payment);
            bonus += CriticalHit::STEP;
        }
        inflict(fight, symbols, bonus);
    },
};

#[inline]
fn one_for_each_hit<'p>(_: &Fight<'p>, symbols: &UnspentSymbols<'p>) -> Outcome {
    require(symbols.damaged, Skip::NeedsAHit)?;
    let bought = symbols.times_bought(Spend::Crit) + symbols.times_bought(Spend::BigCrit);
    require(bought <= symbols.times_bought(Spend::ExtraHit), Skip::UsedUp)
}

#[inline(never)]
fn inflict<'p>(fight: &mut Fight<'p>, symbols: &UnspentSymbols<'p>, bonus: i32) {
    let Some((shot, zone)) = symbols.attack else { return };
    let gun = fight[symbols.unit()].gun(shot.mount);
    fight.state.gun_counts_mut(gun).critical_hits += 1;
    let component = fight.pilot(symbols.actor.member).component(fight, symbols);
    fight.critical_hit(
        symbols.target,
        CriticalHitSource { bonus: bonus + shot.crit_bonus + fight.hit_changes.crit_roll, zone: Some(zone), component },
    );
}
