//! The attack that is worth the most, of all that the crew member can make.

use super::attack::{ATTACK, AUTOFIRE, FIRING};
use super::barrages::{self, CONCENTRATED, OVERWHELMING};
use crate::engine::flow::step::Finding;
use crate::engine::prelude::*;
use crate::engine::specials::Checks;
use crate::engine::{Orders, Step};

pub struct ChosenAttack;

impl Finding for ChosenAttack {
    type Value<'p> = (Firing<'p>, Step);
}

pub const FIRE: StepRule<ChosenAttack> = StepRule {
    terms: StepTerms {
        takes: Argument::NOTHING,
        open_to: |seat, _| require(!seat.crew.mans.is_empty(), Skip::NoShot),
        stands_for: |seat, _| {
            let has_objectives = Orders::of(seat.encounter).has_objectives;
            if seat.crew.policy.presses_on || (has_objectives && seat.is_pilot()) {
                return Some(Step::FireInPassing);
            }
            (!has_objectives && has_one_plain_gun(seat)).then_some(Step::Attack)
        },
        ..FIRING
    },
    allowed: |state, turn, _| {
        best_attack(state, turn, state.target(turn)?).map(|(attack, _)| attack).ok_or(Skip::NoShot)
    },
    apply: fire,
};

/// A pilot who is on the way to an objective takes the best shot at any other enemy meanwhile.
pub const IN_PASSING: StepRule<ChosenAttack> = StepRule {
    terms: StepTerms { takes: &[], needs_a_shot: false, stands_for: |_, _| None, ..FIRE.terms },
    allowed: |state, turn, argument| {
        (FIRE.allowed)(state, turn, argument)
            .or_else(|skip| passing_shot(state, turn).map(|(attack, _)| attack).ok_or(skip))
    },
    apply: |fight, turn, attack| {
        let target = turn.actor.target.replace(attack.0.0);
        fire(fight, turn, attack);
        turn.actor.target = target;
    },
};

#[inline(always)]
fn fire<'p>(fight: &mut Fight<'p>, turn: &mut Turn<'p>, (firing, step): (Firing<'p>, Step)) {
    fight.state.occasion = Some(Checks::Action(step));
    match step {
        Step::Autofire => (AUTOFIRE.apply)(fight, turn, firing),
        Step::ConcentratedBarrage => (CONCENTRATED.apply)(fight, turn, firing),
        Step::OverwhelmingBarrage => (OVERWHELMING.apply)(fight, turn, firing),
        _ => (ATTACK.apply)(fight, turn, firing),
    }
}

fn has_one_plain_gun(Seat { ship, crew, .. }: Seat<'_>) -> bool {
    let is_plain = |&mount: &usize| {
        ship.mounts[mount] == ship.mounts[crew.mans[0]]
            && ship.mounts[mount].battery.is_none()
            && !ship.weapon(mount).has(Quality::AutoFire)
    };
    !crew.mans.is_empty() && crew.mans.iter().all(is_plain)
}

/// With its worth.
#[inline(always)]
fn best_attack<'p>(state: &State<'p>, turn: &Turn<'p>, target: UnitRef<'p>) -> Option<((Firing<'p>, Step), f32)> {
    let (actor, enemy) = (&turn.actor, &state[target]);
    let (shots, distance) = (&actor.role.shots[usize::from(enemy.entry)], state.distance(actor.unit, target));
    for it in state.setup.judgement().prospects(actor.role, enemy.entry.into(), enemy.flying) {
        let (shot, is_barrage) = (&shots[it.shot], !matches!(it.step, Step::Attack | Step::Autofire));
        if state.can_fire(actor.unit, target, distance, shot)
            && !(is_barrage && barrages::slow_enough(state, turn).is_err())
            && !(enemy.has(Status::HELD) && shot.weapon.only_holds())
        {
            return Some((((target, shot), it.step), it.worth));
        }
    }
    None
}

#[inline(never)]
fn passing_shot<'p>(state: &State<'p>, turn: &Turn<'p>) -> Option<((Firing<'p>, Step), f32)> {
    let unit = &state[turn.unit()];
    let others = state.clusters[unit.side.enemy()].all().iter();
    let near = others.filter(|it| it.position().abs_diff(unit.position) <= turn.actor.role.reach);
    near.filter_map(|it| best_attack(state, turn, state.unit(it.first())))
        .max_by(|one, other| one.1.total_cmp(&other.1))
}
