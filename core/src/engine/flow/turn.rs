//! A crew member's turn.

use bitflags::bitflags;

use super::skip::Skip;
use crate::engine::combat::shot::Shot;
use crate::engine::model::hooks::TurnHook;
use crate::engine::state::{MemberRef, State, Status, UnitRef};
use crate::engine::{Event, Fight, Role};

/// A crew member, and whom they are dealing with.
#[derive(Clone, Copy)]
pub struct Actor<'p> {
    pub role: &'p Role<'p>,
    pub member: MemberRef<'p>,
    pub unit: UnitRef<'p>,
    /// `None` until they pick one, and while every enemy is yet to arrive.
    pub target: Option<UnitRef<'p>>,
}

bitflags! {
    /// What is used up of a turn.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Spent: u8 {
        const FREE_MANEUVER = 1;
        const ACTION = 1 << 1;
        const ONE_MANEUVER = 1 << 2;
        const TWO_MANEUVERS = 1 << 3;
        const PILOT_MANEUVER = 1 << 4;
        const PILOT_ACTION = 1 << 5;
        const MASTER_PILOT = 1 << 6;
        /// Lost to the terrain.
        const FLY_MANEUVERS = 1 << 7;
    }
}

pub struct Turn<'p> {
    pub(in crate::engine) actor: Actor<'p>,
    pub(in crate::engine) spent: Spent,
    /// A bit for each once-a-turn [`Step`](crate::engine::Step) that has been made.
    pub(in crate::engine) used: u64,
    /// What an unnamed `attack` would fire, if that has been looked up. A rule that could change it clears this.
    pub(in crate::engine) known_shot: KnownShot<'p>,
}

#[derive(Clone, Copy)]
pub enum KnownShot<'p> {
    Unknown,
    OutOfRange,
    InRange(&'p Shot<'p>),
}

impl<'p> Turn<'p> {
    pub(in crate::engine) fn new(actor: Actor<'p>, spent: Spent) -> Self {
        Self { actor, spent, used: 0, known_shot: KnownShot::Unknown }
    }

    pub fn actor(&self) -> &Actor<'p> {
        &self.actor
    }

    pub fn spent(&self) -> Spent {
        self.spent
    }

    /// What [`State::is_in_range`] last said, if nothing since can have changed that.
    pub fn known_in_range(&self) -> Option<bool> {
        match self.known_shot {
            KnownShot::Unknown => None,
            KnownShot::OutOfRange => Some(false),
            KnownShot::InRange(..) => Some(true),
        }
    }

    /// To be called when the weapon that an unnamed `attack` would fire may have changed.
    pub(in crate::engine) fn forget_shot(&mut self) {
        self.known_shot = KnownShot::Unknown;
    }

    pub(in crate::engine) fn unit(&self) -> UnitRef<'p> {
        self.actor.unit
    }
}

impl<'p> State<'p> {
    pub fn actor(&self, member: MemberRef<'p>, target: Option<UnitRef<'p>>) -> Actor<'p> {
        Actor { role: self[member].role, member, unit: self[member].unit, target }
    }

    /// The turn's target, unless it has left the fight.
    pub fn target(&self, turn: &Turn<'p>) -> Result<UnitRef<'p>, Skip> {
        turn.actor.target.filter(|&target| self.is_a_target(target)).ok_or(Skip::TargetGone)
    }

    /// The same, if it is no further off than `distance`.
    pub(in crate::engine) fn target_within(&self, turn: &Turn<'p>, distance: u32) -> Result<UnitRef<'p>, Skip> {
        let target = self.target(turn)?;
        if self.distance(turn.unit(), target) <= distance { Ok(target) } else { Err(Skip::TargetTooFar) }
    }

    /// What an unnamed `attack` would fire.
    #[inline(always)]
    pub fn best_shot(&self, turn: &Turn<'p>) -> Option<&'p Shot<'p>> {
        self.shot(&turn.actor, self.target(turn).ok()?, |_| true)
    }

    /// Whether there is such a shot. The turn keeps it, so that the attack need not look again.
    #[inline(always)]
    pub fn is_in_range(&self, turn: &mut Turn<'p>) -> bool {
        self.target(turn).is_ok_and(|target| self.look_at(turn, target))
    }

    /// The same, for a `target` that is known to be the turn's, and in the fight.
    #[inline(always)]
    pub fn look_at(&self, turn: &mut Turn<'p>, target: UnitRef<'p>) -> bool {
        let shot = self.shot(&turn.actor, target, |_| true);
        turn.known_shot = shot.map_or(KnownShot::OutOfRange, KnownShot::InRange);
        shot.is_some()
    }
}

impl<'p> Fight<'p> {
    #[inline(always)]
    pub(in crate::engine) fn take_turn(&mut self, id: MemberRef<'p>) {
        let round = self.round;
        let member = &mut self.state[id];
        member.last_turn = round;
        self.dice.hand_to(member.salt);
        let role = member.role;
        let mut turn = Turn::new(Actor { role, member: id, unit: member.unit, target: member.target }, Spent::empty());
        let unit = &mut self.state[turn.unit()];
        unit.acted = true;
        unit.pilots_turns += u16::from(role.is_pilot);
        self.tell(Event::TurnBegins(id.id()));
        if !self[turn.unit()].has(role.opens_turn_for) || self.open_turn(&mut turn) {
            self.pilot(id).take_turn(self, &mut turn);
        }
        self.state.calls_on_destiny = None;
        self.each_hook(|it| &it.turn_closes, |fight, hook| hook(fight, &mut turn));
        if self[turn.unit()].has(Status::EXPIRES_AFTER_TURN | Status::EXPIRES_AFTER_PILOTS_TURN) {
            self.end_effects_after_turn(&turn.actor);
        }
    }

    /// Effects run out, and a pilot makes the checks that come before anything else. False if they cost the turn.
    #[inline(never)]
    fn open_turn(&mut self, turn: &mut Turn<'p>) -> bool {
        self.end_effects_before_turn(&turn.actor);
        if !turn.actor.role.is_pilot {
            return true;
        }
        if self[turn.unit()].has(Status::OFF_COURSE) {
            self.get_back_on_course(turn);
        }
        let run = |fight: &mut Self, (status, hook): (Status, TurnHook)| {
            if fight[turn.unit()].has(status) {
                hook(fight, turn);
            }
        };
        self.each_hook(|it| &it.pilots_turn_opens, run);
        self.can_act(turn.actor.member)
    }

    /// It costs nothing. The crew member starts their next turn with the same one.
    pub fn set_target(&mut self, turn: &mut Turn<'p>, target: Option<UnitRef<'p>>) {
        turn.actor.target = target;
        turn.forget_shot();
        self.state[turn.actor.member].target = target;
    }
}
