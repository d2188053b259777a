//! Files of OggDude's character generator, as XML or turned into JSON.

pub mod character;
pub mod data_sets;
pub mod definitions;
pub mod vehicle;
