//! The gentlest change to a ship that brings it to a rating, or brings a fight to a goal.

mod edits;
mod in_scenario;
mod to_rating;

use self::edits::Edits;
pub use self::in_scenario::BalanceFight;
pub use self::to_rating::{BalanceShips, Benchmark};
use super::search::{EditSet, Measurement, Pass, SearchGoal, SearchSpace, search};
use super::stat::Stat;
use super::{Sample, Target};
use crate::stats::Estimate;

#[derive(Clone, Debug)]
pub struct Balanced {
    pub sample: Sample,
    pub goal: Target,
    /// The ship whose rating is the goal.
    pub like: Option<String>,
    /// Whom the ships were rated against. `None` for a scenario.
    pub field: Option<String>,
    pub has_experts: bool,
    /// Never empty.
    pub ships: Vec<Rebalanced>,
    /// The classes, or the scenario, with each ship's first way taken.
    pub toml: String,
}

#[derive(Clone, Debug)]
pub struct Rebalanced {
    pub name: String,
    /// The path that its stats are under, such as `classes.ugly`.
    pub table: String,
    pub now: Option<Estimate>,
    /// Its score in each trial of a rating. Empty for a scenario.
    pub by_trial: Vec<Estimate>,
    /// The gentlest change first. If the goal is not met, there is only the nearest.
    pub ways: Vec<Way>,
    pub is_met: bool,
    pub tried: u64,
}

#[derive(Clone, Debug)]
pub struct Way {
    /// Empty if the ship is best left alone.
    pub changes: Vec<Stat>,
    pub estimate: Estimate,
    pub by_trial: Vec<Estimate>,
}

type MeasureEdits<'g> = &'g dyn Fn(Vec<Vec<&Stat>>, Pass) -> Vec<Option<Measurement>>;

struct BalanceSpace<'r> {
    edits: &'r Edits,
    measure: MeasureEdits<'r>,
}

impl SearchSpace for BalanceSpace<'_> {
    fn options(&self) -> Vec<usize> {
        self.edits.options()
    }

    fn measure(&self, sets: &[EditSet], pass: Pass) -> Vec<Option<Measurement>> {
        (self.measure)(sets.iter().map(|set| self.edits.stats(set).collect()).collect(), pass)
    }

    fn allows(&self, set: &EditSet) -> bool {
        self.edits.go_one_way(set)
    }

    fn cost(&self, set: &EditSet) -> f64 {
        self.edits.cost(set)
    }

    fn are_alike(&self, one: &EditSet, other: &EditSet) -> bool {
        one.keys().eq(other.keys())
    }
}

impl BalanceSpace<'_> {
    fn toward(&self, goal: &Target, name: String, table: String, trials: u64) -> Rebalanced {
        let found = search(self, &SearchGoal::Meet(vec![goal.clone()]), trials);
        let way = |(set, it): &(EditSet, Measurement)| Way {
            changes: self.edits.stats(set).cloned().collect(),
            estimate: it.figures[0],
            by_trial: it.figures[1..].to_vec(),
        };
        let (now, ways) = (found.start.as_ref().map(|it| it.figures[0]), found.answers.iter().map(way).collect());
        let by_trial = found.start.map(|it| it.figures[1..].to_vec()).unwrap_or_default();
        Rebalanced { name, table, now, by_trial, ways, is_met: found.is_met, tried: found.tried }
    }
}

impl Rebalanced {
    fn first_changes(&self) -> &[Stat] {
        self.ways.first().map_or(&[], |way| &way.changes)
    }
}
