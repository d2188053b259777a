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
