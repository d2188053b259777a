//! Defense zones and firing arcs.

use std::ops::{Index, IndexMut};

use super::keywords;

/// No zone's defense counts for more.
pub const MAX_DEFENSE: u8 = 4;

keywords! {
    /// In the order that breaks ties.
    #[derive(Default)]
    pub enum Zone { #[default] Fore, Port, Starboard, Aft }
}

impl Zone {
    pub const ALL: [Self; 4] = [Self::Fore, Self::Port, Self::Starboard, Self::Aft];
    pub const FORE_AND_AFT: [Self; 2] = [Self::Fore, Self::Aft];

    /// This direction, as a ship with that `facing` sees it.
    pub fn relative_to(self, facing: Self) -> Self {
        use Zone::*;
        const BY_FACING: ByZone<ByZone<Zone>> = ByZone([
            ByZone([Fore, Port, Starboard, Aft]),
            ByZone([Starboard, Fore, Aft, Port]),
            ByZone([Port, Aft, Fore, Starboard]),
            ByZone([Aft, Starboard, Port, Fore]),
        ]);
        BY_FACING[facing][self]
    }

    /// The direction in which this zone of a ship with that `facing` points.
    pub fn turned_by(self, facing: Self) -> Self {
        self.relative_to(Self::Fore.relative_to(facing))
    }

    /// The zone that an attack from this side strikes on a ship with only two.
    pub fn on_small_ship(self) -> Self {
        if self == Self::Fore { Self::Fore } else { Self::Aft }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ByZone<T>(pub [T; 4]);

impl<T> Index<Zone> for ByZone<T> {
    type Output = T;

    fn index(&self, zone: Zone) -> &T {
        &self.0[zone as usize]
    }
}

impl<T> IndexMut<Zone> for ByZone<T> {
    fn index_mut(&mut self, zone: Zone) -> &mut T {
        &mut self.0[zone as usize]
    }
}

impl ByZone<u8> {
    pub fn is_zero(self) -> bool {
        self.0 == [0; 4]
    }

    /// Zones that a ship lacks hold 0, so they never beat fore.
    pub fn highest(self) -> Zone {
        Zone::ALL.into_iter().fold(Zone::Fore, |best, zone| if self[zone] > self[best] { zone } else { best })
    }

    pub fn lowest(self, zones: &[Zone]) -> Zone {
        zones.iter().fold(Zone::Fore, |best, &zone| if self[zone] < self[best] { zone } else { best })
    }
}

/// A set of firing arcs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arcs(u8);

impl Arcs {
    pub const FORE: Self = Self(1 << Zone::Fore as u8);
    pub const ALL: Self = Self(0b1111);

    pub fn covers(self, zone: Zone) -> bool {
        self.0 & (1 << zone as u8) != 0
    }
}

impl FromIterator<Zone> for Arcs {
    fn from_iter<I: IntoIterator<Item = Zone>>(zones: I) -> Self {
        Self(zones.into_iter().fold(0, |arcs, zone| arcs | 1 << zone as u8))
    }
}
