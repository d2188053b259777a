//! What each weapon did, where system strain came from, and what collisions took. No rule reads these.
//!
//! They are sums over all the fights of one [`Fight::each`], so that a fight costs nothing to reset or to tally for them.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};
use strum::EnumCount;

use crate::engine::state::{State, UnitRef};
use crate::engine::{Fight, RuleId};
use crate::rules::keywords;

#[derive(Default)]
pub struct UnitCounts {
    pub damage_without_a_weapon: u64,
    /// Lost in a collision.
    pub ships_crashed: u64,
    pub strain: StrainCounts,
    /// The house rules, hazards and qualities that have come into play, each once.
    pub rules_applied: Vec<RuleId>,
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

impl<'p> State<'p> {
    pub(in crate::engine) fn count_strain(&mut self, unit: UnitRef<'p>, source: StrainSource, strain: i32) {
        self.counts_mut(unit).strain[source as usize] += i64::from(strain);
    }
}

impl<'p> Fight<'p> {
    /// Gives one of the unit's weapons the credit for the damage that it deals outside an attack.
    pub(in crate::engine) fn credited_to(
        &mut self,
        unit: UnitRef<'p>,
        mount: Option<u16>,
        deal: impl FnOnce(&mut Self),
    ) {
        let before = self[unit].damage_dealt;
        deal(self);
        let damage = u64::from(self[unit].damage_dealt - before);
        match mount {
            Some(mount) => self.state.gun_counts_mut(self[unit].gun(mount)).damage += damage,
            None => self.state.counts_mut(unit).damage_without_a_weapon += damage,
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
