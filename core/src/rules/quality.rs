//! The weapon qualities. A passive one is its entry here; one that needs code also has a rule in `engine/qualities/`.

use super::{CriticalHit, Figure, table};

pub struct QualityEntry {
    pub about: &'static str,
    /// `None` if it has no ranks.
    pub max_ranks: Option<u8>,
    /// To its attacks, for each rank.
    pub changes: &'static [(Figure, i32)],
}

const fn ranked(about: &'static str, changes: &'static [(Figure, i32)]) -> QualityEntry {
    QualityEntry { about, max_ranks: Some(20), changes }
}

const fn unranked(about: &'static str, changes: &'static [(Figure, i32)]) -> QualityEntry {
    QualityEntry { about, max_ranks: None, changes }
}

table! {
    /// Limited Ammo is not among them, since for it 0 and absent differ.
    pub enum Quality: QualityEntry {
        Linked => ranked("Extra hits that advantage can buy.", &[]),
        Accurate => ranked("Boost dice on its attacks.", &[(Figure::Boost, 1)]),
        Inaccurate => ranked("Setback dice on its attacks.", &[(Figure::Setback, 1)]),
        Breach => ranked("Points of armor that it ignores.", &[(Figure::Breach, 1)]),
        Pierce => QualityEntry {
            about: "Ten points count as one of Breach.",
            max_ranks: Some(100),
            changes: &[],
        },
        Blast => ranked("The damage that it can do to the rest of a minion group.", &[]),
        Guided => ranked("The ability dice with which a miss can try again.", &[]),
        SlowFiring => ranked("Rounds that it waits between shots.", &[]),
        Vicious => ranked(
            "Each rank adds 10 to its Critical Hit rolls.",
            &[(Figure::CritRoll, CriticalHit::STEP)],
        ),
        Prepare => ranked("Maneuvers that it needs before each shot.", &[]),
        Tractor => ranked("The difficulty of breaking free of its hold.", &[]),
        Ensnare => ranked("Rounds for which it can deny the target its maneuvers.", &[]),
        Concussive => ranked("Rounds for which it can deny the target its actions.", &[]),
        Disorient => ranked("Rounds for which it can give the target a setback die.", &[]),
        Burn => ranked("Rounds for which it can do its base damage again.", &[]),
        Ion => unranked("Its damage is system strain.", &[]),
        AutoFire => unranked("It allows `autofire`.", &[]),
        Superior => unranked(
            "One more damage, and one advantage on each attack.",
            &[(Figure::Damage, 1), (Figure::Advantage, 1)],
        ),
        Inferior => unranked(
            "One less damage, and one threat on each attack.",
            &[(Figure::Damage, -1), (Figure::Advantage, -1)],
        ),
    }
}

impl Quality {
    pub fn is_ranked(self) -> bool {
        self.entry().max_ranks.is_some()
    }
}
