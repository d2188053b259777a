//! Holds a result against a bound, allowing for its sampling error.

use crate::scenario::{Bound, Expectation};
use crate::stats::quantile::Quantile;
use crate::stats::{Confidence, Results};

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    /// The baseline lacks the metric, so there is nothing to hold it against.
    New,
    Pass,
    Unsure,
    Fail,
}

impl Verdict {
    /// The best verdict that fails a command.
    pub fn best_failing(strict: bool) -> Self {
        if strict { Self::Unsure } else { Self::Fail }
    }

    /// Fails a value that is outside the bound, and passes one whose whole `interval` is inside.
    pub fn of(value: f64, interval: Option<(f64, f64)>, bound: Bound) -> Self {
        match interval {
            _ if !bound.contains(value) => Self::Fail,
            Some((low, high)) if bound.contains(low) && bound.contains(high) => Self::Pass,
            _ => Self::Unsure,
        }
    }

    /// As [`Self::of`], but a change that may be nothing but luck does not fail.
    pub fn of_change(change: f64, (low, high): (f64, f64), tolerance: f64) -> Self {
        let verdict = Self::of(change, Some((low, high)), Bound::Within(-tolerance, tolerance));
        if (low..=high).contains(&0.0) { verdict.min(Self::Unsure) } else { verdict }
    }
}

/// An `expect` line, judged.
#[derive(Clone, Debug, PartialEq)]
pub struct Expected {
    pub expectation: Expectation,
    pub verdict: Verdict,
    /// `None` if the value does not exist in these fights, which fails.
    pub value: Option<f64>,
    /// At 99.9%. `None` if there are too few fights to say how high a quantile could be.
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
            results.estimate(measure).map(|it| (it.value(), it.interval_at(Confidence::Strict))).unzip()
        };
        Self {
            expectation: expectation.clone(),
            verdict: value.map_or(Verdict::Fail, |value| Verdict::of(value, interval, expectation.bound)),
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
    fn a_value_outside_its_bound_fails_and_only_an_interval_inside_passes() {
        let cases = [
            (5.0, (4.0, 6.0), Bound::Within(4.0, 6.0), Pass),
            (4.0, (3.0, 5.0), Bound::Within(4.0, 6.0), Unsure),
            (5.0, (3.0, 7.0), Bound::Within(4.0, 6.0), Unsure),
            (3.9, (3.0, 7.0), Bound::Within(4.0, 6.0), Fail),
            (6.1, (5.0, 7.0), Bound::Within(4.0, 6.0), Fail),
            (2.0, (1.0, 3.0), Bound::Less(4.0), Pass),
            (2.0, (1.0, 4.0), Bound::Less(4.0), Unsure),
            (4.0, (3.0, 5.0), Bound::Less(4.0), Fail),
            (4.0, (4.0, 4.0), Bound::AtMost(4.0), Pass),
            (4.0, (4.0, 4.0), Bound::Greater(4.0), Fail),
            (4.0, (3.0, 4.0), Bound::AtLeast(4.0), Unsure),
        ];
        for (value, interval, bound, verdict) in cases {
            assert_eq!(Verdict::of(value, Some(interval), bound), verdict, "{value} in {interval:?} against {bound:?}");
        }
    }

    #[test]
    fn a_change_fails_if_it_is_past_the_tolerance_and_clearly_not_zero() {
        let verdict = |change: f64, margin: f64| Verdict::of_change(change, (change - margin, change + margin), 50.0);
        let verdicts = [(200.0, 165.0), (-51.0, 20.0), (200.0, 201.0), (49.0, 20.0), (20.0, 10.0), (0.0, 50.0)];
        assert_eq!(verdicts.map(|(change, margin)| verdict(change, margin)), [Fail, Fail, Unsure, Unsure, Pass, Pass]);
    }
}
