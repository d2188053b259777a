//! The six dice and what their faces show.

use std::fmt;
use std::ops::{Add, AddAssign};

/// Net symbols. Failures are negative successes, and threats negative advantages.
///
/// The field order is the sort order: worst to best, by successes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Roll {
    pub successes: i16,
    pub advantages: i16,
    pub triumphs: i16,
    pub despairs: i16,
}

impl Roll {
    pub const fn new(successes: i16, advantages: i16) -> Self {
        Self { successes, advantages, triumphs: 0, despairs: 0 }
    }

    pub fn passed(self) -> bool {
        self.successes >= 1
    }

    /// Successes beyond the one that passing takes.
    pub fn extra_successes(self) -> i16 {
        (self.successes - 1).max(0)
    }

    pub fn advantage(self) -> i16 {
        self.advantages.max(0)
    }

    pub fn threat(self) -> i16 {
        (-self.advantages).max(0)
    }

    /// With so many more symbols, each a success or an advantage: successes until it passes, if it can, then advantage.
    pub fn with_choice_of(self, symbols: i16) -> Self {
        let successes = Some((1 - self.successes).max(0)).filter(|&needed| needed <= symbols).unwrap_or(0);
        self + Self::new(successes, symbols - successes)
    }
}

impl Add for Roll {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            successes: self.successes + other.successes,
            advantages: self.advantages + other.advantages,
            triumphs: self.triumphs + other.triumphs,
            despairs: self.despairs + other.despairs,
        }
    }
}

impl AddAssign for Roll {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbols = [
            (self.successes, "success", "successes"),
            (-self.successes, "failure", "failures"),
            (self.advantages, "advantage", "advantage"),
            (-self.advantages, "threat", "threat"),
            (self.triumphs, "Triumph", "Triumphs"),
            (self.despairs, "Despair", "Despairs"),
        ];
        let shown: Vec<String> = symbols
            .into_iter()
            .filter(|&(count, ..)| count > 0)
            .map(|(count, one, many)| format!("{count} {}", if count == 1 { one } else { many }))
            .collect();
        if shown.is_empty() { f.write_str("nothing") } else { f.write_str(&shown.join(", ")) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Die {
    Proficiency,
    Ability,
    Boost,
    Challenge,
    Difficulty,
    Setback,
}

const BLANK: Roll = Roll::new(0, 0);
const S: Roll = Roll::new(1, 0);
const SS: Roll = Roll::new(2, 0);
const SA: Roll = Roll::new(1, 1);
const A: Roll = Roll::new(0, 1);
const AA: Roll = Roll::new(0, 2);
const F: Roll = Roll::new(-1, 0);
const FF: Roll = Roll::new(-2, 0);
const FT: Roll = Roll::new(-1, -1);
const T: Roll = Roll::new(0, -1);
const TT: Roll = Roll::new(0, -2);
const TRIUMPH: Roll = Roll { triumphs: 1, ..S };
const DESPAIR: Roll = Roll { despairs: 1, ..F };

/// The light points and the dark points on each face of a Force die.
pub const FORCE_DIE: [(u8, u8); 12] =
    [(0, 1), (0, 1), (0, 1), (0, 1), (0, 1), (0, 1), (0, 2), (1, 0), (1, 0), (2, 0), (2, 0), (2, 0)];

impl Die {
    /// In the order that pools are written: `yggbrpk`.
    pub const ALL: [Self; 6] =
        [Self::Proficiency, Self::Ability, Self::Boost, Self::Challenge, Self::Difficulty, Self::Setback];

    pub fn faces(self) -> &'static [Roll] {
        match self {
            Self::Boost => &[BLANK, BLANK, S, SA, AA, A],
            Self::Setback => &[BLANK, BLANK, F, F, T, T],
            Self::Ability => &[BLANK, S, S, SS, A, A, SA, AA],
            Self::Difficulty => &[BLANK, F, FF, T, T, T, TT, FT],
            Self::Proficiency => &[BLANK, S, S, SS, SS, A, SA, SA, SA, AA, AA, TRIUMPH],
            Self::Challenge => &[BLANK, F, F, FF, FF, T, T, FT, FT, TT, TT, DESPAIR],
        }
    }

    pub fn is_positive(self) -> bool {
        matches!(self, Self::Proficiency | Self::Ability | Self::Boost)
    }

    /// The initial of its colour; `k` is black.
    pub fn letter(self) -> char {
        match self {
            Self::Proficiency => 'y',
            Self::Ability => 'g',
            Self::Boost => 'b',
            Self::Challenge => 'r',
            Self::Difficulty => 'p',
            Self::Setback => 'k',
        }
    }
}
