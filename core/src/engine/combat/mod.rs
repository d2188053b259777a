//! Attacks, and the harm that they do.

pub mod attack;
pub mod collisions;
pub mod critical_hits;
pub mod damage;
pub mod reactions;
pub mod shot;
pub mod zones;
