//! A line's condition, bound to one crew member.

use super::facts::Facts;
use crate::engine::variables::{Bound, Context, bind_to, exact, stat, value};
use crate::engine::{Seat, State, UnitRef};
use crate::policy::{Comparison, Expression, List, Stat, Symbol, Variable, Whose};
use crate::text::Name;

pub struct Condition {
    /// Any of these makes it false.
    pub false_with: Facts,
    /// What the facts do not tell. The last is read first.
    tests: Box<[Test]>,
}

/// One comparison, and the place of the test to read next. `and`, `or` and `not` are in those places, so no tree is walked.
struct Test {
    question: Question,
    if_true: usize,
    if_false: usize,
}

/// Places past every test, which end the reading.
const HOLDS: usize = usize::MAX;
const FAILS: usize = usize::MAX - 1;

/// All but the last are the usual shapes.
#[repr(u8)]
enum Question {
    /// None of these facts is so.
    Unless(Facts),
    Own(Stat, Span),
    Symbol(Symbol, Span),
    Within(Variable<u16>, Span),
    Compare(Variable<u16>, Comparison, Variable<u16>),
    Holds(Bound),
}

/// The least and the most.
#[derive(Clone, Copy)]
struct Span(i32, i32);

impl Span {
    const TRUE: Self = Self(1, 1);

    /// The whole numbers that compare so with `bound`.
    fn of(comparison: Comparison, bound: f64) -> Option<Self> {
        let (floor, ceiling) = (bound.floor() as i32, bound.ceil() as i32);
        match comparison {
            _ if bound.is_nan() => None,
            Comparison::Less => Some(Self(i32::MIN, ceiling.saturating_sub(1))),
            Comparison::AtMost => Some(Self(i32::MIN, floor)),
            Comparison::Greater => Some(Self(floor.saturating_add(1), i32::MAX)),
            Comparison::AtLeast => Some(Self(ceiling, i32::MAX)),
            Comparison::Equal => Some(Self(ceiling, floor)),
            Comparison::Unequal => None,
        }
    }

    #[inline]
    fn contains(self, value: i32) -> bool {
        self.0 <= value && value <= self.1
    }
}

impl Condition {
    pub fn new(written: &Expression<Variable<Name>>, seat: Seat<'_>, list: List) -> Self {
        let (mut false_with, mut tests, mut next) = (Facts::empty(), Vec::new(), HOLDS);
        let bound = bind_to(written, seat.encounter, Some(seat)).substitute(&mut |&it| fold(it, seat));
        for part in bound.into_conjuncts().into_iter().rev() {
            match facts_against(&part, list) {
                Some(facts) => false_with |= facts,
                None => next = add_tests(part, (next, FAILS), list, &mut tests),
            }
        }
        Self { false_with, tests: tests.into() }
    }

    /// Those that its tests look at.
    pub fn facts_tested(&self) -> Facts {
        self.tests
            .iter()
            .map(|test| if let Question::Unless(facts) = test.question { facts } else { Facts::empty() })
            .collect()
    }

    #[inline(always)]
    pub fn passes_tests<'p>(&self, facts: Facts, state: &State<'p>, context: Context<'_, 'p>) -> bool {
        self.tests.is_empty() || all_pass(&self.tests, facts, state, context.actor().unit, context)
    }
}

#[inline(never)]
fn all_pass<'p>(tests: &[Test], facts: Facts, state: &State<'p>, unit: UnitRef<'p>, context: Context<'_, 'p>) -> bool {
    let mut place = tests.len() - 1;
    while let Some(test) = tests.get(place) {
        let is_true = match test.question {
            Question::Unless(these) => !facts.intersects(these),
            Question::Own(which, span) => span.contains(stat(state, unit, which)),
            Question::Symbol(symbol, span) => span.contains(context.symbol(symbol)),
            Question::Within(variable, span) => span.contains(value(variable, state, context)),
            Question::Compare(left, comparison, right) => {
                comparison.holds(value(left, state, context).into(), value(right, state, context).into())
            }
            Question::Holds(ref expression) => evaluate(expression, state, context),
        };
        place = if is_true { test.if_true } else { test.if_false };
    }
    place == HOLDS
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

/// Adds the tests of a part, its first one last, and returns the place of that.
fn add_tests(part: Bound, (if_true, if_false): (usize, usize), list: List, tests: &mut Vec<Test>) -> usize {
    let question = match (facts_against(&part, list), part) {
        (Some(facts), _) => Question::Unless(facts),
        (_, Expression::Not(inner)) => return add_tests(*inner, (if_false, if_true), list, tests),
        (_, Expression::And(pair)) => {
            let [first, second] = *pair;
            return add_tests(first, (add_tests(second, (if_true, if_false), list, tests), if_false), list, tests);
        }
        (_, Expression::Or(pair)) => {
            let [first, second] = *pair;
            return add_tests(first, (if_true, add_tests(second, (if_true, if_false), list, tests)), list, tests);
        }
        (_, part) => Question::of(part),
    };
    tests.push(Test { question, if_true, if_false });
    tests.len() - 1
}

impl Question {
    fn of(part: Bound) -> Self {
        let within = |variable, span| match variable {
            Variable::Stat(Whose::Own, stat) => Self::Own(stat, span),
            Variable::Symbol(symbol) => Self::Symbol(symbol, span),
            _ => Self::Within(variable, span),
        };
        let usual = match &part {
            // A share is no whole number.
            _ if part.variables().iter().any(|it| matches!(it, Variable::Named(_))) => None,
            Expression::Variable(variable) => Some(within(*variable, Span::TRUE)),
            Expression::Compare(comparison, pair) => match **pair {
                [Expression::Variable(variable), Expression::Constant(bound)] => {
                    Span::of(*comparison, bound).map(|span| within(variable, span))
                }
                [Expression::Variable(left), Expression::Variable(right)] => {
                    Some(Self::Compare(left, *comparison, right))
                }
                _ => None,
            },
            _ => None,
        };
        usual.unwrap_or(Self::Holds(part))
    }
}
