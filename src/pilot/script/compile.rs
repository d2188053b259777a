//! A policy bound to one crew member: constants folded, names resolved, and hopeless lines marked.

use super::condition::Condition;
use super::counts::line_id;
use super::facts::Facts;
use super::targeting::Targeter;
use crate::engine::variables::Context;
use crate::engine::{
    After, Choice, Lack, LineRef, Moment, Purchase, React, Role, Rule, Skip, Spend, Spent, State, Step, Threat,
};
use crate::policy::{Argument, Line};

pub struct Script {
    pub(super) targeting: Targeter,
    pub(super) steps: Box<[CompiledLine<Choice>]>,
    /// The lines of `spend` that are read before the hit lands.
    pub(super) hit_changes: Box<[CompiledLine<Spend>]>,
    pub(super) spend: Box<[CompiledLine<Spend>]>,
    pub(super) threat: Box<[CompiledLine<Threat>]>,
    pub(super) when_attacked: Box<[CompiledLine<React>]>,
    pub(super) when_hit: Box<[CompiledLine<React>]>,
}

pub struct CompiledLine<C> {
    /// Under any of these it is sure to be skipped.
    pub ruled_out_by: Facts,
    pub condition: Condition,
    /// Or why this crew member can never make it.
    pub choice: Result<C, Skip>,
    pub repeats: bool,
    /// A bit for each way that the free maneuver and the action can be spent, set if no later line could then run.
    last_with: u8,
    /// Some later line asks whether the target is in range, and how fast the ship is going.
    pub range_matters_later: bool,
    pub speed_matters_later: bool,
    pub place: LineRef,
    pub id: usize,
}

const TIME: Spent = Spent::FREE_MANEUVER.union(Spent::ACTION);

impl<C> CompiledLine<C> {
    /// Whether its condition holds. Unless it is read `REGARDLESS`, the `facts` are known not to rule it out.
    #[inline(always)]
    pub fn holds<'p, const REGARDLESS: bool>(&self, facts: Facts, state: &State<'p>, context: Context<'_, 'p>) -> bool {
        !(REGARDLESS && facts.intersects(self.condition.false_with))
            && self.condition.passes_tests(facts, state, context)
    }

    #[inline]
    pub fn is_last_with(&self, spent: Spent) -> bool {
        self.last_with >> (spent & TIME).bits() & 1 != 0
    }
}

impl Script {
    /// With only the first `count` lines of the turn.
    pub fn cut_to(self, count: usize) -> Self {
        Self { steps: self.steps.into_iter().take(count).collect(), ..self }
    }

    pub fn of(role: &Role<'_>) -> Self {
        let reactions = |moment| {
            let choice = |line: &Line<React>, _| {
                role.seat.allows(line.verb, line.argument).map(|()| (line.verb, Facts::empty()))
            };
            compile(role, |line| line.verb.moment() == moment, choice)
        };
        Self {
            targeting: Targeter::of(role),
            steps: steps(role),
            hit_changes: purchases(role, true),
            spend: purchases(role, false),
            threat: purchases(role, false),
            when_attacked: reactions(Moment::Attacked),
            when_hit: reactions(Moment::Hit),
        }
    }
}

/// `choice` gives what a line stands for, and the facts under which the rules refuse that.
fn compile<V: Rule, C>(
    role: &Role<'_>,
    wanted: impl Fn(&Line<V>) -> bool,
    choice: impl Fn(&Line<V>, Argument) -> Result<(C, Facts), Skip>,
) -> Box<[CompiledLine<C>]> {
    let seat = role.seat;
    let compiled = |(number, line): (usize, &Line<V>)| {
        let choice = match seat.lack(line) {
            Some(Lack::Weapon(_)) => Err(Skip::NoSuchWeapon),
            Some(Lack::Need(_) | Lack::SpecialRule(_) | Lack::Task(_)) => Err(Skip::Lacking),
            None => choice(line, seat.argument_of(line)),
        };
        let condition = Condition::new(&line.condition, seat, V::LIST);
        CompiledLine {
            ruled_out_by: condition.false_with | choice.as_ref().map_or(Facts::LEVELS, |&(_, facts)| facts),
            condition,
            choice: choice.map(|(choice, _)| choice),
            repeats: false,
            last_with: 0,
            range_matters_later: false,
            speed_matters_later: false,
            place: LineRef { entry: role.entry, crew: role.index, list: V::LIST, line: number },
            id: line_id(seat, V::LIST, number),
        }
    };
    seat.own_lines().iter().enumerate().filter(|(_, line)| wanted(line)).map(compiled).collect()
}

fn facts_against(choice: Choice) -> Facts {
    Facts::of_spent(choice.ruled_out_by()) | if choice.needs_a_shot() { Facts::OUT_OF_RANGE } else { Facts::empty() }
}

fn steps(role: &Role<'_>) -> Box<[CompiledLine<Choice>]> {
    let choice = |line: &Line<Step>, argument| {
        Choice::new(role.seat, line.verb, argument, line.prefix).map(|choice| (choice, facts_against(choice)))
    };
    let mut lines = compile(role, |_| true, choice);
    let (mut last_with, mut asked) = (u8::MAX, Facts::empty());
    for line in lines.iter_mut().rev() {
        line.last_with = last_with;
        line.range_matters_later = asked.intersects(Facts::IN_RANGE | Facts::OUT_OF_RANGE);
        line.speed_matters_later = asked.intersects(Facts::LEVELS);
        if line.choice.is_ok() {
            asked |= line.ruled_out_by | line.condition.facts_tested();
        }
        for spent in 0..=TIME.bits() {
            if line.choice.is_ok() && !line.ruled_out_by.intersects(Facts::of_spent(Spent::from_bits_retain(spent))) {
                last_with &= !(1 << spent);
            }
        }
    }
    lines
}

fn purchases<V: Purchase>(role: &Role<'_>, before_the_hit: bool) -> Box<[CompiledLine<V>]> {
    let choice = |line: &Line<V>, argument| {
        let terms = &line.verb.rule().terms;
        let wrong_result = Facts::rolls(|hit, _, gone| {
            (gone && terms.on_target) || terms.after == if hit { After::Miss } else { After::Hit }
        });
        role.seat
            .allows(line.verb, argument)
            .map(|()| (line.verb, wrong_result | Facts::short_of(terms.least_price(role))))
    };
    let mut lines = compile(role, |line| line.verb.rule().terms.changes_the_hit == before_the_hit, choice);
    lines.iter_mut().for_each(|line| line.repeats = line.choice.is_ok_and(|verb| verb.rule().terms.repeats));
    lines
}
