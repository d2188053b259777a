//! Puts each of the engine's questions to the guide, and then to the side's decider if it might depart from that.

use std::cell::{Cell, LazyCell, RefCell};

use super::choices::{Common, Open, PricedSpend, StepChoice, TIME_STATES, as_suggested, case_in_turn, cases_with_time};
use super::decision::Offer;
use super::guide::Guide;
use super::turn_features::View;
use super::weights::{Cases, Features, Row, Weights};
use super::{Choices, Decider, Style, Topic, features};
use crate::engine::{
    Actor, Choice, Event, Fight, Firepower, Incoming, MemberRef, Outcome, Pilot, Purchase, Role, Spend, Spent, Step,
    Time, Turn, UnitRef, UnspentSymbols,
};
use crate::pilot::Plan;
use crate::pilot::script::{LineCounts, Suggestions, announce_target};
use crate::rules::{Component, Keyword};

/// The candidate index that stands for doing nothing more.
const NOTHING: usize = usize::MAX;
/// The one that stands for passing over the suggestion.
const PASS_OVER: usize = usize::MAX - 1;
/// Ends a turn in which some free step could be repeated for ever.
const MOST_STEPS: usize = 24;
/// These keep a decision in a great battle as quick as in a small one.
const MOST_TARGETS: usize = 8;
const MOST_WAITING: usize = 6;
/// The handicap of passing up an attack, or symbols that the guide would spend.
const WASTEFUL: f32 = 3.5;

pub struct ExpertPilot<'x, 'd> {
    /// It knows the standing orders and the GM's list.
    orders: &'x dyn Pilot,
    choices: &'x Choices,
    weights: &'d Weights,
    /// By topic: the guide, and the cases in which any departure from it is open.
    topics: [(&'x Guide, Cases); 6],
    /// The places of the steps that are open in any case, with those cases: by what is spent of the turn.
    departures: [Vec<(usize, Cases)>; TIME_STATES],
    /// By role.
    all_choices: &'x [Option<Choices>],
    firepower: &'x Firepower,
    decider: &'x RefCell<Decider<'d>>,
    counts: Option<RefCell<LineCounts>>,
    /// Kept through an attack, since the engine asks both before and as it is bought.
    component: Cell<Option<Component>>,
}

/// A decision among the lines of one list, and doing nothing.
struct ListDecision<'l, C> {
    list: &'l [Open<C>],
    suggested: Option<usize>,
    /// With its handicap.
    nothing: (Common, f32),
    open_in: Cases,
}

fn has(cases: Cases, case: usize) -> bool {
    cases >> case & 1 != 0
}

fn plain(index: usize, row: Row) -> Offer {
    Offer { index, row: Some(row), prefix_row: None, details: None }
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
        let steps = choices.steps.iter().enumerate().filter(|(_, open)| open.choice.handicaps.is_some());
        let mut departures = [const { Vec::new() }; TIME_STATES];
        for (place, open) in steps.filter(|(_, open)| weights.open_in[open.row] != 0) {
            for (time, list) in departures.iter_mut().enumerate() {
                let cases = weights.open_in[open.row] & open.choice.possible_in & cases_with_time(time);
                list.extend((cases != 0).then_some((place, cases)));
            }
        }
        let common = |common| weights.open_in[choices.row(common)];
        let any = |cases, row: Row| cases | weights.open_in[row];
        let guide = choices.guide(&plan.setup, role, weights.style)?;
        let mut topics = [(guide, 0); _];
        for topic in Topic::all() {
            let cases = match topic {
                Topic::Approach | Topic::Engage => departures
                    .iter()
                    .flatten()
                    .fold(common(Common::EndTurn) | common(Common::PassOver), |all, it| all | it.1),
                Topic::Target => common(Common::Target),
                Topic::Spend => (choices.purchases.iter().chain(&choices.hit_changes).map(|open| open.row))
                    .fold(common(Common::StopSpending) | common(Common::KeepHit), any),
                Topic::React => choices.reactions.iter().map(|open| open.row).fold(common(Common::NoReaction), any),
                Topic::Slot => common(Common::Slot),
            };
            topics[topic as usize] = match weights.scripted.contains(&(role.id, topic)) {
                true => (choices.guide(&plan.setup, role, Style::Own)?, 0),
                false => (guide, cases),
            };
        }
        Some(Self {
            orders,
            choices,
            weights,
            topics,
            departures,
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

    /// The next decision is judged against how the fight then stands.
    fn begin_moment(&self) {
        self.decider.borrow_mut().is_new_moment = true;
    }

    /// False with no enemy left, and none to come.
    fn pick_target<'p>(&self, fight: &mut Fight<'p>, turn: &mut Turn<'p>) -> bool {
        let ((guide, open_in), last) = (self.topics[Topic::Target as usize], fight.target(turn).ok());
        if !guide.script.pick_target(fight, turn) {
            return false;
        }
        if let Some(suggested) = turn.actor().target.filter(|_| open_in != 0) {
            let target = self.weigh_targets(fight, &Actor { target: last, ..*turn.actor() }, suggested);
            if target != suggested {
                fight.set_target(turn, Some(target));
            }
        }
        announce_target(fight, turn);
        true
    }

    /// Weighs only one of several enemies that are alike.
    fn weigh_targets<'p>(&self, fight: &Fight<'p>, actor: &Actor<'p>, suggested: UnitRef<'p>) -> UnitRef<'p> {
        let likeness = |id: UnitRef<'p>| {
            let it = &fight[id];
            let place = (it.position, it.approach, it.facing);
            (it.hull, it.entry, it.acted, it.strain, place, it.figures.status, it.advantage_over)
        };
        let (mut seen, mut count) = ([suggested; MOST_TARGETS], 1);
        let side = fight[actor.unit].side;
        for id in fight.unit_refs().filter(|&id| fight[id].side != side && fight.is_a_target(id)) {
            if count < MOST_TARGETS && seen[..count].iter().all(|&other| likeness(other) != likeness(id)) {
                (seen[count], count) = (id, count + 1);
            }
        }
        if count == 1 {
            return suggested;
        }
        let offer = |index: usize| {
            let details = features::target(fight, actor, seen[index], index == 0, self.firepower);
            Offer { index, row: None, prefix_row: None, details: Some((self.choices.row(Common::Target), details)) }
        };
        let decider = &mut *self.decider.borrow_mut();
        (1..count).for_each(|index| decider.offer_departure(offer(index), 0.0));
        seen[decider.decide(offer(0), 0, &[0.0; _], |trace| trace.note(fight, actor, false, self.firepower))]
    }

    /// A place among the steps, [`PASS_OVER`], or `None` to end the turn.
    fn pick_step<'p>(
        &self,
        (fight, turn): (&Fight<'p>, &Turn<'p>),
        suggested: Option<usize>,
        open_in: Cases,
        is_own_turn: bool,
    ) -> Option<usize> {
        let case = case_in_turn(suggested.map_or(0, |place| self.choices.steps[place].case), turn.spent(), fight.round);
        if has(open_in, case) { self.weigh_steps((fight, turn), suggested, case, is_own_turn) } else { suggested }
    }

    #[inline(never)]
    fn weigh_steps<'p>(
        &self,
        (fight, turn): (&Fight<'p>, &Turn<'p>),
        suggested: Option<usize>,
        case: usize,
        is_own_turn: bool,
    ) -> Option<usize> {
        let choices = self.choices;
        let decider = &mut *self.decider.borrow_mut();
        let view = LazyCell::new(|| View::new(fight, turn, self.firepower));
        let offer = |index: usize, row: Row| {
            let StepChoice { choice, fires_a_weapon, .. } = &choices.steps[index].choice;
            let details = if *fires_a_weapon {
                view.attack(choice.argument()).map(|details| (choices.row(Common::Attack), details))
            } else {
                let after = fight.placing_after(turn, choice.step(), choice.argument());
                after.map(|after| (choices.row(Common::Movement), view.movement(after)))
            };
            Offer { index, row: Some(row), prefix_row: choice.prefix().map(|it| choices.prefix_row(it)), details }
        };
        for &(place, _) in self.departures[case % TIME_STATES].iter().filter(|&&(_, cases)| has(cases, case)) {
            let Open { choice: step, row, .. } = &choices.steps[place];
            if Some(place) != suggested
                && (is_own_turn || step.choice.step().time() == Time::Maneuver)
                && fight.price(turn, &step.choice).is_ok()
                && let Some([with_attack, without]) = step.handicaps
            {
                if has(self.weights.sure_in[*row], case) {
                    decider.forget_offers();
                    return Some(place);
                }
                decider.offer_departure(offer(place, *row), if view.can_attack { with_attack } else { without });
            }
        }
        let end_row = choices.row(Common::EndTurn);
        if suggested.is_some() && has(self.weights.open_in[end_row], case) {
            decider.offer_departure(plain(NOTHING, end_row), if view.can_attack { WASTEFUL } else { 0.0 });
        }
        let pass_row = choices.row(Common::PassOver);
        if let Some(place) = suggested.filter(|_| is_own_turn && has(self.weights.open_in[pass_row], case)) {
            let handicap = if choices.steps[place].choice.fires_a_weapon { WASTEFUL } else { 0.0 };
            decider.offer_departure(plain(PASS_OVER, pass_row), handicap);
        }
        if !decider.has_departures() {
            return suggested;
        }
        let suggestion = match suggested {
            Some(place) => offer(place, as_suggested(choices.steps[place].row)),
            None => plain(NOTHING, as_suggested(end_row)),
        };
        let has_rolled = turn.spent().contains(Spent::ACTION);
        let index = decider.decide(suggestion, case, &view.features(), |trace| {
            trace.note(fight, turn.actor(), has_rolled, self.firepower);
        });
        Some(index).filter(|&index| index != NOTHING)
    }

    /// A place in the list, or `None` to do nothing.
    fn pick<'p, C>(
        &self,
        ListDecision { list, suggested, nothing: (nothing, handicap), open_in }: ListDecision<'_, C>,
        (fight, actor): (&Fight<'p>, &Actor<'p>),
        is_allowed: impl Fn(&C) -> bool,
        features: impl FnOnce() -> Features,
    ) -> Option<usize> {
        let (case, nothing) = (suggested.map_or(0, |place| list[place].case), self.choices.row(nothing));
        if !has(open_in, case) {
            return suggested;
        }
        // These are found first, since asking what is allowed may take a decision of its own.
        const { assert!(<Spend as strum::EnumCount>::COUNT <= 64) };
        let mut departures = 0_u64;
        for (place, open) in list.iter().enumerate() {
            if has(self.weights.open_in[open.row], case) && Some(place) != suggested && is_allowed(&open.choice) {
                departures |= 1 << place;
            }
        }
        let decider = &mut *self.decider.borrow_mut();
        for place in (0..list.len()).filter(|place| departures >> place & 1 != 0) {
            decider.offer_departure(plain(place, list[place].row), 0.0);
        }
        if suggested.is_some() && has(self.weights.open_in[nothing], case) {
            decider.offer_departure(plain(NOTHING, nothing), handicap);
        }
        if !decider.has_departures() {
            return suggested;
        }
        let (index, row) = suggested.map_or((NOTHING, nothing), |place| (place, list[place].row));
        let index = decider.decide(plain(index, as_suggested(row)), case, &features(), |trace| {
            trace.note(fight, actor, true, self.firepower);
        });
        Some(index).filter(|&index| index != NOTHING)
    }

    fn buy_from<'p>(
        &self,
        (list, mut lines): (&[Open<PricedSpend>], Suggestions<'_, Spend>),
        nothing: (Common, f32),
        fight: &mut Fight<'p>,
        symbols: &mut UnspentSymbols<'p>,
    ) {
        let open_in = self.topics[Topic::Spend as usize].1;
        self.begin_moment();
        loop {
            let is_allowed = |spend: Spend| (spend.rule().allowed)(fight, symbols).is_ok();
            let suggested = lines.next_purchase(fight, symbols, |spend| {
                is_allowed(spend).then(|| list.iter().position(|open| open.choice.0 == spend))?
            });
            let is_open = |&(spend, least_price): &PricedSpend| {
                (symbols.roll().advantage() >= least_price || symbols.roll().triumphs > 0)
                    && (spend.rule().terms.repeats || symbols.times_bought(spend) == 0)
                    && is_allowed(spend)
            };
            let decision = ListDecision { list, suggested, nothing, open_in };
            let features = || features::spending(fight, symbols, self.firepower);
            let Some(place) = self.pick(decision, (fight, symbols.actor()), is_open, features) else { return };
            if Some(place) == suggested {
                lines.follow();
            }
            if self.make(fight, &list[place], |fight| list[place].choice.0.buy(fight, symbols)).is_err() {
                return;
            }
        }
    }

    fn topic_of_turn<'p>(&self, fight: &Fight<'p>, actor: &Actor<'p>) -> (&'x Guide, Cases) {
        // The two differ only while one of them is left to the script.
        let is_split = !self.weights.scripted.is_empty();
        self.topics[if is_split { Topic::of_turn(fight, actor.unit, actor.role) } else { Topic::Engage } as usize]
    }
}

impl Pilot for ExpertPilot<'_, '_> {
    fn fill_slot<'p>(&self, fight: &mut Fight<'p>, first: MemberRef<'p>) -> MemberRef<'p> {
        let (guide, open_in) = self.topics[Topic::Slot as usize];
        let suggested = guide.script.fill_slot(fight, first);
        if open_in == 0 {
            return suggested;
        }
        let likeness = |member: MemberRef<'p>| {
            let unit = &fight[fight[member].unit];
            let row = self.all_choices[fight[member].role.id].as_ref().map(|choices| choices.row(Common::Slot));
            (row, unit.hull, unit.position, unit.acted)
        };
        let (mut seen, mut count) = ([suggested; MOST_WAITING], 1);
        for member in fight.waiting(fight[fight[first].unit].side).take(4 * MOST_WAITING) {
            let own = likeness(member);
            let is_open = own.0.is_some_and(|row| self.weights.open_in[row] != 0);
            if count < MOST_WAITING && is_open && seen[..count].iter().all(|&other| likeness(other) != own) {
                (seen[count], count) = (member, count + 1);
            }
        }
        if count == 1 {
            return suggested;
        }
        let offer = |index: usize| {
            let details = features::waiting(fight, seen[index], index == 0, self.firepower);
            Offer { index, row: None, prefix_row: None, details: likeness(seen[index]).0.map(|row| (row, details)) }
        };
        self.begin_moment();
        let (decider, actor) = (&mut *self.decider.borrow_mut(), fight.actor(first, None));
        (1..count).for_each(|index| decider.offer_departure(offer(index), 0.0));
        seen[decider.decide(offer(0), 0, &[0.0; _], |trace| trace.note(fight, &actor, false, self.firepower))]
    }

    fn take_turn<'p>(&self, fight: &mut Fight<'p>, turn: &mut Turn<'p>) {
        let (guide, open_in) = self.topic_of_turn(fight, turn.actor());
        if turn.actor().role.crew.policy.expert.as_ref().is_some_and(|expert| expert.standing_orders > 0) {
            self.orders.take_turn(fight, turn);
        }
        self.begin_moment();
        let mut lines = guide.script.steps();
        for steps in 0..MOST_STEPS {
            let needs_target = steps == 0 || (fight.has_a_fate_changed() && fight.target(turn).is_err());
            if !fight.can_act(turn.actor().member) || (needs_target && !self.pick_target(fight, turn)) {
                return;
            }
            let in_range = turn.known_in_range().unwrap_or_else(|| fight.is_in_range(turn));
            let suggested = guide.next_step(&mut lines, (fight, turn, in_range), self.choices, |_| true);
            let Some(place) = self.pick_step((fight, turn), suggested, open_in, true) else { return };
            if Some(place) == suggested || place == PASS_OVER {
                lines.follow();
            }
            let Some(open) = self.choices.steps.get(place) else { continue };
            if self.make(fight, open, |fight| fight.attempt(turn, &open.choice.choice)).is_err() {
                return;
            }
            if open.choice.choice.step().time() == Time::Action {
                self.begin_moment();
            }
        }
    }

    fn free_maneuver<'p>(&self, fight: &Fight<'p>, turn: &Turn<'p>) -> Option<Choice> {
        let (guide, open_in) = self.topic_of_turn(fight, turn.actor());
        let now = (&**fight, turn, fight.best_shot(turn).is_some());
        let suggested = guide.next_step(&mut guide.script.steps(), now, self.choices, Step::is_of_use_out_of_turn);
        self.begin_moment();
        self.pick_step((fight, turn), suggested, open_in, false).map(|place| self.choices.steps[place].choice.choice)
    }

    fn change_hit<'p>(&self, fight: &mut Fight<'p>, symbols: &mut UnspentSymbols<'p>) {
        let lines = self.topics[Topic::Spend as usize].0.script.hit_changes();
        self.buy_from((&self.choices.hit_changes, lines), (Common::KeepHit, 0.0), fight, symbols);
    }

    fn spend<'p>(&self, fight: &mut Fight<'p>, symbols: &mut UnspentSymbols<'p>) {
        if Spend::funds(symbols.roll()).is_some() {
            let lines = self.topics[Topic::Spend as usize].0.script.purchases();
            self.buy_from((&self.choices.purchases, lines), (Common::StopSpending, WASTEFUL), fight, symbols);
        }
        self.component.set(None);
        self.orders.spend(fight, symbols);
    }

    fn react<'p>(&self, fight: &mut Fight<'p>, incoming: &mut Incoming<'p>) {
        let ((guide, open_in), list) = (self.topics[Topic::React as usize], &self.choices.reactions);
        let mut lines = guide.script.reactions(incoming.moment());
        self.begin_moment();
        loop {
            let is_allowed = |reaction: &_| fight.price_of_reaction(incoming, *reaction).is_ok();
            let suggested = lines.next_reaction(fight, incoming, |reaction| {
                is_allowed(&reaction).then(|| list.iter().position(|open| open.choice == reaction))?
            });
            let decision = ListDecision { list, suggested, nothing: (Common::NoReaction, 0.0), open_in };
            let features = || features::reacting(fight, incoming, self.firepower);
            let Some(place) = self.pick(decision, (fight, incoming.defender()), is_allowed, features) else { return };
            if Some(place) == suggested {
                lines.follow();
            }
            if self.make(fight, &list[place], |fight| fight.react(incoming, list[place].choice)).is_err() {
                return;
            }
        }
    }

    fn component<'p>(&self, fight: &Fight<'p>, symbols: &UnspentSymbols<'p>) -> Component {
        let (suggested, row) = (symbols.actor().role.crew.policy.component, |it| self.choices.component_row(it));
        let component = self.component.get().unwrap_or_else(|| {
            let decider = &mut *self.decider.borrow_mut();
            let is_open = |&it: &Component| {
                it != suggested && self.weights.open_in[row(it)] != 0 && fight.has_component(symbols.target(), it)
            };
            Component::all().filter(is_open).for_each(|it| decider.offer_departure(plain(it as usize, row(it)), 0.0));
            if !decider.has_departures() {
                return suggested;
            }
            let suggestion = plain(suggested as usize, as_suggested(row(suggested)));
            let index = decider.decide(suggestion, 0, &features::component(fight, symbols.target()), |trace| {
                trace.note(fight, symbols.actor(), true, self.firepower);
            });
            Component::all().nth(index).unwrap_or(suggested)
        });
        self.component.set(Some(component));
        component
    }
}
