//! Which house rules and hazards are on, and which ships have them.

use std::collections::{BTreeMap, BTreeSet};

use super::Builder;
use super::playbook::params;
use super::special_rule::{HeldEntry, Holder};
use crate::engine::specials::RuleKind;
use crate::engine::specials::answers::MOST_ANSWERS;
use crate::engine::{Encounter, Ship, TableRule};
use crate::policy::{List, Token, TokenKind, Variable, tokenize};
use crate::rules::{Keyword, Switch};
use crate::scenario::catalogue::lookup::{Lookup, Section};
use crate::scenario::fault::Problem;
use crate::scenario::format::limits;
use crate::scenario::tree::node::{Node, Value};
use crate::text::{Diagnostic, Name, Place, hint};

/// A house rule or a hazard that is on.
#[derive(Clone, Debug)]
pub struct RuleInForce {
    pub name: Name,
    pub kind: RuleKind,
    /// With the params that `[rules]` gives it. Its place is where it is turned on.
    pub entry: Node,
    /// It is a stock rule that another brings with it, and so is not told of by itself.
    pub is_part_of_another: bool,
}

impl RuleInForce {
    pub fn summary(&self) -> Option<TableRule> {
        (!self.is_part_of_another).then(|| TableRule {
            name: self.name.clone(),
            title: self.entry.text("name").unwrap_or(self.name.as_str()).to_owned(),
            kind: self.kind,
            params: params(&self.entry, &[]),
        })
    }
}

/// Whether this key of `[rules]` is one of the format's own, and so names no house rule.
pub fn is_built_in_switch(key: &Name) -> bool {
    key.is("threat") || key.is("ranges") || Switch::all().any(|switch| key.is(switch.word()))
}

impl Lookup<'_> {
    /// The house rules, and then the hazards. Each kind is in order of what its entries say, since that settles which
    /// acts first, and neither a name nor the order of a file may change a fight.
    pub fn rules_in_force(&mut self) -> Vec<RuleInForce> {
        let (tree, mut on) = (self.tree, Vec::<RuleInForce>::new());
        let is_enabled = |(_, node): &(&Name, &Node)| node.flag("enabled") != Some(false);
        let switched = tree.members("rules").filter(|(key, _)| !is_built_in_switch(key));
        let mut queue: Vec<(Name, Place, bool)> = (tree.members("house_rules").filter(is_enabled).chain(switched))
            .map(|(name, node)| (name.clone(), node.place.clone(), false))
            .collect();
        let mut seen = BTreeSet::new();
        while !queue.is_empty() {
            let (name, place, is_brought) = queue.remove(0);
            let Some(entry) = seen.insert(name.clone()).then(|| self.house_rule(&name, &place)).flatten() else {
                continue;
            };
            queue.extend(
                entry.list("house_rules").iter().filter_map(|it| Some((it.as_name()?, it.place.clone(), true))),
            );
            let name = self.spelling(Section::HouseRules, &name).unwrap_or(&name).clone();
            let is_part_of_another = is_brought && tree.member("house_rules", &name).is_none();
            on.push(RuleInForce { name, kind: RuleKind::HouseRule, entry, is_part_of_another });
        }
        for (name, node) in tree.members("hazards").filter(is_enabled) {
            let rule =
                |entry| RuleInForce { name: name.clone(), kind: RuleKind::Hazard, entry, is_part_of_another: false };
            on.extend(self.entry(Section::Hazards, name, &node.place).map(rule));
        }
        if !self.faults.within(on.len(), limits::TABLE_RULES, "house rules and hazards that are on", &tree.place) {
            on.clear();
        }
        on.sort_by_cached_key(|it| (it.kind == RuleKind::Hazard, content(&it.entry), it.name.clone()));
        on
    }

    /// Its entry, as `[rules]` sets it. `None` if that turns it off.
    fn house_rule(&mut self, name: &Name, place: &Place) -> Option<Node> {
        let (tree, section) = (self.tree, Section::HouseRules);
        let switch = tree.member("rules", name).map(|(_, node)| node);
        if switch.is_some() && self.spelling(section, name) != Some(name) {
            let known = Switch::words()
                .iter()
                .copied()
                .chain(["threat", "ranges"])
                .chain(self.names(section).map(Name::as_str));
            let fault = Diagnostic::new(Problem::Unknown { what: "key", name: name.to_string() }, place);
            if !tree.get(section.word()).is_some_and(Node::is_faulty) {
                self.faults.push_with(fault, |fault| fault.help(hint(name.as_str(), known)));
            }
            return None;
        }
        let mut entry = self.entry(section, name, place)?;
        let Some(switch) = switch else { return Some(entry) };
        let words: Vec<&str> = entry.list("words").iter().filter_map(Node::as_text).collect();
        let mut is_on = matches!(switch.value, Value::Flag(true) | Value::Table(_));
        let mut given = entry.get("params").cloned().unwrap_or(Node::empty(place));
        for (key, node) in switch.entries() {
            match node.as_name().filter(|_| key.is("mode")) {
                Some(word) if let Some(index) = words.iter().position(|it| word.is(it)) => is_on = index > 0,
                Some(word) => {
                    let help = hint(word.as_str(), if words.is_empty() { &["true", "false"][..] } else { &words });
                    let problem = Problem::WrongWord { key: name.to_string(), word: word.to_string() };
                    self.faults.push(Diagnostic::new(problem, &node.place).help(help));
                }
                None if entry.member("params", key).is_some() => given.put(key.as_str(), node.clone()),
                None if node.is_faulty() => {}
                None => self.faults.unknown("param", key.as_str(), &node.place, entry.members("params").map(|it| it.0)),
            }
        }
        entry.put("params", given);
        is_on.then(|| Node { place: switch.place.clone(), ..entry })
    }

    /// Reports what is wrong with the keys that only a house rule has.
    pub fn check_house_rule(&mut self, name: &Name, flat: &Node) {
        if is_built_in_switch(name) {
            self.faults.add(Problem::NameTaken { name: name.clone(), by: "a key of `[rules]`" }, &flat.place);
        }
        for (other, node) in flat.list("house_rules").iter().filter_map(|node| Some((node.as_name()?, node))) {
            if self.spelling(Section::HouseRules, &other).is_none() {
                self.faults.unknown_entry(self.tree, Section::HouseRules, &other, &node.place);
            }
        }
    }

    /// Fills in what the encounter's conditions can name. That includes a rule that is off, so that it can be turned on
    /// with no other change.
    pub fn name_rules(&mut self, encounter: &mut Encounter) {
        let held = || encounter.special_rules();
        let mut counters: BTreeSet<Name> = held().filter(|it| it.counter.is_some()).map(|it| it.name.clone()).collect();
        for section in Section::OF_RULES {
            for (name, node) in self.tree.members(section.word()) {
                let has_counter = self.entry(section, name, &node.place).is_some_and(|it| it.get("counter").is_some());
                counters.extend(has_counter.then(|| name.clone()));
            }
        }
        let asked_about = encounter.conditions().flat_map(|it| it.0.variables()).filter_map(|it| match it {
            Variable::Using(_, rule) => Some(rule),
            _ => None,
        });
        let is_known = |name: &&Name| Section::OF_RULES.iter().any(|&it| self.spelling(it, name) == Some(name));
        let names: BTreeSet<&Name> = held().map(|it| &it.name).chain(asked_about.filter(is_known)).collect();
        (encounter.rule_names, encounter.counters) = (names.into_iter().cloned().collect(), Vec::from_iter(counters));
    }
}

/// What an entry says, without any name and whatever the order of its keys.
fn content(entry: &Node) -> String {
    const NAMING_KEYS: [&str; 8] = ["name", "about", "enabled", "for", "near", "at", "params", "house_rules"];
    fn of(node: &Node, params: &[(Name, f64)]) -> String {
        match &node.value {
            Value::Table(_) => {
                let keys = node.entries().filter(|(key, _)| !NAMING_KEYS.contains(&key.as_str()));
                format!("{:?}", keys.map(|(key, node)| (key.folded(), of(node, params))).collect::<BTreeMap<_, _>>())
            }
            Value::List(items) => items.iter().map(|it| of(it, params)).collect(),
            Value::Whole(number) => number.to_string(),
            Value::Number(number) => number.to_string(),
            Value::Text(text) => tokenize(text).unwrap_or_default().iter().map(|it| unnamed(it, params)).collect(),
            other => format!("{other:?}"),
        }
    }
    of(entry, &params(entry, &[]))
}

/// A param gives way to its value, and the name of a rule, a task or a ship is left out.
fn unnamed(token: &Token<'_>, params: &[(Name, f64)]) -> String {
    let TokenKind::Word(word) = &token.kind else { return token.text.to_owned() };
    let mut parts: Vec<&str> = word.split('.').collect();
    match parts[..] {
        ["params", name] if let Some((_, value)) = params.iter().find(|it| it.0.is(name)) => return value.to_string(),
        [_] | ["target" | "attacker" | "defender" | "defense" | "counters" | "using" | "range_to" | "tasks", ..] => {}
        _ => parts[0] = "",
    }
    if let Some(kind) = parts.iter().position(|it| ["counters", "using", "range_to", "tasks"].contains(it)) {
        parts.get_mut(kind + 1).into_iter().for_each(|name| *name = "");
    }
    parts.join(".")
}

impl Builder<'_> {
    /// Those of the ship's weapons' qualities, and then the house rules and the hazards that apply to it.
    pub fn table_rules_of(&mut self, ship: &Name, flat: &Node, holder: Holder<'_>) -> Vec<HeldEntry> {
        let mut ranked: BTreeMap<&(Name, u8), Vec<usize>> = BTreeMap::new();
        for (index, weapon) in holder.class.weapons.iter().enumerate() {
            weapon.own_qualities.iter().for_each(|quality| ranked.entry(quality).or_default().push(index));
        }
        let quality = |((name, ranks), weapons): (&(Name, u8), _)| {
            let entry = self.lookup.entry(Section::Qualities, name, &flat.place)?;
            Some(HeldEntry { ranks: *ranks, weapons: Some(weapons), ..HeldEntry::new(name, RuleKind::Quality, entry) })
        };
        let mut rules: Vec<_> = ranked.into_iter().filter_map(quality).collect();
        rules.sort_by_cached_key(|it| content(&it.entry));
        let side = flat.get("side").and_then(Node::as_name);
        let is_for_ship = |rule: &&RuleInForce| {
            let mut names = rule.entry.list("for").iter().filter_map(Node::as_name);
            rule.entry.get("for").is_none() || names.any(|it| it == *ship || Some(it) == side)
        };
        rules.extend(
            self.in_force.iter().filter(is_for_ship).map(|it| HeldEntry::new(&it.name, it.kind, it.entry.clone())),
        );
        rules.retain(|it| it.misfit(holder.class, 0).is_none() && self.lookup.applies(it, Some(holder)));
        rules
    }

    /// Reports each name in a `for` that is of no ship and no side.
    pub fn check_whom_rules_are_for(&mut self, sides: &[Name]) {
        let known = self.entries.iter().map(|(ship, _)| ship).chain(sides);
        for node in self.in_force.iter().flat_map(|rule| rule.entry.list("for")) {
            if let Some(name) = node.as_name().filter(|name| !known.clone().any(|it| it == name)) {
                self.lookup.faults.unknown("ship or side", name.as_str(), &node.place, known.clone());
            }
        }
    }

    pub fn check_answers(&mut self, ship: &Ship, place: &Place) {
        let lists = [
            (List::Spend, "rules on one ship that take advantage"),
            (List::React, "rules on one ship that take a reaction"),
        ];
        for (list, what) in lists {
            self.faults().within(ship.rules_chosen_in(list).len(), MOST_ANSWERS, what, place);
        }
    }
}
