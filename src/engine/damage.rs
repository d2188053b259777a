//! Hull trauma, system strain and crew strain, and what happens past their thresholds.

use super::Event;
use super::board::{Board, MemberId, UnitId};
use super::critical::Blow;
use super::fight::{Fight, Setup};
use super::mark::Effect;
use super::turn::Actor;
use super::unit::Fate;
use crate::rules::{Quality, Weapon};

impl<'p, S: Setup> Fight<'p, S> {
    /// Damage from a weapon, after armor, with the credit going to `attacker`.
    #[inline(always)]
    pub(super) fn deal(&mut self, attacker: UnitId, target: UnitId, damage: i32, ion: bool) {
        self.tell(Event::Hits { target, damage, ion });
        self[attacker].damage_dealt += damage as u32;
        self.suffer_damage(target, damage, ion);
    }

    #[inline(always)]
    pub(super) fn suffer_damage(&mut self, target: UnitId, damage: i32, ion: bool) {
        if ion { self.suffer_strain(target, damage) } else { self.suffer_hull(target, damage) }
    }

    /// A hit on each of several `ships` of one group.
    pub(super) fn hit_ships(&mut self, actor: Actor<'p>, weapon: &Weapon, damage: i32, ships: u16) {
        if self.switches().minion_spillover {
            self.hit(actor, weapon.has(Quality::Ion), damage * i32::from(ships));
            return;
        }
        for _ in 0..ships {
            if self[actor.target].is_fighting() {
                self.hit(actor, weapon.has(Quality::Ion), damage);
            }
        }
    }

    #[inline(always)]
    pub(super) fn suffer_hull(&mut self, id: UnitId, damage: i32) {
        let capped = S::EXTRAS && !self.switches().minion_spillover;
        let unit = &mut self[id];
        unit.hull += if capped && unit.minion { damage.min(unit.hull_left() + 1).max(0) } else { damage };
        if unit.hull > unit.hull_limit {
            self.pass_hull_threshold(id);
        } else {
            self.rank_by_hull(id);
        }
    }

    #[inline(always)]
    pub(super) fn suffer_strain(&mut self, id: UnitId, strain: i32) {
        let capped = S::EXTRAS && !self.switches().minion_spillover;
        let unit = &mut self[id];
        unit.strain += if capped && unit.minion { strain.min(unit.strain_left() + 1).max(0) } else { strain };
        if unit.strain > unit.strain_limit {
            self.pass_strain_threshold(id);
        }
    }

    #[inline(always)]
    pub(super) fn rank_by_hull(&mut self, id: UnitId) {
        if self[id].ranked_by_hull {
            self.reform(id);
        }
    }

    #[inline(always)]
    fn pass_hull_threshold(&mut self, id: UnitId) {
        if self[id].minion { self.lose_minions(id) } else { self.lose_ship(id) }
    }

    #[inline(never)]
    fn lose_ship(&mut self, id: UnitId) {
        match self[id].fate {
            Fate::Wrecked | Fate::Destroyed => {}
            _ if self[id].ship().important => {
                self.meet_fate(id, Fate::Wrecked);
                self.critical_hit(id, Blow::UNAIMED);
            }
            _ => self.meet_fate(id, Fate::Destroyed),
        }
    }

    #[inline(never)]
    fn pass_strain_threshold(&mut self, id: UnitId) {
        if self[id].minion {
            self.lose_minions(id);
        } else if self[id].is_fighting() {
            self.meet_fate(id, Fate::Disabled);
        }
    }

    /// After a change of thresholds, or a repair.
    pub(super) fn review_thresholds(&mut self, id: UnitId) {
        if self[id].minion {
            return self.lose_minions(id);
        }
        let unit = &mut self[id];
        (unit.hull_limit, unit.strain_limit) = (unit.hull_threshold, unit.strain_threshold);
        if unit.hull > unit.hull_limit {
            self.pass_hull_threshold(id);
        } else if unit.strain > unit.strain_limit {
            self.pass_strain_threshold(id);
        } else if unit.fate == Fate::Disabled && unit.crew_up > 0 {
            self.meet_fate(id, Fate::Fighting);
        } else {
            self.rank_by_hull(id);
        }
    }

    #[inline(never)]
    fn lose_minions(&mut self, id: UnitId) {
        let Board { units, forces, has_rarities, .. } = &mut self.board;
        let unit = &mut units[id.index()];
        let flew = unit.flying;
        unit.recount_group();
        let force = &mut forces[unit.side];
        force.ships_lost = force.ships_lost + flew - unit.flying;
        *has_rarities |= unit.disabled > 0;
        if !unit.is_fighting() {
            return;
        }
        force.ships -= flew - unit.flying;
        match (unit.flying, unit.disabled) {
            (0, 0) => self.meet_fate(id, Fate::Destroyed),
            (0, _) => self.meet_fate(id, Fate::Disabled),
            _ => self.rank_by_hull(id),
        }
    }

    #[inline(always)]
    pub(super) fn meet_fate(&mut self, id: UnitId, fate: Fate) {
        self.upheaval = true;
        self.set_fate(id, fate);
        if S::EXTRAS && !self.marks.is_empty() {
            self.release_tractor_beams(id);
        }
    }

    pub(super) fn suffer_crew_strain(&mut self, id: MemberId, strain: i32) {
        if self[id].role.character().is_minion() {
            return;
        }
        self.strain_member(id, strain);
        let member = &mut self[id];
        if member.out || member.strain_left() >= 0 {
            return;
        }
        (member.out, member.can_act) = (true, false);
        let unit = member.unit;
        self.upheaval = true;
        self[unit].crew_up -= 1;
        if self[unit].is_fighting() {
            let side = self[unit].side;
            self[side].crew -= 1;
            if self[unit].crew_up == 0 {
                self.meet_fate(unit, Fate::Disabled);
            }
        }
    }

    /// Burning ships take the weapon's base damage again as each round opens.
    pub(super) fn burn(&mut self) {
        for marked in 0..self.marks.units().len() {
            let target = self.marks.units()[marked];
            let mut index = 0;
            while let Some(mark) = self.marks.on(target).get(index).filter(|_| self[target].is_fighting()) {
                if let Effect::Burning { by, mount } = mark.effect {
                    let attacker = self[by].unit;
                    let weapon = self[attacker].ship().weapon(mount.into());
                    let damage = weapon.damage_through(weapon.base_damage(), self[target].armor);
                    self.tell(Event::Note(target, "burns"));
                    self.deal(attacker, target, damage, weapon.has(Quality::Ion));
                }
                index += 1;
            }
        }
    }
}
