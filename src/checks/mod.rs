//! Holds results against `expect` lines, baselines and bands, and says what passed.

mod baseline;
mod batch;
mod change;
pub mod findings;
pub mod gate;
pub mod junit;
mod points;
pub mod rate_gate;
mod ratings;
pub mod run_warnings;
pub mod sweep_gate;
mod verdict;

pub use baseline::{Baseline, Earlier, EarlierRun};
pub use batch::{AgainstBaseline, Batch, Judged, Reject, Scope};
pub use change::{ChanceChange, Tolerance};
pub use points::parse_points;
pub use ratings::{Band, EarlierRatings, OtherTerms, Terms, class_name};
pub use verdict::{Expected, Verdict};
