//! The parts of a ship entry's totals: its attacks by weapon, and its system strain by source. All are means per ship.

use super::Results;
use crate::engine::{ShipMetric, StrainSource, WeaponCounts};
use crate::rules::Keyword;

pub struct WeaponUse<'r> {
    pub name: &'r str,
    pub shots: f64,
    pub hits: f64,
    pub damage: f64,
    pub critical_hits: f64,
    /// `None` if it is unlimited.
    pub ammunition: Option<f64>,
}

impl Results {
    /// Every weapon of the entry's class, fired or not, and then any damage that it dealt without one.
    pub(crate) fn weapons(&self, entry: usize) -> impl Iterator<Item = WeaponUse<'_>> {
        let tally = &self.tally().entries[entry].counts;
        let weapons = self.encounter().ships[entry].class.weapons.iter().enumerate();
        let weapons =
            weapons.map(|(index, it)| (it.name.as_str(), it.limited_ammo.is_some(), tally.weapons.get(index)));
        let damage = tally.damage_without_a_weapon;
        let rest = (damage > 0).then(|| ("(no weapon)", false, WeaponCounts { damage, ..WeaponCounts::default() }));
        weapons.chain(rest).map(move |(name, is_limited, counts)| {
            let mean = |total: u64| self.per_ship(entry, total as f64);
            WeaponUse {
                name,
                shots: mean(counts.attacks),
                hits: mean(counts.hits),
                damage: mean(counts.damage),
                critical_hits: mean(counts.critical_hits),
                ammunition: is_limited.then(|| mean(counts.attacks + counts.blanket_barrages)),
            }
        })
    }

    /// The share of the entry's ships that are lost in a collision.
    pub(crate) fn crashed(&self, entry: usize) -> f64 {
        self.per_ship(entry, self.tally().entries[entry].counts.ships_crashed as f64)
    }

    /// What it started with, then each source, and last the repairs, below 0. They add up to its `system_strain`.
    pub(crate) fn strain_sources(&self, entry: usize) -> impl Iterator<Item = (&'static str, f64)> {
        let (ship, tally) = (&self.encounter().ships[entry], &self.tally().entries[entry]);
        let mut counts = tally.counts.strain;
        let at_start = i64::from(ship.start.system_strain) * ship.units() as i64;
        // In a chain, what is mended between sorties counts as repaired too.
        if self.encounter().next.is_some() {
            let taken = at_start * self.trials() as i64 + counts.iter().sum::<i64>();
            counts[StrainSource::Repaired as usize] +=
                tally.totals[ShipMetric::SystemStrain as usize].sum as i64 - taken;
        }
        let start = at_start as f64 / f64::from(ship.count);
        let mean = move |source: StrainSource| (source.word(), self.per_ship(entry, counts[source as usize] as f64));
        [("start", start)].into_iter().chain(StrainSource::all().map(mean))
    }

    fn per_ship(&self, entry: usize, total: f64) -> f64 {
        total / self.trials() as f64 / f64::from(self.encounter().ships[entry].count)
    }
}
