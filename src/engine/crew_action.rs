//! What the crew can do for the ship besides fly, shoot and mend it.

use super::board::UnitId;
use super::fight::{Fight, Setup};
use super::mark::{Effect, Ends};
use super::skip::{Outcome, Skip, require};
use super::turn::{Actor, Cost, Pay};
use crate::dice::{Check, Roll};
use crate::rules::{Component, MAX_DEFENSE, Quality, Range, Skill, Terrain, Weapon, Zone, attack_difficulty};

const AVERAGE: u8 = 2;
const HARD: u8 = 3;

/// One for the pass, and one more for every two extra successes.
fn one_and_more(roll: Roll) -> u8 {
    1 + (roll.extra_successes() / 2) as u8
}

impl<'p, S: Setup> Fight<'p, S> {
    /// Rolls whichever skill gives the crew member the better odds; the first, if it is close.
    fn check_either(&mut self, actor: Actor<'p>, choices: [(Skill, u8); 2]) -> Roll {
        let promise = |(skill, difficulty): (Skill, u8)| {
            (actor.role.skill(skill, self[actor.unit].group_ranks) + Check::difficulty(difficulty))
                .pool()
                .mean_successes()
        };
        let (skill, difficulty) = choices[usize::from(promise(choices[1]) > promise(choices[0]))];
        self.check_against(actor, skill, difficulty)
    }

    pub(super) fn boost_shields(&mut self, actor: Actor<'p>, zone: Option<Zone>, pay: Pay<'_, Self>) -> Outcome {
        const COST: Cost = Cost { system_strain: 1, crew_strain: 0 };
        let unit = &self[actor.unit];
        let threatened = zone.or_else(|| self.zone_threatened(actor.unit, actor.target));
        let zone = threatened.unwrap_or_else(|| unit.defense.lowest(unit.design.zones));
        require(unit.defense[zone] < MAX_DEFENSE, Skip::NoEffect)?;
        self.can_pay(actor, COST)?;
        pay(self)?;
        let roll = self.check_against(actor, Skill::Mechanics, HARD);
        if roll.passed() {
            self.strain_ship(actor.unit, COST.system_strain);
            self.mark(
                actor.unit,
                Effect::DefenseShifted(zone, 1),
                self.until_turn(actor.member, roll.successes as u16),
            );
        }
        Ok(())
    }

    pub(super) fn copilot(&mut self, actor: Actor<'p>, pay: Pay<'_, Self>) -> Outcome {
        require(!self.effects(actor.unit).any(|effect| matches!(effect, Effect::Copiloted(_))), Skip::NoEffect)?;
        pay(self)?;
        let roll = self.piloting_check(actor, Check::difficulty(AVERAGE));
        if roll.passed() {
            self.mark(actor.unit, Effect::Copiloted(roll.successes as u8), Ends::NEVER);
        }
        Ok(())
    }

    pub(super) fn plot_course(&mut self, actor: Actor<'p>, pay: Pay<'_, Self>) -> Outcome {
        require(self.encounter().terrain != Terrain::Clear, Skip::NoEffect)?;
        pay(self)?;
        let roll = self.check_either(actor, [(Skill::Astrogation, AVERAGE), (Skill::Perception, HARD)]);
        if roll.passed() {
            self.mark(actor.unit, Effect::CoursePlotted(roll.successes as u8), self.for_rounds(1));
        }
        Ok(())
    }

    pub(super) fn fire_discipline(&mut self, actor: Actor<'p>, pay: Pay<'_, Self>) -> Outcome {
        pay(self)?;
        let roll = self.check_either(actor, [(Skill::Leadership, HARD), (Skill::Discipline, HARD)]);
        if roll.passed() {
            self.mark(actor.unit, Effect::FireOrders(one_and_more(roll)), Ends::NEVER);
            if roll.advantages >= 3 {
                self.mark(actor.unit, Effect::Raking, self.until_turn(actor.member, 1));
            }
        }
        Ok(())
    }

    pub(super) fn slice(&mut self, actor: Actor<'p>, pay: Pay<'_, Self>) -> Outcome {
        let Actor { unit, target, .. } = actor;
        require(self.distance(unit, target) <= Range::Short.distance(), Skip::TargetTooFar)?;
        pay(self)?;
        let roll = self.check_against(actor, Skill::Computers, HARD);
        if !roll.passed() {
            return Ok(());
        }
        let zone = self.zone_threatened(target, unit).unwrap_or_else(|| self[target].defense.highest());
        self.mark(target, Effect::DefenseShifted(zone, -1), self.for_rounds(roll.successes as u16));
        if roll.triumphs > 0
            && let Some(offline) = self.component_offline(target, Component::Weapon)
        {
            self.mark(target, offline, self.for_rounds(1));
        }
        if roll.advantages >= 2 {
            self.strain_ship(target, 1);
        }
        Ok(())
    }

    pub(super) fn spoof_missiles(&mut self, actor: Actor<'p>, pay: Pay<'_, Self>) -> Outcome {
        pay(self)?;
        let roll = self.check_either(actor, [(Skill::Computers, AVERAGE), (Skill::Vigilance, HARD)]);
        if roll.passed() {
            self.mark(actor.unit, Effect::Spoofing(one_and_more(roll)), self.until_turn(actor.member, 1));
        }
        Ok(())
    }

    pub(super) fn target_lock(&mut self, actor: Actor<'p>, pay: Pay<'_, Self>) -> Outcome {
        let Actor { unit, target, .. } = actor;
        require(self.distance(unit, target) <= Range::Extreme.distance(), Skip::TargetTooFar)?;
        pay(self)?;
        let difficulty = attack_difficulty(self[unit].silhouette(), self[target].design.profile);
        let roll = self.check_against(actor, Skill::Computers, difficulty);
        if roll.passed() {
            self.mark(unit, Effect::TargetLock { target, dice: one_and_more(roll) }, self.until_turn(actor.member, 1));
        }
        Ok(())
    }

    /// What the target's spoofing adds to an attack with `weapon`.
    pub(super) fn spoofing(&self, weapon: &Weapon, target: UnitId) -> Check {
        let upgrades = self.effects(target).find_map(|effect| match effect {
            Effect::Spoofing(upgrades) if weapon.has(Quality::Guided) => Some(upgrades),
            _ => None,
        });
        Check::upgrade_difficulty(upgrades.unwrap_or(0))
    }

    /// The boost dice that fire discipline and a target lock give this attack.
    pub(super) fn help_with_attack(&mut self, actor: Actor<'p>) -> Check {
        let locked = self.effects(actor.unit).find_map(|effect| match effect {
            Effect::TargetLock { target, dice } if target == actor.target && actor.role.is_pilot => Some(dice),
            _ => None,
        });
        let orders = self.take_mark(actor.unit, |effect| matches!(effect, Effect::FireOrders(_)));
        if let Some(Effect::FireOrders(gunners @ 2..)) = orders {
            self.mark(actor.unit, Effect::FireOrders(gunners - 1), Ends::NEVER);
        }
        Check::boost(locked.unwrap_or(0) + u8::from(orders.is_some()))
    }
}
