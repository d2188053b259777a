//! Integer tallies that add together, and the estimates and intervals that come of them.

mod estimate;
mod record;
mod results;
mod sums;
mod tactics;
mod tally;

pub use estimate::{Confidence, Estimate};
pub use record::{EachRecord, Record};
pub use results::{Bins, Results, RoundState, TacticRow};
pub use sums::Moments;
pub use tactics::{LineByLine, TACTICS_FIGHTS, Tactics};
pub use tally::Tally;
