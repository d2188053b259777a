//! Puts each of the engine's questions to the side's decider.

use std::cell::{Cell, LazyCell, RefCell};

use super::choices::{Common, Open, StepChoice};
use super::turn_features::View;
use super::weights::Features;
use super::{Choices, Decider, features};
use crate::engine::{
    Actor, Choice, Event, Fight, Firepower, Incoming, MemberRef, Outcome, Pilot, Purchase, Role, Spend, Time, Turn,
    UnitRef, UnspentSymbols,
};
use crate::pilot::Plan;
use crate::pilot::script::LineCounts;
use crate::rules::{Component, Keyword};

/// The candidate index that stands for doing nothing more.
const NOTHING: usize = usize::MAX;
/// Ends a turn in which some free step could be repeated for ever.
const MOST_STEPS: usize = 12;
/// These keep a decision in a great battle as quick as in a small one.
const MOST_TARGETS: usize = 16;
const MOST_WAITING: usize = 6;

pub struct ExpertPilot<'x, 'd> {
    /// It knows the standing orders and the GM's list.
    orders: &'x dyn Pilot,
    choices: &'x Choices,
    /// The steps that practice has not dropped.
    steps: Vec<&'x Open<StepChoice>>,
    /// By role.
    all_choices: &'x [Option<Choices>],
    firepower: &'x Firepower,
    decider: &'x RefCell<Decider<'d>>,
    counts: Option<RefCell<LineCounts>>,
    /// Kept through an attack, since the engine asks both before and as it is bought.
    component: Cell<Option<Component>>,
}

impl<'x, 'd> ExpertPilot<'x, 'd> {
    /// `None` for a scripted seat.
    pub fn new(
        plan: &'x Plan<'_>,
        role: &Role<'_>,
        orders: &'x dyn Pilot,
        decider: &'x RefCell<Decider<'d>>,
        is_counted: bool,
    ) -> Option<Self> {
        let (choices, weights) = (plan.choices[role.id].as_ref()?, decider.borrow().weights);
        let is_kept = |open: &&Open<StepChoice>| {
            !weights.dropped[open.row] && open.choice.prefix.is_none_or(|it| !weights.dropped[choices.prefix_row(it)])
        };
        Some(Self {
            orders,
            choices,
            steps: choices.steps.iter().filter(is_kept).collect(),
            all_choices: &plan.choices,
            firepower: &plan.setup.judgement().firepower,
            decider,
            counts: is_counted.then(RefCell::default),
            component: Cell::new(None),
        })
    }

    pub fn into_counts(self) -> Option<LineCounts> {
        self.counts.map(RefCell::into_inner)
    }

    fn make<'p, C>(
        &self,
        fight: &mut Fight<'p>,
        open: &Open<C>,
        make: impl FnOnce(&mut Fight<'p>) -> Outcome,
    ) -> Outcome {
        fight.tell(Event::LineBegins(open.place));
        let outcome = make(fight);
        fight.tell(Event::LineEnds { line: open.place, again: false, outcome });
        if let Some(counts) = &self.counts {
            counts.borrow_mut().add(open.id, outcome);
        }
        outcome
    }

    fn note<'p>(&self, fight: &Fight<'p>, actor: &Actor<'p>, has_rolled: bool) {
        if let Some(trace) = &mut self.decider.borrow_mut().trace {
            trace.note(fight, actor, has_rolled, self.firepower);
        }
    }

    /// Weighs only one of several enemies that are alike.
    fn pick_target<'p>(&self, fight: &mut Fight<'p>, turn: &mut Turn<'p>) {
        let (actor, decider) = (*turn.actor(), &mut *self.decider.borrow_mut());
        let (side, last) = (fight[actor.unit].side, fight.target(turn).ok());
        let likeness = |id: UnitRef<'p>| {
            let it = &fight[id];
            (
                it.hull,
                it.strain,
                it.position,
                it.entry,
                it.acted,
                it.approach,
                it.facing,
                it.figures.status,
                it.advantage_over,
            )
        };
        let (mut seen, mut count) = ([actor.unit; MOST_TARGETS], 0);
        let enemies = fight.unit_refs().filter(|&id| fight[id].side != side && fight.is_a_target(id));
        for id in last.into_iter().chain(enemies) {
            if count < MOST_TARGETS && seen[..count].iter().all(|&other| likeness(other) != likeness(id)) {
                (seen[count], count) = (id, count + 1);
            }
        }
        for (index, &id) in seen[..count].iter().enumerate() {
            let details = (count > 1).then(|| features::target(fight, &actor, id, self.firepower));
            decider.offer(index, [None; 2], details.map(|details| (self.choices.row(Common::Target), details)));
        }
        let target = decider.decide(|| [0.0; _]).map(|index| seen[index]);
        fight.set_target(turn, target);
        if let Some(target) = target.filter(|_| fight.has_listener()) {
            fight.tell(Event::Targets { target: target.id(), distance: fight.distance(actor.unit, target) });
        }
    }

    /// A place among `steps`, or `None` to end the turn.
    fn pick_step<'p>(&self, fight: &Fight<'p>, turn: &Turn<'p>, is_own_turn: bool) -> Option<usize> {
        let (decider, spent) = (&mut *self.decider.borrow_mut(), turn.spent());
        let view = LazyCell::new(|| View::new(fight, turn, self.firepower));
        decider.offer(NOTHING, [Some(self.choices.row(Common::EndTurn)), None], None);
        for (index, Open { choice: open, row, .. }) in self.steps.iter().copied().enumerate() {
            if open.choice.is_ruled_out(spent, false) || !spent.contains(open.worthwhile_after) {
                continue;
            }
            let (step, prefix_row) = (open.choice.step(), open.prefix.map(|it| self.choices.prefix_row(it)));
            if !(is_own_turn || step.time() == Time::Maneuver) || fight.price(turn, &open.choice).is_err() {
                continue;
            }
            let details = if open.fires_a_weapon {
                view.attack(open.argument).map(|details| (self.choices.row(Common::Attack), details))
            } else {
                let after = fight.placing_after(turn, step, open.argument);
                after.map(|after| (self.choices.row(Common::Movement), view.movement(after)))
            };
            decider.offer(index, [Some(*row), prefix_row], details);
        }
        decider.decide(|| view.features()).filter(|&index| index != NOTHING)
    }

    /// One of the `list` whose bit is set in `allowed`, or `None` for the choice with the row `otherwise`.
    fn pick<C>(
        &self,
        list: &[Open<C>],
        allowed: u64,
        otherwise: Common,
        features: impl FnOnce() -> Features,
    ) -> Option<usize> {
        let decider = &mut *self.decider.borrow_mut();
        decider.offer(NOTHING, [Some(self.choices.row(otherwise)), None], None);
        for (index, open) in list.iter().enumerate().filter(|(index, _)| allowed >> index & 1 != 0) {
            decider.offer(index, [Some(open.row), None], None);
        }
        decider.decide(features).filter(|&index| index != NOTHING)
    }

    fn buy_from<'p>(
        &self,
        list: &[Open<(Spend, i16)>],
        otherwise: Common,
        fight: &mut Fight<'p>,
        symbols: &mut UnspentSymbols<'p>,
    ) {
        let weights = self.decider.borrow().weights;
        loop {
            let roll = symbols.roll();
            let allowed = bits(list, |&Open { choice: (spend, least_price), row, .. }| {
                (roll.advantage() >= least_price || roll.triumphs > 0)
                    && !weights.dropped[row]
                    && (spend.rule().terms.repeats || symbols.times_bought(spend) == 0)
                    && (spend.rule().allowed)(fight, symbols).is_ok()
            });
            if allowed == 0 {
                return;
            }
            let picked = self.pick(list, allowed, otherwise, || features::spending(fight, symbols, self.firepower));
            let Some(open) = picked.map(|index| &list[index]) else { return };
            if self.make(fight, open, |fight| open.choice.0.buy(fight, symbols)).is_err() {
                return;
            }
        }
    }
}

fn bits<C>(list: &[C], is_set: impl Fn(&C) -> bool) -> u64 {
    const { assert!(<Spend as strum::EnumCount>::COUNT <= 64) };
    list.iter().enumerate().fold(0, |bits, (index, it)| bits | u64::from(is_set(it)) << index)
}

impl Pilot for ExpertPilot<'_, '_> {
    fn fill_slot<'p>(&self, fight: &mut Fight<'p>, first: MemberRef<'p>) -> MemberRef<'p> {
        let likeness = |member: MemberRef<'p>| {
            let unit = &fight[fight[member].unit];
            let row = self.all_choices[fight[member].role.id].as_ref().map(|choices| choices.row(Common::Slot));
            (row, unit.hull, unit.position, unit.acted)
        };
        let (mut seen, mut count) = ([first; MOST_WAITING], 1);
        for member in fight.waiting(fight[fight[first].unit].side).take(8 * MOST_WAITING) {
            let own = likeness(member);
            if count < MOST_WAITING && own.0.is_some() && seen[..count].iter().all(|&other| likeness(other) != own) {
                (seen[count], count) = (member, count + 1);
            }
        }
        if count == 1 {
            return first;
        }
        self.note(fight, &fight.actor(first, None), false);
        let decider = &mut *self.decider.borrow_mut();
        for (index, &member) in seen[..count].iter().enumerate() {
            let details = features::waiting(fight, member, index == 0, self.firepower);
            decider.offer(index, [None; 2], likeness(member).0.map(|row| (row, details)));
        }
        decider.decide(|| [0.0; _]).map_or(first, |index| seen[index])
    }

    fn take_turn<'p>(&self, fight: &mut Fight<'p>, turn: &mut Turn<'p>) {
        if turn.actor().role.crew.policy.expert.is_some_and(|expert| expert.standing_orders > 0) {
            self.orders.take_turn(fight, turn);
        }
        self.note(fight, turn.actor(), false);
        let enemy = fight[turn.actor().unit].side.enemy();
        for steps in 0..MOST_STEPS {
            if !fight.can_act(turn.actor().member) || fight[enemy].ships + fight[enemy].awaited_units == 0 {
                return;
            }
            if steps == 0 || fight.target(turn).is_err() {
                self.pick_target(fight, turn);
            }
            let Some(open) = self.pick_step(fight, turn, true).map(|index| self.steps[index]) else { return };
            if self.make(fight, open, |fight| fight.attempt(turn, &open.choice.choice)).is_err() {
                return;
            }
        }
    }

    fn free_maneuver<'p>(&self, fight: &Fight<'p>, turn: &Turn<'p>) -> Option<Choice> {
        self.note(fight, turn.actor(), true);
        self.pick_step(fight, turn, false).map(|index| self.steps[index].choice.choice)
    }

    fn change_hit<'p>(&self, fight: &mut Fight<'p>, symbols: &mut UnspentSymbols<'p>) {
        self.buy_from(&self.choices.hit_changes, Common::KeepHit, fight, symbols);
    }

    fn spend<'p>(&self, fight: &mut Fight<'p>, symbols: &mut UnspentSymbols<'p>) {
        self.note(fight, symbols.actor(), true);
        self.buy_from(&self.choices.purchases, Common::StopSpending, fight, symbols);
        self.component.set(None);
        self.orders.spend(fight, symbols);
    }

    fn react<'p>(&self, fight: &mut Fight<'p>, incoming: &mut Incoming<'p>) {
        let list = &self.choices.reactions;
        loop {
            let allowed = bits(list, |open| fight.price_of_reaction(incoming, open.choice).is_ok());
            if allowed == 0 {
                return;
            }
            self.note(fight, incoming.defender(), true);
            let picked =
                self.pick(list, allowed, Common::NoReaction, || features::reacting(fight, incoming, self.firepower));
            let Some(open) = picked.map(|index| &list[index]) else { return };
            if self.make(fight, open, |fight| fight.react(incoming, open.choice)).is_err() {
                return;
            }
        }
    }

    fn component<'p>(&self, fight: &Fight<'p>, symbols: &UnspentSymbols<'p>) -> Component {
        let component = self.component.get().or_else(|| {
            let decider = &mut *self.decider.borrow_mut();
            for component in Component::all().filter(|&it| fight.has_component(symbols.target(), it)) {
                decider.offer(component as usize, [Some(self.choices.component_row(component)), None], None);
            }
            Component::all().nth(decider.decide(|| features::component(fight, symbols.target()))?)
        });
        self.component.set(component);
        component.unwrap_or_default()
    }
}
