//! Weapons and their qualities.

use strum::EnumCount;

use super::{Arcs, Range, Skill, keywords};
use crate::text::Name;

keywords! {
    /// Limited Ammo is not among them, since for it 0 and absent differ.
    #[derive(EnumCount)]
    pub enum Quality {
        Linked, Accurate, Inaccurate, Breach, Pierce, Blast, Guided, SlowFiring, Vicious, Prepare, Tractor, Ensnare,
        Concussive, Disorient, Burn, Ion, AutoFire, Superior, Inferior,
    }
}

impl Quality {
    pub fn is_ranked(self) -> bool {
        !matches!(self, Self::Ion | Self::AutoFire | Self::Superior | Self::Inferior)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weapon {
    pub name: Name,
    pub damage: i32,
    /// 0 if it cannot cause Critical Hits.
    pub crit: u8,
    pub range: Range,
    pub arcs: Arcs,
    pub turret: bool,
    /// Mounts. On a large ship, giving any number makes the weapon a battery.
    pub count: Option<u16>,
    pub limited_ammo: Option<u16>,
    pub personal_scale: bool,
    pub skill: Skill,
    pub qualities: [u8; Quality::COUNT],
}

impl Weapon {
    /// Points of personal-scale damage, or of Pierce, that make one point against a ship.
    const PERSONAL_SCALE: i32 = 10;

    pub fn rank(&self, quality: Quality) -> u8 {
        self.qualities[quality as usize]
    }

    pub fn has(&self, quality: Quality) -> bool {
        self.rank(quality) > 0
    }

    /// Tractor beams and snares have no damage for successes to add to.
    pub fn only_holds(&self) -> bool {
        self.damage == 0 && (self.has(Quality::Tractor) || self.has(Quality::Ensnare))
    }

    pub fn base_damage(&self) -> i32 {
        self.damage + i32::from(self.has(Quality::Superior)) - i32::from(self.has(Quality::Inferior))
    }

    /// The points of armor that it ignores.
    pub fn breach(&self) -> i32 {
        i32::from(self.rank(Quality::Breach)) + i32::from(self.rank(Quality::Pierce)) / Self::PERSONAL_SCALE
    }

    /// What `raw` damage, successes included, does to a ship with `armor`.
    pub fn damage_through(&self, raw: i32, armor: u8) -> i32 {
        if self.only_holds() {
            return 0;
        }
        let scaled = if self.personal_scale { raw / Self::PERSONAL_SCALE } else { raw };
        through_armor(scaled, armor, self.breach())
    }
}

#[inline(always)]
pub fn through_armor(damage: i32, armor: u8, breach: i32) -> i32 {
    (damage - (i32::from(armor) - breach).max(0)).max(0)
}
