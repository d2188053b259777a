//! Everything that a run counts. Its size does not depend on the number of fights.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::record::unit_total;
use super::sums::{Histogram, Moments, Series};
use super::{Record, Tactics};
use crate::engine::{Board, Observer, Unit, Verdict};
use crate::rules::{BySide, Side};
use crate::scenario::{Encounter, Measure, ShipMetric};

const SHIP_METRICS: usize = ShipMetric::VARIANTS.len();

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub(super) rounds: Histogram,
    pub(super) wins: BySide<u64>,
    pub(super) draws: u64,
    pub(super) timeouts: u64,
    pub(super) ships_lost: BySide<Histogram>,
    /// Fights in which each of `[metrics]` held.
    pub(super) metrics: Vec<u64>,
    pub(super) entries: Vec<EntryTally>,
    /// By round and then entry, over the fights that went on to another round.
    pub(super) midway: Series<State>,
    pub tactics: Tactics,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EntryTally {
    /// Of the entry's totals, by [`ShipMetric`]. Those of `lost` are left to follow from `survived`.
    pub totals: [Moments; SHIP_METRICS],
    /// Survivors times their hull trauma, for the error of its mean.
    pub survivor_products: u128,
    /// By the round in which the fight ended. Later rounds keep that state, so they add up on reading.
    pub at_end: Series<State>,
    /// Of single ships.
    pub hull_trauma: Histogram,
    pub system_strain: Histogram,
    /// Its count of 0 is left short.
    pub crew_strain: Histogram,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub survived: u64,
    pub hull_trauma: u64,
    pub system_strain: u64,
}

impl AddAssign for State {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.survived += other.survived;
        self.hull_trauma += other.hull_trauma;
        self.system_strain += other.system_strain;
    }
}

impl Tally {
    pub fn new(encounter: &Encounter) -> Self {
        Self {
            rounds: Histogram::default(),
            wins: BySide::default(),
            draws: 0,
            timeouts: 0,
            ships_lost: BySide::default(),
            metrics: vec![0; encounter.metrics.len()],
            entries: vec![EntryTally::default(); encounter.ships.len()],
            midway: Series::default(),
            tactics: Tactics::new(encounter),
        }
    }

    pub fn fights(&self) -> u64 {
        self.rounds.as_slice().iter().sum()
    }

    /// Adds another tally of the same encounter.
    pub fn merge(mut self, other: Self) -> Self {
        self.rounds.merge(&other.rounds);
        self.draws += other.draws;
        self.timeouts += other.timeouts;
        for side in Side::BOTH {
            self.wins[side] += other.wins[side];
            self.ships_lost[side].merge(&other.ships_lost[side]);
        }
        self.metrics.iter_mut().zip(other.metrics).for_each(|(sum, more)| *sum += more);
        self.entries.iter_mut().zip(&other.entries).for_each(|(entry, more)| entry.merge(more));
        self.midway.merge(&other.midway);
        self.tactics.merge(&other.tactics);
        self
    }
}

impl EntryTally {
    fn merge(&mut self, other: &Self) {
        self.totals.iter_mut().zip(other.totals).for_each(|(sum, more)| *sum += more);
        self.survivor_products += other.survivor_products;
        self.at_end.merge(&other.at_end);
        self.hull_trauma.merge(&other.hull_trauma);
        self.system_strain.merge(&other.system_strain);
        self.crew_strain.merge(&other.crew_strain);
    }

    /// Returns how many ships survived.
    #[inline(never)]
    fn count(&mut self, board: &Board<'_>, units: &[Unit<'_>]) -> u64 {
        let Some((first, others)) = units.split_first() else { return 0 };
        // Written out for each metric, since the compiler will not unroll a loop over them.
        macro_rules! add {
            ($($metric:ident),*) => {{
                let mut totals = [0; SHIP_METRICS];
                $(totals[ShipMetric::$metric as usize] = unit_total(board, first, ShipMetric::$metric);)*
                for unit in others {
                    $(totals[ShipMetric::$metric as usize] += unit_total(board, unit, ShipMetric::$metric);)*
                }
                $(self.totals[ShipMetric::$metric as usize].add(totals[ShipMetric::$metric as usize]);)*
                move |metric: ShipMetric| u64::from(totals[metric as usize])
            }};
        }
        let mut is_unusual = false;
        for unit in units {
            is_unusual |= unit.has_crew_strain || unit.disabled > 0 || unit.has_escaped();
            count_ships(&mut self.hull_trauma, unit.hull, unit.hull_threshold, unit.size);
            count_ships(&mut self.system_strain, unit.strain, unit.strain_threshold, unit.size);
        }
        // These totals are mostly 0, which adds nothing.
        if is_unusual {
            let _ = add!(Disabled, Escaped, CrewStrain);
            for unit in units {
                self.crew_strain.add(board.pilot_strain(unit) as usize, unit.size.into());
            }
        }
        let _ = add!(Wrecked, LostBeforeActing, CritsTaken, Attacks, Hits, DamageDealt);
        let total = add!(Survived, Destroyed, HullTrauma, SystemStrain, HullTraumaIfSurvived);
        let survived = total(ShipMetric::Survived);
        self.survivor_products += u128::from(survived * total(ShipMetric::HullTraumaIfSurvived));
        let (hull_trauma, system_strain) = (total(ShipMetric::HullTrauma), total(ShipMetric::SystemStrain));
        self.at_end.add(board.round.into(), State { survived, hull_trauma, system_strain });
        survived
    }
}

/// Shares a group's pooled damage among its ships in the order that they fall, overkill going to the last.
#[inline(always)]
fn count_ships(histogram: &mut Histogram, mut damage: i32, threshold: i32, ships: u16) {
    for ship in 1..ships {
        let borne = damage.min(threshold + i32::from(ship == 1));
        histogram.add(borne as usize, 1);
        damage -= borne;
    }
    histogram.add(damage as usize, 1);
}

impl Observer for Tally {
    #[inline(always)]
    fn round_ends(&mut self, board: &Board<'_>) {
        let states = self.midway.row(board.round.into(), self.entries.len());
        for unit in &board.units {
            states[usize::from(unit.entry)] += State {
                survived: unit.flying.into(),
                hull_trauma: unit.hull as u64,
                system_strain: unit.strain as u64,
            };
        }
    }

    #[inline(always)]
    fn fight_ends(&mut self, board: &Board<'_>, verdict: Verdict) {
        self.rounds.add(board.round.into(), 1);
        match verdict {
            Verdict::Won(side) => self.wins[side] += 1,
            Verdict::Draw => self.draws += 1,
            Verdict::Timeout => self.timeouts += 1,
        }
        let mut survived = BySide([0; 2]);
        for (entry, units) in self.entries.iter_mut().zip(board.entries()) {
            survived[units[0].side] += entry.count(board, units);
        }
        for side in Side::BOTH {
            self.ships_lost[side].add((u64::from(board.fleet(side)) - survived[side]) as usize, 1);
        }
        for (index, fights) in self.metrics.iter_mut().enumerate() {
            *fights += Record { board, verdict }.total(Measure::Custom(index));
        }
    }
}
