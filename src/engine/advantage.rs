//! Gain the Advantage.

use super::Board;
use super::board::UnitId;
use super::condition::Symbols;
use super::fight::{Fight, Setup};
use super::order::Order;
use super::purse::Purse;
use super::skip::{Outcome, Skip, require};
use super::turn::{Actor, Turn};
use super::unit::Status;
use crate::dice::Check;
use crate::policy::Step;
use crate::rules::advantage_difficulty;

const LEAST_SPEED: u8 = 4;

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

impl<'p, S: Setup> Fight<'p, S> {
    pub(super) fn gain_advantage(&mut self, turn: &mut Turn<'p>, order: &Order<Step>) -> Outcome {
        let actor @ Actor { unit, target, .. } = turn.actor;
        require(self[unit].speed >= LEAST_SPEED, Skip::TooSlow)?;
        require(self.distance(unit, target) == 0, Skip::TargetTooFar)?;
        require(!self[unit].status.contains(Status::HELD), Skip::CannotManeuver)?;
        self.pay_for_action(turn, order)?;
        let turns_the_tables = self[target].advantage_over == Some(unit);
        let mut difficulty = advantage_difficulty(self[unit].speed, self[target].speed);
        if turns_the_tables {
            difficulty += *self.duels.successes(unit, target);
        }
        let modifiers = Check::difficulty(difficulty) + self.take_pending(unit);
        let roll = self.piloting_check(actor, modifiers);
        if roll.passed() {
            let successes = self.duels.successes(unit, target);
            *successes = (*successes + 1).min(Check::MAX_DIFFICULTY);
            if turns_the_tables {
                self.drop_advantage(target);
            }
            self.drop_advantage(unit);
            self[unit].advantage_over = Some(target);
            self[unit].status |= Status::HAS_ADVANTAGE;
            self[unit].advantage_through = self.round + 1;
            self[target].pursuers += 1;
        }
        let mut purse = Purse::new(Symbols { roll, ..Symbols::NONE }, None, self[target].minion);
        self.spend_in_turn(turn, &mut purse);
        Ok(())
    }
}

impl<'p> Board<'p> {
    #[inline(always)]
    pub(super) fn drop_advantage(&mut self, holder: UnitId) {
        if let Some(pursued) = self[holder].advantage_over.take() {
            self[holder].status -= Status::HAS_ADVANTAGE;
            self[pursued].pursuers -= 1;
        }
    }

    pub(super) fn end_advantages(&mut self) {
        for unit in self.unit_ids() {
            if self[unit].advantage_through <= self.round {
                self.drop_advantage(unit);
            }
        }
    }

    /// An enemy with the advantage over the actor's unit: the target, if it is one.
    pub(super) fn pursuer(&self, actor: Actor<'p>) -> Option<UnitId> {
        if self[actor.unit].pursuers == 0 {
            return None;
        }
        std::iter::once(actor.target)
            .chain(self.unit_ids())
            .find(|&enemy| self[enemy].advantage_over == Some(actor.unit))
    }
}
