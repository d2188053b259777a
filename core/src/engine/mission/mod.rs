//! What a fight is about, and what surrounds it: goals, chases, terrain, arrivals and later sorties.

pub mod carry_over;
pub mod chase;
pub mod goals;
pub mod objectives;
pub mod race;
pub mod reinforcements;
pub mod sorties;
pub mod start;
pub mod terrain;
