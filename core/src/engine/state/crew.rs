//! The state of one crew member.

use super::{MemberRef, State, UnitRef};
use crate::dice::{Check, Salt};
use crate::engine::pilot::Idle;
use crate::engine::{Pilot, Role};
use crate::rules::Skill;

#[derive(Clone, Copy)]
pub struct Member<'p> {
    pub role: &'p Role<'p>,
    /// Who decides for them.
    pub(in crate::engine) pilot: &'p dyn Pilot,
    pub salt: Salt,
    pub unit: UnitRef<'p>,
    /// The one that they picked last, which may have left the fight.
    pub target: Option<UnitRef<'p>>,
    /// For initiative slots. A fight opens with each crew in a queue of its own.
    pub next_in_queue: Option<MemberRef<'p>>,
    /// The dice that wait for their next attack.
    pub aim: Check,
    pub strain: i32,
    /// The round of their latest turn.
    pub last_turn: u16,
    pub out: bool,
    /// They have passed a check to repair the ship, in this fight.
    pub has_made_a_repair: bool,
}

impl<'p> Member<'p> {
    /// `number` is the unit's among those of its entry.
    pub(super) fn new(role: &'p Role<'p>, unit: UnitRef<'p>, number: usize) -> Self {
        Self {
            role,
            pilot: &Idle,
            salt: Salt::of_crew(role.seat.ship.name.folded(), number, role.crew.name.folded()),
            unit,
            target: None,
            next_in_queue: None,
            aim: Check::NONE,
            strain: role.crew.start_strain,
            last_turn: 0,
            out: role.crew.is_absent,
            has_made_a_repair: false,
        }
    }

    pub fn strain_left(&self) -> i32 {
        self.role.character().strain_threshold - self.strain
    }
}

impl<'p> State<'p> {
    /// A minion's go by how many of their group are left.
    pub(in crate::engine) fn ranks(&self, member: MemberRef<'p>, skill: Skill) -> i32 {
        let Member { role, unit, .. } = self[member];
        role.character().ranks(skill, if self[unit].minion { self[unit].flying } else { role.crew.count }).into()
    }
}
