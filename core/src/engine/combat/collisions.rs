//! Collisions.

use super::critical_hits::CriticalHitSource;
use crate::engine::state::UnitRef;
use crate::engine::{Fight, UnitEvent};
use crate::rules::{Collision, Switch};

impl<'p> Fight<'p> {
    /// `unit` suffers it first, and then `other`.
    pub(in crate::engine) fn collide(&mut self, unit: UnitRef<'p>, other: Option<UnitRef<'p>>, collision: Collision) {
        for (ship, obstacle) in [(Some(unit), other), (other, Some(unit))] {
            let Some(ship) = ship else { continue };
            let is_too_small = |obstacle: UnitRef<'p>| {
                self[obstacle].silhouette() + Collision::IGNORED_SILHOUETTE_GAP <= self[ship].silhouette()
            };
            if obstacle.is_some_and(is_too_small) {
                continue;
            }
            self.tell_of(ship, UnitEvent::Collides(collision));
            let ram = if ship == unit && other.is_some() { self[ship].spec.ramming_defense } else { 0 };
            let defense = self[ship].defense[self[ship].strongest_zone] + ram;
            let flew = self[ship].flying;
            let mut roll = self.critical_hit_roll(ship) - collision.softening() * i32::from(defense);
            if collision == Collision::Major && !self.encounter().follows_genesys(Switch::Thresholds) {
                roll = roll.max(1);
            }
            match self.change_critical_roll(ship, roll, true) {
                ..=0 => self.tell_of(ship, UnitEvent::AvoidsCollision),
                roll => self.suffer_critical_hit(ship, roll, CriticalHitSource::NO_ATTACKER),
            }
            self.state.counts_mut(ship).ships_crashed += u64::from(flew.saturating_sub(self[ship].flying));
        }
    }
}
