//! How a fight ends.

use crate::engine::state::{Fate, State};
use crate::engine::{Event, Fight};
use crate::rules::{BySide, Goal, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Won(Side),
    Draw,
    Timeout,
}

impl Ending {
    /// From 0 to 3.
    pub fn index(self) -> usize {
        match self {
            Self::Won(side) => side as usize,
            Self::Draw => 2,
            Self::Timeout => 3,
        }
    }

    /// `None` if neither side wins.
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
    pub(in crate::engine) fn ending(&mut self) -> Option<Ending> {
        if self.needs_victory_check { self.check_victory() } else { None }
    }

    fn check_victory(&mut self) -> Option<Ending> {
        self.needs_victory_check = false;
        if self.hooks.has_objectives {
            // What the round's last moments decide comes before what the next round's number does.
            let round_is_over = std::mem::take(&mut self.state.round_is_over);
            return self.check_objectives().or_else(|| {
                self.state.round_is_over = round_is_over;
                round_is_over.then(|| self.check_objectives())?
            });
        }
        Standing::ending(self.standing(Side::First, false), self.standing(Side::Second, false))
    }

    /// Meeting `wins_if` counts as getting away does, and `loses_if` as losing a protected ship.
    fn check_objectives(&mut self) -> Option<Ending> {
        self.check_triggers();
        let [first, second] = Side::BOTH.map(|side| {
            let (wins, loses) = self.objectives_met(side);
            if wins || loses {
                self.tell(Event::Objective { side, wins });
            }
            let is_racing = self.encounter().sides[side].goal == Goal::Finish;
            let (has_finished, cannot_finish) = if is_racing { self.race_standing(side) } else { (false, false) };
            let standing = self.standing(side, wins || has_finished);
            let is_beaten = (standing.beaten && !self.has_outrun_the_chase(side)) || cannot_finish;
            Standing { got_away: standing.got_away && !loses, beaten: is_beaten || loses }
        });
        let has_outrun = || Side::BOTH.into_iter().any(|side| self.has_outrun_the_chase(side));
        Standing::ending(first, second).or_else(|| has_outrun().then_some(Ending::Draw))
    }

    pub(in crate::engine) fn ending_at_timeout(&self) -> Ending {
        let survives = BySide::new(|side| self.encounter().sides[side].goal == Goal::Survive);
        Ending::of(survives.0).filter(|&ending| ending != Ending::Draw).unwrap_or(Ending::Timeout)
    }
}

struct Standing {
    got_away: bool,
    beaten: bool,
}

impl Standing {
    fn ending(first: Self, second: Self) -> Option<Ending> {
        Ending::of([first.got_away || second.beaten, second.got_away || first.beaten])
    }
}

impl State<'_> {
    pub(in crate::engine) fn is_gone(&self, side: Side) -> bool {
        self[side].ships == 0 && self[side].awaited_units == self[side].uncalled_units
    }

    #[inline(always)]
    fn standing(&self, side: Side, has_won: bool) -> Standing {
        let faction = &self.encounter().sides[side];
        let got_away = has_won || (faction.goal == Goal::Escape && self.has_got_away(side, faction.protect));
        Standing {
            got_away,
            beaten: (self.is_gone(side) && !got_away) || faction.protect.is_some_and(|entry| self.is_lost(entry)),
        }
    }

    /// A quarry that gets away has not lost, though it wins only if that was its goal.
    fn has_outrun_the_chase(&self, side: Side) -> bool {
        self.setup.chase.is_some() && self.has_got_away(side, self.encounter().sides[side].protect)
    }

    /// Whether the protected ships, or else all of the side's, have left the fight with at least one escaped.
    #[inline(never)]
    fn has_got_away(&self, side: Side, protected: Option<usize>) -> bool {
        let counts = |entry: u16| protected.is_none_or(|protected| protected == usize::from(entry));
        let mut escaped = false;
        for unit in self.units().filter(|unit| unit.side == side && counts(unit.entry)) {
            match unit.fate {
                Fate::Awaited if unit.is_uncalled => {}
                Fate::Fighting if self.setup.chase.is_some() && unit.ship().class.speed == 0 => {}
                Fate::Fighting | Fate::Awaited => return false,
                fate => escaped |= fate == Fate::Escaped,
            }
        }
        escaped
    }

    fn is_lost(&self, entry: usize) -> bool {
        self.units_of(entry).all(|unit| matches!(unit.fate, Fate::Disabled | Fate::Wrecked | Fate::Destroyed))
    }
}
