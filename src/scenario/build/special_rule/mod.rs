//! Reads a talent, an attachment, a quality, a house rule or a hazard as the rule that the engine applies.

mod amounts;
mod changes;
mod moments;

use crate::engine::Cost;
use crate::engine::specials::triggers::{Counter, When};
use crate::engine::specials::{Affects, Amount, Lasts, RuleCheck, RuleKind, SpecialRule, Takes};
use crate::policy::{Expression, List};
use crate::rules::{Character, Figure, Keyword, ShipClass, Stage};
use crate::scenario::catalogue::lookup::Lookup;
use crate::scenario::catalogue::stock;
use crate::scenario::fault::Problem;
use crate::scenario::format::rule_format::{Duration, TALENT};
use crate::scenario::tree::node::Node;
use crate::text::{Name, Place};
use amounts::{Reader, Viewpoint};

/// An entry as someone has it.
pub struct HeldEntry {
    pub name: Name,
    pub kind: RuleKind,
    pub entry: Node,
    /// Each as many times as it is taken.
    pub mods: Vec<Node>,
    pub ranks: u8,
    /// Places in the class, if it works on some weapons only.
    pub weapons: Option<Vec<usize>>,
}

/// Those whose figures a rule reads before the fight.
#[derive(Clone, Copy)]
pub struct Holder<'h> {
    pub class: &'h ShipClass,
    pub character: &'h Character,
    pub is_minion_ship: bool,
}

impl HeldEntry {
    /// At rank 1, and without mods.
    pub fn new(name: &Name, kind: RuleKind, entry: Node) -> Self {
        Self { name: name.clone(), kind, entry, mods: Vec::new(), ranks: 1, weapons: None }
    }

    /// The entry, and then its mods.
    pub fn parts(&self) -> impl Iterator<Item = &Node> {
        [&self.entry].into_iter().chain(&self.mods)
    }

    /// The same, each followed by the items of its `also`.
    fn effects(&self) -> impl Iterator<Item = &Node> {
        self.parts().flat_map(|part| [part].into_iter().chain(part.list("also")))
    }

    /// `None` if no part gives it.
    pub fn total(&self, key: &str) -> Option<i32> {
        self.parts().filter_map(|part| part.whole::<i32>(key)).reduce(|sum, more| sum + more)
    }

    pub fn title(&self) -> String {
        self.entry.text("name").unwrap_or(self.name.as_str()).to_owned()
    }

    pub fn is_for_pilots(&self) -> bool {
        self.entry.flag("for_pilots") == Some(true)
    }

    /// Where to blame a value. One that stock gives can be wrong only through the params that it is given.
    fn blame<'n>(&'n self, node: &'n Node) -> &'n Place {
        if stock::is_stock(node) { &self.entry.place } else { &node.place }
    }
}

impl Lookup<'_> {
    /// Without a holder, as when an entry is only checked, each of a holder's figures is 1.
    pub fn special_rule(&mut self, held: &HeldEntry, holder: Option<Holder<'_>>) -> SpecialRule {
        Reader::new(self, held, holder).rule()
    }

    /// Whether its `applies_if` holds.
    pub fn applies(&mut self, held: &HeldEntry, holder: Option<Holder<'_>>) -> bool {
        Reader::new(self, held, holder).applies()
    }

    /// Its `use_if`, or else the default one, in the words of a policy. `None` if it needs no condition.
    pub fn use_if(&mut self, held: &HeldEntry) -> Option<String> {
        let reader = Reader::new(self, held, None);
        let viewpoint = reader.choosing();
        let has_one = held.entry.get("use_if").is_some() || viewpoint.list == List::Script;
        has_one.then(|| reader.in_words_of_a_policy(TALENT.text(&held.entry, "use_if"), viewpoint))
    }
}

impl Reader<'_, '_> {
    fn rule(mut self) -> SpecialRule {
        let (held, entry) = (self.held, &self.held.entry);
        let is_personal = held.kind == RuleKind::Talent || (held.kind != RuleKind::Attachment && held.is_for_pilots());
        let effects = || held.effects().filter(|it| it.whole::<u8>("from_rank").is_none_or(|rank| rank <= held.ranks));
        let (takes, bounds) = (entry.keyword("takes"), self.bounds());
        let (cost, computed_cost) = self.cost();
        let mut rule = SpecialRule {
            name: held.name.clone(),
            title: held.title(),
            kind: held.kind,
            takes,
            for_pilots: held.is_for_pilots(),
            allowed_if: self.condition(entry, "allowed_if", self.choosing()).join(Expression::And, bounds.clone()),
            cost,
            computed_cost,
            advantage_cost: self.advantage_cost(),
            repeats: entry.flag("repeats").unwrap_or(false),
            destiny: self.total("destiny").unwrap_or(0),
            upkeep: self.total("upkeep").unwrap_or(0).into(),
            commits: if entry.flag("commits") == Some(true) { held.ranks } else { 0 },
            uses: self.total("uses"),
            check: entry.get("check").filter(|_| takes.is_some()).and_then(|_| {
                self.check(&held.parts().filter_map(|part| part.get("check")).collect::<Vec<_>>(), self.choosing())
            }),
            affects: entry.keyword("affects").unwrap_or(if is_personal { Affects::User } else { Affects::Crew }),
            gunners: (entry.keyword("gunners_per").zip(self.holder))
                .map_or(u8::MAX, |(it, holder)| holder.character.characteristic(it)),
            only_target: entry.flag("only_target").unwrap_or(false),
            lasts: Lasts::Fight,
            longer_per: entry.keyword("longer_per"),
            burns_out_if: entry.get("burns_out_if").map(|_| self.condition(entry, "burns_out_if", Viewpoint::ROLLED)),
            initiative_skills: entry.list("initiative_skills").iter().filter_map(Node::as_keyword).collect(),
            modifiers: effects().filter_map(|part| self.modifier(part, &bounds)).collect(),
            triggers: effects().filter_map(|part| self.trigger(part, &bounds)).collect(),
            counter: entry.get("counter").map(|counter| Counter {
                start: self.amount(counter, "start", Viewpoint::TURN).unwrap_or(Amount::Constant(0.0)),
                most: self.amount(counter, "most", Viewpoint::TURN),
            }),
            weapons: held.weapons.clone(),
            written: Vec::new(),
        };
        rule.lasts = self.lasts(&rule);
        if self.holder.is_none() {
            self.applies();
            self.check_choice(&rule);
            if held.kind == RuleKind::Quality && !rule.is_timed() {
                self.check_quality();
            }
        }
        // A talent's line is left out where it cannot run, whatever it names.
        if self.holder.is_none() || rule.is_table_rule() {
            self.condition(entry, "use_if", self.choosing());
        }
        SpecialRule { written: self.written, ..rule }
    }

    /// That of whoever is deciding whether to use it.
    fn choosing(&self) -> Viewpoint {
        match self.held.entry.keyword("takes") {
            Some(Takes::Reaction) => Viewpoint::IS_HIT,
            Some(Takes::Advantage) => Viewpoint::ROLLED,
            _ => Viewpoint::TURN,
        }
    }

    /// In strain: what is known before the fight, or else what is worked out in it.
    fn cost(&mut self) -> (Cost, Option<[Amount; 2]>) {
        let (held, is_hit) = (self.held, self.held.entry.keyword("when") == Some(When::IsHit));
        let viewpoint = if is_hit && held.entry.get("takes").is_none() { Viewpoint::IS_HIT } else { self.choosing() };
        let each = (held.entry.flag("each") == Some(true)).then(|| self.times(&held.entry, viewpoint));
        let prices = ["system_strain", "crew_strain"].map(|key| {
            let mut price = self.sum(held.parts(), key, viewpoint).unwrap_or(Amount::Constant(0.0));
            if let Some(node) = held.entry.get(key).filter(|_| held.mods.is_empty() && price.constant() < Some(0.0))
                && price.constant().is_some()
            {
                self.faults.add(Problem::OutOfRange { key: key.to_owned(), min: 0, max: 100 }, held.blame(node));
            }
            price = price.constant().map_or(price, |it| Amount::Constant(it.clamp(0.0, 100.0)));
            each.iter().fold(price, |price, each| price.join(Expression::Multiply, each.clone()))
        });
        match prices.each_ref().map(|price| price.constant().map(|it| it.clamp(0.0, 10_000.0) as i32)) {
            [Some(system_strain), Some(crew_strain)] => (Cost { system_strain, crew_strain }, None),
            _ => (Cost::FREE, Some(prices)),
        }
    }

    fn advantage_cost(&mut self) -> i16 {
        let (key, entry) = ("advantage_cost", &self.held.entry);
        let cost = self.total(key).unwrap_or(TALENT.whole(entry, key));
        if let Some(node) = entry.get(key).filter(|it| !(1..=20).contains(&cost) && !it.is_faulty()) {
            self.faults.add(Problem::OutOfRange { key: key.to_owned(), min: 1, max: 20 }, self.held.blame(node));
        }
        cost.into()
    }

    /// The first of the `tables` names the skill, and the dice of them all add up.
    fn check(&mut self, tables: &[&Node], viewpoint: Viewpoint) -> Option<RuleCheck> {
        let first = tables.first()?;
        if first.get("skill").is_none() && !first.is_faulty() {
            let problem = Problem::Missing { what: "the check of", name: self.held.name.clone(), keys: vec!["skill"] };
            self.faults.add(problem, &first.place);
        }
        let [difficulty, upgrades, setback] = ["difficulty", "upgrades", "setback"]
            .map(|key| self.sum(tables.iter().copied(), key, viewpoint).unwrap_or(Amount::Constant(0.0)));
        Some(RuleCheck { skill: first.keyword("skill")?, difficulty, upgrades, setback })
    }

    /// With nothing said, a change to checks lasts for one of them, and any other for the round.
    fn lasts(&mut self, rule: &SpecialRule) -> Lasts {
        let by = self.held.entry.keyword("length_per").zip(self.holder);
        let by = by.map_or(1, |(it, holder)| holder.character.characteristic(it));
        let [rounds, checks] = ["rounds", "checks"].map(|key| self.total(key).map(|it| it.saturating_mul(by).min(100)));
        let changes_the_ship = rule.modifiers.iter().flat_map(|it| &it.amounts).any(|it| it.0.stage() == Stage::Flight);
        match (self.held.parts().filter_map(|part| part.keyword("lasts")).last(), rounds, checks) {
            (Some(Duration::Turn), ..) => Lasts::Turn,
            (Some(Duration::NextTurn), ..) => Lasts::NextTurn,
            (Some(Duration::Fight), ..) => Lasts::Fight,
            (None, Some(rounds), _) => Lasts::Rounds(rounds),
            (None, None, Some(checks)) => Lasts::Checks(checks.max(1)),
            _ if changes_the_ship || rule.triggers.iter().any(|it| it.when != When::Used) => Lasts::Rounds(0),
            _ if rule.modifiers.is_empty() && !rule.triggers.is_empty() => Lasts::Turn,
            _ => Lasts::Checks(1),
        }
    }

    /// One that works by itself has no say outside its weapon's attacks.
    fn check_quality(&mut self) {
        let figures = Figure::all().filter(|it| matches!(it.stage(), Stage::Flight | Stage::Build));
        let keys: Vec<_> = figures.map(Keyword::word).chain(["against", "when"]).collect();
        let given = self.held.effects().flat_map(|part| keys.iter().filter_map(|key| part.get(key)));
        for node in given.filter(|it| !it.is_faulty() && it.as_keyword() != Some(When::Hits)) {
            let help = "write it as an attachment, or give it `takes = \"advantage\"` for an effect that lasts";
            let problem = Problem::Rule("a quality can change only its weapon's attacks, and what follows their hits");
            self.faults.add_with_help(problem, &node.place, help);
        }
    }

    /// Some keys mean nothing unless the rule is chosen, and some figures cannot change in a fight.
    fn check_choice(&mut self, rule: &SpecialRule) {
        let held = self.held;
        let mut refuse = |key: &'static str, problem: fn(&'static str) -> Problem| {
            held.effects().filter_map(|part| part.get(key)).for_each(|node| self.faults.add(problem(key), &node.place));
        };
        if rule.takes != Some(Takes::Advantage) {
            let needs_it = |key| Problem::Needs { key, needs: "`takes = \"advantage\"`" };
            ["advantage_cost", "repeats"].into_iter().for_each(|key| refuse(key, needs_it));
        }
        if rule.is_timed() {
            let fixed = Figure::all().filter(|figure| figure.stage() == Stage::Build).map(Keyword::word);
            return fixed.chain(["defense"]).for_each(|key| refuse(key, Problem::FixedFigure));
        }
        let keys = ["allowed_if", "lasts", "rounds", "checks", "affects", "only_target", "commits", "upkeep"];
        keys.into_iter().chain([Figure::Duel.word()]).for_each(|key| refuse(key, Problem::NeedsTakes));
        // A talent with a verb of its own has no changes, and its `use_if` is for that verb.
        if !rule.modifiers.is_empty() || !rule.triggers.is_empty() {
            refuse("use_if", Problem::NeedsTakes);
        }
        if rule.modifiers.iter().all(|modifier| modifier.checks.is_empty()) && rule.triggers.is_empty() {
            let prices = ["crew_strain", "system_strain", "destiny", "uses"];
            prices.into_iter().for_each(|key| refuse(key, Problem::NeedsTakes));
        }
    }
}
