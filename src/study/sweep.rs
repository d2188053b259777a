//! Every combination of some values, and of the scenario's variants.

use super::axis::MAX_POINTS;
use super::contest::Contest;
use super::{Axis, Difference, Effort, Figure, Metric, Refusal, Sample, Study, Unfit, stretch};
use crate::scenario::{Measure, Scenario, Setting};
use crate::stats::Estimate;

/// The axis of `[variants]`, and its value for the scenario itself, which no variant can be called.
const VARIANT: &str = "variant";
const NO_VARIANT: &str = "(base)";

pub struct Sweep {
    scenario: Scenario,
    metric: Metric,
    axes: Vec<Axis>,
    arms: Vec<(Vec<usize>, Scenario, Measure)>,
}

#[derive(Clone, Debug)]
pub struct Swept {
    pub sample: Sample,
    pub metric: Metric,
    /// Those of `--vary`, then `variant` if the scenario has any.
    pub axes: Vec<Axis>,
    /// The last axis turns fastest.
    pub points: Vec<Point>,
    /// The point that changes are measured from: the scenario as it stands if that is one, else the first.
    pub baseline: usize,
}

#[derive(Clone, Debug)]
pub struct Point {
    /// An index into the values of each axis.
    pub at: Vec<usize>,
    /// Of the study's metric.
    pub estimate: Option<Estimate>,
    /// From the baseline, on the same fights.
    pub change: Option<Difference>,
    /// All that `run` would give.
    pub figures: Vec<Figure>,
}

impl Sweep {
    pub fn new(scenario: Scenario, varied: &[Axis], metric: Metric) -> Result<Self, Refusal> {
        Axis::check(varied)?;
        let names = scenario.variant_names();
        let mut axes = varied.to_vec();
        if !names.is_empty() {
            let values = [NO_VARIANT].into_iter().chain(names.iter().map(|name| name.as_str())).map(String::from);
            axes.push(Axis { path: VARIANT.to_owned(), values: values.collect() });
        }
        if axes.is_empty() {
            let help = "give a path and its values, as in `--vary range=close..long`, or add `[variants]` to the file";
            return Err(Refusal::new(Unfit::NothingToSweep, help));
        }
        let points = axes.iter().fold(1_u128, |points, axis| points.saturating_mul(axis.values.len() as u128));
        if points > MAX_POINTS as u128 {
            let unfit = Unfit::GridTooLarge { points, most: MAX_POINTS };
            return Err(Refusal::new(unfit, "vary fewer values, or take a step, as in `10..30:5`"));
        }
        let mut versions = vec![scenario.clone()];
        for name in &names {
            versions.push(scenario.variant(name)?.with(&[Setting::new("seed", scenario.seed())])?);
        }
        let arm = |number: usize| {
            let at = coordinates(number, &axes);
            let settings: Vec<_> = varied.iter().zip(&at).map(|(axis, &index)| axis.setting(index)).collect();
            let arm = versions[at.get(varied.len()).copied().unwrap_or(0)].with(&settings)?;
            let measure = metric.require_in(arm.encounter())?;
            Ok((at, arm, measure))
        };
        let arms = (0..points as usize).map(arm).collect::<Result<_, Refusal>>()?;
        Ok(Self { scenario, metric, axes, arms })
    }
}

fn coordinates(mut number: usize, axes: &[Axis]) -> Vec<usize> {
    let mut at = vec![0; axes.len()];
    for (index, axis) in at.iter_mut().zip(axes).rev() {
        (*index, number) = (number % axis.values.len(), number / axis.values.len());
    }
    at
}

impl Study for Sweep {
    type Answer = Swept;

    fn id(&self) -> &str {
        self.scenario.id()
    }

    fn default_trials(&self) -> u64 {
        self.scenario.trials()
    }

    fn fights(&self, trials: u64) -> u64 {
        trials * self.arms.len() as u64
    }

    fn scenarios(&self) -> Vec<&Scenario> {
        self.arms.iter().map(|(_, scenario, _)| scenario).collect()
    }

    fn run(self, effort: Effort<'_>) -> Result<Swept, Refusal> {
        let alike =
            |one: &Scenario, other: &Scenario| (one.encounter(), one.seed()) == (other.encounter(), other.seed());
        let baseline = self.arms.iter().position(|(_, arm, _)| alike(arm, &self.scenario)).unwrap_or(0);
        let (_, base, base_measure) = &self.arms[baseline];
        let mut contest = Contest::between(self.scenarios(), stretch(0));
        let watch = |(arm, &(_, _, measure))| contest.watch(&[(baseline, *base_measure), (arm, measure)]);
        let watches: Vec<_> = self.arms.iter().enumerate().map(watch).collect();
        contest.fight(effort);
        let points = self.arms.iter().enumerate().map(|(arm, (at, scenario, measure))| Point {
            at: at.clone(),
            estimate: contest.estimate(arm, *measure),
            change: contest
                .difference(watches[arm])
                .map(|change| if alike(scenario, base) { Difference::identical() } else { change }),
            figures: contest.figures(arm),
        });
        let (points, sample) = (points.collect(), Sample::of(&self.scenario, contest.trials(0)));
        Ok(Swept { sample, metric: self.metric, axes: self.axes, points, baseline })
    }
}
