//! Everything that changes during a fight.

use std::ops::{Index, IndexMut};

use super::Plan;
use super::formation::Formation;
use super::plan::Role;
use super::unit::{Fate, Unit};
use crate::dice::{Check, crew_salt};
use crate::rules::{BySide, Quality, Side, Weapon};
use crate::scenario::Encounter;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitId(pub(super) u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemberId(pub(super) u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GunId(pub(super) u16);

/// Further than any weapon reaches, and than any ship flies in the most rounds allowed.
const FAR_AWAY: i32 = 1 << 18;

#[derive(Clone)]
pub struct Board<'p> {
    pub(super) plan: &'p Plan<'p>,
    /// From 1.
    pub round: u16,
    /// In order of entry.
    pub units: Vec<Unit<'p>>,
    pub(super) members: Vec<Member<'p>>,
    pub(super) guns: Vec<Gun>,
    pub(super) forces: BySide<Force>,
    pub(super) formations: BySide<Formation>,
}

/// A crew member of one unit.
#[derive(Clone, Copy)]
pub struct Member<'p> {
    pub role: &'p Role<'p>,
    pub salt: u64,
    pub unit: UnitId,
    pub last_target: Option<UnitId>,
    pub strain: i32,
    /// The round of their latest turn. Kept only with the rules beyond the core.
    pub last_turn: u16,
    pub out: bool,
    pub calls_on_destiny: bool,
    pub used_natural_pilot: bool,
    pub used_brilliant_evasion: bool,
}

impl Member<'_> {
    pub fn strain_left(&self) -> i32 {
        self.role.character().strain_threshold - self.strain
    }
}

/// A mount of one unit.
#[derive(Clone, Copy)]
pub struct Gun {
    /// The first round in which it has cooled.
    pub ready_in: u16,
    pub ammo: u16,
    /// Maneuvers of Prepare still owed.
    pub unprepared: u8,
    pub offline: bool,
}

impl Gun {
    pub const UNLIMITED: u16 = u16::MAX;

    fn new(weapon: &Weapon) -> Self {
        let ammo = weapon.limited_ammo.unwrap_or(Self::UNLIMITED);
        Self { ready_in: 0, ammo, unprepared: weapon.rank(Quality::Prepare), offline: false }
    }

    #[inline(always)]
    pub fn is_usable(self, round: u16) -> bool {
        self.ready_in <= round && self.ammo > 0 && self.unprepared == 0 && !self.offline
    }
}

/// A side's running totals, which spare a scan of its units.
#[derive(Clone, Copy, Default)]
pub struct Force {
    /// In the fight.
    pub ships: u16,
    /// Aboard ships in the fight, and not out.
    pub crew: u16,
    pub awaited_units: u16,
    pub destiny: u8,
    pub pending: Check,
}

impl<'p> Board<'p> {
    /// The board as every fight finds it.
    pub(super) fn opening(plan: &'p Plan<'p>) -> Self {
        let force = |side| Force { destiny: plan.encounter.sides[side].destiny, ..Force::default() };
        let mut board = Self {
            plan,
            round: 0,
            units: Vec::new(),
            members: Vec::new(),
            guns: Vec::new(),
            forces: BySide::new(force),
            formations: BySide::new(|side| Formation::new(plan.ranked_by_hull[side])),
        };
        for (entry, design) in plan.designs.iter().enumerate() {
            for (number, size) in design.ship.unit_sizes().enumerate() {
                board.add_unit(entry, number, size);
            }
        }
        board
    }

    fn add_unit(&mut self, entry: usize, number: usize, size: u16) {
        let design = &self.plan.designs[entry];
        let ship = design.ship;
        let id = UnitId(self.units.len() as u16);
        let pilot = MemberId(self.members.len() as u16);
        self.units.push(Unit::new(design, entry as u16, size, pilot, self.guns.len() as u16));
        self.guns.extend((0..ship.mounts.len()).map(|mount| Gun::new(ship.weapon(mount))));
        self.members.extend(design.roles.iter().map(|role| Member {
            role,
            salt: crew_salt(ship.name.folded(), number, role.crew.name.folded()),
            unit: id,
            last_target: None,
            strain: 0,
            last_turn: 0,
            out: false,
            calls_on_destiny: false,
            used_natural_pilot: false,
            used_brilliant_evasion: false,
        }));
        if ship.arrives_round > 1 {
            self[id].position = FAR_AWAY * ship.side.homeward();
            self[ship.side].awaited_units += 1;
        } else {
            self[id].position = self.start_line(ship.side);
            self.join(id);
        }
    }

    #[inline(always)]
    pub(super) fn reset(&mut self, opening: &Self) {
        self.round = 0;
        self.units.copy_from_slice(&opening.units);
        self.members.copy_from_slice(&opening.members);
        self.guns.copy_from_slice(&opening.guns);
        self.forces = opening.forces;
        for side in Side::BOTH {
            self.formations[side].reset(&opening.formations[side]);
        }
    }

    pub fn encounter(&self) -> &'p Encounter {
        self.plan.encounter
    }

    pub fn pilot_strain(&self, unit: &Unit<'_>) -> i32 {
        self[unit.pilot].strain
    }

    pub(super) fn start_line(&self, side: Side) -> i32 {
        match side {
            Side::First => 0,
            Side::Second => self.encounter().range.distance() as i32,
        }
    }

    pub(super) fn unit_ids(&self) -> impl Iterator<Item = UnitId> + use<> {
        (0..self.units.len() as u16).map(UnitId)
    }

    #[inline(always)]
    pub(super) fn distance(&self, one: UnitId, other: UnitId) -> u32 {
        self[one].position.abs_diff(self[other].position)
    }

    /// Brings a unit into the fight.
    pub(super) fn join(&mut self, id: UnitId) {
        let unit = &mut self.units[usize::from(id.0)];
        unit.fate = Fate::Fighting;
        self.forces[unit.side].ships += unit.flying;
        self.forces[unit.side].crew += unit.crew_up;
        self.formations[unit.side].insert(id, unit);
    }

    /// Takes a unit out of the fight. Its fate is the caller's to set.
    #[inline]
    pub(super) fn leave(&mut self, id: UnitId) {
        let unit = &self.units[usize::from(id.0)];
        self.forces[unit.side].ships -= unit.flying;
        self.forces[unit.side].crew -= unit.crew_up;
        self.formations[unit.side].remove(id);
        self.drop_advantage(id);
    }

    /// To be called when a unit's position, approach or hull has changed.
    #[inline]
    pub(super) fn reform(&mut self, id: UnitId) {
        let unit = &self.units[usize::from(id.0)];
        if unit.is_fighting() {
            self.formations[unit.side].update(id, unit);
        }
    }
}

macro_rules! index_by {
    ($($id:ident => $field:ident: $item:ty),*) => {$(
        impl<'p> Index<$id> for Board<'p> {
            type Output = $item;

            #[inline(always)]
            fn index(&self, id: $id) -> &$item {
                &self.$field[usize::from(id.0)]
            }
        }

        impl<'p> IndexMut<$id> for Board<'p> {
            #[inline(always)]
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[usize::from(id.0)]
            }
        }
    )*};
}
index_by!(UnitId => units: Unit<'p>, MemberId => members: Member<'p>, GunId => guns: Gun);

impl Index<Side> for Board<'_> {
    type Output = Force;

    fn index(&self, side: Side) -> &Force {
        &self.forces[side]
    }
}

impl IndexMut<Side> for Board<'_> {
    fn index_mut(&mut self, side: Side) -> &mut Force {
        &mut self.forces[side]
    }
}
