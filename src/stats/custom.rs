//! The sums for one of `[metrics]`.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::Estimate;
use super::sums::scatter;

/// Over the fights that have the metric.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CustomSums {
    pub fights: u64,
    sum: i128,
    squares: u128,
}

impl CustomSums {
    /// A number is counted in millionths, so that its sums are whole and add up the same in any order.
    pub const PARTS: u64 = 1_000_000;
    /// A number further from 0 counts as this.
    const MOST: f64 = 1e9;

    pub fn parts_of(number: f64) -> i64 {
        (number.clamp(-Self::MOST, Self::MOST) * Self::PARTS as f64).round() as i64
    }

    pub fn of_fight(total: i64) -> Self {
        Self { fights: 1, sum: total.into(), squares: u128::from(total.unsigned_abs()).pow(2) }
    }

    /// For a condition, whose totals are 0 or 1.
    pub fn chance(self) -> Option<Estimate> {
        let times = super::Moments { sum: self.sum as u64, squares: self.squares };
        (self.fights > 0).then(|| Estimate::chance(times, self.fights, 1))
    }

    /// For a number, whose totals are in [`Self::PARTS`].
    pub fn mean(self) -> Option<Estimate> {
        let (fights, parts) = (self.fights as f64, Self::PARTS as f64);
        let variance = scatter(self.sum.unsigned_abs(), self.squares, self.fights) / (fights - 1.0).max(1.0);
        (self.fights > 0)
            .then(|| Estimate::signed(self.sum as f64 / fights / parts, (variance / fights).sqrt() / parts))
    }
}

impl AddAssign for CustomSums {
    fn add_assign(&mut self, other: Self) {
        self.fights += other.fights;
        self.sum += other.sum;
        self.squares = self.squares.saturating_add(other.squares);
    }
}
