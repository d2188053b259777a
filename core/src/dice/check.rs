//! What goes into a check, before it becomes a pool.

use std::ops::{Add, AddAssign, Mul, SubAssign};

use super::{Die, Pool};

/// Dice, upgrades and removals, a byte for each in one word: modifiers combine in one addition,
/// and the word is the key of the pool's table. The scenario's limits keep every byte from overflowing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Check(u64);

#[derive(Clone, Copy)]
enum Lane {
    Ability,
    AbilityUpgrades,
    Boost,
    Difficulty,
    DifficultyUpgrades,
    Setback,
    DifficultyDowngrades,
    SetbackRemoved,
}

impl Check {
    pub const NONE: Self = Self(0);
    pub const MAX_DIFFICULTY: u8 = 5;
    /// Dice of one kind that can wait for a later check; any more are lost.
    pub const MAX_PENDING: u8 = 32;

    const fn of(lane: Lane, count: u8) -> Self {
        Self((count as u64) << (8 * lane as u32))
    }

    const fn lane(self, lane: Lane) -> u8 {
        (self.0 >> (8 * lane as u32)) as u8
    }

    pub fn skill(characteristic: u8, ranks: u8) -> Self {
        Self::of(Lane::Ability, characteristic.max(ranks)) + Self::upgrade(characteristic.min(ranks))
    }

    pub const fn upgrade(times: u8) -> Self {
        Self::of(Lane::AbilityUpgrades, times)
    }

    pub const fn boost(dice: u8) -> Self {
        Self::of(Lane::Boost, dice)
    }

    pub const fn difficulty(dice: u8) -> Self {
        Self::of(Lane::Difficulty, dice)
    }

    pub const fn upgrade_difficulty(times: u8) -> Self {
        Self::of(Lane::DifficultyUpgrades, times)
    }

    pub const fn downgrade_difficulty(times: u8) -> Self {
        Self::of(Lane::DifficultyDowngrades, times)
    }

    pub const fn setback(dice: u8) -> Self {
        Self::of(Lane::Setback, dice)
    }

    pub const fn remove_setback(dice: u8) -> Self {
        Self::of(Lane::SetbackRemoved, dice)
    }

    /// A ship's handling, as it counts on Piloting checks.
    pub fn handling(handling: i8) -> Self {
        Self::boost(handling.max(0).unsigned_abs()) + Self::setback(handling.min(0).unsigned_abs())
    }

    /// This skill as the other side of an opposed check.
    pub fn opposing(self) -> Self {
        Self::difficulty(self.lane(Lane::Ability)) + Self::upgrade_difficulty(self.lane(Lane::AbilityUpgrades))
    }

    /// The same check with `dice` difficulty dice in place of its own.
    pub fn at_difficulty(self, dice: u8) -> Self {
        Self(self.0 & !Self::difficulty(u8::MAX).0) + Self::difficulty(dice)
    }

    /// Without its ability, proficiency and boost dice.
    pub fn negative_dice(self) -> Self {
        Self(self.0 & !(Self::of(Lane::Ability, u8::MAX) + Self::upgrade(u8::MAX) + Self::boost(u8::MAX)).0)
    }

    pub fn boost_dice(self) -> u8 {
        self.lane(Lane::Boost)
    }

    pub fn difficulty_dice(self) -> u8 {
        self.lane(Lane::Difficulty)
    }

    /// Adds pending dice and upgrades, up to [`Self::MAX_PENDING`] of each kind.
    pub fn pend(&mut self, more: Self) {
        const NEAR_THE_LIMIT: u64 = u64::from_le_bytes([!(Check::MAX_PENDING - 1); 8]);
        *self += more;
        if self.0 & NEAR_THE_LIMIT != 0 {
            self.0 = u64::from_le_bytes(self.0.to_le_bytes().map(|dice| dice.min(Self::MAX_PENDING)));
        }
    }

    /// Its boost and setback dice and its upgrades, in words.
    pub fn modifiers(self) -> String {
        let lanes = [
            (Lane::Boost, "boost"),
            (Lane::Setback, "setback"),
            (Lane::AbilityUpgrades, "upgrade"),
            (Lane::DifficultyUpgrades, "difficulty upgrade"),
        ];
        let present = lanes.into_iter().filter(|&(lane, _)| self.lane(lane) > 0);
        present.map(|(lane, name)| format!("+{} {name}", self.lane(lane))).collect::<Vec<_>>().join(" ")
    }

    /// For a cache.
    pub fn key(self) -> u64 {
        self.0
    }

    pub fn pool(self) -> Pool {
        let pool = Pool::default()
            .with(Die::Ability, self.lane(Lane::Ability))
            .with(Die::Boost, self.lane(Lane::Boost))
            .with(Die::Difficulty, self.lane(Lane::Difficulty).min(Self::MAX_DIFFICULTY))
            .with(Die::Setback, self.lane(Lane::Setback).saturating_sub(self.lane(Lane::SetbackRemoved)))
            .upgraded(self.lane(Lane::AbilityUpgrades), self.lane(Lane::DifficultyUpgrades));
        let downgraded = pool.count(Die::Challenge).min(self.lane(Lane::DifficultyDowngrades));
        pool.with(Die::Difficulty, pool.count(Die::Difficulty) + downgraded)
            .with(Die::Challenge, pool.count(Die::Challenge) - downgraded)
    }
}

impl Add for Check {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Check {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// Takes out dice that were added.
impl SubAssign for Check {
    fn sub_assign(&mut self, other: Self) {
        self.0 -= other.0;
    }
}

impl Mul<u8> for Check {
    type Output = Self;

    fn mul(self, times: u8) -> Self {
        Self(self.0 * u64::from(times))
    }
}
