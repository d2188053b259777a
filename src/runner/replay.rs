//! Single fights: finding one, and telling it.

use std::ops::Range;

use rayon::prelude::*;

use super::blocks::blocks;
use super::{Progress, fight_block};
use crate::engine::Log;
use crate::pilot::Plan;
use crate::scenario::Scenario;
use crate::stats::{EachRecord, Record};

/// Fight `number` of the run with this seed, blow by blow, as far as the log will keep it.
pub fn replay(plan: &Plan<'_>, seed: u64, number: u64, mut log: Log) -> Log {
    fight_block(plan, seed, number..number + 1, &mut log);
    log
}

/// The first of these `fights` that is `wanted`.
pub fn find_fight(
    scenario: &Scenario,
    fights: Range<u64>,
    wanted: impl Fn(Record<'_, '_>) -> bool + Sync,
    progress: Progress<'_>,
) -> Option<u64> {
    let plan = scenario.plan(progress);
    blocks(fights, plan.turns_per_round()).by_exponential_blocks().find_map_first(|block| {
        let (mut number, mut found) = (block.start, None);
        let mut look = |record: Record<'_, '_>| {
            found = found.or_else(|| wanted(record).then_some(number));
            number += 1;
        };
        fight_block(&plan, scenario.seed(), block.clone(), &mut EachRecord::new(&mut look));
        progress(block.end - block.start);
        found
    })
}
