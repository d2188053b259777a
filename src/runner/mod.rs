//! Seeds, threads and blocks of fights. Fights are numbered from 1, and each depends only on the seed and its number.

mod blocks;
mod exemplars;
mod join;
mod practice;
mod precision;
mod replay;
mod run;
mod shard;
mod share;

pub use blocks::{Progress, fight_block, fold_blocks, no_progress};
pub use exemplars::Exemplars;
pub use join::{Join, JoinError};
pub use practice::{adapt, practise};
pub use precision::Precision;
pub use replay::{find_fight, replay, replay_in_parts, sorties_flown};
pub use run::{run, run_and_describe, tally};
pub use shard::{Grid, Part, Shard, ShardError};
pub use share::Share;
