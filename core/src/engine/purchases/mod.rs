//! What symbols buy without a talent, a quality or a house rule.

pub mod called_shots;
pub mod critical_hit;
pub mod extra_hit;
pub mod flying;
pub mod mishaps;
pub mod pending_dice;
