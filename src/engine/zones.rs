//! The zone that an attack strikes.

use super::state::{State, UnitRef};
use super::{Fight, Ship};
use crate::rules::{Switch, Switches, Zone, ZoneChoice};

/// A large ship is struck on whichever side the attacker is.
pub fn zone_choice(ship: &Ship, switches: &Switches) -> ZoneChoice {
    if ship.class.is_large() { ZoneChoice::Approach } else { switches[Switch::ZoneChoice].word() }
}

#[derive(Clone, Copy)]
enum Struck {
    Known(Zone),
    Weakest,
    Random,
}

impl<'p> State<'p> {
    #[inline]
    fn struck(&self, target: UnitRef<'p>, approach: Zone, has_advantage: bool) -> Struck {
        let target = &self[target];
        match target.spec.zone_choice {
            _ if has_advantage => Struck::Weakest,
            ZoneChoice::Defender => Struck::Known(target.strongest_zone),
            ZoneChoice::Attacker => Struck::Weakest,
            ZoneChoice::Approach => Struck::Known(if target.is_large() { approach } else { approach.on_small_ship() }),
            ZoneChoice::Random => Struck::Random,
        }
    }

    /// The zone of `unit` that `attacker` would strike, unless that is its weakest or a random one. An enemy who is
    /// yet to arrive is expected from ahead.
    #[inline]
    pub fn zone_threatened(&self, unit: UnitRef<'p>, attacker: Option<UnitRef<'p>>) -> Option<Zone> {
        let (approach, has_advantage) =
            attacker.map_or((Zone::Fore, false), |it| (self[it].approach, self[it].advantage_over == Some(unit)));
        match self.struck(unit, approach, has_advantage) {
            Struck::Known(zone) => Some(zone),
            Struck::Weakest | Struck::Random => None,
        }
    }
}

impl<'p> Fight<'p> {
    #[inline]
    pub(super) fn zone_struck(&mut self, attacker: UnitRef<'p>, target: UnitRef<'p>, has_advantage: bool) -> Zone {
        match self.struck(target, self[attacker].approach, has_advantage) {
            Struck::Known(zone) => zone,
            Struck::Weakest => self[target].weakest_zone(),
            Struck::Random => Zone::FORE_AND_AFT[self.dice.pick(2) as usize],
        }
    }
}
