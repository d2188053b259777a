//! The results of one fight, or of one run of a chain.

use strum::EnumCount;

use super::chain::{Run, Sorties};
use super::custom::CustomSums;
use crate::engine::{Ending, Fate, FightMetric, Measure, Observer, ShipMetric, SideMetric, State};

/// A finished fight, to be asked for any [`Measure`].
#[derive(Clone, Copy)]
pub struct Record<'r, 'p> {
    /// In a chain, that of the first sortie.
    pub state: &'r State<'p>,
    pub ending: Ending,
    pub(super) run: Option<&'r Run>,
}

impl<'r, 'p> Record<'r, 'p> {
    /// With a `run`, which this fight began, it is of the whole run.
    pub fn new(state: &'r State<'p>, ending: Ending, run: Option<&'r Run>) -> Self {
        Self { state, ending: run.map_or(ending, |run| run.ending), run }
    }

    /// A total and its weight. Results give the sum of the totals over the sum of the weights, so an entry's weight is
    /// its ships, and both are 0 in a fight that lacks the value.
    pub fn fraction(&self, measure: Measure) -> (i64, u64) {
        let once = |total: i64| (total, 1);
        match measure {
            Measure::Fight(FightMetric::Rounds) => once(self.run.map_or(self.state.round, |run| run.rounds).into()),
            Measure::Fight(FightMetric::Draw) => once((self.ending == Ending::Draw).into()),
            Measure::Fight(FightMetric::Timeout) => once((self.ending == Ending::Timeout).into()),
            Measure::Custom(index) | Measure::CustomMean { index, .. } => self.custom(index),
            Measure::Side(side, SideMetric::Win) => once((self.ending == Ending::Won(side)).into()),
            Measure::Side(side, SideMetric::ShipsLost) if let Some(run) = self.run => once(run.lost[side].into()),
            Measure::Side(side, SideMetric::ShipsLost) => {
                let units = self.state.units().filter(|unit| unit.side == side);
                once(units.map(|unit| i64::from(ShipMetric::Lost.total(self.state, unit))).sum())
            }
            Measure::Side(side, SideMetric::AnyLost) => {
                once(self.total(Measure::Side(side, SideMetric::ShipsLost)).min(1))
            }
            Measure::Side(side, SideMetric::FirstLossRound) => {
                let round = self.run.map_or(self.state[side].first_loss.map(u16::from), |run| run.first_loss[side]);
                round.map_or((0, 0), |round| once(round.into()))
            }
            Measure::Ship(entry, metric) if let Some(run) = self.run => {
                self.of_entry(entry, |metric| run.totals(entry)[metric as usize], metric)
            }
            Measure::Ship(entry, metric) => {
                let total =
                    |metric: ShipMetric| self.state.units_of(entry).map(|it| metric.total(self.state, it)).sum();
                self.of_entry(entry, total, metric)
            }
            Measure::Counter(entry, counter) => {
                let units = self.state.unit_refs_of(entry);
                units.fold((0, 0), |(sum, units), it| (sum + i64::from(self.state.counter(it, counter)), units + 1))
            }
            Measure::Finished(entry) => {
                once(self.state.unit_refs_of(entry).any(|it| self.state.has_finished(it)).into())
            }
            Measure::Sortie(index, metric) => {
                once(self.state.sorties.borrow().get(index).map_or(0, |it| it[metric as usize]))
            }
        }
    }

    /// The [fraction](Self::fraction) of each in turn. An entry's ships are added up once for all its measures in a row.
    pub fn for_each_fraction(&self, measures: &[Measure], mut take: impl FnMut(i64, u64)) {
        let (mut known, mut totals) = (None, [0; ShipMetric::COUNT]);
        for &measure in measures {
            let (total, weight) = if let Measure::Ship(entry, metric) = measure {
                if known.replace(entry) != Some(entry) {
                    totals = self.totals(entry);
                }
                self.of_entry(entry, |metric| totals[metric as usize], metric)
            } else {
                self.fraction(measure)
            };
            take(total, weight);
        }
    }

    /// For a ship entry, over its ships.
    pub fn total(&self, measure: Measure) -> i64 {
        self.fraction(measure).0
    }

    /// As results give it: for a ship entry, per ship. It is NaN in a fight that lacks it, so that no comparison holds.
    pub fn value(&self, measure: Measure) -> f64 {
        let (total, weight) = self.fraction(measure);
        total as f64 / weight as f64
    }

    /// A hash of how it ended, for every ship.
    pub fn ending(&self) -> u64 {
        let mix = |hash: u64, value: u64| (hash.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let state = self.state;
        let start = mix(state.round.into(), self.ending.index() as u64);
        let first = state.units().fold(start, |hash, unit| {
            let damage = [unit.hull as u64, unit.strain as u64, state[unit.pilot()].strain as u64, unit.flying.into()];
            let deeds = [unit.crits_taken.into(), unit.attacks.into(), unit.hits.into(), unit.damage_dealt.into()];
            let fate = [(unit.fate == Fate::Escaped).into(), unit.destroyed.into()];
            damage.into_iter().chain(deeds).chain(fate).fold(hash, mix)
        });
        self.run.map_or(first, |run| {
            let totals = run.units.iter().flat_map(|unit| unit.totals).chain(run.lost.0).chain([run.rounds.into()]);
            totals.map(u64::from).fold(first, mix)
        })
    }

    fn custom(&self, index: usize) -> (i64, u64) {
        let (metric, value_of) = (&self.state.encounter().metrics[index], |&measure: &Measure| self.value(measure));
        if metric.given.as_ref().is_some_and(|given| !given.holds(&value_of)) {
            return (0, 0);
        }
        match metric.value.value(&value_of) {
            value if metric.is_condition => ((value == 1.0).into(), 1),
            value if value.is_nan() => (0, 0),
            value => (CustomSums::parts_of(value), CustomSums::PARTS),
        }
    }

    fn of_entry(&self, entry: usize, total: impl Fn(ShipMetric) -> u32, metric: ShipMetric) -> (i64, u64) {
        let ships = match metric {
            ShipMetric::HullTraumaIfSurvived => total(ShipMetric::Survived),
            _ => self.state.encounter().ships[entry].count.into(),
        };
        (total(metric).into(), ships.into())
    }

    /// By metric, over the entry's ships.
    fn totals(&self, entry: usize) -> [u32; ShipMetric::COUNT] {
        if let Some(run) = self.run {
            return run.totals(entry);
        }
        let mut sums = [0; _];
        self.state.units_of(entry).for_each(|unit| ShipMetric::add_totals(self.state, unit, &mut sums));
        sums
    }
}

/// Hands each finished fight to a function.
pub struct EachRecord<'f> {
    take: &'f mut dyn FnMut(Record<'_, '_>),
    sorties: Sorties,
}

impl<'f> EachRecord<'f> {
    pub fn new(take: &'f mut dyn FnMut(Record<'_, '_>)) -> Self {
        Self { take, sorties: Sorties::default() }
    }
}

impl Observer for EachRecord<'_> {
    fn round_ends(&mut self, state: &State<'_>) {
        self.sorties.round_ends(state);
    }

    fn next_sortie(&mut self) -> Option<&mut dyn Observer> {
        self.sorties.next_sortie()
    }

    fn fight_ends(&mut self, state: &State<'_>, ending: Ending) {
        (self.take)(Record::new(state, ending, self.sorties.finish(state, ending).as_ref()));
    }
}
