//! What each kind of ship can do to each other, by arc and distance.

use super::weapons::Prospects;
use crate::engine::model::setup::ShipSpec;
use crate::engine::{Placing, Setup, State, UnitRef};
use crate::rules::{Range, Zone, distance_flown};

/// A ship fights from the longest range at which it has this share of its firepower.
const ENOUGH: f32 = 0.8;
/// Flanking costs a maneuver, so it must cut the enemy's fire to this share.
pub(super) const FLANKED: f32 = 0.5;

#[derive(Clone, Default)]
pub struct Table {
    /// What a round of attacks by all of the crew is worth, by arc and range band.
    worth: [[f32; Range::BEYOND as usize + 1]; 4],
    pub peak: f32,
    /// The distance to fight from.
    pub strike_range: u32,
    /// The attacker fares better alongside a large target, out of its heaviest arc, and its script would go there.
    pub flanks: bool,
}

pub struct Firepower {
    entries: usize,
    /// By the attacker's entry, and then the target's.
    tables: Vec<Table>,
}

impl Table {
    fn new(attacker: &ShipSpec<'_>, target: &ShipSpec<'_>, prospects: &[Vec<Prospects>]) -> Self {
        let (mut table, entry) = (Self::default(), usize::from(target.entry));
        for role in &attacker.roles {
            let prospects = prospects[role.id][entry].against(u16::MAX);
            for arc in Zone::ALL.into_iter().filter(|_| !prospects.is_empty()) {
                for (sum, distance) in table.worth[arc as usize].iter_mut().zip((0..).map(Range::far_end_of_band)) {
                    let bearing = prospects.iter().find(|it| role.shots[entry][it.shot].reach.covers(distance, arc));
                    *sum += bearing.map_or(0.0, |it| it.worth);
                }
            }
        }
        let peak = table.worth.as_flattened().iter().copied().fold(0.0, f32::max);
        let is_enough = |&band: &u8| table.worth.iter().any(|arc| arc[usize::from(band)] > ENOUGH * peak);
        Self { peak, strike_range: (0..=Range::BEYOND).rfind(is_enough).map_or(0, Range::far_end_of_band), ..table }
    }

    pub fn at(&self, arc: Zone, distance: u32) -> f32 {
        self.worth[arc as usize][usize::from(Range::band_at(distance))]
    }
}

impl Firepower {
    pub(super) fn new(setup: &Setup<'_>, prospects: &[Vec<Prospects>]) -> Self {
        let pairs = setup.specs.iter().flat_map(|attacker| setup.specs.iter().map(move |target| (attacker, target)));
        let tables = pairs.clone().map(|(attacker, target)| Table::new(attacker, target, prospects)).collect();
        let mut all = Self { entries: setup.specs.len(), tables };
        for (index, (attacker, target)) in
            pairs.enumerate().filter(|(_, it)| it.0.may_flank && it.1.ship.class.is_large())
        {
            let theirs = all.between(target.entry.into(), attacker.entry.into());
            let fire_at = |distance| Zone::ALL.map(|arc| theirs.at(arc, distance)).into_iter();
            let standing_off = fire_at(all.tables[index].strike_range).fold(0.0, f32::max);
            all.tables[index].flanks = fire_at(setup.encounter.point_blank()).any(|fire| fire < FLANKED * standing_off);
        }
        all
    }

    /// By their entries.
    pub fn between(&self, attacker: usize, target: usize) -> &Table {
        &self.tables[attacker * self.entries + target]
    }

    pub(super) fn table<'p>(&self, state: &State<'p>, attacker: UnitRef<'p>, target: UnitRef<'p>) -> &Table {
        self.between(state[attacker].entry.into(), state[target].entry.into())
    }

    /// The most that the attacker does to the target in a round, in ships of its kind.
    pub fn peak<'p>(&self, state: &State<'p>, attacker: UnitRef<'p>, target: UnitRef<'p>) -> f32 {
        self.table(state, attacker, target).peak
    }

    /// The share of the unit's firepower that bears on the target from there.
    pub fn bearing<'p>(&self, state: &State<'p>, unit: UnitRef<'p>, target: UnitRef<'p>, placing: Placing) -> f32 {
        let table = self.table(state, unit, target);
        table.at(placing.arc, placing.position.abs_diff(state[target].position)) / table.peak.max(f32::EPSILON)
    }

    /// The share of the enemy's firepower that bears on the unit there: at once, and after each of two maneuvers.
    pub fn exposure<'p>(&self, state: &State<'p>, unit: UnitRef<'p>, placing: Placing) -> [f32; 3] {
        let (mut sums, mut peak) = ([0.0; 3], f32::EPSILON);
        for cluster in state.clusters[state[unit].side.enemy()].all() {
            let (enemy, count) = (state.unit(cluster.first()), cluster.count() as f32);
            let (table, flown) = (self.table(state, enemy, unit), distance_flown(state[enemy].speed));
            let distance = cluster.position().abs_diff(placing.position);
            for (sum, maneuvers) in sums.iter_mut().zip(0..) {
                *sum += count
                    * table.at(state[enemy].bearing_of(placing.approach), distance.saturating_sub(maneuvers * flown));
            }
            peak += count * table.peak;
        }
        sums.map(|sum| sum / peak)
    }
}
