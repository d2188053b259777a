//! Reads a talent or an attachment, with its ranks and mods, as the rule that the engine applies.

use crate::engine::Cost;
use crate::engine::specials::{Affects, Lasts, Modifier, Per, SpecialRule};
use crate::policy::{Expression, List, Scope, Variable, parse_condition};
use crate::rules::{Character, Characteristic, Figure, Keyword, ShipClass, Skill, Stage};
use crate::scenario::catalogue::lookup::Lookup;
use crate::scenario::fault::Problem;
use crate::scenario::format::rule_format::TALENT;
use crate::scenario::format::rule_format::{Count, Duration, checks};
use crate::scenario::tree::node::Node;
use crate::text::Name;

/// An entry as someone has it.
pub struct HeldEntry {
    pub name: Name,
    pub entry: Node,
    /// Each as many times as it is taken.
    pub mods: Vec<Node>,
    pub ranks: u8,
    /// `Crew` for an attachment.
    pub affects: Affects,
    /// Places in the class, if it works on some weapons only.
    pub weapons: Option<Vec<usize>>,
}

/// Those whose figures a rule can be counted by. Without them, as when an entry is only checked, each figure is 1.
pub type Holder<'h> = Option<(&'h ShipClass, &'h Character)>;

impl HeldEntry {
    /// The entry, and then its mods.
    pub fn parts(&self) -> impl Iterator<Item = &Node> {
        [&self.entry].into_iter().chain(&self.mods)
    }

    /// `None` if no part gives it.
    pub fn total(&self, key: &str) -> Option<i32> {
        self.parts().filter_map(|part| part.whole::<i32>(key)).reduce(|sum, more| sum + more)
    }

    pub fn title(&self) -> String {
        self.entry.text("name").unwrap_or(self.name.as_str()).to_owned()
    }

    /// What the changes of a `part` are multiplied by, as far as that is known before the fight.
    fn times(&self, part: &Node, holder: Holder<'_>) -> i32 {
        let word = TALENT.text(part, "per");
        let of_holder = holder.and_then(|(class, character)| match Count::from_word(word) {
            Some(Count::Silhouette) => Some(class.silhouette),
            Some(Count::Defense) => Some(class.defense[class.defense.highest()]),
            _ => (Characteristic::from_word(word).map(|it| character.characteristic(it)))
                .or(Skill::from_word(word).map(|it| character.ranks(it, 1))),
        });
        let is_by_rank = word == Count::Rank.word() && self.entry.flag("staged") != Some(true);
        let times = if is_by_rank && self.mods.iter().all(|it| !std::ptr::eq(it, part)) { self.ranks } else { 1 };
        of_holder.unwrap_or(times).min(part.whole("most").unwrap_or(u8::MAX)).into()
    }
}

impl Lookup<'_> {
    pub fn special_rule(&mut self, taken: &HeldEntry, holder: Holder<'_>) -> SpecialRule {
        let entry = &taken.entry;
        let number = |key| taken.total(key).unwrap_or(0).clamp(0, 100);
        let each = if entry.flag("each") == Some(true) { taken.times(entry, holder) } else { 1 };
        let changes = taken.parts().flat_map(|part| [part].into_iter().chain(part.list("also")));
        let changes = changes.filter(|part| part.whole::<u8>("from_rank").is_none_or(|rank| rank <= taken.ranks));
        let difficulty = taken.parts().filter_map(|part| part.get("check")?.whole::<i32>("difficulty")).sum::<i32>();
        let mut rule = SpecialRule {
            name: taken.name.clone(),
            title: taken.title(),
            takes: entry.keyword("takes"),
            for_pilots: entry.flag("for_pilots").unwrap_or(false),
            allowed_if: self.rule_condition(entry, "allowed_if", List::Script),
            cost: Cost { crew_strain: number("crew_strain") * each, system_strain: number("system_strain") * each },
            destiny: number("destiny") as u8,
            upkeep: number("upkeep"),
            commits: if entry.flag("commits") == Some(true) { taken.ranks } else { 0 },
            uses: taken.total("uses").map(|uses| uses.min(100) as u8),
            check: entry.get("check").and_then(|check| self.check_of(taken, check, difficulty)),
            affects: entry.keyword("affects").unwrap_or(taken.affects),
            gunners: entry.keyword("gunners_per").zip(holder).map_or(u8::MAX, |(it, (_, who))| who.characteristic(it)),
            only_target: entry.flag("only_target").unwrap_or(false),
            lasts: Lasts::Fight,
            longer_per: entry.keyword("longer_per"),
            burns_out_if: entry.get("burns_out_if").map(|_| self.rule_condition(entry, "burns_out_if", List::Spend)),
            initiative_skills: entry.list("initiative_skills").iter().filter_map(Node::as_keyword).collect(),
            modifiers: changes.filter_map(|part| self.modifier(taken, part, holder)).collect(),
        };
        rule.lasts = lasts(taken, &rule, holder);
        if holder.is_none() {
            self.rule_condition(entry, "use_if", List::Script);
            self.check_choice(taken, &rule);
        }
        rule
    }

    fn check_of(&mut self, taken: &HeldEntry, check: &Node, difficulty: i32) -> Option<(Skill, u8)> {
        if check.get("skill").is_none() {
            let problem = Problem::Missing { what: "the check of", name: taken.name.clone(), keys: vec!["skill"] };
            self.faults.add(problem, &check.place);
        }
        Some((check.keyword("skill")?, difficulty.clamp(0, 5) as u8))
    }

    /// Some keys mean nothing unless the rule is chosen, and some figures cannot change in a fight.
    fn check_choice(&mut self, taken: &HeldEntry, rule: &SpecialRule) {
        let parts = || taken.parts().flat_map(|part| [part].into_iter().chain(part.list("also")));
        let mut refuse = |key: &'static str, problem: fn(&'static str) -> Problem| {
            parts().filter_map(|part| part.get(key)).for_each(|node| self.faults.add(problem(key), &node.place));
        };
        if rule.is_timed() {
            let fixed = Figure::all().filter(|figure| figure.stage() == Stage::Build).map(Keyword::word);
            fixed.chain(["defense"]).for_each(|key| refuse(key, Problem::FixedFigure));
        } else {
            let keys =
                ["allowed_if", "check", "lasts", "rounds", "checks", "affects", "only_target", "commits", "upkeep"];
            keys.into_iter().chain([Figure::Duel.word()]).for_each(|key| refuse(key, Problem::NeedsTakes));
            // A talent with a verb of its own has no changes, and its `use_if` is for that verb.
            if !rule.modifiers.is_empty() {
                refuse("use_if", Problem::NeedsTakes);
            }
            if rule.modifiers.iter().all(|modifier| modifier.checks.is_empty()) {
                let prices = ["crew_strain", "system_strain", "destiny", "uses"];
                prices.into_iter().for_each(|key| refuse(key, Problem::NeedsTakes));
            }
        }
    }

    fn modifier(&mut self, taken: &HeldEntry, part: &Node, holder: Holder<'_>) -> Option<Modifier> {
        let amount = |figure: Figure| part.whole(figure.word()).or(part.flag(figure.word()).map(i32::from));
        let given: Vec<(Figure, i32)> = Figure::all().filter_map(|figure| Some((figure, amount(figure)?))).collect();
        let first_of = |stages: &[Stage]| given.iter().map(|it| it.0).find(|figure| stages.contains(&figure.stage()));
        let against = part.get("against").is_some();
        let words = part.list(if against { "against" } else { "on" }).iter().filter_map(Node::as_text);
        let its_checks: Vec<_> = words.filter_map(|word| checks().find(|it| it.0 == word)).map(|it| it.1).collect();
        let condition = self.rule_condition(part, "if", List::Spend);
        let reads_roll = condition.variables().iter().any(|it| matches!(it, Variable::Symbol(_)));
        let fault = match (first_of(&[Stage::Pool, Stage::Roll]), first_of(&[Stage::Flight, Stage::Build])) {
            _ if against && part.get("on").is_some() => Some((Problem::OnAndAgainst, "against")),
            (Some(figure), _) if !against && part.get("on").is_none() => {
                Some((Problem::NoChecks(figure), figure.word()))
            }
            (_, Some(figure)) if part.get("if").is_some() => Some((Problem::ConditionalFigure(figure), "if")),
            _ => first_of(&[Stage::Pool]).filter(|_| reads_roll).map(|figure| (Problem::NotRolledYet(figure), "if")),
        };
        if let Some((problem, key)) = fault {
            self.faults.add(problem, part.place_of(key));
        }
        let times = taken.times(part, holder);
        let counted = |(figure, amount): (Figure, i32)| {
            (figure, if figure == Figure::ForcePoints { amount } else { amount * times })
        };
        let amounts: Vec<_> = given.iter().copied().map(counted).filter(|&(_, amount)| amount != 0).collect();
        (!amounts.is_empty()).then(|| Modifier {
            checks: its_checks,
            against,
            quality: part.keyword("quality"),
            weapons: taken.weapons.clone().filter(|_| !against),
            condition,
            per: part.keyword::<Per>("per").map(|per| (per, part.whole("most").unwrap_or(20))),
            amounts,
        })
    }

    fn rule_condition(&mut self, owner: &Node, key: &str, list: List) -> Expression<Variable<Name>> {
        let Some(text) = owner.text(key) else { return Expression::ALWAYS };
        parse_condition(text, &Scope { list, params: &[] }).unwrap_or_else(|fault| {
            self.faults.push(fault.diagnostic(text, owner.place_of(key)).map(Problem::from));
            Expression::ALWAYS
        })
    }
}

/// With nothing said, a change to checks lasts for one of them, and any other for the round.
fn lasts(taken: &HeldEntry, rule: &SpecialRule, holder: Holder<'_>) -> Lasts {
    let by = taken.entry.keyword("length_per").zip(holder).map_or(1, |(it, (_, who))| who.characteristic(it));
    let length = |key| taken.total(key).map(|length| (length * i32::from(by)).min(100) as u8);
    let changes_only_checks = rule.modifiers.iter().flat_map(|it| &it.amounts).all(|it| it.0.stage() != Stage::Flight);
    match (taken.parts().filter_map(|part| part.keyword("lasts")).last(), length("rounds"), length("checks")) {
        (Some(Duration::Turn), ..) => Lasts::Turn,
        (Some(Duration::NextTurn), ..) => Lasts::NextTurn,
        (Some(Duration::Fight), ..) => Lasts::Fight,
        (None, Some(rounds), _) => Lasts::Rounds(rounds),
        (None, None, Some(checks)) => Lasts::Checks(checks.max(1)),
        (None, None, None) if changes_only_checks => Lasts::Checks(1),
        (None, None, None) => Lasts::Rounds(0),
    }
}
