//! Marks: the lasting effects on a unit, Critical Hits among them. They are rare, so they live apart from the unit,
//! whose figures are worked out again whenever its marks change.

use std::mem::discriminant;

use super::Event;
use super::barrage::Blanket;
use super::board::{MemberId, UnitId};
use super::fight::{Fight, Setup};
use super::unit::{Fate, Status, Unit};
use crate::rules::{ByZone, CriticalHit, Zone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// A Critical Hit whose effect is over. It still adds to the next one's roll.
    Spent,
    /// Points that a repair gives back.
    DefenseLost(ByZone<u8>),
    WeaponOffline {
        mount: u16,
    },
    ShieldsOffline,
    EnginesOffline,
    NoJump,
    PowerFluctuations,
    EngineDamaged,
    EnginesDown,
    Destabilized,
    BreakingUp,

    Restarted,
    DefenseShifted(Zone, i8),
    FullThrottle(u8),
    Debilitated,
    Held {
        by: UnitId,
        difficulty: u8,
    },
    Ensnared,
    Staggered,
    Disoriented,
    Burning {
        by: MemberId,
        mount: u16,
    },
    Braced,
    Exposed,
    /// It cannot attack this unit, whose pilot has evaded it.
    Outflown(UnitId),
    Blanket(Blanket),
    Assisted {
        by: MemberId,
    },
    Copiloted(u8),
    CoursePlotted(u8),
    /// Gunners who have yet to take their boost die.
    FireOrders(u8),
    /// Each of its hits also does 1 strain.
    Raking,
    Spoofing(u8),
    TargetLock {
        target: UnitId,
        dice: u8,
    },
}

impl Effect {
    /// Whether a new one takes the place of `older`, rather than adding to it.
    fn renews(self, older: Self) -> bool {
        match self {
            Self::WeaponOffline { .. } | Self::ShieldsOffline | Self::EnginesOffline | Self::NoJump => false,
            Self::DefenseShifted(..) => false,
            Self::Held { .. } | Self::Burning { .. } | Self::Outflown(_) | Self::Assisted { .. } => self == older,
            _ => discriminant(&self) == discriminant(&older),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    TurnBegins(MemberId),
    TurnEnds(MemberId),
    RoundEnds,
}

/// A `moment` of a `round`, or that round's end if the moment never comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ends {
    pub round: u16,
    pub moment: Moment,
}

impl Ends {
    pub const NEVER: Self = Self { round: u16::MAX, moment: Moment::RoundEnds };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub effect: Effect,
    pub ends: Ends,
    pub critical: Option<CriticalHit>,
}

pub struct Marks {
    by_unit: Vec<Vec<Mark>>,
    /// Those that have had a mark in this fight.
    units: Vec<UnitId>,
    is_listed: Vec<bool>,
}

impl Marks {
    pub fn new(units: usize) -> Self {
        Self { by_unit: vec![Vec::new(); units], units: Vec::with_capacity(units), is_listed: vec![false; units] }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        while let Some(UnitId(unit)) = self.units.pop() {
            self.by_unit[usize::from(unit)].clear();
            self.is_listed[usize::from(unit)] = false;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.units.is_empty()
    }

    pub fn units(&self) -> &[UnitId] {
        &self.units
    }

    pub fn on(&self, unit: UnitId) -> &[Mark] {
        &self.by_unit[usize::from(unit.0)]
    }

    pub fn on_mut(&mut self, unit: UnitId) -> &mut Vec<Mark> {
        if !std::mem::replace(&mut self.is_listed[usize::from(unit.0)], true) {
            self.units.push(unit);
        }
        &mut self.by_unit[usize::from(unit.0)]
    }
}

impl<S: Setup> Fight<'_, S> {
    /// Through the end of the round that comes `rounds` after this one.
    pub(super) fn for_rounds(&self, rounds: u16) -> Ends {
        Ends { round: self.round + rounds, moment: Moment::RoundEnds }
    }

    /// Through the round in which the unit's pilot takes the last of this many more `turns`.
    pub(super) fn for_turns(&self, unit: UnitId, turns: u8) -> Ends {
        let is_yet_to_act = self[self[unit].pilot].last_turn < self.round;
        self.for_rounds(u16::from(turns) - u16::from(is_yet_to_act))
    }

    /// Until the start of the member's turn, `rounds` after the one that they are taking.
    pub(super) fn until_turn(&self, member: MemberId, rounds: u16) -> Ends {
        Ends { round: self.round + rounds, moment: Moment::TurnBegins(member) }
    }

    pub(super) fn effects(&self, unit: UnitId) -> impl Iterator<Item = Effect> {
        self.marks.on(unit).iter().map(|mark| mark.effect)
    }

    pub(super) fn has_mark(&self, unit: UnitId, effect: Effect) -> bool {
        self.effects(unit).any(|other| other == effect)
    }

    pub(super) fn mark(&mut self, unit: UnitId, effect: Effect, ends: Ends) {
        self.marks.on_mut(unit).retain(|older| !effect.renews(older.effect));
        self.add_mark(unit, Mark { effect, ends, critical: None });
    }

    pub(super) fn add_mark(&mut self, unit: UnitId, mark: Mark) {
        self.marks.on_mut(unit).push(mark);
        if !matches!(mark.effect, Effect::Spent | Effect::DefenseLost(_)) {
            self.tell(Event::Marked(unit, mark));
            self.reassess(unit);
        }
    }

    /// Removes the first mark whose effect is `wanted`.
    pub(super) fn take_mark(&mut self, unit: UnitId, wanted: impl Fn(Effect) -> bool) -> Option<Effect> {
        let index = self.effects(unit).position(wanted)?;
        Some(self.remove_mark(unit, index).effect)
    }

    pub(super) fn remove_mark(&mut self, unit: UnitId, index: usize) -> Mark {
        let mark = self.marks.on_mut(unit).remove(index);
        self.tell(Event::Unmarked(unit, mark));
        self.reassess(unit);
        mark
    }

    #[inline(always)]
    pub(super) fn end_marks_at(&mut self, unit: UnitId, moment: Moment) {
        if self[unit].status.contains(Status::MARKED) {
            self.end_marks(unit, moment);
        }
    }

    #[inline(never)]
    pub(super) fn end_marks_with_round(&mut self) {
        for index in 0..self.marks.units().len() {
            self.end_marks_at(self.marks.units()[index], Moment::RoundEnds);
        }
    }

    fn end_marks(&mut self, unit: UnitId, moment: Moment) {
        let round = self.round;
        let is_due =
            |mark: &Mark| mark.ends.round <= round && (moment == Moment::RoundEnds || moment == mark.ends.moment);
        while let Some(index) = self.marks.on(unit).iter().position(is_due) {
            let mark = self.remove_mark(unit, index);
            if mark.critical.is_some() {
                self.marks.on_mut(unit).insert(index, Mark { effect: Effect::Spent, ends: Ends::NEVER, ..mark });
            }
            if mark.effect == Effect::BreakingUp {
                self.meet_fate(unit, Fate::Destroyed);
            }
        }
    }

    #[inline(always)]
    pub(super) fn finish_breaking_up(&mut self) {
        for index in 0..self.marks.units().len() {
            let unit = self.marks.units()[index];
            if self[unit].status.contains(Status::MARKED) && self.has_mark(unit, Effect::BreakingUp) {
                self.meet_fate(unit, Fate::Destroyed);
            }
        }
    }

    /// Works out again all that the unit's marks bear on.
    fn reassess(&mut self, id: UnitId) {
        let unit = &mut self.board.units[usize::from(id.0)];
        let guns = &mut self.board.guns[usize::from(unit.first_gun)..][..unit.mounts().len()];
        let class = &unit.ship().class;
        let mut engines = Engines::default();
        let mut halved = false;
        unit.status -= Status::BY_MARKS;
        unit.defense_shift = Unit::printed_defense_shift(unit.design);
        guns.iter_mut().for_each(|gun| gun.set_offline(false));
        for mark in self.marks.on(id) {
            unit.status |= mark.effect.status();
            match mark.effect {
                Effect::WeaponOffline { mount } => guns[usize::from(mount)].set_offline(true),
                Effect::Restarted => guns.iter_mut().for_each(|gun| gun.set_offline(true)),
                Effect::ShieldsOffline => {
                    unit.defense_shift.0 = unit.defense_shift.0.map(|shift| shift.saturating_sub(1))
                }
                Effect::DefenseShifted(zone, by) => {
                    unit.defense_shift[zone] = unit.defense_shift[zone].saturating_add(by)
                }
                Effect::EngineDamaged | Effect::Debilitated => engines.damaged += 1,
                Effect::EnginesOffline => engines.offline += 1,
                Effect::FullThrottle(gain) => engines.throttle = gain,
                Effect::Destabilized => halved = true,
                _ => {}
            }
        }
        unit.refresh_defense();
        unit.max_speed = engines.max_speed(class.speed, unit.status);
        unit.speed = unit.speed.min(unit.max_speed);
        let threshold = |printed: i32| if halved { (printed + 1) / 2 } else { printed };
        let thresholds = (threshold(class.hull_trauma_threshold), threshold(class.system_strain_threshold));
        if thresholds != (unit.hull_threshold, unit.strain_threshold) {
            (unit.hull_threshold, unit.strain_threshold) = thresholds;
            self.review_thresholds(id);
        }
    }
}

impl Effect {
    fn status(self) -> Status {
        let flag = match self {
            Self::Spent | Self::DefenseLost(_) => return Status::empty(),
            Self::NoJump => Status::NO_JUMP,
            Self::PowerFluctuations => Status::POWER_FLUCTUATIONS,
            Self::EnginesDown => Status::ENGINES_DOWN,
            Self::Restarted => Status::RESTARTED,
            Self::Held { .. } => Status::HELD,
            Self::Ensnared => Status::ENSNARED,
            Self::Staggered => Status::STAGGERED,
            Self::Disoriented => Status::DISORIENTED,
            Self::Braced => Status::BRACED,
            _ => Status::empty(),
        };
        flag | Status::MARKED
    }
}

#[derive(Default)]
struct Engines {
    damaged: i32,
    offline: i32,
    throttle: u8,
}

impl Engines {
    fn max_speed(&self, printed: u8, status: Status) -> u8 {
        if status.contains(Status::ENGINES_DOWN) {
            return 0;
        }
        let sound = i32::from(if status.contains(Status::RESTARTED) { printed.min(1) } else { printed });
        ((sound - self.damaged).max(sound.min(1)) + i32::from(self.throttle) - self.offline).max(0) as u8
    }
}
