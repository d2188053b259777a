//! Starting and ending effects, and working out what they do to a unit.

use super::{ActiveEffect, Effect, Fate, MemberRef, Repeat, State, Status, Subject, UnitRef, Until};
use crate::engine::combat::critical_hits::{BREAKING_UP, DAMAGED, WEAPON_OFFLINE};
use crate::engine::{Actor, Fight, UnitEvent};

impl<'p> State<'p> {
    /// Through the end of the round that comes `rounds` after this one.
    pub(in crate::engine) fn for_rounds(&self, rounds: u16) -> Until {
        Until::RoundEnds(self.round + rounds)
    }

    /// Through the round in which the unit's pilot takes the last of this many more `turns`.
    pub(in crate::engine) fn for_turns(&self, unit: UnitRef<'p>, turns: u8) -> Until {
        let is_yet_to_act = self[self[unit].pilot()].last_turn < self.round;
        self.for_rounds(u16::from(turns) - u16::from(is_yet_to_act))
    }

    /// Until the start of the member's turn, `rounds` after the one that they are taking.
    pub(in crate::engine) fn until_turn(&self, member: MemberRef<'p>, rounds: u16) -> Until {
        Until::TurnBegins(member.id(), self.round + rounds)
    }

    pub(in crate::engine) fn through_pilots_next_turn(&self, unit: UnitRef<'p>) -> Until {
        Until::PilotsTurnEnds(self[unit].pilots_turns + 1)
    }

    /// The oldest of its kind on the unit.
    pub(in crate::engine) fn effect(&self, unit: UnitRef<'p>, effect: &Effect) -> Option<&ActiveEffect> {
        self.effects(unit).iter().find(|active| active.is(effect))
    }

    pub(in crate::engine) fn has_effect_on(&self, unit: UnitRef<'p>, effect: &Effect, subject: Subject) -> bool {
        self.effects(unit).iter().any(|active| active.is(effect) && active.subject == subject)
    }
}

impl<'p> Fight<'p> {
    /// Inlined, since the kind of effect is known where it starts.
    #[inline(always)]
    pub(in crate::engine) fn start_effect(&mut self, unit: UnitRef<'p>, new: ActiveEffect) {
        let is_same = |old: &ActiveEffect| (old.subject, old.amount) == (new.subject, new.amount);
        self.tell_of(unit, UnitEvent::EffectBegins(new));
        self.state[unit].figures.status |= new.until.moments();
        self.state.has_timed_effects |= new.until.moments().contains(Status::EXPIRES_WITH_ROUND);
        let effects = self.state.effects_mut(unit);
        let renewed = match new.effect.repeat {
            Repeat::Renews => effects.iter_mut().find(|old| old.is(new.effect)),
            Repeat::RenewsIfSame => effects.iter_mut().find(|old| old.is(new.effect) && is_same(old)),
            Repeat::Stacks => None,
        };
        match renewed {
            Some(old) if is_same(old) => return old.until = new.until,
            Some(old) => *old = new,
            None => effects.push(new),
        }
        if new.effect.change.is_some() {
            self.update_figures(unit);
        }
    }

    /// Ends the oldest of its kind, if the unit has one.
    #[inline]
    pub(in crate::engine) fn end_effect(&mut self, unit: UnitRef<'p>, effect: &Effect) -> Option<ActiveEffect> {
        self.end_effect_if(unit, |active| active.is(effect))
    }

    /// Ends the oldest that is `wanted`.
    #[inline]
    pub(in crate::engine) fn end_effect_if(
        &mut self,
        unit: UnitRef<'p>,
        wanted: impl Fn(&ActiveEffect) -> bool,
    ) -> Option<ActiveEffect> {
        let index = self.effects(unit).iter().position(wanted)?;
        Some(self.end_effect_at(unit, index))
    }

    #[inline(never)]
    fn end_effect_at(&mut self, unit: UnitRef<'p>, index: usize) -> ActiveEffect {
        let ended = self.state.effects_mut(unit).remove(index);
        self.tell_of(unit, UnitEvent::EffectEnds(ended));
        if ended.effect.change.is_some() {
            self.update_figures(unit);
        }
        ended
    }

    pub(in crate::engine) fn end_effects_before_turn(&mut self, &Actor { unit, member, .. }: &Actor<'p>) {
        if self[unit].has(Status::EXPIRES_BEFORE_TURN) {
            self.expire_at(unit, Until::TurnBegins(member.id(), self.round));
        }
    }

    pub(in crate::engine) fn end_effects_after_turn(&mut self, &Actor { unit, member, role, .. }: &Actor<'p>) {
        if self[unit].has(Status::EXPIRES_AFTER_PILOTS_TURN) && role.is_pilot {
            self.expire_at(unit, Until::PilotsTurnEnds(self[unit].pilots_turns));
        }
        if self[unit].has(Status::EXPIRES_AFTER_TURN) {
            self.expire_at(unit, Until::TurnEnds(member.id(), self.round));
        }
    }

    pub(in crate::engine) fn end_effects_with_round(&mut self) {
        let now = self.round;
        if !self.has_timed_effects {
            return;
        }
        self.for_units_with(Status::EXPIRES_WITH_ROUND, |fight, unit| {
            fight.expire(unit, |until| match until {
                Until::RoundEnds(round) | Until::TurnBegins(_, round) | Until::TurnEnds(_, round) => round <= now,
                Until::Removed | Until::PilotsTurnEnds(_) => false,
            });
        });
    }

    /// For each unit that has any of this `status`, in order.
    pub(in crate::engine) fn for_units_with(&mut self, status: Status, mut apply: impl FnMut(&mut Self, UnitRef<'p>)) {
        for unit in self.unit_refs() {
            if self[unit].has(status) {
                apply(self, unit);
            }
        }
    }

    #[inline]
    fn expire_at(&mut self, unit: UnitRef<'p>, now: Until) {
        self.expire(unit, move |until| until == now);
    }

    fn expire(&mut self, unit: UnitRef<'p>, has_come: impl Fn(Until) -> bool) {
        // An effect that is renewed each turn is looked at each turn, in vain.
        if self.effects(unit).iter().any(|active| has_come(active.until)) {
            self.end_expired(unit, has_come);
        }
    }

    #[inline(never)]
    fn end_expired(&mut self, unit: UnitRef<'p>, has_come: impl Fn(Until) -> bool) {
        while let Some(ended) = self.end_effect_if(unit, |active| has_come(active.until)) {
            // A Critical Hit whose effect is over has still to be repaired.
            if let critical_hit @ Some(_) = ended.critical_hit {
                self.state.effects_mut(unit).push(ActiveEffect { critical_hit, ..DAMAGED.lasting(Until::Removed) });
            }
            if ended.is(&BREAKING_UP) {
                self.meet_fate(unit, Fate::Destroyed);
            }
        }
    }

    /// Works out again all that the unit's effects bear on.
    #[inline(never)]
    fn update_figures(&mut self, id: UnitRef<'p>) {
        let mut figures = self[id].spec.figures;
        for active in self.effects(id) {
            figures.status |= active.until.moments();
            if let Some(change) = active.effect.change {
                change(&mut figures, active);
                if let Subject::Rule(in_use) = active.subject {
                    self.setup.rule(in_use.rule).change_figures(&mut figures, in_use.zone, active.amount);
                }
            }
        }
        let unit = &mut self.state[id];
        let before = std::mem::replace(&mut unit.figures, figures);
        unit.max_speed = figures.max_speed();
        unit.speed = unit.speed.min(unit.max_speed);
        if figures.defense != before.defense {
            unit.update_defense();
        }
        if (figures.status ^ before.status).contains(Status::NO_ARMOR) {
            unit.armor = if unit.has(Status::NO_ARMOR) { 0 } else { unit.ship().class.armor };
        }
        if (figures.status | before.status).intersects(Status::NO_WEAPONS | Status::SOME_WEAPON_OFFLINE) {
            self.update_weapons(id);
        }
        if (figures.status ^ before.status).intersects(Status::THRESHOLDS_HALVED | Status::FLIES_ON) {
            self.update_thresholds(id);
        }
    }

    #[cold]
    fn update_weapons(&mut self, id: UnitRef<'p>) {
        for mount in self[id].mounts() {
            let offline =
                self[id].has(Status::NO_WEAPONS) || self.has_effect_on(id, &WEAPON_OFFLINE, Subject::Mount(mount));
            let gun = self[id].gun(mount);
            self.state[gun].set_offline(offline);
        }
    }

    #[cold]
    fn update_thresholds(&mut self, id: UnitRef<'p>) {
        let unit = &mut self.state[id];
        let (class, halved) = (&unit.ship().class, unit.has(Status::THRESHOLDS_HALVED));
        let threshold = |printed: i32| if halved { (printed + 1) / 2 } else { printed };
        unit.hull_threshold = threshold(class.hull_trauma_threshold);
        unit.strain_threshold = threshold(class.system_strain_threshold);
        self.check_thresholds(id);
    }
}
