//! One mount against one kind of ship, and which of them can fire now.

use crate::dice::Check;
use crate::engine::specials::Checks;
use crate::engine::state::{Gun, State, Status, UnitRef};
use crate::engine::{Actor, Seat, Ship};
use crate::policy::Argument;
use crate::rules::{ByZone, Damage, Figure, Quality, Skill, Weapon, Zone};

pub struct Shot<'e> {
    pub weapon: &'e Weapon,
    pub mount: u16,
    /// What a line names it by.
    pub name: Argument,
    /// For part of a battery, the number of guns in it.
    pub battery: Option<u16>,
    pub reach: Reach,
    pub skill: Skill,
    /// Difficulty, and what the weapon's qualities and the gunner's talents add.
    pub check: Check,
    pub damage: Damage,
    /// Added to the roll.
    pub advantage: i16,
    /// `None` if it cannot cause Critical Hits.
    pub crit_price: Option<i16>,
    pub crit_bonus: i32,
    pub(in crate::engine) delay: u32,
}

/// Where one or more weapons can fire.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    nearest: u32,
    /// For each arc, the least distance that is out of range.
    beyond: ByZone<u32>,
}

impl Reach {
    /// A small ship can bring any weapon to bear, unless it `is_chased`. Then only those that cover aft bear at all.
    pub(in crate::engine) fn of(Seat { encounter, ship, .. }: Seat<'_>, mount: usize, is_chased: bool) -> Self {
        let Weapon { range, arcs, skill, .. } = *ship.weapon(mount);
        let bears = |arc| if ship.class.is_large() { arcs.covers(arc) } else { !is_chased || arcs.covers(Zone::Aft) };
        let beyond = ByZone(Zone::ALL.map(|arc| if bears(arc) { range.distance() + 1 } else { 0 }));
        Self { nearest: u32::from(skill == Skill::Gunnery).min(encounter.point_blank()), beyond }
    }

    fn or(self, other: Self) -> Self {
        let beyond = ByZone(Zone::ALL.map(|arc| self.beyond[arc].max(other.beyond[arc])));
        Self { nearest: self.nearest.min(other.nearest), beyond }
    }

    pub fn covers(&self, distance: u32, arc: Zone) -> bool {
        distance < self.beyond[arc] && distance >= self.nearest
    }
}

impl<'e> Shot<'e> {
    /// In the order that `attack` prefers them, which goes by printed figures.
    pub(in crate::engine) fn all(seat: Seat<'e>, is_chased: bool, target: &Ship) -> Box<[Self]> {
        let class = &target.class;
        let preference = |shot: &Self| {
            let damage = shot.damage.through(shot.damage.base + 1, class.armor);
            // Multiplying by the other threshold gives the same order as dividing by its own.
            let other = if shot.damage.ion { class.hull_trauma_threshold } else { class.system_strain_threshold };
            let wasteful = target.is_minion() && shot.weapon.limited_ammo.is_some();
            (wasteful, -damage * other, -i16::from(shot.weapon.rank(Quality::Linked)), &shot.weapon.name)
        };
        let mut shots: Box<[Self]> =
            seat.crew.mans.iter().map(|&mount| Self::new(seat, mount, is_chased, target)).collect();
        shots.sort_by_key(preference);
        shots
    }

    fn new(seat @ Seat { ship, crew, .. }: Seat<'e>, mount: usize, is_chased: bool, target: &Ship) -> Self {
        let (weapon, changes) = (ship.weapon(mount), ship.weapon(mount).changes());
        let difficulty = ship.difficulty_against(target);
        Self {
            weapon,
            mount: mount as u16,
            name: Argument::Weapon(ship.mounts[mount].weapon as u16),
            battery: ship.mounts[mount].battery,
            reach: Reach::of(seat, mount, is_chased),
            skill: weapon.skill,
            check: Check::difficulty(difficulty) + changes.dice() + ship.dice_for(crew, Checks::Attacks),
            damage: weapon.damage(),
            advantage: changes[Figure::Advantage] as i16,
            crit_price: (weapon.crit > 0).then(|| i16::from(weapon.crit) + i16::from(target.class.massive)),
            crit_bonus: changes[Figure::CritRoll],
            delay: Gun::delay(1 + u16::from(weapon.rank(Quality::SlowFiring)), weapon.rank(Quality::Prepare)),
        }
    }

    /// With no argument, any weapon will do.
    pub fn is_named_by(&self, argument: Argument) -> bool {
        argument == Argument::None || argument == self.name
    }
}

impl<'p> State<'p> {
    /// The actor's first usable weapon that reaches and bears on the target, among those `wanted`.
    #[inline(always)]
    pub fn shot(
        &self,
        actor: &Actor<'p>,
        target: UnitRef<'p>,
        wanted: impl FnMut(&Shot<'p>) -> bool,
    ) -> Option<&'p Shot<'p>> {
        self.shot_at(actor, target, self.distance(actor.unit, target), wanted)
    }

    /// The same, as if the target were at this `distance`.
    #[inline(always)]
    #[expect(clippy::manual_find, reason = "a loop is sure to be inlined, and a closure this large is not")]
    pub(in crate::engine) fn shot_at(
        &self,
        actor: &Actor<'p>,
        target: UnitRef<'p>,
        distance: u32,
        mut wanted: impl FnMut(&Shot<'p>) -> bool,
    ) -> Option<&'p Shot<'p>> {
        for shot in &actor.role.shots[usize::from(self[target].entry)] {
            if self.can_fire(actor.unit, target, distance, shot) && wanted(shot) {
                return Some(shot);
            }
        }
        None
    }

    #[inline(always)]
    pub(in crate::engine) fn can_fire(
        &self,
        id: UnitRef<'p>,
        target: UnitRef<'p>,
        distance: u32,
        shot: &Shot<'_>,
    ) -> bool {
        let unit = &self[id];
        shot.reach.covers(distance, unit.bearing_of(self[target].approach))
            && self[unit.gun(shot.mount)].is_usable(self.round)
            && (!self.is_fire_restricted(id) || self.may_fire(id, target, shot))
    }

    /// That of all the actor's usable weapons together.
    #[inline]
    pub fn reach(&self, actor: &Actor<'p>) -> Reach {
        let usable = actor.role.mounts.iter().filter(|it| self[self[actor.unit].gun(it.0)].is_usable(self.round));
        usable.map(|&(_, reach)| reach).reduce(Reach::or).unwrap_or_default()
    }

    /// Whether some rule may keep the unit from firing at one enemy, and not at another just like it.
    pub fn is_fire_restricted(&self, unit: UnitRef<'p>) -> bool {
        !self.hooks.may_fire.is_empty()
            && (self[unit].advantages_against > 0 || self[unit].has(Status::SOME_TARGET_BARRED))
    }

    #[cold]
    #[inline(never)]
    fn may_fire(&self, unit: UnitRef<'p>, target: UnitRef<'p>, shot: &Shot<'_>) -> bool {
        self.hooks.may_fire.iter().all(|may_fire| may_fire(self, unit, target, shot))
    }

    /// The actor's weapons, whatever their range and arcs, in the order preferred against the target or else any enemy.
    pub fn weapons(&self, actor: &Actor<'p>) -> &'p [Shot<'p>] {
        let shots = &actor.role.shots;
        match actor.target {
            Some(target) => &shots[usize::from(self[target].entry)],
            None => shots.iter().find(|shots| !shots.is_empty()).map_or(&[], |shots| shots),
        }
    }
}
