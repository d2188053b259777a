//! A mean over fights, and how far it can be trusted.

use super::Moments;
use crate::pilot::PILOTS;

/// How sure an interval is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confidence {
    /// 95%: what results show.
    Usual,
    /// 99.9%: what a check that can fail a build goes by.
    Strict,
}

impl Confidence {
    /// Standard errors either way.
    pub fn z(self) -> f64 {
        match self {
            Self::Usual => 1.959_963_984_540_054,
            Self::Strict => 3.290_526_731_491_926,
        }
    }
}

/// A mean over fights, with its sampling error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    value: f64,
    std_error: f64,
    shape: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shape {
    /// From 0 to 1, and as well known as this many yes-or-no trials would make it.
    Chance {
        trials: f64,
    },
    /// Never below 0.
    Amount,
    Signed,
}

impl Estimate {
    /// The mean. A chance runs from 0 to 1.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// The standard error of [`Self::value`].
    pub fn std_error(&self) -> f64 {
        self.std_error
    }

    /// The low and high ends of the 95% interval.
    pub fn interval(&self) -> (f64, f64) {
        self.interval_at(Confidence::Usual)
    }

    pub(crate) fn interval_at(&self, confidence: Confidence) -> (f64, f64) {
        let z = confidence.z();
        let margin = z * self.std_error;
        match self.shape {
            Shape::Chance { trials } => wilson(self.value, trials, z),
            Shape::Amount => ((self.value - margin).max(0.0), self.value + margin),
            Shape::Signed => (self.value - margin, self.value + margin),
        }
    }

    /// The longer arm of the 95% interval.
    pub(crate) fn margin(&self) -> f64 {
        let (low, high) = self.interval();
        (self.value - low).max(high - self.value)
    }

    /// `values` are the same figure for each of a few pilots who practised apart. Whatever of their spread the dice do
    /// not explain is added to the error, and stretched as Student's t has it, since so few tell little of a spread.
    pub(crate) fn with_luck_of_practice(self, values: impl IntoIterator<Item = f64>) -> Self {
        /// At 95%, by the number of values from 2.
        const STUDENTS_T: [f64; PILOTS - 1] = [12.706_204_736, 4.302_652_730, 3.182_446_305];
        let values: Vec<f64> = values.into_iter().collect();
        let Some(t) = values.len().checked_sub(2).and_then(|index| STUDENTS_T.get(index)) else { return self };
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let seen = values.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>() / (count - 1.0) / count;
        let (of_dice, stretch) = (self.std_error * self.std_error, t / Confidence::Usual.z());
        if seen <= of_dice {
            return self;
        }
        let variance = of_dice + (seen - of_dice) * stretch * stretch;
        let shape = match self.shape {
            Shape::Chance { trials } => Shape::Chance { trials: trials * of_dice / variance },
            shape => shape,
        };
        Self { std_error: variance.sqrt(), shape, ..self }
    }

    /// A value with a normal error and no bounds, such as a difference.
    pub(crate) fn signed(value: f64, std_error: f64) -> Self {
        Self { value, std_error, shape: Shape::Signed }
    }

    /// Of a total over `per` ships, per ship.
    pub(crate) fn amount(moments: Moments, fights: u64, per: u64) -> Self {
        let (count, per) = (fights as f64, per as f64);
        let variance = moments.scatter(fights) / (count - 1.0).max(1.0);
        Self {
            value: moments.sum as f64 / count / per,
            std_error: (variance / count).sqrt() / per,
            shape: Shape::Amount,
        }
    }

    /// Of the share of `per` ships that something befell. Ships of one fight share their luck, so the fight is the
    /// sample: the interval is Wilson's, for as many trials as would give the error seen.
    pub(crate) fn chance(moments: Moments, fights: u64, per: u64) -> Self {
        let count = fights as f64;
        let value = moments.sum as f64 / count / per as f64;
        let std_error = moments.scatter(fights).sqrt() / count / per as f64;
        let trials = if per > 1 && std_error > 0.0 {
            (value * (1.0 - value) / (std_error * std_error)).min(count * per as f64)
        } else {
            count
        };
        Self { value, std_error, shape: Shape::Chance { trials } }
    }

    /// A chance of which only the value and the number of fights are known.
    pub(crate) fn yes_or_no(value: f64, fights: u64) -> Self {
        let trials = fights as f64;
        Self { value, std_error: (value * (1.0 - value) / trials).sqrt(), shape: Shape::Chance { trials } }
    }

    /// Of one sum over another, by the delta method. `None` if the lower one is 0.
    pub(crate) fn ratio(upper: Moments, lower: Moments, products: u128) -> Option<Self> {
        let total = lower.sum as f64;
        let value = upper.sum as f64 / total;
        let residue = upper.squares as f64 - 2.0 * value * products as f64 + value * value * lower.squares as f64;
        (lower.sum > 0).then(|| Self { value, std_error: residue.max(0.0).sqrt() / total, shape: Shape::Amount })
    }
}

fn wilson(chance: f64, trials: f64, z: f64) -> (f64, f64) {
    let weight = z * z / trials;
    let centre = (chance + weight / 2.0) / (1.0 + weight);
    let margin = z * (chance * (1.0 - chance) / trials + weight / (4.0 * trials)).sqrt() / (1.0 + weight);
    ((centre - margin).clamp(0.0, chance), (centre + margin).clamp(chance, 1.0))
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{ContinuousCDF, Normal};

    use super::*;

    fn moments(values: impl IntoIterator<Item = u32>) -> Moments {
        let mut moments = Moments::default();
        values.into_iter().for_each(|value| moments.add(value));
        moments
    }

    #[test]
    fn the_confidence_levels_are_the_normal_quantiles() {
        for (confidence, upper) in [(Confidence::Usual, 0.975), (Confidence::Strict, 0.9995)] {
            assert!((confidence.z() - Normal::standard().inverse_cdf(upper)).abs() < 1e-9);
        }
    }

    #[test]
    fn a_chance_has_wilsons_interval() {
        let (low, high) = Estimate::chance(moments([1; 8]), 10, 1).interval();
        assert!((low - 0.490_162).abs() < 1e-6 && (high - 0.943_318).abs() < 1e-6, "{low} {high}");
    }

    #[test]
    fn a_chance_that_never_varies_still_has_an_interval() {
        for (total, per) in [(0, 1), (1, 1), (1, 2)] {
            let (low, high) = Estimate::chance(moments([total; 100]), 100, per).interval();
            assert!((0.0..high).contains(&low) && high <= 1.0);
        }
    }

    #[test]
    fn one_fight_gives_finite_numbers() {
        let estimate = Estimate::amount(moments([7]), 1, 2);
        assert_eq!((estimate.value(), estimate.std_error(), estimate.interval()), (3.5, 0.0, (3.5, 3.5)));
    }

    #[test]
    fn an_amount_has_the_sample_standard_error() {
        let estimate = Estimate::amount(moments([1, 2, 3, 6]), 4, 1);
        assert!((estimate.std_error() - (14.0_f64 / 3.0 / 4.0).sqrt()).abs() < 1e-12);
    }

    #[test]
    fn a_ratio_over_nothing_does_not_exist() {
        assert_eq!(Estimate::ratio(moments([0]), moments([0]), 0), None);
    }
}
