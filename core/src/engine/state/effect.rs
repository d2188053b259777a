//! Lasting effects on a unit. Each kind is declared beside the rule that causes it.

use std::fmt;

use super::{Figures, MemberId, MemberRef, Status, UnitId, UnitRef};
use crate::engine::RuleId;
use crate::rules::{ByZone, CriticalHit, Zone};

pub struct Effect {
    pub name: &'static str,
    pub repeat: Repeat,
    /// What it does to the unit's figures. Without any, it is there for some rule to look for.
    pub change: Option<fn(&mut Figures, &ActiveEffect)>,
}

/// What a second one does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repeat {
    Renews,
    /// It renews one with the same subject and amount, and stacks with any other.
    RenewsIfSame,
    Stacks,
}

impl Effect {
    pub const fn marker(name: &'static str, repeat: Repeat) -> Self {
        Self { name, repeat, change: None }
    }

    pub const fn new(name: &'static str, repeat: Repeat, change: fn(&mut Figures, &ActiveEffect)) -> Self {
        Self { name, repeat, change: Some(change) }
    }

    pub fn lasting(&'static self, until: Until) -> ActiveEffect {
        ActiveEffect { effect: self, until, subject: Subject::None, amount: 0, critical_hit: None }
    }
}

/// Each kind is one static.
impl PartialEq for Effect {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl fmt::Debug for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ActiveEffect {
    pub effect: &'static Effect,
    pub until: Until,
    pub subject: Subject,
    /// Dice, upgrades or rounds, as the effect has it. 0 if it has no such number.
    pub amount: u8,
    /// The one that caused it, and whose repair ends it.
    pub critical_hit: Option<CriticalHit>,
}

impl ActiveEffect {
    pub fn on(self, subject: Subject) -> Self {
        Self { subject, ..self }
    }

    pub fn of(self, amount: u8) -> Self {
        Self { amount, ..self }
    }

    pub fn is(&self, effect: &Effect) -> bool {
        self.effect == effect
    }
}

/// What else an effect concerns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    None,
    Zone(Zone),
    /// Points of defense.
    Points(ByZone<u8>),
    /// One of the unit's own.
    Mount(u16),
    /// A crew member of any unit, and the mount that they fired.
    Gunner(MemberId, u16),
    Member(MemberId),
    Unit(UnitId),
    Rule(RuleInUse),
}

/// A special rule that someone has started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleInUse {
    pub rule: RuleId,
    pub user: MemberId,
    /// The user's own unit, for a rule that has no target.
    pub target: UnitId,
    /// 0 if it does not end by its checks.
    pub checks_left: u8,
    /// The one that was under threat.
    pub zone: Zone,
}

impl RuleInUse {
    pub fn new(rule: RuleId, user: MemberRef<'_>, target: UnitRef<'_>) -> Self {
        Self { rule, user: user.id(), target: target.id(), checks_left: 0, zone: Zone::Fore }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    /// Some rule ends it, or it outlasts the fight.
    Removed,
    RoundEnds(u16),
    /// The member's turn in that round, or the round's end if they have none.
    TurnBegins(MemberId, u16),
    TurnEnds(MemberId, u16),
    /// The pilot's turn of that number, whenever it comes.
    PilotsTurnEnds(u16),
}

impl Until {
    /// The flags that make the engine check for expired effects, at each point where this one could expire.
    pub fn moments(self) -> Status {
        match self {
            Self::Removed => Status::empty(),
            Self::RoundEnds(_) => Status::EXPIRES_WITH_ROUND,
            Self::TurnBegins(..) => Status::EXPIRES_BEFORE_TURN | Status::EXPIRES_WITH_ROUND,
            Self::TurnEnds(..) => Status::EXPIRES_AFTER_TURN | Status::EXPIRES_WITH_ROUND,
            Self::PilotsTurnEnds(_) => Status::EXPIRES_AFTER_PILOTS_TURN,
        }
    }
}
