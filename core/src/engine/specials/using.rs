//! Starting a special rule, paying for it, and keeping it going.

use super::triggers::When;
use super::{Affects, Lasts, Modifier, Per, SpecialRule};
use crate::dice::Roll;
use crate::engine::judgement::variables::{Context, RuleContext, amount, holds};
use crate::engine::prelude::*;
use crate::engine::state::{Figures, RuleInUse};
use crate::engine::talents::this_one_is_mine;
use crate::engine::{MemberRef, RuleId, Step, Time};
use crate::policy::List;
use crate::rules::{Figure, Range, Zone};

/// Its amount is what the rule's changes are counted by.
pub static IN_USE: Effect = Effect::new("", Repeat::RenewsIfSame, |it, _| it.status |= Status::SPECIAL_RULES);
/// One for each use so far.
static USED: Effect = Effect::marker("used", Repeat::Stacks);

const TERMS: StepTerms = StepTerms {
    open_to: |seat, argument| {
        let for_pilots = seat.special_rule(argument).is_some_and(|rule| rule.for_pilots);
        require(seat.is_pilot() || !for_pilots, Skip::PilotOnly)
    },
    takes: &[],
    ..StepTerms::INCIDENTAL
};

pub const USE: StepRule<RuleId> = StepRule {
    terms: StepTerms {
        takes: &[Argument::ANY_SPECIAL_RULE],
        stands_for: |seat, argument| {
            let rule = seat.special_rule(argument)?;
            match rule.takes?.time() {
                Time::Maneuver if rule.for_pilots && rule.is_table_rule() => Some(Step::UseAsPilotManeuver),
                Time::Maneuver => Some(Step::UseAsManeuver),
                Time::Action => Some(Step::UseAsAction),
                Time::Incidental => None,
            }
        },
        hooks: |hooks| hooks.round_closes.push(pay_upkeep),
        ..TERMS
    },
    allowed,
    apply,
};

pub const AS_MANEUVER: StepRule<RuleId> =
    StepRule { terms: StepTerms { time: Time::Maneuver, ..TERMS }, allowed, apply };
pub const AS_PILOT_MANEUVER: StepRule<RuleId> =
    StepRule { terms: StepTerms { pilot_only: true, ..AS_MANEUVER.terms }, allowed, apply };
pub const AS_ACTION: StepRule<RuleId> = StepRule { terms: StepTerms { time: Time::Action, ..TERMS }, allowed, apply };

#[inline(never)]
fn allowed<'p>(state: &State<'p>, turn: &Turn<'p>, argument: Argument) -> Result<RuleId, Skip> {
    let Argument::SpecialRule(index) = argument else { return Err(Skip::Lacking) };
    let (actor, id) = (&turn.actor, turn.actor.role.special_rules[usize::from(index)]);
    let rule = state.setup.rule(id);
    let target = if rule.needs_a_target() { state.target(turn)? } else { actor.unit };
    // Two crew members with the same talent do not add it up for the ship.
    let is_same = |it: &RuleInUse| {
        let is_shared = rule.affects != Affects::User || it.user == actor.member.id();
        state.setup.rule(it.rule).name == rule.name && is_shared && it.target == target.id()
    };
    let affected = if rule.affects == Affects::Target { target } else { actor.unit };
    require(!state.rules_in_use(affected).any(|(it, _)| is_same(&it)), Skip::NoEffect)?;
    require(holds(&rule.allowed_if, state, Context::Turn(actor)), Skip::NoEffect)?;
    require(rule.commits == 0 || state.free_force_dice(actor.member) > 0, Skip::UsedUp)?;
    if rule.has(Figure::Duel) {
        this_one_is_mine::allowed(state, actor.unit, target, rule.amount(Figure::Duel))?;
    }
    state.can_pay_for(actor, id).map(|()| id)
}

#[inline(never)]
fn apply<'p>(fight: &mut Fight<'p>, turn: &mut Turn<'p>, id: RuleId) {
    // A second maneuver may have taken the strain that was to pay for it.
    if fight.can_pay_for(&turn.actor, id).is_ok() {
        fight.start_rule(&turn.actor, id);
        turn.forget_shot();
    }
}

impl Per {
    pub(super) fn of_roll(self, roll: Roll) -> u8 {
        let count = match self {
            Self::Success => roll.successes,
            Self::TwoExtraSuccesses => roll.extra_successes() / 2,
            Self::Advantage => roll.advantages,
            Self::Triumph => roll.triumphs,
            Self::Despair => roll.despairs,
            Self::CommittedDie => 0,
        };
        count.clamp(0, u8::MAX.into()) as u8
    }
}

impl Modifier {
    /// Its changes, given the `count` of what it goes by.
    pub(super) fn changes(&self, count: u8) -> impl Iterator<Item = (Figure, i32)> {
        let times = self.times(count);
        self.amounts.iter().map(move |&(figure, amount)| (figure, amount * times))
    }

    pub(super) fn times(&self, count: u8) -> i32 {
        self.per.map_or(1, |(_, most)| count.min(most)).into()
    }
}

impl SpecialRule {
    pub(super) fn needs_a_target(&self) -> bool {
        let harms_the_target = self.triggers.iter().any(|it| it.when == When::Used && it.has_a_target());
        self.only_target || self.affects == Affects::Target || self.has(Figure::Duel) || harms_the_target
    }

    /// Whether anything of it is left once it has been used.
    fn leaves_an_effect(&self) -> bool {
        self.is_chosen_in(List::Script)
            || !self.modifiers.is_empty()
            || self.triggers.iter().any(|it| it.when != When::Used)
    }

    /// What it does to a ship while it lasts.
    pub(in crate::engine) fn change_figures(&self, figures: &mut Figures, zone: Zone, count: u8) {
        let add = |figure: &mut i8, amount: i32| *figure = (i32::from(*figure) + amount).clamp(-20, 20) as i8;
        let usual_handling = figures.handling;
        for (figure, amount) in self.modifiers.iter().flat_map(|modifier| modifier.changes(count)) {
            match figure {
                Figure::Speed => add(&mut figures.speed_change, amount),
                Figure::Handling => add(&mut figures.handling, amount),
                Figure::ExtraDefense => figures.defense.0.iter_mut().for_each(|zone| add(zone, amount)),
                Figure::ZoneDefense => add(&mut figures.defense[zone], amount),
                Figure::FliesOn => figures.status |= Status::FLIES_ON,
                _ => {}
            }
        }
        if let most @ 1.. = self.amount(Figure::MostHandling).min(20) as i8 {
            figures.handling = figures.handling.min(most.max(usual_handling));
        }
    }
}

impl<'p> State<'p> {
    /// Each with what its changes are counted by.
    pub(in crate::engine) fn rules_in_use(&self, unit: UnitRef<'p>) -> impl Iterator<Item = (RuleInUse, u8)> {
        self.effects(unit).iter().filter_map(|active| match active.subject {
            Subject::Rule(in_use) if active.is(&IN_USE) => Some((in_use, active.amount)),
            _ => None,
        })
    }

    /// Whose it is once the actor has started it. Among gunners, the actor comes last.
    fn users_of(&self, rule: &SpecialRule, actor: &Actor<'p>) -> Vec<MemberRef<'p>> {
        if rule.affects != Affects::Gunners {
            return vec![actor.member];
        }
        let crew = self[actor.unit].members().filter(|&it| it != actor.member).chain([actor.member]);
        crew.filter(|&it| !self[it].out && !self[it].role.crew.mans.is_empty()).take(rule.gunners.into()).collect()
    }

    pub(super) fn free_force_dice(&self, member: MemberRef<'p>) -> u8 {
        let is_theirs = |it: &RuleInUse| it.user == member.id() && self.setup.rule(it.rule).commits > 0;
        let committed = self.rules_in_use(self[member].unit).filter(|(it, _)| is_theirs(it));
        committed.fold(self[member].role.character().force_rating, |free, (_, dice)| free.saturating_sub(dice))
    }

    pub(in crate::engine) fn can_pay_for(&self, actor: &Actor<'p>, id: RuleId) -> Outcome {
        self.can_use(actor, id)?;
        self.can_pay(actor, self.cost_of(self.setup.rule(id), &RuleContext::of(*actor)))
    }

    pub(super) fn cost_of(&self, rule: &SpecialRule, context: &RuleContext<'p>) -> Cost {
        let mut cost = rule.cost;
        if let Some(computed) = &rule.computed_cost {
            let [system_strain, crew_strain] =
                computed.each_ref().map(|it| amount(it, self, Context::Rule(context)).max(0));
            cost += Cost { system_strain, crew_strain };
        }
        cost
    }

    /// Whether it has a use left, and its Destiny can be paid.
    pub(super) fn can_use(&self, actor: &Actor<'p>, id: RuleId) -> Outcome {
        let rule = self.setup.rule(id);
        if let Some(uses) = rule.uses {
            let is_a_use =
                |it: &&ActiveEffect| it.is(&USED) && matches!(it.subject, Subject::Rule(it) if it.rule == id);
            require(self.effects(actor.unit).iter().filter(is_a_use).count() < uses.into(), Skip::UsedUp)?;
        }
        require(self[self[actor.unit].side].destiny >= rule.destiny, Skip::NoDestiny)
    }
}

impl<'p> Fight<'p> {
    /// The actor can pay for it.
    pub(super) fn pay_for(&mut self, actor: &Actor<'p>, id: RuleId) {
        let cost = self.cost_of(self.setup.rule(id), &RuleContext::of(*actor));
        self.use_up(actor, id);
        self.pay(actor, cost, StrainSource::Other);
    }

    /// The rule comes into play.
    pub(super) fn tell_of_rule(&mut self, unit: UnitRef<'p>, id: RuleId) {
        self.tell_of(unit, UnitEvent::SpecialRule(id));
        if self.setup.rule(id).is_table_rule() && !self.counts(unit).rules_applied.contains(&id) {
            self.state.counts_mut(unit).rules_applied.push(id);
        }
    }

    /// Pays all of its price but the strain.
    pub(super) fn use_up(&mut self, actor: &Actor<'p>, id: RuleId) {
        let rule = self.state.setup.rule(id);
        self.tell_of_rule(actor.unit, id);
        if rule.uses.is_some() {
            let subject = Subject::Rule(RuleInUse::new(id, actor.member, actor.unit));
            self.state.effects_mut(actor.unit).push(USED.lasting(Until::Removed).on(subject));
        }
        (0..rule.destiny).for_each(|_| self.state.spend_destiny_point(actor.unit));
    }

    pub(in crate::engine) fn start_rule(&mut self, actor: &Actor<'p>, id: RuleId) {
        self.pay_for(actor, id);
        self.carry_out(id, &mut RuleContext::of(*actor));
    }

    /// For a rule that has been paid for: rolls its check, does what follows, and puts it on the ships that it affects.
    pub(super) fn carry_out(&mut self, id: RuleId, context: &mut RuleContext<'p>) {
        let rule = self.state.setup.rule(id);
        if let Some(check) = &rule.check {
            context.roll = self.roll_for_rule(check, context);
            if rule.burns_out_if.as_ref().is_some_and(|it| holds(it, self, Context::Rule(context))) {
                self.lose_defense(context.actor.unit, |_| u8::MAX);
                return;
            }
        }
        let has_passed = rule.check.is_none() || context.roll.passed();
        for trigger in rule.triggers.iter().filter(|it| it.when == When::Used) {
            if holds(&trigger.condition, self, Context::Rule(context)) {
                self.follow_up(id, trigger, has_passed, context);
            }
        }
        if has_passed && rule.leaves_an_effect() {
            self.put_in_effect(&context.actor, id, rule.check.as_ref().map(|_| context.roll));
        }
    }

    /// The `roll` is that of the rule's own check.
    fn put_in_effect(&mut self, actor: &Actor<'p>, id: RuleId, roll: Option<Roll>) {
        let (rule, unit) = (self.state.setup.rule(id), actor.unit);
        let counted = |per: Option<Per>| per.zip(roll).map_or(0, |(per, roll)| per.of_roll(roll));
        let committed = rule.commits.min(self.free_force_dice(actor.member));
        let count = committed.max(counted(rule.modifiers.iter().find_map(|it| Some(it.per?.0))));
        let more_rounds = u16::from(counted(rule.longer_per));
        let target = actor.target.filter(|_| rule.needs_a_target()).unwrap_or(unit);
        let (until, checks_left) = match rule.lasts {
            Lasts::Checks(checks) => (Until::Removed, checks),
            Lasts::Turn => (Until::TurnEnds(actor.member.id(), self.round), 0),
            Lasts::NextTurn => (self.until_turn(actor.member, 1), 0),
            Lasts::Rounds(rounds) => (self.for_rounds(u16::from(rounds) + more_rounds), 0),
            Lasts::Fight => (Until::Removed, 0),
        };
        for ship in self.unit_refs() {
            let is_affected = match rule.affects {
                Affects::User | Affects::Crew | Affects::Gunners => ship == unit,
                Affects::Target => ship == target,
                Affects::Allies => {
                    let is_ally = self[ship].side == self[unit].side && self[ship].is_fighting();
                    is_ally && self.distance(unit, ship) <= Range::Short.distance()
                }
            };
            if is_affected {
                let zone = self.zone_threatened(ship, actor.target).unwrap_or_else(|| self[ship].weakest_zone());
                let was_at_top_speed = self[ship].is_fighting() && self[ship].speed == self[ship].max_speed;
                for user in self.users_of(rule, actor) {
                    let in_use = RuleInUse { checks_left, zone, ..RuleInUse::new(id, user, target) };
                    self.start_effect(ship, IN_USE.lasting(until).on(Subject::Rule(in_use)).of(count));
                }
                if was_at_top_speed && !self[ship].has(Status::HELD) {
                    self.state[ship].speed = self[ship].max_speed;
                }
            }
        }
        if rule.has(Figure::Duel) {
            this_one_is_mine::begin(self, unit, target, until);
        }
    }
}

/// A rule ends when its user would be left with no strain to spare.
fn pay_upkeep(fight: &mut Fight<'_>) {
    for unit in fight.unit_refs() {
        if !fight[unit].has(Status::SPECIAL_RULES) || !fight[unit].is_fighting() {
            continue;
        }
        let is_kept_up = |it: &RuleInUse| fight.setup.rule(it.rule).upkeep > 0 && fight[it.user].unit == unit;
        let kept_up: Vec<RuleInUse> = fight.rules_in_use(unit).map(|(it, _)| it).filter(is_kept_up).collect();
        for it in kept_up {
            let upkeep = fight.setup.rule(it.rule).upkeep;
            if upkeep < fight[it.user].strain_left() {
                fight.suffer_crew_strain(fight.member(it.user), upkeep);
            } else {
                fight.end_effect_if(unit, |active| active.is(&IN_USE) && active.subject == Subject::Rule(it));
            }
        }
    }
}
