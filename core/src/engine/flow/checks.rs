//! Skill checks, with whatever the ship and the crew add to them.

use std::hint::cold_path;

use crate::dice::{Check, Roll};
use crate::engine::combat::shot::Shot;
use crate::engine::specials::rolls::Roller;
use crate::engine::{Actor, Event, Fight, State};
use crate::rules::Skill;

pub const AVERAGE: u8 = 2;
pub const HARD: u8 = 3;

impl<'p> State<'p> {
    /// The crew member's skill, and what their ship's condition adds to any check.
    pub(in crate::engine) fn own_dice(&self, actor: &Actor<'p>, skill: Skill) -> Check {
        let unit = &self[actor.unit];
        actor.role.skill(skill, unit.group_ranks) + unit.figures.checks
    }
}

impl<'p> Fight<'p> {
    /// `check` has the crew member's own dice in it.
    #[inline(always)]
    pub(in crate::engine) fn roll_check(
        &mut self,
        actor: &Actor<'p>,
        skill: Skill,
        shot: Option<&'p Shot<'p>>,
        mut check: Check,
    ) -> Roll {
        if self.hooks.changes_checks {
            cold_path();
            self.each_hook(|it| &it.before_check, |fight, hook| check = hook(fight, actor, skill, check));
            if self.hooks.has_special_rules {
                return self.roll_by_special_rules(Roller { actor: *actor, skill: Some(skill), shot }, check);
            }
        }
        self.roll(Some(skill), check)
    }

    #[inline(always)]
    fn check(&mut self, actor: &Actor<'p>, skill: Skill, modifiers: Check) -> Roll {
        self.roll_check(actor, skill, None, self.own_dice(actor, skill) + modifiers)
    }

    pub(in crate::engine) fn check_against(&mut self, actor: &Actor<'p>, skill: Skill, difficulty: u8) -> Roll {
        self.check(actor, skill, Check::difficulty(difficulty))
    }

    #[inline(always)]
    pub(in crate::engine) fn piloting_check(&mut self, actor: &Actor<'p>, modifiers: Check) -> Roll {
        self.check(actor, Skill::Piloting, modifiers + Check::handling(self[actor.unit].figures.handling))
    }

    /// With the ship's handling, if the skill is Piloting.
    pub(in crate::engine) fn skill_check(&mut self, actor: &Actor<'p>, skill: Skill, modifiers: Check) -> Roll {
        if skill == Skill::Piloting {
            self.piloting_check(actor, modifiers)
        } else {
            self.check(actor, skill, modifiers)
        }
    }

    /// Rolls whichever skill gives more successes on average, or the first of those that are equal.
    pub(in crate::engine) fn check_either(&mut self, actor: &Actor<'p>, choices: &[(Skill, u8)]) -> Roll {
        let mean = |(skill, difficulty)| {
            let check = actor.role.skill(skill, self[actor.unit].group_ranks) + Check::difficulty(difficulty);
            check.pool().mean_successes()
        };
        let better = |best, other| if mean(other) > mean(best) { other } else { best };
        let (skill, difficulty) = choices[1..].iter().copied().fold(choices[0], better);
        self.check_against(actor, skill, difficulty)
    }

    #[inline(always)]
    pub(in crate::engine) fn roll(&mut self, skill: Option<Skill>, check: Check) -> Roll {
        let roll = self.dice.roll(check);
        self.tell(Event::Rolls { skill, check, roll });
        roll
    }
}

/// One for a pass, and one more for every two extra successes.
pub fn one_plus_half_extra_successes(roll: Roll) -> u8 {
    1 + (roll.extra_successes() / 2) as u8
}
