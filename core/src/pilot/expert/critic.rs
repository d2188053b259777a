//! Works out how much better than expected each practice decision did, and from that the gradient.

use super::baseline::Baseline;
use super::decision::{Trace, Values};
use super::weights::{Features, Weights, add_scaled};

/// The share of the credit that the baseline stands in for, over one turn of each expert.
const FORGETTING: f32 = 0.07;

#[derive(Clone)]
pub struct Critic {
    baseline: Baseline,
    memory: f32,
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
            memory: 1.0 - FORGETTING / turns as f32,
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
        self.baseline.judge(&trace.moments, reward, self.memory, &mut self.advantages);
        trace.moments.clear();
    }

    /// `variety` is the worth of keeping several choices in play, so that none is given up before it has been tried.
    pub fn end_batch(&mut self, trace: &mut Trace, variety: f32) {
        self.remove_luck();
        for slope in &trace.slopes {
            let advantage = self.advantages.get(slope.moment).copied().unwrap_or(0.0);
            let (gradient, scale) = (&mut self.gradient[slope.row], slope.scale * advantage + variety * slope.variety);
            match slope.of {
                Values::Details(at) => add_scaled(gradient, &trace.details[at], scale),
                Values::Features(at) => {
                    add_scaled(gradient, &trace.features[at], scale);
                    add_scaled(&mut self.seen[slope.row], &trace.features[at], slope.scale.abs());
                }
            }
        }
        trace.begin_batch();
        self.advantages.clear();
        self.places.clear();
    }

    /// What came of the same moment in the other passes is the dice's doing, and not this pass's choices'.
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
        // Fights that soon part ways share little luck, so only as much is removed as it explains.
        let with_luck = |values: &[f32]| values.iter().zip(&luck).map(|(value, luck)| value * luck).sum::<f32>();
        let explained = (with_luck(&self.advantages) / with_luck(&luck).max(f32::MIN_POSITIVE)).clamp(0.0, 1.2);
        self.advantages.iter_mut().zip(&luck).for_each(|(advantage, luck)| *advantage -= explained * luck);
    }
}
