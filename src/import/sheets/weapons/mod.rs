//! A ship's weapons, from their figures or from their names.

pub mod line;
pub mod mounts;
pub mod names;
pub mod sheet;
pub mod stock;
