//! The talents. A passive one is its entry here; one that offers a choice also has a rule in `engine/talents/`.

use super::{Checks, Figure, Modifier, Skill, table};
use crate::dice::Check;

pub struct TalentEntry {
    pub about: &'static str,
    pub max_ranks: u8,
    /// It does nothing for anyone but the one who flies the ship.
    pub for_pilots: bool,
    /// So it does nothing for a minion.
    pub costs_crew_strain: bool,
    pub modifiers: &'static [Modifier],
    /// Script lines, without one of which it does nothing. A rule that needs the talent says so itself.
    pub used_by: &'static [&'static str],
}

const UNRANKED: TalentEntry =
    TalentEntry { about: "", max_ranks: 1, for_pilots: false, costs_crew_strain: false, modifiers: &[], used_by: &[] };
const RANKED: TalentEntry = TalentEntry { max_ranks: 10, ..UNRANKED };

table! {
    pub enum Talent: TalentEntry {
        Adversary => TalentEntry {
            about: "Each rank upgrades the difficulty of attacks on the ship.",
            for_pilots: true,
            modifiers: &[Modifier::Dice(Checks::AttacksOnShip, Check::upgrade_difficulty(1))],
            ..RANKED
        },
        SkilledJockey => TalentEntry {
            about: "Each rank removes a setback die from Piloting.",
            modifiers: &[Modifier::Dice(Checks::Skill(Skill::Piloting), Check::remove_setback(1))],
            ..RANKED
        },
        DefensiveDriving => TalentEntry {
            about: "Each rank adds 1 defense to every zone.",
            for_pilots: true,
            modifiers: &[Modifier::Figure(Figure::Defense, 1)],
            ..RANKED
        },
        TrickyTarget => TalentEntry {
            about: "The ship counts one silhouette smaller when attacked.",
            for_pilots: true,
            modifiers: &[Modifier::Figure(Figure::SilhouetteWhenAttacked, -1)],
            ..UNRANKED
        },
        FullThrottle => TalentEntry {
            about: "A Piloting check raises the top speed. Rank 2 is Improved, 3 Supreme.",
            max_ranks: 3,
            for_pilots: true,
            ..RANKED
        },
        MasterPilot => TalentEntry {
            about: "Once a round, crew strain buys an action as a maneuver.",
            for_pilots: true,
            costs_crew_strain: true,
            used_by: &["master_pilot attack"],
            ..UNRANKED
        },
        NaturalPilot => TalentEntry {
            about: "Once a fight, a failed Piloting or Gunnery check is rolled again.",
            ..UNRANKED
        },
        TrueAim => TalentEntry { about: "A maneuver aims, and upgrades the attack once per rank.", ..RANKED },
        DeadToRights => TalentEntry {
            about: "A Destiny point adds half of Agility to a hit; all of it at rank 2.",
            max_ranks: 2,
            ..RANKED
        },
        BrilliantEvasion => TalentEntry {
            about: "Once a fight, an opposed check stops one enemy from attacking the ship.",
            for_pilots: true,
            ..UNRANKED
        },
        KoiogranTurn => TalentEntry { about: "A maneuver ends an enemy's advantage.", for_pilots: true, ..UNRANKED },
        BarrelRoll => TalentEntry {
            about: "System strain takes Piloting ranks off a hit.",
            for_pilots: true,
            ..UNRANKED
        },
        HoldTogether => TalentEntry { about: "A Destiny point turns damage into system strain.", ..UNRANKED },
        HighGTraining => TalentEntry {
            about: "Each rank lets the pilot take a point of system strain as crew strain.",
            for_pilots: true,
            costs_crew_strain: true,
            ..RANKED
        },
        SolidRepairs => TalentEntry {
            about: "Each rank adds 1 to hull trauma repaired.",
            modifiers: &[Modifier::Figure(Figure::HullRepaired, 1)],
            used_by: &["damage_control hull", "manual_repairs"],
            ..RANKED
        },
        FineTuning => TalentEntry {
            about: "Each rank adds 1 to system strain removed.",
            modifiers: &[Modifier::Figure(Figure::StrainRepaired, 1)],
            used_by: &["damage_control strain"],
            ..RANKED
        },
        DebilitatingShot => TalentEntry { about: "Advantage on a hit lowers the target's top speed.", ..UNRANKED },
        OverwhelmDefenses => TalentEntry {
            about: "Advantage on a miss lowers the target's defense, once per rank.",
            ..RANKED
        },
    }
}

impl Talent {
    pub fn max_ranks(self) -> u8 {
        self.entry().max_ranks
    }
}
