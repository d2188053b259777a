//! A merged tree to its [`Encounter`].

pub mod attachments;
pub mod crew;
pub mod edition;
pub mod expert;
pub mod figures;
pub mod full_crew;
pub mod mission;
pub mod playbook;
pub mod race;
pub mod refit;
pub mod results;
pub mod seat_policies;
pub mod sheet;
pub mod ship;
pub mod sorties;
pub mod special_rule;
pub mod table_rules;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::catalogue::lookup::{Lookup, Section};
use super::catalogue::stock;
use super::fault::{Faults, Messages, Problem};
use super::format::limits;
use super::lint::lint;
use super::lint::warning::Warning;
use super::tree::node::{Node, Value};
use super::{Encounter, Faction, FightMetric, Policy, Targeting};
use crate::engine::{CustomMetric, Measure};
use crate::policy::{SyntaxFault, parse_condition, parse_value};
use crate::rules::{BySide, Keyword, Range, Side, Switch, Switches};
use crate::scenario::format::SCENARIO;
use crate::scenario::format::SHIP;
use crate::scenario::format::SIDE;
use crate::text::{Diagnostic, Name, Place, hint};
use expert::{Play, check_forbidden, seat_experts};
use mission::check_mission;
use playbook::Playbook;
use results::{Condition, Expectation, Subjects};
use seat_policies::{give_policies, slow_for_terrain};
use ship::ShipSource;
use table_rules::RuleInForce;

/// The ways of picking a target that have a word.
pub const TARGETINGS: [(&str, Targeting); 6] = [
    ("best", Targeting::Best),
    ("sticky", Targeting::Sticky),
    ("weakest", Targeting::Weakest),
    ("strongest", Targeting::Strongest),
    ("nearest", Targeting::Nearest),
    ("random", Targeting::Random),
];

/// Everything that is made of a tree.
#[derive(Debug)]
pub struct Built {
    pub encounter: Encounter,
    /// By entry.
    pub sources: Vec<ShipSource>,
    /// The policies in use.
    pub playbooks: BTreeMap<Name, Arc<Playbook>>,
    pub in_force: Vec<RuleInForce>,
    pub expectations: Vec<Expectation>,
    pub warnings: Vec<Diagnostic<Warning>>,
    /// How much policy text was read.
    pub policy_bytes: usize,
    /// Of the sortie that follows.
    pub next: Option<Box<Self>>,
}

#[derive(Default)]
pub struct Totals {
    pub mounts: usize,
    pub crew: usize,
    pub special_rules: usize,
    ships: BySide<usize>,
}

pub struct Builder<'b> {
    pub lookup: Lookup<'b>,
    /// Each ship's name and side, in the order of [`Encounter::ships`].
    pub entries: Vec<(Name, Option<Side>)>,
    in_force: Vec<RuleInForce>,
    switches: Switches,
    playbooks: BTreeMap<Name, Arc<Playbook>>,
    policies: HashMap<(Name, Option<bool>), Arc<Policy>>,
    totals: Totals,
}

/// Catalogue entries that no ship uses are checked only if they are in one of the `changed` layers.
pub fn build(tree: &Node, changed: &[Node], faults: &mut Faults, warnings: Messages<Warning>) -> Option<Built> {
    build_sortie(tree, changed, false, faults, warnings)
}

fn build_sortie(
    tree: &Node,
    changed: &[Node],
    may_inherit_destiny: bool,
    faults: &mut Faults,
    warnings: Messages<Warning>,
) -> Option<Built> {
    let has_ships = tree.members("ships").next().is_some() || tree.get("ships").is_some_and(Node::is_faulty);
    if !has_ships {
        let mut layers = [tree].into_iter().chain(tree.members("variants").map(|(_, variant)| variant));
        faults.add_with_help(
            Problem::NoShips { has_expectations: layers.any(|it| !it.list("expect").is_empty()) },
            &tree.place,
            "add a `[ships.NAME]` for each side, with `side`, `class` and `pilot`",
        );
    }
    let mut lookup = Lookup::new(tree, faults);
    changed.iter().for_each(|layer| lookup.validate(layer));
    let ships = tree.get("ships").filter(|ships| has_ships && !ships.is_faulty())?;
    lookup.faults.within(ships.entries().count(), limits::SHIP_ENTRIES, "ship entries", &ships.place).then_some(())?;
    let in_force = lookup.rules_in_force();
    let switches = edition::switches(tree, &in_force);
    lookup.moves_by_bands = switches[Switch::Movement].differs_from_default();
    let builder = Builder {
        switches,
        in_force,
        lookup,
        entries: Vec::new(),
        playbooks: BTreeMap::new(),
        policies: HashMap::new(),
        totals: Totals::default(),
    };
    builder.build(tree, may_inherit_destiny, warnings)
}

impl Builder<'_> {
    fn build(mut self, tree: &Node, may_inherit_destiny: bool, mut warnings: Messages<Warning>) -> Option<Built> {
        let sides = self.side_names(tree);
        let side_of = |ship: &Node| {
            let (name, sides) = (ship.get("side")?.as_name()?, sides.as_ref()?);
            Side::BOTH.into_iter().find(|&side| sides[side] == name)
        };
        let mut listed: Vec<_> = tree.members("ships").enumerate().collect();
        listed.sort_by_key(|&(_, (name, node))| (side_of(node), name));
        self.entries = listed.iter().map(|&(_, (name, node))| (name.clone(), side_of(node))).collect();

        let mut ships = Vec::new();
        for &(place, (name, node)) in &listed {
            let side = side_of(node);
            ships.push(self.ship(name, node, place, side));
            if let Some(side) = side {
                let count = SHIP.whole(node, "count");
                self.count(|totals| &mut totals.ships[side], count, limits::SHIPS_A_SIDE, "ships on a side", node);
            }
        }
        self.check_lone_targets(tree);
        let no_rules = Node::empty(&tree.place);
        let rules = tree.get("rules").unwrap_or(&no_rules);
        let threat = self.lookup.lines(rules, &mut Vec::new());
        let sides = sides?;
        self.check_whom_rules_are_for(&sides.0);

        let is_whole = ships.iter().all(Option::is_some);
        let (ships, sources): (Vec<_>, Vec<_>) = ships.into_iter().flatten().unzip();
        let mut encounter = Encounter {
            range: edition::starting_range(tree, &ships),
            converted_ranges: [Range::Close; _],
            max_rounds: SCENARIO.whole(tree, "max_rounds"),
            terrain: tree.keyword("terrain").unwrap_or_default(),
            sides: BySide::new(|side| self.faction(tree, &sides[side], side)),
            ships,
            switches: self.switches.clone(),
            critical_table: edition::critical_table(&self.in_force, self.lookup.faults),
            dropped_verbs: edition::dropped_verbs(&self.in_force),
            threat,
            metrics: Vec::new(),
            tasks: self.tasks(tree, &sides),
            stretches: self.stretches(tree),
            race: self.race(tree),
            table_rules: self.in_force.iter().filter_map(RuleInForce::summary).collect(),
            counters: Vec::new(),
            rule_names: Vec::new(),
            next: None,
            may_inherit_destiny,
        };
        self.lookup.name_rules(&mut encounter);
        let expectations = self.read_results(&mut encounter, tree);
        is_whole.then_some(())?;
        edition::convert_ranges(&mut encounter, tree, self.lookup.faults, &mut warnings);
        edition::check_verbs(&encounter, tree, self.lookup.faults);
        check_mission(&encounter, tree, self.lookup.faults);
        race::check_race(&encounter, tree, self.lookup.faults);
        check_forbidden(&encounter, tree, &self.playbooks, self.lookup.faults);
        (self.faults().offered() == 0).then_some(())?;
        give_policies(&mut encounter, &sources, &mut warnings);
        slow_for_terrain(&mut encounter, |entry| {
            listed[entry].1.1.get("start").is_some_and(|it| it.get("speed").is_some())
        });
        seat_experts(&mut encounter, &sources, &self.playbooks, is_scripted(tree));
        lint(&encounter, &sources, &self.in_force, tree, &mut warnings);
        encounter.number_verbs();
        let next = match tree.get("then") {
            Some(then) => Some(Box::new(self.next_sortie(&mut encounter, then, &mut warnings)?)),
            None => None,
        };
        let (warnings, policy_bytes) = (warnings.in_order(), self.lookup.policy_bytes);
        let (playbooks, in_force) = (self.playbooks, self.in_force);
        Some(Built { encounter, sources, playbooks, in_force, expectations, warnings, policy_bytes, next })
    }

    /// Gives the encounter its metrics, and each side what it plays for. It may lack a ship that has a fault.
    fn read_results(&mut self, encounter: &mut Encounter, tree: &Node) -> Vec<Expectation> {
        let (sides, entries) = (BySide::new(|side| encounter.sides[side].name.clone()), self.entries.clone());
        let (ships, counters) = (entries.iter().map(|(name, _)| name).collect(), &encounter.counters);
        let mut subjects = Subjects { sides: BySide::new(|side| &sides[side]), ships, metrics: Vec::new(), counters };
        let metrics: Vec<_> = tree.members("metrics").map(|(name, node)| self.metric(name, node, &subjects)).collect();
        // A faulty metric keeps its name, so that no line which names it is blamed too.
        let measure = |index: usize| metrics[index].as_ref().map_or(Measure::Custom(index), |it| it.measure(index));
        subjects.metrics =
            tree.members("metrics").enumerate().map(|(index, (name, _))| (name, measure(index))).collect();
        let built_in = [race::metrics(encounter), sorties::metrics(tree)].concat();
        for (index, metric) in (metrics.len()..).zip(&built_in) {
            if let Some((_, node)) = tree.member("metrics", &metric.name) {
                self.faults()
                    .add(Problem::NameTaken { name: metric.name.clone(), by: "a built-in metric" }, &node.place);
            }
            subjects.metrics.push((&metric.name, metric.measure(index)));
        }
        for side in Side::BOTH {
            let node = tree.member("sides", &sides[side]).and_then(|(_, side)| side.get("plays_for"));
            encounter.sides[side].plays_for =
                node.and_then(|it| Some((it.as_text()?.to_owned(), self.condition(it, &subjects)?)));
        }
        let expectations = tree.list("expect").iter().filter_map(|line| {
            let parsed = Expectation::parse(line.as_text()?, &line.place, &subjects);
            parsed.map_err(|fault| self.faults().push(*fault)).ok()
        });
        let expectations = expectations.collect();
        encounter.metrics = metrics.into_iter().flatten().chain(built_in).collect();
        expectations
    }

    fn next_sortie(
        &mut self,
        encounter: &mut Encounter,
        then: &Node,
        warnings: &mut Messages<Warning>,
    ) -> Option<Built> {
        let tree = self.lookup.tree;
        if then.as_table().is_none() {
            self.faults().add_with_help(
                Problem::NotSettable("then".to_owned()),
                &then.place,
                "name the next file in this one",
            );
            return None;
        }
        let inherits_destiny = encounter.has_destiny() && !sorties::repairs(tree).destiny;
        let next =
            build_sortie(then, std::slice::from_ref(then), inherits_destiny, self.faults(), Messages::default())?;
        next.warnings.iter().for_each(|warning| warnings.push(warning.clone()));
        encounter.next =
            Some(Box::new(sorties::link(encounter, next.encounter.clone(), tree, self.faults(), warnings)?));
        Some(next)
    }

    pub fn faults(&mut self) -> &mut Faults {
        self.lookup.faults
    }

    /// Adds `more` to a running total. Only the ship that takes it past `limit` is reported.
    pub fn count(
        &mut self,
        total: impl FnOnce(&mut Totals) -> &mut usize,
        more: usize,
        limit: usize,
        what: &'static str,
        ship: &Node,
    ) -> Option<()> {
        let total = total(&mut self.totals);
        let before = std::mem::replace(total, *total + more);
        (before <= limit && self.faults().within(before + more, limit, what, ship.place_of("count"))).then_some(())
    }

    /// In order of name.
    fn side_names(&mut self, tree: &Node) -> Option<BySide<Name>> {
        let mut sides: Vec<(Name, &Place)> = Vec::new();
        let mut all_given = true;
        for (_, ship) in tree.members("ships") {
            match ship.get("side").and_then(Node::as_name) {
                Some(name) if sides.iter().any(|(known, _)| *known == name) => {}
                Some(name) => sides.push((name, ship.place_of("side"))),
                None => all_given = false,
            }
        }
        let ships = || tree.members("ships").map(|(name, ship)| (name, &ship.place));
        for (name, place) in sides.iter().map(|(name, place)| (name, *place)).chain(ships()) {
            self.faults().require_well_formed(name, place);
            if name.is("fight") {
                self.faults()
                    .add(Problem::NameTaken { name: name.clone(), by: "the results of the whole fight" }, place);
            }
        }
        for (name, place) in ships().filter(|(ship, _)| sides.iter().any(|(side, _)| side == *ship)) {
            let help = "results name ships and sides alike, so each needs a name of its own";
            self.faults().add_with_help(Problem::NameTaken { name: name.clone(), by: "a side" }, place, help);
        }
        let names: Vec<Name> = sides.iter().map(|(name, _)| name.clone()).collect();
        match &sides[..] {
            [_, _] => {}
            [(_, place)] if all_given => {
                self.faults().add_with_help(Problem::NotTwoSides(names.clone()), place, "give a ship another `side`")
            }
            [_, _, (third, place), ..] => {
                let help = hint(third.as_str(), &names[..2]);
                self.faults().push(Diagnostic::new(Problem::NotTwoSides(names.clone()), place).help(help));
            }
            _ => {}
        }
        let mut names: [Name; 2] = names.try_into().ok()?;
        for (name, side) in tree.members("sides") {
            match names.iter_mut().find(|known| *known == name) {
                Some(known) => *known = name.clone(),
                None => self.faults().unknown("side", name.as_str(), &side.place, &names),
            }
        }
        names.sort();
        Some(BySide(names))
    }

    fn faction(&mut self, tree: &Node, name: &Name, side: Side) -> Faction {
        let nothing = Node::empty(&tree.place);
        let node = tree.member("sides", name).map_or(&nothing, |(_, node)| node);
        let mut own_ship = |key, verb| {
            let entry = self.entry_named(node.get(key)?)?;
            if let (ship, Some(its)) = &self.entries[entry]
                && *its != side
            {
                let problem = Problem::EnemyShip { side: name.clone(), verb, ship: ship.clone() };
                self.faults().add(problem, node.place_of(key));
            }
            Some(entry)
        };
        Faction {
            name: name.clone(),
            goal: node.keyword("goal").unwrap_or_default(),
            protect: own_ship("protect", "protect"),
            quarry: node.flag("quarry").unwrap_or(false),
            lead: own_ship("lead", "be led by"),
            wins_if: self.objective(node, "wins_if"),
            loses_if: self.objective(node, "loses_if"),
            destiny: SIDE.whole(node, "destiny"),
            initiative: node.keyword("initiative").unwrap_or_default(),
            expert: !is_scripted(tree) && [tree, node].iter().any(|owner| owner.keyword("play") == Some(Play::Expert)),
            forbid: node.list("forbid").iter().filter_map(Node::as_name).collect(),
            plays_for: None,
        }
    }

    pub fn entry_named(&mut self, node: &Node) -> Option<usize> {
        let name = node.as_name()?;
        let entry = self.entries.iter().position(|(ship, _)| *ship == name);
        if entry.is_none() {
            self.lookup.faults.unknown("ship", name.as_str(), &node.place, self.entries.iter().map(|(ship, _)| ship));
        }
        entry
    }

    fn metric(&mut self, name: &Name, node: &Node, subjects: &Subjects<'_>) -> Option<CustomMetric> {
        if FightMetric::from_word(name.as_str()).is_some() {
            self.faults().add(Problem::NameTaken { name: name.clone(), by: "a built-in metric" }, &node.place);
        }
        let value = self.parsed(node, |text| parse_value(text, subjects))?;
        let (is_condition, given) = (value.is_condition, value.given);
        Some(CustomMetric { name: name.clone(), value: value.expression, is_condition, given })
    }

    fn condition(&mut self, node: &Node, subjects: &Subjects<'_>) -> Option<Condition> {
        self.parsed(node, |text| parse_condition(text, subjects))
    }

    pub fn parsed<T>(&mut self, node: &Node, parse: impl Fn(&str) -> Result<T, SyntaxFault>) -> Option<T> {
        let text = node.as_text()?;
        parse(text).map_err(|fault| self.faults().push(fault.diagnostic(text, &node.place).map(Problem::from))).ok()
    }

    pub fn playbook(&mut self, name: &Name, named_at: &Place) -> Option<Arc<Playbook>> {
        if !self.playbooks.contains_key(name) {
            let flat = self.lookup.entry(Section::Policies, name, named_at)?;
            let name = self.lookup.spelling(Section::Policies, name)?;
            self.playbooks.insert(name.clone(), Arc::new(self.lookup.playbook(name, &flat)));
        }
        self.playbooks.get(name).cloned()
    }

    /// With all of the playbook's lines, for a crew member of `ship`.
    pub fn policy(&mut self, playbook: &Playbook, ship: &Name, side: Option<Side>) -> Arc<Policy> {
        let key = (playbook.name.clone(), side.map(|side| side == Side::First));
        if let Some(known) = self.policies.get(&key) {
            return Arc::clone(known);
        }
        let policy = Arc::new(Policy {
            name: playbook.name.clone(),
            target: playbook.target.as_ref().map_or(Targeting::Sticky, |target| self.targeting(target, ship, side)),
            presses_on: playbook.presses_on,
            gunners_first: playbook.gunners_first,
            component: playbook.component,
            script: playbook.script.clone(),
            spend: playbook.spend.clone(),
            react: playbook.react.clone(),
            expert: None,
        });
        self.policies.insert(key, Arc::clone(&policy));
        policy
    }

    fn targeting(&mut self, target: &Node, ship: &Name, side: Option<Side>) -> Targeting {
        let names = match (&target.value, targeting_word(target)) {
            (Value::List(names), _) => &names[..],
            (_, None | Some(Targeting::Best)) if self.is_ship(target) && !stock::is_stock(target) => {
                std::slice::from_ref(target)
            }
            (_, word) => return word.unwrap_or(Targeting::Sticky),
        };
        let mut entries: Vec<usize> = names.iter().filter_map(|name| self.entry_named(name)).collect();
        let all_known = entries.len() == names.len();
        // Both sides may share a policy that lists ships of each.
        entries.retain(|&entry| side.is_none() || self.entries[entry].1 != side);
        if entries.is_empty() && all_known {
            self.faults().add(Problem::NoEnemyListed(ship.clone()), &target.place);
        }
        Targeting::Listed(entries)
    }

    fn is_ship(&self, node: &Node) -> bool {
        node.as_name().is_some_and(|name| self.entries.iter().any(|(ship, _)| *ship == name))
    }

    /// A list in a policy that nobody uses may be meant for another scenario's ships, but a lone word is a keyword.
    fn check_lone_targets(&mut self, tree: &Node) {
        for target in tree.members("policies").filter_map(|(_, policy)| policy.get("target")) {
            if let Some(word) = target.as_text().filter(|_| targeting_word(target).is_none() && !self.is_ship(target)) {
                let ships = self.entries.iter().map(|(ship, _)| ship.as_str());
                let known = TARGETINGS.map(|(word, _)| word).into_iter().chain(ships);
                self.lookup.faults.unknown("target", word, &target.place, known);
            }
        }
    }
}

fn is_scripted(tree: &Node) -> bool {
    tree.flag("scripted") == Some(true)
}

fn targeting_word(target: &Node) -> Option<Targeting> {
    let name = target.as_name()?;
    TARGETINGS.into_iter().find(|(word, _)| name.folded() == *word).map(|(_, targeting)| targeting)
}
