//! A mean over fights, and how far it can be trusted.

use super::{Confidence, Moments};

/// A mean over fights, with its sampling error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    value: f64,
    std_error: f64,
    /// The degrees of freedom of `std_error`, which are few if it comes from the spread of a few experts.
    freedom: f64,
    shape: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shape {
    /// From 0 to 1, and as well known as this many yes-or-no trials would make it.
    Chance { trials: f64 },
    /// `step` is how far the mean would move for one more fight of a rare kind, such as the loss of a ship.
    Mean { step: f64, least: f64 },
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
        self.reaching(confidence.t(self.freedom), confidence)
    }

    fn reaching(&self, t: f64, confidence: Confidence) -> (f64, f64) {
        match self.shape {
            Shape::Chance { trials } => {
                (lowest(self.value, trials, t), (1.0 - lowest(1.0 - self.value, trials, t)).max(self.value))
            }
            // The longer arm of the score interval of a Poisson count. Like Wilson's, it allows for what was not seen.
            Shape::Mean { step, least } => {
                // The t of two or three fights would reach past anything that could happen.
                let reach = t.min(confidence.t(3.0));
                let (seen, unseen) = (t * self.std_error, reach * reach * step / 2.0);
                let margin = unseen + length(seen, unseen);
                ((self.value - margin).max(least), self.value + margin)
            }
        }
    }

    /// The 99.9% interval of this minus an independent estimate. It is Newcombe's, which joins the arms of the two
    /// intervals and so holds near 0 and 1 too, with Welch's degrees of freedom.
    pub(crate) fn minus(&self, other: &Self) -> (f64, f64) {
        let both = Self::with_errors(self.value - other.value, [self, other].map(Self::error));
        let arms = |estimate: &Self| {
            let (low, high) = estimate.reaching(Confidence::Strict.t(both.freedom), Confidence::Strict);
            (estimate.value - low, high - estimate.value)
        };
        let ((down, up), (other_down, other_up)) = (arms(self), arms(other));
        (both.value - length(down, other_up), both.value + length(up, other_down))
    }

    /// The longer arm of the 95% interval.
    pub(crate) fn margin(&self) -> f64 {
        let (low, high) = self.interval();
        (self.value - low).max(high - self.value)
    }

    /// A standard error with its degrees of freedom. It comes from the interval, so that it is not 0 for a clean sweep.
    pub(crate) fn error(&self) -> (f64, f64) {
        (self.margin() / Confidence::Usual.t(self.freedom), self.freedom)
    }

    /// No better known than if it came from this `share` of its fights.
    pub(super) fn thinned(self, share: f64) -> Self {
        let shape = match self.shape {
            Shape::Chance { trials } => Shape::Chance { trials: trials * share },
            Shape::Mean { step, least } => Shape::Mean { step: step / share, least },
        };
        Self { std_error: self.std_error / share.sqrt(), shape, ..self }
    }

    /// `values` are the same figure for each of a few pilots who practised apart. They are the sample, so the error
    /// is that of their mean, with Student's t. It is never less than that of the dice.
    pub(crate) fn with_luck_of_practice(self, values: impl IntoIterator<Item = f64>) -> Self {
        let values: Vec<f64> = values.into_iter().collect();
        if values.len() < 2 {
            return self;
        }
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let seen = values.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>() / (count - 1.0) / count;
        self.with_error_of_at_least(seen.sqrt()).with_freedom(self.freedom.min(count - 1.0))
    }

    pub fn with_error_of_at_least(self, std_error: f64) -> Self {
        match self.shape {
            _ if std_error <= self.std_error => self,
            Shape::Chance { trials } if self.std_error > 0.0 => {
                let ratio = self.std_error / std_error;
                Self { std_error, shape: Shape::Chance { trials: trials * ratio * ratio }, ..self }
            }
            _ => Self { std_error, ..self },
        }
    }

    pub(crate) fn freedom(&self) -> f64 {
        self.freedom
    }

    pub(crate) fn with_freedom(self, freedom: f64) -> Self {
        Self { freedom, ..self }
    }

    /// A value with a normal error and no bounds, such as a difference.
    pub(crate) fn signed(value: f64, std_error: f64) -> Self {
        Self { value, std_error, freedom: f64::INFINITY, shape: Shape::Mean { step: 0.0, least: f64::NEG_INFINITY } }
    }

    /// A value with independent [errors](Self::error). They add in squares, with Satterthwaite's degrees of freedom.
    pub(crate) fn with_errors(value: f64, errors: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let (variance, doubt) = errors.into_iter().fold((0.0, 0.0), |(variance, doubt), (error, freedom)| {
            let more = error * error;
            (variance + more, doubt + more * more / freedom)
        });
        let freedom = if doubt > 0.0 { variance * variance / doubt } else { f64::INFINITY };
        Self::signed(value, variance.sqrt()).with_freedom(freedom)
    }

    /// The mean of `count` values, whose mean distance from 0 is `size`. A rare value is taken to be at least `unit`
    /// from the rest, or as far as those that were seen.
    pub(super) fn mean(value: f64, std_error: f64, count: f64, size: f64, unit: f64) -> Self {
        let seen = if size > 0.0 { std_error * std_error / size } else { 0.0 };
        let shape = Shape::Mean { step: seen.max(unit / count), least: f64::NEG_INFINITY };
        Self { value, std_error, freedom: (count - 1.0).max(1.0), shape }
    }

    /// The same, of values that are never below 0.
    fn positive(value: f64, std_error: f64, count: f64, unit: f64) -> Self {
        let mut estimate = Self::mean(value, std_error, count, value, unit);
        if let Shape::Mean { least, .. } = &mut estimate.shape {
            *least = 0.0;
        }
        estimate
    }

    /// Of a total over `per` ships, per ship. `unit` is as for [`Self::mean`].
    pub(crate) fn amount(moments: Moments, fights: u64, per: u64, unit: f64) -> Self {
        let (count, per) = (fights as f64, per as f64);
        let variance = moments.scatter(fights) / (count - 1.0).max(1.0);
        Self::positive(moments.sum as f64 / count / per, (variance / count).sqrt() / per, count, unit)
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
        Self { value, std_error, freedom: f64::INFINITY, shape: Shape::Chance { trials } }
    }

    /// The same, as a chance that is as well known as its error says. At 0 or 1 it goes by the `fights`.
    pub(crate) fn into_chance(self, fights: u64) -> Self {
        let trials = self.value * (1.0 - self.value) / (self.std_error * self.std_error);
        Self { shape: Shape::Chance { trials: if trials > 0.0 { trials } else { fights as f64 } }, ..self }
    }

    /// A chance of which only the value and the number of fights are known.
    pub(crate) fn yes_or_no(value: f64, fights: u64) -> Self {
        let trials = fights as f64;
        let std_error = (value * (1.0 - value) / trials).sqrt();
        Self { value, std_error, freedom: f64::INFINITY, shape: Shape::Chance { trials } }
    }

    /// Of one sum over another, by the delta method. `None` if the lower one is 0.
    pub(crate) fn ratio(upper: Moments, lower: Moments, products: u128, unit: f64) -> Option<Self> {
        let total = lower.sum as f64;
        let value = upper.sum as f64 / total;
        let residue = upper.squares as f64 - 2.0 * value * products as f64 + value * value * lower.squares as f64;
        (lower.sum > 0).then(|| Self::positive(value, residue.max(0.0).sqrt() / total, total, unit))
    }
}

/// `hypot` may round differently from one machine to the next.
fn length(one: f64, other: f64) -> f64 {
    (one * one + other * other).sqrt()
}

/// The low end of a chance's interval. Wilson's is too high after only a few events, where Byar's is nearly exact.
fn lowest(chance: f64, trials: f64, z: f64) -> f64 {
    let (weight, events) = (z * z / trials, chance * trials);
    let margin = z * (chance * (1.0 - chance) / trials + weight / (4.0 * trials)).sqrt();
    let wilson = (chance + weight / 2.0 - margin) / (1.0 + weight);
    let root = 1.0 - (1.0 - 2.0 * chance) / (9.0 * events) - z / 3.0 * ((1.0 - chance) / events).sqrt();
    let byar = if chance > 0.0 && chance < 0.25 { chance * root * root * root } else { chance };
    wilson.min(byar).clamp(0.0, chance)
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{Binomial, Discrete};

    use super::*;

    fn moments(values: impl IntoIterator<Item = u32>) -> Moments {
        let mut moments = Moments::default();
        values.into_iter().for_each(|value| moments.add(value));
        moments
    }

    #[test]
    fn a_chance_has_wilsons_interval() {
        let (low, high) = Estimate::chance(moments([1; 6]), 10, 1).interval();
        assert!((low - 0.312_674).abs() < 1e-6 && (high - 0.831_820).abs() < 1e-6, "{low} {high}");
    }

    /// Exactly, over every outcome. Counts are whole, so no interval can miss at just its rate for every chance.
    #[test]
    fn a_chance_is_covered_about_as_often_as_its_interval_says_however_rare() {
        for (confidence, rate) in [(Confidence::Usual, 0.05), (Confidence::Strict, 0.001)] {
            let missed = |chance: f64| {
                let misses = |&events: &u64| {
                    let (low, high) = Estimate::yes_or_no(events as f64 / 300.0, 300).interval_at(confidence);
                    !(low..=high).contains(&chance)
                };
                (0..=300).filter(misses).map(|it| Binomial::new(chance, 300).unwrap().pmf(it)).sum::<f64>()
            };
            let rare = (0..60).map(|step| 0.5 * 0.85_f64.powi(step));
            let rates: Vec<f64> = rare.flat_map(|chance| [chance, 1.0 - chance]).map(missed).collect();
            assert!(rates.iter().all(|&it| it < 1.5 * rate), "{rates:?}");
            assert!(rates.iter().sum::<f64>() <= rate * rates.len() as f64, "{rates:?}");
        }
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
        let estimate = Estimate::amount(moments([7]), 1, 2, 1.0);
        let (low, high) = estimate.interval();
        assert_eq!((estimate.value(), estimate.std_error(), low), (3.5, 0.0, 0.0));
        assert!(high > 3.5 && high.is_finite());
    }

    /// Exactly, over every outcome of a run in which a few fights have some size and the rest have none.
    #[test]
    fn a_mean_of_rare_events_is_covered_as_often_as_its_interval_says() {
        for (chance, fights) in [(0.008, 100), (0.03, 100), (0.001, 1_000), (0.01, 1_000), (0.2, 20), (0.97, 100)] {
            for (size, unit) in [(1, 1.0), (3, 10.0), (10, 10.0)] {
                for (confidence, allowed) in [(Confidence::Usual, 0.05), (Confidence::Strict, 0.001)] {
                    let misses = |&events: &u64| {
                        let estimate = Estimate::amount(moments(vec![size; events as usize]), fights, 1, unit);
                        let (low, high) = estimate.interval_at(confidence);
                        !(low..=high).contains(&(chance * f64::from(size)))
                    };
                    let events = Binomial::new(chance, fights).unwrap();
                    let missed: f64 = (0..=fights.min(100)).filter(misses).map(|it| events.pmf(it)).sum();
                    assert!(missed <= allowed, "{missed} for {chance} of {fights}, each of {size}");
                }
            }
        }
    }

    #[test]
    fn four_experts_have_students_interval_at_each_confidence_even_if_they_agree() {
        let arms = |values: [f64; 4]| {
            let estimate = Estimate::signed(0.0, 1.0).with_luck_of_practice(values);
            [Confidence::Usual, Confidence::Strict].map(|it| (estimate.interval_at(it).1 * 100.0).round() / 100.0)
        };
        assert_eq!(arms([-2.0, -2.0, -2.0, 6.0]), [6.36, 25.85]);
        assert_eq!(arms([0.0; 4]), [3.18, 12.92]);
    }

    #[test]
    fn the_errors_of_several_matchups_are_better_known_than_one() {
        let estimate = Estimate::with_errors(0.0, [(1.0, 3.0); 4]);
        assert_eq!((estimate.std_error(), estimate.freedom().round()), (2.0, 12.0));
    }

    #[test]
    fn an_amount_has_the_sample_standard_error() {
        let estimate = Estimate::amount(moments([1, 2, 3, 6]), 4, 1, 1.0);
        assert!((estimate.std_error() - (14.0_f64 / 3.0 / 4.0).sqrt()).abs() < 1e-12);
    }

    #[test]
    fn a_ratio_over_nothing_does_not_exist() {
        assert_eq!(Estimate::ratio(moments([0]), moments([0]), 0, 1.0), None);
    }
}
