//! The dice, the rules and the pilots of `dogfight`. Nothing here is stable: programs should use that crate.
//!
//! This is a crate of its own so that it can be compiled as one unit, which is what makes fights fast, while the rest of
//! the program is compiled in parts beside it.

#![forbid(unsafe_code)]

pub mod dice;
pub mod engine;
pub mod pilot;
pub mod policy;
pub mod rules;
#[cfg(test)]
mod testing;
pub mod text;
