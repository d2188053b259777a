//! One search over sets of edits, for `balance`, `outfit` and `tune`.
//!
//! Each edit is first measured alone. Their effects, added up, say which sets are worth trying. Those race on the same
//! fights, and the best are measured again on fresh ones. If there are few sets, all of them race.

mod goal;
#[cfg(test)]
mod tests;
mod versions;

use std::collections::BTreeMap;

use indexmap::{IndexMap, IndexSet};

pub use self::goal::{Band, SearchGoal};
pub use self::versions::Versions;
use super::{Difference, trials_within};
use crate::scenario::Scenario;
use crate::stats::Estimate;

/// The budget for [`trials_within`] when the user gives no `--trials`.
const DEFAULT_TURNS: u64 = 100_000;
const MOST_ANSWERS: usize = 5;
/// Once it has this many answers, it starts no further round.
const ENOUGH_ANSWERS: usize = 3;
/// If there are no more sets than this, all of them are tried.
const EXHAUSTIVE_LIMIT: usize = 150;
/// For each stage of a race: what the trials are divided by, and how many sets go on to the next stage.
const STAGES: [(u64, usize); 3] = [(32, 30), (8, 12), (4, 0)];
const LEAST_FIGHTS: u64 = 50;
/// The sets that start a race.
const ENTRANTS: usize = 60;
/// The most entrants that may resemble one another.
const MOST_ALIKE: usize = 3;
const ROUNDS: usize = 3;
/// The beam search over predicted effects adds up to `DEPTH` edits, and keeps the best `BEAM` sets after each.
const DEPTH: usize = 10;
const BEAM: usize = 200;
/// It forgets all but this many of the sets that it has predicted, so that its memory does not grow with the options.
const REMEMBERED: usize = 10_000;
/// The depth for later rounds, which start from the best sets so far.
const LATER_DEPTH: usize = 2;
/// A set that is behind by this many standard errors has clearly lost.
const CLEAR: f64 = 2.0;

/// The option that is chosen in each dimension of the search, such as a stat. One that is left out is unchanged.
pub type EditSet = BTreeMap<usize, usize>;

#[derive(Clone, Copy)]
pub enum Pass {
    /// A quick measurement, for which the experts do not practise again. Passes with the same `number` share their dice.
    Rough { fights: u64, number: u64 },
    /// With all of the trials, on the fights that `run` or `rate` would take.
    Final,
}

#[derive(Clone, Debug)]
pub struct Measurement {
    /// One for each metric of the goal. Never empty.
    pub figures: Vec<Estimate>,
    /// The first figure minus its value with no edits. Ratings do not have this.
    pub gain: Option<Difference>,
}

pub trait SearchSpace {
    /// The number of options in each dimension.
    fn options(&self) -> Vec<usize>;

    /// `None` for a set that cannot be measured.
    fn measure(&self, sets: &[EditSet], pass: Pass) -> Vec<Option<Measurement>>;

    /// Whether a set must choose an option in every dimension. There must then be few enough sets to try them all.
    fn is_grid(&self) -> bool {
        false
    }

    /// Whether the set is within the budget. Any subset of an allowed set must be allowed too.
    fn allows(&self, _: &EditSet) -> bool {
        true
    }

    /// Breaks ties between sets that do equally well. Lower is better.
    fn tie_breaker(&self, _: &EditSet) -> f64 {
        0.0
    }

    /// Whether a reader would take the two for one answer.
    fn are_alike(&self, _: &EditSet, _: &EditSet) -> bool {
        false
    }
}

pub struct Found {
    /// With no edit.
    pub start: Option<Measurement>,
    /// The best first. If any meets the goal, they all do.
    pub answers: Vec<(EditSet, Measurement)>,
    pub is_met: bool,
    /// The number of sets that were measured.
    pub tried: u64,
}

/// Each dimension that is changed, with its option.
pub fn edits(set: &EditSet) -> impl Iterator<Item = (usize, usize)> + Clone {
    set.iter().map(|(&dimension, &option)| (dimension, option))
}

pub fn default_trials(scenario: &Scenario) -> u64 {
    trials_within(scenario, DEFAULT_TURNS)
}

/// Roughly how many fights a search takes, as a multiple of its trials.
pub fn cost(options: &[usize]) -> u64 {
    let race = ENTRANTS as u64 / STAGES[0].0 + STAGES[0].1 as u64 / STAGES[1].0 + STAGES[1].1 as u64 / STAGES[2].0;
    1 + options.iter().sum::<usize>() as u64 / STAGES[1].0 + ROUNDS as u64 * (race + MOST_ANSWERS as u64)
}

pub fn search(space: &dyn SearchSpace, goal: &SearchGoal, trials: u64) -> Found {
    let none = EditSet::new();
    let mut search = Search { space, goal, trials, rough: IndexMap::new(), confirmed: IndexMap::new() };
    if !space.is_grid() {
        search.confirm(vec![none.clone()]);
    }
    let start = search.confirmed.get(&none).cloned().flatten();
    if !start.as_ref().is_some_and(|start| goal.is_met_by(&start.figures)) {
        search.explore(&none);
    }
    let (answers, tried) = (search.answers(), search.rough.len().max(1) as u64);
    Found { is_met: answers.first().is_some_and(|(_, it)| goal.is_met_by(&it.figures)), start, answers, tried }
}

struct Search<'s> {
    space: &'s dyn SearchSpace,
    goal: &'s SearchGoal,
    trials: u64,
    /// The latest figures of each set that has raced.
    rough: IndexMap<EditSet, Option<Vec<Estimate>>>,
    confirmed: IndexMap<EditSet, Option<Measurement>>,
}

/// The effect of each edit alone, by dimension and option, on the goal's additive scale.
type Effects = Vec<Vec<Option<f64>>>;

impl Search<'_> {
    fn explore(&mut self, none: &EditSet) {
        let every_set = self.every_set();
        let effects = every_set.is_none().then(|| self.effects(none));
        for round in 0..ROUNDS {
            let entrants = match (&every_set, &effects) {
                (_, Some(effects)) if round == 0 => self.propose(vec![none.clone()], DEPTH, effects),
                (_, Some(effects)) => {
                    self.propose(self.best(self.raced(), -1.0, 2 * MOST_ANSWERS, 1), LATER_DEPTH, effects)
                }
                (Some(sets), _) if round == 0 => sets.clone(),
                _ => self.best(self.raced(), 1.0, STAGES[1].1, MOST_ALIKE),
            };
            self.race(entrants);
            if self.goal.is_open_ended() && round + 1 < ROUNDS {
                continue;
            }
            let answers: Vec<_> =
                self.answers().into_iter().filter(|(_, it)| self.goal.is_met_by(&it.figures)).collect();
            let is_new = |set: &EditSet| {
                !self.confirmed.contains_key(set) && answers.iter().all(|(answer, _)| !self.repeats(set, answer))
            };
            let mut finalists = self.best(self.raced().filter(|(set, _)| is_new(set)), -1.0, MOST_ANSWERS, 1);
            // Only the search by effects has left out the edits that do nothing.
            if every_set.is_some() && self.goal.is_open_ended() {
                let trimmed: IndexSet<_> = finalists.into_iter().map(|set| self.without_idle_edits(set)).collect();
                finalists = trimmed.into_iter().filter(is_new).collect();
            }
            self.confirm(finalists);
            // Each further answer takes practices of its own, which is most of the cost of a search.
            if self.answers().len() >= if self.space.is_grid() { MOST_ANSWERS } else { ENOUGH_ANSWERS } {
                break;
            }
        }
    }

    /// Drops each edit without which the same fights give the very same figure.
    fn without_idle_edits(&self, set: EditSet) -> EditSet {
        let value = |set: &EditSet| {
            let measurement = self.space.measure(std::slice::from_ref(set), self.pass(STAGES.len() - 1)).pop()??;
            Some(measurement.figures[0].value())
        };
        let whole = value(&set);
        edits(&set).fold(set.clone(), |kept, (dimension, _)| {
            let less = with(&kept, dimension, None);
            if !less.is_empty() && value(&less) == whole { less } else { kept }
        })
    }

    /// `None` if there are too many.
    fn every_set(&self) -> Option<Vec<EditSet>> {
        let (options, is_grid) = (self.space.options(), self.space.is_grid());
        let mut sets = vec![EditSet::new()];
        for (dimension, &count) in options.iter().enumerate() {
            let choices = (!is_grid).then_some(None).into_iter().chain((0..count).map(Some));
            let longer = sets.iter().flat_map(|set| choices.clone().map(move |option| with(set, dimension, option)));
            sets = longer.filter(|set| self.space.allows(set)).collect();
            if sets.len() > EXHAUSTIVE_LIMIT && !is_grid {
                return None;
            }
        }
        Some(sets)
    }

    /// Measures each edit alone. One that makes no useful difference gets `None`, and is never proposed.
    fn effects(&mut self, none: &EditSet) -> Effects {
        let options = self.space.options();
        let singles =
            options.iter().enumerate().flat_map(|(dimension, &count)| (0..count).map(move |it| (dimension, it)));
        let singles = singles.map(|(dimension, option)| with(none, dimension, Some(option)));
        let mut useful = self.useful(none, singles.filter(|set| self.space.allows(set)).collect(), 1);
        // Any edit that was lucky would otherwise ride along in the best sets.
        if self.goal.is_open_ended() {
            useful.sort_by(|_, one, _, other| other.abs().total_cmp(&one.abs()));
            useful = self.useful(none, useful.into_keys().take(ENTRANTS).collect(), 2);
        }
        let effect = |dimension, option| useful.get(&with(none, dimension, Some(option))).copied();
        options
            .iter()
            .enumerate()
            .map(|(dimension, &count)| (0..count).map(|it| effect(dimension, it)).collect())
            .collect()
    }

    /// Measures these sets, and gives the effects that are large enough to matter.
    fn useful(&mut self, none: &EditSet, sets: Vec<EditSet>, stage: usize) -> IndexMap<EditSet, f64> {
        let measurements = self.measure(&[std::slice::from_ref(none), &sets].concat(), stage);
        let level = |measurement: &Option<Measurement>| Some(self.goal.level(measurement.as_ref()?.figures[0].value()));
        let effect = |(set, measurement): (EditSet, &Option<Measurement>)| {
            let effect = level(measurement)? - level(&measurements[0])?;
            self.goal.is_noticeable(effect, measurement.as_ref()?.gain).then_some((set, effect))
        };
        sets.into_iter().zip(&measurements[1..]).filter_map(effect).collect()
    }

    /// The most promising sets that have not been tried, within `depth` edits of those that it starts `from`.
    fn propose(&self, from: Vec<EditSet>, depth: usize, effects: &Effects) -> Vec<EditSet> {
        let starts = self.raced().filter(|(set, _)| from.contains(set));
        let mut beam: Vec<_> = starts.map(|(set, figures)| (set, self.goal.level(figures[0].value()))).collect();
        let mut predicted: IndexMap<EditSet, f64> = IndexMap::new();
        let figures = |level: f64| vec![self.goal.prediction(level)];
        for _ in 0..depth {
            let mut new = IndexMap::new();
            for (set, level) in &beam {
                for (dimension, effects) in effects.iter().enumerate() {
                    let undone = level - set.get(&dimension).and_then(|&option| effects[option]).unwrap_or(0.0);
                    let options = effects.iter().enumerate().filter_map(|(option, it)| Some((Some(option), (*it)?)));
                    for (option, effect) in options.chain([(None, 0.0)]) {
                        let next = with(set, dimension, option);
                        if !predicted.contains_key(&next) && self.space.allows(&next) {
                            new.entry(next).or_insert(undone + effect);
                        }
                    }
                    self.forget_the_worst(&mut new);
                }
            }
            let ranked = self.ranked(new.iter().map(|(set, &level)| (set.clone(), figures(level))), 0.0);
            beam = ranked.into_iter().take(BEAM).map(|set| (set.clone(), new[&set])).collect();
            predicted.extend(new);
            self.forget_the_worst(&mut predicted);
        }
        // Single edits have had only a first look.
        let is_fresh = |set: &EditSet| !self.rough.contains_key(set) || (depth == DEPTH && set.len() == 1);
        let fresh = predicted.into_iter().filter(|(set, _)| is_fresh(set));
        self.best(fresh.map(|(set, level)| (set, figures(level))), 1.0, ENTRANTS, MOST_ALIKE)
    }

    fn forget_the_worst(&self, predicted: &mut IndexMap<EditSet, f64>) {
        if predicted.len() > 2 * REMEMBERED {
            let sets = predicted.iter().map(|(set, &level)| (set.clone(), vec![self.goal.prediction(level)]));
            let best = self.ranked(sets, 1.0).into_iter().take(REMEMBERED);
            *predicted = best.filter_map(|set| predicted.swap_remove_entry(&set)).collect();
        }
    }

    fn race(&mut self, mut sets: Vec<EditSet>) {
        for (stage, (_, places)) in STAGES.into_iter().enumerate() {
            self.measure(&sets, stage);
            let places = if places > 0 { places.max(sets.len() / 4) } else { 0 };
            sets =
                self.best(self.raced().filter(|(set, _)| sets.contains(set)), CLEAR - stage as f64, places, MOST_ALIKE);
        }
    }

    fn pass(&self, stage: usize) -> Pass {
        Pass::Rough { fights: (self.trials / STAGES[stage].0).max(LEAST_FIGHTS), number: 1 + stage as u64 }
    }

    fn measure(&mut self, sets: &[EditSet], stage: usize) -> Vec<Option<Measurement>> {
        let measurements = self.space.measure(sets, self.pass(stage));
        self.rough.extend(sets.iter().cloned().zip(measurements.iter().map(|it| Some(it.as_ref()?.figures.clone()))));
        measurements
    }

    fn confirm(&mut self, sets: Vec<EditSet>) {
        let measurements = self.space.measure(&sets, Pass::Final);
        self.confirmed.extend(sets.into_iter().zip(measurements));
    }

    /// Every set that has raced, with its figures. Rough figures are biased, since the experts had not practised with
    /// the edits, so they are shifted by the median gap between final and rough figures.
    fn raced(&self) -> impl Iterator<Item = (EditSet, Vec<Estimate>)> {
        let level = |figures: &[Estimate]| self.goal.level(figures[0].value());
        let confirmed = self.confirmed.iter().filter(|(set, _)| !set.is_empty());
        let gap = |(set, it): (&EditSet, &Option<Measurement>)| {
            Some(level(&it.as_ref()?.figures) - level(self.rough.get(set)?.as_ref()?))
        };
        let mut gaps: Vec<f64> = confirmed.filter_map(gap).collect();
        gaps.sort_by(f64::total_cmp);
        let bias = gaps.get(gaps.len() / 2).copied().unwrap_or(0.0);
        self.rough.iter().filter_map(move |(set, figures)| {
            let mut figures = figures.clone()?;
            figures[0] = Estimate::signed(self.goal.value(level(&figures) + bias), figures[0].std_error());
            Some((set.clone(), figures))
        })
    }

    /// The best first. Each figure is first moved in its own favour by `doubt` standard errors.
    fn ranked(&self, sets: impl Iterator<Item = (EditSet, Vec<Estimate>)>, doubt: f64) -> Vec<EditSet> {
        let rank = |(set, figures): (EditSet, Vec<Estimate>)| {
            (self.goal.rank(&figures, doubt, self.space.tie_breaker(&set)), set)
        };
        let mut ranked: Vec<_> = sets.map(rank).collect();
        ranked.sort_by(|one, other| one.0.partial_cmp(&other.0).unwrap_or(std::cmp::Ordering::Equal));
        ranked.into_iter().map(|(_, set)| set).collect()
    }

    /// The first `count` of [`Self::ranked`]. For variety, a set that resembles `alike` better ones goes behind the rest.
    fn best(
        &self,
        sets: impl Iterator<Item = (EditSet, Vec<Estimate>)>,
        doubt: f64,
        count: usize,
        alike: usize,
    ) -> Vec<EditSet> {
        let sets: IndexMap<_, _> = sets.collect();
        let (mut best, mut waiting) = (Vec::new(), Vec::new());
        for set in self.ranked(sets.clone().into_iter(), doubt) {
            // Variety is no reason to prefer a miss to a hit.
            if self.goal.misses(&sets[&set], doubt.max(0.0)) {
                best.append(&mut waiting);
            }
            if best.len() >= count {
                break;
            }
            let likes = best.iter().filter(|other| self.repeats(&set, other)).count();
            if likes < alike { &mut best } else { &mut waiting }.push(set);
        }
        best.into_iter().chain(waiting).take(count).collect()
    }

    /// Whether the set adds nothing to a `better` one.
    fn repeats(&self, set: &EditSet, better: &EditSet) -> bool {
        contains(set, better) || self.space.are_alike(set, better)
    }

    fn answers(&self) -> Vec<(EditSet, Measurement)> {
        let measurement = |set: &EditSet| self.confirmed.get(set).cloned().flatten();
        let measured = self.confirmed.keys().filter_map(|set| Some((set.clone(), measurement(set)?.figures)));
        let mut answers: Vec<(EditSet, Measurement)> = Vec::new();
        for set in self.ranked(measured, 0.0) {
            let Some(measurement) = measurement(&set) else { continue };
            let is_wanted = self.goal.is_open_ended() || self.goal.is_met_by(&measurement.figures);
            if answers.is_empty() || (is_wanted && answers.iter().all(|(better, _)| !contains(&set, better))) {
                answers.push((set, measurement));
            }
        }
        answers.truncate(MOST_ANSWERS);
        answers
    }
}

fn with(set: &EditSet, dimension: usize, option: Option<usize>) -> EditSet {
    let mut set = set.clone();
    set.remove(&dimension);
    set.extend(option.map(|option| (dimension, option)));
    set
}

/// Whether the set has all the edits of `part`.
fn contains(set: &EditSet, part: &EditSet) -> bool {
    edits(part).all(|(dimension, option)| set.get(&dimension) == Some(&option))
}
