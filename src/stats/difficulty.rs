//! The word for how hard a fight is, and whom that is about.

use strum::VariantArray;

use crate::engine::Orders;
use crate::rules::{Side, Tier};
use crate::scenario::{Encounter, Targeting};

/// How hard a fight is for a side, by its chance to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Difficulty {
    Trivial,
    Easy,
    Moderate,
    Hard,
    Daunting,
    Deadly,
}

impl Difficulty {
    /// The least chance that has the word, and the least that has an easier one.
    pub fn band(self) -> (f64, f64) {
        const EDGES: [f64; 7] = [1.0, 0.95, 0.8, 0.6, 0.4, 0.2, 0.0];
        (EDGES[self as usize + 1], EDGES[self as usize])
    }

    pub fn of(win: f64) -> Self {
        Self::VARIANTS.iter().copied().find(|word| win >= word.band().0).unwrap_or(Self::Deadly)
    }

    /// `None` if timeouts decide it: they are common, and the word would change if they were wins.
    pub fn unless_timeouts(win: f64, timeouts: f64) -> Option<Self> {
        Some(Self::of(win)).filter(|&word| timeouts < 0.1 || word == Self::of(win + timeouts))
    }
}

/// The side that a GM asks about: the one with player characters, else the one that flies a chain of sorties,
/// else the one listed first.
pub fn party(encounter: &Encounter) -> Side {
    let has_players = |&side: &Side| {
        let mut crews = encounter.ships.iter().filter(|ship| ship.side == side).flat_map(|ship| &ship.crew);
        crews.any(|crew| crew.character.tier == Tier::Pc)
    };
    let sides = encounter.listed_sides();
    sides.into_iter().find(has_players).or(encounter.next.as_ref().map(|next| next.side.0)).unwrap_or(sides[0])
}

/// An objective that a script, which has to work toward it, cannot make sense of. Its results say nothing of difficulty.
pub fn unclear_objective(encounter: &Encounter) -> Option<&str> {
    let unclear = encounter.sorties().flat_map(|sortie| {
        let is_left_to_scripts = move |side| {
            let mut pilots = sortie.ships.iter().filter(|ship| ship.side == side).map(|ship| &ship.pilot().policy);
            pilots.any(|policy| policy.expert.is_none() && policy.target == Targeting::Best)
        };
        Orders::of(sortie).unclear.into_iter().filter(move |&(side, _)| is_left_to_scripts(side))
    });
    unclear.map(|(_, objective)| objective.text.text.as_str()).next()
}
