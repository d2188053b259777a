//! The routine turn. Most scripts come down to aiming and firing at a target in range, and closing in on one that is
//! not. The plan works that out once, so that such a turn reads no lines and takes no detours. A listener always reads
//! every line, and the tests hold the two ways to the very same fights.

use std::mem::take;
use std::slice::Iter;

use super::board::{Board, Member, MemberId, Parties, UnitId};
use super::condition::Symbols;
use super::facts::Facts;
use super::fight::{Fight, Setup};
use super::order::Order;
use super::plan::{Design, Shot};
use super::purse::Purse;
use super::rote::{Case, Rote};
use super::turn::Actor;
use super::unit::{Status, Unit};
use crate::dice::{Check, Dice, Roll};
use crate::policy::{Action, Maneuver, Repair, Spend, Step};
use crate::rules::Zone;

#[derive(Clone, Copy)]
pub struct Routine {
    /// The speeds at which the script comes down to this.
    speeds: Facts,
    /// Those of them at which, out of range, it closes in and then fires if it can.
    closing_speeds: Facts,
    aim: Check,
    /// More lines follow the attack, so a target that it removes is replaced at once.
    retargets: bool,
}

impl Routine {
    pub const NONE: Self =
        Self { speeds: Facts::empty(), closing_speeds: Facts::empty(), aim: Check::NONE, retargets: false };

    /// The routine at the highest speed that has one, for all the speeds that share it.
    pub fn of(script: &[Order<Step>], spend: &[Order<Spend>]) -> Self {
        if spend.iter().any(|order| order.verb == Spend::Maneuver) {
            return Self::NONE;
        }
        let at = |speed| {
            let routine = Self::in_range(Facts::level(speed), Facts::empty(), script.iter())?;
            let closes_in = speed > 0 && routine.closes_in(script) == Some(true);
            Some(Self { closing_speeds: routine.speeds.when(closes_in), ..routine })
        };
        let joined = |first: Self, next: Self| {
            if (first.aim, first.retargets) != (next.aim, next.retargets) {
                return first;
            }
            Self {
                speeds: first.speeds | next.speeds,
                closing_speeds: first.closing_speeds | next.closing_speeds,
                ..first
            }
        };
        (0..Facts::TOP_LEVEL).rev().filter_map(at).reduce(joined).unwrap_or(Self::NONE)
    }

    fn in_range(speed: Facts, mut spent: Facts, mut orders: Iter<'_, Order<Step>>) -> Option<Self> {
        let mut aim = Check::NONE;
        loop {
            let order = (speed | Facts::IN_RANGE | spent).next_allowed(&mut orders)?;
            match order.is_plain().then_some(order.verb)? {
                Step::Maneuver(Maneuver::Aim) => (spent, aim) = (Facts::NO_FREE_MANEUVER, Check::boost(1)),
                Step::Action(Action::Attack) => {
                    let is_over = orders.all(|later| later.ruled_out_by.intersects(spent | Facts::NO_ACTION));
                    return is_over.then_some(Self { speeds: speed, aim, retargets: !order.is_last, ..Self::NONE });
                }
                _ => return None,
            }
        }
    }

    /// For a routine of one speed. Still out of range, the script may only mend strain, which a ship may not have.
    fn closes_in(&self, script: &[Order<Step>]) -> Option<bool> {
        let mut orders = script.iter();
        let first = (self.speeds | Facts::OUT_OF_RANGE).next_allowed(&mut orders)?;
        let arrived = Self::in_range(self.speeds, Facts::NO_FREE_MANEUVER, orders.clone())?;
        let short = self.speeds | Facts::OUT_OF_RANGE | Facts::NO_FREE_MANEUVER;
        let is_idle = |order: &Order<Step>| {
            order.ruled_out_by.intersects(short) || order.verb == Step::Action(Action::DamageControl(Repair::Strain))
        };
        let closes_in = first.is_plain() && first.verb == Step::Maneuver(Maneuver::CloseIn);
        Some(closes_in && arrived.retargets == self.retargets && orders.all(is_idle))
    }

    #[inline(always)]
    fn suits(&self, unit: &Unit<'_>) -> bool {
        unit.is_fighting()
            && !unit.status.intersects(Status::BEAR_ON_ATTACKS | Status::MARKED)
            && self.speeds.has_level(unit.speed)
    }
}

enum Attempt {
    Fired,
    OutOfRange,
    Unusual,
}

impl<'p, S: Setup> Fight<'p, S> {
    /// False, with nothing done but a target picked, if anything about this turn is out of the ordinary.
    #[inline(always)]
    pub(super) fn take_routine_turn(&mut self, member: MemberId) -> bool {
        let mut actor = self.actor(member, self[member].last_target);
        if !actor.role.routine.suits(&self[actor.unit]) {
            return false;
        }
        let must_choose = !self.is_fighting(actor.target);
        if must_choose {
            let Some(target) = self.choose_target(member, self[actor.unit].side) else { return false };
            actor.target = target;
        }
        match self.attack_by_routine(actor, actor.role.routine.aim) {
            Attempt::Fired => true,
            Attempt::OutOfRange => self.close_in_by_routine(member, must_choose),
            Attempt::Unusual => false,
        }
    }

    #[inline(always)]
    fn is_plain_target(target: &Unit<'_>) -> bool {
        let Design { reacts_to_attacks, reacts_to_hits, .. } = target.design;
        let has_extras =
            || !target.is_fighting() || target.status.contains(Status::MARKED) || *reacts_to_attacks || *reacts_to_hits;
        !(target.status.intersects(Status::BEAR_ON_ATTACKS) || (S::EXTRAS && has_extras()))
    }

    #[inline(never)]
    fn close_in_by_routine(&mut self, member: MemberId, has_chosen: bool) -> bool {
        let mut actor = self.actor(member, self[member].last_target);
        let unit = &self[actor.unit];
        if unit.strain > 0 || !actor.role.routine.closing_speeds.has_level(unit.speed) {
            return false;
        }
        if !has_chosen {
            let Some(target) = self.choose_target(member, unit.side) else { return false };
            if target != actor.target {
                actor.target = target;
                if !Self::is_plain_target(&self[target]) || self.shot(actor, |_| true).is_some() {
                    return false;
                }
            }
        }
        if self.distance(actor.unit, actor.target) == 0 {
            return false;
        }
        self[actor.unit].acted = true;
        self.close_in(actor.unit, actor.target);
        self.attack_by_routine(actor, Check::NONE);
        true
    }

    #[inline(always)]
    fn attack_by_routine(&mut self, actor: Actor<'p>, aim: Check) -> Attempt {
        let Board { units, guns, forces, round, .. } = &mut self.board;
        let Ok([unit, target]) = units.get_disjoint_mut([actor.unit.index(), actor.target.index()]) else {
            return Attempt::Unusual;
        };
        if !Self::is_plain_target(target) {
            return Attempt::Unusual;
        }
        let shot = match actor.role.shots[usize::from(target.entry)].first() {
            Some(shot) if unit.position.abs_diff(target.position) < shot.tireless_within => shot,
            _ => {
                let Some(shot) = actor.role.shot(unit, target, guns, *round, |_| true) else {
                    return Attempt::OutOfRange;
                };
                unit.fire(shot, guns, *round, 0);
                shot
            }
        };
        (unit.last_fired, unit.acted) = (shot.mount, true);
        unit.attacks += 1;
        let (force, zone) = (&mut forces[unit.side], target.usual_zone);
        let pending = take(&mut unit.pending) + take(&mut force.pending);
        let roll =
            self.dice.roll(shot.skilled(unit.group_ranks) + aim + pending + Check::setback(target.defense[zone]));

        let (mut case, mut damage, mut parties) = (Case::Miss, 0, Parties { unit, force, target });
        if roll.passed() {
            damage = shot.damage_to(parties.target, roll);
            parties.unit.hits += 1;
            parties.unit.damage_dealt += damage as u32;
            case = Case::of_hit(damage);
            if !parties.target.shrug_off(damage, shot.ion) {
                self.suffer_damage(actor.target, damage, shot.ion);
                let Some(after) = self.parties(actor.unit, actor.target) else { return Attempt::Fired };
                (case, parties) = (case.unless_gone(after.target), after);
            }
        }
        let rote = Rote::begin(actor.role, shot, roll, case, parties);
        if !matches!(rote, Rote::Done) && !self.finish_rote(rote, actor, shot, zone, damage) {
            self.spend_by_the_lists(actor.member, shot, roll, zone, damage);
        }
        let goes_on = || S::EXTRAS || self[self[actor.unit].side.enemy()].ships > 0;
        if self.upheaval && goes_on() && actor.role.routine.retargets {
            self.replace_lost_target(actor.member, shot);
        }
        Attempt::Fired
    }

    #[inline(never)]
    fn spend_by_the_lists(&mut self, member: MemberId, shot: &'p Shot<'p>, roll: Roll, zone: Zone, damage: i32) {
        let actor = self.actor(member, self[member].last_target);
        self.note_firing(actor.unit, shot);
        let symbols = Symbols { roll, hit: roll.passed(), ion: shot.ion, damage };
        self.spend(&actor, &mut Purse::new(symbols, Some((shot, zone)), self[actor.target].minion));
    }

    #[inline(always)]
    fn replace_lost_target(&mut self, member: MemberId, shot: &Shot<'_>) {
        let Member { unit, last_target, can_act, .. } = self[member];
        if can_act && !self[last_target].is_fighting() {
            self.note_firing(unit, shot);
            self.choose_target(member, self[unit].side);
        }
    }

    /// Only the rest of its own turn can ask whether a tireless weapon has fired, so that is put off until then.
    fn note_firing(&mut self, unit: UnitId, shot: &Shot<'_>) {
        if shot.tireless_within > 0 {
            self.discharge(unit, shot);
        }
    }
}
