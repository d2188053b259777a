//! Stopping a run once its answer is sharp enough.

use std::str::FromStr;

use crate::checks::parse_points;
use crate::stats::{Confidence, Estimate};

/// How far either way a win chance's interval may reach.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Precision(f64);

#[derive(Debug, thiserror::Error)]
#[error("expected points with a percent sign, above 0% and up to 50%, such as 0.1%")]
pub struct BadPrecision;

impl FromStr for Precision {
    type Err = BadPrecision;

    fn from_str(text: &str) -> Result<Self, BadPrecision> {
        parse_points(text).filter(|&margin| margin > 0.0 && margin <= 0.5).map(Self).ok_or(BadPrecision)
    }
}

impl Precision {
    /// The trial counts at which a run may stop: 1,000, 2,000, 5,000, 10,000 and so on, and last the `cap`.
    /// They are fixed, so that where it stops depends on the fights alone and never on the threads.
    pub fn stops(cap: u64) -> impl Iterator<Item = u64> {
        let counts = (3..18).flat_map(|power| [1, 2, 5].map(|leading| leading * 10_u64.pow(power)));
        counts.take_while(move |&count| count < cap).chain([cap])
    }

    pub fn is_met_by(self, estimate: Estimate) -> bool {
        estimate.margin() <= self.0
    }

    /// The trials that an even fight needs, which is the most that any does.
    pub fn most_trials(self, cap: u64) -> u64 {
        let root = Confidence::Usual.z() / (2.0 * self.0);
        Self::stops(cap).find(|&count| count as f64 >= root * root).unwrap_or(cap)
    }
}
