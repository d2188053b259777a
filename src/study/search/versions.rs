//! Measures versions of a scenario for a search.

use rayon::prelude::*;

use super::{Measurement, Pass};
use crate::pilot::Experts;
use crate::scenario::{Scenario, Setting};
use crate::study::contest::{Contest, Source};
use crate::study::{Effort, Metric, batch_start};

/// The most versions that are in memory at once.
const BATCH: usize = 64;

pub struct Versions<'v> {
    scenario: &'v Scenario,
    metrics: Vec<&'v Metric>,
    experts: Experts,
    /// In a final pass, experts keep their habits and practise only what is new, which keeps a gain clear of the luck of
    /// practice. Otherwise they practise each version from the start, as in `run`.
    keeps_habits: bool,
    effort: Effort<'v>,
}

impl<'v> Versions<'v> {
    pub fn new(scenario: &'v Scenario, metrics: Vec<&'v Metric>, keeps_habits: bool, effort: Effort<'v>) -> Self {
        Self { experts: scenario.plan(effort.progress).experts().clone(), scenario, metrics, keeps_habits, effort }
    }

    pub fn measure(&self, mut versions: impl Iterator<Item = Vec<Setting>>, pass: Pass) -> Vec<Option<Measurement>> {
        let batches =
            std::iter::from_fn(|| Some(Vec::from_iter(versions.by_ref().take(BATCH))).filter(|it| !it.is_empty()));
        batches.flat_map(|batch| self.measure_batch(&batch, pass)).collect()
    }

    fn measure_batch(&self, versions: &[Vec<Setting>], pass: Pass) -> Vec<Option<Measurement>> {
        let build = |settings: &Vec<Setting>| {
            // The scenario's clone has its experts.
            if settings.is_empty() { Some(self.scenario.clone()) } else { self.scenario.with(settings).ok() }
        };
        let built = versions.into_par_iter().map(build).collect::<Vec<_>>();
        let arms: Vec<_> = [self.scenario].into_iter().chain(built.iter().flatten()).collect();
        let measure = |arm: usize, metric: usize| self.metrics[metric].find_in(arms[arm].encounter());
        let first_fight = batch_start(if let Pass::Rough { number, .. } = pass { number } else { 0 });
        let mut contest = Contest::between(arms.iter().copied(), first_fight);
        let watch = |arm: usize| Some(contest.watch(&[(0, measure(0, 0)?), (arm, measure(arm, 0)?)]));
        let watches: Vec<_> = (0..arms.len()).map(watch).collect();
        match pass {
            Pass::Rough { fights, .. } => {
                (1..arms.len()).for_each(|arm| contest.take_experts(arm, Source::Borrowed(&self.experts)));
                contest.fight_to(fights, self.effort.progress);
            }
            Pass::Final => {
                for arm in (1..arms.len()).filter(|_| self.keeps_habits) {
                    contest.take_experts(arm, Source::Adapted(&self.experts));
                }
                contest.fight_to(self.effort.most_trials(), self.effort.progress);
            }
        }
        let measurement = |arm: usize| {
            let figure = |metric| match pass {
                // They all use the same experts, so the luck of practice cannot affect their order.
                Pass::Rough { .. } => contest.by_dice(arm, measure(arm, metric)?),
                Pass::Final => contest.estimate(arm, measure(arm, metric)?),
            };
            let gain = watches[arm].and_then(|it| contest.difference(it));
            Some(Measurement { figures: (0..self.metrics.len()).map(figure).collect::<Option<_>>()?, gain })
        };
        let mut numbers = 1..;
        built.iter().map(|version| version.as_ref().and_then(|_| measurement(numbers.next()?))).collect()
    }
}
