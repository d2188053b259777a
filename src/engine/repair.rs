//! Damage Control, manual repairs, and restarting a wreck.

use super::board::UnitId;
use super::critical::status_from;
use super::fight::{Fight, Setup};
use super::mark::{Effect, Ends, Mark};
use super::skip::{Outcome, Skip, require};
use super::turn::{Actor, Pay};
use super::unit::Fate;
use crate::policy::Repair;
use crate::rules::{CriticalHit, DamageControl, Skill, Talent, Zone, damage_control_difficulty};

const HARD: u8 = 3;

impl<'p, S: Setup> Fight<'p, S> {
    pub(super) fn damage_control(&mut self, actor: Actor<'p>, repair: Repair, pay: Pay<'_, Self>) -> Outcome {
        let id = actor.unit;
        let unit = &self[id];
        match repair {
            Repair::Strain => {
                let difficulty = damage_control_difficulty(unit.strain, unit.strain_threshold);
                require(unit.strain > 0, Skip::NothingToMend)?;
                pay(self)?;
                let roll = self.check_against(actor, Skill::Mechanics, difficulty);
                if roll.passed() {
                    let per_success = self.switches().damage_control == DamageControl::PerSuccess;
                    let tuned = actor.role.character().talent(Talent::FineTuning);
                    let removed = i32::from(if per_success { roll.successes } else { 1 }) + i32::from(tuned);
                    self[id].strain = (self[id].strain - removed).max(0);
                    self.review_thresholds(id);
                }
            }
            Repair::Hull => {
                let difficulty = damage_control_difficulty(unit.hull, unit.hull_threshold);
                self.begin_hull_repair(id, pay)?;
                let roll = self.check_against(actor, Skill::Mechanics, difficulty);
                self.mend_hull(actor, roll.successes);
            }
            Repair::Crit => {
                let (index, difficulty) = self.worst_repairable(id).ok_or(Skip::NothingToMend)?;
                let worst = self.marks.on(id)[index];
                pay(self)?;
                // The check may use up a crewmate's help, which moves the marks.
                if self.check_against(actor, Skill::Mechanics, difficulty).passed()
                    && let Some(index) = self.marks.on(id).iter().position(|mark| *mark == worst)
                {
                    self.undo_critical(id, index);
                }
            }
        }
        Ok(())
    }

    pub(super) fn manual_repairs(&mut self, actor: Actor<'p>, pay: Pay<'_, Self>) -> Outcome {
        self.begin_hull_repair(actor.unit, pay)?;
        let roll = self.check_against(actor, Skill::Athletics, HARD);
        if roll.passed() {
            self.mend_hull(actor, 1 + roll.extra_successes() / 2);
        }
        Ok(())
    }

    fn begin_hull_repair(&mut self, unit: UnitId, pay: Pay<'_, Self>) -> Outcome {
        require(self[unit].hull > 0, Skip::NothingToMend)?;
        require(!self[unit].tried_hull_repair, Skip::UsedUp)?;
        pay(self)?;
        self[unit].tried_hull_repair = true;
        Ok(())
    }

    fn mend_hull(&mut self, actor: Actor<'p>, points: i16) {
        if points > 0 {
            let removed = i32::from(points) + i32::from(actor.role.character().talent(Talent::SolidRepairs));
            self[actor.unit].hull = (self[actor.unit].hull - removed).max(0);
            self.review_thresholds(actor.unit);
        }
    }

    /// The mark highest on the table, and the difficulty of mending it.
    fn worst_repairable(&self, unit: UnitId) -> Option<(usize, u8)> {
        let repairable = |(index, mark): (usize, &Mark)| {
            // A component crippled by a called shot mends as a Major System Failure does.
            let is_component = matches!(
                mark.effect,
                Effect::WeaponOffline { .. } | Effect::ShieldsOffline | Effect::EnginesOffline | Effect::NoJump
            );
            let crippled = (is_component && mark.ends == Ends::NEVER).then_some(CriticalHit::MajorSystemFailure);
            let hit = mark.critical.or(crippled)?;
            Some((hit, index, hit.repair_difficulty()?))
        };
        let worst = self.marks.on(unit).iter().enumerate().filter_map(repairable).max();
        worst.map(|(_, index, difficulty)| (index, difficulty))
    }

    fn undo_critical(&mut self, id: UnitId, index: usize) {
        let mark = self.remove_mark(id, index);
        let overloaded = self.marks.on(id).iter().any(|mark| mark.critical == Some(CriticalHit::ShieldOverload));
        let unit = &mut self[id];
        if let Some(hit) = mark.critical {
            unit.status -= status_from(hit);
        }
        if let Effect::DefenseLost(lost) = mark.effect
            && !overloaded
        {
            Zone::ALL.into_iter().for_each(|zone| unit.points[zone] += lost[zone]);
            unit.refresh_defense();
        }
    }

    pub(super) fn restart(&mut self, actor: Actor<'p>, pay: Pay<'_, Self>) -> Outcome {
        let id = actor.unit;
        require(self[id].fate == Fate::Wrecked, Skip::NothingToMend)?;
        pay(self)?;
        if self.check_against(actor, Skill::Mechanics, HARD).passed() {
            self[id].hull = self[id].hull_threshold - 1;
            self.mark(id, Effect::Restarted, Ends::NEVER);
            self.meet_fate(id, if self[id].strain_left() < 0 { Fate::Disabled } else { Fate::Fighting });
        }
        Ok(())
    }
}
