//! The zone that an attack strikes.

use crate::engine::state::{State, Unit, UnitRef};
use crate::engine::{Fight, Ship};
use crate::rules::{ByZone, Switch, Switches, Zone, ZoneChoice};

/// A large ship is struck on whichever side the attacker is.
pub fn zone_choice(ship: &Ship, switches: &Switches) -> ZoneChoice {
    if ship.class.is_large() { ZoneChoice::Approach } else { switches[Switch::ZoneChoice].word() }
}

#[derive(Clone, Copy)]
pub enum Struck {
    Known(Zone),
    Weakest,
    Random,
}

impl Struck {
    /// By the approach of an attacker who does not have the advantage.
    pub fn by_approach(target: &Unit<'_>) -> ByZone<Self> {
        ByZone(match target.spec.zone_choice {
            ZoneChoice::Defender => [Self::Known(target.strongest_zone); _],
            ZoneChoice::Attacker => [Self::Weakest; _],
            ZoneChoice::Approach if target.is_large() => Zone::ALL.map(|it| Self::Known(target.bearing_of(it))),
            ZoneChoice::Approach => Zone::ALL.map(|it| Self::Known(target.bearing_of(it).on_small_ship())),
            ZoneChoice::Random => [Self::Random; _],
        })
    }
}

impl<'p> State<'p> {
    fn struck(&self, target: UnitRef<'p>, approach: Zone, has_advantage: bool) -> Struck {
        if has_advantage { Struck::Weakest } else { self[target].struck[approach] }
    }

    /// The zone of `unit` that `attacker` would strike, unless that is its weakest or a random one. An enemy who is
    /// yet to arrive is expected from ahead.
    pub fn zone_threatened(&self, unit: UnitRef<'p>, attacker: Option<UnitRef<'p>>) -> Option<Zone> {
        let (approach, has_advantage) = attacker
            .map_or((self[unit].facing, false), |it| (self[it].approach, self[it].advantage_over == Some(unit)));
        match self.struck(unit, approach, has_advantage) {
            Struck::Known(zone) => Some(zone),
            Struck::Weakest | Struck::Random => None,
        }
    }
}

impl<'p> Fight<'p> {
    pub(in crate::engine) fn zone_struck(
        &mut self,
        attacker: UnitRef<'p>,
        target: UnitRef<'p>,
        has_advantage: bool,
    ) -> Zone {
        match self.struck(target, self[attacker].approach, has_advantage) {
            Struck::Known(zone) => zone,
            other => self.zone_picked(target, other),
        }
    }

    #[cold]
    #[inline(never)]
    fn zone_picked(&self, target: UnitRef<'p>, struck: Struck) -> Zone {
        if let Struck::Random = struck {
            Zone::FORE_AND_AFT[self.dice.pick(2) as usize]
        } else {
            self[target].weakest_zone()
        }
    }
}
