//! The state of one mount.

use crate::engine::{Mount, Ship};
use crate::rules::Quality;

#[derive(Clone, Copy)]
pub struct Gun {
    /// The low half is the first round in which it has cooled. The high half has bits for all else that keeps it from
    /// firing, so one comparison with the round says whether it is usable.
    wait: u32,
    /// `None` is unlimited.
    pub ammo: Option<u16>,
}

impl Gun {
    const EMPTY: u32 = 1 << 16;
    const OFFLINE: u32 = 1 << 17;
    /// For each maneuver of Prepare that is still owed.
    const UNPREPARED: u32 = 1 << 18;

    pub(super) fn of(ship: &Ship, mount: &Mount) -> Self {
        let weapon = &ship.class.weapons[mount.weapon];
        let mut gun = Self { wait: Self::delay(0, weapon.rank(Quality::Prepare)), ammo: weapon.limited_ammo };
        gun.limit_ammo(ship.start.ammo.iter().find(|it| it.0 == mount.weapon).map(|it| it.1));
        gun
    }

    /// Leaves it no more than so many shots. `None` is no limit.
    pub fn limit_ammo(&mut self, most: Option<u16>) {
        self.ammo = self.ammo.map(|ammo| ammo.min(most.unwrap_or(ammo)));
        self.wait |= if self.ammo == Some(0) { Self::EMPTY } else { 0 };
    }

    /// What [`Self::fire`] takes, for a weapon that then waits for so many rounds and maneuvers.
    pub fn delay(rounds: u16, maneuvers: u8) -> u32 {
        u32::from(rounds) + u32::from(maneuvers) * Self::UNPREPARED
    }

    pub fn is_usable(self, round: u16) -> bool {
        self.wait <= round.into()
    }

    /// It must be usable.
    pub fn fire(&mut self, round: u16, delay: u32) {
        self.wait = u32::from(round) + delay;
        if let Some(ammo) = &mut self.ammo {
            *ammo -= 1;
            self.wait |= if *ammo == 0 { Self::EMPTY } else { 0 };
        }
    }

    pub fn is_offline(self) -> bool {
        self.wait & Self::OFFLINE != 0
    }

    pub fn set_offline(&mut self, offline: bool) {
        self.wait = if offline { self.wait | Self::OFFLINE } else { self.wait & !Self::OFFLINE };
    }

    pub fn needs_preparing(self) -> bool {
        self.wait >= Self::UNPREPARED && self.ammo != Some(0)
    }

    pub fn prepare(&mut self) {
        self.wait -= Self::UNPREPARED;
    }
}
