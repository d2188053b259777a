//! Limits on the size of a scenario. Those on most single values are in the [`format`](super).

use std::ops::RangeInclusive;

use crate::rules::Quality;

pub const SHIP_ENTRIES: usize = 200;
pub const SHIPS_A_SIDE: usize = 1_000;
pub const MOUNTS: usize = 20_000;
pub const CREW: usize = 10_000;
pub const SPECIAL_RULES: usize = 60_000;
/// House rules and hazards that are on.
pub const TABLE_RULES: usize = 200;
pub const WEAPONS_A_SHIP: usize = 100;
pub const CREW_ENTRIES_A_SHIP: usize = 100;
/// Of a policy's lists, and of any other.
pub const LINES: usize = 200;
pub const PARAMS: usize = 200;
pub const METRICS: usize = 200;
pub const VARIANTS: usize = 100;
/// Weapons and crew members of ship entries, counted again for each variant.
pub const VARIANT_PARTS: usize = 100_000;
/// Of policy lines, likewise.
pub const VARIANT_POLICY_MEGABYTES: usize = 4;
/// Of each kind, in one file.
pub const CATALOGUE_ENTRIES: usize = 5_000;
pub const BASE_DEPTH: usize = 32;
/// The TOML parser's own.
pub const TOML_DEPTH: usize = 80;
pub const SORTIES: usize = 20;
pub const TASKS: usize = 50;
pub const INCLUDE_DEPTH: usize = 16;
pub const FILES: usize = 200;
/// Keys and values in all the files of one scenario.
pub const VALUES: usize = 400_000;
/// Of all the files of one scenario.
pub const MEGABYTES: usize = 8;
/// Of the lines of all policies, counted again for each policy in use.
pub const POLICY_MEGABYTES: usize = 2;
/// Errors reported, and warnings.
pub const MESSAGES: usize = 100;

// The figures of classes, weapons and characters, which imports are held to as well.
pub const SILHOUETTE: RangeInclusive<i64> = 0..=20;
pub const SPEED: RangeInclusive<i64> = 0..=10;
pub const HANDLING: RangeInclusive<i64> = -10..=10;
pub const DEFENSE: RangeInclusive<i64> = 0..=10;
pub const ARMOR: RangeInclusive<i64> = 0..=100;
pub const THRESHOLD: RangeInclusive<i64> = 1..=10_000;
pub const MASSIVE: RangeInclusive<i64> = 0..=20;
pub const PRICE: RangeInclusive<i64> = 0..=1_000_000_000_000_000;
pub const HARD_POINTS: RangeInclusive<i64> = 0..=100;
pub const CREW_SIZE: RangeInclusive<i64> = 0..=100_000_000;
pub const DAMAGE: RangeInclusive<i64> = 0..=1_000;
pub const CRIT: RangeInclusive<i64> = 0..=20;
pub const WEAPON_COUNT: RangeInclusive<i64> = 1..=500;
pub const AMMO: RangeInclusive<i64> = 0..=10_000;
pub const CHARACTERISTIC: RangeInclusive<i64> = 1..=10;
pub const TALENT_RANKS: u8 = 20;
pub const FORCE_RATING: RangeInclusive<i64> = 0..=10;
pub const SKILL: RangeInclusive<i64> = 0..=10;

pub fn ranks(quality: Quality) -> RangeInclusive<i64> {
    0..=quality.entry().max_ranks.unwrap_or(1).into()
}
