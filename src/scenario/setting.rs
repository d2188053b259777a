//! One change to a scenario from outside its file: `PATH=VALUE`.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::check::{canonical, check};
use super::fault::{Faults, Problem};
use super::format::FILE;
use super::library::{Library, Section};
use super::node::{Node, Value};
use crate::rules::Keyword;
use crate::text::{Name, Place, plain_char};

/// No path of the format has as many parts.
const MAX_PARTS: usize = 12;

/// A value for the key at a TOML path, such as `ships.gold.armor=4`.
///
/// The value is read as TOML, or failing that as a string, so that names need no quotes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    path: String,
    value: String,
}

/// The text of a [`Setting`] is not `PATH=VALUE`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected PATH=VALUE, such as `ships.gold.armor=4`")]
#[non_exhaustive]
pub struct ParseSettingError;

impl FromStr for Setting {
    type Err = ParseSettingError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (path, value) =
            text.split_once('=').filter(|(path, _)| !path.trim().is_empty()).ok_or(ParseSettingError)?;
        Ok(Self::new(path, value))
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.path, self.value)
    }
}

impl Setting {
    /// The path and the value are checked when the setting is applied to a scenario.
    pub fn new(path: impl AsRef<str>, value: impl fmt::Display) -> Self {
        Self { path: path.as_ref().trim().to_owned(), value: value.to_string().trim().to_owned() }
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn value(&self) -> &str {
        &self.value
    }

    /// The layer that makes this change to `tree`.
    pub(super) fn layer(&self, tree: &Node, faults: &mut Faults) -> Option<Node> {
        let whole = Place::whole("setting", self.to_string());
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
        let DeValue::Table(table) = value.into_inner() else { return None };

        let before = faults.offered();
        let parts: Vec<_> = parts.into_iter().map(|(part, span)| (Name::new(part), whole.at(span))).collect();
        // A table given whole may add the entry that the path ends in.
        check_names(&parts[..parts.len() - usize::from(spelt_out && parts.len() > 1)], tree, faults);
        let layer = check(table, &FILE, &whole, faults);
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
    let mut library = Library::new(tree, &mut aside);
    let (what, known, entry): (_, Vec<Name>, _) = match (key.as_str(), Section::from_word(&key)) {
        (_, Some(section)) => {
            (section.singular(), library.names(section).cloned().collect(), library.entry(section, name, place))
        }
        ("ships", _) => {
            ("ship", names(tree, &key), tree.member(&key, name).and_then(|(_, ship)| library.flatten_ship(ship)))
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
    let known = names(&entry, inner);
    if !known.contains(name) {
        faults.unknown(what, name.as_str(), place, known);
    }
}

fn names(node: &Node, key: &str) -> Vec<Name> {
    let present = node.members(key).filter(|(_, entry)| !matches!(entry.value, Value::Removal { .. }));
    present.map(|(name, _)| name.clone()).collect()
}
