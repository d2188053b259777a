//! How far a chance has moved since an earlier run.

use std::str::FromStr;

use super::{Earlier, Verdict, parse_points};
use crate::scenario::Measure;
use crate::stats::Estimate;

/// How far either way a chance may move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance(f64);

#[derive(Debug, thiserror::Error)]
#[error("expected points with a percent sign, from 0% and below 100%, such as 1%")]
pub struct BadTolerance;

impl FromStr for Tolerance {
    type Err = BadTolerance;

    fn from_str(text: &str) -> Result<Self, BadTolerance> {
        parse_points(text).filter(|chance| (0.0..1.0).contains(chance)).map(Self).ok_or(BadTolerance)
    }
}

impl Tolerance {
    pub fn chance(self) -> f64 {
        self.0
    }
}

/// One chance, held against the baseline's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChanceChange {
    pub measure: Measure,
    pub verdict: Verdict,
    pub new: f64,
    /// `None` if the baseline lacks this chance.
    pub from: Option<Move>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    pub old: f64,
    /// Of the new chance minus the old, at 99.9%.
    pub interval: (f64, f64),
}

impl ChanceChange {
    pub fn judge(measure: Measure, new: Estimate, old: Option<Earlier>, tolerance: Tolerance) -> Self {
        let from = old.map(|old| Move::between(old, new));
        let verdict =
            from.map_or(Verdict::New, |it| Verdict::of_change(new.value() - it.old, it.interval, tolerance.0));
        Self { measure, verdict, new: new.value(), from }
    }

    /// For a run of the very same fights.
    pub fn repeat(measure: Measure, new: Estimate, old: Earlier) -> Self {
        let from = Some(Move { old: old.value, interval: (0.0, 0.0) });
        Self { measure, verdict: Verdict::Pass, new: new.value(), from }
    }

    /// The new chance minus the old.
    pub fn difference(&self) -> Option<f64> {
        self.from.map(|from| if from.is_repeat() { 0.0 } else { self.new - from.old })
    }
}

impl Move {
    pub fn is_repeat(self) -> bool {
        self.interval == (0.0, 0.0)
    }

    /// The old chance is taken to have had experts if the new one has.
    fn between(old: Earlier, new: Estimate) -> Self {
        // A share of several ships varies no more than a yes-or-no chance does, so this errs on the safe side.
        let by_dice = Estimate::yes_or_no(old.value, old.trials);
        let (low, high) = new.minus(&by_dice.with_error_of_at_least(old.std_error).with_freedom(new.freedom()));
        Self { old: old.value, interval: (low - Earlier::ROUNDING, high + Earlier::ROUNDING) }
    }
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{Binomial, Discrete};

    use super::*;
    use crate::scenario::FightMetric;

    fn verdict(old: (f64, u64), new: (f64, u64), tolerance: &str) -> Verdict {
        let (old, new) = (Earlier { value: old.0, std_error: 0.0, trials: old.1 }, Estimate::yes_or_no(new.0, new.1));
        ChanceChange::judge(Measure::Fight(FightMetric::Draw), new, Some(old), tolerance.parse().unwrap()).verdict
    }

    #[test]
    fn the_baselines_own_error_counts() {
        assert_eq!(verdict((0.40, 1_000_000), (0.5, 1_000_000), "1%"), Verdict::Fail);
        assert_eq!(verdict((0.40, 100), (0.5, 1_000_000), "1%"), Verdict::Unsure);
        assert_eq!(verdict((0.0, 10), (0.1, 1_000_000), "1%"), Verdict::Unsure);
        assert_eq!(verdict((0.495, 1_000_000), (0.5, 1_000_000), "1%"), Verdict::Pass);
    }

    #[test]
    fn so_does_the_error_that_it_states() {
        let verdict = |std_error| {
            let (old, new) = (Earlier { value: 0.4, std_error, trials: 100_000 }, Estimate::yes_or_no(0.5, 100_000));
            ChanceChange::judge(Measure::Fight(FightMetric::Draw), new, Some(old), Tolerance(0.01)).verdict
        };
        assert_eq!([0.0015, 0.05].map(verdict), [Verdict::Fail, Verdict::Unsure]);
    }

    /// Exactly, over every pair of outcomes of two runs of one scenario.
    #[test]
    fn an_unchanged_chance_fails_about_once_in_a_thousand_even_with_no_tolerance() {
        for (chance, old_trials, new_trials) in [(0.5, 200, 200), (0.02, 300, 300), (0.3, 50, 400)] {
            let outcomes = |trials: u64| {
                let wins = Binomial::new(chance, trials).unwrap();
                (0..=trials).map(move |won| ((won as f64 / trials as f64, trials), wins.pmf(won)))
            };
            let pairs = outcomes(old_trials).flat_map(|old| outcomes(new_trials).map(move |new| (old, new)));
            let failing = pairs.filter(|(old, new)| verdict(old.0, new.0, "0%") == Verdict::Fail);
            let false_alarms: f64 = failing.map(|(old, new)| old.1 * new.1).sum();
            assert!(false_alarms < 0.0015, "{false_alarms} at {chance}");
        }
    }

    #[test]
    fn a_tolerance_is_points_or_a_chance() {
        let read = |text: &str| text.parse().ok().map(Tolerance::chance);
        assert_eq!(["1%", "0.01", " 50 % "].map(read), [Some(0.01), Some(0.01), Some(0.5)]);
        assert_eq!(["1", "-1%", "100%", "NaN", ""].map(read), [None; 5]);
    }
}
