//! The talents that have a rule of their own in `engine/talents/`. Every talent has an entry in the catalogue.

use super::keywords;

keywords! {
    #[derive(strum::EnumCount)]
    pub enum Talent {
        FullThrottle, MasterPilot, TrueAim, DeadToRights, BrilliantEvasion, KoiogranTurn, BarrelRoll, HoldTogether,
        HighGTraining, DebilitatingShot, OverwhelmDefenses, CorellianSendoff, FieldCommander, FormOnMe, FullStop,
        HinderingShot, NotToday, OrdnanceSaturation, Outmaneuver, SniperShot,
    }
}

/// The talents that most pilots' and gunners' sheets have: those that `weights` tries, in the order that sheets list them.
pub const BASIC_TALENTS: [&str; 18] = [
    "adversary",
    "skilled_jockey",
    "defensive_driving",
    "tricky_target",
    "full_throttle",
    "master_pilot",
    "natural_pilot",
    "true_aim",
    "dead_to_rights",
    "brilliant_evasion",
    "koiogran_turn",
    "barrel_roll",
    "hold_together",
    "high_g_training",
    "solid_repairs",
    "fine_tuning",
    "debilitating_shot",
    "overwhelm_defenses",
];
