//! What a fight tells the world. Statistics and `replay` are two observers of the one engine.

use crate::dice::{Check, Roll};
use crate::engine::state::{ActiveEffect, Fate, MemberId, State, UnitId};
use crate::engine::{Ending, Outcome, RuleId};
use crate::policy::List;
use crate::rules::{ByZone, Collision, CriticalHit, Side, Skill, Zone};

pub trait Observer {
    /// Whether to tell it of [`Event`]s. No rule depends on this.
    fn listens(&self) -> bool {
        false
    }

    fn hear(&mut self, _state: &State<'_>, _event: Event) {}

    /// Only for a round that another follows.
    fn round_ends(&mut self, _state: &State<'_>) {}

    fn fight_ends(&mut self, state: &State<'_>, ending: Ending);

    /// Who is to watch the sortie that follows this fight. It is fought before this one's end is told.
    fn next_sortie(&mut self) -> Option<&mut dyn Observer> {
        None
    }

    /// After the last of some fights in a row, with the sums over them all.
    fn fights_end(&mut self, _state: &State<'_>) {}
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

/// The variants' names are those of `replay --format json`, and so are kept.
#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Event {
    FightBegins,
    Initiative {
        member: MemberId,
        skill: Skill,
        check: Check,
        roll: Roll,
    },
    RoundBegins(u16),
    RoundEnds,
    TurnBegins(MemberId),
    /// The side's `wins_if` holds, or else its `loses_if`.
    Objective {
        side: Side,
        wins: bool,
    },
    FightEnds {
        round: u16,
        ending: Ending,
    },

    /// What follows, up to the matching `LineEnds`, is this line's doing.
    LineBegins(LineRef),
    /// `again` is a further purchase of a line that repeats.
    LineEnds {
        line: LineRef,
        again: bool,
        outcome: Outcome,
    },
    Targets {
        target: UnitId,
        distance: u32,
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
    ForceDice {
        dice: u8,
        points: u8,
    },
    /// A special rule has changed the latest roll.
    RollBecomes(Roll),
    Hit {
        target: UnitId,
        damage: i32,
        ion: bool,
    },
    /// Without a result, it costs a minion group one ship.
    CriticalHit {
        unit: UnitId,
        result: Option<(i32, CriticalHit)>,
    },
    CrewStrain {
        member: MemberId,
        strain: i32,
    },
    CrewOut(MemberId),
    Unit(UnitId, UnitEvent),

    // A `Log` works these out from the state.
    Changed(UnitId, UnitChange),
    Destiny(Side, u8),
    SidePending(Side, Check),
}

/// What a unit does, or what befalls it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UnitEvent {
    EffectBegins(ActiveEffect),
    EffectEnds(ActiveEffect),
    /// From before the fight.
    HasCriticalHit(CriticalHit),
    Repairs(CriticalHit),
    Collides(Collision),
    AvoidsCollision,
    GainsAdvantage {
        over: UnitId,
        through: u16,
    },
    LosesAdvantage,
    /// Its `arrives_if` has come true.
    IsCalled,
    Arrives,
    /// The changes that follow come from the sortie before.
    CarriesOver,
    WasLostEarlier,
    /// With the task's successes so far.
    Works {
        task: u16,
        successes: u16,
    },
    JoinsSquadron,
    LeavesSquadron,
    TakesTheHit,
    AttacksWithLeader,
    Jumps,
    Burns,
    CourseCheck,
    TractorCheck,
    TerrainCheck,
    ChaseCheck,
    /// The chase has set its distance from the lead ship.
    ChaseRange {
        lead: UnitId,
        distance: u32,
    },
    OutrunsChase,
    GuidedShotReturns,
    /// Below 0 it is threat.
    WeaponAddsAdvantage(i16),
    /// One comes into play.
    SpecialRule(RuleId),
    /// By another ship's.
    IsAffectedBy(RuleId),
    /// The rule's counter has changed.
    Counts {
        rule: RuleId,
        count: i32,
    },
    /// A place of the race.
    Passes(usize),
    /// By so many steps, in a race or a chase.
    FliesOn(u32),
    Finishes,
    /// It has no propulsion.
    Drifts,
    IsOrdered,
    FliesIntoOwnFire,
    HighGTraining,
    ConcentratesBarrage,
    CaughtInBarrage,
    EntersBlanketBarrage,
    DropsSlot,
}

/// A figure of a unit, as it now stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnitChange {
    HullTrauma { taken: i32, threshold: i32 },
    SystemStrain { taken: i32, threshold: i32 },
    Armor(u8),
    Defense(ByZone<u8>),
    Speed(u8),
    TopSpeed(u8),
    Position(i32),
    Approach(Zone),
    Facing(Zone),
    Pending(Check),
    ShipsLeft(u16),
    Fate(Fate),
}

impl Event {
    /// The unit that it is about. A rule changes no unit but those of the turn and those that its events are about.
    pub fn unit(self) -> Option<UnitId> {
        match self {
            Self::Targets { target, .. } | Self::Fires { target, .. } | Self::Hit { target, .. } => Some(target),
            Self::CriticalHit { unit, .. } | Self::Unit(unit, _) | Self::Changed(unit, _) => Some(unit),
            _ => None,
        }
    }
}
