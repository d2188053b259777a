//! Policy lines bound to one crew member: constants folded, names resolved, and hopeless lines marked.

use std::ops::RangeInclusive;

use bitflags::bitflags;

use super::skip::{Outcome, Skip, require};
use crate::policy::{
    Action, Angle, Comparison, Expression, Line, Maneuver, Prefix, React, Repair, Situation, Spend, Stat, Step, Threat,
    Variable, Verb, Whose,
};
use crate::rules::Talent;
use crate::scenario::{Lack, Prerequisite, Seat};
use crate::text::Name;

bitflags! {
    /// Facts that a list's reader keeps at hand, so that most lines are passed over with one comparison.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Gate: u16 {
        const FREE_MANEUVER = 1;
        const ACTION = 1 << 1;
        const IN_RANGE = 1 << 2;
        const OUT_OF_RANGE = 1 << 3;
        const DAMAGED = 1 << 4;
        const MISSED = 1 << 5;
        const TARGET_MINION = 1 << 6;
        /// The symbols left can pay this much.
        const PAYS_TWO = 1 << 7;
        const PAYS_THREE = 1 << 8;
        /// A Triumph, or a Despair.
        const PAYS_ANYTHING = 1 << 9;
    }
}

impl Gate {
    const TIME: Self = Self::FREE_MANEUVER.union(Self::ACTION);
}

/// One list, twice over. Both give the same fight.
pub struct Orders<V> {
    /// Every line, with its whole condition: for an observer who wants to know why each was skipped.
    pub written: Box<[Order<V>]>,
    /// The lines that can ever run, with all that a [`Gate`] can tell moved into it.
    pub live: Box<[Order<V>]>,
    /// Some live line needs neither the free maneuver nor the action.
    has_second_wind: bool,
}

impl<V> Orders<V> {
    /// Whether any line could still run, with only this much of the turn `open`.
    #[inline(always)]
    pub fn may_go_on(&self, open: Gate) -> bool {
        self.has_second_wind || open.intersects(Gate::TIME)
    }
}

pub struct Order<V> {
    pub verb: V,
    pub prefix: Option<Prefix>,
    pub weapon: Option<u16>,
    pub needs: Gate,
    /// All must hold.
    pub tests: Box<[Test]>,
    /// Why it can never run.
    pub barred: Option<Skip>,
    pub line: u16,
    pub is_last: bool,
}

#[derive(Debug, PartialEq)]
pub enum Test {
    /// The usual shape of a condition, which needs no walk of a tree.
    Within(Variable<u16>, RangeInclusive<i32>),
    Holds(Expression<Variable<u16>>),
}

impl Test {
    fn of(condition: Expression<Variable<u16>>) -> Self {
        use Expression::{Compare, Constant, Not, Variable};
        let bounded = match &condition {
            Variable(variable) => Some((*variable, 1..=1)),
            Not(inner) => match **inner {
                Variable(variable) => Some((variable, 0..=0)),
                _ => None,
            },
            Compare(comparison, pair) => match **pair {
                [Variable(variable), Constant(bound)] => whole_numbers(*comparison, bound).map(|span| (variable, span)),
                _ => None,
            },
            _ => None,
        };
        bounded.map_or(Self::Holds(condition), |(variable, span)| Self::Within(variable, span))
    }
}

fn whole_numbers(comparison: Comparison, bound: f64) -> Option<RangeInclusive<i32>> {
    if bound.is_nan() {
        return None;
    }
    let (floor, ceiling) = (bound.floor() as i32, bound.ceil() as i32);
    match comparison {
        Comparison::Less => Some(i32::MIN..=ceiling.saturating_sub(1)),
        Comparison::AtMost => Some(i32::MIN..=floor),
        Comparison::Greater => Some(floor.saturating_add(1)..=i32::MAX),
        Comparison::AtLeast => Some(ceiling..=i32::MAX),
        Comparison::Equal => Some(ceiling..=floor),
        Comparison::Unequal => None,
    }
}

pub struct Compiler<'e> {
    pub seat: Seat<'e>,
    pub is_pilot: bool,
}

impl Compiler<'_> {
    pub fn orders<V: Ordered>(&self, lines: &[Line<V>], wanted: impl Fn(V) -> bool) -> Orders<V> {
        let orders = || {
            let numbered = lines.iter().enumerate().filter(|(_, line)| wanted(line.verb));
            numbered.map(|(number, line)| self.order(line, number, number + 1 == lines.len()))
        };
        let live: Box<[Order<V>]> = orders().filter_map(gated).collect();
        let has_second_wind = live.iter().any(|order| !order.needs.intersects(Gate::TIME));
        Orders { written: orders().collect(), live, has_second_wind }
    }

    fn order<V: Ordered>(&self, line: &Line<V>, number: usize, is_last: bool) -> Order<V> {
        let (verb, prefix) = line.verb.as_learnt(line.prefix, self);
        let lack = self.seat.lack(line).map(|lack| match lack {
            Lack::Weapon(_) => Skip::NoSuchWeapon,
            _ => Skip::Lacking,
        });
        let condition = line.condition.substitute(&mut |variable| self.bind(variable));
        let seated = require(self.is_pilot || prefix != Some(Prefix::MasterPilot), Skip::PilotOnly);
        let never = (condition.settled() == Some(false)).then_some(Skip::ConditionFalse);
        let conjuncts = condition.into_conjuncts().into_iter().filter(|conjunct| conjunct.settled().is_none());
        Order {
            verb,
            prefix,
            weapon: line.weapon.as_ref().and_then(|name| self.weapon_index(name)),
            needs: Gate::empty(),
            tests: conjuncts.map(Test::of).collect(),
            barred: lack.or(seated.and(verb.possible(self)).err()).or(never),
            line: number as u16,
            is_last,
        }
    }

    fn weapon_index(&self, name: &Name) -> Option<u16> {
        self.seat.ship.class.weapons.iter().position(|weapon| weapon.name == *name).map(|index| index as u16)
    }

    fn bind(&self, variable: &Variable<Name>) -> Expression<Variable<u16>> {
        let ship = self.seat.ship;
        Expression::Variable(match *variable {
            Variable::Stat(Whose::Own, Stat::Silhouette) => return Expression::Constant(ship.class.silhouette.into()),
            Variable::Stat(Whose::Own, Stat::Minion) => return Expression::Constant(ship.is_minion().into()),
            Variable::Stat(whose, stat) => Variable::Stat(whose, stat),
            Variable::Defense(whose, zone) => Variable::Defense(whose, zone),
            Variable::Situation(situation) => Variable::Situation(situation),
            Variable::Symbol(symbol) => Variable::Symbol(symbol),
            Variable::Ammo(ref name) => match self.weapon_index(name) {
                Some(weapon) => Variable::Ammo(weapon),
                None => return Expression::Constant(0.0),
            },
        })
    }

    fn nimble(&self) -> Outcome {
        require((1..=4).contains(&self.seat.ship.class.silhouette), Skip::Silhouette)
    }

    fn crewed(&self) -> Outcome {
        require(self.seat.ship.crew.len() > 1, Skip::NoCrewmate)
    }
}

fn gated<V: Ordered>(order: Order<V>) -> Option<Order<V>> {
    if order.barred.is_some() {
        return None;
    }
    let mut needs = order.verb.needs(order.prefix);
    let mut tests = order.tests.into_vec();
    tests.retain(|test| V::gate_for(test).map(|gate| needs |= gate).is_none());
    Some(Order { needs, tests: tests.into(), ..order })
}

/// A verb, as the engine reads it.
pub trait Ordered: Verb + Prerequisite {
    /// What it cannot run without.
    fn needs(self, _prefix: Option<Prefix>) -> Gate {
        Gate::empty()
    }

    /// The gate that says just what `test` does.
    fn gate_for(_test: &Test) -> Option<Gate> {
        None
    }

    /// Whether the ship and the seat allow it at all.
    fn possible(self, _compiler: &Compiler<'_>) -> Outcome {
        Ok(())
    }

    /// The form that this crew member's rank in a talent gives it.
    fn as_learnt(self, prefix: Option<Prefix>, _compiler: &Compiler<'_>) -> (Self, Option<Prefix>) {
        (self, prefix)
    }
}

impl Ordered for Step {
    fn needs(self, prefix: Option<Prefix>) -> Gate {
        match (self, prefix) {
            (Self::Maneuver(_), None) | (Self::Action(_), Some(_)) => Gate::FREE_MANEUVER,
            (Self::Action(Action::Attack | Action::Autofire), None) => Gate::ACTION | Gate::IN_RANGE,
            (Self::Action(_), None) => Gate::ACTION,
            _ => Gate::empty(),
        }
    }

    fn gate_for(test: &Test) -> Option<Gate> {
        match test {
            Test::Within(Variable::Situation(Situation::InRange), span) if *span == (1..=1) => Some(Gate::IN_RANGE),
            Test::Within(Variable::Situation(Situation::InRange), span) if *span == (0..=0) => Some(Gate::OUT_OF_RANGE),
            _ => None,
        }
    }

    fn possible(self, compiler: &Compiler<'_>) -> Outcome {
        let ship = compiler.seat.ship;
        let has_zone = |zone| require(ship.class.zones().contains(&zone), Skip::NoSuchZone);
        let not_minion = || require(!ship.is_minion(), Skip::NotForMinions);
        match self {
            Self::Maneuver(maneuver) => {
                require(compiler.is_pilot || !maneuver.is_pilot_only(), Skip::PilotOnly)?;
                match maneuver {
                    Maneuver::PunchIt | Maneuver::Evasive | Maneuver::StayOnTarget => compiler.nimble(),
                    Maneuver::CloseIn | Maneuver::Withdraw => require(!compiler.seat.switches.chase, Skip::Chase),
                    Maneuver::AngleShields(_) if ship.class.fixed_defense => Err(Skip::NoShields),
                    Maneuver::AngleShields(Angle::To(zone)) => has_zone(zone),
                    Maneuver::Assist => compiler.crewed(),
                    _ => Ok(()),
                }
            }
            Self::Action(action) => {
                require(compiler.is_pilot || !action.is_pilot_only(), Skip::PilotOnly)?;
                match action {
                    Action::GainAdvantage => compiler.nimble(),
                    Action::DamageControl(Repair::Hull) | Action::ManualRepairs => {
                        not_minion().and(require(!compiler.is_pilot || ship.class.silhouette > 3, Skip::NotForThePilot))
                    }
                    Action::DamageControl(_) | Action::Restart => not_minion(),
                    Action::Jump => require(ship.class.hyperdrive, Skip::NoHyperdrive),
                    Action::BoostShields(_) if ship.class.defense.is_zero() => Err(Skip::NoShields),
                    Action::BoostShields(Some(zone)) => has_zone(zone),
                    Action::Copilot | Action::TargetLock => require(!compiler.is_pilot, Skip::NotForThePilot),
                    _ => Ok(()),
                }
            }
            Self::Destiny => Ok(()),
        }
    }

    fn as_learnt(self, prefix: Option<Prefix>, compiler: &Compiler<'_>) -> (Self, Option<Prefix>) {
        match (self, compiler.seat.crew.character.talent(Talent::FullThrottle)) {
            (Self::Maneuver(Maneuver::FullThrottle), 1) => (Self::Action(Action::FullThrottle), None),
            _ => (self, prefix),
        }
    }
}

impl Ordered for Spend {
    fn needs(self, _: Option<Prefix>) -> Gate {
        match self {
            Self::ExtraHit => Gate::DAMAGED | Gate::PAYS_TWO,
            Self::Crit | Self::BigCrit => Gate::DAMAGED,
            Self::Guided => Gate::MISSED | Gate::PAYS_THREE,
            Self::Blast | Self::BoostSelf | Self::Hinder | Self::Maneuver => Gate::PAYS_TWO,
            Self::BreakAim => Gate::PAYS_THREE,
            Self::UpgradeSelf | Self::UpgradeTarget => Gate::PAYS_ANYTHING,
            _ => Gate::empty(),
        }
    }

    fn gate_for(test: &Test) -> Option<Gate> {
        (*test == Test::Within(Variable::Stat(Whose::Target, Stat::Minion), 1..=1)).then_some(Gate::TARGET_MINION)
    }
}

impl Ordered for Threat {
    fn needs(self, _: Option<Prefix>) -> Gate {
        match self {
            Self::BoostTarget | Self::HinderSelf => Gate::PAYS_TWO,
            Self::UpgradeNext | Self::WeaponHit | Self::Collision => Gate::PAYS_ANYTHING,
            _ => Gate::empty(),
        }
    }

    fn possible(self, compiler: &Compiler<'_>) -> Outcome {
        require(compiler.is_pilot || self != Self::Slow, Skip::PilotOnly)
    }
}

impl Ordered for React {
    fn possible(self, compiler: &Compiler<'_>) -> Outcome {
        let silhouette = compiler.seat.ship.class.silhouette;
        let piloted =
            |largest| require(compiler.is_pilot, Skip::PilotOnly).and(require(silhouette <= largest, Skip::Silhouette));
        match self {
            Self::SnapRoll => piloted(compiler.seat.switches.snap_roll.map_or(0, |rule| rule.max_silhouette)),
            Self::BarrelRoll => piloted(3),
            Self::Destiny | Self::Brace | Self::HoldTogether => Ok(()),
        }
    }
}
