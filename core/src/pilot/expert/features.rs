//! What an expert looks at in choosing a target, a purchase, a reaction, or who acts next.

use super::weights::{Details, Features, flag, padded, share};
use crate::dice::Check;
use crate::engine::{Actor, Firepower, Incoming, MemberRef, Spend, State, Status, Unit, UnitRef, UnspentSymbols};
use crate::rules::distance_flown;

/// The share of a unit's hull that is left, over all its ships.
pub fn strength(unit: &Unit<'_>) -> f32 {
    let whole = i32::from(unit.size) * unit.hull_threshold + 1;
    flag(unit.flying > 0) * share(whole - unit.hull - i32::from(unit.disabled) * unit.hull_threshold, whole)
}

pub fn target<'p>(
    state: &State<'p>,
    actor: &Actor<'p>,
    id: UnitRef<'p>,
    is_suggested: bool,
    firepower: &Firepower,
) -> Details {
    let (unit, target, distance) = (&state[actor.unit], &state[id], state.distance(actor.unit, id));
    let in_range = state.shot(actor, id, |_| true).is_some();
    let own_move = if actor.role.is_pilot { distance_flown(unit.speed) } else { 0 };
    let (mut damage, mut kill) = (0.0_f32, 0.0_f32);
    for shot in &actor.role.shots[usize::from(target.entry)] {
        if distance <= shot.weapon.range.distance() + own_move && state[unit.gun(shot.mount)].is_usable(state.round) {
            let forecast = state.forecast(actor, id, shot, Check::NONE);
            (damage, kill) = (damage.max(forecast.damage), kill.max(forecast.kill));
        }
    }
    let danger = firepower.peak(state, id, actor.unit).min(1.0).sqrt();
    let mut details: Details = padded([
        flag(is_suggested),
        flag(in_range),
        share(distance as i32, 8),
        kill,
        1.0 - strength(target),
        flag(actor.target == Some(id)),
        flag(state.encounter().sides[target.side].protect == Some(target.entry.into()) || target.spec.is_objective),
        flag(distance <= actor.role.reach + own_move),
        flag(distance == 0),
        damage.min(2.0),
        danger,
        share(target.hull_left(), target.hull_threshold),
        share(target.strain, target.strain_limit),
        share(target.flying.saturating_sub(1), 3),
        flag(target.acted),
        flag(!target.acted) * kill,
        flag(state.has_advantage(actor, id)),
        flag(target.has(Status::EVASIVE)) - flag(target.has(Status::ON_TARGET)),
        flag(target.has(Status::JUMPING)),
        flag(target.advantage_over.is_some()),
    ]);
    // The last four tell the enemy's entries apart.
    details[20 + usize::from(target.entry) % 4] = 1.0;
    details
}

pub fn spending<'p>(state: &State<'p>, symbols: &UnspentSymbols<'p>, firepower: &Firepower) -> Features {
    let (actor, roll) = (symbols.actor(), symbols.roll());
    let (unit, target) = (&state[actor.unit], &state[symbols.target()]);
    let left = if symbols.is_ion() { target.strain_left() } else { target.hull_left() };
    let exposure = firepower.exposure(state, actor.unit, state.placing(actor));
    padded([
        1.0,
        flag(roll.advantages >= 2),
        flag(roll.advantages >= 3),
        flag(roll.advantages >= 4),
        flag(roll.triumphs > 0),
        flag(symbols.is_hit()),
        flag(symbols.is_ion()),
        share(symbols.damage(), left + 1),
        flag(symbols.damage() > left),
        flag(2 * symbols.damage() > left),
        share(symbols.damage(), target.hull_threshold),
        flag(symbols.times_bought(Spend::ExtraHit) > 0),
        flag(target.is_fighting()),
        flag(target.minion),
        flag(target.flying > 1),
        flag(target.flying > 2),
        flag(target.acted),
        flag(target.is_large()),
        1.0 - strength(target),
        share(target.crits_taken as i32, 3),
        flag(state[target.side].ships == 1),
        flag(state.distance(actor.unit, symbols.target()) == 0),
        share(unit.hull, unit.hull_limit),
        share(unit.strain, unit.strain_limit),
        share(state[actor.member].strain, actor.role.character().strain_threshold),
        exposure[0],
        exposure[1],
    ])
}

pub fn reacting<'p>(state: &State<'p>, incoming: &Incoming<'p>, firepower: &Firepower) -> Features {
    let defender = incoming.defender();
    let (unit, damage) = (&state[defender.unit], incoming.damage());
    let left = if incoming.is_ion() { unit.strain_left() } else { unit.hull_left() };
    padded([
        1.0,
        flag(damage > left),
        share(damage, left + 1),
        flag(damage >= 2),
        flag(damage >= 3),
        flag(damage >= 5),
        flag(incoming.is_ion()),
        share(unit.hull, unit.hull_limit),
        share(unit.strain, unit.strain_limit),
        flag(unit.strain_left() < 4),
        share(state[defender.member].strain, defender.role.character().strain_threshold),
        share(state[unit.side].destiny, 3),
        flag(state[unit.side.enemy()].ships == 1),
        defender.target.map_or(0.0, |attacker| firepower.peak(state, attacker, defender.unit).min(1.0)),
    ])
}

/// Of a crew member who could take an initiative slot.
pub fn waiting<'p>(state: &State<'p>, member: MemberRef<'p>, is_suggested: bool, firepower: &Firepower) -> Details {
    let actor = state.actor(member, state[member].target);
    let unit = &state[actor.unit];
    let exposure = firepower.exposure(state, actor.unit, state.placing(&actor));
    let nearest = state.clusters[unit.side.enemy()].distance_from(unit.position).unwrap_or(0);
    padded([
        flag(is_suggested),
        1.0,
        flag(state.round == 1),
        flag(nearest <= actor.role.reach),
        share(nearest as i32, 8),
        1.0 - strength(unit),
        share(unit.hull_left(), unit.hull_threshold),
        flag(unit.acted),
        flag(unit.has(Status::EVASIVE)),
        flag(unit.has(Status::ON_TARGET)),
        flag(unit.has(Status::JUMPING)),
        exposure[0],
        exposure[1],
    ])
}

pub fn component<'p>(state: &State<'p>, target: UnitRef<'p>) -> Features {
    let target = &state[target];
    padded([1.0, flag(target.has(Status::JUMPING)), flag(target.is_large()), flag(target.acted), strength(target)])
}
