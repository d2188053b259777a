//! Holds a result against a bound, allowing for its sampling error.

use super::quantile::Quantile;
use super::{Confidence, Results};
use crate::scenario::{Bound, Expectation};

/// With fewer fights than this, their spread says too little about an amount's error to judge it by.
const FEWEST_FIGHTS: f64 = 30.0;

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    Pass,
    Unsure,
    Fail,
}

impl Verdict {
    /// The best verdict that fails a command.
    pub fn best_failing(strict: bool) -> Self {
        if strict { Self::Unsure } else { Self::Fail }
    }

    /// Passes an interval that lies wholly inside the bound, and fails one that lies wholly outside.
    pub fn of((low, high): (f64, f64), bound: Bound) -> Self {
        match (bound.contains(low), bound.contains(high), bound) {
            (true, true, _) => Self::Pass,
            (false, false, Bound::Within(min, max)) if low < min && high > max => Self::Unsure,
            (false, false, _) => Self::Fail,
            _ => Self::Unsure,
        }
    }
}

/// An `expect` line, judged.
#[derive(Clone, Debug, PartialEq)]
pub struct Expected {
    pub expectation: Expectation,
    pub verdict: Verdict,
    /// `None` if the value does not exist in these fights.
    pub value: Option<f64>,
    /// At 99.9%. `None` if too few fights have the value, which leaves the verdict unsure.
    pub interval: Option<(f64, f64)>,
}

impl Expected {
    pub fn judge(expectation: &Expectation, results: &Results) -> Self {
        let measure = expectation.measure;
        let (value, interval) = if let Some(share) = expectation.quantile {
            let quantile = Quantile::of(results, measure, share);
            let interval = quantile.as_ref().and_then(|it| it.interval).map(|(low, high)| (low as f64, high as f64));
            (quantile.map(|it| it.value as f64), interval)
        } else {
            let is_sampled = measure.is_chance() || results.fights_with(measure) >= FEWEST_FIGHTS;
            let estimate = results.estimate(measure);
            (
                estimate.map(|it| it.value()),
                estimate.filter(|_| is_sampled).map(|it| it.interval_at(Confidence::Strict)),
            )
        };
        Self {
            expectation: expectation.clone(),
            verdict: interval.map_or(Verdict::Unsure, |interval| Verdict::of(interval, expectation.bound)),
            value,
            interval,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Verdict::{Fail, Pass, Unsure};
    use super::*;

    #[test]
    fn only_an_interval_wholly_on_one_side_decides() {
        let cases = [
            ((4.0, 6.0), Bound::Within(4.0, 6.0), Pass),
            ((3.0, 5.0), Bound::Within(4.0, 6.0), Unsure),
            ((3.0, 7.0), Bound::Within(4.0, 6.0), Unsure),
            ((6.0, 7.0), Bound::Within(4.0, 6.0), Unsure),
            ((1.0, 3.0), Bound::Within(4.0, 6.0), Fail),
            ((6.5, 7.0), Bound::Within(4.0, 6.0), Fail),
            ((1.0, 3.0), Bound::Less(4.0), Pass),
            ((1.0, 4.0), Bound::Less(4.0), Unsure),
            ((4.0, 4.0), Bound::Less(4.0), Fail),
            ((4.0, 4.0), Bound::AtMost(4.0), Pass),
            ((4.0, 4.0), Bound::Greater(4.0), Fail),
            ((3.0, 4.0), Bound::AtLeast(4.0), Unsure),
        ];
        for (interval, bound, verdict) in cases {
            assert_eq!(Verdict::of(interval, bound), verdict, "{interval:?} against {bound:?}");
        }
    }
}
