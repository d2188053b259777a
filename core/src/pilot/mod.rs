//! Those who make the choices that the engine offers.

mod chain;
mod expert;
mod plan;
mod script;

pub use expert::{Experts, Length, PILOTS, Practice, Style, Topic};
pub use plan::{Plan, shares, with_dice};
pub use script::LineCounts;
