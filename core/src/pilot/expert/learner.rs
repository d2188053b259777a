//! One side's weights, as practice changes them: policy gradient, with steps by Adam.

use super::critic::Critic;
use super::decision::{Trace, Usage};
use super::weights::{Features, Weights, add_scaled, dot};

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
    pub fn new(weights: Weights, entries: usize, turns: usize) -> Self {
        let zeros = Weights::zero(weights.rows.len()).rows;
        let critic = Critic::new(zeros.len(), entries, turns);
        Self {
            weights,
            critic,
            is_open: vec![true; zeros.len()],
            momentum: zeros.clone(),
            squares: zeros,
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
        for (row, weights) in self.weights.rows.iter_mut().enumerate().filter(|&(row, _)| self.is_open[row]) {
            // Features count from their means. Otherwise all that are usually on would push the same way at once.
            let seen = &mut self.critic.seen[row];
            let mut means = seen.map(|sum| sum / seen[0].max(f32::EPSILON));
            means[0] = 0.0;
            *seen = seen.map(|sum| 0.9 * sum);
            let mut gradient = std::mem::replace(&mut self.critic.gradient[row], [0.0; _]);
            let first = gradient[0];
            add_scaled(&mut gradient, &means, -first);

            let (momentum, squares) = (&mut self.momentum[row], &mut self.squares[row]);
            for at in 0..weights.len() {
                momentum[at] += (1.0 - MOMENTUM) * (gradient[at] - momentum[at]);
                squares[at] += (1.0 - SQUARES_DECAY) * (gradient[at] * gradient[at] - squares[at]);
            }
            // A feature that is seldom seen takes smaller steps, or chance alone would carry its weight far.
            let spreads = squares.map(|square| (square / (1.0 - self.decay_powers.1)).sqrt());
            let least = 0.4 * spreads.into_iter().fold(0.0, f32::max) + 0.1;
            let mut steps: Features = std::array::from_fn(|at| momentum[at] / (spreads[at] + least));
            // The constant takes double steps, since a habit matters more than when to break it.
            steps[0] = 2.0 * steps[0] - dot(&steps, &means);
            add_scaled(weights, &steps, rate / (1.0 - self.decay_powers.0));
        }
    }

    /// Stops weighing some of the choices, which saves most of the time that a decision takes.
    pub fn drop_unwanted(&mut self, trace: &Trace, is_unwanted: fn(&Usage) -> bool) {
        for (row, usage) in trace.usage.iter().enumerate() {
            self.weights.dropped[row] |= self.is_open[row] && is_unwanted(usage);
        }
    }
}
