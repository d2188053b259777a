//! Holds parsed TOML against its shape, forgiving what is unambiguous and reporting the rest.

use std::sync::Arc;

use indexmap::IndexMap;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::limits;
use super::shape::{Field, Shape, TableShape};
use super::{HOUSE_RULE_SWITCH, SCENARIO};
use crate::policy::split_lines;
use crate::rules::{Keyword, Range};
use crate::scenario::build::sheet::{UNREAD_KEYS, is_stock_talent, skill_key};
use crate::scenario::fault::{Faults, Problem};
use crate::scenario::tree::node::{Node, Table, Value};
use crate::text::{
    Diagnostic, Name, Place, canonical, closest, fold, hint, in_reading_order, number, quoted_list, whole_number,
};

type Raw<'t> = Spanned<DeValue<'t>>;

/// The tree of the table `raw`, whose key stands at `place`.
pub fn check(raw: &Raw<'_>, shape: &Shape, place: &Place, faults: &mut Faults) -> Node {
    Checker { faults }.node(raw, shape, Key { name: "", about: "", place })
}

/// The key whose value is being checked.
#[derive(Clone, Copy)]
struct Key<'k> {
    name: &'k str,
    about: &'k str,
    place: &'k Place,
}

struct Checker<'c> {
    faults: &'c mut Faults,
}

impl Checker<'_> {
    fn node(&mut self, raw: &Raw<'_>, shape: &Shape, key: Key<'_>) -> Node {
        let place = if raw.get_ref().is_table() { key.place.clone() } else { key.place.at(raw.span()) };
        let value = self.value(raw, shape, key, &place).unwrap_or_else(|| {
            let found = match raw.get_ref() {
                DeValue::Table(_) => "a table".to_owned(),
                DeValue::Array(_) => "a list".to_owned(),
                _ => format!("`{}`", place.text().lines().next().unwrap_or_default()),
            };
            let problem = Problem::WrongType { key: key.name.to_owned(), expected: shape.description(), found };
            let help = match shape {
                Shape::Word(words) => hint("", *words),
                Shape::Named { .. } => Some(format!("give each a name of its own, as in `{}.NAME = ...`", key.name)),
                Shape::OrBase(words, _) => {
                    let words = quoted_list(*words);
                    Some(format!("give each a name of its own, as in `{}.NAME = ...`, or say {words}", key.name))
                }
                _ => Some(format!("`{}`: {}", key.name, key.about)).filter(|_| !key.about.is_empty()),
            };
            self.faults.push(Diagnostic::new(problem, &place).help(help));
            Value::Faulty
        });
        Node { value, place }
    }

    /// `None` for a value of the wrong type, which the caller reports.
    fn value(&mut self, raw: &Raw<'_>, shape: &Shape, key: Key<'_>, place: &Place) -> Option<Value> {
        let scalar = scalar(raw.get_ref(), place);
        Some(match (shape, raw.get_ref()) {
            (Shape::Table(record), DeValue::Table(table)) => self.record(table, record, place),
            (Shape::HouseRule, _) => match scalar.and_then(flag) {
                Some(is_on) => Value::Flag(is_on),
                None => self.value(raw, &HOUSE_RULE_SWITCH, key, place)?,
            },
            (Shape::Table(record), _) => {
                let field = record.field(record.shorthand.filter(|_| raw.get_ref().is_str())?)?;
                let mut table = Table::default();
                put(&mut table, field, self.node(raw, &field.shape, key));
                Value::Table(table)
            }
            (Shape::Named { what, most, each }, DeValue::Table(table)) => {
                if self.faults.within(table.len(), *most, what, place) {
                    self.named(table, each, place)
                } else {
                    Value::Faulty
                }
            }
            (Shape::Named { .. }, _) => return None,
            (Shape::OrBase(words, shape), _) => match scalar.map(canonical).filter(|it| words.contains(&it.as_str())) {
                Some(word) => Node::based_on(&word, place).value,
                None => self.value(raw, shape, key, place)?,
            },
            (Shape::OrFalse(shape), _) => match (scalar.map(fold).as_deref(), &**shape) {
                (Some("false"), Shape::Table(_)) => Value::Removal { found: false },
                (Some("false"), _) => Value::Flag(false),
                _ => self.value(raw, shape, key, place)?,
            },
            (Shape::Lines, DeValue::Array(items)) => {
                let texts: Vec<_> = items.iter().map(|item| self.node(item, &Shape::Text, key)).collect();
                self.lines(&texts, place)
            }
            (Shape::Lines, _) => self.lines(&[Node::new(Value::Text(raw.get_ref().as_str()?.into()), place)], place),
            (Shape::Target, DeValue::Array(_)) => self.value(raw, &Shape::Name.list(), key, place)?,
            (Shape::List(each), DeValue::Array(items)) => {
                let fits = self.faults.within(items.len(), limits::LINES, "items in a list", place);
                if fits {
                    Value::List(items.iter().map(|item| self.node(item, each, key)).collect())
                } else {
                    Value::Faulty
                }
            }
            (Shape::List(each), _) => Value::List([Node::new(self.value(raw, each, key, place)?, place)].into()),
            (Shape::Flag, _) => Value::Flag(flag(scalar?)?),
            (Shape::Whole { min, max }, _) => self.within(whole(raw.get_ref(), scalar?)?, *min, *max, key, place),
            (Shape::Amount { min, max }, _) => match whole(raw.get_ref(), scalar?) {
                Some(number) => self.within(number, *min, *max, key, place),
                None => Value::Text(in_reading_order(raw.get_ref().as_str()?).into()),
            },
            (Shape::Ranks, _) => {
                let ranks = whole(raw.get_ref(), scalar?).or_else(|| flag(scalar?).map(i128::from))?;
                self.within(ranks, 0, limits::TALENT_RANKS.into(), key, place)
            }
            (Shape::Talents, DeValue::Table(table)) => self.talents(table, place),
            (Shape::Talents, DeValue::Array(_)) => listed_talents(&self.node(raw, &Shape::Text.list(), key)),
            (Shape::Talents, _) => return None,
            (Shape::Sortie, DeValue::Table(table)) => self.record(table, &SCENARIO, place),
            (Shape::Sortie, _) => Value::Text(raw.get_ref().as_str()?.into()),
            (Shape::WholeOrAll, _) => match whole(raw.get_ref(), scalar?) {
                Some(number) => self.within(number, 0, 10_000_000, key, place),
                None => Value::Flag(flag(scalar?).or((fold(scalar?) == "all").then_some(true))?),
            },
            (Shape::Number, _) => Value::Number(number(scalar?)?),
            (Shape::Text, _) => Value::Text(in_reading_order(scalar?).into()),
            (Shape::Name | Shape::Target, _) => Value::Text(Name::new(scalar?).as_str().into()),
            (Shape::Word(words), _) => self.word(scalar?, words, key, place),
            (Shape::WordOrText(words), _) => {
                Value::Text(known_word(scalar?, words).unwrap_or(in_reading_order(scalar?)).into())
            }
        })
    }

    fn record(&mut self, raw: &DeTable<'_>, record: &TableShape, within: &Place) -> Value {
        let mut table = Table::default();
        let mut given: Vec<(&str, &str)> = Vec::new();
        let mut misspelt = Vec::new();
        let entries = raw.iter().flat_map(|(written, value)| match value.get_ref() {
            DeValue::Table(skills) if record.is_sheet && fold(written.get_ref()) == "skills" => skills.iter().collect(),
            _ if record.is_sheet && UNREAD_KEYS.contains(&canonical(written.get_ref()).as_str()) => Vec::new(),
            _ => vec![(written, value)],
        });
        for (written, value) in entries {
            let (name, place) = (&**written.get_ref(), &within.at(written.span()));
            let Some(field) = record
                .field(name)
                .or_else(|| record.field(&canonical(name)))
                .or_else(|| record.field(skill_key(name)?))
            else {
                if let Some(shape) = &record.others {
                    self.other_key(&mut table, value, shape, Key { name, about: "", place });
                    continue;
                }
                if record.is_sheet && !self.faults.is_full() && is_stock_talent(name) {
                    let problem = Problem::Unknown { what: record.noun, name: name.to_owned() };
                    let help = format!("it is a talent, so write `talents.{}`", canonical(name));
                    self.faults.add_with_help(problem, place, help);
                    continue;
                }
                if !self.faults.is_full() {
                    misspelt.extend(
                        closest(name, record.keys()).and_then(|key| record.field(key)).zip(Some(place.clone())),
                    );
                }
                self.faults.unknown(record.noun, name, place, record.keys());
                continue;
            };
            if let Some((_, first)) = given.iter().find(|(key, _)| *key == field.key) {
                self.faults.add(Problem::Twice { first: Name::new(first), second: Name::new(name) }, place);
                continue;
            }
            given.push((field.key, name));
            put(&mut table, field, self.node(value, &field.shape, Key { name: field.key, about: field.about, place }));
        }
        for (field, place) in misspelt.into_iter().filter(|(field, _)| given.iter().all(|(key, _)| *key != field.key)) {
            put(&mut table, field, Node::new(Value::Faulty, &place));
        }
        Value::Table(table)
    }

    /// Its node stands at its key, which is what the table's reader may find fault with.
    fn other_key(&mut self, table: &mut Table, raw: &Raw<'_>, shape: &Shape, key: Key<'_>) {
        let (name, node) = (Name::new(&canonical(key.name)), self.node(raw, shape, key));
        if let Some(first) = Arc::make_mut(&mut table.entries).insert(name, Node::new(node.value, key.place)) {
            let problem = Problem::Twice { first: Name::new(first.place.text()), second: Name::new(key.name) };
            self.faults.add(problem, key.place);
        }
    }

    fn named(&mut self, raw: &DeTable<'_>, each: &Shape, within: &Place) -> Value {
        let mut entries: IndexMap<Name, Node> = IndexMap::with_capacity(raw.len());
        for (written, value) in raw {
            let (name, place) = (Name::new(written.get_ref()), &within.at(written.span()));
            self.faults.require_well_formed(&name, place);
            let node = self.node(value, each, Key { name: name.as_str(), about: "", place });
            match entries.get_key_value(&name) {
                Some((first, _)) => {
                    let problem = Problem::Twice { first: first.clone(), second: name };
                    self.faults.add_with_help(problem, place, "names ignore letter case, and treat `-` and `_` alike");
                }
                None => drop(entries.insert(name, node)),
            }
        }
        Value::Table(Table { entries: Arc::new(entries), ..Table::default() })
    }

    /// Whether each is a talent at all is settled once every file has been read.
    fn talents(&mut self, raw: &DeTable<'_>, within: &Place) -> Value {
        let mut entries: IndexMap<Name, Node> = IndexMap::new();
        for (written, value) in
            raw.iter().take(if self.faults.within(raw.len(), limits::LINES, "talents", within) { raw.len() } else { 0 })
        {
            let (name, place) = (written.get_ref(), &within.at(written.span()));
            let given = &within.at(value.span());
            let text = scalar(value.get_ref(), given);
            let ranks = text.and_then(|text| whole(value.get_ref(), text).or_else(|| flag(text).map(i128::from)));
            let (key, most) = (Key { name, about: "", place }, limits::TALENT_RANKS.into());
            let value = match ranks {
                Some(ranks) => self.within(ranks, 0, most, key, given),
                None => self.node(value, &Shape::whole(0, most), key).value,
            };
            if let Some(first) = entries.insert(Name::new(&canonical(name)), Node::new(value, place)) {
                self.faults
                    .add(Problem::Twice { first: Name::new(first.place.text()), second: Name::new(name) }, place);
            }
        }
        Value::Table(Table { entries: Arc::new(entries), ..Table::default() })
    }

    fn lines(&mut self, texts: &[Node], place: &Place) -> Value {
        let texts = || texts.iter().filter_map(|node| Some((node.as_text()?, &node.place)));
        // Finding a line's place takes a search, so a flood of them is refused before that.
        let with_comments = texts().map(|(text, _)| text.lines().count()).sum();
        if !self.faults.within(with_comments, 10 * limits::LINES, "lines and comments in a list", place) {
            return Value::Faulty;
        }
        let lines = texts().flat_map(|(text, place)| split_lines(text, place));
        let lines: Arc<[Node]> = lines
            .map(|line| Node { value: Value::Text(in_reading_order(&line.text).into()), place: line.place })
            .collect();
        if self.faults.within(lines.len(), limits::LINES, "lines in a list", place) {
            Value::List(lines)
        } else {
            Value::Faulty
        }
    }

    fn within(&mut self, number: i128, min: i128, max: i128, key: Key<'_>, place: &Place) -> Value {
        if (min..=max).contains(&number) {
            return Value::Whole(number);
        }
        self.faults.add(Problem::OutOfRange { key: key.name.to_owned(), min, max }, place);
        Value::Faulty
    }

    fn word(&mut self, written: &str, words: &[&str], key: Key<'_>, place: &Place) -> Value {
        if let Some(word) = known_word(written, words) {
            return Value::Text(word.into());
        }
        let problem = Problem::WrongWord { key: key.name.to_owned(), word: written.to_owned() };
        self.faults.push(Diagnostic::new(problem, place).help(hint(written, words)));
        Value::Faulty
    }
}

impl Faults {
    pub fn require_well_formed(&mut self, name: &Name, place: &Place) {
        if !name.is_well_formed() {
            let help = format!("a name is up to {} letters, digits, `-` and `_`, with no spaces", Name::MAX_CHARS);
            self.add_with_help(Problem::BadName(name.clone()), place, help);
        }
    }
}

/// As `words` spell it.
fn known_word(written: &str, words: &[&str]) -> Option<String> {
    let word = canonical(written.trim_end().trim_end_matches(['.', ',', ';']));
    let respelt = skill_key(&word).or(Range::called(&word).map(Range::word));
    let word = respelt.filter(|key| words.contains(key)).map_or(word, String::from);
    words.contains(&word.as_str()).then_some(word)
}

/// A talent has a rank for each time that it is listed, or as many as the number after its name.
fn listed_talents(list: &Node) -> Value {
    let mut entries: IndexMap<Name, Node> = IndexMap::new();
    for (text, place) in list.as_list().iter().filter_map(|item| Some((item.as_text()?, &item.place))) {
        let (name, ranks) = name_and_ranks(text).unwrap_or((text, 1));
        let node = entries.entry(Name::new(&canonical(name))).or_insert_with(|| Node::new(Value::Whole(0), place));
        if let Value::Whole(total) = &mut node.value {
            *total += i128::from(ranks);
        }
    }
    // Like any list, it replaces what lies below it.
    Value::Table(Table { entries: Arc::new(entries), stands_alone: true, base: None })
}

/// `Grit 2`, `Grit (2)`, `Grit x2` or `Grit (Rank 2)`.
fn name_and_ranks(text: &str) -> Option<(&str, u8)> {
    let (name, ranks) = text.trim().trim_end_matches(')').rsplit_once([' ', '('])?;
    let ranks = ranks.trim_start_matches(['x', 'X', '×']).parse().ok()?;
    let is_filler = |(_, word): &(&str, &str)| ["rank", "x", "×"].contains(&fold(word).as_str());
    Some((name.rsplit_once([' ', '(']).filter(is_filler).map_or(name, |(name, _)| name), ranks))
}

fn put(table: &mut Table, field: &Field, node: Node) {
    if field.key == "base" {
        table.base = Some(Arc::new(node));
    } else {
        Arc::make_mut(&mut table.entries).insert(Name::new(field.key), node);
    }
}

/// A string's contents, or any other single value as it was written.
fn scalar<'s>(raw: &'s DeValue<'_>, place: &'s Place) -> Option<&'s str> {
    match raw {
        DeValue::String(text) => Some(text),
        DeValue::Table(_) | DeValue::Array(_) => None,
        _ => Some(place.text()),
    }
}

fn flag(text: &str) -> Option<bool> {
    match fold(text).as_str() {
        "true" | "yes" | "on" | "1" => Some(true),
        "false" | "no" | "off" | "0" => Some(false),
        _ => None,
    }
}

fn whole(raw: &DeValue<'_>, text: &str) -> Option<i128> {
    match raw {
        DeValue::Integer(integer) => i128::from_str_radix(integer.as_str(), integer.radix()).ok(),
        _ => None,
    }
    .or_else(|| whole_number(text))
}
