//! How much an import takes on. Each is far above real use, and keeps a refusal quick and small.

pub use crate::scenario::limits::{
    AMMO, ARMOR, CHARACTERISTIC, CREW_ENTRIES_A_SHIP, CREW_SIZE, CRIT, DAMAGE, DEFENSE, HANDLING, HARD_POINTS, MASSIVE,
    PRICE, SILHOUETTE, SKILL, SPEED, THRESHOLD, WEAPON_COUNT, ranks,
};
use crate::scenario::limits::{CATALOGUE_ENTRIES, WEAPONS_A_SHIP};

/// One XML or JSON file, a part of a workbook, or the text of its cells; also the packed bytes that are read from one
/// zip.
pub const FILE_BYTES: u64 = 16 << 20;
/// One table, or one text of stat blocks.
pub const TEXT_BYTES: u64 = 2 << 20;
/// In one text or one pack; also the things that one import skips.
pub const LINES: usize = 100_000;
/// All the files that one import reads, once unpacked.
pub const UNPACKED_BYTES: u64 = 64 << 20;
/// In one folder or zip, of any kind.
pub const FILES: usize = 50_000;
/// Of folders, XML elements and JSON values.
pub const NESTING: usize = 64;
/// In one XML or JSON document.
pub const VALUES: usize = 400_000;
/// On one XML element.
pub const ATTRIBUTES: usize = 100;
/// In one table.
pub const COLUMNS: usize = 1_000;
/// That hold something, in one workbook.
pub const CELLS: usize = 200_000;
/// In an `.xls` workbook, from each sheet's corner to its last row and column.
pub const XLS_CELLS: usize = 1_000_000;
/// Ships and characters in one import, read or refused.
pub const ENTRIES: usize = CATALOGUE_ENTRIES;
/// On one ship; also the qualities on one weapon.
pub const WEAPONS: usize = WEAPONS_A_SHIP;
/// Beside one entry.
pub const NOTES: usize = 200;
