//! How often each policy line ran, and why it was skipped.

use serde::{Deserialize, Serialize};

use super::Tally;
use crate::engine::{Board, Event, LineRef, Observer, Skip, Verdict};
use crate::policy::List;
use crate::rules::Keyword;
use crate::scenario::Encounter;

/// Only the first fights are followed line by line, since that takes several times as long.
pub const TACTICS_FIGHTS: u64 = 10_000;

/// A line's outcomes in order, with how often each came up. `None` is that it ran.
type Outcomes = Vec<(Option<Skip>, u64)>;

/// By entry, crew member, list and line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tactics(Vec<Vec<Vec<Vec<Outcomes>>>>);

impl Tactics {
    pub fn new(encounter: &Encounter) -> Self {
        let lists = |crew| List::all().map(|list| vec![Vec::new(); encounter.lines(crew, list).len()]).collect();
        Self(encounter.ships.iter().map(|ship| ship.crew.iter().map(lists).collect()).collect())
    }

    pub fn outcomes(&self, line: LineRef) -> &[(Option<Skip>, u64)] {
        &self.0[line.entry][line.crew][line.list as usize][line.line]
    }

    pub fn merge(&mut self, other: &Self) {
        let theirs = other.0.iter().flatten().flatten().flatten();
        for (outcomes, more) in self.0.iter_mut().flatten().flatten().flatten().zip(theirs) {
            more.iter().for_each(|&(skip, times)| count(outcomes, skip, times));
        }
    }
}

fn count(outcomes: &mut Outcomes, skip: Option<Skip>, times: u64) {
    match outcomes.iter_mut().find(|(other, _)| *other == skip) {
        Some((_, sum)) => *sum += times,
        None => {
            outcomes.push((skip, times));
            outcomes.sort_unstable();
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
            count(&mut self.0.tactics.0[line.entry][line.crew][line.list as usize][line.line], outcome.err(), 1);
        }
    }

    fn round_ends(&mut self, board: &Board<'_>) {
        self.0.round_ends(board);
    }

    fn fight_ends(&mut self, board: &Board<'_>, verdict: Verdict) {
        self.0.fight_ends(board, verdict);
    }
}
