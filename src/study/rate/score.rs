//! How some duels ended.

use crate::engine::Ending;
use crate::pilot::PILOTS;
use crate::rules::Side;
use crate::stats::{Estimate, Moments};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// Split as the fights are among the experts, even if there are none. Each part counts losses, then draws and
    /// timeouts, then wins, so that the index is a fight's score in half points.
    parts: [[u64; 3]; PILOTS],
    has_experts: bool,
}

impl Score {
    pub fn new(has_experts: bool) -> Self {
        Self { has_experts, ..Self::default() }
    }

    pub fn add(&mut self, part: usize, ending: Ending) {
        self.parts[part][match ending {
            Ending::Won(Side::Second) => 0,
            Ending::Draw | Ending::Timeout => 1,
            Ending::Won(Side::First) => 2,
        }] += 1;
    }

    fn count(self, halves: usize) -> u64 {
        self.parts.iter().map(|part| part[halves]).sum()
    }

    pub fn fights(self) -> u64 {
        self.parts.as_flattened().iter().sum()
    }

    pub fn undecided(self) -> u64 {
        self.count(1)
    }

    pub fn halves(self) -> u64 {
        self.count(1) + 2 * self.count(2)
    }

    pub fn share(self) -> f64 {
        self.by_dice().value()
    }

    /// `None` if it had no fight.
    pub fn share_in(self, part: usize) -> Option<f64> {
        let [losses, undecided, wins] = self.parts[part];
        let fights = losses + undecided + wins;
        (fights > 0).then(|| (undecided + 2 * wins) as f64 / (2 * fights) as f64)
    }

    /// Without the luck of practice.
    pub fn by_dice(self) -> Estimate {
        let mut halves = Moments::default();
        halves.add_times(2, self.count(2));
        halves.add_times(1, self.count(1));
        Estimate::chance(halves, self.fights(), 2)
    }

    pub fn estimate(self) -> Estimate {
        self.by_dice()
            .with_luck_of_practice((0..PILOTS).filter_map(|it| self.share_in(it).filter(|_| self.has_experts)))
    }

    /// From the opponent's point of view.
    pub fn reversed(self) -> Self {
        Self { parts: self.parts.map(|[losses, undecided, wins]| [wins, undecided, losses]), ..self }
    }

    pub fn plus(mut self, other: Self) -> Self {
        self.parts.as_flattened_mut().iter_mut().zip(other.parts.as_flattened()).for_each(|(sum, more)| *sum += more);
        Self { has_experts: self.has_experts || other.has_experts, ..self }
    }

    pub fn total(scores: &[Self]) -> Self {
        scores.iter().copied().fold(Self::default(), Self::plus)
    }
}
