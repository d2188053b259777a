//! Picks between the guide's suggestion and the departures from it, and in practice keeps what the learner needs.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;
use strum::VariantArray;

use super::weights::{CASES, Details, Features, Row, Weights, dot, flag};
use crate::policy::Prefix;

/// However freely practice tries departures, one counts as the best only with a lead of this much over the suggestion.
const LEAST_LEAD: f32 = 2.0;
/// Gradient terms smaller than this are skipped, to save time.
const NEGLIGIBLE: f32 = 0.004;

/// A seat's prefixes have rows in a run, so a row modulo this tells them apart.
const PREFIXES: usize = Prefix::VARIANTS.len();

/// One choice of a decision.
pub struct Offer {
    /// What the caller knows it by.
    pub index: usize,
    /// These two weigh the features of the moment.
    pub row: Option<Row>,
    pub prefix_row: Option<Row>,
    pub details: Option<(Row, Details)>,
}

struct Candidate {
    index: usize,
    row: Option<Row>,
    prefix_row: Option<Row>,
    /// A row, and a place among the decider's details.
    details: Option<(Row, usize)>,
    /// The part of its score that comes from the weights.
    learnt: f32,
    handicap: f32,
    /// In practice: its softmax numerator.
    odds: f32,
}

/// One side's decisions in a few practice fights.
pub struct Trace {
    random: SplitMix64,
    /// The baseline's features at each moment that was noted, end to end.
    pub moments: Vec<f32>,
    /// For each of those, a number made of its round and its crew member.
    pub places: Vec<u32>,
    /// For each fight, the number of moments up to its end, and its reward.
    pub fights: Vec<(usize, f32)>,
    pub features: Vec<Features>,
    pub details: Vec<Details>,
    pub terms: Vec<GradientTerm>,
    /// By row and case, over all the fights that it has traced.
    pub usage: Vec<[Usage; CASES]>,
}

/// How a departure has scored.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub times_open: u32,
    pub times_best: u32,
    /// The weights scored it above the suggestion, handicaps aside.
    pub times_favoured: u32,
}

/// The gradient of a decision's log-probability for one row of weights: `scale` times some features or details.
pub struct GradientTerm {
    pub moment: usize,
    pub row: Row,
    pub scale: f32,
    /// The same for its Kullback-Leibler divergence from the policy that practice starts with.
    pub divergence: f32,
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
            fights: Vec::new(),
            features: Vec::new(),
            details: Vec::new(),
            terms: Vec::new(),
            usage: vec![[Usage::default(); _]; rows],
        }
    }

    /// Keeps only the usage.
    pub fn clear(&mut self) {
        self.moments.clear();
        self.places.clear();
        self.fights.clear();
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
    /// Dice may have been rolled since the trace last noted a moment.
    pub(super) is_new_moment: bool,
    candidates: Vec<Candidate>,
    details: Vec<Details>,
}

impl<'d> Decider<'d> {
    pub(super) fn new(weights: &'d Weights, trace: Option<&'d mut Trace>) -> Self {
        Self { weights, trace, is_new_moment: true, candidates: Vec::new(), details: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn offer_departure(&mut self, offer: Offer, handicap: f32) {
        self.offer(offer, self.weights.caution + handicap);
    }

    pub(super) fn has_departures(&self) -> bool {
        !self.candidates.is_empty()
    }

    #[inline(always)]
    fn offer(&mut self, Offer { index, row, prefix_row, details }: Offer, handicap: f32) {
        let learnt = details.as_ref().map_or(0.0, |(row, details)| dot(&self.weights.rows[*row], details));
        let details = details.filter(|_| self.trace.is_some()).map(|(row, details)| {
            self.details.push(details);
            (row, self.details.len() - 1)
        });
        self.candidates.push(Candidate { index, row, prefix_row, details, learnt, handicap, odds: 0.0 });
    }

    /// The index of the `suggestion` or of one of the departures on offer, which are then forgotten.
    pub(super) fn decide(
        &mut self,
        suggestion: Offer,
        case: usize,
        features: &Features,
        note: impl FnOnce(&mut Trace),
    ) -> usize {
        self.offer(suggestion, 0.0);
        let (mut best, mut top, last) = (0, f32::MIN, self.candidates.len() - 1);
        let margin = (LEAST_LEAD - self.weights.caution).max(0.0);
        let (mut of_prefixes, weigh) = ([None; PREFIXES], |row: Row| dot(&self.weights.rows[row], features));
        for (at, candidate) in self.candidates.iter_mut().enumerate() {
            candidate.learnt += candidate.row.map_or(0.0, weigh);
            if let Some(row) = candidate.prefix_row {
                candidate.learnt += *of_prefixes[row % PREFIXES].get_or_insert_with(|| weigh(row));
            }
            let score = candidate.score() + if at == last { margin } else { 0.0 };
            if score >= top {
                (best, top) = (at, score);
            }
        }
        if let Some(trace) = self.trace.take() {
            if std::mem::take(&mut self.is_new_moment) {
                note(trace);
            }
            self.count_usage(trace, best, case);
            best = self.draw(trace, best, features);
            self.trace = Some(trace);
        }
        let index = self.candidates[best].index;
        self.forget_offers();
        index
    }

    pub(super) fn forget_offers(&mut self) {
        self.candidates.clear();
        self.details.clear();
    }

    fn count_usage(&self, trace: &mut Trace, best: usize, case: usize) {
        let Some((suggestion, departures)) = self.candidates.split_last() else { return };
        for (at, candidate) in departures.iter().enumerate() {
            if let Some(row) = candidate.row.or(candidate.details.map(|(row, _)| row)) {
                let usage = &mut trace.usage[row][case];
                usage.times_open += 1;
                usage.times_best += u32::from(at == best);
                usage.times_favoured += u32::from(candidate.learnt >= suggestion.learnt);
            }
        }
    }

    /// From the softmax of the scores.
    fn draw(&mut self, trace: &mut Trace, best: usize, features: &Features) -> usize {
        let (top, mut total, mut learnt) = (self.candidates[best].score(), 0.0, 0.0);
        for candidate in &mut self.candidates {
            candidate.odds = exp(candidate.score() - top);
            total += candidate.odds;
            learnt += candidate.odds * candidate.learnt;
        }
        let mut lot = total * (trace.random.next_u64() >> 40) as f32 / (1 << 24) as f32;
        let is_drawn = |candidate: &Candidate| {
            lot -= candidate.odds;
            lot < 0.0
        };
        let drawn = self.candidates.iter().position(is_drawn).unwrap_or(best);

        let (moment, of) = (trace.places.len().saturating_sub(1), Values::Features(trace.features.len()));
        trace.features.push(*features);
        let mut of_prefixes = [const { None }; PREFIXES];
        for (at, candidate) in self.candidates.iter().enumerate() {
            let chance = candidate.odds / total;
            let (scale, divergence) = (flag(at == drawn) - chance, chance * (candidate.learnt - learnt / total));
            if scale.abs() < NEGLIGIBLE {
                continue;
            }
            trace.terms.extend(candidate.row.map(|row| GradientTerm { moment, row, scale, divergence, of }));
            if let Some(row) = candidate.prefix_row {
                let empty = GradientTerm { moment, row, scale: 0.0, divergence: 0.0, of };
                let sum = of_prefixes[row % PREFIXES].get_or_insert(empty);
                (sum.scale, sum.divergence) = (sum.scale + scale, sum.divergence + divergence);
            }
            if let Some((row, details)) = candidate.details {
                let of = Values::Details(trace.details.len());
                trace.terms.push(GradientTerm { moment, row, scale, divergence, of });
                trace.details.push(self.details[details]);
            }
        }
        trace.terms.extend(of_prefixes.into_iter().flatten());
        drawn
    }
}

impl Candidate {
    fn score(&self) -> f32 {
        self.learnt - self.handicap
    }
}

/// Close to e to this power, which is not far above 0, and several times quicker.
fn exp(power: f32) -> f32 {
    (0..8).fold(1.0 + power.max(-30.0) / 256.0, |value, _| value * value)
}
