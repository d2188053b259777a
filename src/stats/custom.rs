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
    /// Of their distances from 0.
    sizes: u128,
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
        let size = u128::from(total.unsigned_abs());
        Self { fights: 1, sum: total.into(), sizes: size, squares: size.pow(2) }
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
        let (value, size) = (self.sum as f64 / fights / parts, self.sizes as f64 / fights / parts);
        (self.fights > 0).then(|| Estimate::mean(value, (variance / fights).sqrt() / parts, fights, size, 1.0))
    }
}

impl AddAssign for CustomSums {
    fn add_assign(&mut self, other: Self) {
        self.fights += other.fights;
        self.sum += other.sum;
        self.sizes += other.sizes;
        self.squares = self.squares.saturating_add(other.squares);
    }
}
