//! Special rules that are chosen in answer to a roll or a hit: with `use NAME` in `spend` or in `react`.
//!
//! These lists hold bare verbs, so at load each such line is given one of a few numbered verbs, which stands for that
//! rule of the ship's. They are the last in their tables.

use std::sync::Arc;

use super::triggers::{Consequence, Trigger, When};
use super::{Amount, SpecialRule};
use crate::engine::combat::reactions::Incoming;
use crate::engine::flow::spending::Payment;
use crate::engine::judgement::variables::{Context, RuleContext, amount, holds};
use crate::engine::prelude::*;
use crate::engine::{Policy, Rule, RuleId};
use crate::policy::{Line, List};
use crate::rules::Impact;
use crate::text::Name;

/// Of each of the two kinds, on one ship.
pub const MOST_ANSWERS: usize = 5;

/// The rules of one list that a crew member can use, by number. A quality has a rule for each rank that a weapon has.
pub type Answers = [Vec<RuleId>; MOST_ANSWERS];

fn numbered<V: Rule>(number: usize) -> Option<V> {
    let all = <V as strum::VariantArray>::VARIANTS;
    all[all.len() - MOST_ANSWERS..].get(number).copied()
}

impl Seat<'_> {
    fn number_of(self, list: List, rule: &Name) -> Option<usize> {
        self.ship.rules_chosen_in(list).into_iter().position(|it| it == rule).filter(|&it| it < MOST_ANSWERS)
    }

    /// `ids` are those of the seat's special rules.
    pub(in crate::engine) fn answers(self, list: List, ids: &[RuleId]) -> Answers {
        let mut answers = Answers::default();
        for (rule, &id) in self.special_rules().zip(ids) {
            self.number_of(list, &rule.name).into_iter().for_each(|number| answers[number].push(id));
        }
        answers
    }

    fn numbered_policy(self, policy: &Policy) -> Arc<Policy> {
        let (spend, react) = (self.with_numbered_verbs(&policy.spend), self.with_numbered_verbs(&policy.react));
        let mut expert = policy.expert.clone();
        expert.iter_mut().flat_map(|it| &mut it.guides).for_each(|guide| *guide = self.numbered_policy(guide));
        Arc::new(Policy { spend, react, expert, ..policy.clone() })
    }

    /// The lines of `spend` or of `react`, with a numbered verb in each `use` that can run.
    fn with_numbered_verbs<V: Rule>(self, lines: &[Line<V>]) -> Vec<Line<V>> {
        let verb = |line: &Line<V>| {
            self.allows(line.verb, self.argument_of(line)).ok()?;
            numbered(self.number_of(V::LIST, line.name.as_ref()?)?)
        };
        lines.iter().map(|line| Line { verb: verb(line).unwrap_or(line.verb), ..line.clone() }).collect()
    }
}

impl Encounter {
    /// Binds each `use` in `spend` and in `react` to its ship's rule. Whoever gives a crew new lines must call it.
    pub fn number_verbs(&mut self) {
        for entry in 0..self.ships.len() {
            for index in 0..self.ships[entry].crew.len() {
                let seat = self.seat(&self.ships[entry], &self.ships[entry].crew[index]);
                if seat.special_rules().any(|rule| rule.is_chosen_in(List::Spend) || rule.is_chosen_in(List::React)) {
                    self.ships[entry].crew[index].policy = seat.numbered_policy(&seat.crew.policy);
                }
            }
        }
    }
}

fn is_open_to(seat: Seat<'_>, argument: Argument) -> Outcome {
    let rule = seat.special_rule(argument).ok_or(Skip::Lacking)?;
    require(seat.is_pilot() || !rule.for_pilots, Skip::PilotOnly)?;
    require(rule.cost.crew_strain == 0 || !seat.crew.character.is_minion(), Skip::NotForMinions)
}

/// As it is written. A line keeps this verb only if it can never run.
pub const BUY: PurchaseRule = PurchaseRule {
    terms: PurchaseTerms { open_to: is_open_to, ..PurchaseTerms::new(Symbols::None) },
    allowed: |_, _| Err(Skip::Lacking),
    apply: |_, _, ()| (),
};

pub const REACT: ReactionRule = ReactionRule {
    terms: ReactionTerms { open_to: is_open_to, ..ReactionTerms::WHEN_HIT },
    allowed: |_, _| Err(Skip::Lacking),
    apply: |_, _| (),
};

impl<'p> UnspentSymbols<'p> {
    fn context(&self) -> RuleContext<'p> {
        let actor = Actor { target: Some(self.target), ..self.actor };
        RuleContext {
            roll: self.roll,
            damage: self.hit.then_some(self.damage),
            ion: self.is_ion(),
            ..RuleContext::of(actor)
        }
    }
}

impl<'p> Incoming<'p> {
    fn context(&self) -> RuleContext<'p> {
        RuleContext { damage: Some(self.damage), ion: self.ion, ..RuleContext::of(self.defender) }
    }
}

impl<'p> State<'p> {
    /// The strain that it costs.
    fn price_of_answer(&self, id: RuleId, context: &RuleContext<'p>) -> Result<Cost, Skip> {
        let rule = self.setup.rule(id);
        require(holds(&rule.allowed_if, self, Context::Rule(context)), Skip::NoEffect)?;
        let is_idle = |it: &Trigger| it.when == When::Used && it.is_idle(self, context);
        require(
            !(rule.check.is_none() && rule.modifiers.is_empty() && rule.triggers.iter().all(is_idle)),
            Skip::NoEffect,
        )?;
        self.can_use(&context.actor, id).map(|()| self.cost_of(rule, context))
    }
}

pub struct Purchase<const NUMBER: usize>;

impl<const NUMBER: usize> Purchase<NUMBER> {
    pub const RULE: PurchaseRule<(RuleId, Payment, Cost)> = PurchaseRule {
        terms: PurchaseTerms { repeats: true, ..PurchaseTerms::new(Symbols::OfRule) },
        allowed: |fight, symbols| {
            let is_for_weapon =
                |&&id: &&RuleId| fight.setup.rule(id).is_for_weapon(symbols.attack.map(|(shot, _)| shot));
            let &id = symbols.actor.role.purchases[NUMBER].iter().find(is_for_weapon).ok_or(Skip::NoQuality)?;
            let rule = fight.setup.rule(id);
            require(rule.repeats || symbols.times_bought(numbered(NUMBER).unwrap_or(Spend::Use)) == 0, Skip::UsedUp)?;
            require(!rule.needs_a_target() || fight.is_a_target(symbols.target), Skip::TargetGone)?;
            let payment = Symbols::Advantage(rule.advantage_cost).payment(fight, symbols)?;
            let cost = fight.price_of_answer(id, &symbols.context())?;
            fight.can_pay(&symbols.actor, cost).map(|()| (id, payment, cost))
        },
        apply: |fight, symbols, (id, payment, cost)| {
            let mut context = symbols.context();
            symbols.pay(payment);
            fight.use_up(&symbols.actor, id);
            fight.pay(&symbols.actor, cost, StrainSource::Other);
            fight.carry_out(id, &mut context);
        },
    };
}

impl SpecialRule {
    /// What it takes off a hit, if it does nothing else.
    fn only_stops(&self) -> Option<&Amount> {
        let [Trigger { when: When::Used, condition, consequences, .. }] = &self.triggers[..] else { return None };
        let [Consequence { condition: own, impacts, is_for_target: false, collision: None, .. }] = &consequences[..]
        else {
            return None;
        };
        let [(Impact::Stops, stopped)] = &impacts[..] else { return None };
        let is_plain = self.check.is_none() && self.modifiers.is_empty();
        (is_plain && condition.settled() == Some(true) && own.settled() == Some(true)).then_some(stopped)
    }
}

/// Most only stop damage, which any reaction can. Any other is paid for in `apply`, once it has read the ship as it was
/// when the choice was made.
pub const fn reaction<const NUMBER: usize>() -> ReactionRule {
    ReactionRule {
        terms: ReactionTerms::WHEN_HIT,
        allowed: |state, incoming| {
            let &id = incoming.defender.role.reactions[NUMBER].first().ok_or(Skip::Lacking)?;
            let (rule, context) = (state.setup.rule(id), &incoming.context());
            let Some(stopped) = rule.only_stops() else {
                return state
                    .can_pay(&incoming.defender, state.price_of_answer(id, context)?)
                    .map(|()| (Cost::FREE, 0));
            };
            require(holds(&rule.allowed_if, state, Context::Rule(context)), Skip::NoEffect)?;
            let stopped = amount(stopped, state, Context::Rule(context));
            require(stopped > 0, Skip::NoEffect)?;
            state.can_use(&incoming.defender, id).map(|()| (state.cost_of(rule, context), stopped))
        },
        apply: |fight, incoming| {
            let id = incoming.defender.role.reactions[NUMBER][0];
            let rule = fight.state.setup.rule(id);
            if rule.only_stops().is_some() {
                return fight.use_up(&incoming.defender, id);
            }
            let mut context = incoming.context();
            let cost = fight.cost_of(rule, &context);
            fight.use_up(&incoming.defender, id);
            fight.carry_out(id, &mut context);
            fight.pay(&incoming.defender, cost, StrainSource::Reaction);
            (incoming.damage, incoming.ion) = (context.damage.unwrap_or(0), context.ion);
        },
    }
}
