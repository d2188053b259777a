//! What a fight tells the world. Statistics and `replay` are two observers of the one engine.

use super::board::{MemberId, UnitId};
use super::mark::Mark;
use super::skip::Outcome;
use super::{Board, Verdict};
use crate::dice::{Check, Roll};
use crate::policy::List;
use crate::rules::{Collision, CriticalHit, Skill, Zone};

pub trait Observer {
    /// Whether it wants [`Event`]s. Without them, lines that cannot run are passed over unread.
    const LISTENS: bool = false;

    fn hear(&mut self, _board: &Board<'_>, _event: Event) {}

    /// Only for a round that another follows.
    fn round_ends(&mut self, _board: &Board<'_>) {}

    fn fight_ends(&mut self, board: &Board<'_>, verdict: Verdict);
}

impl<O: Observer> Observer for &mut O {
    const LISTENS: bool = O::LISTENS;

    fn hear(&mut self, board: &Board<'_>, event: Event) {
        O::hear(self, board, event);
    }

    #[inline(always)]
    fn round_ends(&mut self, board: &Board<'_>) {
        O::round_ends(self, board);
    }

    #[inline(always)]
    fn fight_ends(&mut self, board: &Board<'_>, verdict: Verdict) {
        O::fight_ends(self, board, verdict);
    }
}

/// Any observer that does not listen. It is called only between rounds, so all such share one copy of the engine.
pub(super) struct Silent<'o>(pub &'o mut dyn Counts);

pub(super) trait Counts {
    fn count_round(&mut self, board: &Board<'_>);
    fn count_fight(&mut self, board: &Board<'_>, verdict: Verdict);
}

impl<O: Observer> Counts for O {
    fn count_round(&mut self, board: &Board<'_>) {
        self.round_ends(board);
    }

    fn count_fight(&mut self, board: &Board<'_>, verdict: Verdict) {
        self.fight_ends(board, verdict);
    }
}

impl Observer for Silent<'_> {
    fn round_ends(&mut self, board: &Board<'_>) {
        self.0.count_round(board);
    }

    fn fight_ends(&mut self, board: &Board<'_>, verdict: Verdict) {
        self.0.count_fight(board, verdict);
    }
}

/// A line of one crew member's list. All the units of an entry share it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LineRef {
    pub entry: usize,
    pub crew: usize,
    pub list: List,
    /// From 0.
    pub line: usize,
}

/// What the board alone does not show. Changes of state are read from the board.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    FightBegins,
    RollsInitiative(MemberId),
    RoundBegins,
    RoundEnds,
    TurnBegins(MemberId),
    Targets {
        unit: UnitId,
        target: UnitId,
    },
    /// What follows, up to the matching `Read`, is this line's doing.
    Reads(LineRef),
    /// `again` is a further purchase of a line that repeats.
    Read {
        line: LineRef,
        again: bool,
        outcome: Outcome,
    },
    Fires {
        unit: UnitId,
        mount: u16,
        target: UnitId,
        zone: Zone,
    },
    /// Without a skill, it is a guided weapon's own roll.
    Rolls {
        skill: Option<Skill>,
        check: Check,
        roll: Roll,
    },
    Hits {
        target: UnitId,
        damage: i32,
        ion: bool,
    },
    /// Without a result, it costs a minion group one ship.
    Critical {
        unit: UnitId,
        result: Option<(i32, CriticalHit)>,
    },
    Collides(UnitId, Collision),
    Marked(UnitId, Mark),
    Unmarked(UnitId, Mark),
    /// Completes a sentence that starts with the unit's name.
    Note(UnitId, &'static str),
}
