//! Files of OggDude's character generator.

pub mod armory;
pub mod character;
pub mod data_sets;
pub mod vehicle;
