//! How often each policy line ran, and why it was skipped.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Tally;
use super::sums::Histogram;
use crate::engine::{Board, Event, LineRef, Observer, Skip, Verdict};
use crate::policy::List;
use crate::rules::Keyword;
use crate::scenario::Encounter;

/// Only the first fights are followed line by line, since that takes several times as long.
pub const TACTICS_FIGHTS: u64 = 10_000;

/// How often a line ran, and then how often it was skipped for each reason.
type Outcomes = Histogram;

/// By entry, crew member, list and line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tactics(Vec<Vec<Vec<Vec<Outcomes>>>>);

impl Tactics {
    pub fn new(encounter: &Encounter) -> Self {
        let lists =
            |crew| List::all().map(|list| vec![Outcomes::default(); encounter.lines(crew, list).len()]).collect();
        Self(encounter.ships.iter().map(|ship| ship.crew.iter().map(lists).collect()).collect())
    }

    /// Those that came up, in order, with how often. `None` is that the line ran.
    pub fn outcomes(&self, line: LineRef) -> Vec<(Option<Skip>, u64)> {
        let counts = self.0[line.entry][line.crew][line.list as usize][line.line].as_slice();
        let outcomes = [None].into_iter().chain(Skip::VARIANTS.iter().copied().map(Some));
        outcomes.zip(counts.iter().copied()).filter(|&(_, times)| times > 0).collect()
    }

    pub fn merge(&mut self, other: &Self) {
        let theirs = other.0.iter().flatten().flatten().flatten();
        for (outcomes, more) in self.0.iter_mut().flatten().flatten().flatten().zip(theirs) {
            outcomes.merge(more);
        }
    }
}

/// A tally that counts policy lines too.
pub struct LineByLine<'t>(pub &'t mut Tally);

impl Observer for LineByLine<'_> {
    const LISTENS: bool = true;

    #[inline(always)]
    fn hear(&mut self, _: &Board<'_>, event: Event) {
        if let Event::Read { line, again, outcome } = event
            && (outcome.is_ok() || !again)
        {
            let outcomes = &mut self.0.tactics.0[line.entry][line.crew][line.list as usize][line.line];
            outcomes.add(outcome.map_or_else(|skip| skip as usize + 1, |()| 0), 1);
        }
    }

    fn round_ends(&mut self, board: &Board<'_>) {
        self.0.round_ends(board);
    }

    fn fight_ends(&mut self, board: &Board<'_>, verdict: Verdict) {
        self.0.fight_ends(board, verdict);
    }
}
