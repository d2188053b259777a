//! Seeds, threads and blocks of fights. Fights are numbered from 1, and each depends only on the seed and its number.

mod blocks;
mod precision;
mod replay;
mod run;

pub use blocks::{Progress, fight_block, fold_blocks, no_progress};
pub use precision::Precision;
pub use replay::{find_fight, narrate};
pub use run::{run, tally};
