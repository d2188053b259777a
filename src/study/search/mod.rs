//! One search over sets of edits, for `balance`, `outfit` and `tune`.
//!
//! Each edit is first measured alone. Their effects, added up, say which sets are worth trying. Those race on the same
//! fights, and the best are measured again on fresh ones. If there are few sets, all of them race.

mod goal;
mod predict;
mod race;
#[cfg(test)]
mod tests;
mod versions;

use std::collections::BTreeMap;

use indexmap::{IndexMap, IndexSet};

pub use self::goal::SearchGoal;
use self::predict::Predictor;
pub use self::race::{Score, Shortlist, Stage, all_different, race};
pub use self::versions::Versions;
use super::{Difference, trials_within};
use crate::scenario::Scenario;
use crate::stats::Estimate;

/// The budget for [`trials_within`] when the user gives no `--trials`.
const DEFAULT_TURNS: u64 = 100_000;
const MOST_ANSWERS: usize = 5;
/// Once it has this many answers, it starts no further round.
const ENOUGH_ANSWERS: usize = 3;
const ROUNDS: usize = 3;
/// About the most sets that are measured in full.
pub const MOST_FINALS: usize = 2 * ROUNDS * MOST_ANSWERS;
/// If there are no more sets than this, all of them race.
const EXHAUSTIVE_LIMIT: usize = 150;
/// The most edits that are added to no edit in the first round, and to the best sets so far in a later one.
const FIRST_DEPTH: usize = 10;
const LATER_DEPTH: usize = 2;

const ENTRANTS: Shortlist = Shortlist { places: 60, optimism: 1.0, most_alike: 3 };
const STAGES: [Stage; 3] = [
    Stage::new(32, Shortlist { places: 30, optimism: 2.0, ..ENTRANTS }),
    Stage::new(8, Shortlist { places: 12, ..ENTRANTS }),
    Stage::new(4, FINALISTS),
];
/// A finalist should do well even if it has been lucky.
const FINALISTS: Shortlist = Shortlist { places: MOST_ANSWERS, optimism: -1.0, most_alike: 1 };

/// The option that is chosen in each dimension of the search, such as a stat. One that is left out is unchanged.
pub type EditSet = BTreeMap<usize, usize>;

/// Passes with the same `batch` share their dice.
#[derive(Clone, Copy)]
pub enum Pass {
    /// A quick measurement, for which the experts do not practise again.
    Rough { fights: u64, batch: u64 },
    /// With all of the trials.
    Full { batch: u64 },
}

impl Pass {
    /// On the fights that `run` or `rate` would take.
    pub const FINAL: Self = Self::Full { batch: 0 };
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

    /// Of two sets that do equally well, the one that costs less is better.
    fn cost(&self, _: &EditSet) -> f64 {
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
pub fn length(options: &[usize]) -> u64 {
    let starters = [ENTRANTS].into_iter().chain(STAGES.map(|stage| stage.qualifiers));
    let race: u64 = starters.zip(STAGES).map(|(starters, stage)| starters.places as u64 / stage.divisor).sum();
    1 + options.iter().sum::<usize>() as u64 / STAGES[1].divisor + ROUNDS as u64 * (race + MOST_ANSWERS as u64)
}

pub fn search(space: &dyn SearchSpace, goal: &SearchGoal, trials: u64) -> Found {
    let mut search = Search { space, goal, trials, rough: IndexMap::new(), confirmed: IndexMap::new() };
    if !space.is_grid() {
        search.confirm(vec![EditSet::new()]);
    }
    let start = search.confirmed.get(&EditSet::new()).cloned().flatten();
    if !start.as_ref().is_some_and(|start| goal.is_met_by(&start.figures)) {
        search.explore();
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

impl<'s> Search<'s> {
    fn explore(&mut self) {
        let every_set = self.every_set();
        let predictor = every_set.is_none().then(|| self.measure_single_edits());
        for round in 0..ROUNDS {
            let entrants = match &predictor {
                Some(predictor) => self.propose(predictor, round == 0),
                None if round == 0 => every_set.clone().unwrap_or_default(),
                None => self.best(STAGES[1].qualifiers, |_| true),
            };
            self.race(entrants);
            if self.goal.is_open_ended() && round + 1 < ROUNDS {
                continue;
            }
            let mut answers = self.answers();
            answers.retain(|(_, it)| self.goal.is_met_by(&it.figures));
            let is_new = |set: &EditSet| {
                !self.confirmed.contains_key(set) && answers.iter().all(|(it, _)| !repeats(self.space, set, it))
            };
            let mut finalists = self.best(FINALISTS, is_new);
            // A predictor has left out the edits that do nothing.
            if predictor.is_none() && self.goal.is_open_ended() {
                let trimmed: IndexSet<_> = finalists.into_iter().map(|set| self.without_idle_edits(set)).collect();
                finalists = trimmed.into_iter().filter(is_new).collect();
            }
            self.confirm(finalists);
            self.confirm_that_each_edit_is_needed();
            if self.answers().len() >= if self.space.is_grid() { MOST_ANSWERS } else { ENOUGH_ANSWERS } {
                break;
            }
        }
    }

    /// Measures each answer without each of its edits. If that meets the goal too, it takes the answer's place.
    fn confirm_that_each_edit_is_needed(&mut self) {
        while !self.space.is_grid() {
            let met = self.answers().into_iter().filter(|(_, it)| self.goal.is_met_by(&it.figures));
            let smaller =
                met.flat_map(|(set, _)| Vec::from_iter(set.keys().map(|&dimension| with(&set, dimension, None))));
            let smaller: IndexSet<_> = smaller.filter(|set| !self.confirmed.contains_key(set)).collect();
            if smaller.is_empty() {
                break;
            }
            self.confirm(smaller.into_iter().collect());
        }
    }

    /// Drops each edit without which the same fights give the very same figure.
    fn without_idle_edits(&self, set: EditSet) -> EditSet {
        let value = |set: &EditSet| {
            let measurement = self.space.measure(std::slice::from_ref(set), self.pass(&STAGES[2])).pop()??;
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

    /// An edit that makes no useful difference alone is left out of the predictor, and so is never proposed.
    fn measure_single_edits(&mut self) -> Predictor<'s> {
        let options = self.space.options().into_iter().enumerate();
        let all = options.flat_map(|(dimension, count)| (0..count).map(move |option| (dimension, option)));
        let mut effects = self.effects(all.filter(|&edit| self.space.allows(&[edit].into())).collect(), &STAGES[1]);
        // Any edit that was lucky would otherwise ride along in the best sets.
        if self.goal.is_open_ended() {
            effects.sort_by(|_, one, _, other| other.abs().total_cmp(&one.abs()));
            effects = self.effects(effects.into_keys().take(ENTRANTS.places).collect(), &STAGES[2]);
        }
        Predictor { space: self.space, goal: self.goal, effects }
    }

    /// Measures these edits, and gives the effects that are large enough to matter.
    fn effects(&mut self, edits: Vec<(usize, usize)>, stage: &Stage) -> IndexMap<(usize, usize), f64> {
        let sets: Vec<_> = [EditSet::new()].into_iter().chain(edits.iter().map(|&edit| [edit].into())).collect();
        let measurements = self.measure(&sets, stage);
        let effect = |(edit, measurement): (_, &Option<Measurement>)| {
            let Measurement { figures, gain } = measurement.as_ref()?;
            let effect = self.goal.level(figures) - self.goal.level(&measurements[0].as_ref()?.figures);
            self.goal.is_noticeable(effect, *gain).then_some((edit, effect))
        };
        edits.into_iter().zip(&measurements[1..]).filter_map(effect).collect()
    }

    /// The most promising sets that have not raced.
    fn propose(&self, predictor: &Predictor<'_>, is_first_round: bool) -> Vec<EditSet> {
        let (from, depth) = match is_first_round {
            true => (vec![EditSet::new()], FIRST_DEPTH),
            false => (self.best(Shortlist { places: 2 * MOST_ANSWERS, ..FINALISTS }, |_| true), LATER_DEPTH),
        };
        let from = self.raced().filter(|(set, _)| from.contains(set)).map(|(set, it)| (set, self.goal.level(&it)));
        // Single edits have been measured, but have not raced.
        let is_fresh = |set: &EditSet| !self.rough.contains_key(set) || (is_first_round && set.len() == 1);
        let fresh = predictor.near(from.collect(), depth).filter(|(set, _)| is_fresh(set));
        ENTRANTS.pick(fresh, |set, better| repeats(self.space, set, better))
    }

    fn race(&mut self, sets: Vec<EditSet>) {
        let (space, mut stages) = (self.space, STAGES);
        // A large grid loses no more than three quarters of its sets at the first stage.
        stages[0].qualifiers.places = stages[0].qualifiers.places.max(sets.len() / 4);
        let scores = |sets: &[EditSet], stage: &Stage| {
            self.measure(sets, stage);
            let raced: IndexMap<_, _> = self.raced().collect();
            sets.iter().map(|set| Some(self.goal.score(raced.get(set)?, space.cost(set)))).collect()
        };
        race(sets, &stages, |set, better| repeats(space, set, better), scores);
    }

    /// Each stage has its own dice, so that no set is lucky twice on the same.
    fn pass(&self, stage: &Stage) -> Pass {
        Pass::Rough { fights: stage.fights(self.trials), batch: stage.divisor }
    }

    fn measure(&mut self, sets: &[EditSet], stage: &Stage) -> Vec<Option<Measurement>> {
        let measurements = self.space.measure(sets, self.pass(stage));
        self.rough.extend(sets.iter().cloned().zip(measurements.iter().map(|it| Some(it.as_ref()?.figures.clone()))));
        measurements
    }

    fn confirm(&mut self, sets: Vec<EditSet>) {
        let measurements = self.space.measure(&sets, Pass::FINAL);
        self.confirmed.extend(sets.into_iter().zip(measurements));
    }

    /// Every set that has raced, with its figures. Rough figures are biased, since the experts had not practised with
    /// the edits, so they are shifted by the median gap between final and rough figures.
    fn raced(&self) -> impl Iterator<Item = (EditSet, Vec<Estimate>)> {
        let level = |figures: &[Estimate]| self.goal.level(figures);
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

    /// Of the wanted sets that have raced.
    fn best(&self, shortlist: Shortlist, is_wanted: impl Fn(&EditSet) -> bool) -> Vec<EditSet> {
        let scored = |(set, figures): (EditSet, Vec<Estimate>)| {
            let score = self.goal.score(&figures, self.space.cost(&set));
            is_wanted(&set).then_some((set, score))
        };
        shortlist.pick(self.raced().filter_map(scored), |set, better| repeats(self.space, set, better))
    }

    fn answers(&self) -> Vec<(EditSet, Measurement)> {
        let score = |(set, it): &(&EditSet, &Measurement)| self.goal.score(&it.figures, self.space.cost(set));
        let mut ranked: Vec<_> = self.confirmed.iter().filter_map(|(set, it)| Some((set, it.as_ref()?))).collect();
        ranked.sort_by(|one, other| score(one).order(&score(other), 0.0));
        let mut answers: Vec<(EditSet, Measurement)> = Vec::new();
        for (set, measurement) in ranked {
            let is_wanted = self.goal.is_open_ended() || self.goal.is_met_by(&measurement.figures);
            if answers.is_empty() || (is_wanted && answers.iter().all(|(better, _)| !contains(set, better))) {
                answers.push((set.clone(), measurement.clone()));
            }
        }
        answers.truncate(MOST_ANSWERS);
        answers
    }
}

/// Whether the set adds nothing to a `better` one.
fn repeats(space: &dyn SearchSpace, set: &EditSet, better: &EditSet) -> bool {
    contains(set, better) || space.are_alike(set, better)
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
