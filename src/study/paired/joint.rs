//! Sums over the same fights of several series, from which come the errors of their differences and ratios.

use crate::stats::{Confidence, Estimate};

/// Which way a difference goes, at 95%.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Call {
    Higher,
    Lower,
    #[strum(to_string = "too close to call")]
    TooClose,
    /// The two are one scenario, so the difference is known to be 0.
    Identical,
}

/// One mean minus another, over the same fights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    pub estimate: Estimate,
    pub call: Call,
}

impl Difference {
    pub(in crate::study) fn of(estimate: Estimate) -> Self {
        let call = match estimate.interval() {
            (low, _) if low > 0.0 => Call::Higher,
            (_, high) if high < 0.0 => Call::Lower,
            _ => Call::TooClose,
        };
        Self { estimate, call }
    }

    pub(in crate::study) fn identical() -> Self {
        Self { estimate: Estimate::signed(0.0, 0.0), call: Call::Identical }
    }

    pub fn value(&self) -> f64 {
        self.estimate.value()
    }

    pub fn is_clear(&self) -> bool {
        matches!(self.call, Call::Higher | Call::Lower)
    }
}

/// Whole numbers, so that threads may add them in any order.
#[derive(Clone, Debug)]
pub struct JointSums {
    fights: u64,
    sums: Vec<i128>,
    /// Of each two series, row by row, up to the diagonal.
    products: Vec<i128>,
}

/// A function of the series' means, with its slope along each.
#[derive(Clone, Debug)]
pub struct Linear {
    value: f64,
    slopes: Vec<f64>,
}

impl Linear {
    pub fn value(&self) -> f64 {
        self.value
    }

    pub fn minus(&self, other: &Self) -> Self {
        let slopes = self.slopes.iter().zip(&other.slopes).map(|(ours, theirs)| ours - theirs).collect();
        Self { value: self.value - other.value, slopes }
    }

    /// `None` over 0.
    pub fn over(&self, other: &Self) -> Option<Self> {
        let value = self.value / other.value;
        let slopes = self.slopes.iter().zip(&other.slopes).map(|(ours, theirs)| (ours - value * theirs) / other.value);
        (other.value != 0.0).then(|| Self { value, slopes: slopes.collect() })
    }
}

fn pairs(series: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..series).flat_map(|row| (0..=row).map(move |column| (row, column)))
}

impl JointSums {
    pub fn new(series: usize) -> Self {
        Self { fights: 0, sums: vec![0; series], products: vec![0; pairs(series).count()] }
    }

    /// Each series has a value for each of the same fights.
    pub fn add(&mut self, series: &[&[i64]]) {
        self.fights += series.first().map_or(0, |values| values.len() as u64);
        for (sum, values) in self.sums.iter_mut().zip(series) {
            *sum += values.iter().map(|&value| i128::from(value)).sum::<i128>();
        }
        for (product, (row, column)) in self.products.iter_mut().zip(pairs(series.len())) {
            let terms = series[row].iter().zip(series[column]);
            *product += terms.map(|(&one, &other)| i128::from(one) * i128::from(other)).sum::<i128>();
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.fights += other.fights;
        let ours = self.sums.iter_mut().chain(&mut self.products);
        ours.zip(other.sums.iter().chain(&other.products)).for_each(|(sum, more)| *sum += more);
    }

    /// The mean of one series, shared among `per` ships.
    pub fn mean(&self, series: usize, per: u64) -> Linear {
        let mut slopes = vec![0.0; self.sums.len()];
        slopes[series] = 1.0 / per as f64;
        Linear { value: self.sums[series] as f64 / self.fights as f64 / per as f64, slopes }
    }

    /// The sum over fights of the squared distance of `of` from its mean.
    fn scatter(&self, of: &Linear) -> f64 {
        let fights = self.fights as f64;
        let term = |(&product, (row, column)): (&i128, (usize, usize))| {
            let (one, other) = (self.sums[row], self.sums[column]);
            let together = match product.checked_mul(self.fights.into()).zip(one.checked_mul(other)) {
                Some((scaled, apart)) => scaled.wrapping_sub(apart) as f64 / fights,
                None => product as f64 - one as f64 * other as f64 / fights,
            };
            together * of.slopes[row] * of.slopes[column] * if row == column { 1.0 } else { 2.0 }
        };
        self.products.iter().zip(pairs(self.sums.len())).map(term).sum::<f64>().max(0.0)
    }

    /// By the delta method.
    pub fn estimate(&self, of: &Linear) -> Estimate {
        Estimate::signed(of.value, self.scatter(of).sqrt() / self.fights as f64)
    }

    /// Fights that happen never to differ do not show that none can. So, as in Wilson's interval, the error allows
    /// for about four more that do: each by 1, or by as much as those seen if that is more.
    pub fn difference(&self, of: &Linear) -> Difference {
        let (fights, scatter, z) = (self.fights as f64, self.scatter(of), Confidence::Usual.z());
        let unseen = z * z * (scatter / fights + of.value * of.value).max(1.0);
        Difference::of(Estimate::signed(of.value, (scatter + unseen).sqrt() / fights))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn joint(series: &[&[i64]]) -> JointSums {
        let mut joint = JointSums::new(series.len());
        joint.add(series);
        joint
    }

    #[test]
    fn luck_that_two_series_share_leaves_their_difference() {
        let joint = joint(&[&[10, 50, 90, 20], &[22, 104, 186, 52]]);
        // Per ship, the differences are 1, 2, 3 and 6.
        let estimate = joint.estimate(&joint.mean(1, 2).minus(&joint.mean(0, 1)));
        assert_eq!(estimate.value(), 3.0);
        assert!((estimate.std_error() - 14.0_f64.sqrt() / 4.0).abs() < 1e-12);
    }

    #[test]
    fn series_in_proportion_have_an_exact_ratio() {
        let joint = joint(&[&[1, 5, 2], &[3, 15, 6]]);
        let ratio = joint.estimate(&joint.mean(1, 1).over(&joint.mean(0, 1)).unwrap());
        assert!((ratio.value() - 3.0).abs() < 1e-12 && ratio.std_error() < 1e-7);
    }

    #[test]
    fn fights_that_never_differed_leave_room_for_one_that_does() {
        let joint = joint(&[&[1; 100], &[1; 100]]);
        let difference = joint.difference(&joint.mean(1, 1).minus(&joint.mean(0, 1)));
        // A change that turns 3 fights in 100 is missed by 100 fights about one time in twenty.
        assert!(difference.estimate.interval().1 > 0.03);
        assert_eq!((difference.value(), difference.call), (0.0, Call::TooClose));
    }

    #[test]
    fn one_fight_calls_nothing() {
        let joint = joint(&[&[0], &[40]]);
        assert_eq!(joint.difference(&joint.mean(1, 1).minus(&joint.mean(0, 1))).call, Call::TooClose);
    }
}
