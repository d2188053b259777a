//! Sums of whole numbers, which come out the same in whatever order threads and shards add them.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

/// The sum of a value over fights, and of its square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moments {
    pub sum: u64,
    pub squares: u128,
}

impl Moments {
    #[inline]
    pub fn add(&mut self, value: u32) {
        self.sum += u64::from(value);
        self.squares += u128::from(u64::from(value).pow(2));
    }

    pub fn add_times(&mut self, value: u64, times: u64) {
        self.sum += value * times;
        self.squares += u128::from(value) * u128::from(value * times);
    }

    pub fn scatter(self, fights: u64) -> f64 {
        scatter(self.sum.into(), self.squares, fights)
    }
}

/// The sum of squared distances from the mean of `fights` values. Exact integers keep it from going negative.
pub fn scatter(sum: u128, squares: u128, fights: u64) -> f64 {
    match squares.checked_mul(fights.into()).zip(sum.checked_mul(sum)) {
        Some((scaled, squared)) => scaled.saturating_sub(squared) as f64 / fights as f64,
        None => (squares as f64 - sum as f64 * sum as f64 / fights as f64).max(0.0),
    }
}

impl AddAssign for Moments {
    fn add_assign(&mut self, other: Self) {
        self.sum += other.sum;
        self.squares += other.squares;
    }
}

/// A row of sums that grows to hold whatever index it is given.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Series<T>(Vec<T>);

impl<T: Copy + Default + AddAssign> Series<T> {
    #[inline]
    pub fn add(&mut self, index: usize, value: T) {
        match self.0.get_mut(index) {
            Some(sum) => *sum += value,
            None => self.grow(index, value),
        }
    }

    #[cold]
    fn grow(&mut self, index: usize, value: T) {
        self.0.resize(index, T::default());
        self.0.push(value);
    }

    /// The series as a table `width` wide.
    #[inline]
    pub fn row(&mut self, row: usize, width: usize) -> &mut [T] {
        let end = (row + 1) * width;
        if end > self.0.len() {
            self.grow(end - 1, T::default());
        }
        &mut self.0[end - width..end]
    }

    pub fn get(&self, index: usize) -> T {
        self.0.get(index).copied().unwrap_or_default()
    }

    pub fn as_slice(&self) -> &[T] {
        &self.0
    }

    pub fn merge(&mut self, other: &Self) {
        for (index, &value) in other.0.iter().enumerate() {
            self.add(index, value);
        }
    }
}

/// How often each value came up.
pub type Histogram = Series<u64>;

impl Histogram {
    pub fn moments(&self) -> Moments {
        let mut moments = Moments::default();
        for (value, &times) in (0..).zip(&self.0) {
            moments.add_times(value, times);
        }
        moments
    }
}
