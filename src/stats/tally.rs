//! Everything that a run counts. Its size does not depend on the number of fights.

use std::collections::BTreeSet;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};
use strum::EnumCount;

use super::chain::Run;
use super::custom::CustomSums;
use super::sums::{Histogram, Moments, Series};
use super::{Record, Tactics};
use crate::engine::{
    Encounter, Ending, Measure, Observer, Ship, ShipMetric, State, StrainCounts, Unit, UnitRef, WeaponCounts,
};
use crate::rules::{BySide, Side};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub(super) rounds: Histogram,
    /// By [`Ending::index`].
    pub(super) endings: [u64; 4],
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
    pub counts: Counts,
}

/// Where an entry's damage and strain came from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    /// By the class's weapons.
    pub weapons: Series<WeaponCounts>,
    pub damage_without_a_weapon: u64,
    pub ships_crashed: u64,
    pub strain: StrainCounts,
    /// The house rules, hazards and qualities that came into play for it, by name.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub rules_applied: BTreeSet<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoundTotals {
    pub survived: u64,
    pub hull_trauma: u64,
    pub system_strain: u64,
}

impl RoundTotals {
    pub(super) fn of_unit(unit: &Unit<'_>) -> Self {
        let (hull_trauma, system_strain) = ((unit.hull as u32).into(), (unit.strain as u32).into());
        Self { survived: unit.flying.into(), hull_trauma, system_strain }
    }

    pub(super) fn of_totals(totals: &Totals) -> Self {
        let total = |metric: ShipMetric| totals[metric as usize].into();
        Self {
            survived: total(ShipMetric::Survived),
            hull_trauma: total(ShipMetric::HullTrauma),
            system_strain: total(ShipMetric::SystemStrain),
        }
    }
}

impl Counts {
    pub(super) fn add_unit<'p>(&mut self, state: &State<'p>, id: UnitRef<'p>) {
        let (unit, counts) = (&state[id], state.counts(id));
        self.add_strain(&counts.strain);
        self.damage_without_a_weapon += counts.damage_without_a_weapon;
        self.ships_crashed += counts.ships_crashed;
        self.rules_applied.extend(counts.rules_applied.iter().map(|&rule| state.setup.rule(rule).name.to_string()));
        for (index, mount) in unit.mounts().zip(&unit.ship().mounts) {
            self.weapons.add(mount.weapon, *state.gun_counts(unit.gun(index)));
        }
    }

    /// `weapon` says which of these weapons each of the other's is.
    pub(super) fn add_by(&mut self, other: &Self, weapon: impl Fn(usize) -> Option<usize>) {
        for (index, &counts) in other.weapons.as_slice().iter().enumerate() {
            weapon(index).into_iter().for_each(|index| self.weapons.add(index, counts));
        }
        self.damage_without_a_weapon += other.damage_without_a_weapon;
        self.ships_crashed += other.ships_crashed;
        self.add_strain(&other.strain);
        self.rules_applied.extend(other.rules_applied.iter().cloned());
    }

    fn add_strain(&mut self, counts: &StrainCounts) {
        self.strain.iter_mut().zip(counts).for_each(|(sum, more)| *sum += more);
    }
}

impl AddAssign for RoundTotals {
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
            endings: [0; 4],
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
        self.endings.iter_mut().zip(other.endings).for_each(|(sum, more)| *sum += more);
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
        self.counts.add_by(&other.counts, Some);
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

    fn count_group(&mut self, unit: &Unit<'_>) {
        count_ships(&mut self.hull_trauma, unit.hull, unit.hull_threshold, unit.size);
        count_ships(&mut self.system_strain, unit.strain, unit.strain_threshold, unit.size);
    }

    fn count_totals(&mut self, totals: &Totals, round: u16) {
        for (metric, moments) in self.totals.iter_mut().enumerate() {
            moments.add(totals[metric]);
        }
        let state = RoundTotals::of_totals(totals);
        self.survivor_products +=
            u128::from(state.survived * u64::from(totals[ShipMetric::HullTraumaIfSurvived as usize]));
        self.at_end.add(round.into(), state);
    }
}

/// By [`ShipMetric`].
pub(super) type Totals = [u32; ShipMetric::COUNT];

/// Shares a group's pooled damage among its ships in the order that they fall, overkill going to the last.
fn count_ships(histogram: &mut Histogram, mut damage: i32, threshold: i32, ships: u16) {
    for ship in 1..ships {
        let borne = damage.min(threshold + i32::from(ship == 1));
        histogram.add(borne as usize, 1);
        damage -= borne;
    }
    histogram.add(damage as usize, 1);
}

/// It sees only the first sortie of a chain. For those, give [`Tally::count`] the record of the whole run.
impl Observer for Tally {
    fn fights_end(&mut self, state: &State<'_>) {
        state.unit_refs().for_each(|id| self.entries[usize::from(state[id].entry)].counts.add_unit(state, id));
    }

    fn round_ends(&mut self, state: &State<'_>) {
        let totals = self.midway.row(state.round.into(), self.entries.len());
        for unit in state.units() {
            totals[usize::from(unit.entry)] += RoundTotals::of_unit(unit);
        }
    }

    fn fight_ends(&mut self, state: &State<'_>, ending: Ending) {
        self.count(Record::new(state, ending, None));
    }
}

impl Tally {
    pub fn count(&mut self, record: Record<'_, '_>) {
        self.endings[record.ending.index()] += 1;
        match record.run {
            Some(run) => self.count_run(run),
            None => self.count_fight(record.state),
        }
        for (index, sums) in self.metrics.iter_mut().enumerate() {
            if let (total, 1..) = record.fraction(Measure::Custom(index)) {
                *sums += CustomSums::of_fight(total);
            }
        }
    }

    fn count_fight(&mut self, state: &State<'_>) {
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
        self.count_sides(state.round, lost, BySide::new(|side| state[side].first_loss.map(u16::from)));
    }

    fn count_run(&mut self, run: &Run) {
        for unit in &run.units {
            let (entry, total) =
                (&mut self.entries[unit.entry], |metric: ShipMetric| unit.totals[metric as usize] as i32);
            entry.crew_strain.add(total(ShipMetric::CrewStrain) as usize, unit.size.into());
            count_ships(&mut entry.hull_trauma, total(ShipMetric::HullTrauma), unit.hull_threshold, unit.size);
            count_ships(&mut entry.system_strain, total(ShipMetric::SystemStrain), unit.strain_threshold, unit.size);
        }
        for (index, entry) in self.entries.iter_mut().enumerate() {
            entry.count_totals(&run.totals(index), run.rounds);
            entry.counts.add_by(&run.counts[index], Some);
        }
        for (round, entries) in (1..).zip(&run.midway) {
            self.midway.row(round, entries.len()).iter_mut().zip(entries).for_each(|(sum, &more)| *sum += more);
        }
        self.count_sides(run.rounds, run.lost, run.first_loss);
    }

    fn count_sides(&mut self, rounds: u16, lost: BySide<u32>, first_loss: BySide<Option<u16>>) {
        self.rounds.add(rounds.into(), 1);
        for side in Side::BOTH {
            self.ships_lost[side].add(lost[side] as usize, 1);
            if let Some(round) = first_loss[side] {
                self.first_losses[side].add(round.into(), 1);
            }
        }
    }
}
