//! The state as every fight finds it.

use qcell::LCellOwner;

use super::cells::{GunCell, GunRef, MemberCell, MemberId, MemberRef, UnitCell, UnitId, UnitRef};
use super::{Clusters, Fate, Gun, HitChanges, Member, SideState, State, Unit};
use crate::engine::Setup;
use crate::rules::{BySide, Side};

/// Declares a variable that holds the opening state. It takes a macro, since the state gets a lifetime of its own.
macro_rules! opening_state {
    (let $state:pat = $setup:expr) => {
        let mut storage = $crate::engine::state::Storage::default();
        qcell::generativity::make_guard!(guard);
        let $state = State::opening($setup, &mut storage, qcell::LCellOwner::new(guard));
    };
}
pub(in crate::engine) use opening_state;

/// What a state's references point into.
#[derive(Default)]
pub struct Storage<'p> {
    units: Vec<UnitCell<'p>>,
    members: Vec<MemberCell<'p>>,
    guns: Vec<GunCell<'p>>,
}

/// A copy of all that a fight changes.
pub struct Snapshot<'p> {
    units: Vec<(UnitRef<'p>, Unit<'p>)>,
    members: Vec<(MemberRef<'p>, Member<'p>)>,
    guns: Vec<(GunRef<'p>, Gun)>,
    sides: BySide<SideState>,
    clusters: BySide<Clusters>,
}

impl Setup<'_> {
    pub fn with_opening_state<T>(&self, look: impl FnOnce(&State<'_>) -> T) -> T {
        opening_state!(let state = self);
        look(&state)
    }
}

impl<'p> State<'p> {
    pub(in crate::engine) fn opening(
        setup: &'p Setup<'p>,
        storage: &'p mut Storage<'p>,
        owner: LCellOwner<'p>,
    ) -> Self {
        let Storage { units, members, guns } = storage;
        for spec in &setup.specs {
            for size in spec.ship.unit_sizes() {
                units.push(UnitCell::new(UnitId(units.len() as u16), Unit::new(spec, size)));
                guns.extend(spec.ship.mounts.iter().map(|mount| GunCell::new(Gun::of(spec.ship, mount))));
            }
        }
        for spec in &setup.specs {
            for (number, unit) in units[spec.units.clone()].iter().enumerate() {
                for role in &spec.roles {
                    members.push(MemberCell::new(
                        MemberId(members.len() as u16),
                        Member::new(role, UnitRef(unit), number),
                    ));
                }
            }
        }
        let mut state = Self {
            setup,
            hooks: setup.hooks.clone(),
            round: 0,
            owner,
            units,
            members,
            has_timed_effects: false,
            occasion: None,
            calls_on_destiny: None,
            latest_shot: None,
            counters: vec![0; units.len() * setup.encounter.counters.len()].into(),
            furthest: vec![0; units.len()].into(),
            task_successes: vec![0; setup.encounter.tasks.len()].into(),
            round_is_over: false,
            strength_at_start: BySide::default(),
            sorties: Default::default(),
            hit_changes: HitChanges::default(),
            sides: BySide::new(|side| SideState {
                destiny: setup.encounter.sides[side].destiny,
                ..SideState::default()
            }),
            clusters: BySide::default(),
        };
        state.put_aboard(guns);
        state.unit_refs().for_each(|unit| state.set_out(unit));
        state.preset_only_targets();
        state
    }

    /// Units, crew and guns are all in the same order.
    fn put_aboard(&mut self, mut guns: &'p [GunCell<'p>]) {
        let mut members = self.members;
        for unit in self.unit_refs() {
            let unit = &mut self[unit];
            (unit.crew, members) = members.split_at(unit.spec.roles.len());
            (unit.guns, guns) = guns.split_at(unit.ship().mounts.len());
            unit.members().rfold(None, |next, member| {
                self[member].next_in_queue = next;
                Some(member)
            });
        }
    }

    /// In the fight, or else awaited.
    fn set_out(&mut self, unit: UnitRef<'p>) {
        let (side, ship) = (self[unit].side, self[unit].ship());
        let is_with_leader = ship.leader.is_some() && !ship.start.apart;
        self[side].has_closed_slots |= ship.arrives_round > 1 || ship.has_trigger() || ship.leader.is_some();
        if ship.arrives_round > 1 || ship.has_trigger() || is_with_leader {
            self[side].awaited_units += 1;
            self.set_uncalled(unit, ship.has_trigger() || is_with_leader);
        } else {
            self.set_fate(unit, Fate::Fighting);
        }
    }

    /// Whoever has only one enemy has no target to pick.
    fn preset_only_targets(&mut self) {
        let lone = BySide::new(|side| match self.clusters[side].all() {
            [only] if only.count() == 1 && self[side].awaited_units == 0 => Some(self.unit(only.first())),
            _ => None,
        });
        for member in self.member_refs() {
            self[member].target = lone[self[self[member].unit].side.enemy()];
        }
    }

    pub(in crate::engine) fn snapshot(&self) -> Snapshot<'p> {
        let guns = self.units().flat_map(Unit::guns);
        Snapshot {
            units: self.unit_refs().map(|unit| (unit, self[unit])).collect(),
            members: self.member_refs().map(|member| (member, self[member])).collect(),
            guns: guns.map(|gun| (gun, self[gun])).collect(),
            sides: self.sides,
            clusters: self.clusters.clone(),
        }
    }

    pub(in crate::engine) fn reset(&mut self, opening: &Snapshot<'p>) {
        (self.round, self.has_timed_effects) = (0, false);
        for &(unit, was) in &opening.units {
            self[unit] = was;
            self.effects_mut(unit).clear();
        }
        opening.members.iter().for_each(|&(member, was)| self[member] = was);
        opening.guns.iter().for_each(|&(gun, was)| self[gun] = was);
        self.sides = opening.sides;
        for side in Side::BOTH {
            self.clusters[side].reset(&opening.clusters[side]);
        }
    }
}
