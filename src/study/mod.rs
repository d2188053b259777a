//! The balance studies. Each is checked before any fight, runs on the one runner, and gives plain data.

mod advise;
mod axis;
mod balance;
mod compare;
mod metric;
pub mod odds;
mod optimize;
mod outfit;
mod paired;
mod rate;
mod refusal;
mod search;
mod stat;
mod sweep;
mod target;
mod tune;
mod weights;

pub use advise::{
    Advice, Advise, Briefing, Circumstance, Command, Habit, Lineup, Mark, SeatHabits, Tactic, Tip, TurnTactic,
};
pub use axis::Axis;
pub use balance::{BalanceFight, BalanceShips, Balanced, Benchmark, Rebalanced, Way};
pub use compare::{ChangedValue, Compare, Comparison, Contrast};
pub use metric::{Metric, Objective, Sense};
pub use optimize::{Optimize, Optimized, PolicyLine, Rival, SeatPolicy};
pub use outfit::{Budget, Cost, ItemFilter, Outfit, Outfitted, PurchaseSet, SKILL_XP, TALENT_XP};
pub use paired::{Call, Difference};
pub use rate::{
    BookLadder, BookRatings, Bout, Entrant, Field, Flag, Ladder, LadderEntry, Leg, Matchup, Peer, Placing, PriceLine,
    PriceVerdict, Rate, RateBooks, Rated, RatingOptions, Ratings, SCALE, TieWorth, Trial, USUAL_CREW,
};
pub use refusal::{Problem, Refusal};
pub use stat::{Stat, StatKind};
pub use sweep::{Figure, Point, Sweep, Swept};
pub use target::{Relation, Target};
pub use tune::{Candidate, Reach, Role, Tune, Tuned};
pub use weights::{Weigh, WeighClass, Weight, Weights};

use crate::rules::Side;
use crate::runner::{Precision, Progress};
use crate::scenario::{Scenario, Ship, Warning};
use crate::text::Diagnostic;

/// A balance command whose input has been checked, so that all that is left is to run the fights.
pub trait Study {
    type Answer;

    /// The name of the folder that its results go in.
    fn id(&self) -> &str {
        self.scenarios().last().map_or("study", |scenario| scenario.id())
    }

    /// The fights for each figure, for a user who names no number.
    fn default_trials(&self) -> u64;

    /// About how many fights it takes in all.
    fn fights(&self, trials: u64) -> u64;

    /// The user's scenarios that it is made from.
    fn scenarios(&self) -> Vec<&Scenario> {
        Vec::new()
    }

    /// What the user should see before the fights. It may hold repeats.
    fn warnings(&self) -> Vec<&Diagnostic<Warning>> {
        self.scenarios().into_iter().flat_map(Scenario::warnings).collect()
    }

    fn run(self, effort: Effort<'_>) -> Result<Self::Answer, Refusal>;
}

/// How many fights each figure gets.
#[derive(Clone, Copy)]
pub struct Effort<'p> {
    /// With a `precision`, this is only the upper limit.
    pub trials: u64,
    pub precision: Option<Precision>,
    pub progress: Progress<'p>,
}

impl Effort<'_> {
    /// The most trials that it can take. A precision needs the most when the fight is even.
    pub fn most_trials(self) -> u64 {
        self.precision.map_or(self.trials, |precision| precision.most_trials(self.trials))
    }

    /// The numbers of fights after which the precision is tested. The run ends at the last.
    fn stops(self) -> Vec<u64> {
        if self.precision.is_some() { Precision::stops(self.trials).collect() } else { vec![self.trials] }
    }
}

/// The heading of an answer: what was studied, and with which seed and number of fights.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub id: String,
    /// The file's title, else its id.
    pub title: String,
    pub seed: u64,
    /// Fights for each figure.
    pub trials: u64,
}

impl Sample {
    fn of(scenario: &Scenario, trials: u64) -> Self {
        let id = scenario.id();
        Self { id: id.to_owned(), title: scenario.title().unwrap_or(id).to_owned(), seed: scenario.seed(), trials }
    }
}

/// The first fight number of a batch of fights. Batches never overlap, so each has fresh dice. Batch 0 is that of `run`.
fn batch_start(number: u64) -> u64 {
    const { assert!(crate::scenario::MAX_TRIALS < 1 << 40) };
    (number << 40) + 1
}

/// The scenario's trials, cut down for a large battle to a round number at which trials × turns per round ≤ `turns`.
fn trials_within(scenario: &Scenario, turns: u64) -> u64 {
    let affordable = turns / scenario.encounter().turns_per_round().max(1) as u64;
    let round = Precision::stops(turns).take_while(|&count| count <= affordable).last();
    scenario.trials().min(round.unwrap_or(1_000))
}

/// A ship's battery crews share one policy and one set of habits, so the first of them stands for them all.
fn leading_seat(ship: &Ship, seat: usize) -> usize {
    (0..seat).find(|&other| ship.mans_a_battery(other) && ship.mans_a_battery(seat)).unwrap_or(seat)
}

/// `pilot`, `batteries`, or another crew member's name.
fn seat_name(ship: &Ship, seat: usize) -> &str {
    if ship.mans_a_battery(seat) { "batteries" } else { ship.crew[seat].name.as_str() }
}

/// The side that `--side` names.
pub fn side_named(scenario: &Scenario, name: &str) -> Result<Side, Refusal> {
    let sides = &scenario.encounter().sides;
    let side = Side::BOTH.into_iter().find(|&side| sides[side].name.is(name));
    side.ok_or_else(|| Refusal::unknown("side", name, sides.0.iter().map(|faction| &faction.name)))
}

/// The entry that `--ship` names.
fn entry_named(scenario: &Scenario, name: &str) -> Result<usize, Refusal> {
    let ships = &scenario.encounter().ships;
    let entry = ships.iter().position(|ship| ship.name.is(name));
    entry.ok_or_else(|| Refusal::unknown("ship", name, ships.iter().map(|ship| &ship.name)))
}
