//! Strain that someone chooses to take.

use std::ops::AddAssign;

use super::skip::{Outcome, Skip, require};
use crate::engine::state::{State, Status, UnitRef};
use crate::engine::talents::high_g_training;
use crate::engine::{Actor, Fight, StrainSource};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cost {
    pub system_strain: i32,
    pub crew_strain: i32,
}

impl Cost {
    pub const FREE: Self = Self { system_strain: 0, crew_strain: 0 };

    pub const fn system_strain(system_strain: i32) -> Self {
        Self { system_strain, ..Self::FREE }
    }

    pub const fn crew_strain(crew_strain: i32) -> Self {
        Self { crew_strain, ..Self::FREE }
    }
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        self.system_strain += other.system_strain;
        self.crew_strain += other.crew_strain;
    }
}

impl<'p> State<'p> {
    /// Nobody chooses a cost that takes them, or their ship, past a threshold.
    #[inline]
    pub(in crate::engine) fn can_pay(&self, actor: &Actor<'p>, cost: Cost) -> Outcome {
        if cost == Cost::FREE { Ok(()) } else { self.can_take(actor, cost) }
    }

    #[inline(never)]
    fn can_take(&self, actor: &Actor<'p>, cost: Cost) -> Outcome {
        if cost.crew_strain > 0 {
            require(!actor.role.character().is_minion(), Skip::NotForMinions)?;
            require(cost.crew_strain <= self[actor.member].strain_left(), Skip::CrewStrain)?;
        }
        if cost.system_strain == 0 {
            return Ok(());
        }
        let pilot_pays = if actor.role.is_pilot { cost.crew_strain } else { 0 };
        let absorbed = high_g_training::absorbed(self, actor.unit, cost.system_strain, pilot_pays);
        self.can_choose_strain(actor.unit, cost.system_strain - absorbed)
    }

    /// Whether the crew may choose something that strains the ship, by this much.
    pub(in crate::engine) fn can_choose_strain(&self, unit: UnitRef<'p>, strain: i32) -> Outcome {
        require(!self[unit].has(Status::NO_STRAIN_COSTS), Skip::PowerFluctuations)?;
        require(strain <= self[unit].strain_left(), Skip::SystemStrain)
    }
}

impl<'p> Fight<'p> {
    /// The actor can pay it.
    #[inline]
    pub(in crate::engine) fn pay(&mut self, actor: &Actor<'p>, cost: Cost, source: StrainSource) {
        if cost != Cost::FREE {
            self.take(actor, cost, source);
        }
    }

    /// For a step whose rule costs `own` system strain. Any more is the price of a second maneuver.
    #[inline(always)]
    pub(in crate::engine) fn pay_for_step(&mut self, actor: &Actor<'p>, cost: Cost, own: i32, source: StrainSource) {
        if own == 0 {
            return self.pay(actor, cost, StrainSource::SecondManeuver);
        }
        let before = self[actor.unit].strain;
        self.pay(actor, cost, source);
        let rest = (self[actor.unit].strain - before - own).max(0);
        self.state.count_strain(actor.unit, source, -rest);
        self.state.count_strain(actor.unit, StrainSource::SecondManeuver, rest);
    }

    #[inline(never)]
    fn take(&mut self, actor: &Actor<'p>, cost: Cost, source: StrainSource) {
        self.suffer_crew_strain(actor.member, cost.crew_strain);
        self.strain_ship(actor.unit, cost.system_strain, source);
    }
}
