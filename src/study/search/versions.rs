//! Measures versions of a scenario for a search.

use rayon::prelude::*;

use super::{Measurement, Pass};
use crate::scenario::{Scenario, Setting};
use crate::study::paired::{Contest, ExpertSource};
use crate::study::{Effort, Metric, batch_start};

/// The most versions that are in memory at once.
const AT_ONCE: usize = 24;

pub struct Versions<'v> {
    pub scenario: &'v Scenario,
    pub metrics: Vec<Metric>,
    /// Whether each version's gain over the scenario is wanted. To keep that clear of the luck of practice, experts then
    /// keep their habits in a full pass, and practise only what is new. Otherwise they start afresh, as in `run`.
    pub with_gains: bool,
    pub effort: Effort<'v>,
}

impl Versions<'_> {
    pub fn measure(&self, mut versions: impl Iterator<Item = Vec<Setting>>, pass: Pass) -> Vec<Option<Measurement>> {
        let batches =
            std::iter::from_fn(|| Some(Vec::from_iter(versions.by_ref().take(AT_ONCE))).filter(|it| !it.is_empty()));
        batches.flat_map(|batch| self.measure_batch(&batch, pass)).collect()
    }

    fn measure_batch(&self, versions: &[Vec<Setting>], pass: Pass) -> Vec<Option<Measurement>> {
        let build = |settings: &Vec<Setting>| {
            // The scenario's clone has its experts.
            if settings.is_empty() { Some(self.scenario.clone()) } else { self.scenario.with(settings).ok() }
        };
        let built = versions.into_par_iter().map(build).collect::<Vec<_>>();
        let baseline = self.with_gains.then_some(self.scenario);
        let arms: Vec<_> = baseline.into_iter().chain(built.iter().flatten()).collect();
        let mut edited = baseline.iter().len()..arms.len();
        let measure = |arm: usize, metric: usize| self.metrics[metric].find_in(arms[arm].encounter());
        let (fights, batch, is_rough) = match pass {
            Pass::Rough { fights, batch } => (fights, batch, true),
            Pass::Full { batch } => (self.effort.most_trials(), batch, false),
        };
        let experts = (is_rough || self.with_gains).then(|| self.scenario.plan(self.effort.progress).experts().clone());
        let mut contest = Contest::between(arms.iter().copied(), batch_start(batch));
        if let Some(experts) = &experts {
            let source = if is_rough { ExpertSource::Borrowed(experts) } else { ExpertSource::Adapted(experts) };
            edited.clone().for_each(|arm| contest.take_experts(arm, source));
        }
        let watch =
            |arm: usize| baseline.and_then(|_| Some(contest.watch(&[(0, measure(0, 0)?), (arm, measure(arm, 0)?)])));
        let watches: Vec<_> = (0..arms.len()).map(watch).collect();
        contest.fight_to(fights, self.effort.progress);
        let measurement = |arm: usize| {
            // In a rough pass they all use the same experts, so the luck of practice cannot affect their order.
            let estimate = if is_rough { Contest::by_dice } else { Contest::estimate };
            let figures = (0..self.metrics.len()).map(|metric| estimate(&contest, arm, measure(arm, metric)?));
            let gain = watches[arm].and_then(|it| contest.difference(it));
            Some(Measurement { figures: figures.collect::<Option<_>>()?, gain })
        };
        built.iter().map(|version| version.as_ref().and_then(|_| measurement(edited.next()?))).collect()
    }
}
