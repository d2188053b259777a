//! Those who make the choices that the engine offers.

mod plan;
mod script;

pub use plan::Plan;
pub use script::LineCounts;
