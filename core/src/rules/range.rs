//! Range bands, as distances along a line.

use super::{Keyword, keywords};

keywords! {
    /// Only Genesys has the last, and it calls the first "engaged".
    #[derive(Default, strum::EnumCount)]
    pub enum Range { #[default] Close, Short, Medium, Long, Extreme, Strategic }
}

impl Range {
    /// The number of all that is past extreme range.
    pub const BEYOND: u8 = 5;
    pub const ENGAGED: &str = "engaged";

    /// Those of Star Wars.
    pub fn usual() -> impl Iterator<Item = Self> {
        Self::all().take(Self::BEYOND.into())
    }

    /// By its name in either game.
    pub fn called(word: &str) -> Option<Self> {
        if word == Self::ENGAGED { Some(Self::Close) } else { Self::from_word(word) }
    }

    /// The far end of this band.
    pub fn distance(self) -> u32 {
        Self::far_end_of_band(self as u8)
    }

    /// 0 for close, up to [`Self::BEYOND`].
    pub fn band_at(distance: u32) -> u8 {
        match distance {
            0 => 0,
            1..=2 => 1,
            3..=4 => 2,
            5..=8 => 3,
            9..=16 => 4,
            _ => Self::BEYOND,
        }
    }

    /// `None` past extreme.
    pub fn at(distance: u32) -> Option<Self> {
        Self::usual().nth(Self::band_at(distance).into())
    }

    pub fn far_end_of_band(band: u8) -> u32 {
        if band == 0 { 0 } else { 1 << band }
    }
}

/// What one Fly maneuver covers.
pub fn distance_flown(speed: u8) -> u32 {
    match speed {
        0 => 0,
        1 => 1,
        2..=4 => 2,
        _ => 4,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bands_cover_the_line() {
        assert_eq!([0, 1, 2, 3, 4, 5, 8, 9, 16, 17].map(Range::band_at), [0, 1, 1, 2, 2, 3, 3, 4, 4, Range::BEYOND]);
    }
}
