//! Actors of Foundry VTT's `starwarsffg` system.

pub mod actor;
pub mod effects;
