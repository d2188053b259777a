//! Everything that a run counts. Its size does not depend on the number of fights.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::record::unit_total;
use super::sums::{Histogram, Moments, Series};
use super::{Record, Tactics};
use crate::engine::{Board, Observer, Unit, Verdict};
use crate::rules::{BySide, Side};
use crate::scenario::{Encounter, Measure, Ship, ShipMetric};

const SHIP_METRICS: usize = ShipMetric::VARIANTS.len();

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub(super) rounds: Histogram,
    /// By [`Verdict::index`].
    pub(super) verdicts: [u64; 4],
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
    units: usize,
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
        let entry = |ship: &Ship| EntryTally { units: ship.unit_sizes().count(), ..EntryTally::default() };
        Self {
            rounds: Histogram::default(),
            verdicts: [0; 4],
            ships_lost: BySide::default(),
            metrics: vec![0; encounter.metrics.len()],
            entries: encounter.ships.iter().map(entry).collect(),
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
        self.verdicts.iter_mut().zip(other.verdicts).for_each(|(sum, more)| *sum += more);
        for side in Side::BOTH {
            self.ships_lost[side].merge(&other.ships_lost[side]);
        }
        self.metrics.iter_mut().zip(other.metrics).for_each(|(sum, more)| *sum += more);
        self.entries.iter_mut().zip(&other.entries).for_each(|(entry, more)| entry.merge(more));
        self.midway.merge(&other.midway);
        self.tactics.merge(&other.tactics);
        self
    }
}

/// Adds these metrics' totals over the units, and gives them. A macro, since the compiler will not unroll a loop
/// over the metrics.
macro_rules! add_totals {
    ($entry:ident, $board:ident, $units:ident; $($metric:ident),*) => {{
        let mut totals = [0; SHIP_METRICS];
        for unit in $units {
            $(totals[ShipMetric::$metric as usize] += unit_total($board, unit, ShipMetric::$metric);)*
        }
        $($entry.totals[ShipMetric::$metric as usize].add(totals[ShipMetric::$metric as usize]);)*
        move |metric: ShipMetric| u64::from(totals[metric as usize])
    }};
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

    /// Compiled apart, since it needs none of the loops.
    #[inline(never)]
    fn count_one(&mut self, board: &Board<'_>, unit: &Unit<'_>) {
        self.count(board, std::slice::from_ref(unit));
    }

    #[inline(never)]
    fn count_several(&mut self, board: &Board<'_>, units: &[Unit<'_>]) {
        self.count(board, units);
    }

    #[inline(always)]
    fn count(&mut self, board: &Board<'_>, units: &[Unit<'_>]) {
        let total =
            add_totals!(self, board, units; Survived, Destroyed, HullTrauma, SystemStrain, HullTraumaIfSurvived);
        let survived = total(ShipMetric::Survived);
        self.survivor_products += u128::from(survived * total(ShipMetric::HullTraumaIfSurvived));
        let (hull_trauma, system_strain) = (total(ShipMetric::HullTrauma), total(ShipMetric::SystemStrain));
        let _ = add_totals!(self, board, units; Wrecked, LostBeforeActing, CritsTaken, Attacks, Hits, DamageDealt);
        self.at_end.add(board.round.into(), State { survived, hull_trauma, system_strain });
        for unit in units {
            if unit.size == 1 {
                self.hull_trauma.add(unit.hull as usize, 1);
                self.system_strain.add(unit.strain as usize, 1);
            } else {
                self.count_group(unit);
            }
        }
    }

    #[inline(never)]
    fn count_group(&mut self, unit: &Unit<'_>) {
        count_ships(&mut self.hull_trauma, unit.hull, unit.hull_threshold, unit.size);
        count_ships(&mut self.system_strain, unit.strain, unit.strain_threshold, unit.size);
    }

    /// In most fights these totals are 0, which adds nothing.
    #[inline(never)]
    fn count_rarities(&mut self, board: &Board<'_>, units: &[Unit<'_>]) {
        let _ = add_totals!(self, board, units; Disabled, Escaped, CrewStrain);
        for unit in units {
            self.crew_strain.add(board.pilot_strain(unit) as usize, unit.size.into());
        }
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
                hull_trauma: (unit.hull as u32).into(),
                system_strain: (unit.strain as u32).into(),
            };
        }
    }

    #[inline(always)]
    fn fight_ends(&mut self, board: &Board<'_>, verdict: Verdict) {
        self.rounds.add(board.round.into(), 1);
        self.verdicts[verdict.index()] += 1;
        for side in Side::BOTH {
            self.ships_lost[side].add(board.ships_lost(side).into(), 1);
        }
        let mut rest = board.units.as_slice();
        for entry in &mut self.entries {
            let units = rest.split_off(..entry.units).unwrap_or_default();
            match units {
                [only] => entry.count_one(board, only),
                _ => entry.count_several(board, units),
            }
            if board.has_rarities {
                entry.count_rarities(board, units);
            }
        }
        for (index, fights) in self.metrics.iter_mut().enumerate() {
            *fights += Record { board, verdict }.total(Measure::Custom(index));
        }
    }
}
