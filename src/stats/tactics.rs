//! How often each policy line ran, and why it was skipped.

use serde::{Deserialize, Serialize};

use crate::engine::Encounter;
use crate::pilot::LineCounts;

/// Only the first fights are followed line by line, since that takes half as long again.
pub const TACTICS_FIGHTS: u64 = 10_000;

/// By seat, in the encounter's order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tactics(pub Vec<LineCounts>);

impl Tactics {
    pub fn new(encounter: &Encounter) -> Self {
        Self(vec![LineCounts::default(); encounter.seats().count()])
    }

    pub fn merge(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(counts, more)| counts.merge(more));
    }
}
