//! Weapons, and the damage that they do.

use strum::EnumCount;

use super::{Amounts, Arcs, Figure, Keyword, Quality, Range, Skill};
use crate::dice::Roll;
use crate::text::Name;

/// Points of personal-scale damage that make one point against a ship.
const PERSONAL_SCALE: i32 = 10;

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
    /// Those that a scenario defines, with their ranks, in order of name.
    pub own_qualities: Vec<(Name, u8)>,
}

impl Weapon {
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

    /// With what its qualities add.
    pub fn damage(&self) -> Damage {
        let scale = if self.personal_scale { Scale::Personal } else { Scale::Planetary };
        let changes = self.changes();
        Damage {
            base: self.damage + changes[Figure::Damage],
            breach: changes[Figure::Breach] + i32::from(self.rank(Quality::Pierce)) / PERSONAL_SCALE,
            scale: if self.only_holds() { Scale::Harmless } else { scale },
            ion: self.has(Quality::Ion),
        }
    }

    /// What its qualities add to its attacks.
    pub fn changes(&self) -> Amounts {
        let of = |(quality, ranks): (Quality, u8)| {
            quality.entry().changes.iter().map(move |&(figure, amount)| (figure, amount * i32::from(ranks)))
        };
        Quality::all().zip(self.qualities).flat_map(of).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Damage {
    pub base: i32,
    /// Points of armor that it ignores.
    pub breach: i32,
    /// It is system strain, and not hull trauma.
    pub ion: bool,
    scale: Scale,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Scale {
    Planetary,
    Personal,
    Harmless,
}

impl Damage {
    /// Raw damage, with the successes of a hit.
    pub fn with(&self, roll: Roll) -> i32 {
        self.base + i32::from(roll.successes)
    }

    /// What `raw` damage, successes included, does to a ship with `armor`.
    pub fn through(&self, raw: i32, armor: u8) -> i32 {
        self.less_armor(raw, armor).max(0)
    }

    /// The same, but it may be below 0.
    pub fn less_armor(&self, raw: i32, armor: u8) -> i32 {
        let scaled = match self.scale {
            Scale::Planetary => raw,
            Scale::Personal => raw / PERSONAL_SCALE,
            Scale::Harmless => 0,
        };
        scaled - (i32::from(armor) - self.breach).max(0)
    }
}
