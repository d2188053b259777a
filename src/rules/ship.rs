//! A ship's printed figures.

use super::{ByZone, Weapon, Zone};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShipClass {
    /// What people call it, such as "BTL-A4 Y-wing".
    pub title: Option<String>,
    pub silhouette: u8,
    pub speed: u8,
    pub handling: i8,
    pub defense: ByZone<u8>,
    /// Its defense cannot be angled.
    pub fixed_defense: bool,
    pub armor: u8,
    pub hull_trauma_threshold: i32,
    pub system_strain_threshold: i32,
    pub massive: u8,
    pub hyperdrive: bool,
    pub price: Option<i64>,
    /// In order of name.
    pub weapons: Vec<Weapon>,
}

impl ShipClass {
    /// A large ship has four zones, minds its firing arcs, and is too slow for a fighter's maneuvers.
    pub fn is_large(&self) -> bool {
        self.silhouette >= 5
    }

    pub fn zones(&self) -> &'static [Zone] {
        if self.is_large() { &Zone::ALL } else { &Zone::FORE_AND_AFT }
    }
}
