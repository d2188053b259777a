//! The order of play: rounds, initiative, turns, and the checks and prices of what is done in them.

pub mod checks;
pub mod costs;
pub mod destiny;
pub mod fight;
pub mod initiative;
pub mod skip;
pub mod spending;
pub mod step;
pub mod turn;
