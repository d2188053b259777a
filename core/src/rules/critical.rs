//! The Critical Hit table.

use super::keywords;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "title_case")]
pub enum CriticalHit {
    MechanicalStress,
    Jostled,
    #[strum(to_string = "Losing Power to Shields")]
    LosingPowerToShields,
    KnockedOffCourse,
    Tailspin,
    ComponentHit,
    ShieldsFailing,
    NavicomputerFailure,
    PowerFluctuations,
    ShieldsDown,
    EngineDamaged,
    ShieldOverload,
    EnginesDown,
    MajorSystemFailure,
    MajorHullBreach,
    Destabilized,
    #[strum(to_string = "Fire!")]
    Fire,
    BreakingUp,
    Vaporized,
}

impl CriticalHit {
    /// Added to the roll for each unrepaired Critical Hit, each rank of Vicious, and each further payment.
    pub const STEP: i32 = 10;
    /// The lowest roll that destroys a ship.
    pub const FATAL: i32 = 145;

    /// Whether a ship can fly into another fight with it.
    pub fn can_last(self) -> bool {
        self < Self::BreakingUp
    }

    pub fn lasting() -> impl Iterator<Item = Self> {
        <Self as strum::VariantArray>::VARIANTS.iter().copied().filter(|hit| hit.can_last())
    }

    /// As a file names it.
    pub fn key(self) -> String {
        self.to_string().to_lowercase().replace(' ', "_").replace('!', "")
    }

    pub fn at(roll: i32) -> Self {
        match roll {
            ..=9 => Self::MechanicalStress,
            10..=18 => Self::Jostled,
            19..=27 => Self::LosingPowerToShields,
            28..=36 => Self::KnockedOffCourse,
            37..=45 => Self::Tailspin,
            46..=54 => Self::ComponentHit,
            55..=63 => Self::ShieldsFailing,
            64..=72 => Self::NavicomputerFailure,
            73..=81 => Self::PowerFluctuations,
            82..=90 => Self::ShieldsDown,
            91..=99 => Self::EngineDamaged,
            100..=108 => Self::ShieldOverload,
            109..=117 => Self::EnginesDown,
            118..=126 => Self::MajorSystemFailure,
            127..=133 => Self::MajorHullBreach,
            134..=138 => Self::Destabilized,
            139..=144 => Self::Fire,
            Self::FATAL..=153 => Self::BreakingUp,
            _ => Self::Vaporized,
        }
    }

    /// The difficulty of mending it during the fight, if that can be done.
    pub fn repair_difficulty(self) -> Option<u8> {
        match self {
            Self::ShieldOverload | Self::Vaporized => None,
            _ if self <= Self::ComponentHit => Some(1),
            _ if self <= Self::PowerFluctuations => Some(2),
            _ if self <= Self::MajorSystemFailure => Some(3),
            _ => Some(4),
        }
    }
}

keywords! {
    /// What an attacker knocks out when a Critical Hit lets it choose.
    #[derive(Default)]
    pub enum Component { #[default] Weapon, Shields, Engines, Hyperdrive }
}

keywords! {
    pub enum Collision { Minor, Major }
}

impl Collision {
    /// A ship ignores a collision with one this much smaller.
    pub const IGNORED_SILHOUETTE_GAP: u8 = 3;

    /// The kind that a Despair causes on a check that `passed` or not.
    pub fn after(passed: bool) -> Self {
        if passed { Self::Minor } else { Self::Major }
    }

    /// The Critical Hit roll after `defense` has softened it; `None` if that cancels it.
    pub fn softened(self, roll: i32, defense: u8) -> Option<i32> {
        match self {
            Self::Minor => Some(roll - 10 * i32::from(defense)).filter(|&roll| roll > 0),
            Self::Major => Some((roll - 5 * i32::from(defense)).max(1)),
        }
    }
}
