//! A crew member's turn: reading the script, and paying for its lines.

use super::board::{MemberId, UnitId};
use super::condition::Symbols;
use super::facts::Facts;
use super::fight::{Fight, Setup};
use super::mark::Moment;
use super::order::{Order, Orders};
use super::plan::{Role, Shot};
use super::purse::{FreeManeuver, Purse};
use super::skip::{Outcome, Skip, require};
use super::unit::{Fate, Status};
use super::{Board, Event, LineRef};
use crate::dice::{Check, Dice};
use crate::policy::{Action, Prefix, Repair, Step, Verb};
use crate::rules::Talent;

/// A crew member, and whom they are dealing with.
#[derive(Clone, Copy)]
pub struct Actor<'p> {
    pub role: &'p Role<'p>,
    pub member: MemberId,
    pub unit: UnitId,
    pub target: UnitId,
}

impl Actor<'_> {
    pub fn at(self, target: UnitId) -> Self {
        Self { target, ..self }
    }

    fn line<V: Verb>(self, order: &Order<V>) -> LineRef {
        LineRef { entry: self.role.entry, crew: self.role.index, list: V::LIST, line: order.line.into() }
    }
}

pub struct Turn<'p> {
    pub actor: Actor<'p>,
    /// What is spent of the turn, and how things stand.
    pub facts: Facts,
    /// What an unnamed `attack` would fire.
    pub shot: Option<&'p Shot<'p>>,
    pub aim: Check,
    pub maneuvers: u8,
    pub made_pilot_maneuver: bool,
    pub made_pilot_action: bool,
    pub used_master_pilot: bool,
    pub used_true_aim: bool,
    /// A failed terrain check has cost it its Fly maneuvers.
    pub cannot_fly: bool,
}

impl<'p> Turn<'p> {
    pub const MAX_MANEUVERS: u8 = 2;

    pub fn new(actor: Actor<'p>) -> Self {
        Self {
            actor,
            facts: Facts::empty(),
            shot: None,
            aim: Check::NONE,
            maneuvers: 0,
            made_pilot_maneuver: false,
            made_pilot_action: false,
            used_master_pilot: false,
            used_true_aim: false,
            cannot_fly: false,
        }
    }

    #[inline(always)]
    pub fn line_up(&mut self, shot: Option<&'p Shot<'p>>) {
        self.shot = shot;
        self.facts -= Facts::IN_RANGE | Facts::OUT_OF_RANGE;
        self.facts |= if shot.is_some() { Facts::IN_RANGE } else { Facts::OUT_OF_RANGE };
    }

    /// To be called when the ship's speed may have changed.
    #[inline(always)]
    pub fn note_speed(&mut self, speed: u8) {
        self.facts = (self.facts - Facts::LEVELS) | Facts::level(speed);
    }

    pub fn has_free_maneuver(&self) -> bool {
        !self.facts.contains(Facts::NO_FREE_MANEUVER)
    }

    pub fn has_action(&self) -> bool {
        !self.facts.contains(Facts::NO_ACTION)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Cost {
    pub system_strain: i32,
    pub crew_strain: i32,
}

impl Cost {
    pub const FREE: Self = Self { system_strain: 0, crew_strain: 0 };
    const PUSH: i32 = 2;
    const SECOND_PILOT_MANEUVER: i32 = 2;
    const MASTER_PILOT: Self = Self { system_strain: 0, crew_strain: 2 };
}

impl<'p> Board<'p> {
    pub(super) fn actor(&self, member: MemberId, target: UnitId) -> Actor<'p> {
        Actor { role: self[member].role, member, unit: self[member].unit, target }
    }
}

impl<'p, S: Setup> Fight<'p, S> {
    #[inline(always)]
    pub(super) fn take_turn(&mut self, member: MemberId) {
        self.dice.hand_to(self.board[member].salt);
        if S::EXTRAS {
            self[member].last_turn = self.round;
        }
        if S::LISTENS || !self.take_routine_turn(member) {
            self.take_whole_turn(member);
        }
        if S::EXTRAS {
            self[member].calls_on_destiny = false;
            self.end_marks_at(self[member].unit, Moment::TurnEnds(member));
        }
    }

    #[inline(never)]
    fn take_whole_turn(&mut self, member: MemberId) {
        let unit = self[member].unit;
        let mut turn = Turn::new(self.actor(member, unit));
        let is_pilot = turn.actor.role.is_pilot;
        self.tell(Event::TurnBegins(member));
        self[unit].acted = true;
        if S::EXTRAS {
            self.end_marks_at(unit, Moment::TurnBegins(member));
        }
        if is_pilot {
            self[unit].expiring = self[unit].status & Status::BY_PILOTS_TURN;
        }
        let opens_with_checks = is_pilot && (S::EXTRAS || self[unit].status.contains(Status::OFF_COURSE));
        if !opens_with_checks || self.fly_the_ship(&mut turn) {
            self.follow_script(&mut turn);
        }
        if is_pilot {
            let unit = &mut self[unit];
            unit.status -= unit.expiring;
        }
    }

    #[inline(always)]
    fn follow_script(&mut self, turn: &mut Turn<'p>) {
        if !self.pick_target(turn) {
            return;
        }
        turn.note_speed(self[turn.actor.unit].speed);
        let mut orders = Self::orders(&turn.actor.role.script).iter();
        while let Some(order) = turn.facts.next_allowed(&mut orders) {
            let outcome = match self.consider(&turn.actor, order, &Symbols::NONE) {
                Ok(()) => self.step(turn, order),
                skipped => skipped,
            };
            if self.conclude(&turn.actor, order, false, outcome).is_err() {
                continue;
            }
            if order.is_last || (self.upheaval && !self.carry_on(turn)) {
                return;
            }
            turn.note_speed(self[turn.actor.unit].speed);
        }
    }

    /// After someone has left the fight. False if the rest of the script is lost.
    #[inline(never)]
    fn carry_on(&mut self, turn: &mut Turn<'p>) -> bool {
        self[turn.actor.member].can_act && (self[turn.actor.target].is_fighting() || self.pick_target(turn))
    }

    #[inline(always)]
    pub(super) fn orders<V>(orders: &Orders<V>) -> &[Order<V>] {
        if S::LISTENS { &orders.written } else { &orders.live }
    }

    /// Begins to read a line: it may be tried if its condition holds.
    #[inline(always)]
    pub(super) fn consider<V: Verb>(&mut self, actor: &Actor<'p>, order: &Order<V>, symbols: &Symbols) -> Outcome {
        self.tell(Event::Reads(actor.line(order)));
        match order.barred {
            Some(reason) if S::LISTENS => Err(reason),
            _ => require(order.tests.is_empty() || self.all_hold(&order.tests, actor, symbols), Skip::ConditionFalse),
        }
    }

    /// Ends the reading of a line. `again` is a further purchase of one that repeats.
    #[inline(always)]
    pub(super) fn conclude<V: Verb>(
        &mut self,
        actor: &Actor<'p>,
        order: &Order<V>,
        again: bool,
        outcome: Outcome,
    ) -> Outcome {
        self.tell(Event::Read { line: actor.line(order), again, outcome });
        outcome
    }

    /// Makes the `attempt` if the line's condition holds.
    pub(super) fn read<V: Verb>(
        &mut self,
        actor: Actor<'p>,
        order: &Order<V>,
        symbols: Symbols,
        attempt: impl FnOnce(&mut Self) -> Outcome,
    ) -> Outcome {
        let outcome = self.consider(&actor, order, &symbols).and_then(|()| attempt(self));
        self.conclude(&actor, order, false, outcome)
    }

    /// Tells a listener that there was nothing to pay for these lines with.
    #[inline(always)]
    pub(super) fn pass_over<V: Verb>(&mut self, actor: &Actor<'p>, orders: &[Order<V>]) {
        for order in orders.iter().filter(|_| S::LISTENS) {
            self.tell(Event::Reads(actor.line(order)));
            let _ = self.conclude(actor, order, false, Err(Skip::NothingToSpend));
        }
    }

    #[inline(always)]
    fn step(&mut self, turn: &mut Turn<'p>, order: &Order<Step>) -> Outcome {
        match (self[turn.actor.unit].fate, order.verb) {
            (Fate::Fighting, _)
            | (Fate::Disabled, Step::Action(Action::DamageControl(Repair::Strain)))
            | (Fate::Wrecked, Step::Action(Action::Restart)) => {}
            _ => return Err(Skip::OutOfTheFight),
        }
        match order.verb {
            Step::Maneuver(maneuver) => self.maneuver(turn, order, maneuver),
            Step::Action(action) => self.act(turn, order, action),
            Step::Destiny => self.call_on_destiny(turn.actor),
        }
    }

    #[inline(always)]
    fn act(&mut self, turn: &mut Turn<'p>, order: &Order<Step>, action: Action) -> Outcome {
        if S::EXTRAS {
            require(!self[turn.actor.unit].status.contains(Status::STAGGERED), Skip::CannotAct)?;
            require(!(action.is_pilot_only() && turn.made_pilot_action), Skip::UsedUp)?;
        }
        require(order.prefix.is_some() || turn.has_action(), Skip::NoActionLeft)?;
        match action {
            Action::Attack | Action::Autofire => self.fire_at_target(turn, order, action),
            _ => self.act_otherwise(turn, order, action),
        }?;
        turn.made_pilot_action |= action.is_pilot_only();
        // With the whole turn spent, only a listener still asks whether the target is in range.
        if S::LISTENS || turn.actor.role.script.has_second_wind || !turn.facts.contains(Facts::NO_TIME) {
            self.line_up_shot(turn);
        }
        Ok(())
    }

    #[inline(never)]
    fn act_otherwise(&mut self, turn: &mut Turn<'p>, order: &Order<Step>, action: Action) -> Outcome {
        let actor = turn.actor;
        let mut pay = |fight: &mut Self| fight.pay_for_action(turn, order);
        match action {
            Action::DamageControl(repair) => self.damage_control(actor, repair, &mut pay),
            Action::ManualRepairs => self.manual_repairs(actor, &mut pay),
            Action::Restart => self.restart(actor, &mut pay),
            Action::Jump => self.jump(actor, &mut pay),
            Action::FullThrottle => self.full_throttle(actor, &mut pay),
            Action::BrilliantEvasion => self.brilliant_evasion(actor, &mut pay),
            Action::BoostShields(zone) => self.boost_shields(actor, zone, &mut pay),
            Action::Copilot => self.copilot(actor, &mut pay),
            Action::PlotCourse => self.plot_course(actor, &mut pay),
            Action::FireDiscipline => self.fire_discipline(actor, &mut pay),
            Action::Slice => self.slice(actor, &mut pay),
            Action::SpoofMissiles => self.spoof_missiles(actor, &mut pay),
            Action::TargetLock => self.target_lock(actor, &mut pay),
            Action::GainAdvantage => self.gain_advantage(turn, order),
            Action::BlanketBarrage => self.blanket_barrage(turn, order),
            Action::Attack | Action::Autofire | Action::ConcentratedBarrage | Action::OverwhelmingBarrage => {
                self.fire_at_target(turn, order, action)
            }
        }
    }

    /// To be called when range, arcs or weapons may have changed.
    #[inline(always)]
    pub(super) fn line_up_shot(&self, turn: &mut Turn<'p>) {
        turn.line_up(self.shot(turn.actor, |_| true));
    }

    #[inline(always)]
    pub(super) fn pay_for_action(&mut self, turn: &mut Turn<'p>, order: &Order<Step>) -> Outcome {
        if S::EXTRAS && order.prefix == Some(Prefix::MasterPilot) {
            require(!turn.used_master_pilot, Skip::UsedUp)?;
            self.may_maneuver(turn, false)?;
            self.pay_for_maneuver(turn, Some(Prefix::Push), false, Cost::MASTER_PILOT)?;
            turn.used_master_pilot = true;
        } else {
            turn.facts |= Facts::NO_ACTION;
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn may_maneuver(&self, turn: &Turn<'p>, pilot_only: bool) -> Outcome {
        let mut stops = Status::TAILSPIN | Status::ENSNARED;
        if pilot_only {
            stops |= Status::ENGINES_DOWN | Status::HELD;
        }
        require(!self[turn.actor.unit].status.intersects(stops), Skip::CannotManeuver)
    }

    /// `cost` is the maneuver's own, on top of what it costs to make one at all.
    #[inline(always)]
    pub(super) fn pay_for_maneuver(
        &mut self,
        turn: &mut Turn<'p>,
        prefix: Option<Prefix>,
        pilot_only: bool,
        mut cost: Cost,
    ) -> Outcome {
        let mut spent = Facts::NO_FREE_MANEUVER;
        if !turn.has_free_maneuver() {
            require(turn.maneuvers < Turn::MAX_MANEUVERS, Skip::NoManeuverLeft)?;
            match prefix {
                Some(Prefix::Push) => cost.crew_strain += Cost::PUSH,
                Some(Prefix::Trade) if turn.has_action() => spent = Facts::NO_ACTION,
                Some(Prefix::Trade) => return Err(Skip::NoActionLeft),
                Some(Prefix::MasterPilot) | None => return Err(Skip::NoManeuverLeft),
            }
        }
        if pilot_only && turn.made_pilot_maneuver {
            require(!self[turn.actor.unit].is_large(), Skip::Silhouette)?;
            cost.system_strain += Cost::SECOND_PILOT_MANEUVER;
        }
        if cost != Cost::FREE {
            self.pay(turn.actor, cost)?;
        }
        turn.facts |= spent;
        turn.maneuvers += 1;
        turn.made_pilot_maneuver |= pilot_only;
        Ok(())
    }

    /// Nobody chooses a cost that takes them, or their ship, past a threshold.
    pub(super) fn can_pay(&self, actor: Actor<'p>, cost: Cost) -> Outcome {
        if cost.crew_strain > 0 {
            require(!actor.role.character().is_minion(), Skip::NotForMinions)?;
            require(cost.crew_strain <= self[actor.member].strain_left(), Skip::CrewStrain)?;
        }
        if cost.system_strain > 0 {
            let unit = &self[actor.unit];
            require(!unit.status.contains(Status::POWER_FLUCTUATIONS), Skip::PowerFluctuations)?;
            require(cost.system_strain <= unit.strain_left(), Skip::SystemStrain)?;
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn pay(&mut self, actor: Actor<'p>, cost: Cost) -> Outcome {
        self.can_pay(actor, cost)?;
        self.strain_member(actor.member, cost.crew_strain);
        self.strain_ship(actor.unit, cost.system_strain);
        Ok(())
    }

    /// Reads the lists after a check of this turn, whose `spend` may buy its free maneuver back.
    #[inline(always)]
    pub(super) fn spend_in_turn(&mut self, turn: &mut Turn<'p>, purse: &mut Purse<'p>) {
        purse.maneuver = match (turn.has_free_maneuver(), turn.maneuvers) {
            (true, _) => FreeManeuver::Unused,
            (false, ..Turn::MAX_MANEUVERS) => FreeManeuver::ForSale,
            (false, _) => FreeManeuver::Gone,
        };
        self.spend(&turn.actor, purse);
        turn.facts.set(Facts::NO_FREE_MANEUVER, purse.maneuver != FreeManeuver::Unused);
    }

    /// Strain from anything but a hit, some of which High-G Training lets the pilot bear.
    #[inline(always)]
    pub(super) fn strain_ship(&mut self, unit: UnitId, mut strain: i32) {
        if S::EXTRAS {
            let pilot = self[unit].pilot;
            let character = self[pilot].role.character();
            // The last point is kept back, so that the talent never leaves a pilot one jolt from being out.
            let spare = if character.is_minion() { 0 } else { (self[pilot].strain_left() - 1).max(0) };
            let borne = strain.min(character.talent(Talent::HighGTraining).into()).min(spare);
            if borne > 0 {
                self.tell(Event::Note(unit, "passes strain to its pilot, with High-G Training"));
            }
            self.strain_member(pilot, borne);
            strain -= borne;
        }
        self.suffer_strain(unit, strain);
    }
}

/// Takes the turn's action, or what Master Pilot puts in its place.
pub type Pay<'f, F> = &'f mut dyn FnMut(&mut F) -> Outcome;
