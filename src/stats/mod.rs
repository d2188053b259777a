//! Integer tallies that add together, and the estimates and intervals that come of them.

mod baseline;
mod batch;
mod breakdown;
mod chain;
mod change;
mod confidence;
mod custom;
mod estimate;
mod experts;
mod points;
mod quantile;
mod ratings;
mod record;
mod results;
mod sums;
mod tactics;
mod tallies;
mod tally;
mod verdict;

pub use baseline::{Baseline, Earlier, EarlierRun};
pub use batch::{Batch, Comparison, Judged, Reject, Scope};
pub use chain::Sorties;
pub use change::{Change, Tolerance};
pub use confidence::Confidence;
pub use estimate::Estimate;
pub use experts::with_experts;
pub use points::parse_points;
pub use ratings::{Band, EarlierRatings, Terms, class_name};
pub use record::{EachRecord, Record};
pub use results::{Results, RoundState, TacticRow};
pub use sums::Moments;
pub use tactics::{TACTICS_FIGHTS, Tactics};
pub use tallies::Tallies;
pub use tally::Tally;
pub use verdict::{Expected, Verdict};
