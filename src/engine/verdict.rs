//! How a fight ends.

use super::Board;
use super::fight::{Fight, Setup};
use super::unit::Fate;
use crate::rules::{BySide, Goal, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Won(Side),
    Draw,
    Timeout,
}

impl Verdict {
    /// From 0 to 3.
    #[inline(always)]
    pub fn index(self) -> usize {
        match self {
            Self::Won(side) => side as usize,
            Self::Draw => 2,
            Self::Timeout => 3,
        }
    }

    /// `None` if neither side wins.
    fn of(wins: BySide<bool>) -> Option<Self> {
        match wins.0 {
            [true, true] => Some(Self::Draw),
            [true, false] => Some(Self::Won(Side::First)),
            [false, true] => Some(Self::Won(Side::Second)),
            [false, false] => None,
        }
    }
}

impl<S: Setup> Fight<'_, S> {
    #[inline(always)]
    pub(super) fn verdict(&mut self) -> Option<Verdict> {
        if !self.upheaval {
            return None;
        }
        self.upheaval = false;
        Verdict::of(BySide::new(|side| {
            if S::EXTRAS {
                self.has_got_away(side) || self.is_beaten(side.enemy())
            } else {
                self[side.enemy()].ships == 0
            }
        }))
    }

    pub(super) fn verdict_at_timeout(&self) -> Verdict {
        let survives = BySide::new(|side| self.encounter().sides[side].goal == Goal::Survive);
        Verdict::of(survives).filter(|&verdict| verdict != Verdict::Draw).unwrap_or(Verdict::Timeout)
    }
}

impl Board<'_> {
    fn is_gone(&self, side: Side) -> bool {
        self[side].ships == 0 && self[side].awaited_units == 0
    }

    fn fates(&self, entry: usize) -> impl Iterator<Item = Fate> {
        let units = &self.units[self.units.partition_point(|unit| usize::from(unit.entry) < entry)..];
        units.iter().take_while(move |unit| usize::from(unit.entry) == entry).map(|unit| unit.fate)
    }

    fn has_got_away(&self, side: Side) -> bool {
        let faction = &self.encounter().sides[side];
        match (faction.goal, faction.protect) {
            (Goal::Defeat | Goal::Survive, _) => false,
            (Goal::Escape, None) => {
                self.is_gone(side) && self.units.iter().any(|unit| unit.side == side && unit.fate == Fate::Escaped)
            }
            (Goal::Escape, Some(entry)) => {
                !self.fates(entry).any(|fate| matches!(fate, Fate::Fighting | Fate::Awaited))
                    && self.fates(entry).any(|fate| fate == Fate::Escaped)
            }
        }
    }

    fn is_beaten(&self, side: Side) -> bool {
        let is_lost = |fate| matches!(fate, Fate::Disabled | Fate::Wrecked | Fate::Destroyed);
        let charge_is_lost = self.encounter().sides[side].protect.is_some_and(|entry| self.fates(entry).all(is_lost));
        charge_is_lost || (self.is_gone(side) && !self.has_got_away(side))
    }
}
