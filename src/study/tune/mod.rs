//! The settings of a scenario that come nearest to some goals.

mod curve;
mod enemy;

use std::collections::HashSet;

use indexmap::IndexMap;

use super::search::{self, EditSet, Measurement, Pass, SearchGoal, SearchSpace, Versions, edits, search};
use super::{Axis, Effort, Metric, Refusal, Sample, Study, Target};
use crate::scenario::{FightMetric, Measure, Scenario, Setting, Warning};
use crate::stats::Estimate;
use crate::text::Diagnostic;

const CURVE_TRIALS: u64 = 100_000;

pub struct Tune {
    scenario: Scenario,
    axes: Vec<Axis>,
    /// Never empty.
    goals: Vec<Target>,
    /// Whether the user chose the axes.
    is_as_asked: bool,
    /// Those that no file could hold, or that only repeat another.
    left_out: HashSet<EditSet>,
    /// The setting with the most turns in a round.
    largest: Scenario,
    /// Of all the settings, by their text.
    warnings: IndexMap<String, Diagnostic<Warning>>,
}

#[derive(Clone, Debug)]
pub struct Tuned {
    pub sample: Sample,
    /// Numbers are in rising order.
    pub axes: Vec<Axis>,
    pub goals: Vec<Target>,
    /// Of a curve, every value in order. Otherwise those that meet the goals, the nearest first, or else the nearest.
    pub candidates: Vec<Candidate>,
    pub reach: Reach,
    /// Each candidate of a curve after which it clearly passes the goal. `None` with several paths or goals.
    pub crossings: Option<Vec<usize>>,
    pub has_experts: bool,
    pub tried: u64,
}

/// One value of each axis, and what came of it.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub values: Vec<String>,
    /// One for each goal, or none if some metric has no value.
    pub figures: Vec<Estimate>,
    /// The share of its fights that ran out of rounds.
    pub timeouts: f64,
    /// One that has a role was measured again on fresh fights: the first ones of a `run`.
    pub role: Option<Role>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Role {
    Met,
    Nearest,
    Neighbour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
#[expect(clippy::enum_variant_names, reason = "`out_of_reach` is the word of the results")]
pub enum Reach {
    /// The nearest setting meets the goal, as far as its interval can tell.
    Met,
    /// Some settings are above the goal and some below, and none is on it.
    Between,
    OutOfReach,
}

fn settings(axes: &[Axis], set: &EditSet) -> Vec<Setting> {
    edits(set).map(|(axis, value)| axes[axis].setting(value)).collect()
}

impl Tune {
    /// A combination that no file could hold, such as a group of ships that are no minions, is left out. But each value
    /// must be of use in some. With no `axes`, it varies the enemy.
    pub fn new(scenario: Scenario, mut axes: Vec<Axis>, goals: &[String]) -> Result<Self, Refusal> {
        let is_as_asked = !axes.is_empty();
        if !is_as_asked {
            axes = enemy::axes(scenario.encounter());
        }
        Axis::check(&axes)?;
        axes.iter_mut().for_each(Axis::sort_numbers);
        let goals = goals.iter().map(|goal| Target::parse(goal, &scenario)).collect::<Result<Vec<_>, _>>()?;
        let (mut largest, mut warnings) = (None::<Scenario>, IndexMap::new());
        let (mut useful, mut faulty) = (HashSet::new(), Vec::new());
        let build = |set: &EditSet| {
            let version = scenario.with(&settings(&axes, set))?;
            goals.iter().try_for_each(|goal| goal.metric.require_in(version.encounter()).map(drop))?;
            Ok::<_, Refusal>(version)
        };
        let turns = |version: &Scenario| version.encounter().turns_per_round();
        for number in 0..Axis::grid(&axes)? {
            let set: EditSet = Axis::coordinates(number, &axes).into_iter().enumerate().collect();
            let Ok(version) = build(&set) else {
                faulty.push(set);
                continue;
            };
            if !is_as_asked && enemy::repeats_another(&axes, &set, version.encounter()) {
                faulty.push(set);
                continue;
            }
            let leaves_out = edits(&set).any(|(axis, value)| axes[axis].entry_left_out(value).is_some());
            let shown = if is_as_asked && !leaves_out { &version } else { &scenario };
            warnings.extend(shown.warnings().iter().map(|it| (it.problem.to_string(), it.clone())));
            useful.extend(set);
            largest = largest.filter(|largest| turns(largest) >= turns(&version)).or(Some(version));
        }
        let useless = |set: &&EditSet| edits(set).filter(|edit| !useful.contains(edit)).count();
        if let Some(set) = faulty.iter().rev().max_by_key(useless).filter(|set| is_as_asked && useless(set) > 0) {
            build(set)?;
        }
        Ok(Self {
            largest: largest.unwrap_or_else(|| scenario.clone()),
            left_out: faulty.into_iter().collect(),
            scenario,
            axes,
            goals,
            is_as_asked,
            warnings,
        })
    }

    fn is_curve(&self) -> bool {
        self.is_as_asked && self.axes.len() == 1 && self.goals.len() == 1
    }

    fn candidate(&self, set: &EditSet, measurement: Option<Measurement>, role: Option<Role>) -> Candidate {
        let mut figures = measurement.map(|it| it.figures).unwrap_or_default();
        let timeouts = figures.pop().map_or(0.0, |it| it.value());
        let values = edits(set).map(|(axis, value)| self.axes[axis].values[value].clone()).collect();
        Candidate { values, figures, timeouts, role }
    }

    /// Measures every value in full, and then the nearest and its neighbours again.
    fn along_the_curve(&self, grid: &Grid<'_>, tuned: &mut Tuned) {
        let sets: Vec<_> = (0..self.axes[0].values.len()).map(|value| EditSet::from([(0, value)])).collect();
        let (goal, first) = (&self.goals[0], grid.measure(&sets, Pass::Full { batch: 1 }));
        let curve: Vec<_> = first.iter().map(|it| Some(it.as_ref()?.figures[0])).collect();
        let nearest = goal.nearest(&curve);
        tuned.candidates = sets.iter().zip(first).map(|(set, it)| self.candidate(set, it, None)).collect();
        let around = nearest.saturating_sub(1)..(nearest + 2).min(sets.len());
        for (index, fresh) in around.clone().zip(grid.measure(&sets[around], Pass::FINAL)) {
            let role = if index == nearest { Role::Nearest } else { Role::Neighbour };
            tuned.candidates[index] = self.candidate(&sets[index], fresh, Some(role));
        }
        tuned.reach = goal.reach(tuned.candidates[nearest].figures.first().copied(), &curve);
        (tuned.crossings, tuned.tried) = (Some(goal.crossings(&curve)), sets.len() as u64);
    }

    fn by_search(&self, grid: &Grid<'_>, tuned: &mut Tuned) {
        let found = search(grid, &SearchGoal::Meet(tuned.goals.clone()), tuned.sample.trials);
        let (reach, role) = if found.is_met { (Reach::Met, Role::Met) } else { (Reach::OutOfReach, Role::Nearest) };
        tuned.candidates =
            found.answers.into_iter().map(|(set, it)| self.candidate(&set, Some(it), Some(role))).collect();
        (tuned.reach, tuned.tried) = (reach, found.tried);
    }
}

struct Grid<'g> {
    axes: &'g [Axis],
    left_out: &'g HashSet<EditSet>,
    versions: Versions<'g>,
}

impl SearchSpace for Grid<'_> {
    fn options(&self) -> Vec<usize> {
        self.axes.iter().map(|axis| axis.values.len()).collect()
    }

    fn measure(&self, sets: &[EditSet], pass: Pass) -> Vec<Option<Measurement>> {
        self.versions.measure(sets.iter().map(|set| settings(self.axes, set)), pass)
    }

    fn allows(&self, set: &EditSet) -> bool {
        !self.left_out.contains(set)
    }

    fn is_grid(&self) -> bool {
        true
    }

    fn are_alike(&self, one: &EditSet, other: &EditSet) -> bool {
        2 * one.iter().zip(other).filter(|(one, other)| one == other).count() >= self.axes.len()
    }
}

impl Study for Tune {
    type Answer = Tuned;

    fn default_trials(&self) -> u64 {
        if self.is_curve() { self.scenario.trials().min(CURVE_TRIALS) } else { search::default_trials(&self.largest) }
    }

    fn fights(&self, trials: u64) -> u64 {
        let settings = Axis::grid(&self.axes).unwrap_or(0);
        trials * if self.is_curve() { (settings + settings.min(3)) as u64 } else { search::length(&[settings / 2]) }
    }

    fn scenarios(&self) -> Vec<&Scenario> {
        vec![&self.scenario]
    }

    fn warnings(&self) -> Vec<&Diagnostic<Warning>> {
        self.warnings.values().collect()
    }

    fn run(self, effort: Effort<'_>) -> Result<Tuned, Refusal> {
        let timeouts = Metric::of(Measure::Fight(FightMetric::Timeout), self.scenario.encounter());
        let metrics = self.goals.iter().map(|goal| goal.metric.clone()).chain([timeouts]).collect();
        let versions = Versions { scenario: &self.scenario, metrics, with_gains: false, effort };
        let mut tuned = Tuned {
            sample: Sample::of(&self.scenario, effort.most_trials()),
            axes: self.axes.clone(),
            goals: self.goals.iter().map(|goal| goal.clone().no_finer_than(0.0, effort.most_trials())).collect(),
            candidates: Vec::new(),
            reach: Reach::OutOfReach,
            crossings: None,
            has_experts: self.scenario.encounter().has_experts(),
            tried: 0,
        };
        let grid = Grid { axes: &self.axes, left_out: &self.left_out, versions };
        if self.is_curve() {
            self.along_the_curve(&grid, &mut tuned)
        } else {
            self.by_search(&grid, &mut tuned)
        }
        Ok(tuned)
    }
}
