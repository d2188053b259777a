//! Damage Control, and manual repairs.

use crate::engine::prelude::*;
use crate::policy::Repair;
use crate::rules::{CriticalHit, damage_control_difficulty};

/// A ship gets one attempt in a fight, by either action.
static HULL_REPAIR_TRIED: Effect = Effect::marker("no more hull repairs", Repeat::Renews);

#[derive(Clone, Copy)]
pub enum Job {
    Strain,
    Hull,
    CriticalHit(CriticalHit, ActiveEffect, u8),
}

pub const DAMAGE_CONTROL: StepRule<Job> = StepRule {
    terms: StepTerms {
        takes: &[Argument::Repair(Repair::Strain), Argument::Repair(Repair::Hull), Argument::Repair(Repair::Crit)],
        open_to: |seat, argument| match argument {
            Argument::Repair(Repair::Hull) => those_who_can_reach_the_hull(seat, argument),
            _ => not_minion_ships(seat, argument),
        },
        works_when: |fate, argument| fate == Fate::Disabled && argument == Argument::Repair(Repair::Strain),
        ..StepTerms::ACTION
    },
    allowed: |state, turn, argument| match argument {
        Argument::Repair(Repair::Hull) => may_repair_hull(state, turn, argument).map(|()| Job::Hull),
        Argument::Repair(Repair::Crit) => {
            let (hit, damage, difficulty) = state.worst_repairable(turn.unit()).ok_or(Skip::NothingToMend)?;
            Ok(Job::CriticalHit(hit, damage, difficulty))
        }
        _ => require(state[turn.unit()].strain > 0, Skip::NothingToMend).map(|()| Job::Strain),
    },
    apply: |fight, turn, job| damage_control(fight, &turn.actor, job),
};

#[inline(never)]
fn damage_control<'p>(fight: &mut Fight<'p>, actor: &Actor<'p>, job: Job) {
    let (id, unit) = (actor.unit, &fight[actor.unit]);
    let difficulty = match job {
        Job::Strain => damage_control_difficulty(unit.strain, unit.strain_threshold),
        Job::Hull => damage_control_difficulty(unit.hull, unit.hull_threshold),
        Job::CriticalHit(.., difficulty) => difficulty,
    };
    let roll = fight.check_against(actor, Skill::Mechanics, difficulty);
    match job {
        Job::Hull => repair_hull(fight, actor, roll.successes),
        _ if !roll.passed() => {}
        Job::CriticalHit(hit, damage, _) => fight.repair_critical_hit(id, hit, damage),
        Job::Strain => {
            let removed = if fight.setup.switches()[Switch::DamageControl].is_on() { roll.successes } else { 1 };
            let removed = i32::from(removed) + actor.role.strain_repair_bonus;
            let removed = removed.min(fight[id].strain);
            fight.state[id].strain -= removed;
            fight.state.count_strain(id, StrainSource::Repaired, -removed);
            fight.review_thresholds(id);
        }
    }
}

pub const MANUAL_REPAIRS: StepRule = StepRule {
    terms: StepTerms { open_to: those_who_can_reach_the_hull, ..StepTerms::ACTION },
    allowed: may_repair_hull,
    apply: |fight, turn, ()| {
        let roll = fight.check_against(&turn.actor, Skill::Athletics, HARD);
        repair_hull(fight, &turn.actor, if roll.passed() { one_plus_half_extra_successes(roll).into() } else { 0 });
    },
};

fn those_who_can_reach_the_hull(seat: Seat<'_>, argument: Argument) -> Outcome {
    not_minion_ships(seat, argument)?;
    require(!seat.is_pilot() || seat.ship.class.silhouette > 3, Skip::NotForThePilot)
}

fn may_repair_hull<'p>(state: &State<'p>, turn: &Turn<'p>, _: Argument) -> Outcome {
    require(state[turn.unit()].hull > 0, Skip::NothingToMend)?;
    require(state.effect(turn.unit(), &HULL_REPAIR_TRIED).is_none(), Skip::UsedUp)
}

fn repair_hull<'p>(fight: &mut Fight<'p>, &Actor { unit, role, .. }: &Actor<'p>, points: i16) {
    if points > 0 {
        let removed = i32::from(points) + role.hull_repair_bonus;
        fight.state[unit].hull = (fight[unit].hull - removed).max(0);
        fight.review_thresholds(unit);
    }
    fight.start_effect(unit, HULL_REPAIR_TRIED.lasting(Until::Removed));
}
