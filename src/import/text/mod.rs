//! Stat blocks, and this program's own TOML.

pub mod own_toml;
pub mod stat_block;
pub mod stat_line;
