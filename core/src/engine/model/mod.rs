//! What never changes in a fight: the encounter, and all that can be worked out from it beforehand.

pub mod encounter;
pub mod hooks;
pub mod seat;
pub mod setup;
