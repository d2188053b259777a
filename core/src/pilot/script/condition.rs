//! A line's condition, bound to one crew member.

use strum::VariantArray;

use super::facts::{FactSet, Facts};
use crate::engine::variables::{BoundExpression, Context, bind_to, exact, settle, situation, stat, target_stat, value};
use crate::engine::{Role, Setup, State};
use crate::policy::{Comparison, Expression, List, Situation, Stat, Symbol, Variable, Whose};
use crate::text::Name;

pub struct Condition {
    pub false_with: FactSet,
    /// What the facts do not tell.
    pub test: Option<Test>,
}

pub type Test = Box<dyn for<'p> Fn(&State<'p>, Context<'_, 'p>, Facts) -> bool + Send + Sync>;

/// No talent or attachment takes a ship past this.
const TOP_SPEED: u8 = 40;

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

    fn contains(self, value: i32) -> bool {
        (self.0..=self.1).contains(&value)
    }
}

impl Condition {
    pub fn new(written: &Expression<Variable<Name>>, (setup, role): (&Setup<'_>, &Role<'_>), list: List) -> Self {
        let (mut false_with, mut tests) = (FactSet::NONE, Vec::new());
        let bound = bind_to(&settle(written, role.seat, &setup.orders), setup.encounter, Some(role.seat));
        for part in bound.into_conjuncts() {
            // Most pilots are never too far while they have a shot, which spares them the test.
            if part == Expression::Variable(Variable::Situation(Situation::TooFar))
                && list == List::Script
                && !setup.may_want_closer(role)
            {
                false_with = false_with | FactSet::matching(Facts::is_in_range);
            }
            match facts_against(&part, list) {
                Some(facts) => false_with = false_with | facts,
                None => tests.push(test_of(part, list)),
            }
        }
        Self { false_with, test: tests.into_iter().rev().reduce(|rest, first| both(first, rest)) }
    }
}

/// The facts under which it is false, if they alone decide it.
fn facts_against(part: &BoundExpression, list: List) -> Option<FactSet> {
    if let Some(truth) = part.settled() {
        return Some(if truth { FactSet::NONE } else { FactSet::ALL });
    }
    let variables = part.variables();
    let only = variables.first().filter(|first| variables.iter().all(|other| other == *first))?;
    let read = Facts::reader_of(**only, list)?;
    let most = if matches!(only, Variable::Stat(_, Stat::Speed)) { TOP_SPEED } else { 1 };
    let holds: Vec<bool> = (0..=most).map(|value| part.holds(&|_| value.into())).collect();
    let past_the_levels = holds.get(Facts::TOP_SPEED.into()..).unwrap_or_default();
    let is_told = past_the_levels.is_sorted_by(|one, next| one == next);
    is_told.then(|| FactSet::matching(|facts| !holds[usize::from(read(facts))]))
}

fn test_of(part: BoundExpression, list: List) -> Test {
    let tests = |pair: Box<[BoundExpression; 2]>| pair.map(|it| test_of(it, list));
    match (facts_against(&part, list), part) {
        (Some(against), _) => Box::new(move |_, _, facts| !against.contains(facts)),
        (_, Expression::Not(inner)) => {
            let inner = test_of(*inner, list);
            Box::new(move |state, context, facts| !inner(state, context, facts))
        }
        (_, Expression::And(pair)) => {
            let [first, second] = tests(pair);
            both(first, second)
        }
        (_, Expression::Or(pair)) => {
            let [first, second] = tests(pair);
            Box::new(move |state, context, facts| first(state, context, facts) || second(state, context, facts))
        }
        (_, part) => usual_test(&part)
            .unwrap_or_else(|| Box::new(move |state, context, _| part.holds(&|&it| exact(it, state, context)))),
    }
}

fn both(first: Test, second: Test) -> Test {
    Box::new(move |state, context, facts| first(state, context, facts) && second(state, context, facts))
}

/// The usual shapes need no fractions, and no walk through a tree.
fn usual_test(part: &BoundExpression) -> Option<Test> {
    match part {
        // A share is no whole number.
        _ if part.variables().iter().any(|it| matches!(it, Variable::Named(_))) => None,
        Expression::Variable(variable) => Some(within(*variable, Span::TRUE)),
        &Expression::Compare(comparison, ref pair) => match **pair {
            [Expression::Variable(variable), Expression::Constant(bound)] => {
                Span::of(comparison, bound).map(|span| within(variable, span))
            }
            [Expression::Variable(left), Expression::Variable(right)] => Some(Box::new(move |state, context, _| {
                comparison.holds(value(left, state, context).into(), value(right, state, context).into())
            })),
            _ => None,
        },
        _ => None,
    }
}

/// Makes a copy of the `body` for each variant, in which that is a constant. The compiler then keeps only its arm of
/// any `match`.
macro_rules! with_constant {
    ($name:ident: $kind:ty = $value:expr, $body:expr) => {
        with_constant!($name, $kind, $value, $body, 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30)
    };
    ($name:ident, $kind:ty, $value:expr, $body:expr, $($index:literal)*) => {{
        const { assert!(<$kind>::VARIANTS.len() <= 1 + [$($index),*].len(), "list more indexes") };
        match $value as usize {
            $($index if const { $index < <$kind>::VARIANTS.len() } => {
                const $name: $kind = <$kind>::VARIANTS[$index % <$kind>::VARIANTS.len()];
                $body
            })*
            _ => {
                const $name: $kind = <$kind>::VARIANTS[0];
                $body
            }
        }
    }};
}

fn within(variable: Variable<u16>, span: Span) -> Test {
    match variable {
        Variable::Stat(Whose::Own, which) => with_constant!(
            STAT: Stat = which,
            Box::new(move |state, context, _| span.contains(stat(state, context.actor().unit, STAT)))
        ),
        Variable::Stat(Whose::Target, which) => with_constant!(
            STAT: Stat = which,
            Box::new(move |state, context, _| span.contains(target_stat(state, context.actor(), STAT)))
        ),
        Variable::Situation(which) => with_constant!(
            SITUATION: Situation = which,
            Box::new(move |state, context, _| span.contains(situation(state, context.actor(), SITUATION)))
        ),
        Variable::Symbol(which) => with_constant!(
            SYMBOL: Symbol = which,
            Box::new(move |_, context, _| span.contains(context.symbol(SYMBOL)))
        ),
        _ => Box::new(move |state, context, _| span.contains(value(variable, state, context))),
    }
}
