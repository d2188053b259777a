//! A run's counts, kept apart for each of the pilots who share its fights.

use super::{Estimate, Tally};
use crate::engine::{Encounter, Measure};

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

    /// An estimate from the [whole](Self::whole), with the luck of practice added to its error.
    pub fn widen(&self, estimate: Estimate, encounter: &Encounter, measure: Measure) -> Estimate {
        let pilots = self.0.iter().filter(|tally| tally.fights() > 0);
        estimate.with_luck_of_practice(pilots.filter_map(|tally| Some(tally.estimate(encounter, measure)?.value())))
    }
}
