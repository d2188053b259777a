//! What one step in each of a ship's stats is worth.

mod of_class;

use std::fmt::Display;

use rayon::prelude::*;

pub use self::of_class::WeighClass;
use super::paired::{Contest, ExpertSource};
use super::search::{Score, Shortlist, Stage, all_different, race};
use super::stat::{self, Stat};
use super::{Difference, Effort, Objective, Refusal, Sample, Study, batch_start, entry_named, trials_within};
use crate::pilot::Experts;
use crate::runner::no_progress;
use crate::scenario::{Measure, Scenario, Setting};
use crate::stats::Estimate;

/// The budget for [`trials_within`] when the user gives no `--trials`: 100,000 fights of three ships.
const DEFAULT_TURNS: u64 = 300_000;
/// A stat that has changed no fight after this stage is dropped.
const SCREENING: Stage = Stage::new(5, Shortlist::best(usize::MAX));
/// A small fight gets more trials than that first: this, divided by its turns per round.
const LEAST_SCREENING: u64 = 40_000;
/// If one step changes nothing, these numbers of steps are tried too, on 1 / `OTHER_STEPS_SHARE` of those fights.
const OTHER_STEPS: [i32; 3] = [-1, 2, 5];
const OTHER_STEPS_SHARE: u64 = 10;

pub struct Weigh {
    scenario: Scenario,
    ship: String,
    objective: Objective,
    measure: Measure,
    steps: Vec<(Stat, Scenario)>,
}

#[derive(Clone, Debug)]
pub struct Weights {
    pub sample: Sample,
    pub ship: String,
    pub objective: Objective,
    /// Of the ship as it stands.
    pub baseline: Option<Estimate>,
    /// The best first, and last those that are never consulted.
    pub weights: Vec<Weight>,
}

#[derive(Clone, Debug)]
pub struct Weight {
    pub stat: Stat,
    /// False if neither this step, nor a larger one, nor one back, made any fight end differently in any way.
    pub consulted: bool,
    /// `None` for a stat that is never consulted, and for a metric that does not exist in these fights.
    pub gain: Option<Difference>,
    /// The gain over that of one point of hull. `None` unless a point of hull clearly helps.
    pub hull_points: Option<Estimate>,
    pub trials: u64,
}

impl Weights {
    pub(super) fn sorted(mut self) -> Self {
        let rank = |weight: &Weight| weight.gain.map_or(f64::NEG_INFINITY, |it| self.objective.sense.merit(it.value()));
        self.weights.sort_by(|one, other| rank(other).total_cmp(&rank(one)));
        self
    }
}

impl Weigh {
    pub fn new(scenario: Scenario, ship: &str, goal: Option<&str>) -> Result<Self, Refusal> {
        let encounter = scenario.encounter();
        let ship = &encounter.ships[entry_named(&scenario, ship)?];
        let (objective, measure) = Objective::parse(goal, ship.side, encounter)?;
        // A step that no file could hold is left out: past a stat's limit, or for a battery's unnamed gunners.
        let steps = stat::steps(ship).into_iter().filter_map(|stat| {
            let stepped = with_stat(&scenario, ship.name.as_str(), &stat, &stat.to)?;
            Some((stat, stepped))
        });
        Ok(Self { ship: ship.name.to_string(), objective, measure, steps: steps.collect(), scenario })
    }

    /// Linked 2 may kill no more TIEs than Linked 1, and yet the fight consults it, as Linked 0 shows.
    fn matters_elsewhere(&self, stat: &Stat, trials: u64, experts: &Experts) -> bool {
        let (Ok(from), Ok(to)) = (stat.from.parse::<i32>(), stat.to.parse::<i32>()) else { return false };
        let other = |steps: &i32| with_stat(&self.scenario, &self.ship, stat, from + steps * (to - from));
        let others: Vec<_> = OTHER_STEPS.iter().filter_map(other).collect();
        if others.is_empty() {
            return false;
        }
        let mut contest = Contest::between([&self.scenario].into_iter().chain(&others), batch_start(0));
        (1..=others.len()).for_each(|arm| contest.take_experts(arm, ExpertSource::Borrowed(experts)));
        contest.fight_to(trials.div_ceil(OTHER_STEPS_SHARE), &no_progress);
        (1..=others.len()).any(|arm| contest.changed(arm) > 0)
    }
}

fn with_stat(scenario: &Scenario, ship: &str, stat: &Stat, value: impl Display) -> Option<Scenario> {
    scenario.with(&[Setting::new(format!("ships.{ship}.{}", stat.path), value)]).ok()
}

impl Study for Weigh {
    type Answer = Weights;

    fn default_trials(&self) -> u64 {
        trials_within(&self.scenario, DEFAULT_TURNS)
    }

    fn fights(&self, trials: u64) -> u64 {
        trials * (1 + self.steps.len() as u64)
    }

    fn scenarios(&self) -> Vec<&Scenario> {
        vec![&self.scenario]
    }

    fn run(self, effort: Effort<'_>) -> Result<Weights, Refusal> {
        let Self { scenario, measure, .. } = &self;
        let experts = scenario.plan(effort.progress).experts().clone();
        let stepped = self.steps.iter().map(|(_, stepped)| stepped);
        let mut contest = Contest::between([scenario].into_iter().chain(stepped), batch_start(0));
        let arms = 1..=self.steps.len();
        for (arm, _) in arms.clone().zip(&self.steps).filter(|(_, (stat, _))| !stat.changes_tactics()) {
            contest.take_experts(arm, ExpertSource::Adapted(&experts));
        }
        let hull = self.steps.iter().position(|(stat, _)| stat.is_hull()).map(|step| step + 1);
        let watch = |arm| contest.watch(&[0, arm, hull.unwrap_or(0)].map(|arm| (arm, *measure)));
        let watches: Vec<_> = arms.clone().map(watch).collect();

        let trials = effort.most_trials();
        let least = LEAST_SCREENING / scenario.encounter().turns_per_round() as u64;
        let screened = SCREENING.fights(trials).max(least.min(trials));
        let mut left = race(arms.clone().collect(), &[SCREENING], all_different, |arms, _| {
            contest.fight_to(screened, effort.progress);
            arms.iter().map(|&arm| (contest.changed(arm) > 0).then(|| Score::new(0.0, 0.0))).collect()
        });
        (effort.progress)((trials - screened) * (self.steps.len() - left.len()) as u64);
        left.extend(hull);
        contest.keep_only(&left);
        contest.fight(effort);

        let merit = |gain: Difference| self.objective.sense.merit(gain.value());
        let hull_gain = hull.and_then(|arm| contest.difference(watches[arm - 1]));
        let hull_helps = hull_gain.is_some_and(|gain| gain.is_clear() && merit(gain) > 0.0);
        let weight = |((arm, watch), (stat, _)): ((usize, _), &(Stat, Scenario))| {
            let consulted = contest.changed(arm) > 0 || self.matters_elsewhere(stat, screened, &experts);
            Weight {
                stat: stat.clone(),
                consulted,
                gain: contest.difference(watch).filter(|_| consulted),
                hull_points: contest.exchange_rate(watch).filter(|_| consulted && hull_helps),
                trials: contest.trials(arm),
            }
        };
        let weights =
            arms.collect::<Vec<_>>().into_par_iter().zip(watches).zip(&self.steps).map(weight).collect::<Vec<_>>();
        let (sample, baseline) = (Sample::of(scenario, contest.trials(0)), contest.estimate(0, *measure));
        Ok(Weights { sample, ship: self.ship, objective: self.objective, baseline, weights }.sorted())
    }
}
