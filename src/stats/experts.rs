//! The luck of practice: how far a figure would move if other experts had practised the same fight.

use super::{Estimate, Tally};
use crate::engine::{Encounter, Measure};
use crate::rules::Side;

/// The four experts share a style of play, so they may agree closely where another seed would play otherwise. So their
/// fights count as no more than these. Seeds differ least in the chance to win, since that is what all practise for.
const MOST_FOR_A_WIN: u64 = 10_000;
const MOST_FOR_A_WIN_AGAINST_EXPERTS: u64 = 3_200;
const MOST_FOR_THE_REST: u64 = 60;

/// How many of these `fights` by experts count toward the measure's interval.
pub fn fights_that_count(fights: u64, encounter: &Encounter, measure: Measure) -> u64 {
    let has_experts = |side| encounter.seats().any(|it| it.ship.side == side && it.crew.policy.expert.is_some());
    fights.min(match encounter.win_chances().any(|win| win == measure) {
        true if Side::BOTH.into_iter().all(has_experts) => MOST_FOR_A_WIN_AGAINST_EXPERTS,
        true => MOST_FOR_A_WIN,
        false => MOST_FOR_THE_REST,
    })
}

/// Adds the luck of practice to an `estimate` from the fights of all the `pilots`. There are none without experts.
pub fn with_experts<'t>(
    estimate: Estimate,
    encounter: &Encounter,
    measure: Measure,
    pilots: impl Iterator<Item = &'t Tally> + Clone,
) -> Estimate {
    let values = pilots.clone().filter(|it| it.fights() > 0).filter_map(|it| it.estimate(encounter, measure));
    discounted(estimate, encounter, measure, pilots).with_luck_of_practice(values.map(|it| it.value()))
}

/// As well known as the fights that count would make it.
pub(super) fn discounted<'t>(
    estimate: Estimate,
    encounter: &Encounter,
    measure: Measure,
    pilots: impl Iterator<Item = &'t Tally>,
) -> Estimate {
    match pilots.map(Tally::fights).sum() {
        0 => estimate,
        fights => estimate.thinned(fights_that_count(fights, encounter, measure) as f64 / fights as f64),
    }
}
