//! Where units, crew members and guns are kept, and the references by which rules name them.
//!
//! A reference points straight at its cell, and `state[unit]` opens it. The cells are `qcell`'s, so the compiler proves
//! from the lifetime `'p` that the cell is this state's, and nothing is checked during a fight.

use std::ops::{Index, IndexMut};

use qcell::{LCell, LCellOwner};

use super::{ActiveEffect, Gun, Member, State, Unit};
use crate::engine::observe::counters::{UnitCounts, WeaponCounts};

/// A unit's number. Events and effects name it by this, since they can outlast the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitId(pub u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemberId(pub u16);

pub struct UnitCell<'p> {
    now: LCell<'p, Unit<'p>>,
    id: UnitId,
    /// Oldest first.
    effects: LCell<'p, Vec<ActiveEffect>>,
    counts: LCell<'p, UnitCounts>,
}

pub struct MemberCell<'p> {
    now: LCell<'p, Member<'p>>,
    id: MemberId,
}

pub struct GunCell<'p> {
    now: LCell<'p, Gun>,
    counts: LCell<'p, WeaponCounts>,
}

impl<'p> UnitCell<'p> {
    pub(super) fn new(id: UnitId, unit: Unit<'p>) -> Self {
        Self { now: LCell::new(unit), id, effects: LCell::default(), counts: LCell::default() }
    }
}

impl<'p> MemberCell<'p> {
    pub(super) fn new(id: MemberId, member: Member<'p>) -> Self {
        Self { now: LCell::new(member), id }
    }
}

impl GunCell<'_> {
    pub(super) fn new(gun: Gun) -> Self {
        Self { now: LCell::new(gun), counts: LCell::default() }
    }
}

macro_rules! references {
    ($($name:ident => $cell:ident: $item:ty),*) => {$(
        #[derive(Clone, Copy)]
        pub struct $name<'p>(pub(super) &'p $cell<'p>);

        impl<'p> $name<'p> {
            pub(super) fn get<'s>(self, owner: &'s LCellOwner<'p>) -> &'s $item {
                owner.ro(&self.0.now)
            }

            pub(super) fn get_mut<'s>(self, owner: &'s mut LCellOwner<'p>) -> &'s mut $item {
                owner.rw(&self.0.now)
            }
        }

        impl PartialEq for $name<'_> {
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self.0, other.0)
            }
        }

        impl<'p> Index<$name<'p>> for State<'p> {
            type Output = $item;

            fn index(&self, it: $name<'p>) -> &$item {
                it.get(&self.owner)
            }
        }

        impl<'p> IndexMut<$name<'p>> for State<'p> {
            fn index_mut(&mut self, it: $name<'p>) -> &mut $item {
                it.get_mut(&mut self.owner)
            }
        }
    )*};
}
references!(UnitRef => UnitCell: Unit<'p>, MemberRef => MemberCell: Member<'p>, GunRef => GunCell: Gun);

macro_rules! ids {
    ($($id:ident => $name:ident, $find:ident in $cells:ident: $item:ty),*) => {$(
        impl $id {
            pub fn index(self) -> usize {
                self.0.into()
            }
        }

        impl $name<'_> {
            pub fn id(self) -> $id {
                self.0.id
            }
        }

        impl<'p> State<'p> {
            pub fn $find(&self, id: $id) -> $name<'p> {
                $name(&self.$cells[id.index()])
            }
        }

        impl<'p> Index<$id> for State<'p> {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self[self.$find(id)]
            }
        }
    )*};
}
ids!(UnitId => UnitRef, unit in units: Unit<'p>, MemberId => MemberRef, member in members: Member<'p>);

impl<'p> State<'p> {
    /// In order of entry.
    pub fn unit_refs(&self) -> impl ExactSizeIterator<Item = UnitRef<'p>> + Clone + use<'p> {
        self.units.iter().map(UnitRef)
    }

    #[inline]
    pub fn unit_refs_of(&self, entry: usize) -> impl ExactSizeIterator<Item = UnitRef<'p>> + use<'p> {
        self.units[self.setup.specs[entry].units.clone()].iter().map(UnitRef)
    }

    pub fn units(&self) -> impl Iterator<Item = &Unit<'p>> {
        self.unit_refs().map(|unit| &self[unit])
    }

    #[inline]
    pub fn units_of(&self, entry: usize) -> impl Iterator<Item = &Unit<'p>> {
        self.unit_refs_of(entry).map(|unit| &self[unit])
    }

    /// In order of unit.
    pub fn member_refs(&self) -> impl Iterator<Item = MemberRef<'p>> + Clone + use<'p> {
        self.members.iter().map(MemberRef)
    }

    /// Oldest first.
    pub fn effects(&self, unit: UnitRef<'p>) -> &[ActiveEffect] {
        self.owner.ro::<Vec<_>>(&unit.0.effects)
    }

    pub(in crate::engine) fn effects_mut(&mut self, unit: UnitRef<'p>) -> &mut Vec<ActiveEffect> {
        self.owner.rw(&unit.0.effects)
    }

    pub fn counts(&self, unit: UnitRef<'p>) -> &UnitCounts {
        self.owner.ro(&unit.0.counts)
    }

    pub(in crate::engine) fn counts_mut(&mut self, unit: UnitRef<'p>) -> &mut UnitCounts {
        self.owner.rw(&unit.0.counts)
    }

    pub fn gun_counts(&self, gun: GunRef<'p>) -> &WeaponCounts {
        self.owner.ro(&gun.0.counts)
    }

    pub(in crate::engine) fn gun_counts_mut(&mut self, gun: GunRef<'p>) -> &mut WeaponCounts {
        self.owner.rw(&gun.0.counts)
    }
}
