//! Every combination of some values, and of the scenario's variants.

mod spool;

use std::io;
use std::ops::Range;

use indexmap::IndexMap;

pub use self::spool::Figure;
use self::spool::Spool;
use super::paired::Contest;
use super::{Axis, Difference, Effort, Metric, Problem, Refusal, Sample, Study, batch_start};
use crate::checks::Expected;
use crate::runner::Grid;
use crate::scenario::{Measure, Scenario, Setting, Warning};
use crate::stats::Estimate;
use crate::text::Diagnostic;

/// The axis of `[variants]`, and its value for the scenario itself, which no variant can be called.
const VARIANT: &str = "variant";
const NO_VARIANT: &str = "(base)";
/// The most points that are in memory at once.
const AT_ONCE: usize = 12;

pub struct Sweep {
    scenario: Scenario,
    metric: Metric,
    axes: Vec<Axis>,
    /// How many of the axes are those of `--vary`.
    varied: usize,
    /// The scenario, then each of its variants.
    versions: Vec<Scenario>,
    points: usize,
    baseline: usize,
    /// Of all the points, by their text.
    warnings: IndexMap<String, Diagnostic<Warning>>,
}

#[derive(Debug)]
pub struct Swept {
    pub sample: Sample,
    pub metric: Metric,
    /// Those of `--vary`, then `variant` if the scenario has any.
    pub axes: Vec<Axis>,
    /// The last axis turns fastest.
    pub points: Vec<Point>,
    /// The point that changes are measured from: the scenario as it stands if that is one, else the first.
    pub baseline: usize,
    spool: Spool,
}

#[derive(Clone, Debug)]
pub struct Point {
    /// An index into the values of each axis.
    pub at: Vec<usize>,
    /// Of the study's metric.
    pub estimate: Option<Estimate>,
    /// The share of its fights that ran out of rounds.
    pub timeouts: f64,
    /// From the baseline, on the same fights.
    pub change: Option<Difference>,
    /// The scenario's `expect` lines, judged at this point.
    pub expectations: Vec<Expected>,
    /// Where its figures are in the spool.
    figures: Range<u64>,
}

impl Swept {
    /// `ships.tie.count=2, range=close`.
    pub fn label(&self, point: &Point) -> String {
        label(&self.axes, &point.at)
    }

    /// All that `run` would give.
    pub fn figures(&self, point: &Point) -> io::Result<Vec<Figure>> {
        self.spool.read(&point.figures)
    }
}

impl Sweep {
    pub fn new(scenario: Scenario, varied: &[Axis], metric: Metric) -> Result<Self, Refusal> {
        Axis::check(varied)?;
        let names = scenario.variant_names();
        let mut axes = varied.to_vec();
        if !names.is_empty() {
            let values = [NO_VARIANT].into_iter().chain(names.iter().map(|name| name.as_str())).map(String::from);
            axes.push(Axis::new(VARIANT, values.collect()));
        }
        if axes.is_empty() {
            let help = "give a path and its values, as in `--vary range=close..long`, or add `[variants]` to the file";
            return Err(Refusal::new(Problem::NothingToSweep, help));
        }
        let points = Axis::grid(&axes)?;
        let mut versions = vec![scenario.clone()];
        for name in &names {
            versions.push(scenario.variant(name)?.with(&[Setting::new("seed", scenario.seed())])?);
        }
        let varied = varied.len();
        let mut sweep =
            Self { scenario, metric, axes, varied, versions, points, baseline: 0, warnings: IndexMap::new() };
        let mut baseline = None;
        // Every point is checked before any fight, and built again when its turn comes.
        for number in 0..points {
            let (arm, _) = sweep.arm(number)?;
            let at = Axis::coordinates(number, &sweep.axes);
            let leaves_out = sweep.axes.iter().zip(at).any(|(axis, value)| axis.entry_left_out(value).is_some());
            let shown = if leaves_out { &sweep.scenario } else { &arm };
            sweep.warnings.extend(shown.warnings().iter().map(|it| (it.problem.to_string(), it.clone())));
            baseline = baseline.or(alike(&arm, &sweep.scenario).then_some(number));
        }
        Ok(Self { baseline: baseline.unwrap_or(0), ..sweep })
    }

    /// Each point's [label](Swept::label), and its scenario.
    pub fn settings(&self) -> impl Iterator<Item = Result<(String, Scenario), Refusal>> {
        (0..self.points)
            .map(|number| Ok((label(&self.axes, &Axis::coordinates(number, &self.axes)), self.arm(number)?.0)))
    }

    /// In the order of the [`settings`](Self::settings).
    pub fn grid(&self) -> Grid {
        let values = |number| {
            let at = Axis::coordinates(number, &self.axes);
            self.axes.iter().zip(at).map(|(axis, at)| axis.values[at].clone()).collect()
        };
        Grid {
            id: self.id().to_owned(),
            paths: self.axes.iter().map(|axis| axis.path.clone()).collect(),
            values: (0..self.points).map(values).collect(),
        }
    }

    fn arm(&self, number: usize) -> Result<(Scenario, Measure), Refusal> {
        let at = Axis::coordinates(number, &self.axes);
        let varied = self.axes[..self.varied].iter().zip(&at);
        let settings: Vec<_> = varied.map(|(axis, &index)| axis.setting(index)).collect();
        let arm = self.versions[at.get(self.varied).copied().unwrap_or(0)].with(&settings)?;
        let measure = self.metric.require_in(arm.encounter())?;
        Ok((arm, measure))
    }

    /// Gives the points, and the fights that each had: the `least`, or more if the effort asks for it. The baseline
    /// fights again beside them.
    fn fight(
        &self,
        numbers: Range<usize>,
        least: u64,
        effort: Effort<'_>,
        spool: &mut Spool,
    ) -> Result<(Vec<Point>, u64), Refusal> {
        let (base, extra) = match numbers.clone().position(|number| number == self.baseline) {
            Some(index) => (index, None),
            None => (numbers.len(), Some(self.baseline)),
        };
        let arms = numbers.clone().chain(extra).map(|number| self.arm(number)).collect::<Result<Vec<_>, _>>()?;
        let mut contest = Contest::between(arms.iter().map(|(scenario, _)| scenario), batch_start(0));
        let watch = |arm: usize| contest.watch(&[(base, arms[base].1), (arm, arms[arm].1)]);
        let watches: Vec<_> = (0..numbers.len()).map(watch).collect();
        let progress = |fights| (effort.progress)(fights * numbers.len() as u64 / arms.len() as u64);
        contest.fight_to(least, &progress);
        contest.fight(Effort { progress: &progress, ..effort });
        let point = |(arm, number): (usize, usize)| {
            let (scenario, measure) = &arms[arm];
            let change = contest.difference(watches[arm]);
            Ok(Point {
                at: Axis::coordinates(number, &self.axes),
                estimate: contest.estimate(arm, *measure),
                timeouts: contest.timeouts(arm),
                change: change.map(|it| if alike(scenario, &arms[base].0) { Difference::identical() } else { it }),
                expectations: contest.judge(arm, scenario),
                figures: spool.push(&contest.figures(arm)).map_err(Refusal::Spool)?,
            })
        };
        Ok((numbers.clone().enumerate().map(point).collect::<Result<_, Refusal>>()?, contest.trials(0)))
    }
}

fn label(axes: &[Axis], at: &[usize]) -> String {
    axes.iter().zip(at).map(|(axis, &at)| format!("{}={}", axis.path, axis.values[at])).collect::<Vec<_>>().join(", ")
}

fn alike(one: &Scenario, other: &Scenario) -> bool {
    (one.encounter(), one.seed()) == (other.encounter(), other.seed())
}

impl Study for Sweep {
    type Answer = Swept;

    fn default_trials(&self) -> u64 {
        self.scenario.trials()
    }

    fn fights(&self, trials: u64) -> u64 {
        trials * self.points as u64
    }

    fn scenarios(&self) -> Vec<&Scenario> {
        vec![&self.scenario]
    }

    fn warnings(&self) -> Vec<&Diagnostic<Warning>> {
        self.warnings.values().collect()
    }

    fn run(self, effort: Effort<'_>) -> Result<Swept, Refusal> {
        let (mut points, mut spool, mut trials) = (Vec::new(), Spool::new(), 0);
        while points.len() < self.points {
            let numbers = points.len()..self.points.min(points.len() + AT_ONCE);
            let (more, fought) = self.fight(numbers, trials, effort, &mut spool)?;
            if points.is_empty() || fought == trials {
                points.extend(more);
            } else {
                // A precision called for more fights, and every point must have the same.
                (points, spool) = (Vec::new(), Spool::new());
            }
            trials = fought;
        }
        let sample = Sample::of(&self.scenario, trials);
        Ok(Swept { sample, metric: self.metric, axes: self.axes, points, baseline: self.baseline, spool })
    }
}
