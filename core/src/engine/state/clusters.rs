//! A side's units in the fight, grouped so that a target is found without looking at each of them.

use super::{Unit, UnitId};
use crate::rules::Zone;

/// Up to 64 units that are alike to every enemy.
#[derive(Clone, Copy)]
pub struct Cluster {
    key: GroupKey,
    /// A bit for each unit, by its number within the block.
    units: u64,
    count: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct GroupKey {
    position: i32,
    hull_left: u16,
    /// Behind the one that has that hull left.
    spare_ships: u8,
    entry: u16,
    /// The first of 64 units in a row.
    block: u16,
    approach: Zone,
}

/// A unit's block, and its bit.
fn locate(id: UnitId) -> (u16, u64) {
    (id.0 & !63, 1 << (id.0 & 63))
}

impl GroupKey {
    fn of(id: UnitId, unit: &Unit<'_>) -> Self {
        let (hull_left, spare_ships) =
            if unit.ranked_by_hull { (unit.hull_left() as u16, unit.flying.wrapping_sub(1) as u8) } else { (0, 0) };
        let Unit { position, entry, approach, .. } = *unit;
        Self { position, hull_left, spare_ships, entry, block: locate(id).0, approach }
    }
}

impl Cluster {
    /// Of one unit.
    pub fn of(id: UnitId, unit: &Unit<'_>) -> Self {
        Self { key: GroupKey::of(id, unit), units: locate(id).1, count: 1 }
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    pub fn position(&self) -> i32 {
        self.key.position
    }

    pub fn approach(&self) -> Zone {
        self.key.approach
    }

    pub fn entry(&self) -> u16 {
        self.key.entry
    }

    /// 0 unless some enemy picks targets by it.
    pub fn hull_left(&self) -> u16 {
        self.key.hull_left
    }

    /// The same for the other ships of a group.
    pub fn spare_ships(&self) -> u8 {
        self.key.spare_ships
    }

    pub fn has(&self, id: UnitId) -> bool {
        let (block, bit) = locate(id);
        self.units & bit != 0 && self.key.block == block
    }

    pub fn first(&self) -> UnitId {
        self.nth(0)
    }

    /// `n` is below the count.
    pub fn nth(&self, n: u32) -> UnitId {
        let (mut rest, mut left) = (self.units, n);
        while left > 0 && rest > 1 {
            (rest, left) = (rest & (rest - 1), left - 1);
        }
        UnitId(self.key.block + rest.trailing_zeros() as u16)
    }

    /// A cluster for each of its units.
    pub fn split(self) -> impl Iterator<Item = Self> {
        (0..self.count).map(move |n| Self { units: locate(self.nth(n)).1, count: 1, ..self })
    }
}

#[derive(Clone, Default)]
pub struct Clusters {
    clusters: Vec<Cluster>,
}

impl Clusters {
    pub fn all(&self) -> &[Cluster] {
        &self.clusters
    }

    /// How far `position` is from the nearest unit.
    pub fn distance_from(&self, position: i32) -> Option<u32> {
        self.clusters.iter().map(|cluster| cluster.position().abs_diff(position)).min()
    }

    pub(super) fn reset(&mut self, opening: &Self) {
        self.clusters.clear();
        self.clusters.extend_from_slice(&opening.clusters);
    }

    #[inline]
    pub(super) fn insert(&mut self, id: UnitId, unit: &Unit<'_>) {
        let new = Cluster::of(id, unit);
        match self.clusters.iter_mut().find(|cluster| cluster.key == new.key) {
            Some(cluster) => (cluster.units, cluster.count) = (cluster.units | new.units, cluster.count + 1),
            None => self.clusters.push(new),
        }
    }

    pub(super) fn remove(&mut self, id: UnitId) {
        let Some(index) = self.clusters.iter().position(|cluster| cluster.has(id)) else { return };
        let cluster = &mut self.clusters[index];
        (cluster.units, cluster.count) = (cluster.units - locate(id).1, cluster.count - 1);
        if cluster.count == 0 {
            self.clusters.swap_remove(index);
        }
    }

    /// A unit that is alone in its cluster stays so, since few others will have just its hull.
    pub(super) fn update_hull(&mut self, id: UnitId, unit: &Unit<'_>) {
        match self.clusters.iter_mut().find(|cluster| cluster.has(id)) {
            Some(cluster) if cluster.count == 1 => cluster.key = GroupKey::of(id, unit),
            Some(_) => self.update(id, unit),
            None => {}
        }
    }

    pub(super) fn update(&mut self, id: UnitId, unit: &Unit<'_>) {
        self.remove(id);
        self.insert(id, unit);
    }
}
