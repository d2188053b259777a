//! The value that a share of fights stay at or below.

use super::experts::discounted;
use super::{Confidence, Estimate, Results};
use crate::scenario::Measure;

pub struct Quantile {
    pub value: u64,
    /// At 99.9%. `None` if there are too few fights to say how high it could be.
    pub interval: Option<(u64, u64)>,
}

impl Quantile {
    /// The least value that at least this `share` stay at or below. `None` if no fight has the measure.
    pub fn of(results: &Results, measure: Measure, share: f64) -> Option<Self> {
        let whole = results.distribution(measure).filter(|bins| bins.total > 0)?;
        let pilots: Vec<_> = results.pilots().filter_map(|tally| tally.distribution(measure)).collect();
        // Ships of one fight share their luck, so the fight is the sample.
        let fights = whole.total / measure.ships(results.encounter());
        let at_most = |value: usize| {
            let apart = pilots.iter().filter(|bins| bins.total > 0).map(|bins| bins.share_up_to(value));
            let by_dice = Estimate::yes_or_no(whole.share_up_to(value), fights);
            discounted(by_dice, results.encounter(), measure, results.pilots()).with_luck_of_practice(apart)
        };
        let shares: Vec<Estimate> = (0..whole.counts.len()).map(at_most).collect();
        let first = |of: fn(&Estimate) -> f64| Some(shares.iter().position(|it| of(it) >= share)? as u64);
        let low = first(|it| it.interval_at(Confidence::Strict).1);
        let high = first(|it| it.interval_at(Confidence::Strict).0);
        Some(Self { value: first(Estimate::value)?, interval: low.zip(high) })
    }
}
