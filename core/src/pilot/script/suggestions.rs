//! A script that is read one line at a time, for an expert who may do something else.

use super::ScriptedPilot;
use super::compile::{CompiledLine, CompiledList, Script};
use super::facts::Facts;
use super::reader::{Reader, Reading};
use crate::engine::variables::Context;
use crate::engine::{
    Choice, Fight, Incoming, MemberRef, Moment, Pilot, Purchase, React, Spend, State, Turn, UnspentSymbols,
};

/// A place in one list. It moves on only when a suggestion is followed, so one that is passed over may be made again.
pub struct Suggestions<'s, C> {
    reader: Reader<'s, C>,
    /// Where it will be once the latest suggestion is followed.
    ahead: Reader<'s, C>,
}

impl Script {
    /// Sets the turn's target. False with no enemy left, and none to come.
    pub fn pick_target<'p>(&self, fight: &mut Fight<'p>, turn: &mut Turn<'p>) -> bool {
        self.targeting.pick(fight, turn).is_some()
    }

    pub fn fill_slot<'p>(&self, fight: &mut Fight<'p>, first: MemberRef<'p>) -> MemberRef<'p> {
        ScriptedPilot::<false> { script: self, reading: Reading::Quick, counter: None }.fill_slot(fight, first)
    }

    pub fn steps(&self) -> Suggestions<'_, Choice> {
        Suggestions::of(&self.steps)
    }

    pub fn hit_changes(&self) -> Suggestions<'_, Spend> {
        Suggestions::of(&self.hit_changes)
    }

    pub fn purchases(&self) -> Suggestions<'_, Spend> {
        Suggestions::of(&self.spend)
    }

    pub fn reactions(&self, moment: Moment) -> Suggestions<'_, React> {
        Suggestions::of(if moment == Moment::Hit { &self.when_hit } else { &self.when_attacked })
    }
}

impl<'s, C: Copy> Suggestions<'s, C> {
    fn of(list: &'s CompiledList<C>) -> Self {
        let reader = Reader::new(list, Reading::Quick);
        Self { reader, ahead: reader }
    }

    pub fn follow(&mut self) {
        self.reader = self.ahead;
    }

    /// What `accept` makes of the first line whose condition holds, and that it takes.
    fn next<'p, T>(
        &mut self,
        (facts, state, context): (Facts, &State<'p>, Context<'_, 'p>),
        accept: impl Fn(&CompiledLine<C>, &C) -> Option<T>,
    ) -> Option<T> {
        let mut reader = self.reader;
        loop {
            let (before, line) = (reader, reader.next(facts)?);
            if let Some(found) = line.test(facts, state, context).ok().and_then(|choice| accept(line, choice)) {
                self.ahead = if line.repeats { before } else { reader };
                return Some(found);
            }
        }
    }
}

impl Suggestions<'_, Choice> {
    /// `accept` is also given the line's number.
    pub fn next_step<'p, T>(
        &mut self,
        state: &State<'p>,
        turn: &Turn<'p>,
        in_range: bool,
        accept: impl Fn(usize, &Choice) -> Option<T>,
    ) -> Option<T> {
        let facts = Facts::of_turn(state, turn, in_range).with_spent(turn.spent());
        self.next((facts, state, Context::Turn(turn.actor())), |line, choice| accept(line.place.line, choice))
    }
}

impl Suggestions<'_, Spend> {
    pub fn next_purchase<'p, T>(
        &mut self,
        state: &State<'p>,
        symbols: &UnspentSymbols<'p>,
        accept: impl Fn(Spend) -> Option<T>,
    ) -> Option<T> {
        let facts = Facts::of_roll(state, symbols).with_level(Spend::funds(symbols.roll()).unwrap_or(0));
        self.next((facts, state, Context::Spending(symbols)), |_, &spend| accept(spend))
    }
}

impl Suggestions<'_, React> {
    pub fn next_reaction<'p, T>(
        &mut self,
        state: &State<'p>,
        incoming: &Incoming<'p>,
        accept: impl Fn(React) -> Option<T>,
    ) -> Option<T> {
        self.next((Facts::NONE, state, Context::Reacting(incoming)), |_, &reaction| accept(reaction))
    }
}
