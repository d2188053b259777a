//! One change to a scenario from outside its file: `PATH=VALUE`.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::node::{Node, Value};
use crate::rules::{Keyword, Quality, Skill};
use crate::scenario::build::full_crew::full_crew;
use crate::scenario::catalogue::lookup::{Lookup, Section};
use crate::scenario::fault::{Faults, Problem};
use crate::scenario::format::FILE;
use crate::scenario::format::check::check;
use crate::scenario::{Catalogue, Scenario};
use crate::text::{Diagnostic, Name, Place, canonical, in_reading_order, number, plain_char};

/// No path of the format has as many parts.
const MAX_PARTS: usize = 12;

/// A value for the key at a TOML path, such as `ships.gold.armor=4`.
///
/// The value is read as TOML, or failing that as a string, so that names need no quotes. With `+=` or `-=` in place
/// of `=`, it is a number to add to, or take from, the one that is there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    path: String,
    operator: Operator,
    value: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
enum Operator {
    #[strum(to_string = "=")]
    Assign,
    #[strum(to_string = "+=")]
    Add,
    #[strum(to_string = "-=")]
    Subtract,
}

/// The text of a [`Setting`] is not `PATH=VALUE`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected PATH=VALUE, such as `ships.gold.armor=4`")]
#[non_exhaustive]
pub struct ParseSettingError;

impl FromStr for Setting {
    type Err = ParseSettingError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (left, value) = text.split_once('=').ok_or(ParseSettingError)?;
        let (path, operator) = match (left.strip_suffix('+'), left.strip_suffix('-')) {
            (Some(path), _) => (path, Operator::Add),
            (_, Some(path)) => (path, Operator::Subtract),
            _ => (left, Operator::Assign),
        };
        if path.trim().is_empty() { Err(ParseSettingError) } else { Ok(Self { operator, ..Self::new(path, value) }) }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.path, self.operator, self.value)
    }
}

impl Setting {
    /// The path and the value are checked when the setting is applied to a scenario.
    pub fn new(path: impl AsRef<str>, value: impl fmt::Display) -> Self {
        let (path, value) = (in_reading_order(path.as_ref().trim()), in_reading_order(value.to_string().trim()));
        Self { path, operator: Operator::Assign, value }
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn value(&self) -> &str {
        &self.value
    }

    /// Whether it is written with `+=` or `-=`.
    pub(crate) fn is_relative(&self) -> bool {
        self.operator != Operator::Assign
    }

    pub(crate) fn with_value(&self, value: &str) -> Self {
        Self { operator: self.operator, ..Self::new(&self.path, value) }
    }

    /// The path, and the sign of a `+=` or `-=`.
    pub(crate) fn left_side(&self) -> String {
        format!("{}{}", self.path, self.operator.to_string().trim_end_matches('='))
    }

    /// The plain setting that a `+=` or `-=` comes to in `scenario`, which was built from `tree`.
    pub fn absolute(&self, scenario: &Scenario, tree: &Node, faults: &mut Faults) -> Option<Self> {
        let whole = Place::whole("setting", self.to_string());
        let Some(step) = number(&self.value) else {
            let (key, found) = (self.operator.to_string(), format!("`{}`", self.value));
            faults.add(Problem::WrongType { key, expected: "a number", found }, &whole);
            return None;
        };
        let step = if self.operator == Operator::Add { step } else { -step };
        let sum = match scenario.value_at(self.path()) {
            // A seed may be too large for a float.
            Some(toml::Value::Integer(old)) if step.fract() == 0.0 => {
                i128::from(old).saturating_add(step as i128).to_string()
            }
            Some(toml::Value::Integer(old)) => (old as f64 + step).to_string(),
            Some(toml::Value::Float(old)) => (old + step).to_string(),
            _ => {
                // A slip in the path is the likelier cause, and has the better message.
                let mut slips = Faults::default();
                Self::new(&self.path, 1).layer(tree, &mut slips);
                let mut slips = slips.in_order();
                slips.retain(|fault| matches!(fault.problem, Problem::Unknown { .. }));
                if slips.is_empty() {
                    faults.add_with_help(Problem::NoNumber(self.path.clone()), &whole, "give it a value with `=`");
                }
                faults.extend(
                    slips
                        .into_iter()
                        .map(|fault| Diagnostic { place: fault.place.map(|it| whole.at(it.span)), ..fault }),
                );
                return None;
            }
        };
        Some(Self::new(&self.path, sum))
    }

    /// The layer that makes this change to `tree`.
    pub fn layer(&self, tree: &Node, faults: &mut Faults) -> Option<Node> {
        let whole = Place::whole("setting", self.to_string());
        // TOML would read `+1` as 1, which is seldom what was meant.
        if let Some(number) = self.value.strip_prefix('+').filter(|it| number(it).is_some()) {
            let help = format!("to add, write `{0}+={number}`; to set it, `{0}={number}`", self.path);
            faults.add_with_help(Problem::PlusSign(number.to_owned()), &whole, help);
            return None;
        }
        let parts = self.parts();
        // A stand-in key of the path's length keeps the value's spans true.
        let line = format!("{}={}", "k".repeat(self.path.len()), self.value);
        let as_toml = DeTable::parse(&line).ok().map(Spanned::into_inner).filter(|table| table.len() == 1);
        let mut value = as_toml.and_then(|table| table.into_iter().next()).map_or_else(
            || Spanned::new(self.path.len() + 1..line.len(), DeValue::String(self.bare_value().into())),
            |(_, value)| value,
        );
        let spelt_out = value.get_ref().is_table();
        for (part, span) in parts.iter().rev() {
            let table = DeTable::from_iter([(Spanned::new(span.clone(), (*part).into()), value)]);
            value = Spanned::new(span.clone(), DeValue::Table(table));
        }

        let before = faults.offered();
        let parts: Vec<_> = parts.into_iter().map(|(part, span)| (Name::new(part), whole.at(span))).collect();
        // A table given whole may add the entry that the path ends in.
        check_names(&parts[..parts.len() - usize::from(spelt_out && parts.len() > 1)], tree, faults);
        let layer = check(&value, &FILE, &whole.at(0..0), faults);
        (faults.offered() == before).then_some(layer)
    }

    fn parts(&self) -> Vec<(&str, Range<usize>)> {
        let mut start = 0;
        let spanned = self.path.splitn(MAX_PARTS, '.').map(|part| {
            let span = start..start + part.len();
            start = span.end + 1;
            (part.trim().trim_matches(['"', '\'']), span)
        });
        spanned.collect()
    }

    /// Without the curly quotes of a command that was pasted from a document.
    fn bare_value(&self) -> &str {
        let is_quote = |c| matches!(plain_char(c), Some('"' | '\''));
        self.value.strip_prefix(is_quote).and_then(|rest| rest.strip_suffix(is_quote)).unwrap_or(&self.value)
    }
}

/// A slip in a name must not create a ship or a weapon, as it would in a file.
fn check_names(path: &[(Name, Place)], tree: &Node, faults: &mut Faults) {
    let [(first, place), rest @ ..] = path else { return };
    let key = canonical(first.as_str());
    if ["format", "extends", "include"].contains(&key.as_str()) {
        return faults.add(Problem::NotSettable(key), place);
    }
    let [(name, place), rest @ ..] = rest else { return };
    // Faults of the scenario itself are for its own validation to report.
    let mut aside = Faults::default();
    let mut lookup = Lookup::new(tree, &mut aside);
    let (what, known, entry): (_, Vec<Name>, _) = match (key.as_str(), Section::from_word(&key)) {
        (_, Some(section)) if lookup.spelling(section, name) != Some(name) => {
            return faults.unknown_entry(tree, section, name, place);
        }
        (_, Some(section)) => (section.singular(), vec![name.clone()], lookup.entry(section, name, place)),
        ("ships", _) => {
            ("ship", names(tree, &key), tree.member(&key, name).and_then(|(_, ship)| lookup.flatten_ship(ship)))
        }
        ("variants", _) => ("variant", names(tree, &key), None),
        ("sides", _) => {
            let mut sides: Vec<_> = tree.members("ships").filter_map(|(_, ship)| ship.get("side")?.as_name()).collect();
            sides.sort();
            sides.dedup();
            ("side", sides, None)
        }
        _ => return,
    };
    if !known.contains(name) {
        return faults.unknown(what, name.as_str(), place, known);
    }
    let (Some(entry), [(inner, _), (name, place), ..]) = (entry, rest) else { return };
    let (what, inner) = match (what, inner.folded()) {
        ("ship" | "class", inner @ "weapons") => ("weapon", inner),
        ("ship", inner @ "crew") => ("crew member", inner),
        ("policy", inner @ "params") => ("param", inner),
        _ => return,
    };
    let mut known = names(&entry, inner);
    if inner == "crew" {
        let crew = lookup.class("the ship", name, &entry).and_then(|class| full_crew(&entry, &class));
        known.extend(crew.iter().flat_map(Node::entries).map(|(name, _)| name.clone()));
    }
    if !known.contains(name) {
        faults.unknown(what, name.as_str(), place, known);
    }
}

fn names(node: &Node, key: &str) -> Vec<Name> {
    let present = node.members(key).filter(|(_, entry)| !matches!(entry.value, Value::Removal { .. }));
    present.map(|(name, _)| name.clone()).collect()
}

/// The value at `path` of a resolved scenario, or else of an entry of its `catalogue`.
pub fn value_at(path: &str, resolved: toml::Table, catalogue: &Catalogue) -> Option<toml::Value> {
    let setting = Setting::new(path, "");
    let keys: Vec<String> = setting.parts().into_iter().map(|(part, _)| canonical(part)).collect();
    let entry = |section, name: &str| Some(toml::Value::Table(catalogue.table(section, &Name::new(name))?));
    // What the path has led to, then the same in the class or the character that it is based on.
    let (mut layers, rest) = match (Section::from_word(keys.first()?), setting.parts().get(1)) {
        (Some(section), Some((name, _))) => (vec![entry(section, name)?], &keys[2..]),
        _ => (vec![resolved.into()], &keys[..]),
    };
    for (index, key) in rest.iter().enumerate() {
        let own = layers.first()?.as_table()?;
        let bases = [("class", Section::Classes), ("base", Section::Characters)];
        let base = bases.into_iter().find_map(|(key, section)| entry(section, own.get(key)?.as_str()?));
        let field =
            |layer: &toml::Value| Some(layer.as_table()?.iter().find(|(name, _)| canonical(name) == *key)?.1.clone());
        layers = layers.iter().chain(&base).filter_map(field).collect();
        // A skill, a talent or a quality without ranks is not written out.
        let is_talent = rest.iter().nth_back(1).is_some_and(|it| it == "talents") && index + 2 >= rest.len();
        let is_talent = is_talent && rest.last().is_some_and(|it| catalogue.talent(it).is_some());
        if layers.is_empty() && (is_talent || rest[index..].iter().all(|key| has_ranks(key))) {
            return Some(0.into());
        }
    }
    layers.into_iter().next()
}

fn has_ranks(key: &str) -> bool {
    Skill::from_word(key).is_some() || Quality::from_word(key).is_some_and(Quality::is_ranked)
}
