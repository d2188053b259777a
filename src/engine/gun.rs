//! The state of one mount.

use crate::rules::{Quality, Weapon};

#[derive(Clone, Copy)]
pub struct Gun {
    /// The first round in which it has cooled, below bits for all else that keeps it from firing. So one comparison
    /// with the round says whether it is usable.
    wait: u32,
    /// `None` is unlimited.
    pub ammo: Option<u16>,
}

impl Gun {
    const EMPTY: u32 = 1 << 16;
    const OFFLINE: u32 = 1 << 17;
    /// For each maneuver of Prepare that is still owed.
    const UNPREPARED: u32 = 1 << 18;

    pub fn new(weapon: &Weapon) -> Self {
        let empty = if weapon.limited_ammo == Some(0) { Self::EMPTY } else { 0 };
        Self { wait: empty + u32::from(weapon.rank(Quality::Prepare)) * Self::UNPREPARED, ammo: weapon.limited_ammo }
    }

    #[inline(always)]
    pub fn is_usable(self, round: u16) -> bool {
        self.wait <= round.into()
    }

    /// It must be usable.
    #[inline(always)]
    pub fn fire(&mut self, ready_in: u16, prepare: u8) {
        self.wait = u32::from(ready_in) + u32::from(prepare) * Self::UNPREPARED;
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
