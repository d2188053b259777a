//! What a search is for, and how it ranks what it finds.

use super::Score;
use crate::stats::Estimate;
use crate::study::{Difference, Objective, Target};

/// An edit matters if it moves the figure by this share of the tolerance.
const NOTICEABLE: f64 = 0.3;
/// Keeps the log odds of a sure thing finite.
const LEAST_CHANCE: f64 = 0.002;

pub enum SearchGoal {
    /// One target for each figure. Never empty.
    Meet(Vec<Target>),
    Best(Objective),
}

impl SearchGoal {
    fn is_chance(&self) -> bool {
        match self {
            Self::Meet(targets) => targets[0].metric.is_chance,
            Self::Best(objective) => objective.metric.is_chance,
        }
    }

    /// Whether the goal is a maximum or a minimum, which is never "met".
    pub fn is_open_ended(&self) -> bool {
        matches!(self, Self::Best(_))
    }

    pub fn is_met_by(&self, figures: &[Estimate]) -> bool {
        !self.is_open_ended() && !self.score(figures, 0.0).misses_the_goal(0.0)
    }

    /// With targets, the merit is how far the worst figure is within its bounds, as a multiple of its tolerance.
    pub(super) fn score(&self, figures: &[Estimate], cost: f64) -> Score {
        let first = figures[0];
        match self {
            Self::Meet(targets) => {
                let margin = |(target, figure): (&Target, &Estimate)| {
                    let (low, high) = target.bounds();
                    let within = (figure.value() - low).min(high - figure.value());
                    (within / target.tolerance, figure.std_error() / target.tolerance)
                };
                let worst = targets.iter().zip(figures).map(margin).min_by(|one, other| one.0.total_cmp(&other.0));
                let (merit, error) = worst.unwrap_or_default();
                Score {
                    merit,
                    error,
                    enough: Some(0.0),
                    tie_breakers: [cost, (first.value() - targets[0].value).abs()],
                }
            }
            Self::Best(Objective { sense, .. }) => {
                Score { tie_breakers: [cost, 0.0], ..Score::new(sense.merit(first.value()), first.std_error()) }
            }
        }
    }

    /// The first figure, on a scale on which the effects of edits roughly add up. For a chance, that is its log odds.
    pub(super) fn level(&self, figures: &[Estimate]) -> f64 {
        let value = figures[0].value();
        let chance = LEAST_CHANCE + value * (1.0 - 2.0 * LEAST_CHANCE);
        if self.is_chance() { libm::log(chance / (1.0 - chance)) } else { value }
    }

    pub(super) fn value(&self, level: f64) -> f64 {
        let chance = 1.0 / (1.0 + libm::exp(-level));
        if self.is_chance() { ((chance - LEAST_CHANCE) / (1.0 - 2.0 * LEAST_CHANCE)).clamp(0.0, 1.0) } else { level }
    }

    /// A sum of effects is taken to be good to about the tolerance.
    pub(super) fn prediction(&self, level: f64) -> Estimate {
        let error = if let Self::Meet(targets) = self { targets[0].tolerance / 2.0 } else { 0.0 };
        Estimate::signed(self.value(level), error)
    }

    /// Whether an edit with this effect, on the additive scale, is large enough to be of use.
    pub(super) fn is_noticeable(&self, effect: f64, gain: Option<Difference>) -> bool {
        match self {
            // At an even chance, the log odds change four times as fast as the chance.
            Self::Meet(targets) => {
                effect.abs() > NOTICEABLE * targets[0].tolerance * if self.is_chance() { 4.0 } else { 1.0 }
            }
            Self::Best(Objective { sense, .. }) => {
                gain.map_or(sense.merit(effect) > 0.0, |it| sense.merit(it.value()) > it.estimate.std_error())
            }
        }
    }
}
