//! The routine turn. Most scripts, against a target in range, come down to aiming and firing. The plan works that
//! out once, so that such a turn reads no lines and takes no detours. A listener always reads every line, and the
//! tests hold the two ways to the very same fights.

use std::mem::take;

use super::board::{Board, MemberId, Parties};
use super::condition::Symbols;
use super::facts::Facts;
use super::fight::{Fight, Setup};
use super::order::Order;
use super::purse::Purse;
use super::rote::Rote;
use super::turn::Actor;
use super::unit::{Status, Unit};
use crate::dice::{Check, Dice};
use crate::policy::{Action, Maneuver, Spend, Step};

#[derive(Clone, Copy)]
pub struct Routine {
    /// The speeds at which the script comes down to this.
    speeds: Facts,
    aim: Check,
    /// More lines follow the attack, so a target that it removes is replaced at once.
    retargets: bool,
}

impl Routine {
    pub const NONE: Self = Self { speeds: Facts::empty(), aim: Check::NONE, retargets: false };

    /// The routine at the highest speed that has one, for all the speeds that share it.
    pub fn of(script: &[Order<Step>], spend: &[Order<Spend>]) -> Self {
        if spend.iter().any(|order| order.verb == Spend::Maneuver) {
            return Self::NONE;
        }
        let at_each_speed = (0..Facts::TOP_LEVEL).rev().filter_map(|speed| Self::at(Facts::level(speed), script));
        let joined = |first: Self, next: Self| {
            let is_alike = (first.aim, first.retargets) == (next.aim, next.retargets);
            Self { speeds: first.speeds | next.speeds.when(is_alike), ..first }
        };
        at_each_speed.reduce(joined).unwrap_or(Self::NONE)
    }

    fn at(speed: Facts, script: &[Order<Step>]) -> Option<Self> {
        let (mut spent, mut aim) = (Facts::empty(), Check::NONE);
        let mut orders = script.iter();
        loop {
            let order = (speed | Facts::IN_RANGE | spent).next_allowed(&mut orders)?;
            match order.is_plain().then_some(order.verb)? {
                Step::Maneuver(Maneuver::Aim) => (spent, aim) = (Facts::NO_FREE_MANEUVER, Check::boost(1)),
                Step::Action(Action::Attack) => {
                    let is_over = orders.all(|later| later.ruled_out_by.intersects(spent | Facts::NO_ACTION));
                    return is_over.then_some(Self { speeds: speed, aim, retargets: !order.is_last });
                }
                _ => return None,
            }
        }
    }

    #[inline(always)]
    fn suits(&self, unit: &Unit<'_>) -> bool {
        unit.is_fighting() && !unit.status.intersects(Status::BEAR_ON_ATTACKS) && self.speeds.has_level(unit.speed)
    }
}

impl<S: Setup> Fight<'_, S> {
    /// False, with nothing done but a target picked, if anything about this turn is out of the ordinary.
    #[inline(always)]
    pub(super) fn take_routine_turn(&mut self, id: MemberId) -> bool {
        let member = &self.board[id];
        let (role, own, mut enemy) = (member.role, member.unit, member.last_target);
        if !role.routine.suits(&self.board[own]) {
            return false;
        }
        if !self.is_fighting(enemy) {
            let Some(target) = self.choose_target(id, self[own].side) else { return false };
            enemy = target;
        }

        let Board { units, guns, forces, round, .. } = &mut self.board;
        let (guns, round) = (guns.as_mut_slice(), *round);
        let Ok([unit, target]) = units.get_disjoint_mut([own.index(), enemy.index()]) else { return false };
        if target.status.intersects(Status::BEAR_ON_ATTACKS) {
            return false;
        }
        let Some(shot) = role.shot(unit, target, guns, round, |_| true) else { return false };

        unit.fire(shot, guns, round, 0);
        unit.acted = true;
        unit.attacks += 1;
        let zone = target.usual_zone;
        let force = &mut forces[unit.side];
        let pending = take(&mut unit.pending) + take(&mut force.pending);
        let skill = role.skill(shot.skill, unit.group_ranks);
        let roll =
            self.dice.roll(skill + shot.check + role.routine.aim + pending + Check::setback(target.defense[zone]));

        let mut symbols = Symbols { roll, hit: roll.passed(), ion: shot.ion, damage: 0 };
        if symbols.hit {
            symbols.damage = shot.damage_to(target, roll);
            unit.hits += 1;
            unit.damage_dealt += symbols.damage as u32;
        }
        let actor = || Actor { role, member: id, unit: own, target: enemy };
        let rote = if !symbols.hit || target.shrug_off(symbols.damage, shot.ion) {
            Rote::begin(role, shot, symbols, Parties { unit, force, target })
        } else {
            self.suffer_damage(enemy, symbols.damage, shot.ion);
            self.begin_rote(actor(), shot, symbols)
        };
        if !self.finish_rote(rote, actor(), shot, zone, symbols.damage) {
            self.spend(&actor(), &mut Purse::new(symbols, Some((shot, zone)), self[enemy].minion));
        }
        if self.upheaval && role.routine.retargets && !self[enemy].is_fighting() && self[id].can_act {
            self.choose_target(id, self[own].side);
        }
        true
    }
}
