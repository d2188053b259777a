//! Runs several versions of an encounter, called arms, on the same dice, so that most luck cancels out of their
//! differences: the method of common random numbers.

mod joint;
#[cfg(test)]
mod tests;

use std::ops::Range;

use rayon::prelude::*;

pub use self::joint::{Call, Difference};
use self::joint::{JointSums, Linear};
use super::{Effort, Figure};
use crate::checks::Expected;
use crate::pilot::{Experts, Length, Plan};
use crate::runner::{Precision, Progress, adapt, fight_block, fold_blocks, practise};
use crate::scenario::{Encounter, FightMetric, Measure, Scenario};
use crate::stats::{EachRecord, Estimate, Record, Results, Tallies, Tally, with_experts};

/// To spread the cost of its set-up, a block of fights is this many times as long as in a plain run. With many arms it
/// gets shorter, but each arm still has at least 1 / `LEAST_SHARE` of a plain run's block.
const BLOCK_LENGTH: usize = 4;
const LEAST_SHARE: usize = 64;
const ADAPTING: Length = Length::Fights(2_000);

pub struct Contest<'e> {
    arms: Vec<Arm<'e>>,
    watches: Vec<Vec<Term>>,
    sums: Sums,
    /// The parts of `sums`, if several pilots share the fights.
    by_pilot: Vec<Sums>,
    first_fight: u64,
    fought: u64,
}

struct Arm<'e> {
    plan: Plan<'e>,
    experts: ExpertSource<'e>,
    seed: u64,
    /// The measures that are kept fight by fight.
    series: Vec<(Measure, Part)>,
    retired: bool,
}

/// Of a [fraction](Record::fraction).
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Total,
    Weight,
}

/// Where an arm's experts come from.
#[derive(Clone, Copy)]
pub enum ExpertSource<'e> {
    Practice,
    /// The scenario's own, which it caches for any later contest.
    Scenario(&'e Scenario),
    /// Those of another version, as they are.
    Borrowed(&'e Experts),
    /// The same, once they have practised any choices that are new to them.
    Adapted(&'e Experts),
}

/// One measure of one arm.
pub type Probe = (usize, Measure);

/// A handle to some probes whose covariance is being recorded, for the error of their difference or ratio.
#[derive(Clone, Copy)]
pub struct Watch(usize);

/// Where a probe's values are among its arm's series.
struct Term {
    arm: usize,
    measure: Measure,
    series: usize,
    divisor: Divisor,
}

enum Divisor {
    Ships(u64),
    Series(usize),
}

#[derive(Clone)]
struct Sums {
    tallies: Vec<Tally>,
    /// For each arm, the fights that ended in any way unlike the first arm's.
    changed: Vec<u64>,
    joints: Vec<JointSums>,
}

impl Term {
    fn all_series(&self) -> impl Iterator<Item = usize> {
        [self.series].into_iter().chain(if let Divisor::Series(series) = self.divisor { Some(series) } else { None })
    }
}

impl Arm<'_> {
    fn keep(&mut self, measure: Measure, part: Part) -> usize {
        self.series.iter().position(|&kept| kept == (measure, part)).unwrap_or_else(|| {
            self.series.push((measure, part));
            self.series.len() - 1
        })
    }
}

impl Sums {
    fn empty(arms: &[Arm<'_>], watches: &[Vec<Term>]) -> Self {
        Self {
            tallies: arms.iter().map(|arm| Tally::new(arm.plan.encounter)).collect(),
            changed: vec![0; arms.len()],
            joints: watches.iter().map(|terms| empty_joint(terms)).collect(),
        }
    }

    fn merge(mut self, other: Self) -> Self {
        self.changed.iter_mut().zip(other.changed).for_each(|(sum, more)| *sum += more);
        self.joints.iter_mut().zip(&other.joints).for_each(|(joint, more)| joint.merge(more));
        let tallies = self.tallies.into_iter().zip(other.tallies).map(|(tally, more)| tally.merge(more)).collect();
        Self { tallies, ..self }
    }
}

fn empty_joint(terms: &[Term]) -> JointSums {
    JointSums::new(terms.iter().flat_map(Term::all_series).count())
}

impl<'e> Contest<'e> {
    /// Each arm is an encounter and its seed.
    pub fn new(arms: impl IntoIterator<Item = (&'e Encounter, u64)>, first_fight: u64) -> Self {
        let arm = |(encounter, seed)| Arm {
            plan: Plan::new(encounter),
            experts: ExpertSource::Practice,
            seed,
            series: Vec::new(),
            retired: false,
        };
        let arms: Vec<_> = arms.into_iter().map(arm).collect();
        Self { sums: Sums::empty(&arms, &[]), by_pilot: Vec::new(), arms, watches: Vec::new(), first_fight, fought: 0 }
    }

    pub fn between(scenarios: impl IntoIterator<Item = &'e Scenario>, first_fight: u64) -> Self {
        let scenarios: Vec<_> = scenarios.into_iter().collect();
        let mut contest = Self::new(scenarios.iter().map(|it| (it.encounter(), it.seed())), first_fight);
        contest
            .arms
            .iter_mut()
            .zip(scenarios)
            .for_each(|(arm, scenario)| arm.experts = ExpertSource::Scenario(scenario));
        contest
    }

    /// Before the first fight.
    pub fn take_experts(&mut self, arm: usize, source: ExpertSource<'e>) {
        self.arms[arm].experts = source;
    }

    /// Follows these probes together from now on, for as long as all their arms fight.
    pub fn watch(&mut self, probes: &[Probe]) -> Watch {
        let term = |&(index, measure): &Probe| {
            let arm = &mut self.arms[index];
            let divisor = if measure.is_in_every_fight() {
                Divisor::Ships(measure.ships(arm.plan.encounter))
            } else {
                Divisor::Series(arm.keep(measure, Part::Weight))
            };
            Term { arm: index, measure, series: arm.keep(measure, Part::Total), divisor }
        };
        let terms: Vec<Term> = probes.iter().map(term).collect();
        self.by_pilot.iter_mut().chain([&mut self.sums]).for_each(|sums| sums.joints.push(empty_joint(&terms)));
        self.watches.push(terms);
        Watch(self.watches.len() - 1)
    }

    /// Only the first arm and these fight on. The rest keep the figures that they have.
    pub fn keep_only(&mut self, kept: &[usize]) {
        self.arms.iter_mut().enumerate().skip(1).for_each(|(index, arm)| arm.retired |= !kept.contains(&index));
    }

    /// Fights on to the effort's trials, or until every win chance is as precise as it asks.
    pub fn fight(&mut self, effort: Effort<'_>) {
        for stop in effort.stops() {
            self.fight_to(stop, effort.progress);
            if effort.precision.is_some_and(|precision| self.meets(precision)) {
                break;
            }
        }
    }

    fn meets(&self, precision: Precision) -> bool {
        // More fights do nothing for the luck of practice, so this goes by the dice alone.
        let arms = (0..self.arms.len()).filter(|&arm| !self.arms[arm].retired);
        let wins =
            arms.flat_map(|arm| self.arms[arm].plan.encounter.win_chances().map(move |win| self.by_dice(arm, win)));
        wins.flatten().all(|win| precision.is_met_by(win))
    }

    /// Fights on until each arm that has not retired has had `trials` fights.
    pub fn fight_to(&mut self, trials: u64, progress: Progress<'_>) {
        if trials <= self.fought {
            return;
        }
        if self.fought == 0 {
            self.practise(progress);
        }
        let Some(plan) = self.arms.iter().map(|arm| &arm.plan).max_by_key(|plan| plan.pilots()) else { return };
        let turns: Vec<usize> =
            self.arms.iter().filter(|arm| !arm.retired).map(|arm| arm.plan.turns_per_round()).collect();
        let most = turns.iter().copied().max().unwrap_or(1);
        let cost = (turns.iter().sum::<usize>() / BLOCK_LENGTH).clamp(most, most * LEAST_SHARE);
        let empty = || (0..plan.pilots()).map(|_| Sums::empty(&self.arms, &self.watches)).collect();
        let merge = |sums: Vec<Sums>, more: Vec<Sums>| sums.into_iter().zip(more).map(|(a, b)| a.merge(b)).collect();
        let count = |sums: &mut Vec<Sums>, block: Range<u64>| {
            plan.shares(block.clone()).for_each(|(pilot, fights)| self.count(&mut sums[pilot], &fights));
            progress((block.end - block.start) * turns.len() as u64);
        };
        let fights = self.first_fight + self.fought..self.first_fight + trials;
        let more = fold_blocks(fights, cost, empty, count, merge);
        if more.len() > 1 {
            let so_far = std::mem::take(&mut self.by_pilot);
            self.by_pilot = if so_far.is_empty() { more.clone() } else { merge(so_far, more.clone()) };
        }
        self.sums = more.into_iter().fold(std::mem::replace(&mut self.sums, Sums::empty(&[], &[])), Sums::merge);
        self.fought = trials;
    }

    fn practise(&mut self, progress: Progress<'_>) {
        let arms = self.arms.par_iter_mut().filter(|arm| !arm.retired && arm.plan.encounter.has_experts());
        arms.for_each(|arm| {
            let plans = std::slice::from_ref(&arm.plan);
            let experts = match arm.experts {
                ExpertSource::Practice => practise(plans, arm.seed, Length::Full, progress),
                ExpertSource::Scenario(scenario) => scenario.plan(progress).experts().clone(),
                ExpertSource::Borrowed(experts) => experts.moved_to(&arm.plan),
                ExpertSource::Adapted(experts) => adapt(experts, plans, arm.seed, ADAPTING, progress),
            };
            arm.plan.set_experts(experts);
        });
    }

    fn count(&self, sums: &mut Sums, block: &Range<u64>) {
        let length = (block.end - block.start) as usize;
        let mut values: Vec<Vec<Vec<i64>>> = vec![Vec::new(); self.arms.len()];
        let mut first_endings = Vec::new();
        for (index, arm) in self.arms.iter().enumerate().filter(|(_, arm)| !arm.retired) {
            let (tally, kept) = (&mut sums.tallies[index], &mut values[index]);
            kept.resize_with(arm.series.len(), || Vec::with_capacity(length));
            let mut endings = Vec::with_capacity(length);
            let mut note = |record: Record<'_, '_>| {
                tally.count(record);
                for (values, &(measure, part)) in kept.iter_mut().zip(&arm.series) {
                    let (total, weight) = record.fraction(measure);
                    values.push(if part == Part::Total { total } else { weight as i64 });
                }
                endings.push(record.ending());
            };
            fight_block(&arm.plan, arm.seed, block.clone(), &mut EachRecord::new(&mut note));
            sums.changed[index] +=
                endings.iter().zip(&first_endings).filter(|(ours, first)| ours != first).count() as u64;
            if index == 0 {
                first_endings = endings;
            }
        }
        for (terms, joint) in self.watches.iter().zip(&mut sums.joints) {
            if terms.iter().all(|term| !self.arms[term.arm].retired) {
                let values = &values;
                let series = terms.iter().flat_map(|term| term.all_series().map(move |at| &values[term.arm][at][..]));
                joint.add(&series.collect::<Vec<_>>());
            }
        }
    }

    pub fn trials(&self, arm: usize) -> u64 {
        self.sums.tallies[arm].fights()
    }

    /// The number of the arm's fights that ended unlike the first arm's, in any result of any ship.
    pub fn changed(&self, arm: usize) -> u64 {
        self.sums.changed[arm]
    }

    pub fn estimate(&self, arm: usize, measure: Measure) -> Option<Estimate> {
        let plan = &self.arms[arm].plan;
        let pilots = self.by_pilot.iter().filter(|_| self.has_experts(arm)).map(|sums| &sums.tallies[arm]);
        Some(with_experts(self.by_dice(arm, measure)?, plan.encounter, measure, pilots))
    }

    /// Without the luck of practice.
    pub fn by_dice(&self, arm: usize, measure: Measure) -> Option<Estimate> {
        self.sums.tallies[arm].estimate(self.arms[arm].plan.encounter, measure)
    }

    /// The share of the arm's fights that ran out of rounds.
    pub fn timeouts(&self, arm: usize) -> f64 {
        self.estimate(arm, Measure::Fight(FightMetric::Timeout)).map_or(0.0, |it| it.value())
    }

    /// The verdicts that `run` would give on the arm, which is this scenario.
    pub fn judge(&self, arm: usize, scenario: &Scenario) -> Vec<Expected> {
        if scenario.expectations().is_empty() {
            return Vec::new();
        }
        let parts = if self.has_experts(arm) { &self.by_pilot } else { std::slice::from_ref(&self.sums) };
        let results = Results::new(scenario.clone(), Tallies(parts.iter().map(|it| it.tallies[arm].clone()).collect()));
        scenario.expectations().iter().map(|line| Expected::judge(line, &results)).collect()
    }

    /// What `run` would say of the arm.
    pub fn figures(&self, arm: usize) -> Vec<Figure> {
        let encounter = self.arms[arm].plan.encounter;
        let figure = |measure: Measure| {
            let estimate = self.estimate(arm, measure);
            let (ci_low, ci_high) = estimate.map(|it| it.interval()).unzip();
            Figure {
                subject: measure.subject(encounter).to_owned(),
                metric: measure.metric(encounter).to_owned(),
                value: estimate.map(|it| it.value()),
                std_error: estimate.map(|it| it.std_error()),
                ci_low,
                ci_high,
            }
        };
        encounter.measures().into_iter().map(figure).collect()
    }

    /// The watch's second probe minus its first. `None` if either does not exist.
    pub fn difference(&self, watch: Watch) -> Option<Difference> {
        let gain = |sums: &Sums| Some(self.mean(sums, watch, 1)?.minus(&self.mean(sums, watch, 0)?));
        let difference = self.sums.joints[watch.0].difference(&gain(&self.sums)?);
        let estimate = self.widen(watch, difference.estimate, gain);
        // A script shares none of an expert's luck in practice, so their gap is known no better than the expert's figure.
        let least_error =
            match self.watches[watch.0].iter().take(2).filter(|it| self.has_experts(it.arm)).collect::<Vec<_>>()[..] {
                [expert] => self.estimate(expert.arm, expert.measure)?.std_error(),
                _ => 0.0,
            };
        Some(Difference::of(estimate.with_error_of_at_least(least_error)))
    }

    /// The second probe's gain over the first, in units of the third's.
    pub fn exchange_rate(&self, watch: Watch) -> Option<Estimate> {
        let rate = |sums: &Sums| {
            let base = self.mean(sums, watch, 0)?;
            self.mean(sums, watch, 1)?.minus(&base).over(&self.mean(sums, watch, 2)?.minus(&base))
        };
        Some(self.widen(watch, self.sums.joints[watch.0].estimate(&rate(&self.sums)?), rate))
    }

    fn has_experts(&self, arm: usize) -> bool {
        self.arms[arm].plan.pilots() > 1
    }

    /// Adds the luck of practice to the estimate of a `figure`, if experts had a part in it.
    fn widen(&self, watch: Watch, estimate: Estimate, figure: impl Fn(&Sums) -> Option<Linear>) -> Estimate {
        if !self.watches[watch.0].iter().any(|it| self.has_experts(it.arm)) {
            return estimate;
        }
        // A pilot who has had no fight has no finite figure.
        let values = self.by_pilot.iter().filter_map(figure).map(|it| it.value()).filter(|value| value.is_finite());
        estimate.with_luck_of_practice(values)
    }

    fn mean(&self, sums: &Sums, Watch(watch): Watch, probe: usize) -> Option<Linear> {
        let (terms, joint) = (&self.watches[watch], &sums.joints[watch]);
        let at = terms[..probe].iter().flat_map(Term::all_series).count();
        match terms.get(probe)?.divisor {
            Divisor::Ships(ships) => Some(joint.mean(at, ships)),
            Divisor::Series(_) => joint.mean(at, 1).over(&joint.mean(at + 1, 1)),
        }
    }
}
