//! Stopping a run once its answer is sharp enough.

use std::str::FromStr;

use crate::stats::{Confidence, Estimate};

/// How far either way a win chance's interval may reach.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Precision(f64);

#[derive(Debug, thiserror::Error)]
#[error("expected percentage points above 0 and up to 50, such as 0.1%")]
pub struct BadPrecision;

impl FromStr for Precision {
    type Err = BadPrecision;

    /// `0.1%`, or the same as a chance: `0.001`.
    fn from_str(text: &str) -> Result<Self, BadPrecision> {
        let (number, scale) = text.trim().strip_suffix('%').map_or((text, 1.0), |points| (points, 0.01));
        let margin = number.trim().parse::<f64>().map_err(|_| BadPrecision)? * scale;
        if margin > 0.0 && margin <= 0.5 { Ok(Self(margin)) } else { Err(BadPrecision) }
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

    /// Where a run stops if the fight is even, which is the latest that it can.
    pub fn most_trials(self, cap: u64) -> u64 {
        let root = Confidence::Usual.z() / (2.0 * self.0);
        Self::stops(cap).find(|&count| count as f64 >= root * root).unwrap_or(cap)
    }
}
