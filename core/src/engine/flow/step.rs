//! Maneuvers and actions: what a rule of this kind states, and what it costs to make one at all.

use super::costs::Cost;
use super::skip::{Outcome, Skip, require};
use crate::dice::Check;
use crate::engine::model::hooks::Hooks;
use crate::engine::model::seat::{anyone, named_crew};
use crate::engine::specials::Checks;
use crate::engine::state::{Fate, State, Status, UnitRef};
use crate::engine::talents::master_pilot;
use crate::engine::{Fight, Need, Seat, Spent, Step, StrainSource, Turn};
use crate::policy::{Argument, Prefix};
use crate::rules::{Talent, keywords};

const PUSH: Cost = Cost::crew_strain(2);
const SECOND_PILOT_MANEUVER: Cost = Cost::system_strain(2);

/// A maneuver or an action. `allowed` changes nothing, and gives `apply` whatever it has found out.
pub struct StepRule<F: Finding = ()> {
    pub terms: StepTerms,
    pub allowed: for<'p> fn(&State<'p>, &Turn<'p>, Argument) -> Result<F::Value<'p>, Skip>,
    pub apply: for<'p> fn(&mut Fight<'p>, &mut Turn<'p>, F::Value<'p>),
}

/// What `allowed` hands to `apply`. Any plain value will do. The trait is for those that borrow from the setup.
pub trait Finding {
    type Value<'p>;
}

impl<T: Copy> Finding for T {
    type Value<'p> = T;
}

/// What a rule that picks a unit finds.
pub struct ChosenUnit;

impl Finding for ChosenUnit {
    type Value<'p> = UnitRef<'p>;
}

#[derive(Clone, Copy)]
pub struct StepTerms {
    pub time: Time,
    pub pilot_only: bool,
    pub once_a_turn: bool,
    /// It aims, or attacks. Any other maneuver or action loses the dice of aiming.
    pub keeps_aim: bool,
    /// It is never allowed unless the target is in range.
    pub needs_a_shot: bool,
    pub takes: &'static [Argument],
    pub needs: &'static [Need],
    pub open_to: fn(Seat<'_>, Argument) -> Outcome,
    /// On top of its time.
    pub cost: for<'p> fn(&State<'p>, &Turn<'p>) -> Cost,
    /// What the system strain of that cost is counted as.
    pub strain_source: StrainSource,
    /// Whether the crew of a ship with this fate, which is out of the fight, can make it.
    pub works_when: fn(Fate, Argument) -> bool,
    /// Another rule that the same verb stands for, in this seat.
    pub stands_for: fn(Seat<'_>, Argument) -> Option<Step>,
    pub hooks: fn(&mut Hooks),
}

keywords! {
    pub enum Time { Maneuver, Action, Incidental }
}

impl Time {
    pub(in crate::engine) fn is_paid_by(self, prefix: Prefix) -> bool {
        self == if prefix == Prefix::MasterPilot { Self::Action } else { Self::Maneuver }
    }

    fn ruled_out_by(self, prefix: Option<Prefix>) -> Spent {
        match (self, prefix) {
            (Self::Maneuver, None) => Spent::FREE_MANEUVER,
            (Self::Action, None) => Spent::ACTION,
            _ => Spent::empty(),
        }
    }
}

impl StepTerms {
    pub const MANEUVER: Self = Self {
        time: Time::Maneuver,
        pilot_only: false,
        once_a_turn: false,
        keeps_aim: false,
        strain_source: StrainSource::Other,
        needs_a_shot: false,
        takes: Argument::NOTHING,
        needs: &[],
        open_to: anyone,
        cost: |_, _| Cost::FREE,
        works_when: |_, _| false,
        stands_for: |_, _| None,
        hooks: |_| (),
    };
    pub const PILOT_MANEUVER: Self = Self { pilot_only: true, ..Self::MANEUVER };
    pub const ACTION: Self = Self { time: Time::Action, ..Self::MANEUVER };
    pub const CREW_ACTION: Self = Self { open_to: named_crew, ..Self::ACTION };
    pub const PILOT_ACTION: Self = Self { pilot_only: true, ..Self::ACTION };
    pub const INCIDENTAL: Self = Self { time: Time::Incidental, ..Self::MANEUVER };
}

/// A step that is open to some seat, with its argument and the way to pay for it.
#[derive(Clone, Copy)]
pub struct Choice {
    step: Step,
    argument: Argument,
    prefix: Option<Prefix>,
    entry: &'static StepEntry,
    attempt: Attempt,
}

impl Choice {
    pub fn new(seat: Seat<'_>, step: Step, argument: Argument, prefix: Option<Prefix>) -> Result<Self, Skip> {
        // A prefix asks for a maneuver or an action, and so not for something free in its place.
        let stand_in = (step.entry().terms.stands_for)(seat, argument);
        let step = stand_in.filter(|it| prefix.is_none() || it.time() != Time::Incidental).unwrap_or(step);
        let prefix = prefix.filter(|&prefix| step.time().is_paid_by(prefix));
        if prefix == Some(Prefix::MasterPilot) {
            require(seat.has(Need::Talent(Talent::MasterPilot), argument), Skip::Lacking)?;
            require(seat.is_pilot(), Skip::PilotOnly)?;
        }
        seat.allows(step, argument)?;
        let entry = step.entry();
        Ok(Self { step, argument, prefix, entry, attempt: entry.attempts[usize::from(prefix.is_some())] })
    }

    pub fn step(&self) -> Step {
        self.step
    }

    pub fn argument(&self) -> Argument {
        self.argument
    }

    pub fn prefix(&self) -> Option<Prefix> {
        self.prefix
    }

    /// Whether it is sure not to be allowed once this is `spent`. A minion has no strain to push with.
    pub fn is_ruled_out(&self, spent: Spent, is_minion: bool) -> bool {
        let is_second = spent.contains(Spent::FREE_MANEUVER);
        let has_no_second = match self.prefix {
            Some(Prefix::Trade) => spent.intersects(Spent::TWO_MANEUVERS | Spent::ACTION),
            Some(Prefix::Push) => is_minion || spent.contains(Spent::TWO_MANEUVERS),
            _ => false,
        };
        spent.intersects(self.step.time().ruled_out_by(self.prefix)) || (is_second && has_no_second)
    }

    pub fn needs_a_shot(&self) -> bool {
        self.entry.terms.needs_a_shot
    }
}

/// What a choice takes, as things stand.
#[derive(Clone, Copy)]
pub struct Price {
    pub spends: Spent,
    pub cost: Cost,
}

/// A [`StepRule`] of any kind. `step!` makes one.
pub struct StepEntry {
    pub terms: StepTerms,
    pub price: for<'p> fn(&State<'p>, &Turn<'p>, &Choice) -> Result<Price, Skip>,
    /// For a choice without a prefix, and for one with.
    pub attempts: [Attempt; 2],
}

type Attempt = for<'p> fn(&mut Fight<'p>, &mut Turn<'p>, &Choice) -> Outcome;

/// Each rule gets its own copy of the two functions below, from which the compiler drops the terms that it lacks.
macro_rules! step {
    ($rule:path) => {{
        fn price<'p>(state: &State<'p>, turn: &Turn<'p>, choice: &Choice) -> Result<Price, Skip> {
            $rule.check::<true>(state, turn, choice).map(|(price, _)| price)
        }
        fn attempt<'p, const PREFIXED: bool>(fight: &mut Fight<'p>, turn: &mut Turn<'p>, choice: &Choice) -> Outcome {
            $rule.attempt::<PREFIXED>(fight, turn, choice)
        }
        StepEntry { terms: $rule.terms, price, attempts: [attempt::<false>, attempt::<true>] }
    }};
}
pub(in crate::engine) use step;

impl<F: Finding> StepRule<F> {
    #[inline(always)]
    pub(in crate::engine) fn check<'p, const PREFIXED: bool>(
        &self,
        state: &State<'p>,
        turn: &Turn<'p>,
        choice: &Choice,
    ) -> Result<(Price, F::Value<'p>), Skip> {
        let (terms, unit) = (&self.terms, &state[turn.unit()]);
        require(unit.is_fighting() || (terms.works_when)(unit.fate, choice.argument), Skip::OutOfTheFight)?;
        let prefix = choice.prefix.filter(|_| PREFIXED);
        let has_time = || !turn.spent.intersects(terms.time.ruled_out_by(prefix));
        match terms.time {
            Time::Maneuver => {
                state.may_maneuver(turn, terms.pilot_only)?;
                require(has_time(), Skip::NoManeuverLeft)?;
            }
            Time::Action => {
                require(!unit.has(Status::NO_ACTIONS), Skip::CannotAct)?;
                require(!(terms.pilot_only && turn.spent.contains(Spent::PILOT_ACTION)), Skip::UsedUp)?;
                require(has_time(), Skip::NoActionLeft)?;
            }
            Time::Incidental => {}
        }
        require(!(terms.once_a_turn && turn.used & choice.step.bit() != 0), Skip::UsedUp)?;
        let found = (self.allowed)(state, turn, choice.argument)?;
        let mut price = match terms.time {
            Time::Maneuver => state.price_of_maneuver(turn, prefix, terms.pilot_only)?,
            Time::Action if prefix.is_some() => master_pilot::price(state, turn)?,
            Time::Action => Price { spends: Spent::ACTION, cost: Cost::FREE },
            Time::Incidental => Price { spends: Spent::empty(), cost: Cost::FREE },
        };
        if terms.time == Time::Action && terms.pilot_only {
            price.spends |= Spent::PILOT_ACTION;
        }
        price.cost += (terms.cost)(state, turn);
        state.can_pay(&turn.actor, price.cost)?;
        Ok((price, found))
    }

    #[inline(always)]
    pub(in crate::engine) fn attempt<'p, const PREFIXED: bool>(
        &self,
        fight: &mut Fight<'p>,
        turn: &mut Turn<'p>,
        choice: &Choice,
    ) -> Outcome {
        let (price, found) = self.check::<PREFIXED>(fight, turn, choice)?;
        if !PREFIXED && price.cost != Cost::FREE {
            // The other copy pays, which leaves this one with no call to make room for.
            return (choice.entry.attempts[1])(fight, turn, choice);
        }
        turn.spent |= price.spends;
        if self.terms.once_a_turn {
            turn.used |= choice.step.bit();
        }
        if self.terms.time != Time::Incidental && !self.terms.keeps_aim {
            fight.state[turn.actor.member].aim = Check::NONE;
        }
        let own_strain = (self.terms.cost)(fight, turn).system_strain;
        if PREFIXED {
            fight.pay_for_step(&turn.actor, price.cost, own_strain, self.terms.strain_source);
        }
        if self.terms.time == Time::Action {
            fight.state.occasion = Some(Checks::Action(choice.step));
        }
        (self.apply)(fight, turn, found);
        if self.terms.time == Time::Action {
            turn.forget_shot();
            fight.state.occasion = None;
        }
        Ok(())
    }
}

impl<'p> State<'p> {
    /// What the choice would take now, or why it is not allowed.
    pub fn price(&self, turn: &Turn<'p>, choice: &Choice) -> Result<Price, Skip> {
        (choice.entry.price)(self, turn, choice)
    }

    pub(in crate::engine) fn may_maneuver(&self, turn: &Turn<'p>, pilot_only: bool) -> Outcome {
        let stops = if pilot_only { Status::NO_MANEUVERS | Status::NO_PILOT_MANEUVERS } else { Status::NO_MANEUVERS };
        require(!self[turn.unit()].has(stops), Skip::CannotManeuver)
    }

    pub(in crate::engine) fn price_of_maneuver(
        &self,
        turn: &Turn<'p>,
        prefix: Option<Prefix>,
        pilot_only: bool,
    ) -> Result<Price, Skip> {
        let (spent, unit) = (turn.spent, &self[turn.unit()]);
        let count = if spent.contains(Spent::ONE_MANEUVER) { Spent::TWO_MANEUVERS } else { Spent::ONE_MANEUVER };
        let mut price = Price { spends: count | Spent::FREE_MANEUVER, cost: Cost::FREE };
        if spent.contains(Spent::FREE_MANEUVER) {
            require(!spent.contains(Spent::TWO_MANEUVERS), Skip::NoManeuverLeft)?;
            if prefix == Some(Prefix::Trade) {
                require(!spent.contains(Spent::ACTION), Skip::NoActionLeft)?;
                require(!unit.has(Status::NO_ACTIONS), Skip::CannotAct)?;
                price.spends |= Spent::ACTION;
            } else {
                price.cost = PUSH;
            }
        }
        if pilot_only {
            price.spends |= Spent::PILOT_MANEUVER;
            if spent.contains(Spent::PILOT_MANEUVER) {
                require(!unit.is_large(), Skip::Silhouette)?;
                price.cost += SECOND_PILOT_MANEUVER;
            }
        }
        Ok(price)
    }
}

impl<'p> Fight<'p> {
    /// Pays for the choice and applies it, if the rules allow it.
    #[inline]
    pub fn attempt(&mut self, turn: &mut Turn<'p>, choice: &Choice) -> Outcome {
        (choice.attempt)(self, turn, choice)
    }
}
