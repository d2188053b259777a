//! The weapon qualities. A passive one is its entry here; one that needs code also has a rule in `engine/qualities/`.

use super::{Checks, CriticalHit, Figure, Modifier, table};
use crate::dice::Check;

pub struct QualityEntry {
    pub about: &'static str,
    /// `None` if it has no ranks.
    pub max_ranks: Option<u8>,
    pub modifiers: &'static [Modifier],
}

const fn ranked(about: &'static str, modifiers: &'static [Modifier]) -> QualityEntry {
    QualityEntry { about, max_ranks: Some(20), modifiers }
}

const fn unranked(about: &'static str, modifiers: &'static [Modifier]) -> QualityEntry {
    QualityEntry { about, max_ranks: None, modifiers }
}

table! {
    /// Limited Ammo is not among them, since for it 0 and absent differ.
    pub enum Quality: QualityEntry {
        Linked => ranked("Extra hits that advantage can buy.", &[]),
        Accurate => ranked("Boost dice on its attacks.", &[Modifier::Dice(Checks::Attacks, Check::boost(1))]),
        Inaccurate => ranked("Setback dice on its attacks.", &[Modifier::Dice(Checks::Attacks, Check::setback(1))]),
        Breach => ranked("Points of armor that it ignores.", &[Modifier::Figure(Figure::ArmorIgnored, 10)]),
        Pierce => QualityEntry {
            about: "Ten points count as one of Breach.",
            max_ranks: Some(100),
            modifiers: &[Modifier::Figure(Figure::ArmorIgnored, 1)],
        },
        Blast => ranked("The damage that it can do to the rest of a minion group.", &[]),
        Guided => ranked("The ability dice with which a miss can try again.", &[]),
        SlowFiring => ranked("Rounds that it waits between shots.", &[Modifier::Figure(Figure::Cooldown, 1)]),
        Vicious => ranked(
            "Each rank adds 10 to its Critical Hit rolls.",
            &[Modifier::Figure(Figure::CriticalHitRoll, CriticalHit::STEP)],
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
            &[Modifier::Figure(Figure::Damage, 1), Modifier::Figure(Figure::Advantage, 1)],
        ),
        Inferior => unranked(
            "One less damage, and one threat on each attack.",
            &[Modifier::Figure(Figure::Damage, -1), Modifier::Figure(Figure::Advantage, -1)],
        ),
    }
}

impl Quality {
    pub fn is_ranked(self) -> bool {
        self.entry().max_ranks.is_some()
    }
}
