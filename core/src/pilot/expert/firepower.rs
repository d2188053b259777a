//! What each kind of ship can do to each other, by arc and distance.

use crate::dice::Check;
use crate::engine::{Placing, Setup, State, UnitRef};
use crate::rules::{Zone, distance_flown};

/// The last is out of every weapon's reach.
const DISTANCES: usize = 18;

#[derive(Clone, Default)]
struct Table {
    /// Expected damage in a round, from all of the crew.
    damage: [[f32; DISTANCES]; 4],
    peak: f32,
}

#[derive(Default)]
pub struct Firepower {
    entries: usize,
    /// By the attacker's entry, and then the target's.
    tables: Vec<Table>,
}

impl Table {
    fn new<'p>(state: &State<'p>, attacker: UnitRef<'p>, target: UnitRef<'p>) -> Self {
        let mut table = Self::default();
        for actor in state[attacker].members().map(|member| state.actor(member, Some(target))) {
            let shots = &actor.role.shots[usize::from(state[target].entry)];
            let damages: Vec<_> =
                shots.iter().map(|it| state.forecast(&actor, target, it, Check::NONE).damage).collect();
            for arc in Zone::ALL {
                for (sum, distance) in table.damage[arc as usize].iter_mut().zip(0..) {
                    let bearing = shots.iter().zip(&damages).filter(|(it, _)| it.reach.covers(distance, arc));
                    *sum += bearing.fold(0.0, |best, (_, &damage)| damage.max(best));
                }
            }
        }
        Self { peak: table.damage.as_flattened().iter().copied().fold(0.0, f32::max), ..table }
    }

    #[inline]
    fn at(&self, arc: Zone, distance: u32) -> f32 {
        self.damage[arc as usize][(distance as usize).min(DISTANCES - 1)]
    }
}

impl Firepower {
    pub fn new(setup: &Setup<'_>) -> Self {
        let entries = setup.specs.len();
        let pairs = (0..entries).flat_map(|attacker| (0..entries).map(move |target| (attacker, target)));
        let tables = setup.with_opening_state(|state| {
            pairs.map(|(one, other)| Table::new(state, state.first_unit(one), state.first_unit(other))).collect()
        });
        Self { entries, tables }
    }

    #[inline]
    fn table<'p>(&self, state: &State<'p>, attacker: UnitRef<'p>, target: UnitRef<'p>) -> &Table {
        &self.tables[usize::from(state[attacker].entry) * self.entries + usize::from(state[target].entry)]
    }

    /// The most that the attacker does to the target in a round, as a share of its threshold.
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
