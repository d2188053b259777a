//! The least change to a ship that brings it to a rating, or brings a fight to a goal.

mod edits;
mod in_scenario;
mod to_rating;

use self::edits::Edits;
pub use self::in_scenario::BalanceFight;
pub use self::to_rating::{BalanceShips, Benchmark};
use super::search::{Aim, Pass, Question, Reading, Set, search};
use super::stat::Stat;
use super::{Sample, Target};
use crate::stats::Estimate;

#[derive(Clone, Debug)]
pub struct Balanced {
    pub sample: Sample,
    pub goal: Target,
    /// How near to the goal counts as on it.
    pub tolerance: f64,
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
    /// The least change first. If the goal is not met, there is only the nearest.
    pub ways: Vec<Way>,
    pub is_met: bool,
    pub tried: u64,
}

#[derive(Clone, Debug)]
pub struct Way {
    /// Empty if the ship is best left alone.
    pub changes: Vec<Stat>,
    pub estimate: Estimate,
}

type Gauge<'g> = &'g dyn Fn(Vec<Vec<&Stat>>, Pass) -> Vec<Option<Reading>>;

struct Refit<'r> {
    edits: &'r Edits,
    measure: Gauge<'r>,
}

impl Question for Refit<'_> {
    fn options(&self) -> Vec<usize> {
        self.edits.options()
    }

    fn measure(&self, sets: &[Set], pass: Pass) -> Vec<Option<Reading>> {
        (self.measure)(sets.iter().map(|set| self.edits.stats(set).collect()).collect(), pass)
    }

    fn burden(&self, set: &Set) -> f64 {
        self.edits.burden(set)
    }

    fn are_alike(&self, one: &Set, other: &Set) -> bool {
        one.iter().map(Option::is_some).eq(other.iter().map(Option::is_some))
    }
}

impl Refit<'_> {
    fn toward(&self, goal: &Target, name: String, table: String, trials: u64) -> Rebalanced {
        let found = search(self, &Aim::meeting(std::slice::from_ref(goal)), trials);
        let way = |(set, it): &(Set, Reading)| Way {
            changes: self.edits.stats(set).cloned().collect(),
            estimate: it.figures[0],
        };
        let (now, ways) = (found.start.map(|it| it.figures[0]), found.answers.iter().map(way).collect());
        Rebalanced { name, table, now, ways, is_met: found.is_met, tried: found.tried }
    }
}

impl Rebalanced {
    fn first_changes(&self) -> &[Stat] {
        self.ways.first().map_or(&[], |way| &way.changes)
    }
}
