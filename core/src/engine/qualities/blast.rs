//! Blast.

use crate::engine::house_rules::minion_spillover;
use crate::engine::prelude::*;

pub const PRICE: i16 = 2;
pub const STRAY_PRICE: i16 = 3;

/// It catches each other ship that is still flying in the target's group. With Ordnance Saturation, it catches
/// every enemy at close range to the target.
pub const BLAST: PurchaseRule<(i32, i16)> = PurchaseRule {
    terms: PurchaseTerms::on_hit(Symbols::Advantage(PRICE)),
    allowed: |fight, symbols| {
        let raw = i32::from(symbols.rank(Quality::Blast)?) + i32::from(symbols.roll.successes);
        let catches_others = fight.unit_refs().any(|other| is_saturated(fight, symbols, other));
        require(fight[symbols.target].flying >= 2 || catches_others, Skip::WrongTarget)?;
        Ok((raw, symbols.surcharge(fight, PRICE)?))
    },
    apply: |fight, symbols, (raw, surcharge)| {
        symbols.roll.advantages -= surcharge;
        let Some((shot, _)) = symbols.attack else { return };
        let (target, ships) = (symbols.target, fight[symbols.target].flying.saturating_sub(1));
        hit_ships(fight, symbols, target, fight.damage_at(symbols, raw), ships);
        for other in fight.unit_refs() {
            if is_saturated(fight, symbols, other) {
                let zone = fight.zone_struck(symbols.unit(), other, false);
                hit_ships(
                    fight,
                    symbols,
                    other,
                    fight.damage_to(other, zone, &shot.damage, raw),
                    fight[other].flying.max(1),
                );
            }
        }
    },
};

fn is_saturated<'p>(state: &State<'p>, symbols: &UnspentSymbols<'p>, other: UnitRef<'p>) -> bool {
    symbols.actor.role.talent(Talent::OrdnanceSaturation) > 0
        && other != symbols.target
        && state[other].side == state[symbols.target].side
        && state.is_a_target(other)
        && state.distance(other, symbols.target) == 0
}

/// On a miss, it catches every ship of the target.
pub const STRAY_BLAST: PurchaseRule<(i32, i16)> = PurchaseRule {
    terms: PurchaseTerms::on_miss(Symbols::Advantage(STRAY_PRICE)),
    allowed: |fight, symbols| {
        let damage = fight.damage_at(symbols, symbols.rank(Quality::Blast)?.into());
        require(damage > 0, Skip::NoEffect)?;
        Ok((damage, symbols.surcharge(fight, STRAY_PRICE)?))
    },
    apply: |fight, symbols, (damage, surcharge)| {
        symbols.roll.advantages -= surcharge;
        hit_ships(fight, symbols, symbols.target, damage, fight[symbols.target].flying.max(1))
    },
};

/// All at once, unless damage does not spill over.
fn hit_ships<'p>(fight: &mut Fight<'p>, symbols: &UnspentSymbols<'p>, target: UnitRef<'p>, damage: i32, ships: u16) {
    let (hits, damage) = if minion_spillover::is_lost(fight.setup.switches()) {
        (ships, damage)
    } else {
        (ships.min(1), damage * i32::from(ships))
    };
    for _ in 0..hits {
        if fight.is_a_target(target) {
            fight.hit(symbols.unit(), target, damage, symbols.is_ion());
        }
    }
}
