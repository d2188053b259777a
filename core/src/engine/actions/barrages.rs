//! The three barrages that a battery may fire.

use super::attack::FIRING;
use crate::engine::combat::shot::Shot;
use crate::engine::prelude::*;
use crate::rules::Range;

const BARRAGE: StepTerms = StepTerms { needs: &[Need::Battery], ..FIRING };

pub(super) fn slow_enough<'p>(state: &State<'p>, turn: &Turn<'p>) -> Outcome {
    require(state[turn.unit()].speed <= 3, Skip::TooFast)
}

fn aim_battery<'p>(state: &State<'p>, turn: &Turn<'p>, weapon: Argument) -> Result<Firing<'p>, Skip> {
    slow_enough(state, turn)?;
    state.choose_shot(turn, weapon, Some(|shot| shot.battery.is_some()))
}

/// On a hit, one advantage adds the number of guns to the damage.
pub const CONCENTRATED: StepRule<ChosenShot> = StepRule {
    terms: BARRAGE,
    allowed: |state, turn, weapon| {
        require(state[state.target(turn)?].is_large(), Skip::WrongTarget)?;
        aim_battery(state, turn, weapon)
    },
    apply: |fight, turn, shot| {
        fight.special_attack(turn, shot, &AttackKind { before_hit: Some(concentrate), ..AttackKind::PLAIN })
    },
};

fn concentrate<'p>(fight: &mut Fight<'p>, symbols: &mut UnspentSymbols<'p>) {
    if let Some((shot, _)) = symbols.attack.filter(|_| symbols.roll.advantages >= 1) {
        symbols.roll.advantages -= 1;
        symbols.damage = fight.damage_plus(symbols, shot.battery.unwrap_or(1).into());
        fight.tell_of(symbols.unit(), UnitEvent::ConcentratesBarrage);
    }
}

/// On a hit, each advantage hits one more ship that is near the target, and no smaller.
pub const OVERWHELMING: StepRule<ChosenShot> = StepRule {
    terms: BARRAGE,
    allowed: aim_battery,
    apply: |fight, turn, shot| {
        fight.special_attack(turn, shot, &AttackKind { after_hit: Some(spread), ..AttackKind::PLAIN })
    },
};

fn spread<'p>(fight: &mut Fight<'p>, symbols: &mut UnspentSymbols<'p>, ships_before: u16) {
    let Some((shot, _)) = symbols.attack else { return };
    let (attacker, target) = (symbols.unit(), symbols.target);
    let raw = shot.damage.with(symbols.roll);
    for other in fight.unit_refs() {
        let is_caught = fight[other].side == fight[target].side
            && fight[other].silhouette() >= fight[target].silhouette()
            && fight.distance(other, target) <= Range::Short.distance();
        let ships = if other == target { ships_before.saturating_sub(1) } else { fight[other].flying.max(1) };
        for _ in 0..if is_caught { ships } else { 0 } {
            if symbols.roll.advantages >= 1 && fight.is_a_target(other) {
                symbols.roll.advantages -= 1;
                fight.tell_of(other, UnitEvent::CaughtInBarrage);
                let zone = fight.zone_struck(attacker, other, false);
                fight.hit(attacker, other, fight.damage_to(other, zone, &shot.damage, raw), shot.damage.ion);
            }
        }
    }
}

static BLANKET_BARRAGE: Effect = Effect::marker("blanket barrage", Repeat::Renews);

/// It is aimed at nobody, so it needs a battery that is ready, whatever its range and arcs.
pub const BLANKET: StepRule<usize> = StepRule {
    terms: StepTerms {
        needs_a_shot: false,
        keeps_aim: false,
        hooks: |hooks| {
            hooks.before_attack.push(|fight, attack, check| {
                let blanket = blanket_against(fight, attack.actor.unit, attack.target);
                check + Check::upgrade_difficulty(blanket.map_or(0, |(_, upgrades)| upgrades))
            });
            hooks.after_attack.push(fly_through);
        },
        ..BARRAGE
    },
    allowed: |state, turn, weapon| {
        slow_enough(state, turn)?;
        let is_ready = |shot: &Shot<'_>| {
            let is_usable = state[state[turn.unit()].gun(shot.mount)].is_usable(state.round);
            shot.battery.is_some() && !shot.weapon.only_holds() && shot.is_named_by(weapon) && is_usable
        };
        let rank = state.weapons(&turn.actor).iter().position(is_ready).ok_or(Skip::NoShot)?;
        let is_own =
            |it: &ActiveEffect| matches!(it.subject, Subject::Gunner(gunner, _) if gunner == turn.actor.member.id());
        require(state.effect(turn.unit(), &BLANKET_BARRAGE).is_none_or(is_own), Skip::NoEffect)?;
        Ok(rank)
    },
    apply: |fight, turn, rank| {
        let Actor { unit, member, .. } = turn.actor;
        let shot = &fight.weapons(&turn.actor)[rank];
        let gun = fight.state.fire(unit, shot);
        fight.state.gun_counts_mut(gun).blanket_barrages += 1;
        let roll = fight.check_against(&turn.actor, shot.skill, AVERAGE);
        if roll.passed() {
            let blanket = BLANKET_BARRAGE.lasting(Until::TurnEnds(member.id(), fight.round + 1));
            fight.start_effect(
                unit,
                blanket.on(Subject::Gunner(member.id(), shot.mount)).of(1 + (roll.advantage() / 2) as u8),
            );
        }
    },
};

/// The mount and the upgrades of the barrage that the attacker must fly through.
fn blanket_against<'p>(state: &State<'p>, attacker: UnitRef<'p>, target: UnitRef<'p>) -> Option<(u16, u8)> {
    let blanket = state.effect(target, &BLANKET_BARRAGE).filter(|_| !state[attacker].is_large())?;
    if let Subject::Gunner(_, mount) = blanket.subject { Some((mount, blanket.amount)) } else { None }
}

/// A Despair is a hit on the attacker at the barrage's base damage; failing that, two threat are one at half.
fn fly_through<'p>(fight: &mut Fight<'p>, symbols: &mut UnspentSymbols<'p>) {
    let (attacker, target) = (symbols.unit(), symbols.target);
    let Some((mount, _)) = blanket_against(fight, attacker, target) else { return };
    let (damage, roll) = (fight[target].ship().weapon(mount.into()).damage(), &mut symbols.roll);
    let raw = if roll.despairs > 0 {
        roll.despairs -= 1;
        damage.base
    } else if roll.threat() >= 2 {
        roll.advantages += 2;
        (damage.base + 1) / 2
    } else {
        return;
    };
    fight.tell_of(attacker, UnitEvent::EntersBlanketBarrage);
    let zone = fight.zone_struck(target, attacker, false);
    let dealt = fight.damage_to(attacker, zone, &damage, raw);
    fight.credited_to(target, Some(mount), |fight| _ = fight.hit(target, attacker, dealt, damage.ion));
}
