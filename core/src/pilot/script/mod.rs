//! The pilot who follows a policy: each list is read once, from the top.

mod compile;
mod condition;
mod counts;
mod facts;
mod targeting;

use std::cell::RefCell;

pub use compile::Script;
pub use counts::{LineCounts, line_id};

use self::compile::{CompiledLine, CompiledList};
use self::facts::{Facts, NextLine};
use crate::engine::variables::Context;
use crate::engine::{
    Choice, Event, Fight, Incoming, Moment, Outcome, Pilot, Purchase, Skip, Step, Time, Turn, UnspentSymbols,
};
use crate::rules::Component;

/// If it `REPORTS`, someone wants to know what became of every line, so none is passed over unread.
struct ScriptedPilot<'s, const REPORTS: bool> {
    script: &'s Script,
    is_narrated: bool,
    counts: Option<RefCell<&'s mut LineCounts>>,
}

impl Script {
    pub fn pilot<'s>(&'s self, counts: Option<&'s mut LineCounts>, is_narrated: bool) -> Box<dyn Pilot + 's> {
        match counts.map(RefCell::new) {
            None if !is_narrated => Box::new(ScriptedPilot::<false> { script: self, is_narrated, counts: None }),
            counts => Box::new(ScriptedPilot::<true> { script: self, is_narrated, counts }),
        }
    }
}

/// A place in a list.
struct Reader<'l, C, const REPORTS: bool> {
    lines: &'l [CompiledLine<C>],
    next: &'l NextLine,
}

impl<'l, C, const REPORTS: bool> Reader<'l, C, REPORTS> {
    #[inline]
    fn new(list: &'l CompiledList<C>) -> Self {
        Self { lines: &list.lines, next: &list.first }
    }

    /// The next line that the `facts` do not rule out.
    #[inline(always)]
    fn peek(&self, facts: Facts) -> Option<&'l CompiledLine<C>> {
        self.lines.get(if REPORTS { 0 } else { self.next[facts].into() })
    }

    /// Goes on past that line.
    #[inline(always)]
    fn pass(&mut self, line: &'l CompiledLine<C>) {
        if REPORTS { self.lines = &self.lines[1..] } else { self.next = &line.next }
    }
}

impl<const REPORTS: bool> ScriptedPilot<'_, REPORTS> {
    /// Makes the `attempt` if the line's condition `holds`. `again` is a further purchase of a line that repeats.
    #[inline(always)]
    fn run<'p, C>(
        &self,
        fight: &mut Fight<'p>,
        line: &CompiledLine<C>,
        (holds, again): (bool, bool),
        attempt: impl FnOnce(&mut Fight<'p>, &C) -> Outcome,
    ) -> Outcome {
        if REPORTS && self.is_narrated {
            fight.tell(Event::LineBegins(line.place));
        }
        let outcome = match &line.choice {
            Ok(choice) if holds => attempt(fight, choice),
            Ok(_) => Err(Skip::ConditionFalse),
            Err(barred) => Err(*barred),
        };
        if REPORTS {
            if let Some(counts) = self.counts.as_ref().filter(|_| outcome.is_ok() || !again) {
                counts.borrow_mut().add(line.id, outcome);
            }
            fight.tell(Event::LineEnds { line: line.place, again, outcome });
        }
        outcome
    }

    /// Replaces a target that has left the fight. False if the rest of the script is lost.
    #[inline(never)]
    fn can_go_on<'p>(&self, fight: &mut Fight<'p>, turn: &mut Turn<'p>, line: &CompiledLine<Choice>) -> bool {
        line.place.line + 1 < self.script.steps.lines.len()
            && fight[turn.actor().member].can_act
            && (fight.target(turn).is_ok() || self.script.targeting.choose(fight, turn, None).is_some())
    }

    #[inline(always)]
    fn read_purchases<'p, V: Purchase>(
        &self,
        list: &CompiledList<V>,
        fight: &mut Fight<'p>,
        symbols: &mut UnspentSymbols<'p>,
    ) {
        let (mut reader, mut again) = (Reader::<_, REPORTS>::new(list), false);
        if let Some(funds) = V::funds(symbols.roll()) {
            let of_roll = Facts::of_roll(fight, symbols);
            let mut facts = of_roll.with_level(funds);
            while let Some(line) = reader.peek(facts) {
                let holds = line.holds::<REPORTS>(facts, fight, Context::Spending(symbols));
                if self.run(fight, line, (holds, again), |fight, it| it.buy(fight, symbols)).is_err() {
                    again = false;
                    reader.pass(line);
                    continue;
                }
                let Some(funds) = V::funds(symbols.roll()) else {
                    reader.pass(line);
                    break;
                };
                (facts, again) = (of_roll.with_level(funds), line.repeats);
                if !again {
                    reader.pass(line);
                }
            }
        }
        if REPORTS {
            self.report_unpaid(fight, reader.lines);
        }
    }

    /// There was nothing left to pay for these lines with.
    #[inline]
    fn report_unpaid<C>(&self, fight: &mut Fight<'_>, lines: &[CompiledLine<C>]) {
        if let (Some(counts), Some(first)) = (&self.counts, lines.first()) {
            counts.borrow_mut().add_unpaid_from(first.id);
        }
        for line in if self.is_narrated { lines } else { &[] } {
            fight.tell(Event::LineBegins(line.place));
            fight.tell(Event::LineEnds { line: line.place, again: false, outcome: Err(Skip::NothingToSpend) });
        }
    }
}

#[inline(never)]
fn look_again<'p>(fight: &Fight<'p>, turn: &mut Turn<'p>, line: &CompiledLine<Choice>) -> Facts {
    let in_range = turn.known_in_range().unwrap_or_else(|| line.range_matters_later && fight.is_in_range(turn));
    Facts::of_turn(fight, turn, in_range)
}

impl<const REPORTS: bool> Pilot for ScriptedPilot<'_, REPORTS> {
    fn take_turn<'p>(&self, fight: &mut Fight<'p>, turn: &mut Turn<'p>) {
        let Some(in_range) = self.script.targeting.pick(fight, turn) else { return };
        let mut facts = Facts::of_turn(fight, turn, in_range);
        let mut reader = Reader::<_, REPORTS>::new(&self.script.steps);
        while let Some(line) = reader.peek(facts) {
            reader.pass(line);
            let holds = line.holds::<REPORTS>(facts, fight, Context::Turn(turn.actor()));
            if self.run(fight, line, (holds, false), |fight, it| fight.attempt(turn, it)).is_err() {
                continue;
            }
            if fight.has_a_fate_changed() && !self.can_go_on(fight, turn, line) {
                return;
            }
            facts = facts.with_spent(turn.spent());
            if line.speed_matters_later || (line.range_matters_later && turn.known_in_range().is_none()) {
                facts = look_again(fight, turn, line);
            }
        }
    }

    /// The first in the script that can be made now. Aiming is no use outside one's own turn.
    fn free_maneuver<'p>(&self, fight: &Fight<'p>, turn: &Turn<'p>) -> Option<Choice> {
        let (facts, lines) = (Facts::of_turn(fight, turn, fight.best_shot(turn).is_some()), &self.script.steps.lines);
        let is_of_use = |step: Step| step.time() == Time::Maneuver && !matches!(step, Step::Aim | Step::TrueAim);
        (lines.iter().filter(|line| line.holds::<true>(facts, fight, Context::Turn(turn.actor()))))
            .filter_map(|line| line.choice.ok())
            .find(|choice| is_of_use(choice.step()) && fight.price(turn, choice).is_ok())
    }

    fn change_hit<'p>(&self, fight: &mut Fight<'p>, symbols: &mut UnspentSymbols<'p>) {
        let facts = Facts::of_roll(fight, symbols);
        for line in &self.script.hit_changes.lines {
            let holds = line.holds::<true>(facts, fight, Context::Spending(symbols));
            let _ = self.run(fight, line, (holds, false), |fight, spend| spend.buy(fight, symbols));
        }
    }

    fn spend<'p>(&self, fight: &mut Fight<'p>, symbols: &mut UnspentSymbols<'p>) {
        self.read_purchases(&self.script.spend, fight, symbols);
        self.read_purchases(&self.script.threat, fight, symbols);
    }

    fn react<'p>(&self, fight: &mut Fight<'p>, incoming: &mut Incoming<'p>) {
        let list = if incoming.moment() == Moment::Hit { &self.script.when_hit } else { &self.script.when_attacked };
        let mut reader = Reader::<_, REPORTS>::new(list);
        while let Some(line) = reader.peek(Facts::NONE) {
            reader.pass(line);
            let holds = line.holds::<REPORTS>(Facts::NONE, fight, Context::Reacting(incoming));
            let _ = self.run(fight, line, (holds, false), |fight, &reaction| fight.react(incoming, reaction));
        }
    }

    fn component<'p>(&self, _: &Fight<'p>, symbols: &UnspentSymbols<'p>) -> Component {
        symbols.actor().role.crew.policy.component
    }
}
