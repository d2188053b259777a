//! Lets an encounter's experts practise before its fights.

use super::Progress;
use crate::engine::{Ending, Measure, SideMetric, SortieMetric, State};
use crate::pilot::{Experts, Length, Plan, Practice};
use crate::rules::Side;
use crate::scenario::Scenario;
use crate::stats::Record;

/// Experts for all the `plans`, which differ only in their starting range.
pub fn practise(plans: &[Plan<'_>], seed: u64, length: Length, progress: Progress<'_>) -> Experts {
    Practice { plans, earlier: &[], seed, length, succeeded: &succeeded, progress: &|| progress(0) }.run()
}

/// The `experts` of another version of the encounter keep their habits, and practise only the choices that are new.
pub fn adapt(experts: &Experts, plans: &[Plan<'_>], seed: u64, length: Length, progress: Progress<'_>) -> Experts {
    Practice { plans, earlier: &[], seed, length, succeeded: &succeeded, progress: &|| progress(0) }.adapt(experts)
}

impl Scenario {
    /// A plan whose experts, if it has any, have practised. The scenario and its clones practise only once.
    pub(crate) fn plan(&self, progress: Progress<'_>) -> Plan<'_> {
        let plan = Plan::new(self.encounter());
        let anew = || practise(std::slice::from_ref(&plan), self.seed(), Length::Full, progress);
        // Practice runs on Rayon's pool, so doing it inside `get_or_init` could deadlock.
        let experts = self.experts().get().cloned().unwrap_or_else(anew);
        plan.with(self.experts().get_or_init(|| experts).clone())
    }
}

fn succeeded(state: &State<'_>, ending: Ending, side: Side) -> bool {
    // `plays_for` may name the metrics of later sorties, which the state holds by now.
    let record = Record::new(state, ending, None);
    match &state.encounter().sides[side].plays_for {
        Some((_, condition)) => condition.holds(&|&measure| record.value(measure)),
        // Practice may cut a chain short, so this goes by the last sortie that was flown.
        None => match state.sorties.borrow().last().zip(state.encounter().next.as_ref()) {
            Some((last, next)) if next.side.0 == side => last[SortieMetric::Win as usize] == 1,
            _ => record.value(Measure::Side(side, SideMetric::Win)) == 1.0,
        },
    }
}
