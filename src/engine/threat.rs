//! Spending threat and Despair.

use super::Event;
use super::condition::Symbols;
use super::facts::Facts;
use super::fight::{Fight, Setup};
use super::mark::Effect;
use super::purse::WHOLE_SYMBOL;
use super::skip::{Outcome, Skip, require};
use super::turn::{Actor, Turn};
use super::unit::{Fate, Status};
use crate::dice::{Check, Roll};
use crate::policy::{Maneuver, Step, Threat};
use crate::rules::{Collision, Component};

#[inline(always)]
pub fn has_bad(roll: Roll) -> bool {
    roll.advantages < 0 || roll.despairs > 0
}

/// In threat if there is enough, else with a Despair.
#[inline(always)]
fn pay(roll: &mut Roll, threat: i16) -> Outcome {
    if -roll.advantages >= threat {
        roll.advantages += threat;
    } else {
        require(roll.despairs > 0, Skip::TooFewSymbols)?;
        roll.despairs -= 1;
    }
    Ok(())
}

impl<'p, S: Setup> Fight<'p, S> {
    #[inline(never)]
    pub(super) fn spend_threat(&mut self, actor: &Actor<'p>, symbols: &mut Symbols) {
        let facts_of = |roll: Roll| Facts::can_pay(-roll.advantages, roll.despairs);
        let mut facts = facts_of(symbols.roll);
        let mut orders = Self::orders(&actor.role.threat).iter();
        while let Some(order) = facts.next_allowed(&mut orders) {
            let mut again = false;
            loop {
                let outcome = self
                    .consider(actor, order, symbols)
                    .and_then(|()| self.suffer(actor, &mut symbols.roll, order.verb));
                if self.conclude(actor, order, again, outcome).is_err() {
                    break;
                }
                if !has_bad(symbols.roll) {
                    return self.pass_over(actor, orders.as_slice());
                }
                again = order.verb == Threat::Strain;
                if !again {
                    break;
                }
            }
            facts = facts_of(symbols.roll);
        }
    }

    #[inline(always)]
    fn suffer(&mut self, actor: &Actor<'p>, roll: &mut Roll, threat: Threat) -> Outcome {
        if threat != Threat::Strain {
            return self.suffer_otherwise(*actor, roll, threat);
        }
        require(self[actor.unit].is_fighting(), Skip::OutOfTheFight)?;
        pay(roll, 1)?;
        self.strain_ship(actor.unit, 1);
        Ok(())
    }

    #[inline(never)]
    fn suffer_otherwise(&mut self, actor: Actor<'p>, roll: &mut Roll, threat: Threat) -> Outcome {
        let Actor { unit, target, member, .. } = actor;
        let target_is_there = require(self[target].is_fighting(), Skip::TargetGone);
        match threat {
            // `suffer` has it.
            Threat::Strain => return Err(Skip::NoEffect),
            Threat::Slow => {
                require(self[unit].speed > 0, Skip::TooSlow)?;
                pay(roll, 1)?;
                self[unit].speed -= 1;
            }
            Threat::LoseManeuver => {
                let running =
                    [Status::EVASIVE, Status::ON_TARGET].into_iter().find(|&it| self[unit].status.contains(it));
                let lost = running.ok_or(Skip::NoEffect)?;
                pay(roll, 1)?;
                self[unit].status -= lost;
            }
            Threat::BoostTarget => {
                target_is_there?;
                pay(roll, 2)?;
                self[target].pending.pend(Check::boost(1));
            }
            Threat::HinderSelf => {
                pay(roll, 2)?;
                self[unit].pending.pend(Check::setback(1));
            }
            Threat::UpgradeNext => {
                pay(roll, WHOLE_SYMBOL)?;
                self[unit].pending.pend(Check::upgrade_difficulty(1));
            }
            Threat::WeaponHit => {
                require(self.has_component(unit, Component::Weapon), Skip::NoEffect)?;
                pay(roll, WHOLE_SYMBOL)?;
                if let Some(effect) = self.component_offline(unit, Component::Weapon) {
                    self.mark(unit, effect, self.for_rounds(1));
                }
            }
            Threat::Collision => {
                require(!matches!(self[unit].fate, Fate::Destroyed | Fate::Escaped), Skip::OutOfTheFight)?;
                pay(roll, WHOLE_SYMBOL)?;
                let other = Some(target).filter(|_| target_is_there.is_ok() && self.distance(unit, target) == 0);
                self.collide(unit, other, Collision::after(roll.passed()));
            }
            Threat::TargetManeuver => {
                target_is_there?;
                let mut left = *roll;
                pay(&mut left, 2)?;
                self.free_maneuver(self.actor(self[target].pilot, unit))?;
                *roll = left;
            }
            Threat::LoseInitiative => {
                require(self.lineup.can_drop_slot(), Skip::NoEffect)?;
                pay(roll, 3)?;
                self.lineup.drop_slot();
                self.tell(Event::Note(unit, "sends its initiative slot to the end of the order"));
            }
            Threat::Expose => {
                require(self[unit].is_fighting(), Skip::OutOfTheFight)?;
                pay(roll, 3)?;
                self.mark(unit, Effect::Exposed, self.until_turn(member, 1));
            }
        }
        Ok(())
    }

    /// The first maneuver of a pilot's script that can be made now. Aiming is no use outside one's own turn.
    fn free_maneuver(&mut self, pilot: Actor<'p>) -> Outcome {
        require(!self[pilot.member].out, Skip::CannotManeuver)?;
        let mut turn = Turn { facts: Facts::NO_ACTION, ..Turn::new(pilot) };
        turn.note_speed(self[pilot.unit].speed);
        self.line_up_shot(&mut turn);
        for order in &pilot.role.script.live {
            if let Step::Maneuver(maneuver) = order.verb
                && !matches!(maneuver, Maneuver::Aim | Maneuver::TrueAim)
                && !turn.facts.intersects(order.ruled_out_by)
                && self.all_hold(&order.tests, &pilot, &Symbols::NONE)
                && self.maneuver(&mut turn, order, maneuver).is_ok()
            {
                return Ok(());
            }
        }
        Err(Skip::NoEffect)
    }
}
