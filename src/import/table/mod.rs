//! Entries whose figures stand under headings: rows of a table, and JSON objects.

pub mod adversaries;
pub mod characters;
pub mod flat_json;
pub mod ships;
