//! One fight's results.

use crate::engine::{FightMetric, Measure, Observer, ShipMetric, SideMetric, State, Unit, Verdict};

/// A finished fight, to be asked for any [`Measure`].
#[derive(Clone, Copy)]
pub struct Record<'s> {
    pub state: &'s State<'s>,
    pub verdict: Verdict,
}

impl Record<'_> {
    /// As a whole number: for a ship entry, the total over its ships.
    pub fn total(&self, measure: Measure) -> u64 {
        let sum = |metric: ShipMetric, counts: &dyn Fn(&Unit<'_>) -> bool| {
            let units = self.state.units.iter().filter(|unit| counts(unit));
            units.map(|unit| u64::from(ShipMetric::totals(self.state, unit)[metric as usize])).sum()
        };
        match measure {
            Measure::Fight(FightMetric::Rounds) => self.state.round.into(),
            Measure::Fight(FightMetric::Draw) => (self.verdict == Verdict::Draw).into(),
            Measure::Fight(FightMetric::Timeout) => (self.verdict == Verdict::Timeout).into(),
            Measure::Custom(index) => {
                self.state.encounter().metrics[index].1.holds(&|&measure| self.value(measure)).into()
            }
            Measure::Side(side, SideMetric::Win) => (self.verdict == Verdict::Won(side)).into(),
            Measure::Side(side, SideMetric::ShipsLost) => sum(ShipMetric::Lost, &|unit| unit.side == side),
            Measure::Side(side, SideMetric::AnyLost) => self.total(Measure::Side(side, SideMetric::ShipsLost)).min(1),
            Measure::Ship(entry, metric) => sum(metric, &|unit| usize::from(unit.entry) == entry),
        }
    }

    /// As results give it: for a ship entry, per ship. `hull_trauma_if_survived` is NaN if none did, so that no
    /// comparison with it holds.
    pub fn value(&self, measure: Measure) -> f64 {
        let per = match measure {
            Measure::Ship(entry, ShipMetric::HullTraumaIfSurvived) => {
                self.total(Measure::Ship(entry, ShipMetric::Survived))
            }
            _ => measure.ships(self.state.encounter()),
        };
        self.total(measure) as f64 / per as f64
    }
}

/// Hands each finished fight to a function.
pub struct EachRecord<'f>(pub &'f mut dyn FnMut(Record<'_>));

impl Observer for EachRecord<'_> {
    fn fight_ends(&mut self, state: &State<'_>, verdict: Verdict) {
        (self.0)(Record { state, verdict });
    }
}
