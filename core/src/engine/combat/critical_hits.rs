//! Critical Hits: their roll, their effects and their repair.

use super::damage::Cause;
use crate::dice::Check;
use crate::engine::genesys::components;
use crate::engine::house_rules::minion_crits;
use crate::engine::state::{ActiveEffect, Effect, Fate, Repeat, State, Status, Subject, UnitRef, Until};
use crate::engine::{Event, Fight, Spent, StrainSource, Turn, UnitEvent};
use crate::rules::{ByZone, Component, CriticalHit, Zone};

/// A Critical Hit that has no lasting effect of its own. It still adds to the next one's roll.
pub static DAMAGED: Effect = Effect::marker("damage", Repeat::Stacks);

static JOSTLED: Effect = Effect::new("jostled", Repeat::Renews, |it, _| it.checks += Check::setback(1));
static OFF_COURSE: Effect = Effect::new("off course", Repeat::Renews, |it, _| it.status |= Status::OFF_COURSE);
static TAILSPIN: Effect = Effect::new("tailspin", Repeat::Renews, |it, _| {
    it.status |= Status::NO_MANEUVERS;
    it.attacks += Check::setback(2);
});
pub static WEAPON_OFFLINE: Effect =
    Effect::new("offline", Repeat::Stacks, |it, _| it.status |= Status::SOME_WEAPON_OFFLINE);
static SHIELDS_OFFLINE: Effect = Effect::new("shields offline", Repeat::Stacks, |it, _| {
    it.defense.0 = it.defense.0.map(|zone| zone.saturating_sub(1))
});
static ENGINES_OFFLINE: Effect =
    Effect::new("engines offline", Repeat::Stacks, |it, _| it.speed_change = it.speed_change.saturating_sub(1));
static HYPERDRIVE_OFFLINE: Effect =
    Effect::new("hyperdrive offline", Repeat::Stacks, |it, _| it.status |= Status::NO_JUMP);
static POWER_FLUCTUATIONS: Effect =
    Effect::new("power fluctuations", Repeat::Stacks, |it, _| it.status |= Status::NO_STRAIN_COSTS);
static ENGINE_DAMAGE: Effect =
    Effect::new("engine damage", Repeat::Stacks, |it, _| it.engine_damage = it.engine_damage.saturating_add(1));
static ENGINES_DOWN: Effect =
    Effect::new("engines down", Repeat::Stacks, |it, _| it.status |= Status::ENGINES_DOWN | Status::NO_PILOT_MANEUVERS);
static DESTABILIZED: Effect =
    Effect::new("destabilized", Repeat::Stacks, |it, _| it.status |= Status::THRESHOLDS_HALVED);
pub static BREAKING_UP: Effect = Effect::new("breaking up", Repeat::Stacks, |it, _| it.status |= Status::BREAKING_UP);

impl ActiveEffect {
    /// Whether it only stands for a Critical Hit that has not been repaired.
    pub fn is_only_damage(&self) -> bool {
        self.is(&DAMAGED)
    }
}

/// How a Critical Hit came about.
#[derive(Clone, Copy)]
pub struct CriticalHitSource {
    pub bonus: i32,
    pub zone: Option<Zone>,
    pub component: Component,
}

impl CriticalHitSource {
    /// One that no attacker chose.
    pub const NO_ATTACKER: Self = Self { bonus: 0, zone: None, component: Component::Weapon };
}

/// What a Critical Hit leaves through the pilot's next turn. A second one only renews it.
fn brief_effect(hit: CriticalHit) -> Option<&'static Effect> {
    match hit {
        CriticalHit::Jostled => Some(&JOSTLED),
        CriticalHit::KnockedOffCourse => Some(&OFF_COURSE),
        CriticalHit::Tailspin => Some(&TAILSPIN),
        _ => None,
    }
}

impl<'p> Fight<'p> {
    pub(in crate::engine) fn critical_hit(&mut self, unit: UnitRef<'p>, source: CriticalHitSource) {
        if self.rolls_critical_hits(unit) {
            let roll = self.critical_hit_roll(unit) + source.bonus;
            match self.change_critical_roll(unit, roll, false) {
                changed if changed <= 0 && changed != roll => {}
                changed => self.suffer_critical_hit(unit, changed, source),
            }
        } else {
            self.lose_one_minion(unit);
        }
    }

    pub(in crate::engine) fn critical_hit_roll(&mut self, unit: UnitRef<'p>) -> i32 {
        let unrepaired = self.effects(unit).iter().filter(|active| active.critical_hit.is_some()).count();
        self.dice.d100() + CriticalHit::STEP * unrepaired as i32
    }

    fn lose_one_minion(&mut self, unit: UnitRef<'p>) {
        self.tell(Event::CriticalHit { unit: unit.id(), result: None });
        self.state[unit].crits_taken += 1;
        self.suffer_hull(unit, self[unit].hull_threshold + i32::from(self[unit].hull == 0), Cause::Other);
    }

    #[inline]
    pub(in crate::engine) fn suffer_critical_hit(&mut self, unit: UnitRef<'p>, roll: i32, source: CriticalHitSource) {
        if self[unit].minion && minion_crits::costs_a_ship(self.setup.switches(), roll) {
            return self.lose_one_minion(unit);
        }
        let hit = self.encounter().critical_table.at(roll);
        self.tell(Event::CriticalHit { unit: unit.id(), result: Some((roll, hit)) });
        self.state[unit].crits_taken += 1;
        let counts = self[unit].fate != Fate::Wrecked || hit.is_fatal();
        let lasting = if counts { self.take_effect(unit, hit, source, true) } else { DAMAGED.lasting(Until::Removed) };
        self.keep_critical_hit(unit, hit, lasting);
    }

    /// One from before the fight, of which only what lasts is left.
    pub(in crate::engine) fn add_old_critical_hit(&mut self, unit: UnitRef<'p>, hit: CriticalHit) {
        self.tell_of(unit, UnitEvent::HasCriticalHit(hit));
        let lasting = self.take_effect(unit, hit, CriticalHitSource::NO_ATTACKER, false);
        self.keep_critical_hit(unit, hit, lasting);
    }

    #[inline]
    fn keep_critical_hit(&mut self, unit: UnitRef<'p>, hit: CriticalHit, lasting: ActiveEffect) {
        let lasting = ActiveEffect { critical_hit: Some(hit), ..lasting };
        if lasting.is_only_damage() {
            self.state.effects_mut(unit).push(lasting)
        } else {
            self.start_effect(unit, lasting)
        }
    }

    /// Does what happens at once, if the hit `is_new`, and returns what lasts.
    #[inline(never)]
    fn take_effect(
        &mut self,
        unit: UnitRef<'p>,
        hit: CriticalHit,
        source: CriticalHitSource,
        is_new: bool,
    ) -> ActiveEffect {
        let struck = source.zone.unwrap_or(self[unit].strongest_zone);
        // Only shield points can be lost, and not the defense that a talent or a boost adds.
        let unshielded = self[unit].defense.is_zero() || self[unit].points.is_zero();
        let strain = |fight: &mut Self, points: i32| {
            fight.strain_ship(unit, points * i32::from(is_new), StrainSource::CriticalHit)
        };
        let for_good = |effect: &'static Effect| effect.lasting(Until::Removed);
        match hit {
            _ if !is_new && (brief_effect(hit).is_some() || hit == CriticalHit::ComponentHit) => {
                return for_good(&DAMAGED);
            }
            CriticalHit::MechanicalStress => strain(self, 1),
            CriticalHit::Fire => strain(self, 2),
            CriticalHit::LosingPowerToShields if unshielded => strain(self, 1),
            CriticalHit::ShieldsFailing if unshielded => strain(self, 2),
            CriticalHit::ShieldsDown if unshielded => strain(self, 4),
            CriticalHit::LosingPowerToShields => return self.lose_defense(unit, |zone| (zone == struck).into()),
            CriticalHit::ShieldsFailing => return self.lose_defense(unit, |_| 1),
            CriticalHit::ShieldsDown => {
                return self.lose_defense(unit, |zone| if zone == struck { u8::MAX } else { 1 });
            }
            CriticalHit::ShieldOverload => {
                if unshielded {
                    self.state[unit].armor = self[unit].armor.saturating_sub(1);
                } else {
                    self.lose_defense(unit, |_| u8::MAX);
                }
                strain(self, 2);
            }
            CriticalHit::Jostled => self[unit].members().for_each(|member| self.suffer_crew_strain(member, 1)),
            CriticalHit::KnockedOffCourse | CriticalHit::Tailspin | CriticalHit::MajorHullBreach => {}
            CriticalHit::ComponentHit | CriticalHit::MajorSystemFailure => {
                let until = if hit == CriticalHit::ComponentHit { self.for_rounds(1) } else { Until::Removed };
                return self.component_offline(unit, source.component, until).unwrap_or(for_good(&DAMAGED));
            }
            CriticalHit::NavicomputerFailure => return for_good(&HYPERDRIVE_OFFLINE),
            CriticalHit::PowerFluctuations => return for_good(&POWER_FLUCTUATIONS),
            CriticalHit::EngineDamaged => return for_good(&ENGINE_DAMAGE),
            CriticalHit::EnginesDown => return for_good(&ENGINES_DOWN),
            CriticalHit::Destabilized => return for_good(&DESTABILIZED),
            CriticalHit::BreakingUp => {
                return BREAKING_UP
                    .lasting(self.effect(unit, &BREAKING_UP).map_or(self.for_rounds(1), |first| first.until));
            }
            CriticalHit::Rattled if is_new => {
                strain(self, 3);
                self[unit].members().for_each(|member| self.suffer_crew_strain(member, 3));
            }
            // Nobody aboard is wounded in these fights.
            CriticalHit::Rattled | CriticalHit::ShrapnelSpray | CriticalHit::FireAboard => {}
            CriticalHit::HullDamaged => return for_good(&components::HULL),
            CriticalHit::NavigationDamaged => return for_good(&components::NAVIGATION),
            CriticalHit::PropulsionDamaged => return for_good(&components::PROPULSION),
            CriticalHit::DefensesDamaged => return for_good(&components::DEFENSES),
            CriticalHit::WeaponsDamaged => {
                return self.component_offline(unit, Component::Weapon, Until::Removed).unwrap_or(for_good(&DAMAGED));
            }
            CriticalHit::BrakesDamaged => return for_good(&components::BRAKES),
            CriticalHit::AllSystemsDown => return for_good(&components::ALL),
            CriticalHit::Vaporized => self.meet_fate(unit, Fate::Destroyed),
        }
        if let Some(effect) = brief_effect(hit) {
            self.start_effect(unit, effect.lasting(self.through_pilots_next_turn(unit)));
        }
        for_good(&DAMAGED)
    }

    /// What lasts is the points that a repair gives back.
    pub(in crate::engine) fn lose_defense(&mut self, id: UnitRef<'p>, points: impl Fn(Zone) -> u8) -> ActiveEffect {
        let unit = &mut self.state[id];
        let lost = ByZone(Zone::ALL.map(|zone| points(zone).min(unit.points[zone])));
        Zone::ALL.into_iter().for_each(|zone| unit.points[zone] -= lost[zone]);
        unit.update_defense();
        DAMAGED.lasting(Until::Removed).on(Subject::Points(lost))
    }

    /// Knocked Off Course: the pilot has no maneuvers, and no action either unless they pass a check.
    #[cold]
    pub(in crate::engine) fn get_back_on_course(&mut self, turn: &mut Turn<'p>) {
        self.tell_of(turn.unit(), UnitEvent::CourseCheck);
        turn.spent |= Spent::FREE_MANEUVER | Spent::ONE_MANEUVER | Spent::TWO_MANEUVERS;
        if !self.piloting_check(&turn.actor, Check::difficulty(self[turn.unit()].speed)).passed() {
            turn.spent |= Spent::ACTION;
        }
    }

    /// Once the outcome is settled, a ship that is Breaking Up does not last to its deadline.
    pub(in crate::engine) fn finish_breaking_up(&mut self) {
        if self.has_timed_effects {
            self.for_units_with(Status::BREAKING_UP, |fight, unit| {
                fight.end_effect(unit, &BREAKING_UP);
                fight.meet_fate(unit, Fate::Destroyed);
            });
        }
    }

    /// `None` if it is a weapon, and none is online.
    fn component_offline(&mut self, unit: UnitRef<'p>, component: Component, until: Until) -> Option<ActiveEffect> {
        Some(match component {
            Component::Weapon => WEAPON_OFFLINE.lasting(until).on(Subject::Mount(self.main_weapon(unit)?)),
            Component::Shields => SHIELDS_OFFLINE.lasting(until),
            Component::Engines => ENGINES_OFFLINE.lasting(until),
            Component::Hyperdrive => HYPERDRIVE_OFFLINE.lasting(until),
        })
    }

    /// Takes a component offline without a Critical Hit.
    pub(in crate::engine) fn knock_out(&mut self, unit: UnitRef<'p>, component: Component, until: Until) {
        if let Some(offline) = self.component_offline(unit, component, until) {
            self.start_effect(unit, offline);
        }
    }

    /// The mount fired last if that is online, else a random one that is.
    fn main_weapon(&mut self, id: UnitRef<'p>) -> Option<u16> {
        let unit = &self.state[id];
        let is_online = |mount: &u16| !self.state[unit.gun(*mount)].is_offline();
        unit.last_fired.filter(is_online).or_else(|| {
            let online = unit.mounts().filter(is_online).count() as u32;
            unit.mounts().filter(is_online).nth(self.dice.pick(online) as usize)
        })
    }

    /// Undoes what [`State::worst_repairable`] gave.
    pub(in crate::engine) fn repair_critical_hit(&mut self, id: UnitRef<'p>, hit: CriticalHit, damage: ActiveEffect) {
        self.tell_of(id, UnitEvent::Repairs(hit));
        self.end_effect_if(id, |active| *active == damage);
        if let Some(effect) = brief_effect(hit) {
            self.end_effect(id, effect);
        }
        let overloaded = self.effects(id).iter().any(|active| active.critical_hit == Some(CriticalHit::ShieldOverload));
        if let Subject::Points(lost) = damage.subject
            && !overloaded
        {
            let unit = &mut self.state[id];
            Zone::ALL.into_iter().for_each(|zone| unit.points[zone] += lost[zone]);
            unit.update_defense();
        }
    }
}

impl<'p> State<'p> {
    pub(in crate::engine) fn rolls_critical_hits(&self, unit: UnitRef<'p>) -> bool {
        !self[unit].minion || minion_crits::are_rolled(self.setup.switches())
    }

    pub fn has_component(&self, id: UnitRef<'p>, component: Component) -> bool {
        let unit = &self[id];
        match component {
            Component::Weapon => unit.mounts().any(|mount| !self[unit.gun(mount)].is_offline()),
            Component::Shields => !unit.defense.is_zero(),
            Component::Engines => unit.max_speed > 0,
            Component::Hyperdrive => unit.ship().class.hyperdrive,
        }
    }

    /// The Critical Hit that is highest on the table, what it left, and the difficulty of repairing it.
    pub(in crate::engine) fn worst_repairable(&self, unit: UnitRef<'p>) -> Option<(CriticalHit, ActiveEffect, u8)> {
        let repairable = |active: &ActiveEffect| {
            // A component that was crippled is repaired as a Major System Failure is.
            let components = [&WEAPON_OFFLINE, &SHIELDS_OFFLINE, &ENGINES_OFFLINE, &HYPERDRIVE_OFFLINE];
            let is_crippled = components.contains(&active.effect) && active.until == Until::Removed;
            let hit = active.critical_hit.or(is_crippled.then_some(CriticalHit::MajorSystemFailure))?;
            Some((hit, *active, hit.repair_difficulty()?))
        };
        self.effects(unit)
            .iter()
            .filter_map(repairable)
            .max_by_key(|&(hit, ..)| self.encounter().critical_table.rank(hit))
    }
}
