//! Picks one of several choices, and in practice keeps what the learner needs to know of that.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::weights::{Details, Features, Row, Weights, dot, flag};

/// Gradient terms smaller than this are skipped, to save time.
const NEGLIGIBLE: f32 = 0.002;

struct Candidate {
    /// What the caller knows it by.
    index: usize,
    rows: [Option<Row>; 2],
    /// A row, and a place among the decider's details.
    details: Option<(Row, usize)>,
    score: f32,
    /// In practice: its softmax numerator.
    odds: f32,
}

/// One side's decisions in one batch of practice fights.
pub struct Trace {
    random: SplitMix64,
    /// The baseline's features at each moment that was noted in this fight, end to end.
    pub moments: Vec<f32>,
    /// For each of those, a number made of its round and its crew member.
    pub places: Vec<u32>,
    /// In the batch.
    pub moment_count: usize,
    pub features: Vec<Features>,
    pub details: Vec<Details>,
    pub terms: Vec<GradientTerm>,
    /// By row, over all its batches.
    pub usage: Vec<Usage>,
}

/// How often a row's choice was open, and how it scored.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub times_open: u32,
    pub times_best: u32,
    pub best_chance: f32,
}

/// The gradient of a decision's log-probability for one row of weights: `scale` times some features or details.
pub struct GradientTerm {
    pub moment: usize,
    pub row: Row,
    pub scale: f32,
    /// The same for the decision's entropy.
    pub entropy: f32,
    pub of: Values,
}

/// A place in one of the trace's lists.
#[derive(Clone, Copy)]
pub enum Values {
    Features(usize),
    Details(usize),
}

impl Trace {
    pub fn new(seed: u64, rows: usize) -> Self {
        Self {
            random: SplitMix64::seed_from_u64(seed),
            moments: Vec::new(),
            places: Vec::new(),
            moment_count: 0,
            features: Vec::new(),
            details: Vec::new(),
            terms: Vec::new(),
            usage: vec![Usage::default(); rows],
        }
    }

    pub fn begin_batch(&mut self) {
        self.moment_count = 0;
        self.features.clear();
        self.details.clear();
        self.terms.clear();
    }
}

/// Decides for all the experts of one side.
pub struct Decider<'d> {
    pub(super) weights: &'d Weights,
    /// In practice.
    pub(super) trace: Option<&'d mut Trace>,
    candidates: Vec<Candidate>,
    details: Vec<Details>,
}

impl<'d> Decider<'d> {
    pub(super) fn new(weights: &'d Weights, trace: Option<&'d mut Trace>) -> Self {
        Self { weights, trace, candidates: Vec::new(), details: Vec::new() }
    }

    /// The `rows` weigh the features of the moment.
    #[inline(always)]
    pub(super) fn offer(&mut self, index: usize, rows: [Option<Row>; 2], details: Option<(Row, Details)>) {
        let score = details.as_ref().map_or(0.0, |(row, details)| dot(&self.weights.rows[*row], details));
        let details = details.map(|(row, details)| {
            self.details.push(details);
            (row, self.details.len() - 1)
        });
        self.candidates.push(Candidate { index, rows, details, score, odds: 0.0 });
    }

    /// The index of one of those on offer, which are then forgotten.
    pub(super) fn decide(&mut self, features: impl FnOnce() -> Features) -> Option<usize> {
        let mut best = 0;
        if self.candidates.len() > 1 {
            let features = features();
            for candidate in &mut self.candidates {
                for row in candidate.rows.into_iter().flatten() {
                    candidate.score += dot(&self.weights.rows[row], &features);
                }
            }
            for (at, candidate) in self.candidates.iter().enumerate() {
                best = if candidate.score > self.candidates[best].score { at } else { best };
            }
            best = self.draw(best, &features).unwrap_or(best);
        }
        let index = self.candidates.get(best).map(|candidate| candidate.index);
        self.candidates.clear();
        self.details.clear();
        index
    }

    /// From the softmax of the scores. `None` outside practice.
    fn draw(&mut self, best: usize, features: &Features) -> Option<usize> {
        let trace = self.trace.as_deref_mut()?;
        let (top, mut total, mut scores) = (self.candidates[best].score, 0.0, 0.0);
        for candidate in &mut self.candidates {
            candidate.odds = exp(candidate.score - top);
            total += candidate.odds;
            scores += candidate.odds * candidate.score;
        }
        let mut lot = total * (trace.random.next_u64() >> 40) as f32 / (1 << 24) as f32;
        let is_drawn = |candidate: &Candidate| {
            lot -= candidate.odds;
            lot < 0.0
        };
        let drawn = self.candidates.iter().position(is_drawn).unwrap_or(best);

        let (moment, first) = (trace.moment_count.saturating_sub(1), trace.terms.len());
        for (at, candidate) in self.candidates.iter().enumerate() {
            let chance = candidate.odds / total;
            let (scale, entropy) = (flag(at == drawn) - chance, chance * (scores / total - candidate.score));
            for row in candidate.rows.into_iter().flatten() {
                let usage = &mut trace.usage[row];
                usage.times_open += 1;
                usage.times_best += u32::from(at == best);
                usage.best_chance = usage.best_chance.max(chance);
                if scale.abs() > NEGLIGIBLE {
                    trace.terms.push(GradientTerm {
                        moment,
                        row,
                        scale,
                        entropy,
                        of: Values::Features(trace.features.len()),
                    });
                }
            }
            if let Some((row, details)) = candidate.details.filter(|_| scale.abs() > NEGLIGIBLE) {
                trace.terms.push(GradientTerm {
                    moment,
                    row,
                    scale,
                    entropy,
                    of: Values::Details(trace.details.len()),
                });
                trace.details.push(self.details[details]);
            }
        }
        if trace.terms.len() > first {
            trace.features.push(*features);
        }
        Some(drawn)
    }
}

/// Close to e to this power, which is not above 0, and several times quicker.
fn exp(power: f32) -> f32 {
    (0..8).fold(1.0 + power.max(-30.0) / 256.0, |value, _| value * value)
}
