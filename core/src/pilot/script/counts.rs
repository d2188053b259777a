//! How often each of a crew member's lines ran, and why it was skipped.

use std::cell::Cell;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::compile::{CompiledList, Script};
use super::reader::Reader;
use crate::engine::{Outcome, Seat, Skip};
use crate::policy::List;
use crate::rules::Keyword;

fn length(seat: Seat<'_>, list: List) -> usize {
    let policy = &seat.crew.policy;
    match list {
        List::Script => policy.script.len(),
        List::Spend => policy.spend.len(),
        List::Threat => seat.encounter.threat.len(),
        List::React => policy.react.len(),
    }
}

/// In all four lists.
pub(super) fn line_count(seat: Seat<'_>) -> usize {
    List::all().map(|list| length(seat, list)).sum()
}

/// A line's place among those.
pub fn line_id(seat: Seat<'_>, list: List, line: usize) -> usize {
    List::all().take_while(|&earlier| earlier != list).map(|list| length(seat, list)).sum::<usize>() + line
}

/// By line and then by outcome. Both grow only as far as they are used.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineCounts(Vec<Vec<u64>>);

const COLUMNS: usize = Skip::VARIANTS.len() + 1;

fn column(outcome: Outcome) -> usize {
    outcome.map_or_else(|skip| skip as usize, |()| COLUMNS - 1)
}

impl LineCounts {
    pub(in crate::pilot) fn add(&mut self, line: usize, outcome: Outcome) {
        self.add_to(line, column(outcome), 1);
    }

    fn add_to(&mut self, line: usize, column: usize, times: u64) {
        if times > 0 {
            self.0.resize(self.0.len().max(line + 1), Vec::new());
            let counts = &mut self.0[line];
            counts.resize(counts.len().max(column + 1), 0);
            counts[column] += times;
        }
    }

    fn get(&self, line: usize, column: usize) -> u64 {
        self.0.get(line).and_then(|counts| counts.get(column)).copied().unwrap_or(0)
    }

    pub fn merge(&mut self, other: &Self) {
        for (line, counts) in other.0.iter().enumerate() {
            counts.iter().enumerate().for_each(|(column, &times)| self.add_to(line, column, times));
        }
    }

    /// Those that came up, in order, with how often. `None` is that the line ran.
    pub fn outcomes(&self, seat: Seat<'_>, list: List, line: usize) -> Vec<(Option<Skip>, u64)> {
        let id = line_id(seat, list, line);
        let skips = Skip::VARIANTS.iter().map(|&skip| Err(skip));
        let counts = [Ok(())].into_iter().chain(skips).map(|outcome| (outcome.err(), self.get(id, column(outcome))));
        counts.filter(|&(_, times)| times > 0).collect()
    }
}

/// Counts for one scripted pilot, and adds that to the `counts` when it is dropped.
///
/// A reader passes over most lines. So this notes only how far each reading got, and works out the rest at the end.
pub(super) struct Counter<'c> {
    script: &'c Script,
    counts: &'c mut LineCounts,
    /// By line id.
    rows: Box<[Row]>,
}

#[derive(Clone)]
struct Row {
    outcomes: [Cell<u64>; COLUMNS],
    /// Further purchases in the same reading.
    repeats: Cell<u64>,
    /// Readings that ended with this line, and readings of a list that ended before this, its first.
    ended_here: Cell<u64>,
    never_began: Cell<u64>,
}

fn add_one(count: &Cell<u64>) {
    count.set(count.get() + 1);
}

impl<'c> Counter<'c> {
    pub fn new(script: &'c Script, counts: &'c mut LineCounts) -> Self {
        const fn zero() -> Cell<u64> {
            Cell::new(0)
        }
        let row = Row { outcomes: [const { zero() }; _], repeats: zero(), ended_here: zero(), never_began: zero() };
        Self { script, counts, rows: vec![row; script.line_count].into() }
    }

    /// The try that ends a run of purchases does not count.
    pub fn count_line(&self, line: usize, outcome: Outcome, again: bool) {
        let row = &self.rows[line];
        if outcome.is_ok() || !again {
            add_one(&row.outcomes[column(outcome)]);
        }
        if outcome.is_ok() && again {
            add_one(&row.repeats);
        }
    }

    pub fn count_reading<C>(&self, reader: &Reader<'_, C>) {
        match (reader.lines[..reader.passed].last(), reader.lines.first()) {
            (Some(last), _) => add_one(&self.rows[last.id].ended_here),
            (None, Some(first)) => add_one(&self.rows[first.id].never_began),
            (None, None) => {}
        }
    }

    /// A line that a reading did not reach counts as `unreached`, or else not at all.
    fn add_up<C>(&mut self, list: &CompiledList<C>, unreached: Option<Skip>) {
        let rows = list.lines.iter().map(|line| &self.rows[line.id]);
        let mut reached: u64 = rows.clone().map(|row| row.ended_here.get()).sum();
        let readings = reached + rows.clone().map(|row| row.never_began.get()).sum::<u64>();
        for (line, row) in list.lines.iter().zip(rows) {
            let mut passed_over = reached + row.repeats.get();
            for (column, times) in row.outcomes.iter().enumerate() {
                self.counts.add_to(line.id, column, times.get());
                passed_over -= times.get();
            }
            let reason = line.choice().err().unwrap_or(Skip::ConditionFalse);
            self.counts.add_to(line.id, column(Err(reason)), passed_over);
            if let Some(skip) = unreached {
                self.counts.add_to(line.id, column(Err(skip)), readings - reached);
            }
            reached -= row.ended_here.get();
        }
    }
}

impl Drop for Counter<'_> {
    fn drop(&mut self) {
        let script = self.script;
        self.add_up(&script.steps, None);
        self.add_up(&script.hit_changes, None);
        self.add_up(&script.spend, Some(Skip::NothingToSpend));
        self.add_up(&script.threat, Some(Skip::NothingToSpend));
        self.add_up(&script.when_attacked, None);
        self.add_up(&script.when_hit, None);
    }
}
