//! Policy lines bound to one crew member: constants folded, names resolved, and hopeless lines marked.

use std::ops::RangeInclusive;

use super::facts::Facts;
use super::skip::{Outcome, Skip, require};
use crate::policy::{
    Action, Angle, Comparison, Expression, Line, Maneuver, Prefix, React, Repair, Situation, Spend, Stat, Step, Threat,
    Variable, Verb, Whose,
};
use crate::rules::{Quality, Talent};
use crate::scenario::{Lack, Prerequisite, Seat};
use crate::text::Name;

/// One list, twice over. Both give the same fight.
pub struct Orders<V> {
    /// Every line, with its whole condition: for an observer who wants to know why each was skipped.
    pub written: Box<[Order<V>]>,
    /// The lines that can ever run, with all that [`Facts`] can tell taken out of their conditions.
    pub live: Box<[Order<V>]>,
    /// Some live line can run with neither the free maneuver nor the action left.
    pub has_second_wind: bool,
}

pub struct Order<V> {
    pub verb: V,
    pub prefix: Option<Prefix>,
    pub weapon: Option<u16>,
    pub ruled_out_by: Facts,
    /// All must hold.
    pub tests: Box<[Test]>,
    /// Why it can never run.
    pub barred: Option<Skip>,
    pub line: u16,
    pub is_last: bool,
}

impl<V> Order<V> {
    /// Whether the facts alone decide that it is tried, and in its simplest form.
    pub fn is_plain(&self) -> bool {
        self.tests.is_empty() && self.prefix.is_none() && self.weapon.is_none()
    }
}

#[derive(Debug, PartialEq)]
#[repr(u8)]
pub enum Test {
    /// The usual shapes of a condition, which need no walk of a tree.
    Own {
        stat: Stat,
        least: i32,
        most: i32,
    },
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
        match bounded {
            Some((self::Variable::Stat(Whose::Own, stat), span)) => {
                Self::Own { stat, least: *span.start(), most: *span.end() }
            }
            Some((variable, span)) => Self::Within(variable, span),
            None => Self::Holds(condition),
        }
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
    /// Anyone else on the side has a turn.
    pub has_allies: bool,
}

impl Compiler<'_> {
    pub fn orders<V: Ordered>(&self, lines: &[Line<V>], wanted: impl Fn(V) -> bool) -> Orders<V> {
        let orders = || {
            let numbered = lines.iter().enumerate().filter(|(_, line)| wanted(line.verb));
            numbered.map(|(number, line)| self.order(line, number, number + 1 == lines.len()))
        };
        let live: Box<[Order<V>]> = orders().filter_map(streamlined).collect();
        let has_second_wind = live.iter().any(|order| !order.ruled_out_by.intersects(Facts::NO_TIME));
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
            ruled_out_by: Facts::empty(),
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

fn streamlined<V: Ordered>(order: Order<V>) -> Option<Order<V>> {
    if order.barred.is_some() {
        return None;
    }
    let mut ruled_out_by = order.verb.ruled_out_by(order.prefix);
    let mut tests = order.tests.into_vec();
    tests.retain(|test| V::facts_against(test).map(|facts| ruled_out_by |= facts).is_none());
    Some(Order { ruled_out_by, tests: tests.into(), ..order })
}

/// A verb, as the engine reads it.
pub trait Ordered: Verb + Prerequisite {
    /// Facts under which it is sure to be skipped.
    fn ruled_out_by(self, _prefix: Option<Prefix>) -> Facts {
        Facts::empty()
    }

    /// The facts under which `test` fails, if they alone decide it.
    fn facts_against(_test: &Test) -> Option<Facts> {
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
    fn ruled_out_by(self, prefix: Option<Prefix>) -> Facts {
        match (self, prefix) {
            (Self::Maneuver(_), None) => Facts::NO_FREE_MANEUVER,
            (Self::Action(Action::Attack | Action::Autofire), None) => Facts::NO_ACTION | Facts::OUT_OF_RANGE,
            (Self::Action(_), None) => Facts::NO_ACTION,
            _ => Facts::empty(),
        }
    }

    fn facts_against(test: &Test) -> Option<Facts> {
        match test {
            Test::Within(Variable::Situation(Situation::InRange), span) => {
                Some(Facts::IN_RANGE.when(!span.contains(&1)) | Facts::OUT_OF_RANGE.when(!span.contains(&0)))
            }
            &Test::Own { stat: Stat::Speed, least, most } => Some(Facts::levels_outside(&(least..=most))),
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
    fn ruled_out_by(self, _: Option<Prefix>) -> Facts {
        match self {
            Self::ExtraHit => Facts::MISS | Facts::levels_below(2),
            Self::Crit | Self::BigCrit => Facts::MISS,
            Self::Guided => Facts::HIT | Facts::levels_below(3),
            Self::Blast | Self::Hinder | Self::BoostSelf | Self::Maneuver => Facts::levels_below(2),
            Self::BreakAim => Facts::levels_below(3),
            Self::UpgradeSelf | Self::UpgradeTarget => Facts::levels_below(Facts::TOP_LEVEL),
            _ => Facts::empty(),
        }
    }

    fn facts_against(test: &Test) -> Option<Facts> {
        (*test == Test::Within(Variable::Stat(Whose::Target, Stat::Minion), 1..=1)).then_some(Facts::TARGET_NOT_MINION)
    }

    fn possible(self, compiler: &Compiler<'_>) -> Outcome {
        match self {
            Self::BoostAlly => require(compiler.has_allies, Skip::NoCrewmate),
            Self::Guided => require(compiler.seat.mans(Quality::Guided), Skip::NoQuality),
            _ => Ok(()),
        }
    }
}

impl Ordered for Threat {
    fn ruled_out_by(self, _: Option<Prefix>) -> Facts {
        match self {
            Self::BoostTarget | Self::HinderSelf => Facts::levels_below(2),
            Self::UpgradeNext | Self::WeaponHit | Self::Collision => Facts::levels_below(Facts::TOP_LEVEL),
            _ => Facts::empty(),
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
