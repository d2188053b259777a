//! One fight's results.

use strum::EnumCount;

use crate::engine::{FightMetric, Measure, Observer, ShipMetric, SideMetric, State, Verdict};

/// A finished fight, to be asked for any [`Measure`].
#[derive(Clone, Copy)]
pub struct Record<'s> {
    pub state: &'s State<'s>,
    pub verdict: Verdict,
}

impl Record<'_> {
    /// As a whole number: for a ship entry, the total over its ships.
    pub fn total(&self, measure: Measure) -> u64 {
        match measure {
            Measure::Fight(FightMetric::Rounds) => self.state.round.into(),
            Measure::Fight(FightMetric::Draw) => (self.verdict == Verdict::Draw).into(),
            Measure::Fight(FightMetric::Timeout) => (self.verdict == Verdict::Timeout).into(),
            Measure::Custom(index) => {
                self.state.encounter().metrics[index].1.holds(&|&measure| self.value(measure)).into()
            }
            Measure::Side(side, SideMetric::Win) => (self.verdict == Verdict::Won(side)).into(),
            Measure::Side(side, SideMetric::ShipsLost) => {
                let units = self.state.units.iter().filter(|unit| unit.side == side);
                units.map(|unit| u64::from(ShipMetric::totals(self.state, unit)[ShipMetric::Lost as usize])).sum()
            }
            Measure::Side(side, SideMetric::AnyLost) => self.total(Measure::Side(side, SideMetric::ShipsLost)).min(1),
            Measure::Ship(entry, metric) => self.totals(entry)[metric as usize].into(),
        }
    }

    /// A total and its weight. What results give is the sum of the one over the sum of the other, so the weight is 0
    /// in a fight that lacks the value.
    pub fn fraction(&self, measure: Measure) -> (i64, u64) {
        let weight = match measure {
            Measure::Ship(entry, ShipMetric::HullTraumaIfSurvived) => {
                self.total(Measure::Ship(entry, ShipMetric::Survived))
            }
            _ => measure.ships(self.state.encounter()),
        };
        (self.total(measure) as i64, weight)
    }

    /// The [fraction](Self::fraction) of each in turn. An entry's ships are added up once for all its measures in a row.
    pub fn for_each_fraction(&self, measures: &[Measure], mut take: impl FnMut(i64, u64)) {
        let (mut known, mut totals, mut ships) = (None, [0; ShipMetric::COUNT], 0);
        for &measure in measures {
            let (total, weight) = match measure {
                Measure::Ship(entry, metric) if metric != ShipMetric::HullTraumaIfSurvived => {
                    if known.replace(entry) != Some(entry) {
                        (totals, ships) = (self.totals(entry), measure.ships(self.state.encounter()));
                    }
                    (totals[metric as usize].into(), ships)
                }
                _ => self.fraction(measure),
            };
            take(total, weight);
        }
    }

    /// As results give it: for a ship entry, per ship. It is NaN in a fight that lacks it, so that no comparison holds.
    pub fn value(&self, measure: Measure) -> f64 {
        let (total, weight) = self.fraction(measure);
        total as f64 / weight as f64
    }

    /// By metric, over the entry's ships.
    fn totals(&self, entry: usize) -> [u32; ShipMetric::COUNT] {
        let units = &self.state.units[self.state.units.partition_point(|unit| usize::from(unit.entry) < entry)..];
        units.iter().take_while(|unit| usize::from(unit.entry) == entry).fold([0; ShipMetric::COUNT], |sums, unit| {
            let own = ShipMetric::totals(self.state, unit);
            std::array::from_fn(|metric| sums[metric] + own[metric])
        })
    }
}

/// Hands each finished fight to a function.
pub struct EachRecord<'f>(pub &'f mut dyn FnMut(Record<'_>));

impl Observer for EachRecord<'_> {
    fn fight_ends(&mut self, state: &State<'_>, verdict: Verdict) {
        (self.0)(Record { state, verdict });
    }
}
