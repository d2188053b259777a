//! Shares fights among threads.

use std::ops::Range;

use rayon::prelude::*;

use crate::engine::Observer;
use crate::pilot::{LineCounts, Plan, with_dice};

/// Is called with the number of fights just finished, from any thread. During practice it is called with 0.
pub type Progress<'p> = &'p (dyn Fn(u64) + Sync);

pub fn no_progress(_fights: u64) {}

/// A block takes a few milliseconds: long enough to hide its set-up, short enough to share out evenly.
const TURNS_PER_BLOCK: usize = 16_384;
const MOST_BLOCKS_IN_A_WAVE: usize = 128;

/// Fights these fights on this thread.
pub fn fight_block(plan: &Plan<'_>, seed: u64, fights: Range<u64>, observer: &mut dyn Observer) {
    count_lines(plan, seed, fights, observer, None);
}

/// As [`fight_block`], and counts how often each line of a policy ran.
pub(super) fn count_lines(
    plan: &Plan<'_>,
    seed: u64,
    fights: Range<u64>,
    observer: &mut dyn Observer,
    counts: Option<&mut [LineCounts]>,
) {
    if !fights.is_empty() {
        with_dice(seed, |dice| plan.fight(fights, dice, observer, counts));
    }
}

fn block_size(turns_per_round: usize) -> u64 {
    (TURNS_PER_BLOCK / turns_per_round.max(1)).max(1) as u64
}

/// The fights in order, in parts of a few blocks for each thread.
pub(super) fn waves(fights: Range<u64>, turns_per_round: usize) -> impl Iterator<Item = Range<u64>> {
    let size = block_size(turns_per_round) * (4 * rayon::current_num_threads()).min(MOST_BLOCKS_IN_A_WAVE) as u64;
    fights.clone().step_by(size as usize).map(move |start| start..fights.end.min(start + size))
}

pub(super) fn blocks(fights: Range<u64>, turns_per_round: usize) -> impl IndexedParallelIterator<Item = Range<u64>> {
    let fair_share = (fights.end - fights.start).div_ceil(rayon::current_num_threads() as u64);
    let size = block_size(turns_per_round).min(fair_share).max(1);
    let count = (fights.end - fights.start).div_ceil(size) as usize;
    (0..count).into_par_iter().map(move |block| {
        let start = fights.start + block as u64 * size;
        start..fights.end.min(start + size)
    })
}

/// Adds up what `count` finds in each block of `fights`, on every thread of the current pool.
/// The result is the same for any threads as long as `merge` is exact, as sums of integers are.
pub fn fold_blocks<T: Send>(
    fights: Range<u64>,
    turns_per_round: usize,
    empty: impl Fn() -> T + Sync + Send,
    count: impl Fn(&mut T, Range<u64>) + Sync + Send,
    merge: impl Fn(T, T) -> T + Sync + Send,
) -> T {
    let add_block = |mut sum, block| {
        count(&mut sum, block);
        sum
    };
    blocks(fights, turns_per_round).fold(&empty, add_block).reduce_with(merge).unwrap_or_else(&empty)
}
