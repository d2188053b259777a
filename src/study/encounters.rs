//! `tune` with several paths or goals: a few different settings that meet them.

use super::search::{self, Band, EditSet, Measurement, Pass, SearchGoal, SearchSpace, Versions, edits, search};
use super::{Axis, Effort, Refusal, Sample, Study, Target};
use crate::scenario::{Scenario, Setting};
use crate::stats::Estimate;

pub struct FindEncounters {
    scenario: Scenario,
    axes: Vec<Axis>,
    goals: Vec<Target>,
    /// The setting with the most turns in a round.
    largest: Scenario,
}

#[derive(Clone, Debug)]
pub struct Encounters {
    pub sample: Sample,
    pub axes: Vec<Axis>,
    pub goals: Vec<Target>,
    /// How near to the first goal counts as on it.
    pub tolerance: f64,
    /// The nearest first. Each has a value of each axis, and a figure for each goal.
    pub settings: Vec<(Vec<String>, Vec<Estimate>)>,
    /// If not, there is only the nearest.
    pub is_met: bool,
    pub has_experts: bool,
    pub tried: u64,
}

fn settings(axes: &[Axis], set: &EditSet) -> Vec<Setting> {
    edits(set).map(|(axis, value)| axes[axis].setting(value)).collect()
}

impl FindEncounters {
    /// A combination that no file could hold, such as a group of ships that are no minions, is left out. But each value
    /// must be of use in some.
    pub fn new(scenario: &Scenario, axes: Vec<Axis>, goals: &[String]) -> Result<Self, Refusal> {
        Axis::check(&axes)?;
        let scenario = scenario.clone();
        let goals = goals.iter().map(|goal| Target::parse(goal, &scenario)).collect::<Result<Vec<_>, _>>()?;
        let sets: Vec<EditSet> =
            (0..Axis::grid(&axes)?).map(|it| Axis::coordinates(it, &axes).into_iter().enumerate().collect()).collect();
        let turns =
            |set: &EditSet| scenario.with(&settings(&axes, set)).ok().map(|it| it.encounter().turns_per_round());
        let turns: Vec<_> = sets.iter().map(turns).collect();
        let valid = || sets.iter().zip(&turns).filter_map(|(set, turns)| Some((set, (*turns)?)));
        let is_of_use = |(axis, value): (usize, usize)| valid().any(|(set, _)| set.get(&axis) == Some(&value));
        let faulty = sets.iter().max_by_key(|set| edits(set).filter(|&edit| !is_of_use(edit)).count());
        if let Some(set) = faulty.filter(|set| !edits(set).all(is_of_use)) {
            scenario.with(&settings(&axes, set))?;
        }
        let largest = valid().max_by_key(|&(_, turns)| turns).map(|(set, _)| settings(&axes, set));
        Ok(Self { largest: scenario.with(&largest.unwrap_or_default())?, scenario, axes, goals })
    }
}

struct Grid<'g> {
    axes: &'g [Axis],
    versions: Versions<'g>,
}

impl SearchSpace for Grid<'_> {
    fn options(&self) -> Vec<usize> {
        self.axes.iter().map(|axis| axis.values.len()).collect()
    }

    fn measure(&self, sets: &[EditSet], pass: Pass) -> Vec<Option<Measurement>> {
        self.versions.measure(sets.iter().map(|set| settings(self.axes, set)), pass)
    }

    fn is_grid(&self) -> bool {
        true
    }

    fn are_alike(&self, one: &EditSet, other: &EditSet) -> bool {
        2 * one.iter().zip(other).filter(|(one, other)| one == other).count() >= self.axes.len()
    }
}

impl Study for FindEncounters {
    type Answer = Encounters;

    fn id(&self) -> &str {
        self.scenario.id()
    }

    fn default_trials(&self) -> u64 {
        search::default_trials(&self.largest)
    }

    fn fights(&self, trials: u64) -> u64 {
        trials * search::cost(&[Axis::grid(&self.axes).unwrap_or(0) / 2])
    }

    fn scenarios(&self) -> Vec<&Scenario> {
        vec![&self.scenario]
    }

    fn run(self, effort: Effort<'_>) -> Result<Encounters, Refusal> {
        let versions =
            Versions::new(&self.scenario, self.goals.iter().map(|goal| &goal.metric).collect(), false, effort);
        let found =
            search(&Grid { axes: &self.axes, versions }, &SearchGoal::meeting(&self.goals), effort.most_trials());
        let values = |set: &EditSet| edits(set).map(|(axis, value)| self.axes[axis].values[value].clone()).collect();
        Ok(Encounters {
            sample: Sample::of(&self.scenario, effort.most_trials()),
            settings: found.answers.into_iter().map(|(set, measurement)| (values(&set), measurement.figures)).collect(),
            tolerance: Band::of(&self.goals[0]).tolerance,
            has_experts: self.scenario.encounter().has_experts(),
            is_met: found.is_met,
            tried: found.tried,
            axes: self.axes,
            goals: self.goals,
        })
    }
}
