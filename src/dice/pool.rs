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
    #[error("`{0}` is not a die; the colours are g (green), y (yellow), b (blue), p (purple), r (red) and k (black)")]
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

impl FromStr for Pool {
    type Err = PoolError;

    fn from_str(text: &str) -> Result<Self, PoolError> {
        let mut pool = Self::default();
        let mut number = None;
        for letter in text.chars().filter(|&c| !c.is_whitespace() && c != ',' && c != '+') {
            if let Some(digit) = letter.to_digit(10) {
                number = Some(number.unwrap_or(0_usize).saturating_mul(10).saturating_add(digit as usize));
                continue;
            }
            let die = Die::ALL
                .into_iter()
                .find(|die| die.letter() == letter.to_ascii_lowercase())
                .ok_or(PoolError::UnknownColour(letter))?;
            let count = number.take().unwrap_or(1);
            if pool.size().saturating_add(count) > Distribution::MAX_DICE {
                return Err(PoolError::TooManyDice);
            }
            pool.0[die as usize] += count as u8;
        }
        match (number, pool.size()) {
            (Some(_), _) => Err(PoolError::TrailingNumber),
            (None, 0) => Err(PoolError::Empty),
            (None, _) => Ok(pool),
        }
    }
}
