//! A policy bound to one crew member: constants folded, names resolved, and hopeless lines marked.

use std::hint::cold_path;

use super::condition::{Condition, Test};
use super::counts::{line_count, line_id};
use super::facts::{FactSet, Facts, NextLine};
use super::reader::NextLines;
use super::targeting::Targeter;
use crate::engine::variables::Context;
use crate::engine::{
    After, Choice, Lack, LineRef, Moment, Policy, Purchase, React, Role, Rule, Setup, Skip, Spend, State, Step, Threat,
};
use crate::policy::{Argument, Line, Situation, Stat, Variable, Whose};

pub struct Script {
    pub(super) targeting: Targeter,
    pub(super) gunners_first: bool,
    pub(super) steps: CompiledList<Choice>,
    /// The lines of `spend` that are read before the hit lands.
    pub(super) hit_changes: CompiledList<Spend>,
    pub(super) spend: CompiledList<Spend>,
    pub(super) threat: CompiledList<Threat>,
    pub(super) when_attacked: CompiledList<React>,
    pub(super) when_hit: CompiledList<React>,
    /// In all of the policy's lists.
    pub(super) line_count: usize,
}

pub struct CompiledList<C> {
    pub lines: Box<[CompiledLine<C>]>,
    pub first: NextLines,
}

pub struct CompiledLine<C> {
    kind: LineKind<C>,
    /// Under these, its condition is false.
    false_with: FactSet,
    pub repeats: bool,
    pub next: NextLines,
    /// Some later line asks whether the target is in range, and how fast the ship is going.
    pub range_matters_later: bool,
    pub speed_matters_later: bool,
    pub place: LineRef,
    pub id: usize,
}

#[repr(u8)]
enum LineKind<C> {
    /// The facts alone decide its condition.
    Plain(C),
    Tested(C, Test),
    /// This crew member can never make it.
    Barred(Skip),
}

impl<C> CompiledLine<C> {
    /// What it stands for, or why this crew member can never make that.
    pub fn choice(&self) -> Result<&C, Skip> {
        match &self.kind {
            LineKind::Plain(choice) | LineKind::Tested(choice, _) => Ok(choice),
            LineKind::Barred(skip) => Err(*skip),
        }
    }

    /// The same, if its condition holds.
    pub fn choice_now<'p>(&self, facts: Facts, state: &State<'p>, context: Context<'_, 'p>) -> Result<&C, Skip> {
        self.choice()?;
        if self.false_with.contains(facts) { Err(Skip::ConditionFalse) } else { self.test(facts, state, context) }
    }

    /// The same, given `facts` that do not make the condition false.
    #[inline(always)]
    pub fn test<'p>(&self, facts: Facts, state: &State<'p>, context: Context<'_, 'p>) -> Result<&C, Skip> {
        if let LineKind::Plain(choice) = &self.kind {
            return Ok(choice);
        }
        cold_path();
        match &self.kind {
            LineKind::Tested(_, test) if !test(state, context, facts) => Err(Skip::ConditionFalse),
            _ => self.choice(),
        }
    }
}

impl Script {
    /// All that an expert leaves to a script: the first `count` lines of the turn, and the GM's list.
    pub fn standing_orders(setup: &Setup<'_>, role: &Role<'_>, count: usize) -> Self {
        let spend = CompiledList { lines: Box::default(), first: [NextLine::NONE; _] };
        Self { steps: steps(setup, role, &role.crew.policy.script[..count]), spend, ..Self::of(setup, role) }
    }

    pub fn of(setup: &Setup<'_>, role: &Role<'_>) -> Self {
        Self::following(setup, role, &role.crew.policy)
    }

    /// Lines can be counted and told only if the `policy` is the role's own.
    pub fn following(setup: &Setup<'_>, role: &Role<'_>, policy: &Policy) -> Self {
        let reactions = |moment| {
            let choice = |line: &Line<React>, argument| {
                role.seat.allows(line.verb, argument).map(|()| (line.verb, FactSet::NONE))
            };
            compile(setup, role, policy.own(&policy.react), |line| line.verb.moment() == moment, choice)
        };
        Self {
            targeting: Targeter::of(setup, role, policy),
            gunners_first: role.seat.lets_gunners_go_first(policy),
            steps: steps(setup, role, policy.own(&policy.script)),
            hit_changes: purchases(setup, role, policy.own(&policy.spend), true),
            spend: purchases(setup, role, policy.own(&policy.spend), false),
            threat: purchases(setup, role, &setup.encounter.threat, false),
            when_attacked: reactions(Moment::Attacked),
            when_hit: reactions(Moment::Hit),
            line_count: line_count(role.seat),
        }
    }
}

/// `choice` gives what a line stands for, and the facts under which the rules refuse that.
fn compile<V: Rule, C>(
    setup: &Setup<'_>,
    role: &Role<'_>,
    written: &[Line<V>],
    wanted: impl Fn(&Line<V>) -> bool,
    choice: impl Fn(&Line<V>, Argument) -> Result<(C, FactSet), Skip>,
) -> CompiledList<C> {
    let seat = role.seat;
    let wanted: Vec<_> = written.iter().enumerate().filter(|(_, line)| wanted(line)).collect();
    let (mut lines, mut next) = (Vec::with_capacity(wanted.len()), [NextLine::NONE; _]);
    for (index, (number, line)) in wanted.into_iter().enumerate().rev() {
        let choice = match seat.lack(line) {
            Some(Lack::Weapon(_)) => Err(Skip::NoSuchWeapon),
            Some(Lack::Need(_) | Lack::SpecialRule(_) | Lack::Task(_)) => Err(Skip::Lacking),
            None => choice(line, seat.argument_of(line)),
        };
        let Condition { false_with, test } = Condition::new(&line.condition, (setup, role), V::LIST);
        let (untried, refused) =
            choice.as_ref().map_or((FactSet::ALL, FactSet::NONE), |&(_, refused)| (false_with, refused));
        lines.push(CompiledLine {
            kind: match (choice, test) {
                (Ok((choice, _)), None) => LineKind::Plain(choice),
                (Ok((choice, _)), Some(test)) => LineKind::Tested(choice, test),
                (Err(skip), _) => LineKind::Barred(skip),
            },
            false_with,
            repeats: false,
            next,
            range_matters_later: false,
            speed_matters_later: false,
            place: LineRef { entry: role.entry, crew: role.index, list: V::LIST, line: number },
            id: line_id(seat, V::LIST, number),
        });
        for (next, passed_over) in next.iter_mut().zip([untried | refused, untried, FactSet::NONE]) {
            *next = next.preceded_by(index, passed_over);
        }
    }
    lines.reverse();
    CompiledList { lines: lines.into(), first: next }
}

fn facts_against(choice: Choice, role: &Role<'_>) -> FactSet {
    let is_minion = role.character().is_minion();
    FactSet::matching(|facts| {
        choice.is_ruled_out(facts.spent(), is_minion) || (choice.needs_a_shot() && !facts.is_in_range())
    })
}

fn steps(setup: &Setup<'_>, role: &Role<'_>, written: &[Line<Step>]) -> CompiledList<Choice> {
    let choice = |line: &Line<Step>, argument| {
        Choice::new(role.seat, line.verb, argument, line.prefix).map(|choice| (choice, facts_against(choice, role)))
    };
    let mut list = compile(setup, role, written, |_| true, choice);
    let (mut range_matters, mut speed_matters) = (false, false);
    for line in list.lines.iter_mut().rev() {
        (line.range_matters_later, line.speed_matters_later) = (range_matters, speed_matters);
        if let Ok(choice) = line.choice() {
            let asked = written[line.place.line].condition.variables();
            let asks = |situation| asked.contains(&&Variable::Situation(situation));
            range_matters |= choice.needs_a_shot() || asks(Situation::InRange) || asks(Situation::TooFar);
            speed_matters |= asked.contains(&&Variable::Stat(Whose::Own, Stat::Speed));
        }
    }
    list
}

fn purchases<V: Purchase>(
    setup: &Setup<'_>,
    role: &Role<'_>,
    written: &[Line<V>],
    before_the_hit: bool,
) -> CompiledList<V> {
    let choice = |line: &Line<V>, argument| {
        let terms = &line.verb.rule().terms;
        let price = terms.least_price(role).unwrap_or(i16::MAX).min(Facts::TOP_LEVEL.into());
        let is_refused = |facts: Facts| {
            (facts.is_target_gone() && terms.on_target)
                || terms.after == if facts.is_hit() { After::Miss } else { After::Hit }
                || i16::from(facts.level()) < price
        };
        role.seat.allows(line.verb, argument).map(|()| (line.verb, FactSet::matching(is_refused)))
    };
    let mut list =
        compile(setup, role, written, |line| line.verb.rule().terms.changes_the_hit == before_the_hit, choice);
    list.lines.iter_mut().for_each(|line| line.repeats = line.choice().is_ok_and(|verb| verb.rule().terms.repeats));
    list
}
