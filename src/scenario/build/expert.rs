//! Which seats are experts, and the choices that are open to each.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use strum::VariantArray;

use super::playbook::Playbook;
use super::refit::TalentLines;
use super::seat_policies::{can_run, with_talents};
use super::ship::ShipSource;
use crate::engine::{Choice, Encounter, Expertise, Orders, Policy, React, Rule, Seat, Spend, Step, Targeting};
use crate::pilot::Style;
use crate::policy::{Argument, EXPERT, Expression, Line, LineText, List, Prefix, SHORT_FOR_USE, Verb};
use crate::rules::{Keyword, keywords};
use crate::scenario::Catalogue;
use crate::scenario::fault::Faults;
use crate::scenario::tree::node::Node;
use crate::text::{Name, Place};

keywords! {
    #[derive(Default)]
    pub enum Play { #[default] Script, Expert }
}

const BATTERY_POLICY: &str = "barrage";

type Playbooks = BTreeMap<Name, Arc<Playbook>>;

/// Reports each word of a `forbid` that names nothing.
pub fn check_forbidden(encounter: &Encounter, tree: &Node, playbooks: &Playbooks, faults: &mut Faults) {
    let verbs = [Step::words(), Spend::words(), React::words(), Prefix::words()].into_iter().flatten().copied();
    let weapons = encounter.ships.iter().flat_map(|ship| &ship.class.weapons).map(|weapon| weapon.name.as_str());
    let rules: Vec<&str> = encounter
        .special_rules()
        .map(|it| &it.name)
        .chain(encounter.tasks.iter().map(|it| &it.name))
        .map(Name::as_str)
        .collect();
    let of_house_rules = SHORT_FOR_USE.into_iter().flat_map(|(_, verb, rule)| [verb, rule]);
    let own = tree.members("house_rules").map(|(name, _)| name.as_str()).collect::<Vec<_>>();
    let known = verbs.chain(of_house_rules).chain(own.iter().copied()).chain(weapons).chain(rules.iter().copied());
    let of_sides = tree.members("sides").flat_map(|(_, side)| side.list("forbid"));
    for node in of_sides.chain(playbooks.values().flat_map(|playbook| &playbook.forbid)) {
        if let Some(name) = node.as_name().filter(|name| !known.clone().any(|word| name.is(word))) {
            faults.unknown("verb or weapon", name.as_str(), &node.place, known.clone());
        }
    }
}

/// Adds each expert's choices to its policy, which holds only the lines for that seat. If the scenario `is_scripted`, the
/// default script takes the expert's place.
pub fn seat_experts(encounter: &mut Encounter, sources: &[ShipSource], playbooks: &Playbooks, is_scripted: bool) {
    for (entry, source) in sources.iter().enumerate() {
        for index in 0..encounter.ships[entry].crew.len() {
            let ship = &encounter.ships[entry];
            let (seat, faction) = (encounter.seat(ship, &ship.crew[index]), &encounter.sides[ship.side]);
            let playbook = playbooks.get(&seat.crew.policy.name).filter(|_| !seat.crew.is_absent);
            let Some(playbook) = playbook.filter(|it| faction.expert || it.after_orders.is_some()) else { continue };
            let forbid = playbook.forbid.iter().filter_map(Node::as_name).chain(faction.forbid.clone()).collect();
            let expert = Expert { seat, forbid, orders: Orders::of(encounter), of_talents: &source.refit.lines[index] };
            let mut policy = Policy::clone(&seat.crew.policy);
            let standing_orders = playbook.after_orders.as_ref().map_or(0, |_| policy.script.len());
            policy.script.extend(
                playbook.after_orders.iter().flat_map(|script| expert.usable(script, &expert.of_talents.script)),
            );
            let policy = if is_scripted { policy } else { expert.policy(policy, standing_orders) };
            encounter.ships[entry].crew[index].policy = Arc::new(policy);
        }
    }
}

/// One of the stock policies that guide experts, as it is in stock.
fn stock_guide(name: &str) -> Option<&'static Playbook> {
    static ALL: LazyLock<Vec<Playbook>> = LazyLock::new(|| {
        let (catalogue, names) = (Catalogue::stock(), Style::VARIANTS.iter().filter_map(|it| it.stock_policy()));
        names.chain([BATTERY_POLICY]).filter_map(|name| catalogue.policy(&Name::new(name))).collect()
    });
    ALL.iter().find(|playbook| playbook.name.is(name))
}

struct Expert<'e> {
    seat: Seat<'e>,
    forbid: Vec<Name>,
    orders: Orders<'e>,
    /// What `use talents` stands for.
    of_talents: &'e TalentLines,
}

impl Expert<'_> {
    fn policy(&self, mut policy: Policy, standing_orders: usize) -> Policy {
        let guides = self.guides(Policy { script: policy.script[standing_orders..].to_vec(), ..policy.clone() });
        let (steps, spend, react) = (self.steps(), self.plain::<Spend>(), self.plain::<React>());
        let choices = [steps.len(), spend.len(), 0, react.len()];
        policy.script.extend(steps);
        policy.spend.extend(spend);
        policy.react.extend(react);
        Policy { expert: Some(Expertise { standing_orders, choices, guides }), ..policy }
    }

    /// By style.
    fn guides(&self, own: Policy) -> Vec<Arc<Policy>> {
        let (name, component) = (own.name.clone(), own.component);
        let fitted = |playbook: &Playbook| Policy {
            name: name.clone(),
            target: Targeting::Best,
            presses_on: false,
            gunners_first: playbook.gunners_first,
            component,
            script: self.usable(&playbook.script, &self.of_talents.script),
            spend: self.usable(&playbook.spend, &self.of_talents.spend),
            react: self.usable(&playbook.react, &self.of_talents.react),
            expert: None,
        };
        let mut guides = vec![Arc::new(own)];
        for (number, name) in Style::VARIANTS.iter().filter_map(|style| style.stock_policy()).enumerate() {
            let name = if self.seat.crew.is_battery_crew { BATTERY_POLICY } else { name };
            let playbook = stock_guide(name).filter(|_| number == 0 || self.seat.is_pilot());
            guides.push(playbook.map_or_else(|| Arc::clone(&guides[number]), |it| Arc::new(fitted(it))));
        }
        guides
    }

    fn usable<V: Rule>(&self, lines: &[Line<V>], of_talents: &[Line<V>]) -> Vec<Line<V>> {
        let kept = lines.iter().filter(|line| can_run(self.seat, &self.orders, line)).collect();
        with_talents(self.seat, kept, of_talents).into_iter().cloned().collect()
    }

    /// The names of the weapons that the seat mans, each once.
    fn weapons(&self) -> Vec<&Name> {
        let mut names: Vec<_> = self.seat.crew.mans.iter().map(|&mount| &self.seat.ship.weapon(mount).name).collect();
        names.dedup();
        names
    }

    /// Whether none of the lines could do what is forbidden.
    fn permits<V: Verb>(&self, lines: &[Line<V>]) -> bool {
        lines.iter().all(|line| {
            // It stands for any kind of attack.
            let is_fire = line.verb.word() == Step::Fire.word();
            let attacks =
                Step::written().filter(|step| is_fire && step.fires_a_weapon()).map(|step| -> &str { step.word() });
            let weapons = match self.seat.argument_of(line) {
                _ if is_fire => self.weapons(),
                Argument::None | Argument::Best if line.verb.takes().contains(&Argument::ANY_WEAPON) => self.weapons(),
                _ => line.weapon.iter().chain(&line.name).collect(),
            };
            let words = weapons.into_iter().map(Name::as_str).chain(line.prefix.map(Keyword::word));
            let is_short = |&(list, _, rule): &(List, _, _)| list == V::LIST && line.name.iter().any(|it| it.is(rule));
            let short = SHORT_FOR_USE.into_iter().filter(is_short).map(|(_, verb, _)| -> &str { verb });
            words
                .chain(attacks)
                .chain(short)
                .chain([line.verb.word()])
                .all(|word| !self.forbid.iter().any(|name| name.is(word)))
        })
    }

    fn steps(&self) -> Vec<Line<Step>> {
        let mut lines = Vec::new();
        for step in Step::written() {
            let arguments: Vec<_> = if step.takes().contains(&Argument::ANY_WEAPON) {
                self.weapons().into_iter().map(|name| (Argument::None, Some(name))).collect()
            } else if step == Step::Work {
                self.seat
                    .encounter
                    .tasks
                    .iter()
                    .zip(0..)
                    .map(|(task, index)| (Argument::Task(index), Some(&task.name)))
                    .chain([(Argument::None, None)])
                    .collect()
            } else if step.takes_a_name() {
                let rules = self.seat.special_rules().zip(0..).filter(|(rule, _)| rule.is_chosen_in(List::Script));
                rules.map(|(rule, index)| (Argument::SpecialRule(index), Some(&rule.name))).collect()
            } else {
                step.takes().iter().map(|&argument| (argument, None)).collect()
            };
            for (argument, name) in arguments {
                let prefixes = Prefix::all().filter(|&prefix| step.takes_prefix(prefix)).map(Some);
                let is_open = |&prefix: &Option<Prefix>| {
                    Choice::new(self.seat, step, argument, prefix).is_ok_and(|it| it.prefix() == prefix)
                };
                let open = [None].into_iter().chain(prefixes).filter(is_open);
                lines.extend(open.filter_map(|prefix| self.line(prefix, step, argument, name)));
            }
        }
        lines
    }

    fn plain<V: Rule>(&self) -> Vec<Line<V>> {
        let plain =
            V::written().filter(|verb| !verb.takes_a_name()).map(|verb| self.line(None, verb, Argument::None, None));
        let with_rules = V::written().filter(|verb| verb.takes_a_name()).flat_map(|verb| {
            let rules = self.seat.ship.rules_chosen_in(V::LIST).into_iter();
            rules.map(move |rule| self.line(None, verb, Argument::None, Some(rule)))
        });
        let is_open = |line: &Line<V>| self.seat.allows(line.verb, self.seat.argument_of(line)).is_ok();
        plain.chain(with_rules).flatten().filter(is_open).collect()
    }

    /// `None` if it is forbidden.
    fn line<V: Verb>(
        &self,
        prefix: Option<Prefix>,
        verb: V,
        argument: Argument,
        name: Option<&Name>,
    ) -> Option<Line<V>> {
        let words = [prefix.map(Keyword::word), Some(verb.word()), argument.word(), name.map(Name::as_str)];
        let text = format!("{EXPERT}: {}", words.into_iter().flatten().collect::<Vec<_>>().join(" "));
        let written = LineText { place: Place::whole("the expert's choices", &text), text };
        let (name, weapon) = if verb.takes_a_name() { (name.cloned(), None) } else { (None, name.cloned()) };
        let (condition, is_for_house_rule, is_optional) = (Expression::ALWAYS, false, false);
        let line = Line { prefix, verb, argument, weapon, name, is_for_house_rule, condition, written, is_optional };
        self.permits(std::slice::from_ref(&line)).then_some(line)
    }
}
