//! Hull trauma, system strain and crew strain, and what happens past their thresholds.

use std::hint::cold_path;

use super::critical_hits::CriticalHitSource;
use crate::engine::actions::restart;
use crate::engine::house_rules::minion_spillover;
use crate::engine::maneuvers::evasive_maneuvers::EVASIVE;
use crate::engine::maneuvers::stay_on_target::ON_TARGET;
use crate::engine::state::{Fate, MemberRef, UnitRef};
use crate::engine::talents::{high_g_training, unmatched_survivability};
use crate::engine::{Event, Fight, StrainSource};

/// One that has landed.
pub struct Hit<'p> {
    pub attacker: UnitRef<'p>,
    pub target: UnitRef<'p>,
    /// After armor and reactions.
    pub damage: i32,
    /// The target's, before the hit.
    pub fate_before: Fate,
}

/// Where damage comes from. Strain that a reaction has made of a hit is `Other`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    Hit,
    Other,
}

impl<'p> Fight<'p> {
    /// Lands one hit, whose `damage` is after armor. True if any of it got past the target's reactions.
    #[inline(always)]
    pub(in crate::engine) fn hit(
        &mut self,
        attacker: UnitRef<'p>,
        target: UnitRef<'p>,
        mut damage: i32,
        mut ion: bool,
    ) -> bool {
        let (mut cause, fate_before) = (Cause::Hit, self[target].fate);
        if self[target].spec.reacts_to_hits {
            cold_path();
            let was_ion = ion;
            (damage, ion) = self.react_to_hit(attacker, target, damage, ion);
            cause = if ion == was_ion { Cause::Hit } else { Cause::Other };
        }
        self.deal(attacker, target, damage, ion, cause);
        self.each_hook(|it| &it.after_hit, |fight, hook| hook(fight, &Hit { attacker, target, damage, fate_before }));
        damage > 0
    }

    /// Damage from a weapon, with the credit going to `attacker`.
    #[inline(always)]
    pub(in crate::engine) fn deal(
        &mut self,
        attacker: UnitRef<'p>,
        target: UnitRef<'p>,
        damage: i32,
        ion: bool,
        cause: Cause,
    ) {
        self.tell(Event::Hit { target: target.id(), damage, ion });
        self.state[attacker].damage_dealt += damage as u32;
        match (ion, cause) {
            (true, Cause::Hit) => self.strain_ship(target, damage, StrainSource::Ion),
            (true, Cause::Other) => self.suffer_strain(target, damage, StrainSource::Ion),
            (false, _) => self.suffer_hull(target, damage, cause),
        }
    }

    #[inline(always)]
    pub(in crate::engine) fn suffer_hull(&mut self, id: UnitRef<'p>, damage: i32, cause: Cause) {
        let unit = &mut self.state[id];
        unit.hull += damage;
        if unit.hull <= unit.hull_limit {
            self.state.note_hull(id);
        } else if unit.minion {
            self.lose_minions(id, damage, 0);
        } else {
            self.lose_ship(id, cause);
        }
    }

    fn suffer_strain(&mut self, id: UnitRef<'p>, strain: i32, source: StrainSource) {
        self.state.count_strain(id, source, strain);
        let unit = &mut self.state[id];
        unit.strain += strain;
        if unit.strain > unit.strain_limit {
            if unit.minion { self.strain_minions(id, strain, source) } else { self.disable(id) }
        }
    }

    #[cold]
    fn strain_minions(&mut self, id: UnitRef<'p>, strain: i32, source: StrainSource) {
        let with_overkill = self[id].strain;
        self.lose_minions(id, 0, strain);
        self.state.count_strain(id, source, self.state[id].strain - with_overkill);
    }

    /// Strain of which High-G Training takes its share.
    #[inline]
    pub(in crate::engine) fn strain_ship(&mut self, unit: UnitRef<'p>, strain: i32, source: StrainSource) {
        let rest = high_g_training::absorb(self, unit, strain);
        self.suffer_strain(unit, rest, source);
    }

    #[inline(never)]
    fn lose_ship(&mut self, id: UnitRef<'p>, cause: Cause) {
        if self[id].spec.may_fly_on && unmatched_survivability::flies_on(self, id) {
            return;
        }
        match self[id].fate {
            Fate::Wrecked | Fate::Destroyed => {}
            _ if self[id].ship().important => {
                self.meet_fate(id, Fate::Wrecked);
                let bonus = if cause == Cause::Hit { restart::critical_hit_bonus(self, id).unwrap_or(0) } else { 0 };
                self.critical_hit(id, CriticalHitSource { bonus, ..CriticalHitSource::NO_ATTACKER });
            }
            _ => self.meet_fate(id, Fate::Destroyed),
        }
    }

    #[cold]
    fn disable(&mut self, id: UnitRef<'p>) {
        if self[id].is_fighting() {
            self.meet_fate(id, Fate::Disabled);
        }
    }

    /// After a change of thresholds, or a repair.
    pub(in crate::engine) fn check_thresholds(&mut self, id: UnitRef<'p>) {
        if self[id].minion {
            return self.lose_minions(id, 0, 0);
        }
        let unit = &mut self.state[id];
        (unit.hull_limit, unit.strain_limit) = (unit.hull_threshold, unit.strain_threshold);
        if unit.hull > unit.hull_limit {
            self.lose_ship(id, Cause::Other);
        } else if unit.strain > unit.strain_limit {
            self.disable(id);
        } else if unit.fate == Fate::Disabled && unit.active_crew > 0 {
            self.meet_fate(id, Fate::Fighting);
        } else {
            self.state.note_hull(id);
        }
    }

    /// The group has just taken this much `hull` trauma and `strain`.
    #[inline(never)]
    fn lose_minions(&mut self, id: UnitRef<'p>, hull: i32, strain: i32) {
        minion_spillover::limit(self.state.setup.switches(), &mut self.state[id], hull, strain);
        self.state.count_group_losses(id);
        let unit = &self[id];
        if !unit.is_fighting() {
            return;
        }
        match (unit.flying, unit.disabled) {
            (0, 0) => self.meet_fate(id, Fate::Destroyed),
            (0, _) => self.meet_fate(id, Fate::Disabled),
            _ => self.state.note_hull(id),
        }
    }

    #[inline(never)]
    pub(in crate::engine) fn meet_fate(&mut self, id: UnitRef<'p>, fate: Fate) {
        self.needs_victory_check = true;
        self.state.set_fate(id, fate);
        self.lose_advantage(id);
        if fate == Fate::Disabled {
            self.stop_dead(id);
        }
        self.each_hook(|it| &it.fate_changes, |fight, hook| hook(fight, id));
    }

    #[cold]
    fn stop_dead(&mut self, id: UnitRef<'p>) {
        self.state[id].speed = 0;
        self.end_effect(id, &EVASIVE);
        self.end_effect(id, &ON_TARGET);
    }

    /// Below 0 it is recovered.
    pub(in crate::engine) fn suffer_crew_strain(&mut self, id: MemberRef<'p>, strain: i32) {
        let member = &mut self.state[id];
        if strain == 0 || member.role.character().is_minion() || member.role.crew.is_absent {
            return;
        }
        member.strain = (member.strain + strain).max(0);
        self.tell(Event::CrewStrain { member: id.id(), strain: self[id].strain });
        if !self[id].out && self[id].strain_left() < 0 {
            self.put_out(id);
        }
    }

    #[cold]
    fn put_out(&mut self, id: MemberRef<'p>) {
        let member = &mut self.state[id];
        member.out = true;
        let unit = member.unit;
        self.tell(Event::CrewOut(id.id()));
        self.needs_victory_check = true;
        self.state[unit].active_crew -= 1;
        if self[unit].is_fighting() {
            let side = self[unit].side;
            self.state[side].crew -= 1;
            if self[unit].active_crew == 0 {
                self.meet_fate(unit, Fate::Disabled);
            }
        }
    }
}
