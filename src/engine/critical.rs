//! Critical Hits, and the collisions that cause them.

use super::Event;
use super::board::UnitId;
use super::fight::{Fight, Setup};
use super::mark::{Effect, Ends, Mark};
use super::unit::{Fate, Status};
use crate::dice::Dice;
use crate::rules::{ByZone, Collision, Component, CriticalHit, Zone};

/// How a Critical Hit came about.
#[derive(Clone, Copy)]
pub struct Blow {
    pub bonus: i32,
    pub zone: Option<Zone>,
    pub component: Component,
}

impl Blow {
    /// One that no attacker chose.
    pub const UNAIMED: Self = Self { bonus: 0, zone: None, component: Component::Weapon };
}

impl<S: Setup> Fight<'_, S> {
    #[inline(always)]
    pub(super) fn rolls_crits(&self, unit: UnitId) -> bool {
        !self[unit].minion || (S::EXTRAS && self.switches().minion_crits_fatal_from.is_some())
    }

    #[inline(never)]
    pub(super) fn critical_hit(&mut self, unit: UnitId, blow: Blow) {
        if self.rolls_crits(unit) {
            let roll = self.critical_roll(unit) + blow.bonus;
            self.suffer_critical(unit, roll, blow);
        } else {
            self.lose_one_minion(unit);
        }
    }

    fn critical_roll(&mut self, unit: UnitId) -> i32 {
        let unrepaired = self.marks.on(unit).iter().filter(|mark| mark.critical.is_some()).count();
        self.dice.d100() + CriticalHit::STEP * unrepaired as i32
    }

    fn lose_one_minion(&mut self, unit: UnitId) {
        self.tell(Event::Critical { unit, result: None });
        self[unit].crits_taken += 1;
        self.suffer_hull(unit, self[unit].hull_threshold + i32::from(self[unit].hull == 0));
    }

    /// `unit` suffers it first, and then `other`.
    pub(super) fn collide(&mut self, unit: UnitId, other: Option<UnitId>, collision: Collision) {
        for (ship, obstacle) in [(Some(unit), other), (other, Some(unit))] {
            let Some(ship) = ship else { continue };
            let is_trifling = |obstacle: UnitId| {
                self[obstacle].silhouette() + Collision::IGNORED_SILHOUETTE_GAP <= self[ship].silhouette()
            };
            if obstacle.is_some_and(is_trifling) {
                continue;
            }
            self.tell(Event::Collides(ship, collision));
            let defense = self[ship].defense;
            match collision.softened(self.critical_roll(ship), defense[defense.highest()]) {
                None => self.tell(Event::Note(ship, "takes it on the shields")),
                Some(roll) if self.rolls_crits(ship) => self.suffer_critical(ship, roll, Blow::UNAIMED),
                Some(_) => self.lose_one_minion(ship),
            }
        }
    }

    fn suffer_critical(&mut self, unit: UnitId, roll: i32, blow: Blow) {
        let fatal_from = self.switches().minion_crits_fatal_from.unwrap_or(CriticalHit::FATAL);
        if self[unit].minion && roll >= fatal_from.min(CriticalHit::FATAL) {
            return self.lose_one_minion(unit);
        }
        let hit = CriticalHit::at(roll);
        self.tell(Event::Critical { unit, result: Some((roll, hit)) });
        self[unit].crits_taken += 1;
        let counts = self[unit].fate != Fate::Wrecked || roll >= CriticalHit::FATAL;
        let (effect, ends) = if counts { self.take_effect(unit, hit, blow) } else { (Effect::Spent, Ends::NEVER) };
        self.add_mark(unit, Mark { effect, ends, critical: Some(hit) });
    }

    /// Does what happens at once, and returns what lasts.
    fn take_effect(&mut self, unit: UnitId, hit: CriticalHit, blow: Blow) -> (Effect, Ends) {
        let defense = self[unit].defense;
        let struck = blow.zone.unwrap_or_else(|| defense.highest());
        // Defense that comes of flying or of a boost is not there to be lost.
        let unshielded = defense.is_zero() || self[unit].points.is_zero();
        let mut ends = Ends::NEVER;
        let effect = match hit {
            CriticalHit::MechanicalStress => self.strain_from_critical(unit, 1),
            CriticalHit::Fire => self.strain_from_critical(unit, 2),
            CriticalHit::LosingPowerToShields if unshielded => self.strain_from_critical(unit, 1),
            CriticalHit::ShieldsFailing if unshielded => self.strain_from_critical(unit, 2),
            CriticalHit::ShieldsDown if unshielded => self.strain_from_critical(unit, 4),
            CriticalHit::LosingPowerToShields => self.lose_defense(unit, |zone| (zone == struck).into()),
            CriticalHit::ShieldsFailing => self.lose_defense(unit, |_| 1),
            CriticalHit::ShieldsDown => self.lose_defense(unit, |zone| if zone == struck { u8::MAX } else { 1 }),
            CriticalHit::ShieldOverload => {
                if unshielded {
                    self[unit].armor = self[unit].armor.saturating_sub(1);
                } else {
                    self.lose_defense(unit, |_| u8::MAX);
                }
                self.strain_from_critical(unit, 2)
            }
            CriticalHit::Jostled => {
                self[unit].members().for_each(|member| self.suffer_crew_strain(member, 1));
                self.shake(unit, hit)
            }
            CriticalHit::KnockedOffCourse | CriticalHit::Tailspin => self.shake(unit, hit),
            CriticalHit::ComponentHit | CriticalHit::MajorSystemFailure => {
                if hit == CriticalHit::ComponentHit {
                    ends = self.for_rounds(1);
                }
                self.component_offline(unit, blow.component).unwrap_or(Effect::Spent)
            }
            CriticalHit::NavicomputerFailure => Effect::NoJump,
            CriticalHit::PowerFluctuations => Effect::PowerFluctuations,
            CriticalHit::EngineDamaged => Effect::EngineDamaged,
            CriticalHit::EnginesDown => Effect::EnginesDown,
            CriticalHit::MajorHullBreach => Effect::Spent,
            CriticalHit::Destabilized => Effect::Destabilized,
            CriticalHit::BreakingUp => {
                let earlier = self.marks.on(unit).iter().find(|mark| mark.effect == Effect::BreakingUp);
                ends = earlier.map_or(self.for_rounds(1), |mark| mark.ends);
                Effect::BreakingUp
            }
            CriticalHit::Vaporized => {
                self.meet_fate(unit, Fate::Destroyed);
                Effect::Spent
            }
        };
        (effect, ends)
    }

    fn strain_from_critical(&mut self, unit: UnitId, strain: i32) -> Effect {
        self.strain_ship(unit, strain);
        Effect::Spent
    }

    fn shake(&mut self, unit: UnitId, hit: CriticalHit) -> Effect {
        self[unit].through_next_turn(status_from(hit));
        Effect::Spent
    }

    fn lose_defense(&mut self, id: UnitId, points: impl Fn(Zone) -> u8) -> Effect {
        let unit = &mut self[id];
        let lost = ByZone(Zone::ALL.map(|zone| points(zone).min(unit.points[zone])));
        Zone::ALL.into_iter().for_each(|zone| unit.points[zone] -= lost[zone]);
        unit.refresh_defense();
        Effect::DefenseLost(lost)
    }

    pub(super) fn has_component(&self, id: UnitId, component: Component) -> bool {
        let unit = &self[id];
        match component {
            Component::Weapon => unit.mounts().any(|mount| !self[unit.gun(mount)].is_offline()),
            Component::Shields => !unit.defense.is_zero(),
            Component::Engines => unit.max_speed > 0,
            Component::Hyperdrive => unit.ship().class.hyperdrive,
        }
    }

    /// `None` if it is a weapon, and none is online.
    pub(super) fn component_offline(&mut self, unit: UnitId, component: Component) -> Option<Effect> {
        Some(match component {
            Component::Weapon => Effect::WeaponOffline { mount: self.main_weapon(unit)? },
            Component::Shields => Effect::ShieldsOffline,
            Component::Engines => Effect::EnginesOffline,
            Component::Hyperdrive => Effect::NoJump,
        })
    }

    /// The mount fired last if that is online, else a random one that is.
    fn main_weapon(&mut self, id: UnitId) -> Option<u16> {
        let unit = &self.board[id];
        let is_online = |mount: &u16| !self.board[unit.gun(*mount)].is_offline();
        Some(unit.last_fired).filter(|last| unit.mounts().contains(last) && is_online(last)).or_else(|| {
            let online = unit.mounts().filter(is_online).count() as u32;
            unit.mounts().filter(is_online).nth(if online > 1 { self.dice.pick(online) as usize } else { 0 })
        })
    }
}

/// What a Critical Hit leaves through the pilot's next turn.
pub fn status_from(hit: CriticalHit) -> Status {
    match hit {
        CriticalHit::Jostled => Status::JOSTLED,
        CriticalHit::KnockedOffCourse => Status::OFF_COURSE,
        CriticalHit::Tailspin => Status::TAILSPIN,
        _ => Status::empty(),
    }
}
