//! Everything that changes during a fight.

use std::ops::{Index, IndexMut};

use super::Plan;
use super::formation::Formation;
use super::gun::Gun;
use super::plan::Role;
use super::unit::{Fate, Unit};
use crate::dice::{Check, Salt};
use crate::rules::{BySide, Side};
use crate::scenario::Encounter;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitId(pub(super) u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemberId(pub(super) u16);

impl UnitId {
    /// Past every unit: the target of someone who has yet to pick one.
    pub(super) const NOBODY: Self = Self(u16::MAX);
}

impl MemberId {
    /// Past every member: the end of a queue.
    pub(super) const NOBODY: Self = Self(u16::MAX);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GunId(pub(super) u32);

/// Further than any weapon reaches, and than any ship flies in the most rounds allowed.
const FAR_AWAY: i32 = 1 << 18;

#[derive(Clone)]
pub struct Board<'p> {
    pub(super) plan: &'p Plan<'p>,
    /// From 1.
    pub round: u16,
    /// False as long as no ship has been disabled or has escaped, and nobody has taken crew strain.
    pub has_rarities: bool,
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
    pub salt: Salt,
    pub unit: UnitId,
    pub last_target: UnitId,
    pub next_in_queue: MemberId,
    pub has_crewmates: bool,
    pub strain: i32,
    /// The round of their latest turn. Kept only with the rules beyond the core.
    pub last_turn: u16,
    pub out: bool,
    /// Not out, and aboard a ship whose crew takes turns.
    pub can_act: bool,
    pub calls_on_destiny: bool,
    pub used_natural_pilot: bool,
    pub used_brilliant_evasion: bool,
}

impl Member<'_> {
    pub fn strain_left(&self) -> i32 {
        self.role.character().strain_threshold - self.strain
    }
}

/// A side's running totals, which spare a scan of its units.
#[derive(Clone, Copy, Default)]
pub struct Force {
    /// In the fight.
    pub ships: u16,
    pub ships_lost: u16,
    /// Aboard ships in the fight, and not out.
    pub crew: u16,
    pub awaited_units: u16,
    pub destiny: u8,
    pub pending: Check,
}

/// Those whom an attack concerns, at hand all at once.
pub struct Parties<'b, 'p> {
    pub unit: &'b mut Unit<'p>,
    pub force: &'b mut Force,
    pub target: &'b mut Unit<'p>,
}

impl<'p> Board<'p> {
    /// The board as every fight finds it.
    pub(super) fn opening(plan: &'p Plan<'p>) -> Self {
        let force = |side| Force { destiny: plan.encounter.sides[side].destiny, ..Force::default() };
        let mut board = Self {
            plan,
            round: 0,
            has_rarities: false,
            units: Vec::new(),
            members: Vec::new(),
            guns: Vec::new(),
            forces: BySide::new(force),
            formations: BySide::default(),
        };
        for (entry, design) in plan.designs.iter().enumerate() {
            for (number, size) in design.ship.unit_sizes().enumerate() {
                board.add_unit(entry, number, size);
            }
        }
        // Whoever has only one enemy has picked their target already.
        let lone = BySide::new(|side| match board.formations[side].posts() {
            [only] if board[side].awaited_units == 0 => only.unit(),
            _ => UnitId::NOBODY,
        });
        for member in &mut board.members {
            member.last_target = lone[board.units[member.unit.index()].side.enemy()];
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
            next_in_queue: MemberId(pilot.0 + role.index as u16 + 1),
            has_crewmates: design.roles.len() > 1,
            role,
            salt: Salt::of_crew(ship.name.folded(), number, role.crew.name.folded()),
            unit: id,
            last_target: UnitId::NOBODY,
            strain: 0,
            last_turn: 0,
            out: false,
            can_act: false,
            calls_on_destiny: false,
            used_natural_pilot: false,
            used_brilliant_evasion: false,
        }));
        self[ship.side].ships_lost += size - self[id].flying;
        self.has_rarities |= self[id].disabled > 0;
        if ship.arrives_round > 1 {
            self[id].position = FAR_AWAY * ship.side.homeward();
            self[ship.side].awaited_units += 1;
        } else {
            self[id].position = self.start_line(ship.side);
            self.set_fate(id, Fate::Fighting);
        }
    }

    #[inline(always)]
    pub(super) fn reset(&mut self, opening: &Self) {
        (self.round, self.has_rarities) = (0, opening.has_rarities);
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

    pub fn ships_lost(&self, side: Side) -> u16 {
        self[side].ships_lost
    }

    #[inline(always)]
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

    /// False for nobody.
    #[inline(always)]
    pub(super) fn is_fighting(&self, unit: UnitId) -> bool {
        self.units.get(unit.index()).is_some_and(Unit::is_fighting)
    }

    /// `None` without a target.
    #[inline(always)]
    pub(super) fn parties(&mut self, unit: UnitId, target: UnitId) -> Option<Parties<'_, 'p>> {
        let [unit, target] = self.units.get_disjoint_mut([unit.index(), target.index()]).ok()?;
        Some(Parties { force: &mut self.forces[unit.side], unit, target })
    }

    /// Changes a unit's fate, and with it the unit's place in its side's counts, formation and turns.
    #[inline(always)]
    pub(super) fn set_fate(&mut self, id: UnitId, fate: Fate) {
        let unit = &mut self.units[id.index()];
        let (force, formation) = (&mut self.forces[unit.side], &mut self.formations[unit.side]);
        if unit.is_fighting() {
            force.ships -= unit.flying;
            force.crew -= unit.crew_up;
            formation.remove(unit);
        }
        force.ships_lost += unit.flying;
        unit.meet(fate);
        force.ships_lost -= unit.flying;
        self.has_rarities |= matches!(fate, Fate::Disabled | Fate::Escaped);
        if unit.is_fighting() {
            force.ships += unit.flying;
            force.crew += unit.crew_up;
            formation.insert(id, unit);
        }
        let at_their_posts = match fate {
            Fate::Fighting => true,
            Fate::Disabled => !unit.minion,
            Fate::Wrecked => unit.design.can_restart,
            Fate::Awaited | Fate::Escaped | Fate::Destroyed => false,
        };
        // Most ships have only a pilot, which is cheaper to reach than by a loop.
        let mut muster = |id: MemberId| {
            let member = &mut self.members[id.index()];
            member.can_act = at_their_posts && !member.out;
        };
        muster(unit.pilot);
        if unit.design.roles.len() > 1 {
            unit.members().for_each(muster);
        }
        if unit.advantage_over.is_some() {
            self.drop_advantage(id);
        }
    }

    /// Crew strain that cannot put the member out.
    pub(super) fn strain_member(&mut self, id: MemberId, strain: i32) {
        self[id].strain += strain;
        self.has_rarities |= strain > 0;
    }

    /// To be called when a unit's position, approach or hull has changed.
    #[inline]
    pub(super) fn reform(&mut self, id: UnitId) {
        let unit = &mut self.units[id.index()];
        if unit.is_fighting() {
            self.formations[unit.side].update(id, unit);
        }
    }
}

macro_rules! index_by {
    ($($id:ident => $field:ident: $item:ty),*) => {$(
        impl $id {
            #[inline(always)]
            pub(super) fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl<'p> Index<$id> for Board<'p> {
            type Output = $item;

            #[inline(always)]
            fn index(&self, id: $id) -> &$item {
                &self.$field[id.index()]
            }
        }

        impl<'p> IndexMut<$id> for Board<'p> {
            #[inline(always)]
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id.index()]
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
