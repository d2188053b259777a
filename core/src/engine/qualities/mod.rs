//! The weapon qualities that need code. The rest are entries in `rules/quality.rs`.

pub mod blast;
pub mod burn;
pub mod guided;
pub mod hampering;
pub mod prepare;
pub mod tractor;

/// For those that nobody chooses.
pub use tractor::add_hooks;
