//! Stat blocks, and this program's own TOML.

pub mod own_toml;
mod sheet;
pub mod stat_block;
mod stat_line;
