//! Lets an encounter's experts practise before its fights.

use super::{Progress, no_progress};
use crate::engine::{Encounter, State, Verdict};
use crate::pilot::{Experts, Length, Plan, Practice};
use crate::rules::Side;
use crate::scenario::Scenario;
use crate::stats::Record;

/// A plan whose experts, if it has any, have practised.
pub fn practised<'e>(encounter: &'e Encounter, seed: u64, progress: Progress<'_>) -> Plan<'e> {
    let plan = Plan::new(encounter);
    let experts = practise(&plan, seed, Length::Full, progress);
    plan.with(experts)
}

impl Scenario {
    /// As [`practised`]. The scenario and its clones practise only once.
    pub(crate) fn plan(&self, progress: Progress<'_>) -> Plan<'_> {
        let plan = Plan::new(self.encounter());
        // Practice shares out its own work, so a thread that waited here for another could wait for itself.
        let experts =
            self.experts().get().cloned().unwrap_or_else(|| practise(&plan, self.seed(), Length::Full, progress));
        plan.with(self.experts().get_or_init(|| experts).clone())
    }

    /// For a quick estimate. Later plans get these experts.
    pub(super) fn practise_briefly(&self) {
        let experts = practise(&Plan::new(self.encounter()), self.seed(), Length::Brief, &no_progress);
        self.experts().get_or_init(|| experts);
    }
}

fn practise(plan: &Plan<'_>, seed: u64, length: Length, progress: Progress<'_>) -> Experts {
    Practice { plan, seed, length, succeeded: &succeeded, progress: &|| progress(0) }.run()
}

fn succeeded(state: &State<'_>, verdict: Verdict, side: Side) -> bool {
    match &state.encounter().sides[side].plays_for {
        Some((_, condition)) => condition.holds(&|&measure| Record { state, verdict }.value(measure)),
        None => verdict == Verdict::Won(side),
    }
}
