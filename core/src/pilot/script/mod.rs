//! The pilot who follows a policy: each list is read once, from the top.

mod compile;
mod condition;
mod counts;
mod facts;
mod priority;
mod reader;
mod suggestions;
mod targeting;

pub use compile::Script;
pub use counts::{LineCounts, line_id};
pub use suggestions::Suggestions;
pub use targeting::announce_target;

use self::compile::{CompiledLine, CompiledList};
use self::counts::Counter;
use self::facts::Facts;
use self::reader::{Reader, Reading};
use crate::engine::variables::Context;
use crate::engine::{
    Choice, Event, Fight, Incoming, MemberRef, Moment, Outcome, Pilot, Purchase, Skip, Turn, UnspentSymbols,
};
use crate::rules::Component;

/// If it `REPORTS`, someone wants to know what became of each line.
struct ScriptedPilot<'s, const REPORTS: bool> {
    script: &'s Script,
    reading: Reading,
    counter: Option<Counter<'s>>,
}

impl Script {
    /// Any `counts` are added to when the pilot is dropped.
    pub fn pilot<'s>(&'s self, counts: Option<&'s mut LineCounts>, is_narrated: bool) -> Box<dyn Pilot + 's> {
        let (script, counter) = (self, counts.map(|counts| Counter::new(self, counts)));
        if is_narrated {
            Box::new(ScriptedPilot::<true> { script, reading: Reading::Narrated, counter })
        } else if counter.is_some() {
            Box::new(ScriptedPilot::<true> { script, reading: Reading::Counted, counter })
        } else {
            Box::new(ScriptedPilot::<false> { script, reading: Reading::Quick, counter })
        }
    }
}

impl<const REPORTS: bool> ScriptedPilot<'_, REPORTS> {
    fn reader<'l, C>(&self, list: &'l CompiledList<C>) -> Reader<'l, C> {
        Reader::new(list, if REPORTS { self.reading } else { Reading::Quick })
    }

    fn is_narrated(&self) -> bool {
        REPORTS && self.reading == Reading::Narrated
    }

    /// What to attempt, for a line that the reader has stopped at.
    #[inline(always)]
    fn choice<'l, 'p, C>(
        &self,
        line: &'l CompiledLine<C>,
        facts: Facts,
        fight: &Fight<'p>,
        context: Context<'_, 'p>,
    ) -> Result<&'l C, Skip> {
        if self.is_narrated() { line.choice_now(facts, fight, context) } else { line.test(facts, fight, context) }
    }

    /// Makes the `attempt` at the line's `choice`, if it has one. `again` is a further purchase of a line that repeats.
    #[inline(always)]
    fn run<'p, C>(
        &self,
        fight: &mut Fight<'p>,
        line: &CompiledLine<C>,
        (choice, again): (Result<&C, Skip>, bool),
        attempt: impl FnOnce(&mut Fight<'p>, &C) -> Outcome,
    ) -> Outcome {
        if self.is_narrated() {
            fight.tell(Event::LineBegins(line.place));
        }
        let outcome = match choice {
            Ok(choice) => attempt(fight, choice),
            Err(skip) => Err(skip),
        };
        if REPORTS && let Some(counter) = &self.counter {
            counter.count_line(line.id, outcome, again);
        }
        if self.is_narrated() {
            fight.tell(Event::LineEnds { line: line.place, again, outcome });
        }
        outcome
    }

    fn finish<C>(&self, reader: &Reader<'_, C>) {
        if REPORTS && let Some(counter) = &self.counter {
            counter.count_reading(reader);
        }
    }

    /// Replaces a target that has left the fight. False if the rest of the script is lost.
    #[inline(never)]
    fn can_go_on<'p>(&self, fight: &mut Fight<'p>, turn: &mut Turn<'p>, line: &CompiledLine<Choice>) -> bool {
        line.place.line + 1 < self.script.steps.lines.len()
            && fight.can_act(turn.actor().member)
            && (fight.target(turn).is_ok()
                || self.script.targeting.choose(fight, turn, None).inspect(|_| announce_target(fight, turn)).is_some())
    }

    #[inline(always)]
    fn read_purchases<'p, V: Purchase>(
        &self,
        list: &CompiledList<V>,
        fight: &mut Fight<'p>,
        symbols: &mut UnspentSymbols<'p>,
    ) {
        let mut reader = self.reader(list);
        if let Some(funds) = V::funds(symbols.roll()) {
            let of_roll = Facts::of_roll(fight, symbols);
            let mut facts = of_roll.with_level(funds);
            'lines: while let Some(line) = reader.next(facts) {
                let mut again = false;
                loop {
                    let choice = self.choice(line, facts, fight, Context::Spending(symbols));
                    if self.run(fight, line, (choice, again), |fight, it| it.buy(fight, symbols)).is_err() {
                        break;
                    }
                    let Some(funds) = V::funds(symbols.roll()) else { break 'lines };
                    (facts, again) = (of_roll.with_level(funds), true);
                    if !line.repeats {
                        break;
                    }
                }
            }
        }
        self.finish(&reader);
        for line in if self.is_narrated() { &list.lines[reader.passed..] } else { &[] } {
            fight.tell(Event::LineBegins(line.place));
            fight.tell(Event::LineEnds { line: line.place, again: false, outcome: Err(Skip::NothingToSpend) });
        }
    }
}

#[inline(never)]
fn look_again<'p>(fight: &Fight<'p>, turn: &mut Turn<'p>) -> bool {
    fight.is_in_range(turn)
}

impl<const REPORTS: bool> Pilot for ScriptedPilot<'_, REPORTS> {
    /// Whoever has a shot takes it before the enemy can act, or the pilot can fly out of range.
    fn fill_slot<'p>(&self, fight: &mut Fight<'p>, first: MemberRef<'p>) -> MemberRef<'p> {
        if !self.script.gunners_first {
            return first;
        }
        let (role, id) = (fight[first].role, fight[first].unit);
        let (unit, order) = (&fight[id], &fight.setup.orders.ships[role.entry]);
        let is_leaving = role.is_pilot && (order.flees || order.destination.is_some());
        let nearest = fight.clusters[unit.side.enemy()].distance_from(unit.position).unwrap_or(u32::MAX);
        if !is_leaving && role.reaches(nearest) {
            return first;
        }
        // A gunner with no shot yet may have one later in the round.
        let is_idle = |&it: &MemberRef<'p>| fight.is_waiting(it) && fight[it].role.crew.mans.is_empty();
        let unarmed = || unit.members().find(is_idle).filter(|_| !role.is_pilot && !role.crew.mans.is_empty());
        fight.waiting_gunner(id, nearest).or_else(unarmed).unwrap_or(first)
    }

    fn take_turn<'p>(&self, fight: &mut Fight<'p>, turn: &mut Turn<'p>) {
        let Some(in_range) = self.script.targeting.pick(fight, turn) else { return };
        announce_target(fight, turn);
        let mut facts = Facts::of_turn(fight, turn, in_range);
        let mut reader = self.reader(&self.script.steps);
        while let Some(line) = reader.next(facts.with_spent(turn.spent())) {
            let choice = self.choice(line, facts, fight, Context::Turn(turn.actor()));
            if self.run(fight, line, (choice, false), |fight, it| fight.attempt(turn, it)).is_err() {
                continue;
            }
            if fight.has_a_fate_changed() && !self.can_go_on(fight, turn, line) {
                break;
            }
            debug_assert!(turn.known_in_range().is_none_or(|known| known == fight.best_shot(turn).is_some()));
            let in_range = match turn.known_in_range() {
                None if line.range_matters_later => look_again(fight, turn),
                known if line.speed_matters_later => known == Some(true),
                _ => continue,
            };
            facts = Facts::of_turn(fight, turn, in_range);
        }
        self.finish(&reader);
    }

    /// The first in the script that can be made now.
    fn free_maneuver<'p>(&self, fight: &Fight<'p>, turn: &Turn<'p>) -> Option<Choice> {
        let (facts, lines) = (Facts::of_turn(fight, turn, fight.best_shot(turn).is_some()), &self.script.steps.lines);
        (lines.iter().filter_map(|line| line.choice_now(facts, fight, Context::Turn(turn.actor())).ok().copied()))
            .find(|choice| choice.step().is_of_use_out_of_turn() && fight.price(turn, choice).is_ok())
    }

    fn change_hit<'p>(&self, fight: &mut Fight<'p>, symbols: &mut UnspentSymbols<'p>) {
        let facts = Facts::of_roll(fight, symbols).with_level(Facts::TOP_LEVEL.into());
        let mut reader = self.reader(&self.script.hit_changes);
        while let Some(line) = reader.next(facts) {
            let choice = self.choice(line, facts, fight, Context::Spending(symbols));
            let _ = self.run(fight, line, (choice, false), |fight, spend| spend.buy(fight, symbols));
        }
        self.finish(&reader);
    }

    fn spend<'p>(&self, fight: &mut Fight<'p>, symbols: &mut UnspentSymbols<'p>) {
        self.read_purchases(&self.script.spend, fight, symbols);
        self.read_purchases(&self.script.threat, fight, symbols);
    }

    fn react<'p>(&self, fight: &mut Fight<'p>, incoming: &mut Incoming<'p>) {
        let list = if incoming.moment() == Moment::Hit { &self.script.when_hit } else { &self.script.when_attacked };
        let mut reader = self.reader(list);
        while let Some(line) = reader.next(Facts::NONE) {
            let choice = self.choice(line, Facts::NONE, fight, Context::Reacting(incoming));
            let _ = self.run(fight, line, (choice, false), |fight, &reaction| fight.react(incoming, reaction));
        }
        self.finish(&reader);
    }

    fn component<'p>(&self, _: &Fight<'p>, symbols: &UnspentSymbols<'p>) -> Component {
        symbols.actor().role.crew.policy.component
    }
}
