//! How a ship's fights with a field ended, and the rating that comes of it.

use std::f64::consts::LN_10;

use super::trial::{Bout, Leg, Trial};
use crate::engine::Ending;
use crate::pilot::PILOTS;
use crate::rules::Side;
use crate::stats::{Confidence, Estimate, Moments};

/// The rating of an even score, and the gain for ten times the odds.
const EVEN: f64 = 1_500.0;
const TENFOLD: f64 = 400.0;
/// This share of all fights counts as drawn, so that a clean sweep has a finite rating.
const DRAWN: f64 = 0.02;

/// Of some fights with one rival.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// The fights are split into independent parts: one for each expert, if there are any. Each part counts losses,
    /// then draws and timeouts, then wins, so that the index is a fight's score in half points.
    parts: [[u64; 3]; PILOTS],
}

impl Score {
    pub fn add(&mut self, part: usize, ending: Ending) {
        self.parts[part][match ending {
            Ending::Won(Side::Second) => 0,
            Ending::Draw | Ending::Timeout => 1,
            Ending::Won(Side::First) => 2,
        }] += 1;
    }

    pub fn plus(mut self, other: Self) -> Self {
        self.parts.as_flattened_mut().iter_mut().zip(other.parts.as_flattened()).for_each(|(sum, more)| *sum += more);
        self
    }

    fn count(self, halves: usize) -> u64 {
        self.parts.iter().map(|part| part[halves]).sum()
    }

    pub fn fights(self) -> u64 {
        self.parts.as_flattened().iter().sum()
    }

    pub fn undecided(self) -> u64 {
        self.count(1)
    }

    pub fn halves(self) -> u64 {
        self.count(1) + 2 * self.count(2)
    }

    /// The score in each part that had any fights.
    fn shares(self) -> impl Iterator<Item = f64> {
        let share = |[losses, undecided, wins]: [u64; 3]| {
            (undecided + 2 * wins) as f64 / (2 * (losses + undecided + wins)) as f64
        };
        self.parts.into_iter().map(share).filter(|share| share.is_finite())
    }

    /// Without the luck of practice.
    pub fn by_dice(self) -> Estimate {
        let mut halves = Moments::default();
        halves.add_times(2, self.count(2));
        halves.add_times(1, self.count(1));
        Estimate::chance(halves, self.fights(), 2)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scorecard {
    pub bouts: Vec<Bout>,
    /// By rival, and then by bout.
    pub scores: Vec<Vec<Score>>,
    pub has_experts: bool,
}

fn tempered(score: f64) -> f64 {
    score * (1.0 - DRAWN) + DRAWN / 2.0
}

impl Scorecard {
    /// The score in each leg against each rival, with its weight. Each trial counts for a third, and each rival alike.
    fn weighted(&self) -> impl Iterator<Item = (usize, Leg, f64, Score)> {
        self.scores.iter().enumerate().flat_map(move |(rival, scores)| {
            Leg::ALL.map(|leg| {
                let own = self.bouts.iter().zip(scores).filter(|(bout, _)| bout.leg == leg);
                let weight = if leg.trial() == Trial::Chase { 1.0 / 6.0 } else { 1.0 / 3.0 } / self.scores.len() as f64;
                (rival, leg, weight, own.map(|(_, &score)| score).fold(Score::default(), Score::plus))
            })
        })
    }

    pub fn estimate(&self, score: Score) -> Estimate {
        score.by_dice().with_luck_of_practice(score.shares().filter(|_| self.has_experts))
    }

    /// The weighted mean of the scores that are `wanted`, by rival and leg. They have dice and practice of their own.
    pub fn mean(&self, wanted: impl Fn(usize, Leg) -> bool) -> Estimate {
        let parts: Vec<_> = self.weighted().filter(|&(rival, leg, ..)| wanted(rival, leg)).collect();
        let total: f64 = parts.iter().map(|&(_, _, weight, _)| weight).sum();
        let fights: u64 = parts.iter().map(|(.., score)| score.fights()).sum();
        let parts = parts.iter().map(|&(_, _, weight, score)| (weight / total, self.estimate(score)));
        let value: f64 = parts.clone().map(|(weight, it)| weight * it.value()).sum();
        // As in Wilson's interval, it allows for a few fights of a kind that was not seen.
        let unseen = (Confidence::Usual.z() / fights as f64, f64::INFINITY);
        let errors = parts.map(|(weight, it)| (weight * it.std_error(), it.freedom()));
        Estimate::with_errors(value.clamp(0.0, 1.0), errors.chain([unseen])).into_chance(fights)
    }

    pub fn of_trial(&self, trial: Trial) -> Estimate {
        self.mean(|_, leg| leg.trial() == trial)
    }

    /// The points that the rating gains for each unit of score.
    fn slope(&self) -> f64 {
        let score = tempered(self.mean(|_, _| true).value());
        TENFOLD / LN_10 * (1.0 - DRAWN) / (score * (1.0 - score))
    }

    /// A performance rating, on the scale of Elo's.
    pub fn rating(&self) -> Estimate {
        let mean = self.mean(|_, _| true);
        let score = tempered(mean.value());
        let rating = EVEN + TENFOLD * libm::log10(score / (1.0 - score));
        Estimate::signed(rating, self.slope() * mean.std_error()).with_freedom(mean.freedom())
    }

    /// The error of a sum of multiples of ratings that were got on the same dice, by the delta method. Each part of each
    /// score is a sample of the sum, in which the luck that the cards share cancels.
    pub fn paired<const N: usize>(value: f64, terms: [(f64, &Self); N]) -> Estimate {
        let terms = terms.map(|(multiple, card)| (multiple * card.slope(), Vec::from_iter(card.weighted())));
        let error = |index: usize| {
            let mut sums = vec![0.0; terms[0].1[index].3.shares().count()];
            for (slope, scores) in &terms {
                let (_, _, weight, score) = scores[index];
                sums.iter_mut().zip(score.shares()).for_each(|(sum, share)| *sum += slope * weight * share);
            }
            let spread = Estimate::signed(0.0, 0.0).with_luck_of_practice(sums);
            (spread.std_error(), spread.freedom())
        };
        let fights: u64 = terms[0].1.iter().map(|(.., score)| score.fights()).sum();
        let steepest = terms.iter().map(|(slope, _)| slope.abs()).fold(0.0, f64::max);
        let unseen = (Confidence::Usual.z() * steepest / fights as f64, f64::INFINITY);
        Estimate::with_errors(value, (0..terms[0].1.len()).map(error).chain([unseen]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Against one rival, with so many wins in each part of 100 fights of each bout.
    fn card(wins: impl Fn(Leg) -> [u64; PILOTS]) -> Scorecard {
        let bouts = Bout::all(None);
        let scores =
            bouts.iter().map(|bout| Score { parts: wins(bout.leg).map(|wins| [100 - wins, 0, wins]) }).collect();
        Scorecard { bouts, scores: vec![scores], has_experts: false }
    }

    #[test]
    fn each_trial_counts_for_a_third_and_a_clean_sweep_is_99_to_1() {
        let runner = card(|leg| {
            [match leg {
                Leg::Open => 20,
                Leg::Terrain => 50,
                Leg::Getaway => 100,
                Leg::Pursuit => 60,
            }; PILOTS]
        });
        assert!(
            (runner.of_trial(Trial::Chase).value() - 0.8).abs() < 1e-9 && (runner.rating().value() - EVEN).abs() < 1e-6
        );
        let sweep = card(|_| [100; PILOTS]).rating();
        assert!((sweep.value() - EVEN - TENFOLD * libm::log10(99.0)).abs() < 1e-6 && sweep.std_error() > 0.0);
    }

    #[test]
    fn luck_that_two_cards_share_leaves_their_difference() {
        let (before, after) = (
            card(|_| std::array::from_fn(|part| 40 + 5 * part as u64)),
            card(|_| std::array::from_fn(|part| 45 + 5 * part as u64)),
        );
        assert!(
            Scorecard::paired(0.0, [(1.0, &after), (-1.0, &before)]).std_error() < before.rating().std_error() / 5.0
        );
    }
}
