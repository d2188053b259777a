//! A whole run.

use std::ops::Range;

use super::blocks::count_lines;
use super::{Precision, Progress, fight_block, fold_blocks, no_progress};
use crate::rules::Side;
use crate::scenario::{Measure, Scenario, SideMetric};
use crate::stats::{Results, TACTICS_FIGHTS, Tallies};

impl Scenario {
    /// Fights [`Self::trials`] fights on every core. The results are the same for any number of threads.
    pub fn run(&self) -> Results {
        run(self, None, &no_progress)
    }
}

/// With a `precision`, the scenario's trials are only the most that it may take.
pub fn run(scenario: &Scenario, precision: Option<Precision>, progress: Progress<'_>) -> Results {
    let Some(precision) = precision else {
        return Results::new(scenario.clone(), tally(scenario, 1..scenario.trials() + 1, progress));
    };
    let mut so_far = Tallies::new(scenario.encounter(), scenario.plan(progress).pilots());
    for stop in Precision::stops(scenario.trials()) {
        let more = tally(scenario, so_far.fights() + 1..stop + 1, progress);
        so_far = so_far.merge(more);
        // More fights do nothing for the luck of practice, so this goes by the dice alone.
        let whole = so_far.whole();
        let win = |side| whole.estimate(scenario.encounter(), Measure::Side(side, SideMetric::Win));
        if Side::BOTH.into_iter().filter_map(win).all(|win| precision.is_met_by(win)) {
            break;
        }
    }
    Results::new(scenario.clone(), so_far)
}

/// Any part of a run. The tallies of the parts add up to that of the whole.
pub fn tally(scenario: &Scenario, fights: Range<u64>, progress: Progress<'_>) -> Tallies {
    let plan = scenario.plan(progress);
    let count = |tallies: &mut Tallies, block: Range<u64>| {
        for (pilot, fights) in plan.shares(block.clone()) {
            let (tally, unfollowed) = (&mut tallies.0[pilot], (TACTICS_FIGHTS + 1).clamp(fights.start, fights.end));
            let mut tactics = std::mem::take(&mut tally.tactics);
            count_lines(&plan, scenario.seed(), fights.start..unfollowed, tally, Some(&mut tactics.0));
            tally.tactics = tactics;
            fight_block(&plan, scenario.seed(), unfollowed..fights.end, tally);
        }
        progress(block.end - block.start);
    };
    let empty = || Tallies::new(scenario.encounter(), plan.pilots());
    fold_blocks(fights, plan.turns_per_round(), empty, count, Tallies::merge)
}
