//! Everything that changes during a fight. It is small numbers and references, so a new fight starts with a copy.

mod cells;
mod clusters;
mod crew;
mod effect;
pub mod effects;
mod gun;
mod opening;
mod unit;

use std::cell::RefCell;
use std::num::NonZeroU16;
use std::ops::{Index, IndexMut};

pub use cells::{GunRef, MemberId, MemberRef, UnitId, UnitRef};
use cells::{MemberCell, UnitCell};
pub use clusters::{Cluster, Clusters};
pub use crew::Member;
pub use effect::{ActiveEffect, Effect, Repeat, RuleInUse, Subject, Until};
pub use gun::Gun;
pub use opening::Storage;
pub(super) use opening::opening_state;
use qcell::LCellOwner;
pub use unit::{Fate, Figures, Status, Unit};

use super::combat::shot::Shot;
use super::model::hooks::Hooks;
use super::specials::Checks;
use super::{Encounter, Setup, SortieResult};
use crate::dice::Check;
use crate::rules::{BySide, Side};

pub struct State<'p> {
    pub setup: &'p Setup<'p>,
    /// The setup's, kept at hand.
    pub(super) hooks: Hooks,
    /// From 1.
    pub round: u16,
    /// Whoever may read or change the state may do the same to the cells.
    owner: LCellOwner<'p>,
    /// In order of entry.
    units: &'p [UnitCell<'p>],
    /// In order of unit.
    members: &'p [MemberCell<'p>],
    pub sides: BySide<SideState>,
    pub clusters: BySide<Clusters>,
    /// Some effect has been set to run out with a round.
    pub(super) has_timed_effects: bool,
    /// The action, or the other occasion, that any check now rolled is for.
    pub(super) occasion: Option<Checks>,
    pub(super) hit_changes: HitChanges,
    /// For their next check of this turn.
    pub(super) calls_on_destiny: Option<MemberRef<'p>>,
    /// The latest that was rolled for. It is kept only in a scenario with special rules.
    pub(super) latest_shot: Option<(UnitRef<'p>, &'p Shot<'p>)>,
    /// By unit, and then by counter.
    pub(super) counters: Box<[i32]>,
    /// By unit, in a race: the most steps that it has been along the course.
    pub(super) furthest: Box<[i32]>,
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
    pub fn encounter(&self) -> &'p Encounter {
        self.setup.encounter
    }

    pub fn distance(&self, one: UnitRef<'p>, other: UnitRef<'p>) -> u32 {
        self[one].position.abs_diff(self[other].position)
    }

    /// Changes a unit's fate, and with it the unit's place in its side's counts, clusters and turns.
    #[inline(always)]
    pub(super) fn set_fate(&mut self, id: UnitRef<'p>, fate: Fate) {
        let unit = id.get_mut(&mut self.owner);
        let (side, clusters) = (&mut self.sides[unit.side], &mut self.clusters[unit.side]);
        if unit.is_fighting() {
            side.ships -= unit.flying;
            side.crew -= unit.active_crew;
            clusters.remove(id.id());
        }
        let flew = unit.flying;
        unit.set_fate(fate);
        unit.note_losses(flew, self.round, side);
        if unit.is_fighting() {
            side.ships += unit.flying;
            side.crew += unit.active_crew;
            clusters.insert(id.id(), unit);
        }
    }

    /// Whether the crew member is not out, and is aboard a ship whose crew takes turns.
    pub fn can_act(&self, member: MemberRef<'p>) -> bool {
        self[self[member].unit].takes_turns && !self[member].out
    }

    /// Works out a minion group's losses from its pooled damage, and takes them off its side.
    pub(super) fn count_group_losses(&mut self, id: UnitRef<'p>) {
        let unit = id.get_mut(&mut self.owner);
        let (side, flew) = (&mut self.sides[unit.side], unit.flying);
        unit.count_group_losses();
        unit.note_losses(flew, self.round, side);
        if unit.is_fighting() {
            side.ships -= flew - unit.flying;
        }
    }

    pub(super) fn move_to(&mut self, id: UnitRef<'p>, position: i32) {
        if std::mem::replace(&mut self[id].position, position) != position {
            self.update_cluster(id);
        }
    }

    /// To be called when the hull that a unit has left has changed.
    #[inline]
    pub(super) fn note_hull(&mut self, id: UnitRef<'p>) {
        let unit = id.get(&self.owner);
        if unit.ranked_by_hull {
            self.clusters[unit.side].update_hull(id.id(), unit);
        }
    }

    /// To be called when a unit's position or approach has changed.
    pub(super) fn update_cluster(&mut self, id: UnitRef<'p>) {
        let unit = id.get(&self.owner);
        if unit.is_fighting() {
            self.clusters[unit.side].update(id.id(), unit);
        }
    }
}

impl Index<Side> for State<'_> {
    type Output = SideState;

    fn index(&self, side: Side) -> &SideState {
        &self.sides[side]
    }
}

impl IndexMut<Side> for State<'_> {
    fn index_mut(&mut self, side: Side) -> &mut SideState {
        &mut self.sides[side]
    }
}
