//! A whole run.

use std::convert::Infallible;
use std::io::{self, Write};
use std::ops::Range;

use super::blocks::{count_lines, waves};
use super::{Precision, Progress, fight_block, fold_blocks, no_progress};
use crate::engine::{Ending, Observer, State};
use crate::pilot::Plan;
use crate::scenario::Scenario;
use crate::stats::{Record, Results, Sorties, TACTICS_FIGHTS, Tallies, Tally};

/// Adds the text for one fight, which has this number.
pub type Describe<'d> = &'d (dyn Fn(u64, Record<'_, '_>, &mut Vec<u8>) + Sync);

impl Scenario {
    /// Fights [`Self::trials`] fights on every core. The results are the same for any number of threads.
    pub fn run(&self) -> Results {
        run(self, None, &no_progress)
    }
}

/// With a `precision`, the scenario's trials are only the most that it may take.
pub fn run(scenario: &Scenario, precision: Option<Precision>, progress: Progress<'_>) -> Results {
    let count = |plan: &Plan<'_>, fights| Ok::<_, Infallible>(count(plan, scenario.seed(), fights, None, progress).0);
    let Ok(results) = run_in_stages(scenario, precision, progress, count);
    results
}

/// As [`run`], and writes each fight to `out` in order. Only a few blocks' text is held at a time.
pub fn run_and_describe(
    scenario: &Scenario,
    precision: Option<Precision>,
    progress: Progress<'_>,
    describe: Describe<'_>,
    out: &mut dyn Write,
) -> io::Result<Results> {
    run_in_stages(scenario, precision, progress, |plan, fights| {
        waves(fights, plan.turns_per_round()).try_fold(Tallies::new(plan.encounter, plan.pilots()), |so_far, wave| {
            let (more, texts) = count(plan, scenario.seed(), wave, Some(describe), progress);
            texts.iter().try_for_each(|text| out.write_all(text))?;
            Ok(so_far.merge(more))
        })
    })
}

/// Any part of a run. The tallies of the parts add up to that of the whole.
pub fn tally(scenario: &Scenario, fights: Range<u64>, progress: Progress<'_>) -> Tallies {
    count(&scenario.plan(progress), scenario.seed(), fights, None, progress).0
}

fn run_in_stages<E>(
    scenario: &Scenario,
    precision: Option<Precision>,
    progress: Progress<'_>,
    mut count: impl FnMut(&Plan<'_>, Range<u64>) -> Result<Tallies, E>,
) -> Result<Results, E> {
    let plan = scenario.plan(progress);
    let Some(precision) = precision else {
        return Ok(Results::new(scenario.clone(), count(&plan, 1..scenario.trials() + 1)?));
    };
    let mut so_far = Tallies::new(scenario.encounter(), plan.pilots());
    for stop in Precision::stops(scenario.trials()) {
        let more = count(&plan, so_far.fights() + 1..stop + 1)?;
        so_far = so_far.merge(more);
        // More fights do nothing for the luck of practice, so this goes by the dice alone.
        let whole = so_far.whole();
        let mut wins = plan.encounter.win_chances().filter_map(|win| whole.estimate(plan.encounter, win));
        if wins.all(|win| precision.is_met_by(win)) {
            break;
        }
    }
    Ok(Results::new(scenario.clone(), so_far))
}

/// The tallies of these fights, and with `describe` their text, in order.
fn count(
    plan: &Plan<'_>,
    seed: u64,
    fights: Range<u64>,
    describe: Option<Describe<'_>>,
    progress: Progress<'_>,
) -> (Tallies, Vec<Vec<u8>>) {
    let add_block = |(tallies, texts): &mut (Tallies, Vec<Vec<u8>>), block: Range<u64>| {
        for (pilot, fights) in plan.shares(block.clone()) {
            let (tally, first_uncounted) =
                (&mut tallies.0[pilot], (TACTICS_FIGHTS + 1).clamp(fights.start, fights.end));
            let mut tactics = std::mem::take(&mut tally.tactics);
            let mut fight = |observer: &mut dyn Observer| {
                count_lines(plan, seed, fights.start..first_uncounted, observer, Some(&mut tactics.0));
                fight_block(plan, seed, first_uncounted..fights.end, observer);
            };
            if describe.is_some() || plan.next().is_some() {
                let (number, sorties) = (fights.start, Sorties::default());
                let mut observer = RecordCounter { tally, sorties, describe, number, text: Vec::new() };
                fight(&mut observer);
                texts.extend(describe.map(|_| observer.text));
            } else {
                fight(tally);
            }
            tally.tactics = tactics;
        }
        progress(block.end - block.start);
    };
    let empty = || (Tallies::new(plan.encounter, plan.pilots()), Vec::new());
    fold_blocks(fights, plan.turns_per_round(), empty, add_block, |(tallies, mut texts), (more, later)| {
        texts.extend(later);
        (tallies.merge(more), texts)
    })
}

/// Counts fights by their records, which cover the whole of a chain, and may describe each.
struct RecordCounter<'d> {
    tally: &'d mut Tally,
    sorties: Sorties,
    describe: Option<Describe<'d>>,
    /// Of the fight that is under way.
    number: u64,
    text: Vec<u8>,
}

impl Observer for RecordCounter<'_> {
    fn fights_end(&mut self, state: &State<'_>) {
        self.tally.fights_end(state);
    }

    fn round_ends(&mut self, state: &State<'_>) {
        if state.encounter().next.is_some() { self.sorties.round_ends(state) } else { self.tally.round_ends(state) }
    }

    fn next_sortie(&mut self) -> Option<&mut dyn Observer> {
        self.sorties.next_sortie()
    }

    fn fight_ends(&mut self, state: &State<'_>, ending: Ending) {
        let run = self.sorties.finish(state, ending);
        let record = Record::new(state, ending, run.as_ref());
        self.tally.count(record);
        self.describe.into_iter().for_each(|describe| describe(self.number, record, &mut self.text));
        self.number += 1;
    }
}
