//! What a fight tells those who watch it. No rule depends on any of this.

pub mod counters;
pub mod event;
pub mod log;
pub mod measure;
