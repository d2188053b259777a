//! The two sides, and what each is fighting for.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::keywords;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    First,
    Second,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    pub fn enemy(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// The direction along the line in which this side withdraws.
    pub fn homeward(self) -> i32 {
        match self {
            Self::First => -1,
            Self::Second => 1,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BySide<T>(pub [T; 2]);

impl<T> BySide<T> {
    pub fn new(mut of: impl FnMut(Side) -> T) -> Self {
        // An array's `map` is not inlined, and this runs for every fight.
        Self([of(Side::First), of(Side::Second)])
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}

keywords! {
    #[derive(Default)]
    pub enum Goal { #[default] Defeat, Escape, Survive, Finish }
}

keywords! {
    /// `First` is surprise: all of the side's slots come before the enemy's.
    #[derive(Default)]
    pub enum Initiative { #[default] Cool, Vigilance, First }
}

keywords! {
    /// Of a squadron. Running Dark is not among them, since nothing here hides.
    pub enum Formation { Attack, Evasive, Screen, SensorSweep, SkilledNavigator }
}
