//! A whole run.

use std::ops::Range;

use super::{Progress, fight_block, fold_blocks, no_progress};
use crate::engine::Plan;
use crate::scenario::Scenario;
use crate::stats::{LineByLine, Results, TACTICS_FIGHTS, Tally};

impl Scenario {
    /// Fights [`Self::trials`] fights on every core. The results are the same for any number of threads.
    pub fn run(&self) -> Results {
        run(self, &no_progress)
    }
}

pub fn run(scenario: &Scenario, progress: Progress<'_>) -> Results {
    Results::new(scenario.clone(), tally(scenario, 1..scenario.trials() + 1, progress))
}

/// Any part of a run. The tallies of the parts add up to that of the whole.
pub fn tally(scenario: &Scenario, fights: Range<u64>, progress: Progress<'_>) -> Tally {
    let plan = Plan::new(scenario.encounter());
    let count = |tally: &mut Tally, block: Range<u64>| {
        let unfollowed = (TACTICS_FIGHTS + 1).clamp(block.start, block.end);
        fight_block(&plan, scenario.seed(), block.start..unfollowed, LineByLine(tally));
        fight_block(&plan, scenario.seed(), unfollowed..block.end, tally);
        progress(block.end - block.start);
    };
    fold_blocks(fights, plan.turns_per_round(), || Tally::new(scenario.encounter()), count, Tally::merge)
}
