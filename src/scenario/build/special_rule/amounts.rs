//! A rule's conditions and amounts: reading them, and working out those that are needed before the fight.

use super::{HeldEntry, Holder};
use crate::engine::WrittenCondition;
use crate::engine::specials::{Amount, Per, RuleKind};
use crate::policy::{
    Expression, LineText, List, RuleScope, Scope, Stat, SyntaxFault, TokenKind, Variable, Whose, parse_condition,
    parse_number, tokenize,
};
use crate::rules::{Characteristic, Keyword, Skill};
use crate::scenario::build::playbook::params;
use crate::scenario::catalogue::lookup::Lookup;
use crate::scenario::fault::{Faults, Problem};
use crate::scenario::format::rule_format::{Count, TALENT};
use crate::scenario::tree::node::{Node, Value};
use crate::text::{Name, Place};

pub type Condition = Expression<Variable<Name>>;

/// What is at hand when an expression is read in a fight.
#[derive(Clone, Copy)]
pub struct Viewpoint {
    /// It can read what a line of this list can.
    pub list: List,
    pub is_defending: bool,
}

impl Viewpoint {
    pub const TURN: Self = Self { list: List::Script, is_defending: false };
    pub const ROLLED: Self = Self { list: List::Spend, is_defending: false };
    pub const HITS: Self = Self { list: List::React, is_defending: false };
    pub const IS_HIT: Self = Self { list: List::React, is_defending: true };
}

/// Reads one entry.
pub struct Reader<'r, 'h> {
    pub faults: &'r mut Faults,
    pub tree: &'r Node,
    pub held: &'h HeldEntry,
    pub holder: Option<Holder<'r>>,
    /// Each expression so far that only the fight can work out.
    pub written: Vec<WrittenCondition>,
}

impl<'r, 'h> Reader<'r, 'h> {
    pub fn new(lookup: &'r mut Lookup<'_>, held: &'h HeldEntry, holder: Option<Holder<'r>>) -> Self {
        Self { faults: lookup.faults, tree: lookup.tree, held, holder, written: Vec::new() }
    }

    fn parse(
        &mut self,
        (text, place): (&str, &Place),
        Viewpoint { list, is_defending }: Viewpoint,
        parse: fn(&str, &Scope<'_>) -> Result<Amount, SyntaxFault>,
    ) -> Amount {
        let ship_names: Vec<&str> =
            ["attacker", "defender"].into_iter().filter(|it| self.is_ship_or_side(it)).collect();
        // An entry that is only checked has every rank.
        let rank = if self.held.ranks == u8::MAX { 1 } else { self.held.ranks };
        let rule = Some(RuleScope { name: &self.held.name, rank, is_defending, ship_names: &ship_names });
        let expression = parse(text, &Scope { list, params: &params(&self.held.entry, &[]), rule });
        let expression = expression.unwrap_or_else(|fault| {
            self.faults.push(fault.diagnostic(text, place).map(Problem::from));
            Expression::ALWAYS
        });
        self.note(text, place, &expression);
        expression
    }

    fn is_ship_or_side(&self, word: &str) -> bool {
        let is_side = |ship: &Node| ship.text("side").is_some_and(|side| side.eq_ignore_ascii_case(word));
        self.tree.members("ships").any(|(name, ship)| name.folded() == word || is_side(ship))
    }

    /// Without the words that only a rule has, so that it can stand in a line of its own.
    pub fn in_words_of_a_policy(&self, text: &str, viewpoint: Viewpoint) -> String {
        let (mut plain, params) = (text.to_owned(), params(&self.held.entry, &[]));
        for token in tokenize(text).unwrap_or_default().into_iter().rev() {
            let TokenKind::Word(word) = &token.kind else { continue };
            let (owner, figure) = match word.split_once('.') {
                Some((role @ ("attacker" | "defender"), figure)) if !self.is_ship_or_side(role) => {
                    (if (role == "attacker") == viewpoint.is_defending { "target." } else { "" }, figure)
                }
                Some(("target", "counter")) => ("target.", "counter"),
                Some(("params", name)) if let Some((_, value)) = params.iter().find(|it| it.0.is(name)) => {
                    ("", &*value.to_string())
                }
                None if word == "rank" => ("", &*self.held.ranks.to_string()),
                None if word == "counter" => ("", "counter"),
                _ => continue,
            };
            let figure = if figure == "counter" { &format!("counters.{}", self.held.name) } else { figure };
            plain.replace_range(token.span, &format!("{owner}{figure}"));
        }
        plain
    }

    /// Keeps it, so that the names in it are checked against the fight's.
    pub fn note(&mut self, text: &str, place: &Place, expression: &Amount) {
        if expression.constant().is_none() {
            let text = LineText { text: text.to_owned(), place: place.clone() };
            self.written.push(WrittenCondition { text, condition: expression.clone() });
        }
    }

    /// One that is not given always holds.
    pub fn condition(&mut self, owner: &Node, key: &str, viewpoint: Viewpoint) -> Condition {
        let Some(text) = owner.text(key) else { return Expression::ALWAYS };
        self.parse((text, owner.place_of(key)), viewpoint, |text, scope| parse_condition(text, scope))
    }

    pub fn amount(&mut self, owner: &Node, key: &str, viewpoint: Viewpoint) -> Option<Amount> {
        let node = owner.get(key)?;
        Some(match &node.value {
            &Value::Whole(number) => Amount::Constant(number as f64),
            &Value::Flag(flag) => Amount::Constant(flag.into()),
            Value::Text(text) => self.parse((text, &node.place), viewpoint, |text, scope| parse_number(text, scope)),
            _ => return None,
        })
    }

    /// `None` if none of the `owners` gives it.
    pub fn sum<'n>(
        &mut self,
        owners: impl Iterator<Item = &'n Node>,
        key: &str,
        viewpoint: Viewpoint,
    ) -> Option<Amount> {
        let each = owners.filter_map(|owner| self.amount(owner, key, viewpoint));
        each.reduce(|sum, more| sum.join(Expression::Add, more))
    }

    /// Over the entry and its mods, for a key that is worked out before the fight.
    pub fn total(&mut self, key: &'static str) -> Option<u8> {
        let held = self.held;
        let sum = self.sum(held.parts(), key, Viewpoint::TURN)?;
        Some(self.work_out(&sum, key, held.entry.place_of(key)).clamp(0.0, 100.0) as u8)
    }

    /// What the changes of a `part` are multiplied by. The engine does it for a [`Per`].
    pub fn times(&mut self, part: &Node, viewpoint: Viewpoint) -> Amount {
        let (held, word) = (self.held, TALENT.text(part, "per"));
        let is_mod = held.mods.iter().any(|it| std::ptr::eq(it, part));
        let is_by_rank = held.entry.flag("staged") != Some(true) && !is_mod;
        let is_figure = matches!(Count::from_word(word), Some(Count::Silhouette | Count::Defense))
            || Characteristic::from_word(word).is_some()
            || Skill::from_word(word).is_some();
        let times = match Count::from_word(word) {
            Some(Count::Rank) if is_by_rank => Amount::Constant(held.ranks.into()),
            Some(Count::Rank | Count::Once) => Amount::Constant(1.0),
            _ if Per::from_word(word).is_some() => Amount::Constant(1.0),
            _ => self.amount(part, "per", viewpoint).unwrap_or(Amount::Constant(1.0)),
        };
        // A talent goes by its own character, and an attachment by the pilot, whoever rolls.
        let times = if is_figure && matches!(held.kind, RuleKind::Talent | RuleKind::Attachment) {
            self.written.pop();
            Amount::Constant(self.work_out(&times, "per", part.place_of("per")))
        } else {
            times
        };
        part.whole::<u8>("most")
            .into_iter()
            .fold(times, |it, most| it.join(Expression::Min, Amount::Constant(most.into())))
    }

    /// For the ship as it is printed.
    pub fn work_out(&mut self, expression: &Amount, key: &'static str, place: &Place) -> f64 {
        if expression.variables().into_iter().any(|variable| printed(variable, None).is_none()) {
            let help = "it can read `silhouette`, `max_speed`, `handling`, `armor`, `defense`, `minion`, skills and \
                characteristics; a change to a check, and its `if`, can read anything";
            self.faults.add_with_help(Problem::BeforeTheFight(key), place, help);
        }
        expression.value(&|variable| printed(variable, self.holder).unwrap_or(1.0))
    }

    pub fn applies(&mut self) -> bool {
        let (key, entry) = ("applies_if", &self.held.entry);
        let condition = self.condition(entry, key, Viewpoint::TURN);
        self.work_out(&condition, key, entry.place_of(key)) == 1.0
    }
}

/// `None` if only a fight can tell.
fn printed(variable: &Variable<Name>, holder: Option<Holder<'_>>) -> Option<f64> {
    let of = |figure: &dyn Fn(Holder<'_>) -> i32| Some(holder.map_or(1, figure).into());
    match *variable {
        Variable::Stat(Whose::Own, Stat::Silhouette) => of(&|it| it.class.silhouette.into()),
        Variable::Stat(Whose::Own, Stat::MaxSpeed) => of(&|it| it.class.speed.into()),
        Variable::Stat(Whose::Own, Stat::Handling) => of(&|it| it.class.handling.into()),
        Variable::Stat(Whose::Own, Stat::Armor) => of(&|it| it.class.armor.into()),
        Variable::Stat(Whose::Own, Stat::Defense) => of(&|it| it.class.defense[it.class.defense.highest()].into()),
        Variable::Stat(Whose::Own, Stat::Minion) => of(&|it| it.is_minion_ship.into()),
        Variable::Stat(Whose::Own, Stat::Droid) => of(&|it| it.character.droid.into()),
        Variable::Defense(Whose::Own, zone) => of(&|it| it.class.defense[zone].into()),
        Variable::Skill(Whose::Own, skill) => of(&|it| it.character.ranks(skill, 1).into()),
        Variable::Characteristic(Whose::Own, which) => of(&|it| it.character.characteristic(which).into()),
        _ => None,
    }
}
