//! A ship's printed figures.

use super::{ByZone, Weapon, Zone, keywords};
use crate::text::Name;

keywords! {
    pub enum VehicleKind {
        Starfighter, Freighter, Transport, Shuttle, PatrolBoat, Scout, Yacht, CapitalShip, Station,
        Airspeeder, Landspeeder, SpeederBike, Walker, GroundVehicle, Watercraft, Equipment,
    }
}

impl VehicleKind {
    /// The others are planetary craft.
    pub fn is_starship(self) -> bool {
        self <= Self::Station
    }
}

keywords! {
    /// A place aboard, beside the pilot's. Each is also the name of the stock character who fills it.
    pub enum CrewSeat { Copilot, Gunner, Engineer, Astromech }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShipClass {
    /// What people call it, such as "BTL-A4 Y-wing".
    pub title: Option<String>,
    /// Its figures are on the scale of Genesys, and its ranges are that game's.
    pub is_genesys: bool,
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
    pub kind: Option<VehicleKind>,
    /// Those that are free for attachments.
    pub hard_points: Option<u8>,
    /// Everyone who works it, the pilot included.
    pub crew_size: Option<u32>,
    pub usual_crew: Vec<CrewSeat>,
    /// In order of name.
    pub weapons: Vec<Weapon>,
    /// The figures above do not count these.
    pub attachments: Vec<Fitting>,
    /// Attachments that the figures above count already, and that take no hard points.
    pub built_in: Vec<Fitting>,
}

/// An attachment on a ship.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fitting {
    pub name: Name,
    /// Each as many times as it is fitted.
    pub mods: Vec<Name>,
    pub zone: Option<Zone>,
    /// `None` unless it works on some weapons only.
    pub weapons: Option<Vec<Name>>,
}

impl ShipClass {
    /// A large ship has four zones, minds its firing arcs, and is too slow for a fighter's maneuvers.
    pub fn is_large(&self) -> bool {
        self.silhouette >= 5
    }

    /// A class that gives no kind counts as one.
    pub fn is_starship(&self) -> bool {
        self.kind.is_none_or(VehicleKind::is_starship)
    }

    pub fn zones(&self) -> &'static [Zone] {
        if self.is_large() { &Zone::ALL } else { &Zone::FORE_AND_AFT }
    }
}
