//! Gain the Advantage.

use crate::engine::UnitId;
use crate::engine::maneuvers::evasive_maneuvers;
use crate::engine::prelude::*;
use crate::engine::talents::form_on_me;
use crate::rules::advantage_difficulty;

pub const GAIN_THE_ADVANTAGE: StepRule<ChosenUnit> = StepRule {
    terms: StepTerms {
        open_to: silhouette_1_to_4,
        hooks: |hooks| {
            hooks.before_attack.push(ignore_evasion);
            hooks.round_closes.push(end_advantages);
        },
        ..StepTerms::PILOT_ACTION
    },
    allowed: |state, turn, _| {
        require(state[turn.unit()].maneuvering_speed() >= 4, Skip::TooSlow)?;
        let is_genesys = state.encounter().follows_genesys(Switch::Actions);
        let target = state.target_within(turn, if is_genesys { u32::MAX } else { state.encounter().point_blank() })?;
        require(!is_genesys || state[turn.unit()].advantage_over != Some(target), Skip::NoEffect)?;
        require(!state[turn.unit()].has(Status::HELD), Skip::CannotManeuver)?;
        Ok(target)
    },
    apply: gain_the_advantage,
};

fn gain_the_advantage<'p>(fight: &mut Fight<'p>, turn: &mut Turn<'p>, target: UnitRef<'p>) {
    let unit = turn.unit();
    let turns_the_tables = fight[target].advantage_over == Some(unit);
    let mut difficulty = advantage_difficulty(fight[unit].speed, fight[target].speed);
    if turns_the_tables {
        let is_genesys = fight.encounter().follows_genesys(Switch::Actions);
        difficulty += if is_genesys { 1 } else { *fight.duels.successes(unit.id(), target.id()) };
    }
    let modifiers = Check::difficulty(difficulty) + fight.state.take_pending(unit);
    let roll = fight.piloting_check(&turn.actor, modifiers);
    if roll.passed() {
        let successes = fight.duels.successes(unit.id(), target.id());
        *successes = (*successes + 1).min(Check::MAX_DIFFICULTY);
        if turns_the_tables {
            fight.lose_advantage(target);
        }
        fight.take_advantage(unit, target);
        if turn.actor.role.talent(Talent::FormOnMe) > 0 {
            form_on_me::share(fight, &turn.actor, target);
        }
    }
    fight.spend(turn, &mut UnspentSymbols::new(turn, target, roll, None));
}

/// Attacks with the advantage ignore the Evasive Maneuvers of both ships. They also pick the zone, in `zones.rs`.
fn ignore_evasion<'p>(fight: &mut Fight<'p>, attack: &Attack<'p>, mut check: Check) -> Check {
    if fight.has_advantage(&attack.actor, attack.target) {
        for unit in [attack.actor.unit, attack.target] {
            check -= evasive_maneuvers::DICE * fight[unit].has(Status::EVASIVE).into();
        }
    }
    check
}

fn end_advantages(fight: &mut Fight<'_>) {
    for unit in fight.unit_refs() {
        if fight[unit].advantage_through <= fight.round {
            fight.lose_advantage(unit);
        }
    }
}

impl<'p> Fight<'p> {
    /// Through the next round, or in Genesys until it is countered.
    pub(in crate::engine) fn take_advantage(&mut self, unit: UnitRef<'p>, target: UnitRef<'p>) {
        self.lose_advantage(unit);
        let through = if self.encounter().follows_genesys(Switch::Actions) { u16::MAX } else { self.round + 1 };
        (self.state[unit].advantage_over, self.state[unit].advantage_through) = (Some(target), through);
        self.state[target].advantages_against += 1;
        self.tell_of(unit, UnitEvent::GainsAdvantage { over: target.id(), through });
    }

    pub(in crate::engine) fn lose_advantage(&mut self, holder: UnitRef<'p>) {
        if let Some(pursued) = self[holder].advantage_over {
            self.state[holder].advantage_over = None;
            self.state[pursued].advantages_against -= 1;
            self.tell_of(holder, UnitEvent::LosesAdvantage);
        }
    }
}

/// How often each pair of units has gained the advantage over one another, in order of pair.
#[derive(Default)]
pub struct Duels(Vec<([UnitId; 2], u8)>);

impl Duels {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    fn successes(&mut self, one: UnitId, other: UnitId) -> &mut u8 {
        let pair = [one.min(other), one.max(other)];
        let index = self.0.binary_search_by_key(&pair, |&(pair, _)| pair).unwrap_or_else(|index| {
            self.0.insert(index, (pair, 0));
            index
        });
        &mut self.0[index].1
    }
}
