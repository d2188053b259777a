//! Works out how much better than expected each practice decision did, and from that the gradient.

use super::baseline::Baseline;
use super::decision::{Trace, Values};
use super::weights::{Features, add_scaled};

/// One minus the lambda of generalised advantage estimation, for a lone expert. It is less for a larger side.
const ONE_MINUS_LAMBDA: f32 = 0.22;

#[derive(Clone)]
pub struct Critic {
    baseline: Baseline,
    lambda: f32,
    /// By row. `None` where the batch has had no term.
    pub gradient: Vec<Option<Features>>,
    /// By row, the sum of the features at which its choice was in doubt. The first feature is always 1.
    pub seen: Vec<Features>,
}

/// A moment of one pass over a batch's fights.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Moment {
    /// Its fight, and its place in that.
    place: u64,
    pass: u32,
    /// Among those of all the passes.
    number: u32,
}

impl Critic {
    /// `turns` is the number that the side's experts take in a round.
    pub fn new(rows: usize, entries: usize, turns: f32) -> Self {
        Self {
            baseline: Baseline::new(entries),
            lambda: 1.0 - ONE_MINUS_LAMBDA / libm::powf(turns, 0.7),
            gradient: vec![None; rows],
            seen: vec![[0.0; _]; rows],
        }
    }

    /// Each of the `passes` has traced the same fights on the same dice. The `penalty` on divergence draws the expert
    /// back to its guide wherever a departure gains nothing, and keeps a choice from being given up too soon.
    pub fn judge(&mut self, passes: &[Trace], penalty: f32) {
        let (mut advantages, mut moments) = (Vec::new(), Vec::new());
        for (trace, pass) in passes.iter().zip(0..) {
            let mut start = 0;
            for (&(end, reward), fight) in trace.fights.iter().zip(0_u64..) {
                let places = trace.places[start..end].iter().zip(advantages.len() as u32..);
                moments.extend(places.map(|(&it, number)| Moment { place: fight << 32 | u64::from(it), pass, number }));
                self.baseline.judge(trace, start..end, reward, self.lambda, &mut advantages);
                start = end;
            }
        }
        remove_luck(&mut advantages, moments);
        let mut advantages = &advantages[..];
        for trace in passes {
            for term in &trace.terms {
                let scale = term.scale * advantages[term.moment] - penalty * term.divergence;
                let gradient = self.gradient[term.row].get_or_insert([0.0; _]);
                match term.of {
                    Values::Details(at) => add_scaled(gradient, &trace.details[at], scale),
                    Values::Features(at) => {
                        add_scaled(gradient, &trace.features[at], scale);
                        if term.scale > 0.0 {
                            add_scaled(&mut self.seen[term.row], &trace.features[at], term.scale);
                        }
                    }
                }
            }
            advantages = &advantages[trace.places.len()..];
        }
    }
}

/// A control variate: the other passes had the same dice, so their advantage at the same moment measures luck.
fn remove_luck(advantages: &mut [f32], mut moments: Vec<Moment>) {
    moments.sort_unstable();
    let mut luck = vec![0.0; advantages.len()];
    for alike in moments.chunk_by(|one, next| one.place == next.place) {
        for moment in alike {
            let others = alike.iter().filter(|other| other.pass != moment.pass);
            let (sum, count) =
                others.fold((0.0, 0.0), |(sum, count), it| (sum + advantages[it.number as usize], count + 1.0));
            luck[moment.number as usize] = sum / (count + 0.5);
        }
    }
    // The coefficient is fitted by least squares, since passes that diverge early share little luck.
    let with_luck = |values: &[f32]| values.iter().zip(&luck).map(|(value, luck)| value * luck).sum::<f32>();
    let explained = (with_luck(advantages) / with_luck(&luck).max(f32::MIN_POSITIVE)).clamp(0.0, 1.2);
    advantages.iter_mut().zip(&luck).for_each(|(advantage, luck)| *advantage -= explained * luck);
}
