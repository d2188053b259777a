//! The state of one crew member.

use super::{MemberId, UnitId};
use crate::dice::Salt;
use crate::engine::{Role, Ship};

/// Past every member.
pub const END_OF_QUEUE: MemberId = MemberId(u16::MAX);

#[derive(Clone, Copy)]
pub struct Member<'p> {
    pub role: &'p Role<'p>,
    pub salt: Salt,
    pub unit: UnitId,
    /// The one that they picked last, which may have left the fight.
    pub target: Option<UnitId>,
    /// For initiative slots.
    pub next_in_queue: MemberId,
    pub strain: i32,
    /// The round of their latest turn.
    pub last_turn: u16,
    pub out: bool,
    /// Not out, and aboard a ship whose crew takes turns.
    pub can_act: bool,
}

impl<'p> Member<'p> {
    /// `number` is the unit's among those of its entry.
    pub(super) fn new(role: &'p Role<'p>, ship: &Ship, (unit, pilot): (UnitId, MemberId), number: usize) -> Self {
        let has_next = role.index + 1 < ship.crew.len();
        Self {
            role,
            salt: Salt::of_crew(ship.name.folded(), number, role.crew.name.folded()),
            unit,
            target: None,
            next_in_queue: if has_next { MemberId(pilot.0 + role.index as u16 + 1) } else { END_OF_QUEUE },
            strain: role.crew.start_strain,
            last_turn: 0,
            out: role.crew.is_absent,
            can_act: false,
        }
    }

    /// Whether they can take a turn, and have had none this round.
    #[inline]
    pub fn is_waiting(&self, round: u16) -> bool {
        self.can_act && self.last_turn < round
    }

    #[inline]
    pub fn strain_left(&self) -> i32 {
        self.role.character().strain_threshold - self.strain
    }
}
