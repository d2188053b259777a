//! Skill checks, with whatever the crew, the ship and Destiny add to them.

use super::fight::{Fight, Setup};
use super::mark::Effect;
use super::skip::{Outcome, Skip, require};
use super::turn::Actor;
use super::unit::Status;
use super::{Board, Event};
use crate::dice::{Check, Dice, Roll};
use crate::rules::{Side, Skill, Talent};

impl<'p, S: Setup> Fight<'p, S> {
    #[inline(always)]
    pub(super) fn check(&mut self, actor: Actor<'p>, skill: Skill, modifiers: Check) -> Roll {
        let unit = &self[actor.unit];
        let jostled = Check::setback(unit.status.contains(Status::JOSTLED).into());
        let mut check = actor.role.skill(skill, unit.group_ranks) + modifiers + jostled;
        if S::EXTRAS {
            check += self.help_and_hindrance(actor);
        }
        let roll = self.roll(Some(skill), check);
        if S::EXTRAS && !roll.passed() && self.use_natural_pilot(actor, skill) {
            return self.roll(Some(skill), check);
        }
        roll
    }

    /// For everything but attacks, which are frequent enough to have their own copy.
    #[inline(never)]
    pub(super) fn check_against(&mut self, actor: Actor<'p>, skill: Skill, difficulty: u8) -> Roll {
        self.check(actor, skill, Check::difficulty(difficulty))
    }

    #[inline(never)]
    pub(super) fn piloting_check(&mut self, actor: Actor<'p>, mut modifiers: Check) -> Roll {
        let handling = self[actor.unit].handling();
        modifiers +=
            Check::handling(handling) + Check::remove_setback(actor.role.character().talent(Talent::SkilledJockey));
        if actor.role.is_pilot
            && let Some(Effect::Copiloted(times)) =
                self.take_mark(actor.unit, |effect| matches!(effect, Effect::Copiloted(_)))
        {
            modifiers += Check::downgrade_difficulty(times);
        }
        self.check(actor, Skill::Piloting, modifiers)
    }

    #[inline(always)]
    pub(super) fn roll(&mut self, skill: Option<Skill>, check: Check) -> Roll {
        let roll = self.dice.roll(check);
        self.tell(Event::Rolls { skill, check, roll });
        roll
    }

    #[inline(always)]
    fn help_and_hindrance(&mut self, actor: Actor<'p>) -> Check {
        let status = self[actor.unit].status;
        let mut check = Check::setback(status.contains(Status::DISORIENTED).into());
        if status.contains(Status::MARKED) {
            let by_a_crewmate = |effect| matches!(effect, Effect::Assisted { by } if by != actor.member);
            while self.take_mark(actor.unit, by_a_crewmate).is_some() {
                check.pend(Check::boost(1));
            }
        }
        let side = self[actor.unit].side;
        if std::mem::take(&mut self[actor.member].calls_on_destiny) && self.flip_destiny(side).is_ok() {
            check += Check::upgrade(1);
        }
        check
    }

    fn use_natural_pilot(&mut self, actor: Actor<'p>, skill: Skill) -> bool {
        let rerolls = matches!(skill, Skill::Piloting | Skill::Gunnery)
            && actor.role.character().has(Talent::NaturalPilot)
            && !std::mem::replace(&mut self[actor.member].used_natural_pilot, true);
        if rerolls {
            self.tell(Event::Note(actor.unit, "rerolls, with Natural Pilot"));
        }
        rerolls
    }
}

impl<'p> Board<'p> {
    /// The point is spent only if a check follows in this turn.
    pub(super) fn call_on_destiny(&mut self, actor: Actor<'p>) -> Outcome {
        require(self[self[actor.unit].side].destiny > 0, Skip::NoDestiny)?;
        require(!self[actor.member].calls_on_destiny, Skip::UsedUp)?;
        self[actor.member].calls_on_destiny = true;
        Ok(())
    }

    /// Spends one of the side's Destiny points, which passes to the enemy.
    pub(super) fn flip_destiny(&mut self, side: Side) -> Outcome {
        require(self[side].destiny > 0, Skip::NoDestiny)?;
        self[side].destiny -= 1;
        self[side.enemy()].destiny += 1;
        Ok(())
    }
}
