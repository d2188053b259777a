//! The routine turn. Most scripts, against a target in range, come down to aiming and firing. The plan works that
//! out once, so that such a turn reads no lines and takes no detours. A listener always reads every line, and the
//! tests hold the two ways to the very same fights.

use std::mem::take;

use super::board::{Board, Member, MemberId, Parties, UnitId};
use super::condition::Symbols;
use super::facts::Facts;
use super::fight::{Fight, Setup};
use super::order::Order;
use super::plan::Shot;
use super::purse::Purse;
use super::rote::{Case, Rote};
use super::turn::Actor;
use super::unit::{Status, Unit};
use crate::dice::{Check, Dice, Roll};
use crate::policy::{Action, Maneuver, Spend, Step};
use crate::rules::Zone;

#[derive(Clone, Copy)]
pub struct Routine {
    /// The speeds at which the script comes down to this.
    speeds: Facts,
    pub aim: Check,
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
        unit.is_fighting()
            && !unit.status.intersects(Status::BEAR_ON_ATTACKS | Status::MARKED)
            && self.speeds.has_level(unit.speed)
    }
}

impl<'p, S: Setup> Fight<'p, S> {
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
        let Ok([unit, target]) = units.get_disjoint_mut([own.index(), enemy.index()]) else { return false };
        if target.status.intersects(Status::BEAR_ON_ATTACKS) {
            return false;
        }
        let shot = match role.shots[usize::from(target.entry)].first() {
            Some(shot) if unit.position.abs_diff(target.position) < shot.tireless_within => shot,
            _ => {
                let Some(shot) = role.shot(unit, target, guns, *round, |_| true) else { return false };
                unit.fire(shot, guns, *round, 0);
                shot
            }
        };
        unit.last_fired = shot.mount;
        unit.acted = true;
        unit.attacks += 1;
        let force = &mut forces[unit.side];
        let pending = take(&mut unit.pending) + take(&mut force.pending);
        let shields = Check::setback(target.defense[target.usual_zone]);
        let roll = self.dice.roll(shot.routine_check(unit.group_ranks) + pending + shields);

        let zone = target.usual_zone;
        let (mut case, mut damage, mut parties) = (Case::Miss, 0, Parties { unit, force, target });
        if roll.passed() {
            damage = shot.damage_to(parties.target, roll);
            parties.unit.hits += 1;
            parties.unit.damage_dealt += damage as u32;
            case = Case::of_hit(damage);
            if !parties.target.shrug_off(damage, shot.ion) {
                self.suffer_damage(enemy, damage, shot.ion);
                // Whatever came of the hit needed the whole board.
                let Some(after) = self.parties(own, enemy) else { return true };
                parties = after;
                case = case.unless_gone(parties.target);
            }
        }
        let actor = Actor { role, member: id, unit: own, target: enemy };
        let rote = Rote::begin(role, shot, roll, case, parties);
        if !matches!(rote, Rote::Done) && !self.finish_rote(rote, actor, shot, zone, damage) {
            self.spend_by_the_lists(id, shot, roll, zone, damage);
        }
        if self.upheaval && self[self[own].side.enemy()].ships > 0 && role.routine.retargets {
            self.replace_lost_target(id, shot);
        }
        true
    }

    #[inline(never)]
    fn spend_by_the_lists(&mut self, id: MemberId, shot: &'p Shot<'p>, roll: Roll, zone: Zone, damage: i32) {
        let actor = self.actor(id, self[id].last_target);
        self.note_firing(actor.unit, shot);
        let symbols = Symbols { roll, hit: roll.passed(), ion: shot.ion, damage };
        self.spend(&actor, &mut Purse::new(symbols, Some((shot, zone)), self[actor.target].minion));
    }

    #[inline(always)]
    fn replace_lost_target(&mut self, id: MemberId, shot: &Shot<'_>) {
        let Member { unit, last_target, can_act, .. } = self[id];
        if can_act && !self[last_target].is_fighting() {
            self.note_firing(unit, shot);
            self.choose_target(id, self[unit].side);
        }
    }

    /// Only the rest of its own turn can ask whether a tireless weapon has fired, so that is put off until then.
    fn note_firing(&mut self, unit: UnitId, shot: &Shot<'_>) {
        if shot.tireless_within > 0 {
            self.discharge(unit, shot);
        }
    }
}
