//! Barrel Roll: strain takes the pilot's ranks in Piloting off a hit. At rank 2, Improved, it takes them off every hit
//! of that attack. At rank 3, Supreme, a wild attack can hit its own firer.

use crate::engine::combat::shot::Shot;
use crate::engine::prelude::*;

static ROLLING: Effect = Effect::marker("barrel roll", Repeat::Renews);

pub const BARREL_ROLL: ReactionRule = ReactionRule {
    terms: ReactionTerms {
        needs: &[Need::Talent(Talent::BarrelRoll)],
        open_to: |seat, argument| {
            the_pilot(seat, argument).and(require(seat.ship.class.silhouette <= 3, Skip::Silhouette))
        },
        ..ReactionTerms::WHEN_HIT
    },
    allowed: |state, incoming| {
        require(state.effect(incoming.unit(), &ROLLING).is_none(), Skip::UsedUp)?;
        let stopped = state.ranks(incoming.defender.member, Skill::Piloting);
        require(stopped > 0, Skip::NoEffect).map(|()| (Cost::system_strain(3), stopped))
    },
    apply: |fight, incoming| {
        if incoming.defender.role.talent(Talent::BarrelRoll) >= 2 {
            let rolling =
                ROLLING.lasting(Until::Removed).of(fight.ranks(incoming.defender.member, Skill::Piloting) as u8);
            fight.start_effect(incoming.unit(), rolling);
        }
    },
};

/// For ranks 2 and 3.
pub fn add_hooks(hooks: &mut Hooks) {
    hooks.before_reactions.push(|fight, (_, target), damage, ion| {
        ((damage - fight.effect(target, &ROLLING).map_or(0, |it| it.amount.into())).max(0), ion)
    });
    hooks.before_attack.push(|fight, attack, check| {
        fight.end_effect(attack.target, &ROLLING);
        check
    });
    hooks.turn_closes.push(|fight, _| stop_rolling(fight));
    hooks.round_closes.push(stop_rolling);
    hooks.after_attack.push(turn_on_the_attacker);
}

fn stop_rolling(fight: &mut Fight<'_>) {
    fight.unit_refs().for_each(|unit| _ = fight.end_effect(unit, &ROLLING));
}

/// A Despair or three threat, on an attack with Auto-fire, Blast or Guided, is a hit on the attacker at base damage.
fn turn_on_the_attacker<'p>(fight: &mut Fight<'p>, symbols: &mut UnspentSymbols<'p>) {
    let (attacker, target) = (symbols.unit(), &fight[symbols.target]);
    let is_supreme =
        target.is_fighting() && target.silhouette() <= 3 && fight[target.pilot()].role.talent(Talent::BarrelRoll) >= 3;
    let is_wild = |(shot, _): &(&Shot<'_>, _)| {
        [Quality::AutoFire, Quality::Blast, Quality::Guided].into_iter().any(|quality| shot.weapon.has(quality))
    };
    let Some((shot, _)) = symbols.attack.filter(is_wild).filter(|_| is_supreme) else { return };
    let Ok(payment) = Symbols::Threat(3).payment(fight, symbols) else { return };
    symbols.pay(payment);
    fight.tell_of(attacker, UnitEvent::FliesIntoOwnFire);
    let zone = fight.zone_struck(symbols.target, attacker, false);
    let damage = fight.damage_to(attacker, zone, &shot.damage, shot.damage.base);
    fight.credited_to(symbols.target, None, |fight| _ = fight.hit(symbols.target, attacker, damage, shot.damage.ion));
}
