//! Critical Hits, and the tables that they are rolled on.

use super::keywords;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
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

    // Those of Genesys.
    Rattled,
    ShrapnelSpray,
    HullDamaged,
    NavigationDamaged,
    PropulsionDamaged,
    DefensesDamaged,
    WeaponsDamaged,
    BrakesDamaged,
    AllSystemsDown,
    FireAboard,
}

impl CriticalHit {
    /// Added to the roll for each unrepaired Critical Hit, each rank of Vicious, and each further payment.
    pub const STEP: i32 = 10;

    pub fn all() -> impl Iterator<Item = Self> {
        <Self as strum::VariantArray>::VARIANTS.iter().copied()
    }

    pub fn is_fatal(self) -> bool {
        matches!(self, Self::BreakingUp | Self::Vaporized)
    }

    /// Those that a ship can fly into another fight with.
    pub fn lasting() -> impl Iterator<Item = Self> {
        Self::all().filter(|hit| !hit.is_fatal())
    }

    /// As a file names it.
    pub fn key(self) -> String {
        self.to_string().to_lowercase().replace(' ', "_").replace('!', "")
    }

    /// The difficulty of mending it during the fight, if that can be done.
    pub fn repair_difficulty(self) -> Option<u8> {
        use CriticalHit::*;
        match self {
            ShieldOverload | Vaporized => None,
            MechanicalStress | Jostled | LosingPowerToShields | KnockedOffCourse | Tailspin | ComponentHit => Some(1),
            Rattled | ShrapnelSpray | HullDamaged => Some(1),
            ShieldsFailing | NavicomputerFailure | PowerFluctuations => Some(2),
            NavigationDamaged | PropulsionDamaged | DefensesDamaged => Some(2),
            ShieldsDown | EngineDamaged | EnginesDown | MajorSystemFailure | WeaponsDamaged | BrakesDamaged => Some(3),
            MajorHullBreach | Destabilized | Fire | BreakingUp | AllSystemsDown | FireAboard => Some(4),
        }
    }
}

/// Each result with its lowest roll, in order of roll. The first is from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CriticalTable(Vec<(i32, CriticalHit)>);

impl Default for CriticalTable {
    fn default() -> Self {
        use CriticalHit::*;
        Self(vec![
            (1, MechanicalStress),
            (10, Jostled),
            (19, LosingPowerToShields),
            (28, KnockedOffCourse),
            (37, Tailspin),
            (46, ComponentHit),
            (55, ShieldsFailing),
            (64, NavicomputerFailure),
            (73, PowerFluctuations),
            (82, ShieldsDown),
            (91, EngineDamaged),
            (100, ShieldOverload),
            (109, EnginesDown),
            (118, MajorSystemFailure),
            (127, MajorHullBreach),
            (134, Destabilized),
            (139, Fire),
            (145, BreakingUp),
            (154, Vaporized),
        ])
    }
}

impl CriticalTable {
    /// `None` if no row is from 1, or two are from the same roll.
    pub fn new(mut rows: Vec<(i32, CriticalHit)>) -> Option<Self> {
        rows.sort_by_key(|row| row.0);
        (rows.first()?.0 == 1 && rows.windows(2).all(|pair| pair[0].0 < pair[1].0)).then_some(Self(rows))
    }

    pub fn at(&self, roll: i32) -> CriticalHit {
        self.0[self.0.partition_point(|row| row.0 <= roll).saturating_sub(1)].1
    }

    pub fn results(&self) -> impl Iterator<Item = CriticalHit> {
        self.0.iter().map(|row| row.1)
    }

    /// Its place on the table. One that is not on it, such as a ship can start with, counts as the mildest.
    pub fn rank(&self, hit: CriticalHit) -> Option<usize> {
        self.results().position(|it| it == hit)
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

    /// What each point of defense takes off the roll of its Critical Hit.
    pub fn softening(self) -> i32 {
        if self == Self::Minor { 10 } else { 5 }
    }
}
