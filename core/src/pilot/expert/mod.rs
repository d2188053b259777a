//! The pilot who learns in practice fights where to depart from a script.
//!
//! At each decision a `guide`, which is an ordinary script, suggests one of the `choices` that the rules allow. A
//! choice's score is its `weights` times the `features` of the moment, less a handicap unless it is the suggestion. The
//! weights start at 0, so the `pilot` starts out as its guide. Real fights take the top score. In `training` it draws
//! from the softmax, and the `learner` moves the weights toward what did better than the `baseline` expected. `styles`
//! picks the guide.

mod baseline;
mod choices;
mod critic;
mod decision;
mod features;
mod guide;
mod learner;
mod pilot;
mod practice;
mod styles;
mod topic;
mod training;
mod transfer;
mod turn_features;
mod weights;

pub use choices::Choices;
pub use decision::Decider;
pub use pilot::ExpertPilot;
pub use practice::{Experts, Length, PILOTS, Practice};
pub use styles::Style;
pub use topic::Topic;
