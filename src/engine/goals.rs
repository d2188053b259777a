//! How a fight ends.

use super::Fight;
use super::state::{Fate, State};
use crate::rules::{BySide, Goal, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Won(Side),
    Draw,
    Timeout,
}

impl Verdict {
    /// From 0 to 3.
    #[inline]
    pub fn index(self) -> usize {
        match self {
            Self::Won(side) => side as usize,
            Self::Draw => 2,
            Self::Timeout => 3,
        }
    }

    /// `None` if neither side wins.
    #[inline]
    fn of(wins: [bool; 2]) -> Option<Self> {
        match wins {
            [true, true] => Some(Self::Draw),
            [true, false] => Some(Self::Won(Side::First)),
            [false, true] => Some(Self::Won(Side::Second)),
            [false, false] => None,
        }
    }
}

impl Fight<'_> {
    #[inline(always)]
    pub(super) fn verdict(&mut self) -> Option<Verdict> {
        if self.needs_victory_check { self.check_victory() } else { None }
    }

    fn check_victory(&mut self) -> Option<Verdict> {
        self.needs_victory_check = false;
        let (first, second) = (self.standing(Side::First), self.standing(Side::Second));
        Verdict::of([first.got_away || second.beaten, second.got_away || first.beaten])
    }

    pub(super) fn verdict_at_timeout(&self) -> Verdict {
        let survives = BySide::new(|side| self.encounter().sides[side].goal == Goal::Survive);
        Verdict::of(survives.0).filter(|&verdict| verdict != Verdict::Draw).unwrap_or(Verdict::Timeout)
    }
}

struct Standing {
    got_away: bool,
    beaten: bool,
}

impl State<'_> {
    #[inline]
    fn standing(&self, side: Side) -> Standing {
        let faction = &self.encounter().sides[side];
        let is_gone = self[side].ships == 0 && self[side].awaited_units == 0;
        let got_away = faction.goal == Goal::Escape && self.has_got_away(side, faction.protect);
        Standing {
            got_away,
            beaten: (is_gone && !got_away) || faction.protect.is_some_and(|entry| self.is_lost(entry)),
        }
    }

    /// Whether the protected ships, or else all of the side's, have left the fight with at least one escaped.
    #[inline(never)]
    fn has_got_away(&self, side: Side, protected: Option<usize>) -> bool {
        let counts = |entry: u16| protected.is_none_or(|protected| protected == usize::from(entry));
        let mut escaped = false;
        for unit in self.units.iter().filter(|unit| unit.side == side && counts(unit.entry)) {
            match unit.fate {
                Fate::Fighting | Fate::Awaited => return false,
                fate => escaped |= fate == Fate::Escaped,
            }
        }
        escaped
    }

    #[inline(never)]
    fn is_lost(&self, entry: usize) -> bool {
        let mut units = self.units.iter().filter(|unit| usize::from(unit.entry) == entry);
        units.all(|unit| matches!(unit.fate, Fate::Disabled | Fate::Wrecked | Fate::Destroyed))
    }
}
