//! A handful of dice, ready to roll.

use std::fmt;
use std::str::FromStr;

use super::{Die, Distribution};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pool([u8; 6]);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PoolError {
    #[error("the pool is empty; write its dice by colour, as in `yggppk` or `1y2g2p1k`")]
    Empty,
    #[error(
        "`{0}` is not a die; the colours are g (green), y (yellow), b (blue), p (purple), r (red), k (black) and w (white)"
    )]
    UnknownColour(char),
    #[error("the pool ends in a number; put each number before its colour, as in `1y2g2p1k`")]
    TrailingNumber,
    #[error("a pool can hold at most {} dice", Distribution::MAX_DICE)]
    TooManyDice,
}

impl Pool {
    pub fn with(mut self, die: Die, count: u8) -> Self {
        self.0[die as usize] = count;
        self
    }

    pub fn count(self, die: Die) -> u8 {
        self.0[die as usize]
    }

    /// Once every die of a kind is upgraded, further upgrades add a die and upgrade it by turns.
    pub fn upgraded(self, ability: u8, difficulty: u8) -> Self {
        let upgrade = |pool: Self, plain: Die, better: Die, times: u8| {
            let (dice, upgraded) = (pool.count(plain), pool.count(better));
            let (left, gained) =
                times.checked_sub(dice).map_or_else(|| (dice - times, times), |over| (over % 2, dice + over / 2));
            pool.with(plain, left).with(better, upgraded + gained)
        };
        upgrade(upgrade(self, Die::Ability, Die::Proficiency, ability), Die::Difficulty, Die::Challenge, difficulty)
    }

    pub fn size(self) -> usize {
        self.0.iter().map(|&count| usize::from(count)).sum()
    }

    pub fn mean_successes(self) -> f64 {
        let mean =
            |die: Die| die.faces().iter().map(|face| f64::from(face.successes)).sum::<f64>() / die.faces().len() as f64;
        self.dice().map(mean).sum()
    }

    pub fn dice(self) -> impl Iterator<Item = Die> {
        Die::ALL.into_iter().flat_map(move |die| std::iter::repeat_n(die, self.count(die).into()))
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.dice().map(Die::letter).collect::<String>())
    }
}

/// A pool, and the white Force dice that are rolled with it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ForcePool {
    pub pool: Pool,
    pub force_dice: u8,
}

impl ForcePool {
    pub fn size(self) -> usize {
        self.pool.size() + usize::from(self.force_dice)
    }
}

impl fmt::Display for ForcePool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.pool, "w".repeat(self.force_dice.into())))
    }
}

impl FromStr for Pool {
    type Err = PoolError;

    fn from_str(text: &str) -> Result<Self, PoolError> {
        let ForcePool { pool, force_dice } = text.parse()?;
        if force_dice == 0 { Ok(pool) } else { Err(PoolError::UnknownColour('w')) }
    }
}

impl FromStr for ForcePool {
    type Err = PoolError;

    fn from_str(text: &str) -> Result<Self, PoolError> {
        let mut pool = Self::default();
        let mut number = None;
        for letter in text.chars().filter(|&c| !c.is_whitespace() && c != ',' && c != '+') {
            if let Some(digit) = letter.to_digit(10) {
                number = Some(number.unwrap_or(0_usize).saturating_mul(10).saturating_add(digit as usize));
                continue;
            }
            let die = Die::ALL.into_iter().find(|die| die.letter() == letter.to_ascii_lowercase());
            if die.is_none() && !letter.eq_ignore_ascii_case(&'w') {
                return Err(PoolError::UnknownColour(letter));
            }
            let count = number.take().unwrap_or(1);
            if pool.size().saturating_add(count) > Distribution::MAX_DICE {
                return Err(PoolError::TooManyDice);
            }
            *die.map_or(&mut pool.force_dice, |die| &mut pool.pool.0[die as usize]) += count as u8;
        }
        match (number, pool.size()) {
            (Some(_), _) => Err(PoolError::TrailingNumber),
            (None, 0) => Err(PoolError::Empty),
            (None, _) => Ok(pool),
        }
    }
}
