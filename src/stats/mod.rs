//! Integer tallies that add together, and the estimates and intervals that come of them.

mod baseline;
mod batch;
mod breakdown;
mod change;
mod custom;
mod estimate;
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
pub use batch::{Batch, Comparison, Judged, Reject};
pub use change::{Change, Tolerance};
pub use estimate::{Confidence, Estimate};
pub use points::parse_points;
pub use ratings::{Band, EarlierRatings};
pub use record::{EachRecord, Record};
pub use results::{Results, RoundState, TacticRow};
pub use sums::Moments;
pub use tactics::{TACTICS_FIGHTS, Tactics};
pub use tallies::Tallies;
pub use tally::Tally;
pub use verdict::{Expected, Verdict};
