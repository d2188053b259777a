//! Integer tallies that add together, and the estimates and intervals that come of them.

mod breakdown;
mod chain;
mod confidence;
mod custom;
mod difficulty;
mod estimate;
pub mod experts;
pub mod quantile;
mod record;
mod results;
mod sums;
mod tactics;
mod tallies;
mod tally;

pub use chain::Sorties;
pub use confidence::Confidence;
pub use difficulty::{Difficulty, party, unclear_objective};
pub use estimate::Estimate;
pub use experts::with_experts;
pub use record::{EachRecord, Record};
pub use results::{Results, RoundState, TacticRow};
pub use sums::Moments;
pub use tactics::{TACTICS_FIGHTS, Tactics};
pub use tallies::Tallies;
pub use tally::Tally;
