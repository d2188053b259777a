//! The pilot who follows a policy: each list is read once, from the top.

mod compile;
mod condition;
mod counts;
mod facts;
mod targeting;

use std::cell::RefCell;
use std::slice::Iter;

pub use compile::Script;
pub use counts::{LineCounts, line_id};

use self::compile::CompiledLine;
use self::facts::Facts;
use crate::engine::variables::Context;
use crate::engine::{
    Choice, Event, Fight, Incoming, Moment, Outcome, Pilot, Purchase, Skip, Step, Time, Turn, UnspentSymbols,
};
use crate::rules::Component;

pub struct ScriptedPilot<'s> {
    script: &'s Script,
    /// Someone wants to know what became of every line, so none is passed over unread.
    reports: bool,
    is_narrated: bool,
    counts: Option<RefCell<&'s mut LineCounts>>,
}

/// The next line that the `facts` do not rule out.
#[inline(always)]
fn next<'l, C, const REPORTS: bool>(
    lines: &mut Iter<'l, CompiledLine<C>>,
    facts: Facts,
) -> Option<&'l CompiledLine<C>> {
    lines.find(|line| REPORTS || !facts.intersects(line.ruled_out_by))
}

impl<'s> ScriptedPilot<'s> {
    pub fn new(script: &'s Script, counts: Option<RefCell<&'s mut LineCounts>>, is_narrated: bool) -> Self {
        Self { script, reports: is_narrated || counts.is_some(), is_narrated, counts }
    }

    /// Makes the `attempt` if the line's condition `holds`. `again` is a further purchase of a line that repeats.
    #[inline(always)]
    fn run<'p, C, const REPORTS: bool>(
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

    #[inline(never)]
    fn read_script<'p, const REPORTS: bool>(&self, fight: &mut Fight<'p>, turn: &mut Turn<'p>) {
        let Some(in_range) = self.script.targeting.pick(fight, turn) else { return };
        let mut facts = Facts::of_turn(fight, turn, in_range);
        let mut lines = self.script.steps.iter();
        while let Some(line) = next::<_, REPORTS>(&mut lines, facts) {
            let holds = line.holds::<REPORTS>(facts, fight, Context::Turn(turn.actor()));
            if self.run::<_, REPORTS>(fight, line, (holds, false), |fight, it| fight.attempt(turn, it)).is_err() {
                continue;
            }
            if fight.has_a_fate_changed() && !(lines.len() > 0 && self.can_go_on(fight, turn)) {
                return;
            }
            if !REPORTS && line.is_last_with(turn.spent()) {
                return;
            }
            facts = facts.with_spent(turn.spent());
            if line.speed_matters_later || turn.known_in_range().is_none() {
                facts = look_again(fight, turn, line);
            }
        }
    }

    /// Replaces a target that has left the fight. False if the rest of the script is lost.
    #[inline]
    fn can_go_on<'p>(&self, fight: &mut Fight<'p>, turn: &mut Turn<'p>) -> bool {
        fight[turn.actor().member].can_act
            && (fight.target(turn).is_ok() || self.script.targeting.replace(fight, turn).is_some())
    }

    #[inline(always)]
    fn read_purchases<'p, V: Purchase, const REPORTS: bool>(
        &self,
        list: &[CompiledLine<V>],
        fight: &mut Fight<'p>,
        symbols: &mut UnspentSymbols<'p>,
    ) {
        let mut lines = list.iter();
        if V::has_funds(symbols.roll()) {
            let of_roll = Facts::of_roll(fight, symbols);
            let mut facts = of_roll | Facts::of_funds::<V>(symbols);
            'list: while let Some(line) = next::<_, REPORTS>(&mut lines, facts) {
                let mut again = false;
                loop {
                    let holds = line.holds::<REPORTS>(facts, fight, Context::Spending(symbols));
                    if self.run::<_, REPORTS>(fight, line, (holds, again), |fight, it| it.buy(fight, symbols)).is_err()
                    {
                        break;
                    }
                    if !V::has_funds(symbols.roll()) {
                        break 'list;
                    }
                    (facts, again) = (of_roll | Facts::of_funds::<V>(symbols), true);
                    if !line.repeats || (!REPORTS && facts.intersects(line.ruled_out_by)) {
                        break;
                    }
                }
            }
        }
        if REPORTS {
            self.report_unpaid(fight, lines.as_slice());
        }
    }

    #[inline(never)]
    fn spend_all<'p, const REPORTS: bool>(&self, fight: &mut Fight<'p>, symbols: &mut UnspentSymbols<'p>) {
        self.read_purchases::<_, REPORTS>(&self.script.spend, fight, symbols);
        self.read_purchases::<_, REPORTS>(&self.script.threat, fight, symbols);
    }

    #[inline(never)]
    fn read_reactions<'p, const REPORTS: bool>(&self, fight: &mut Fight<'p>, incoming: &mut Incoming<'p>) {
        for line in if incoming.moment() == Moment::Hit { &self.script.when_hit } else { &self.script.when_attacked } {
            let holds = line.holds::<true>(Facts::no_funds(), fight, Context::Reacting(incoming));
            let _ =
                self.run::<_, REPORTS>(fight, line, (holds, false), |fight, &reaction| fight.react(incoming, reaction));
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

    /// Spends threat and Despair as the GM's list has it.
    #[inline]
    pub fn spend_threat<'p>(&self, fight: &mut Fight<'p>, symbols: &mut UnspentSymbols<'p>) {
        if self.reports {
            self.read_purchases::<_, true>(&self.script.threat, fight, symbols);
        } else {
            self.read_purchases::<_, false>(&self.script.threat, fight, symbols);
        }
    }
}

#[inline(never)]
fn look_again<'p>(fight: &Fight<'p>, turn: &mut Turn<'p>, line: &CompiledLine<Choice>) -> Facts {
    let in_range = turn.known_in_range().unwrap_or_else(|| line.range_matters_later && fight.is_in_range(turn));
    Facts::of_turn(fight, turn, in_range)
}

impl Pilot for ScriptedPilot<'_> {
    fn take_turn<'p>(&self, fight: &mut Fight<'p>, turn: &mut Turn<'p>) {
        if self.reports { self.read_script::<true>(fight, turn) } else { self.read_script::<false>(fight, turn) }
    }

    /// The first in the script that can be made now. Aiming is no use outside one's own turn.
    fn free_maneuver<'p>(&self, fight: &Fight<'p>, turn: &Turn<'p>) -> Option<Choice> {
        let facts = Facts::of_turn(fight, turn, fight.best_shot(turn).is_some());
        let lines =
            self.script.steps.iter().filter(|line| line.holds::<true>(facts, fight, Context::Turn(turn.actor())));
        let is_of_use = |step: Step| step.time() == Time::Maneuver && !matches!(step, Step::Aim | Step::TrueAim);
        lines
            .filter_map(|line| line.choice.ok())
            .find(|choice| is_of_use(choice.step()) && fight.price(turn, choice).is_ok())
    }

    fn change_hit<'p>(&self, fight: &mut Fight<'p>, symbols: &mut UnspentSymbols<'p>) {
        let facts = Facts::of_roll(fight, symbols) | Facts::no_funds();
        for line in &self.script.hit_changes {
            let holds = line.holds::<true>(facts, fight, Context::Spending(symbols));
            let _ = self.run::<_, true>(fight, line, (holds, false), |fight, spend| spend.buy(fight, symbols));
        }
    }

    fn spend<'p>(&self, fight: &mut Fight<'p>, symbols: &mut UnspentSymbols<'p>) {
        if self.reports { self.spend_all::<true>(fight, symbols) } else { self.spend_all::<false>(fight, symbols) }
    }

    fn react<'p>(&self, fight: &mut Fight<'p>, incoming: &mut Incoming<'p>) {
        if self.reports {
            self.read_reactions::<true>(fight, incoming)
        } else {
            self.read_reactions::<false>(fight, incoming)
        }
    }

    fn component<'p>(&self, _: &Fight<'p>, symbols: &UnspentSymbols<'p>) -> Component {
        symbols.actor().role.crew.policy.component
    }
}
