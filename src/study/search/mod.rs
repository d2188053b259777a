//! One search over sets of edits, for `balance`, `outfit` and `tune`.
//!
//! Each edit is first measured alone. Their effects, added up, say which sets are worth trying. Those race on the same
//! fights, and the best are measured again on fresh ones. If there are few sets, all of them race.

mod aim;
#[cfg(test)]
mod tests;
mod versions;

use indexmap::IndexMap;

pub use self::aim::{Aim, Band};
pub use self::versions::{Versions, flown};
use super::{Difference, trials_within};
use crate::scenario::Scenario;
use crate::stats::Estimate;

/// The budget for [`trials_within`] when the user gives no `--trials`.
const DEFAULT_TURNS: u64 = 100_000;
/// The most answers, and the number at which it stops looking for more.
const WANTED: usize = 5;
const ENOUGH: usize = 3;
/// With no more sets than this, none is left out for what is predicted of it.
const FEW: usize = 150;
/// At each stage of a race, the sets that are left get 1 in so many of the trials, and so many of them go on.
const STAGES: [(u64, usize); 3] = [(32, 30), (8, 12), (4, 0)];
const LEAST_FIGHTS: u64 = 50;
const ENTRANTS: usize = 60;
/// No more than so many entrants are like one another.
const ALIKE: usize = 3;
const ROUNDS: usize = 3;
/// Predictions go so many edits deep, from so many sets at each depth.
const DEPTH: usize = 10;
const BEAM: usize = 200;
/// Later rounds look so many edits away from the best few sets.
const NEAR: usize = 2;
/// Standard errors that make a loser clear.
const CLEAR: f64 = 2.0;

/// For each thing that can be changed, such as a stat, the one of its options that is taken, if any.
pub type Set = Vec<Option<usize>>;

#[derive(Clone, Copy)]
pub enum Pass {
    /// Experts fly each set with the habits that they have from the start. Passes with one `number` have the same dice.
    Rough { fights: u64, number: u64 },
    /// With all of the trials, on the fights that `run` or `rate` would take.
    Final,
}

#[derive(Clone, Debug)]
pub struct Reading {
    /// For each of the aim's figures. Never empty.
    pub figures: Vec<Estimate>,
    /// Of the first figure, over no edit at all. Only a scenario gives it.
    pub gain: Option<Difference>,
}

pub trait Question {
    /// How many options there are for each thing.
    fn options(&self) -> Vec<usize>;

    /// `None` for a set that cannot be measured.
    fn measure(&self, sets: &[Set], pass: Pass) -> Vec<Option<Reading>>;

    /// Whether a set must take an option for everything. There must then be few enough sets to try them all.
    fn is_grid(&self) -> bool {
        false
    }

    /// If it allows a set, it allows any part of it.
    fn allows(&self, _: &Set) -> bool {
        true
    }

    /// Of two sets that do as well, the one with less of this is better.
    fn burden(&self, _: &Set) -> f64 {
        0.0
    }

    /// Whether a reader would take the two for one answer.
    fn are_alike(&self, _: &Set, _: &Set) -> bool {
        false
    }
}

pub struct Found {
    /// With no edit.
    pub start: Option<Reading>,
    /// The best first. If any meets the aim, they all do.
    pub answers: Vec<(Set, Reading)>,
    pub is_met: bool,
    /// The number of sets that were measured.
    pub tried: u64,
}

/// Each thing that is changed, with its option.
pub fn edits(set: &Set) -> impl Iterator<Item = (usize, usize)> + Clone {
    set.iter().enumerate().filter_map(|(thing, option)| Some((thing, (*option)?)))
}

pub fn default_trials(scenario: &Scenario) -> u64 {
    trials_within(scenario, DEFAULT_TURNS)
}

/// About how many times its trials a search fights.
pub fn cost(options: &[usize]) -> u64 {
    let race = ENTRANTS as u64 / STAGES[0].0 + STAGES[0].1 as u64 / STAGES[1].0 + STAGES[1].1 as u64 / STAGES[2].0;
    1 + options.iter().sum::<usize>() as u64 / STAGES[1].0 + ROUNDS as u64 * (race + WANTED as u64)
}

pub fn search(question: &dyn Question, aim: &Aim, trials: u64) -> Found {
    let none: Set = vec![None; question.options().len()];
    let mut search = Search { question, aim, trials, rough: IndexMap::new(), confirmed: IndexMap::new() };
    if !question.is_grid() {
        search.confirm(vec![none.clone()]);
    }
    let start = search.confirmed.get(&none).cloned().flatten();
    if !start.as_ref().is_some_and(|start| aim.is_met_by(&start.figures)) {
        search.explore(&none);
    }
    let (answers, tried) = (search.answers(), search.rough.len().max(1) as u64);
    Found { is_met: answers.first().is_some_and(|(_, it)| aim.is_met_by(&it.figures)), start, answers, tried }
}

struct Search<'s> {
    question: &'s dyn Question,
    aim: &'s Aim,
    trials: u64,
    /// The latest figures of each set that has raced.
    rough: IndexMap<Set, Option<Vec<Estimate>>>,
    confirmed: IndexMap<Set, Option<Reading>>,
}

/// By thing and option, on the aim's scale.
type Effects = Vec<Vec<Option<f64>>>;

impl Search<'_> {
    fn explore(&mut self, none: &Set) {
        let every_set = self.every_set();
        let effects = every_set.is_none().then(|| self.effects(none));
        for round in 0..ROUNDS {
            let entrants = match (&every_set, &effects) {
                (_, Some(effects)) if round == 0 => self.propose(vec![none.clone()], DEPTH, effects),
                (_, Some(effects)) => self.propose(self.best(self.raced(), -1.0, 2 * WANTED, 1), NEAR, effects),
                (Some(sets), _) if round == 0 => sets.clone(),
                _ => self.best(self.raced(), 1.0, STAGES[1].1, ALIKE),
            };
            self.race(entrants);
            if self.aim.is_open_ended() && round + 1 < ROUNDS {
                continue;
            }
            let answers: Vec<_> =
                self.answers().into_iter().filter(|(_, it)| self.aim.is_met_by(&it.figures)).collect();
            let is_new = |set: &Set| {
                !self.confirmed.contains_key(set) && answers.iter().all(|(answer, _)| !self.repeats(set, answer))
            };
            let finalists = self.best(self.raced().filter(|(set, _)| is_new(set)), -1.0, WANTED, 1);
            self.confirm(finalists);
            // Each further answer takes practices of its own, which is most of the cost of a search.
            if self.answers().len() >= if self.question.is_grid() { WANTED } else { ENOUGH } {
                break;
            }
        }
    }

    /// `None` if there are too many.
    fn every_set(&self) -> Option<Vec<Set>> {
        let (options, is_grid) = (self.question.options(), self.question.is_grid());
        let mut sets: Vec<Set> = vec![vec![None; options.len()]];
        for (thing, &count) in options.iter().enumerate() {
            let choices = (!is_grid).then_some(None).into_iter().chain((0..count).map(Some));
            let longer = sets.iter().flat_map(|set| choices.clone().map(move |option| with(set, thing, option)));
            sets = longer.filter(|set| self.question.allows(set)).collect();
            if sets.len() > FEW && !is_grid {
                return None;
            }
        }
        Some(sets)
    }

    /// An edit that is of no use has none, and is never proposed.
    fn effects(&mut self, none: &Set) -> Effects {
        let options = self.question.options();
        let singles = options.iter().enumerate().flat_map(|(thing, &count)| (0..count).map(move |it| (thing, it)));
        let singles = singles.map(|(thing, option)| with(none, thing, Some(option)));
        let mut useful = self.useful(none, singles.filter(|set| self.question.allows(set)).collect(), 1);
        // Any edit that was lucky would otherwise ride along in the best sets.
        if self.aim.is_open_ended() {
            useful.sort_by(|_, one, _, other| other.abs().total_cmp(&one.abs()));
            useful = self.useful(none, useful.into_keys().take(ENTRANTS).collect(), 2);
        }
        let effect = |thing, option| useful.get(&with(none, thing, Some(option))).copied();
        options.iter().enumerate().map(|(thing, &count)| (0..count).map(|it| effect(thing, it)).collect()).collect()
    }

    /// Measures these sets, and gives the effects that the aim notices.
    fn useful(&mut self, none: &Set, sets: Vec<Set>, stage: usize) -> IndexMap<Set, f64> {
        let readings = self.measure(&[std::slice::from_ref(none), &sets].concat(), stage);
        let level = |reading: &Option<Reading>| Some(self.aim.level(reading.as_ref()?.figures[0].value()));
        let effect = |(set, reading): (Set, &Option<Reading>)| {
            let effect = level(reading)? - level(&readings[0])?;
            self.aim.notices(effect, reading.as_ref()?.gain).then_some((set, effect))
        };
        sets.into_iter().zip(&readings[1..]).filter_map(effect).collect()
    }

    /// The most promising sets that have not been tried, within `depth` edits of those that it starts `from`.
    fn propose(&self, from: Vec<Set>, depth: usize, effects: &Effects) -> Vec<Set> {
        let starts = self.raced().filter(|(set, _)| from.contains(set));
        let mut beam: Vec<_> = starts.map(|(set, figures)| (set, self.aim.level(figures[0].value()))).collect();
        let mut predicted: IndexMap<Set, f64> = IndexMap::new();
        let figures = |level: f64| vec![self.aim.prediction(level)];
        for _ in 0..depth {
            let known = predicted.len();
            for (set, level) in &beam {
                for (thing, effects) in effects.iter().enumerate() {
                    let undone = level - set[thing].and_then(|option| effects[option]).unwrap_or(0.0);
                    let options = effects.iter().enumerate().filter_map(|(option, it)| Some((Some(option), (*it)?)));
                    for (option, effect) in options.chain([(None, 0.0)]) {
                        let next = with(set, thing, option);
                        if self.question.allows(&next) {
                            predicted.entry(next).or_insert(undone + effect);
                        }
                    }
                }
            }
            let new = predicted[known..].iter().map(|(set, &level)| (set.clone(), figures(level)));
            beam = self.ranked(new, 0.0).into_iter().take(BEAM).map(|set| (set.clone(), predicted[&set])).collect();
        }
        // Single edits have had only a first look.
        let is_fresh = |set: &Set| !self.rough.contains_key(set) || (depth == DEPTH && edits(set).count() == 1);
        let fresh = predicted.into_iter().filter(|(set, _)| is_fresh(set));
        self.best(fresh.map(|(set, level)| (set, figures(level))), 1.0, ENTRANTS, ALIKE)
    }

    fn race(&mut self, mut sets: Vec<Set>) {
        for (stage, (_, places)) in STAGES.into_iter().enumerate() {
            self.measure(&sets, stage);
            let places = if places > 0 { places.max(sets.len() / 4) } else { 0 };
            sets = self.best(self.raced().filter(|(set, _)| sets.contains(set)), CLEAR - stage as f64, places, ALIKE);
        }
    }

    fn measure(&mut self, sets: &[Set], stage: usize) -> Vec<Option<Reading>> {
        let fights = (self.trials / STAGES[stage].0).max(LEAST_FIGHTS);
        let readings = self.question.measure(sets, Pass::Rough { fights, number: 1 + stage as u64 });
        self.rough.extend(sets.iter().cloned().zip(readings.iter().map(|it| Some(it.as_ref()?.figures.clone()))));
        readings
    }

    fn confirm(&mut self, sets: Vec<Set>) {
        let readings = self.question.measure(&sets, Pass::Final);
        self.confirmed.extend(sets.into_iter().zip(readings));
    }

    /// Rough figures are off where experts would play a set differently. So they are moved by the median of what the
    /// final passes have shown of that.
    fn raced(&self) -> impl Iterator<Item = (Set, Vec<Estimate>)> {
        let level = |figures: &[Estimate]| self.aim.level(figures[0].value());
        let confirmed = self.confirmed.iter().filter(|(set, _)| edits(set).count() > 0);
        let gap = |(set, it): (&Set, &Option<Reading>)| {
            Some(level(&it.as_ref()?.figures) - level(self.rough.get(set)?.as_ref()?))
        };
        let mut gaps: Vec<f64> = confirmed.filter_map(gap).collect();
        gaps.sort_by(f64::total_cmp);
        let bias = gaps.get(gaps.len() / 2).copied().unwrap_or(0.0);
        self.rough.iter().filter_map(move |(set, figures)| {
            let mut figures = figures.clone()?;
            figures[0] = Estimate::signed(self.aim.value(level(&figures) + bias), figures[0].std_error());
            Some((set.clone(), figures))
        })
    }

    /// The best first. Each figure gets the benefit of so many standard errors of `doubt`.
    fn ranked(&self, sets: impl Iterator<Item = (Set, Vec<Estimate>)>, doubt: f64) -> Vec<Set> {
        let rank =
            |(set, figures): (Set, Vec<Estimate>)| (self.aim.rank(&figures, doubt, self.question.burden(&set)), set);
        let mut ranked: Vec<_> = sets.map(rank).collect();
        ranked.sort_by(|one, other| one.0.partial_cmp(&other.0).unwrap_or(std::cmp::Ordering::Equal));
        ranked.into_iter().map(|(_, set)| set).collect()
    }

    /// As [`Self::ranked`], but a set that has `alike` better ones like it waits until the others have had their turn.
    fn best(
        &self,
        sets: impl Iterator<Item = (Set, Vec<Estimate>)>,
        doubt: f64,
        count: usize,
        alike: usize,
    ) -> Vec<Set> {
        let sets: IndexMap<_, _> = sets.collect();
        let (mut best, mut waiting) = (Vec::new(), Vec::new());
        for set in self.ranked(sets.clone().into_iter(), doubt) {
            // Variety is no reason to prefer a miss to a hit.
            if self.aim.misses(&sets[&set], doubt.max(0.0)) {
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
    fn repeats(&self, set: &Set, better: &Set) -> bool {
        holds(set, better) || self.question.are_alike(set, better)
    }

    fn answers(&self) -> Vec<(Set, Reading)> {
        let reading = |set: &Set| self.confirmed.get(set).cloned().flatten();
        let measured = self.confirmed.keys().filter_map(|set| Some((set.clone(), reading(set)?.figures)));
        let mut answers: Vec<(Set, Reading)> = Vec::new();
        for set in self.ranked(measured, 0.0) {
            let Some(reading) = reading(&set) else { continue };
            let is_wanted = self.aim.is_open_ended() || self.aim.is_met_by(&reading.figures);
            if answers.is_empty() || (is_wanted && answers.iter().all(|(better, _)| !holds(&set, better))) {
                answers.push((set, reading));
            }
        }
        answers.truncate(WANTED);
        answers
    }
}

fn with(set: &Set, thing: usize, option: Option<usize>) -> Set {
    let mut set = set.clone();
    set[thing] = option;
    set
}

/// Whether the set has all the edits of `part`.
fn holds(set: &Set, part: &Set) -> bool {
    edits(part).all(|(thing, option)| set[thing] == Some(option))
}
