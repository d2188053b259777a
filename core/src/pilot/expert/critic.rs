//! Works out how much better than expected each practice decision did, and from that the gradient.

use super::baseline::Baseline;
use super::decision::{Trace, Values};
use super::weights::{Features, Weights, add_scaled};

/// One minus the lambda of generalised advantage estimation, over one turn of each expert.
const ONE_MINUS_LAMBDA: f32 = 0.07;

#[derive(Clone)]
pub struct Critic {
    baseline: Baseline,
    lambda: f32,
    /// By moment of the batch.
    advantages: Vec<f32>,
    /// For each moment: its fight among those of a pass with its place in that fight, its pass, and its number.
    places: Vec<((u32, u32), u32, u32)>,
    pub gradient: Vec<Features>,
    /// By row, the sum of the features at which its choice was in doubt. The first feature is always 1.
    pub seen: Vec<Features>,
}

impl Critic {
    /// `turns` is the number that the side's experts take in a round.
    pub fn new(rows: usize, entries: usize, turns: usize) -> Self {
        Self {
            baseline: Baseline::new(entries),
            lambda: 1.0 - ONE_MINUS_LAMBDA / turns as f32,
            advantages: Vec::new(),
            places: Vec::new(),
            gradient: Weights::zero(rows).rows,
            seen: Weights::zero(rows).rows,
        }
    }

    /// A batch makes several passes over the same fights, which so have the same dice.
    pub fn end_fight(&mut self, trace: &mut Trace, reward: f32, fight: u32, pass: u32) {
        let moments = trace.places.drain(..).zip(self.advantages.len() as u32..);
        self.places.extend(moments.map(|(place, moment)| ((fight, place), pass, moment)));
        self.baseline.judge(&trace.moments, reward, self.lambda, &mut self.advantages);
        trace.moments.clear();
    }

    /// The `entropy_bonus` keeps a choice from being given up before it has been tried.
    pub fn end_batch(&mut self, trace: &mut Trace, entropy_bonus: f32) {
        self.remove_luck();
        for term in &trace.terms {
            let advantage = self.advantages.get(term.moment).copied().unwrap_or(0.0);
            let (gradient, scale) =
                (&mut self.gradient[term.row], term.scale * advantage + entropy_bonus * term.entropy);
            match term.of {
                Values::Details(at) => add_scaled(gradient, &trace.details[at], scale),
                Values::Features(at) => {
                    add_scaled(gradient, &trace.features[at], scale);
                    add_scaled(&mut self.seen[term.row], &trace.features[at], term.scale.abs());
                }
            }
        }
        trace.begin_batch();
        self.advantages.clear();
        self.places.clear();
    }

    /// A control variate: the other passes had the same dice, so their advantage at the same moment measures luck.
    fn remove_luck(&mut self) {
        self.places.sort_unstable();
        let mut luck = vec![0.0; self.advantages.len()];
        for alike in self.places.chunk_by(|one, next| one.0 == next.0) {
            for &(_, pass, moment) in alike {
                let others = alike.iter().filter(|other| other.1 != pass);
                let (sum, count) =
                    others.fold((0.0, 0.0), |(sum, count), it| (sum + self.advantages[it.2 as usize], count + 1.0));
                luck[moment as usize] = sum / (count + 0.5);
            }
        }
        // The coefficient is fitted by least squares, since passes that diverge early share little luck.
        let with_luck = |values: &[f32]| values.iter().zip(&luck).map(|(value, luck)| value * luck).sum::<f32>();
        let explained = (with_luck(&self.advantages) / with_luck(&luck).max(f32::MIN_POSITIVE)).clamp(0.0, 1.2);
        self.advantages.iter_mut().zip(&luck).for_each(|(advantage, luck)| *advantage -= explained * luck);
    }
}
