//! A line's condition, bound to one crew member.

use super::facts::Facts;
use crate::engine::variables::{Bound, Context, bind_to, exact, stat, value};
use crate::engine::{Seat, State};
use crate::policy::{Comparison, Expression, List, Stat, Variable, Whose};
use crate::text::Name;

pub struct Condition {
    /// Any of these makes it false.
    pub false_with: Facts,
    /// What the facts do not tell. All must hold.
    tests: Box<[Test]>,
}

/// All but the last are the usual shapes, which need no walk of a tree.
#[repr(u8)]
enum Test {
    Own {
        stat: Stat,
        least: i32,
        most: i32,
    },
    Within {
        variable: Variable<u16>,
        least: i32,
        most: i32,
    },
    Compare(Variable<u16>, Comparison, Variable<u16>),
    /// All of the first, or all of the second.
    Or(Box<[Self]>, Box<[Self]>),
    Holds(Bound),
}

impl Condition {
    pub fn new(written: &Expression<Variable<Name>>, seat: Seat<'_>, list: List) -> Self {
        let (mut false_with, mut tests) = (Facts::empty(), Vec::new());
        for part in bind_to(written, seat.encounter, Some(seat)).substitute(&mut |&it| fold(it, seat)).into_conjuncts()
        {
            match facts_against(&part, list) {
                Some(facts) => false_with |= facts,
                None => tests.push(Test::of(part)),
            }
        }
        Self { false_with, tests: tests.into() }
    }

    #[inline(always)]
    pub fn passes_tests<'p>(&self, state: &State<'p>, context: Context<'_, 'p>) -> bool {
        self.tests.is_empty() || all_pass(&self.tests, state, context)
    }
}

#[inline(never)]
fn all_pass<'p>(tests: &[Test], state: &State<'p>, context: Context<'_, 'p>) -> bool {
    let unit = context.actor().unit;
    for test in tests {
        let passes = match *test {
            Test::Own { stat: which, least, most } => (least..=most).contains(&stat(state, unit, which)),
            Test::Within { variable, least, most } => (least..=most).contains(&value(variable, state, context)),
            Test::Compare(left, comparison, right) => {
                comparison.holds(value(left, state, context).into(), value(right, state, context).into())
            }
            Test::Or(ref first, ref second) => all_pass(first, state, context) || all_pass(second, state, context),
            Test::Holds(ref expression) => evaluate(expression, state, context),
        };
        if !passes {
            return false;
        }
    }
    true
}

#[inline(never)]
fn evaluate<'p>(expression: &Bound, state: &State<'p>, context: Context<'_, 'p>) -> bool {
    expression.holds(&|&variable| exact(variable, state, context))
}

/// What never changes becomes a constant.
fn fold(variable: Variable<u16>, seat: Seat<'_>) -> Bound {
    match variable {
        Variable::Stat(Whose::Own, Stat::Silhouette) => Expression::Constant(seat.ship.class.silhouette.into()),
        Variable::Stat(Whose::Own, Stat::Minion) => Expression::Constant(seat.ship.is_minion().into()),
        _ => Expression::Variable(variable),
    }
}

/// The facts under which it is false, if they alone decide it.
fn facts_against(part: &Bound, list: List) -> Option<Facts> {
    if let Some(truth) = part.settled() {
        return Some(if truth { Facts::empty() } else { Facts::LEVELS });
    }
    let variables = part.variables();
    let only = variables.first().filter(|first| variables.iter().all(|other| other == *first))?;
    let values = Some(Facts::values_of(**only, list)).filter(|values| !values.is_empty())?;
    Some(values.into_iter().filter(|&(value, _)| !part.holds(&|_| value.into())).map(|(_, fact)| fact).collect())
}

impl Test {
    fn of(part: Bound) -> Self {
        use Expression::{Compare, Constant, Not, Or, Variable};
        let all = |part: &Bound| part.clone().into_conjuncts().into_iter().map(Self::of).collect();
        let within = |variable, (least, most)| match variable {
            crate::policy::Variable::Stat(Whose::Own, stat) => Self::Own { stat, least, most },
            _ => Self::Within { variable, least, most },
        };
        let simple = match &part {
            // A share is no whole number.
            _ if part.variables().iter().any(|it| matches!(it, crate::policy::Variable::Named(_))) => None,
            Variable(variable) => Some(within(*variable, (1, 1))),
            Not(inner) => match **inner {
                Variable(variable) => Some(within(variable, (0, 0))),
                _ => None,
            },
            Compare(comparison, pair) => match **pair {
                [Variable(variable), Constant(bound)] => {
                    whole_numbers(*comparison, bound).map(|span| within(variable, span))
                }
                [Variable(left), Variable(right)] => Some(Self::Compare(left, *comparison, right)),
                _ => None,
            },
            Or(pair) => Some(Self::Or(all(&pair[0]), all(&pair[1]))),
            _ => None,
        };
        simple.unwrap_or(Self::Holds(part))
    }
}

/// The least and the most that compare so with `bound`.
fn whole_numbers(comparison: Comparison, bound: f64) -> Option<(i32, i32)> {
    let (floor, ceiling) = (bound.floor() as i32, bound.ceil() as i32);
    match comparison {
        _ if bound.is_nan() => None,
        Comparison::Less => Some((i32::MIN, ceiling.saturating_sub(1))),
        Comparison::AtMost => Some((i32::MIN, floor)),
        Comparison::Greater => Some((floor.saturating_add(1), i32::MAX)),
        Comparison::AtLeast => Some((ceiling, i32::MAX)),
        Comparison::Equal => Some((ceiling, floor)),
        Comparison::Unequal => None,
    }
}
