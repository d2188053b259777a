//! What a search is for, and how it ranks what it finds.

use crate::stats::Estimate;
use crate::study::{Difference, Metric, Relation, Sense, Target};

/// How near to its goal counts as on it: for a chance, for a rating, and as a share of any other amount.
const CHANCE_TOLERANCE: f64 = 0.025;
const RATING_TOLERANCE: f64 = 10.0;
const AMOUNT_TOLERANCE: f64 = 0.05;
/// An edit matters if it moves the figure by this share of the tolerance.
const NOTICEABLE: f64 = 0.3;
/// Keeps the log odds of a sure thing finite.
const LEAST_CHANCE: f64 = 0.002;

pub struct SearchGoal {
    kind: GoalKind,
    is_chance: bool,
}

enum GoalKind {
    /// One for each figure.
    Within(Vec<Band>),
    Most(Sense),
}

/// The values that meet a goal.
#[derive(Clone, Copy)]
pub struct Band {
    goal: f64,
    low: f64,
    high: f64,
    pub tolerance: f64,
}

impl Band {
    pub fn of(Target { metric, relation, value: goal }: &Target) -> Self {
        let tolerance = match metric {
            _ if metric.is_chance => CHANCE_TOLERANCE,
            _ if metric.is_rating() => RATING_TOLERANCE,
            _ => AMOUNT_TOLERANCE * goal.abs().max(1.0),
        };
        let (low, high) = match relation {
            Relation::Near => (goal - tolerance, goal + tolerance),
            Relation::AtLeast => (*goal, f64::INFINITY),
            Relation::AtMost => (f64::NEG_INFINITY, *goal),
        };
        Self { goal: *goal, low, high, tolerance }
    }

    /// How far the figure is outside the band, as a multiple of the tolerance.
    fn miss(&self, figure: &Estimate, doubt: f64) -> f64 {
        let outside = (self.low - figure.value()).max(figure.value() - self.high);
        (outside - doubt * figure.std_error()).max(0.0) / self.tolerance
    }
}

impl SearchGoal {
    /// There is at least one goal.
    pub fn meeting(goals: &[Target]) -> Self {
        Self { kind: GoalKind::Within(goals.iter().map(Band::of).collect()), is_chance: goals[0].metric.is_chance }
    }

    pub fn most(metric: &Metric, sense: Sense) -> Self {
        Self { kind: GoalKind::Most(sense), is_chance: metric.is_chance }
    }

    /// Whether the goal is a maximum or a minimum, which is never "met".
    pub fn is_open_ended(&self) -> bool {
        matches!(self.kind, GoalKind::Most(_))
    }

    pub fn is_met_by(&self, figures: &[Estimate]) -> bool {
        !self.is_open_ended() && !self.misses(figures, 0.0)
    }

    pub(super) fn misses(&self, figures: &[Estimate], doubt: f64) -> bool {
        !self.is_open_ended() && self.rank(figures, doubt, 0.0)[0] > 0.0
    }

    /// A key to sort by, in which lower is better.
    pub(super) fn rank(&self, figures: &[Estimate], doubt: f64, tie_breaker: f64) -> [f64; 3] {
        let first = figures[0];
        match &self.kind {
            GoalKind::Within(bands) => {
                let miss = bands.iter().zip(figures).map(|(band, figure)| band.miss(figure, doubt)).sum();
                [miss, tie_breaker, (first.value() - bands[0].goal).abs()]
            }
            GoalKind::Most(sense) => [-sense.merit(first.value()) - doubt * first.std_error(), tie_breaker, 0.0],
        }
    }

    /// Puts a value on a scale on which the effects of edits roughly add up. For a chance, that is its log odds.
    pub(super) fn level(&self, value: f64) -> f64 {
        let chance = LEAST_CHANCE + value * (1.0 - 2.0 * LEAST_CHANCE);
        if self.is_chance { libm::log(chance / (1.0 - chance)) } else { value }
    }

    pub(super) fn value(&self, level: f64) -> f64 {
        let chance = 1.0 / (1.0 + libm::exp(-level));
        if self.is_chance { ((chance - LEAST_CHANCE) / (1.0 - 2.0 * LEAST_CHANCE)).clamp(0.0, 1.0) } else { level }
    }

    /// A sum of effects is taken to be good to about the tolerance.
    pub(super) fn prediction(&self, level: f64) -> Estimate {
        let error = if let GoalKind::Within(bands) = &self.kind { bands[0].tolerance / 2.0 } else { 0.0 };
        Estimate::signed(self.value(level), error)
    }

    /// Whether an edit with this effect, on the additive scale, is large enough to be of use.
    pub(super) fn is_noticeable(&self, effect: f64, gain: Option<Difference>) -> bool {
        match &self.kind {
            // At an even chance, the log odds change four times as fast as the chance.
            GoalKind::Within(bands) => {
                effect.abs() > NOTICEABLE * bands[0].tolerance * if self.is_chance { 4.0 } else { 1.0 }
            }
            GoalKind::Most(sense) => {
                gain.map_or(sense.merit(effect) > 0.0, |it| sense.merit(it.value()) > it.estimate.std_error())
            }
        }
    }
}
