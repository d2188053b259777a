//! Which fights of a run fall to one shard.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Shard `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Share {
    index: u32,
    count: u32,
}

#[derive(Debug, thiserror::Error)]
#[error("expected I/N with I from 1 to N, such as 3/8")]
pub struct BadShare;

impl Share {
    pub fn index(self) -> u32 {
        self.index
    }

    pub fn count(self) -> u32 {
        self.count
    }

    /// Empty for some shards, if there are more of them than `trials`.
    pub fn fights(self, trials: u64) -> Range<u64> {
        let after = |shards: u32| 1 + (u128::from(trials) * u128::from(shards) / u128::from(self.count)) as u64;
        after(self.index - 1)..after(self.index)
    }

    /// The number of [`Self::fights`].
    pub fn size(self, trials: u64) -> u64 {
        let fights = self.fights(trials);
        fights.end - fights.start
    }
}

impl FromStr for Share {
    type Err = BadShare;

    fn from_str(text: &str) -> Result<Self, BadShare> {
        let (index, count) = text.split_once('/').ok_or(BadShare)?;
        let [index, count] = [index, count].map(|number| number.trim().parse::<u32>().map_err(|_| BadShare));
        Some(Self { index: index?, count: count? }).filter(|it| (1..=it.count).contains(&it.index)).ok_or(BadShare)
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Share {
    type Error = BadShare;

    fn try_from(text: String) -> Result<Self, BadShare> {
        text.parse()
    }
}

impl From<Share> for String {
    fn from(share: Share) -> Self {
        share.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shards_take_every_fight_once() {
        for (trials, count) in [(1, 1), (10, 3), (3, 10), (1_000_000_000_000, 997)] {
            let next = (1..=count).fold(1, |next, index| {
                let share = Share { index, count };
                assert_eq!(share.fights(trials).start, next);
                assert!(share.size(trials) <= trials.div_ceil(count.into()));
                share.fights(trials).end
            });
            assert_eq!(next, trials + 1);
        }
    }

    #[test]
    fn shards_count_from_one() {
        assert!(["0/4", "5/4", "1/0", "2", "-1/4", "a/b"].iter().all(|text| text.parse::<Share>().is_err()));
        assert_eq!("4/4".parse::<Share>().unwrap().to_string(), "4/4");
    }
}
