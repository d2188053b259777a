//! What each weapon did, and where system strain came from. No rule reads these.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};
use strum::EnumCount;

use super::Fight;
use super::state::{State, UnitId};
use crate::rules::keywords;

/// Sums over all the fights of one [`super::Fight::each`]. They are kept out of the [`State`], so that a fight costs
/// nothing to reset or to tally for them.
pub struct Counters {
    /// By gun.
    pub guns: Vec<WeaponCounts>,
    /// These two are by unit.
    pub damage_without_a_weapon: Vec<u64>,
    pub strain: Vec<StrainCounts>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WeaponCounts {
    pub attacks: u64,
    /// They use ammunition, but are no attacks.
    pub blanket_barrages: u64,
    pub hits: u64,
    pub damage: u64,
    /// Those bought with an attack's symbols.
    pub critical_hits: u64,
}

keywords! {
    /// In the order of `strain.csv`.
    #[derive(EnumCount)]
    pub enum StrainSource { Threat, PunchIt, SecondManeuver, Ion, CriticalHit, Reaction, Other, Repaired }
}

/// By [`StrainSource`]. Repairs are below 0.
pub type StrainCounts = [i64; StrainSource::COUNT];

impl Counters {
    pub(super) fn new(state: &State<'_>) -> Self {
        Self {
            guns: vec![WeaponCounts::default(); state.guns.len()],
            damage_without_a_weapon: vec![0; state.units.len()],
            strain: vec![StrainCounts::default(); state.units.len()],
        }
    }

    #[inline]
    pub(super) fn add_strain(&mut self, unit: UnitId, source: StrainSource, strain: i32) {
        self.strain[unit.index()][source as usize] += i64::from(strain);
    }
}

impl Fight<'_> {
    /// Gives one of the unit's weapons the credit for the damage that it deals outside an attack.
    pub(super) fn credited_to(&mut self, unit: UnitId, mount: Option<u16>, deal: impl FnOnce(&mut Self)) {
        let before = self[unit].damage_dealt;
        deal(self);
        let damage = u64::from(self[unit].damage_dealt - before);
        match mount {
            Some(mount) => self.counters.guns[self.state[unit].gun(mount).index()].damage += damage,
            None => self.counters.damage_without_a_weapon[unit.index()] += damage,
        }
    }
}

impl AddAssign for WeaponCounts {
    fn add_assign(&mut self, other: Self) {
        self.attacks += other.attacks;
        self.blanket_barrages += other.blanket_barrages;
        self.hits += other.hits;
        self.damage += other.damage;
        self.critical_hits += other.critical_hits;
    }
}
