//! A quick estimate of what good play would change, to set beside a scripted run.

use super::{no_progress, run};
use crate::rules::Side;
use crate::scenario::{Scenario, Setting};
use crate::stats::{GoodPlay, Results};

/// An estimate's fights have about so many turns a round between them, within the limits below.
const TURNS: usize = 24_000;
const FIGHTS: std::ops::RangeInclusive<usize> = 400..=4000;

/// `None` if the scenario has experts of its own, or could not have any.
pub fn good_play(scenario: &Scenario, party: Side) -> Option<GoodPlay> {
    let encounter = Some(scenario.encounter()).filter(|it| !it.has_experts())?;
    let fights = (TURNS / encounter.turns_per_round()).clamp(*FIGHTS.start(), *FIGHTS.end()) / 100 * 100;
    let estimate = |path: String| -> Option<Results> {
        let scenario = scenario.with(&[Setting::new(path, "expert"), Setting::new("trials", fights)]).ok()?;
        scenario.practise_briefly();
        Some(run(&scenario, None, &no_progress))
    };
    let own = format!("sides.{}.play", encounter.sides[party].name);
    let (party, both) = rayon::join(|| estimate(own), || estimate("play".to_owned()));
    Some(GoodPlay { party: party?, both: both? })
}
