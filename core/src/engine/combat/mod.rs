//! Attacks, and the harm that they do.

pub mod attack;
pub mod collisions;
pub mod critical_hits;
pub mod damage;
mod difficulty;
pub mod reactions;
pub mod shot;
pub mod zones;
