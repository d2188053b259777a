//! One side's weights, as practice changes them: policy gradient, with steps by Adam.

use super::critic::Critic;
use super::decision::{Trace, Usage};
use super::weights::{CASES, Cases, Features, Row, Weights, add_scaled, dot};

/// How much of the gradient, and of its square, Adam keeps from one batch to the next.
const MOMENTUM: f32 = 0.7;
const SQUARES_DECAY: f32 = 0.98;

#[derive(Clone)]
pub struct Learner {
    pub weights: Weights,
    pub critic: Critic,
    /// By row: it may change.
    is_open: Vec<bool>,
    momentum: Vec<Features>,
    squares: Vec<Features>,
    /// The two decay rates to the power of the step count, for Adam's bias correction.
    decay_powers: (f32, f32),
}

impl Learner {
    /// `turns` is the number that the side's experts take in a round.
    pub fn new(weights: Weights, entries: usize, turns: f32) -> Self {
        let rows = weights.rows.len();
        Self {
            weights,
            critic: Critic::new(rows, entries, turns),
            is_open: vec![true; rows],
            momentum: vec![[0.0; _]; rows],
            squares: vec![[0.0; _]; rows],
            decay_powers: (1.0, 1.0),
        }
    }

    /// The other rows keep their weights.
    pub fn open_only(self, rows: &[bool]) -> Self {
        Self { is_open: rows.to_vec(), ..self }
    }

    /// Ends a batch.
    pub fn step(&mut self, rate: f32) {
        self.decay_powers = (self.decay_powers.0 * MOMENTUM, self.decay_powers.1 * SQUARES_DECAY);
        for (row, weights) in self.weights.rows.iter_mut().enumerate() {
            let Some(mut gradient) = self.critic.gradient[row].take().filter(|_| self.is_open[row]) else { continue };
            // Features count from their means. Otherwise all that are usually on would push the same way at once.
            let seen = &mut self.critic.seen[row];
            let mut means = seen.map(|sum| sum / seen[0].max(f32::EPSILON));
            means[0] = 0.0;
            *seen = seen.map(|sum| 0.97 * sum);
            let first = gradient[0];
            add_scaled(&mut gradient, &means, -first);

            let (momentum, squares) = (&mut self.momentum[row], &mut self.squares[row]);
            for at in 0..weights.len() {
                momentum[at] += (1.0 - MOMENTUM) * (gradient[at] - momentum[at]);
                squares[at] += (1.0 - SQUARES_DECAY) * (gradient[at] * gradient[at] - squares[at]);
            }
            // A feature that is seldom seen takes smaller steps, or chance alone would carry its weight far.
            let spreads = squares.map(|square| (square / (1.0 - self.decay_powers.1)).sqrt());
            let least = 0.25 * spreads.into_iter().fold(0.0, f32::max) + 0.03;
            let mut steps: Features = std::array::from_fn(|at| momentum[at] / (spreads[at] + least));
            // The constant takes larger steps, since a habit matters more than when to break it.
            steps[0] = 1.6 * steps[0] - dot(&steps, &means);
            add_scaled(weights, &steps, rate / (1.0 - self.decay_powers.0));
        }
    }

    /// Stops weighing some departures in some cases, which saves most of the time that a decision takes.
    pub fn prune(&self, weights: &mut Weights, passes: &[Trace], is_unwanted: fn(Usage) -> bool) {
        for (row, open_in) in weights.open_in.iter_mut().enumerate() {
            if *open_in != 0 && self.is_open[row] {
                *open_in &= !cases_where(passes, row, is_unwanted);
            }
        }
    }
}

/// Those in which the row's usage, over all the passes, passes the test.
pub fn cases_where(passes: &[Trace], row: Row, test: fn(Usage) -> bool) -> Cases {
    let usage = |case: usize| {
        passes.iter().map(|it| it.usage[row][case]).fold(Usage::default(), |sum, it| Usage {
            times_open: sum.times_open + it.times_open,
            times_best: sum.times_best + it.times_best,
            times_favoured: sum.times_favoured + it.times_favoured,
        })
    };
    (0..CASES).fold(0, |cases, case| cases | Cases::from(test(usage(case))) << case)
}
