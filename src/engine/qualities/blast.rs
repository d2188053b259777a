//! Blast.

use crate::engine::house_rules::minion_spillover;
use crate::engine::prelude::*;

/// It catches each other ship that is still flying in the target's group.
pub const BLAST: PurchaseRule<i32> = PurchaseRule {
    terms: PurchaseTerms::on_hit(Symbols::Advantage(2)),
    allowed: |fight, symbols| {
        let raw = i32::from(symbols.rank(Quality::Blast)?) + i32::from(symbols.roll.successes);
        require(fight[symbols.target].flying >= 2, Skip::WrongTarget).map(|()| fight.damage_at(symbols, raw))
    },
    apply: |fight, symbols, damage| hit_ships(fight, symbols, damage, fight[symbols.target].flying - 1),
};

/// On a miss, it catches every ship of the target.
pub const STRAY_BLAST: PurchaseRule<i32> = PurchaseRule {
    terms: PurchaseTerms::on_miss(Symbols::Advantage(3)),
    allowed: |fight, symbols| {
        let damage = fight.damage_at(symbols, symbols.rank(Quality::Blast)?.into());
        require(damage > 0, Skip::NoEffect).map(|()| damage)
    },
    apply: |fight, symbols, damage| hit_ships(fight, symbols, damage, fight[symbols.target].flying),
};

/// All at once, unless damage does not spill over.
fn hit_ships(fight: &mut Fight<'_>, symbols: &UnspentSymbols<'_>, damage: i32, ships: u16) {
    let (hits, damage) = if minion_spillover::is_lost(fight.setup.switches()) {
        (ships, damage)
    } else {
        (1, damage * i32::from(ships))
    };
    for _ in 0..hits {
        if fight[symbols.target].is_fighting() {
            fight.hit(symbols.unit(), symbols.target, damage, symbols.is_ion());
        }
    }
}
