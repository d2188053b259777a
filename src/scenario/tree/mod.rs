//! Files and settings, parsed and merged into one tree whose values know their places.

pub mod files;
pub mod node;
pub mod parse;
pub mod setting;
