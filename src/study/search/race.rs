//! Successive halving. All the candidates have a few fights, and fewer go on to each longer stage, so that most of the
//! fights go to those that may be best.

use std::cmp::Ordering;

/// A stage has at least this many fights, or the trials divided by `LEAST_SHARE` if that is fewer.
const LEAST_FIGHTS: u64 = 40;
const LEAST_SHARE: u64 = 10;

#[derive(Clone, Copy)]
pub struct Stage {
    /// What the trials are divided by, to give each candidate's fights.
    pub divisor: u64,
    pub qualifiers: Shortlist,
}

/// How to pick the best few candidates.
#[derive(Clone, Copy)]
pub struct Shortlist {
    pub places: usize,
    /// Each merit is first raised by this many standard errors. Above 0, that spares a good candidate that was unlucky.
    pub optimism: f64,
    /// For variety, a candidate that resembles this many better ones goes behind the rest.
    pub most_alike: usize,
}

/// How one candidate did.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    /// More is better.
    pub merit: f64,
    pub error: f64,
    /// The merit that meets the goal, beyond which more is no better.
    pub enough: Option<f64>,
    /// Less is better, and the first counts first.
    pub tie_breakers: [f64; 2],
}

impl Score {
    pub fn new(merit: f64, error: f64) -> Self {
        Self { merit, error, enough: None, tie_breakers: [0.0; 2] }
    }

    fn hoped(&self, optimism: f64) -> f64 {
        (self.merit + optimism * self.error).min(self.enough.unwrap_or(f64::INFINITY))
    }

    pub fn misses_the_goal(&self, optimism: f64) -> bool {
        self.enough.is_some_and(|enough| self.hoped(optimism) < enough)
    }

    /// Sorts the better one first.
    pub fn order(&self, other: &Self, optimism: f64) -> Ordering {
        let ties = self.tie_breakers.iter().zip(&other.tie_breakers).map(|(ours, theirs)| ours.total_cmp(theirs));
        ties.fold(other.hoped(optimism).total_cmp(&self.hoped(optimism)), Ordering::then)
    }
}

impl Stage {
    pub const fn new(divisor: u64, qualifiers: Shortlist) -> Self {
        Self { divisor, qualifiers }
    }

    pub fn fights(&self, trials: u64) -> u64 {
        (trials / self.divisor).max(LEAST_FIGHTS.min(trials.div_ceil(LEAST_SHARE)))
    }
}

impl Shortlist {
    /// The best `places`, each with the benefit of one standard error.
    pub const fn best(places: usize) -> Self {
        Self { places, optimism: 1.0, most_alike: usize::MAX }
    }

    /// The best first.
    pub fn pick<C>(self, scored: impl Iterator<Item = (C, Score)>, resembles: impl Fn(&C, &C) -> bool) -> Vec<C> {
        let mut ranked: Vec<_> = scored.collect();
        ranked.sort_by(|one, other| one.1.order(&other.1, self.optimism));
        let (mut picked, mut repeats) = (Vec::new(), Vec::new());
        for (candidate, score) in ranked {
            // Variety is no reason to prefer a miss to a hit.
            if score.misses_the_goal(self.optimism.max(0.0)) {
                picked.append(&mut repeats);
            }
            if picked.len() >= self.places {
                break;
            }
            let alike = picked.iter().filter(|better| resembles(&candidate, better)).count();
            if alike < self.most_alike { &mut picked } else { &mut repeats }.push(candidate);
        }
        picked.into_iter().chain(repeats).take(self.places).collect()
    }
}

/// For candidates among which variety does not matter.
pub fn all_different<C>(_: &C, _: &C) -> bool {
    false
}

/// The candidates that get through every stage, the best first. `measure` scores those that are left, and drops any for
/// which it gives `None`.
pub fn race<C>(
    mut candidates: Vec<C>,
    stages: &[Stage],
    resembles: impl Fn(&C, &C) -> bool,
    mut measure: impl FnMut(&[C], &Stage) -> Vec<Option<Score>>,
) -> Vec<C> {
    for stage in stages {
        if candidates.is_empty() {
            break;
        }
        let scores = measure(&candidates, stage);
        let scored = candidates.into_iter().zip(scores).filter_map(|(candidate, score)| Some((candidate, score?)));
        candidates = stage.qualifiers.pick(scored, &resembles);
    }
    candidates
}
