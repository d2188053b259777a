//! Single fights: finding one, and telling it.

use std::ops::Range;

use rayon::prelude::*;

use super::blocks::blocks;
use super::{Progress, fight_block};
use crate::engine::{Ending, Event, Log, Observer, State};
use crate::pilot::Plan;
use crate::scenario::Scenario;
use crate::stats::{EachRecord, Record};

/// Fight `number` of the run with this seed, blow by blow, as far as the log will keep it.
pub fn replay(plan: &Plan<'_>, seed: u64, number: u64, mut log: Log) -> Log {
    fight_block(plan, seed, number..number + 1, &mut log);
    log
}

/// How many sorties that fight's run has.
pub fn sorties_flown(plan: &Plan<'_>, seed: u64, number: u64) -> usize {
    let mut flown = 1;
    let mut count = |record: Record<'_, '_>| flown = record.state.sorties.borrow().len().max(1);
    fight_block(plan, seed, number..number + 1, &mut EachRecord::new(&mut count));
    flown
}

/// As [`replay`], for a fight of any length: it hands one `sortie` to `take` a few turns at a time.
pub fn replay_in_parts(plan: &Plan<'_>, seed: u64, number: u64, sortie: usize, take: &mut dyn FnMut(&[Event])) {
    let parts: Box<dyn Observer + '_> = Box::new(LogInParts { log: Log::default(), open_lines: 0, take });
    let mut observer = (0..sortie).fold(parts, |next, _| Box::new(SkipSortie(next)));
    fight_block(plan, seed, number..number + 1, &mut *observer);
}

/// Cuts a log where a turn begins, once it has grown long.
struct LogInParts<'t> {
    log: Log,
    /// A line's events are told together.
    open_lines: usize,
    take: &'t mut dyn FnMut(&[Event]),
}

impl Observer for LogInParts<'_> {
    fn listens(&self) -> bool {
        true
    }

    fn hear(&mut self, state: &State<'_>, event: Event) {
        const LONG: usize = 4_096;
        self.log.hear(state, event);
        let before = self.log.events.len() - 1;
        match event {
            Event::LineBegins(_) => self.open_lines += 1,
            Event::LineEnds { .. } => self.open_lines = self.open_lines.saturating_sub(1),
            Event::TurnBegins(_) if self.open_lines == 0 && before >= LONG => {
                (self.take)(self.log.events.drain(..before).as_slice());
            }
            _ => {}
        }
    }

    fn fight_ends(&mut self, state: &State<'_>, ending: Ending) {
        self.log.fight_ends(state, ending);
        (self.take)(&self.log.events);
    }
}

/// Passes over a sortie, for the observer of the next.
struct SkipSortie<'o>(Box<dyn Observer + 'o>);

impl Observer for SkipSortie<'_> {
    fn fight_ends(&mut self, _: &State<'_>, _: Ending) {}

    fn next_sortie(&mut self) -> Option<&mut dyn Observer> {
        Some(&mut *self.0)
    }
}

/// The first of these `fights` that is `wanted`.
pub fn find_fight(
    scenario: &Scenario,
    fights: Range<u64>,
    wanted: impl Fn(Record<'_, '_>) -> bool + Sync,
    progress: Progress<'_>,
) -> Option<u64> {
    let plan = scenario.plan(progress);
    blocks(fights, plan.turns_per_round()).by_exponential_blocks().find_map_first(|block| {
        let (mut number, mut found) = (block.start, None);
        let mut look = |record: Record<'_, '_>| {
            found = found.or_else(|| wanted(record).then_some(number));
            number += 1;
        };
        fight_block(&plan, scenario.seed(), block.clone(), &mut EachRecord::new(&mut look));
        progress(block.end - block.start);
        found
    })
}
