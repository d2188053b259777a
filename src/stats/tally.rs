//! Everything that a run counts. Its size does not depend on the number of fights.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};
use strum::EnumCount;

use super::custom::CustomSums;
use super::sums::{Histogram, Moments, Series};
use super::{Record, Tactics};
use crate::engine::{Encounter, Measure, Observer, Ship, ShipMetric, State, StrainCounts, Unit, Verdict, WeaponCounts};
use crate::rules::{BySide, Side};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub(super) rounds: Histogram,
    /// By [`Verdict::index`].
    pub(super) verdicts: [u64; 4],
    pub(super) ships_lost: BySide<Histogram>,
    /// By round, over the fights in which the side lost a ship.
    pub(super) first_losses: BySide<Histogram>,
    pub(super) metrics: Vec<CustomSums>,
    pub(super) entries: Vec<EntryTally>,
    /// By round and then entry, over the fights that went on to another round.
    pub(super) midway: Series<RoundTotals>,
    pub tactics: Tactics,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EntryTally {
    units: usize,
    /// Of the entry's totals, by [`ShipMetric`].
    pub totals: [Moments; ShipMetric::COUNT],
    /// Survivors times their hull trauma, for the error of its mean.
    pub survivor_products: u128,
    /// By the round in which the fight ended. Later rounds keep that state, so they add up on reading.
    pub at_end: Series<RoundTotals>,
    /// Of single ships.
    pub hull_trauma: Histogram,
    pub system_strain: Histogram,
    pub crew_strain: Histogram,
    /// By the class's weapons.
    pub weapons: Series<WeaponCounts>,
    pub damage_without_a_weapon: u64,
    pub strain: StrainCounts,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoundTotals {
    pub survived: u64,
    pub hull_trauma: u64,
    pub system_strain: u64,
}

impl AddAssign for RoundTotals {
    #[inline]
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
            first_losses: BySide::default(),
            metrics: vec![CustomSums::default(); encounter.metrics.len()],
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
            self.first_losses[side].merge(&other.first_losses[side]);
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
        self.weapons.merge(&other.weapons);
        self.damage_without_a_weapon += other.damage_without_a_weapon;
        self.add_strain(&other.strain);
    }

    fn add_strain(&mut self, counts: &StrainCounts) {
        self.strain.iter_mut().zip(counts).for_each(|(sum, more)| *sum += more);
    }

    /// Adds its `totals` to those of the entry. Inlined, all the sums would be shuffled on and off the stack.
    #[inline(never)]
    fn count_unit<'p>(&mut self, state: &State<'p>, unit: &Unit<'p>, totals: &mut Totals) {
        ShipMetric::add_totals(state, unit, totals);
        self.crew_strain.add(ShipMetric::CrewStrain.total(state, unit) as usize, unit.size.into());
        if unit.size > 1 {
            return self.count_group(unit);
        }
        self.hull_trauma.add(unit.hull as usize, 1);
        self.system_strain.add(unit.strain as usize, 1);
    }

    #[inline(never)]
    fn count_group(&mut self, unit: &Unit<'_>) {
        count_ships(&mut self.hull_trauma, unit.hull, unit.hull_threshold, unit.size);
        count_ships(&mut self.system_strain, unit.strain, unit.strain_threshold, unit.size);
    }

    #[inline(never)]
    fn count_totals(&mut self, totals: &Totals, round: u16) {
        for (metric, moments) in self.totals.iter_mut().enumerate() {
            moments.add(totals[metric]);
        }
        let total = |metric: ShipMetric| u64::from(totals[metric as usize]);
        let survived = total(ShipMetric::Survived);
        self.survivor_products += u128::from(survived * total(ShipMetric::HullTraumaIfSurvived));
        let (hull_trauma, system_strain) = (total(ShipMetric::HullTrauma), total(ShipMetric::SystemStrain));
        self.at_end.add(round.into(), RoundTotals { survived, hull_trauma, system_strain });
    }
}

type Totals = [u32; ShipMetric::COUNT];

/// Shares a group's pooled damage among its ships in the order that they fall, overkill going to the last.
#[inline]
fn count_ships(histogram: &mut Histogram, mut damage: i32, threshold: i32, ships: u16) {
    for ship in 1..ships {
        let borne = damage.min(threshold + i32::from(ship == 1));
        histogram.add(borne as usize, 1);
        damage -= borne;
    }
    histogram.add(damage as usize, 1);
}

impl Observer for Tally {
    fn fights_end(&mut self, state: &State<'_>) {
        for id in state.unit_refs() {
            let (unit, counts) = (&state[id], state.counts(id));
            let entry = &mut self.entries[usize::from(unit.entry)];
            entry.add_strain(&counts.strain);
            entry.damage_without_a_weapon += counts.damage_without_a_weapon;
            for (index, mount) in unit.mounts().zip(&unit.ship().mounts) {
                entry.weapons.add(mount.weapon, *state.gun_counts(unit.gun(index)));
            }
        }
    }

    fn round_ends(&mut self, state: &State<'_>) {
        let totals = self.midway.row(state.round.into(), self.entries.len());
        for unit in state.units() {
            totals[usize::from(unit.entry)] += RoundTotals {
                survived: unit.flying.into(),
                hull_trauma: (unit.hull as u32).into(),
                system_strain: (unit.strain as u32).into(),
            };
        }
    }

    fn fight_ends(&mut self, state: &State<'_>, verdict: Verdict) {
        self.rounds.add(state.round.into(), 1);
        self.verdicts[verdict.index()] += 1;
        let (mut units, mut lost) = (state.units(), BySide([0; 2]));
        for entry in &mut self.entries {
            let (mut totals, mut side) = ([0; _], Side::First);
            for unit in units.by_ref().take(entry.units) {
                entry.count_unit(state, unit, &mut totals);
                side = unit.side;
            }
            entry.count_totals(&totals, state.round);
            lost[side] += totals[ShipMetric::Lost as usize];
        }
        for side in Side::BOTH {
            self.ships_lost[side].add(lost[side] as usize, 1);
            if let Some(round) = state[side].first_loss {
                self.first_losses[side].add(round.get().into(), 1);
            }
        }
        for (index, sums) in self.metrics.iter_mut().enumerate() {
            if let (total, 1..) = (Record { state, verdict }).fraction(Measure::Custom(index)) {
                *sums += CustomSums::of_fight(total);
            }
        }
    }
}
