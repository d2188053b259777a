//! The `[rules]` table: rulings that a GM may turn, and house rules.

use super::keywords;

keywords! {
    /// Who picks the zone that an attack on a small ship strikes.
    #[derive(Default)]
    pub enum ZoneChoice { #[default] Defender, Attacker, Approach, Random }
}

keywords! {
    /// How much system strain a passed Damage Control check removes.
    #[derive(Default)]
    pub enum DamageControl { #[default] Single, PerSuccess }
}

keywords! {
    /// What a point of defense does.
    #[derive(Default)]
    pub enum Shields { #[default] Setback, Armor, Both }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SnapRoll {
    pub system_strain: i32,
    pub crew_strain: i32,
    pub min_speed: u8,
    pub max_silhouette: u8,
}

/// Attack difficulty follows relative speed, within these bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpeedDifficulty {
    pub min: u8,
    pub max: u8,
}

/// The price and the yield of the `recover` spend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recovery {
    pub advantage: i16,
    pub crew_strain: i32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Switches {
    pub zone_choice: ZoneChoice,
    pub damage_control: DamageControl,
    pub advantage_shared: bool,
    pub jump_rounds: u8,
    pub chase: bool,
    pub snap_roll: Option<SnapRoll>,
    pub shields: Shields,
    /// Damage stopped by each point of defense, unless `shields` is `Setback`.
    pub shield_soak: i32,
    pub speed_difficulty: Option<SpeedDifficulty>,
    pub minion_spillover: bool,
    /// Minion ships roll their Critical Hits, and lose a ship from this roll up.
    pub minion_crits_fatal_from: Option<i32>,
    pub recover_strain: Option<Recovery>,
    pub brace: bool,
    pub advantage_blocks_fire: bool,
}

impl Switches {
    pub fn any_house_rule(&self) -> bool {
        self.snap_roll.is_some()
            || self.shields != Shields::Setback
            || self.speed_difficulty.is_some()
            || !self.minion_spillover
            || self.minion_crits_fatal_from.is_some()
            || self.recover_strain.is_some()
            || self.brace
            || self.advantage_blocks_fire
    }
}
