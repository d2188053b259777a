//! The pilot who learns a scenario in practice fights.
//!
//! Each decision is among the `choices` that the rules allow. A choice's score is its `weights` times the `features` of
//! the moment. Real fights take the top score. In `practice` the `pilot` draws from the softmax, and the `learner`
//! moves the weights toward what did better than the `baseline` expected.

mod baseline;
mod choices;
mod critic;
mod decision;
mod features;
mod learner;
mod pilot;
mod practice;
mod styles;
mod training;
mod transfer;
mod turn_features;
mod weights;

pub use choices::Choices;
pub use decision::Decider;
pub use pilot::ExpertPilot;
pub use practice::{Experts, Length, PILOTS, Practice};
