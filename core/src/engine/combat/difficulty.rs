//! An attack's difficulty by size. A house rule can put another in its place, as that of Genesys does.

use crate::engine::Ship;
use crate::engine::state::{State, UnitRef};
use crate::rules::Figure;

fn by_silhouettes(attacker: u8, target: u8) -> u8 {
    match i16::from(attacker) - i16::from(target) {
        ..=-2 => 1,
        -1..=1 => 2,
        2 => 3,
        3 => 4,
        _ => 5,
    }
}

fn resized(silhouette: u8, by: i32) -> u8 {
    silhouette.saturating_add_signed(by.clamp(-20, 20) as i8)
}

impl Ship {
    pub(in crate::engine) fn silhouette_when_attacked(&self) -> u8 {
        resized(self.class.silhouette, self.changes_when_attacked()[Figure::Silhouette])
    }

    /// Before anything in a fight changes the size of either.
    pub fn difficulty_against(&self, target: &Self) -> u8 {
        by_silhouettes(self.class.silhouette, target.silhouette_when_attacked())
    }
}

impl<'p> State<'p> {
    /// With squadrons, and the target's silhouette changed by `growth`. With no `attacker`, it is a guided shot's second try.
    pub(in crate::engine) fn difficulty_by_size(
        &self,
        attacker: Option<UnitRef<'p>>,
        target: UnitRef<'p>,
        growth: i32,
    ) -> u8 {
        let theirs = resized(self[target].spec.silhouette_when_attacked, growth);
        attacker.map_or(by_silhouettes(0, theirs), |it| {
            by_silhouettes(self[it].silhouette() + self.added_silhouette(it), theirs + self.added_silhouette(target))
        })
    }
}
