//! How often each of a crew member's lines ran, and why it was skipped.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::engine::{Outcome, Seat, Skip};
use crate::policy::List;
use crate::rules::Keyword;

/// A line's place among those of all four lists.
pub fn line_id(seat: Seat<'_>, list: List, line: usize) -> usize {
    let policy = &seat.crew.policy;
    let length = |list| match list {
        List::Script => policy.script.len(),
        List::Spend => policy.spend.len(),
        List::Threat => seat.encounter.threat.len(),
        List::React => policy.react.len(),
    };
    List::all().take_while(|&earlier| earlier != list).map(length).sum::<usize>() + line
}

/// By line and then by outcome. Both grow only as far as they are used.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineCounts(Vec<Vec<u64>>);

const RAN: usize = 0;
/// The symbols ran out here. It counts for every later line of the list too.
const UNPAID_FROM_HERE: usize = 1;
const FIRST_SKIP: usize = 2;

impl LineCounts {
    #[inline]
    pub(in crate::pilot) fn add(&mut self, line: usize, outcome: Outcome) {
        self.add_to(line, outcome.map_or_else(|skip| FIRST_SKIP + skip as usize, |()| RAN), 1);
    }

    #[inline]
    pub(super) fn add_unpaid_from(&mut self, line: usize) {
        self.add_to(line, UNPAID_FROM_HERE, 1);
    }

    #[inline]
    fn add_to(&mut self, line: usize, column: usize, times: u64) {
        match self.0.get_mut(line).and_then(|counts| counts.get_mut(column)) {
            Some(count) => *count += times,
            None => self.grow(line, column, times),
        }
    }

    #[cold]
    fn grow(&mut self, line: usize, column: usize, times: u64) {
        self.0.resize(self.0.len().max(line + 1), Vec::new());
        self.0[line].resize(column, 0);
        self.0[line].push(times);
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
        let is_read_apart = list == List::Spend && seat.crew.policy.spend[line].verb.changes_the_hit();
        let unpaid = if is_read_apart { 0 } else { (id - line..=id).map(|it| self.get(it, UNPAID_FROM_HERE)).sum() };
        let times = |skip| if skip == Skip::NothingToSpend { unpaid } else { self.get(id, FIRST_SKIP + skip as usize) };
        let skips = Skip::VARIANTS.iter().map(|&skip| (Some(skip), times(skip)));
        [(None, self.get(id, RAN))].into_iter().chain(skips).filter(|&(_, times)| times > 0).collect()
    }
}
