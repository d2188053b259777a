//! A run's counts, kept apart for each of the pilots who share its fights.

use super::Tally;
use crate::engine::Encounter;

/// Never empty. Without experts there is just one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tallies(pub Vec<Tally>);

impl Tallies {
    pub fn new(encounter: &Encounter, pilots: usize) -> Self {
        Self(vec![Tally::new(encounter); pilots.max(1)])
    }

    pub fn fights(&self) -> u64 {
        self.0.iter().map(Tally::fights).sum()
    }

    pub fn merge(self, other: Self) -> Self {
        Self(self.0.into_iter().zip(other.0).map(|(tally, more)| tally.merge(more)).collect())
    }

    pub fn whole(&self) -> Tally {
        self.0[1..].iter().cloned().fold(self.0[0].clone(), Tally::merge)
    }
}
