//! What a special rule does at a moment of the fight: its check, what follows from that, and its counter.

use super::{Amount, RuleCheck, SpecialRule};
use crate::dice::{Roll, Salt};
use crate::engine::combat::critical_hits::CriticalHitSource;
use crate::engine::combat::shot::Shot;
use crate::engine::judgement::variables::{Context, RuleContext, amount, holds};
use crate::engine::prelude::*;
use crate::engine::{Event, RuleId};
use crate::policy::{Expression, Variable};
use crate::rules::{Collision, Impact, Keyword, keywords};
use crate::text::Name;

/// What a rule does may set off other rules, and what those do sets off none. So rules cannot loop.
const MOST_UNDER_WAY: usize = 2;

keywords! {
    pub enum When {
        RoundOpens,
        /// That of the ship's pilot.
        TurnStarts,
        /// Before the hit lands, and before the crew react.
        IsHit,
        /// Once the ship's own hit has landed.
        Hits,
        RoundCloses,
        /// These two are never written: in a race the ship first reaches a place, and someone chooses the rule.
        Passes,
        Used,
        /// Once it is rolled, and before it lands.
        TakesCrit,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trigger {
    pub when: When,
    /// For [`When::Passes`], by its place in the race.
    pub place: Option<usize>,
    pub condition: Expression<Variable<Name>>,
    pub check: Option<RuleCheck>,
    pub consequences: Vec<Consequence>,
}

keywords! {
    /// What a consequence follows. Each is also its key. With no check, `then` always follows, and with one on a pass.
    pub enum Follows { Then, OnFailure, OnThreat, OnDespair, OnAdvantage, OnTriumph }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Consequence {
    pub follows: Follows,
    pub condition: Expression<Variable<Name>>,
    /// It befalls the target, and not the rule's own ship.
    pub is_for_target: bool,
    /// In the order of [`Impact`].
    pub impacts: Vec<(Impact, Amount)>,
    pub collision: Option<Collision>,
}

/// A number that a rule keeps on each ship. It is never below 0.
#[derive(Clone, Debug, PartialEq)]
pub struct Counter {
    pub start: Amount,
    pub most: Option<Amount>,
}

impl Trigger {
    pub(super) fn has_a_target(&self) -> bool {
        self.consequences.iter().any(|it| it.is_for_target)
    }

    /// Whether it would change nothing, given that it has no check.
    pub(super) fn is_idle<'p>(&self, state: &State<'p>, context: &RuleContext<'p>) -> bool {
        let context = Context::Rule(context);
        let does_something = |(impact, by): &(Impact, Amount)| match amount(by, state, context) {
            // Nobody chooses to make a hit worse.
            by if *impact == Impact::Stops && self.when == When::Used => by > 0,
            by => by != 0 || *impact == Impact::CriticalHit,
        };
        !self.consequences.iter().any(|it| {
            holds(&it.condition, state, context) && (it.collision.is_some() || it.impacts.iter().any(does_something))
        })
    }
}

impl SpecialRule {
    /// Whether it works for an attack with this weapon.
    pub(super) fn is_for_weapon(&self, shot: Option<&Shot<'_>>) -> bool {
        let is_it = |&weapon: &usize| shot.is_some_and(|shot| shot.name == Argument::Weapon(weapon as u16));
        self.weapons.as_ref().is_none_or(|weapons| weapons.iter().any(is_it))
    }
}

pub fn add_hooks(encounter: &Encounter, hooks: &mut Hooks) {
    if !encounter.counters.is_empty() {
        hooks.fight_begins.push(start_counters);
    }
    let is_used = |when| encounter.special_rules().flat_map(|it| &it.triggers).any(|it| it.when == when);
    for when in When::all().filter(|&when| is_used(when)) {
        match when {
            When::RoundOpens => hooks.round_opens.push(|fight| for_each_unit(fight, When::RoundOpens)),
            When::RoundCloses => hooks.round_closes.push(|fight| for_each_unit(fight, When::RoundCloses)),
            When::TurnStarts => hooks.pilots_turn_opens.push((Status::SPECIAL_RULES, |fight, turn| {
                fight.set_off(When::TurnStarts, None, &mut RuleContext::of(turn.actor));
            })),
            When::IsHit => hooks.before_reactions.push(|fight, (attacker, target), damage, ion| {
                fight.change_incoming_hit(target, Some(attacker), damage, ion)
            }),
            When::Hits => hooks.after_hit.push(|fight, hit| {
                let actor = fight.actor(fight[hit.attacker].pilot(), Some(hit.target));
                let ion = fight.latest_shot.is_some_and(|(_, shot)| shot.damage.ion);
                fight.set_off(
                    When::Hits,
                    None,
                    &mut RuleContext { damage: Some(hit.damage), ion, ..RuleContext::of(actor) },
                );
            }),
            When::TakesCrit => hooks.changes_critical_hits = true,
            When::Passes | When::Used => {}
        }
    }
    hooks.has_special_rules |= is_used(When::Hits);
}

fn start_counters(fight: &mut Fight<'_>) {
    fight.state.counters.fill(0);
    for unit in fight.unit_refs() {
        for &(id, _) in &fight[unit].spec.triggered_rules {
            if let Some(counter) = &fight.state.setup.rule(id).counter {
                let start = amount(&counter.start, fight, Context::Rule(&fight.pilots_context(unit)));
                fight.set_counter(unit, id, |_| start);
            }
        }
    }
}

fn for_each_unit(fight: &mut Fight<'_>, when: When) {
    fight.for_units_with(Status::SPECIAL_RULES, |fight, unit| {
        fight.dice.hand_to(fight.state[fight[unit].pilot()].salt.of_moment(when as u8));
        fight.set_off(when, None, &mut fight.pilots_context(unit));
    });
    fight.dice.hand_to(Salt::NOBODY);
}

impl<'p> State<'p> {
    /// By its place in [`Encounter::counters`].
    pub fn counter(&self, unit: UnitRef<'p>, counter: u16) -> i32 {
        self.counters[unit.id().index() * self.encounter().counters.len() + usize::from(counter)]
    }

    pub(in crate::engine) fn pilots_context(&self, unit: UnitRef<'p>) -> RuleContext<'p> {
        let pilot = self[unit].pilot();
        RuleContext::of(self.actor(pilot, self[pilot].target))
    }

    /// Whether rules still act on it.
    fn is_in_play(&self, unit: UnitRef<'p>) -> bool {
        self[unit].is_fighting() || (self[unit].fate == Fate::Disabled && !self[unit].minion)
    }
}

impl<'p> Fight<'p> {
    /// Runs the triggers for this moment of each rule that the context's ship has, or is under.
    pub(in crate::engine) fn set_off(&mut self, when: When, place: Option<usize>, context: &mut RuleContext<'p>) {
        let unit = context.actor.unit;
        if self.rules_under_way.len() >= MOST_UNDER_WAY || !self[unit].has(Status::SPECIAL_RULES) {
            return;
        }
        let is_due = |it: &Trigger| it.when == when && it.place == place;
        let started = self.rules_in_use(unit).map(|(it, _)| it.rule);
        let mut started: Vec<RuleId> = started.filter(|&id| self.setup.rule(id).triggers.iter().any(is_due)).collect();
        started.dedup();
        let automatic =
            self[unit].spec.triggered_rules.iter().copied().filter(|it| !self.state.setup.rule(it.0).is_timed());
        for (id, seat) in automatic.collect::<Vec<_>>().into_iter().chain(started.into_iter().map(|id| (id, None))) {
            let rule = self.state.setup.rule(id);
            let holder = seat.and_then(|seat| self[unit].members().nth(seat));
            let shot = self.latest_shot.filter(|&(firer, _)| firer == unit).map(|(_, shot)| shot);
            let is_out = holder.is_some_and(|it| self[it].out);
            if is_out || self.rules_under_way.contains(&id) || (when == When::Hits && !rule.is_for_weapon(shot)) {
                continue;
            }
            context.actor = self.actor(holder.unwrap_or(self[unit].pilot()), context.actor.target);
            for trigger in rule.triggers.iter().filter(|it| is_due(it)) {
                self.run_trigger(id, trigger, context);
            }
        }
    }

    fn run_trigger(&mut self, id: RuleId, trigger: &Trigger, context: &mut RuleContext<'p>) {
        let (rule, actor) = (self.state.setup.rule(id), context.actor);
        let can_roll = |check: &RuleCheck| {
            !self[actor.member].out && (check.skill != Skill::Piloting || self.is_under_way(actor.unit))
        };
        if !self.is_in_play(actor.unit)
            || !holds(&trigger.condition, self, Context::Rule(context))
            || trigger.check.as_ref().map_or_else(|| trigger.is_idle(self, context), |it| !can_roll(it))
        {
            return;
        }
        // One that was chosen has been paid for.
        let cost = if rule.is_timed() { None } else { Some(self.cost_of(rule, context)) };
        match cost {
            None => self.tell_of_rule(actor.unit, id),
            Some(cost) if self.can_use(&actor, id).and(self.can_pay(&actor, cost)).is_ok() => self.use_up(&actor, id),
            Some(_) => return,
        }
        if let Some(check) = &trigger.check {
            context.roll = self.roll_for_rule(check, context);
        }
        self.follow_up(id, trigger, trigger.check.is_none() || context.roll.passed(), context);
        self.pay(&actor, cost.unwrap_or(Cost::FREE), StrainSource::Other);
    }

    pub(super) fn roll_for_rule(&mut self, check: &RuleCheck, context: &RuleContext<'p>) -> Roll {
        let dice = |it: &Amount, most: u8| amount(it, self, Context::Rule(context)).clamp(0, most.into()) as u8;
        let dice = Check::difficulty(dice(&check.difficulty, Check::MAX_DIFFICULTY))
            + Check::upgrade_difficulty(dice(&check.upgrades, 10))
            + Check::setback(dice(&check.setback, 10));
        // It may come in the middle of an attack, whose own changes must outlast it.
        let (occasion, hit_changes) = (self.occasion, self.hit_changes);
        self.state.occasion.take_if(|_| context.damage.is_some());
        let roll = self.skill_check(&context.actor, check.skill, dice);
        (self.state.occasion, self.state.hit_changes) = (occasion, hit_changes);
        roll
    }

    /// Applies those of the trigger's consequences that follow from the context's roll.
    pub(super) fn follow_up(&mut self, id: RuleId, trigger: &Trigger, has_passed: bool, context: &mut RuleContext<'p>) {
        self.rules_under_way.push(id);
        for consequence in &trigger.consequences {
            let follows = match consequence.follows {
                Follows::Then => has_passed,
                Follows::OnFailure => !has_passed,
                Follows::OnThreat => context.roll.threat() > 0,
                Follows::OnDespair => context.roll.despairs > 0,
                Follows::OnAdvantage => context.roll.advantage() > 0,
                Follows::OnTriumph => context.roll.triumphs > 0,
            };
            if follows && holds(&consequence.condition, self, Context::Rule(context)) {
                self.apply_consequence(id, consequence, context);
            }
        }
        self.rules_under_way.pop();
    }

    fn apply_consequence(&mut self, id: RuleId, consequence: &Consequence, context: &mut RuleContext<'p>) {
        let Some(unit) = (if consequence.is_for_target { context.actor.target } else { Some(context.actor.unit) })
        else {
            return;
        };
        // All are read before any takes effect, so that their order does not matter.
        let mut amounts = [0; <Impact as strum::EnumCount>::COUNT];
        for (total, (_, by)) in amounts.iter_mut().zip(&consequence.impacts) {
            *total = amount(by, self, Context::Rule(context));
        }
        if consequence.is_for_target && self.is_in_play(unit) {
            self.tell_of(unit, UnitEvent::IsAffectedBy(id));
        }
        for (&(impact, _), by) in consequence.impacts.iter().zip(amounts) {
            if self.is_in_play(unit) {
                self.apply_impact(id, unit, (impact, by), context);
            }
        }
        if let Some(collision) = consequence.collision.filter(|_| self.is_in_play(unit)) {
            self.collide(unit, None, collision);
        }
    }

    fn apply_impact(
        &mut self,
        id: RuleId,
        unit: UnitRef<'p>,
        (impact, by): (Impact, i32),
        context: &mut RuleContext<'p>,
    ) {
        let dealer = Some(context.actor.unit).filter(|&it| it != unit);
        match impact {
            Impact::CriticalHit => {
                self.critical_hit(unit, CriticalHitSource { bonus: by, ..CriticalHitSource::NO_ATTACKER })
            }
            _ if by == 0 => {}
            Impact::Stops => context.damage = context.damage.map(|damage| (damage - by).max(0)),
            Impact::Ion => context.ion = true,
            Impact::CritRoll => context.crit_roll += by,
            Impact::Counter => self.set_counter(unit, id, |count| count + by),
            Impact::Damage => {
                let (damage, ion) =
                    self.change_incoming_hit(unit, dealer, (by - i32::from(self[unit].armor)).max(0), false);
                self.harm(dealer, unit, damage, ion);
            }
            Impact::HullTrauma | Impact::SystemStrain if by > 0 => {
                self.harm(dealer, unit, by, impact == Impact::SystemStrain)
            }
            Impact::HullTrauma => self.mend(unit, -by, 0),
            Impact::SystemStrain => self.mend(unit, 0, -by),
            Impact::CrewStrain => {
                self.suffer_crew_strain(dealer.map_or(context.actor.member, |_| self[unit].pilot()), by)
            }
            Impact::Speed if self[unit].is_fighting() => {
                self.state[unit].speed = (i32::from(self[unit].speed) + by).clamp(0, self[unit].max_speed.into()) as u8;
            }
            Impact::Speed => {}
            Impact::Setback => {
                self.state[unit].pending.pend(Check::setback(by.clamp(0, Check::MAX_PENDING.into()) as u8))
            }
            Impact::Boost => self.state[unit].pending.pend(Check::boost(by.clamp(0, Check::MAX_PENDING.into()) as u8)),
            Impact::LosesGround => self.lose_ground(unit, by),
        }
    }

    /// What is left of a hit once the target's rules have acted on it, and whether that is strain.
    fn change_incoming_hit(
        &mut self,
        target: UnitRef<'p>,
        attacker: Option<UnitRef<'p>>,
        damage: i32,
        ion: bool,
    ) -> (i32, bool) {
        let mut context =
            RuleContext { damage: Some(damage), ion, ..RuleContext::of(self.actor(self[target].pilot(), attacker)) };
        self.set_off(When::IsHit, None, &mut context);
        (context.damage.unwrap_or(0), context.ion)
    }

    /// What the ship's rules make of the roll of a Critical Hit.
    pub(in crate::engine) fn change_critical_roll(&mut self, unit: UnitRef<'p>, roll: i32, in_collision: bool) -> i32 {
        if !self.hooks.changes_critical_hits {
            return roll;
        }
        let mut context = RuleContext { crit_roll: roll, in_collision, ..self.pilots_context(unit) };
        self.set_off(When::TakesCrit, None, &mut context);
        context.crit_roll
    }

    fn harm(&mut self, dealer: Option<UnitRef<'p>>, unit: UnitRef<'p>, damage: i32, ion: bool) {
        if let Some(dealer) = dealer {
            // An attack credits its weapon with all that is dealt in it.
            self.state[dealer].damage_dealt += damage as u32;
            if self.occasion.is_none() {
                self.state.counts_mut(dealer).damage_without_a_weapon += damage as u64;
            }
        }
        self.tell(Event::Hit { target: unit.id(), damage, ion });
        if ion {
            self.strain_ship(unit, damage, StrainSource::Other)
        } else {
            self.suffer_hull(unit, damage, Cause::Other)
        }
    }

    /// A group's lost ships stay lost.
    fn mend(&mut self, id: UnitRef<'p>, hull: i32, strain: i32) {
        let unit = &mut self.state[id];
        let least =
            |lost: u16, threshold: i32| if unit.minion && lost > 0 { i32::from(lost) * threshold + 1 } else { 0 };
        let hull = hull.min(unit.hull - least(unit.destroyed, unit.hull_threshold)).max(0);
        let strain = strain.min(unit.strain - least(unit.disabled, unit.strain_threshold)).max(0);
        (unit.hull, unit.strain) = (unit.hull - hull, unit.strain - strain);
        self.state.count_strain(id, StrainSource::Repaired, -strain);
        self.check_thresholds(id);
    }

    fn set_counter(&mut self, unit: UnitRef<'p>, id: RuleId, change: impl Fn(i32) -> i32) {
        let (rule, encounter) = (self.state.setup.rule(id), self.encounter());
        let Some((counter, index)) = rule.counter.as_ref().zip(encounter.counter_called(&rule.name)) else { return };
        let most =
            counter.most.as_ref().map_or(1_000_000, |it| amount(it, self, Context::Rule(&self.pilots_context(unit))));
        let (before, count) = (self.counter(unit, index), change(self.counter(unit, index)).min(most).max(0));
        self.state.counters[unit.id().index() * encounter.counters.len() + usize::from(index)] = count;
        if count != before {
            self.tell_of(unit, UnitEvent::Counts { rule: id, count });
        }
    }
}
