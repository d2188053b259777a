//! Limits on the size of a scenario. Those on single values are in the [`format`](super::format).

pub const SHIP_ENTRIES: usize = 200;
pub const SHIPS_A_SIDE: usize = 1_000;
pub const MOUNTS: usize = 20_000;
pub const CREW: usize = 10_000;
pub const WEAPONS_A_SHIP: usize = 100;
pub const CREW_ENTRIES_A_SHIP: usize = 100;
/// Of a policy's lists, and of any other.
pub const LINES: usize = 200;
pub const PARAMS: usize = 200;
pub const METRICS: usize = 200;
pub const VARIANTS: usize = 100;
/// Of each kind, in one file.
pub const CATALOGUE_ENTRIES: usize = 5_000;
pub const BASE_DEPTH: usize = 32;
pub const INCLUDE_DEPTH: usize = 16;
pub const FILES: usize = 200;
/// Of all the files of one scenario.
pub const MEGABYTES: usize = 8;
/// Errors reported, and warnings.
pub const MESSAGES: usize = 100;
