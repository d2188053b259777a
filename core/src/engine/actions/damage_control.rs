//! Damage Control, and manual repairs.

use crate::dice::Roll;
use crate::engine::prelude::*;
use crate::policy::Repair;
use crate::rules::damage_control_difficulty;

/// A ship gets one attempt in a fight, by either action.
static HULL_REPAIR_TRIED: Effect = Effect::marker("no more hull repairs", Repeat::Renews);

pub const DAMAGE_CONTROL: StepRule<Repair> = StepRule {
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
        Argument::Repair(Repair::Strain) => {
            require(state[turn.unit()].strain > 0, Skip::NothingToMend).map(|()| Repair::Strain)
        }
        Argument::Repair(Repair::Hull) => may_repair_hull(state, turn, argument).map(|()| Repair::Hull),
        _ => state.worst_repairable(turn.unit()).map(|_| Repair::Crit).ok_or(Skip::NothingToMend),
    },
    apply: |fight, turn, repair| damage_control(fight, &turn.actor, repair),
};

#[inline(never)]
fn damage_control<'p>(fight: &mut Fight<'p>, actor: &Actor<'p>, repair: Repair) {
    let (id, unit) = (actor.unit, &fight[actor.unit]);
    match repair {
        Repair::Strain => {
            let difficulty = damage_control_difficulty(unit.strain, unit.strain_threshold);
            let roll = repair_check(fight, actor, Skill::Mechanics, difficulty);
            if roll.passed() {
                let removed = if fight.setup.switches()[Switch::DamageControl].differs_from_default() {
                    roll.successes
                } else {
                    1
                };
                let removed = (i32::from(removed) + actor.role.strain_repair_bonus).min(fight[id].strain);
                fight.state[id].strain -= removed;
                fight.state.count_strain(id, StrainSource::Repaired, -removed);
                fight.check_thresholds(id);
            }
        }
        Repair::Hull => {
            let difficulty = damage_control_difficulty(unit.hull, unit.hull_threshold);
            let roll = repair_check(fight, actor, Skill::Mechanics, difficulty);
            repair_hull(fight, actor, roll.successes);
        }
        Repair::Crit => {
            if let Some((hit, damage, difficulty)) = fight.worst_repairable(id)
                && repair_check(fight, actor, Skill::Mechanics, difficulty).passed()
            {
                fight.repair_critical_hit(id, hit, damage);
            }
        }
    }
}

pub const MANUAL_REPAIRS: StepRule = StepRule {
    terms: StepTerms {
        open_to: |seat, argument| named_crew(seat, argument).and(those_who_can_reach_the_hull(seat, argument)),
        ..StepTerms::ACTION
    },
    allowed: may_repair_hull,
    apply: |fight, turn, ()| {
        let roll = repair_check(fight, &turn.actor, Skill::Athletics, HARD);
        repair_hull(fight, &turn.actor, if roll.passed() { one_plus_half_extra_successes(roll).into() } else { 0 });
    },
};

fn repair_check<'p>(fight: &mut Fight<'p>, actor: &Actor<'p>, skill: Skill, difficulty: u8) -> Roll {
    let roll = fight.check_against(actor, skill, difficulty);
    fight.state[actor.member].has_made_a_repair |= roll.passed();
    roll
}

fn may_repair_hull<'p>(state: &State<'p>, turn: &Turn<'p>, _: Argument) -> Outcome {
    require(state[turn.unit()].hull > 0, Skip::NothingToMend)?;
    require(state.effect(turn.unit(), &HULL_REPAIR_TRIED).is_none(), Skip::UsedUp)
}

fn repair_hull<'p>(fight: &mut Fight<'p>, &Actor { unit, role, .. }: &Actor<'p>, points: i16) {
    if points > 0 {
        let removed = i32::from(points) + role.hull_repair_bonus;
        fight.state[unit].hull = (fight[unit].hull - removed).max(0);
        fight.check_thresholds(unit);
    }
    fight.start_effect(unit, HULL_REPAIR_TRIED.lasting(Until::Removed));
}
