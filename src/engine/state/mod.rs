//! Everything that changes during a fight. It is small numbers and indexes, so a new fight starts with a copy.

mod clusters;
mod crew;
mod effect;
mod gun;
mod unit;

use std::cell::RefCell;
use std::num::NonZeroU16;
use std::ops::{Index, IndexMut};

pub use clusters::{Cluster, Clusters};
pub use crew::{END_OF_QUEUE, Member};
pub use effect::{ActiveEffect, Effect, Repeat, RuleInUse, Subject, Until};
pub use gun::Gun;
pub use unit::{Fate, Figures, Status, Unit};

use super::specials::Checks;
use super::{Encounter, Setup, SortieResult};
use crate::dice::Check;
use crate::rules::{BySide, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitId(pub u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemberId(pub u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GunId(pub u32);

#[derive(Clone)]
pub struct State<'p> {
    pub setup: &'p Setup<'p>,
    /// From 1.
    pub round: u16,
    /// In order of entry.
    pub units: Box<[Unit<'p>]>,
    /// In order of unit.
    pub members: Box<[Member<'p>]>,
    pub guns: Box<[Gun]>,
    pub sides: BySide<SideState>,
    pub clusters: BySide<Clusters>,
    /// By unit, oldest first.
    effects: Box<[Vec<ActiveEffect>]>,
    /// Some effect has been set to run out with a round.
    pub(super) has_timed_effects: bool,
    /// The action, or the other occasion, that any check now rolled is for.
    pub(super) occasion: Option<Checks>,
    pub(super) hit_changes: HitChanges,
    /// For their next check of this turn.
    pub(super) calls_on_destiny: Option<MemberId>,
    /// By task.
    pub task_successes: Box<[u16]>,
    /// The round has closed, and the next has not opened. It is kept only in a scenario with objectives.
    pub(super) round_is_over: bool,
    /// These two are kept only in a chain of sorties: each side's ships and hull trauma, and once the fight is over,
    /// the results of this sortie and of those that followed.
    pub(super) strength_at_start: BySide<(i64, i64)>,
    pub sorties: RefCell<Vec<SortieResult>>,
}

/// What special rules add to the hits of the latest attack.
#[derive(Clone, Copy, Default)]
pub struct HitChanges {
    pub damage: i32,
    pub breach: i32,
    pub crit_roll: i32,
    pub crit_rating: i16,
}

/// A side's running totals, which spare a scan of its units.
#[derive(Clone, Copy, Default)]
pub struct SideState {
    /// In the fight.
    pub ships: u16,
    /// Aboard ships in the fight, and not out.
    pub crew: u16,
    pub awaited_units: u16,
    /// Those of them that may never come.
    pub uncalled_units: u16,
    /// Some of its initiative slots may belong to units that are not there.
    pub has_closed_slots: bool,
    pub destiny: u8,
    /// The round in which it first lost a ship.
    pub first_loss: Option<NonZeroU16>,
    pub pending: Check,
}

impl<'p> State<'p> {
    /// As every fight finds it.
    pub fn opening(setup: &'p Setup<'p>) -> Self {
        let (mut units, mut members, mut guns) = (Vec::new(), Vec::new(), Vec::new());
        for spec in &setup.specs {
            for (number, size) in spec.ship.unit_sizes().enumerate() {
                let (id, pilot) = (UnitId(units.len() as u16), MemberId(members.len() as u16));
                units.push(Unit::new(spec, size, pilot, guns.len() as u16));
                members.extend(spec.roles.iter().map(|role| Member::new(role, spec.ship, (id, pilot), number)));
                guns.extend(spec.ship.mounts.iter().map(|mount| {
                    let mut gun = Gun::new(&spec.ship.class.weapons[mount.weapon]);
                    gun.limit_ammo(spec.ship.start.ammo.iter().find(|it| it.0 == mount.weapon).map(|it| it.1));
                    gun
                }));
            }
        }
        let mut state = Self {
            setup,
            round: 0,
            effects: vec![Vec::new(); units.len()].into(),
            has_timed_effects: false,
            occasion: None,
            calls_on_destiny: None,
            task_successes: vec![0; setup.encounter.tasks.len()].into(),
            round_is_over: false,
            strength_at_start: BySide::default(),
            sorties: RefCell::default(),
            hit_changes: HitChanges::default(),
            units: units.into(),
            members: members.into(),
            guns: guns.into(),
            sides: BySide::new(|side| SideState {
                destiny: setup.encounter.sides[side].destiny,
                ..SideState::default()
            }),
            clusters: BySide::default(),
        };
        for id in state.unit_ids() {
            let side = state[id].side;
            let ship = state[id].ship();
            let is_with_leader = ship.leader.is_some() && !ship.start.apart;
            state[side].has_closed_slots |= ship.arrives_round > 1 || ship.has_trigger() || ship.leader.is_some();
            if ship.arrives_round > 1 || ship.has_trigger() || is_with_leader {
                state[side].awaited_units += 1;
                state.set_uncalled(id, ship.has_trigger() || is_with_leader);
            } else {
                state.set_fate(id, Fate::Fighting);
            }
        }
        state.preset_only_targets();
        state
    }

    /// Whoever has only one enemy has no target to pick.
    fn preset_only_targets(&mut self) {
        let lone = BySide::new(|side| match self.clusters[side].all() {
            [only] if only.count() == 1 && self[side].awaited_units == 0 => Some(only.first()),
            _ => None,
        });
        for member in &mut self.members {
            member.target = lone[self.units[member.unit.index()].side.enemy()];
        }
    }

    #[inline]
    pub(super) fn reset(&mut self, opening: &Self) {
        (self.round, self.has_timed_effects) = (0, false);
        self.units.copy_from_slice(&opening.units);
        self.members.copy_from_slice(&opening.members);
        self.guns.copy_from_slice(&opening.guns);
        self.sides = opening.sides;
        for side in Side::BOTH {
            self.clusters[side].reset(&opening.clusters[side]);
        }
        self.effects.iter_mut().for_each(Vec::clear);
    }

    #[inline]
    pub fn encounter(&self) -> &'p Encounter {
        self.setup.encounter
    }

    #[inline]
    pub fn unit_ids(&self) -> impl Iterator<Item = UnitId> + use<> {
        (0..self.units.len() as u16).map(UnitId)
    }

    #[inline]
    pub fn distance(&self, one: UnitId, other: UnitId) -> u32 {
        self[one].position.abs_diff(self[other].position)
    }

    #[inline]
    pub fn effects(&self, unit: UnitId) -> &[ActiveEffect] {
        &self.effects[unit.index()]
    }

    #[inline]
    pub(super) fn effects_mut(&mut self, unit: UnitId) -> &mut Vec<ActiveEffect> {
        &mut self.effects[unit.index()]
    }

    /// Changes a unit's fate, and with it the unit's place in its side's counts, clusters and turns.
    #[inline(always)]
    pub(super) fn set_fate(&mut self, id: UnitId, fate: Fate) {
        let unit = &mut self.units[id.index()];
        let (side, clusters) = (&mut self.sides[unit.side], &mut self.clusters[unit.side]);
        if unit.is_fighting() {
            side.ships -= unit.flying;
            side.crew -= unit.active_crew;
            clusters.remove(id);
        }
        let flew = unit.flying;
        unit.set_fate(fate);
        unit.note_losses(flew, self.round, side);
        if unit.is_fighting() {
            side.ships += unit.flying;
            side.crew += unit.active_crew;
            clusters.insert(id, unit);
        }
        let takes_turns = match fate {
            Fate::Fighting => true,
            Fate::Disabled => !unit.minion,
            Fate::Wrecked => unit.spec.may_restart,
            Fate::Awaited | Fate::Escaped | Fate::Destroyed => false,
        };
        for id in unit.members() {
            let member = &mut self.members[id.index()];
            member.can_act = takes_turns && !member.out;
        }
    }

    #[inline]
    pub(super) fn move_to(&mut self, id: UnitId, position: i32) {
        if std::mem::replace(&mut self[id].position, position) != position {
            self.update_cluster(id);
        }
    }

    /// To be called when a unit's position, approach or hull has changed.
    #[inline]
    pub(super) fn update_cluster(&mut self, id: UnitId) {
        let unit = &self.units[id.index()];
        if unit.is_fighting() {
            self.clusters[unit.side].update(id, unit);
        }
    }
}

/// It takes no arguments, so that no register is kept for them at each of the many places that index the state.
#[cold]
#[inline(never)]
fn no_such_id() -> ! {
    unreachable!("an id is only used with the state that it came from")
}

macro_rules! index_by {
    ($($id:ident => $field:ident: $item:ty),*) => {$(
        impl $id {
            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl<'p> Index<$id> for State<'p> {
            type Output = $item;

            #[inline]
            fn index(&self, id: $id) -> &$item {
                self.$field.get(id.index()).unwrap_or_else(|| no_such_id())
            }
        }

        impl<'p> IndexMut<$id> for State<'p> {
            #[inline]
            fn index_mut(&mut self, id: $id) -> &mut $item {
                self.$field.get_mut(id.index()).unwrap_or_else(|| no_such_id())
            }
        }
    )*};
}
index_by!(UnitId => units: Unit<'p>, MemberId => members: Member<'p>, GunId => guns: Gun);

impl Index<Side> for State<'_> {
    type Output = SideState;

    #[inline]
    fn index(&self, side: Side) -> &SideState {
        &self.sides[side]
    }
}

impl IndexMut<Side> for State<'_> {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut SideState {
        &mut self.sides[side]
    }
}
