//! The built-in entries.

use std::sync::{LazyLock, OnceLock};

use indexmap::IndexMap;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::lookup::Section;
use crate::rules::Keyword;
use crate::scenario::fault::Faults;
use crate::scenario::format::check::check;
use crate::scenario::format::shape::Shape;
use crate::scenario::format::{FILE, field};
use crate::scenario::tree::node::Node;
use crate::scenario::tree::parse::parse;
use crate::text::{Name, Place, squash};

/// Where a diagnostic says that a stock entry was written.
pub const STOCK_SOURCE: &str = "the stock catalogue";

const DEFAULTS: &str = include_str!("data/defaults.toml");

const ALIASES: &str = include_str!("data/aliases.toml");

/// A scenario uses a few of the hundreds, so each is checked against the format only when it is asked for.
struct Entry {
    toml: Spanned<DeValue<'static>>,
    place: Place,
    checked: OnceLock<Node>,
}

/// In the order of the section's file.
fn entries(section: Section) -> &'static IndexMap<Name, Entry> {
    static SECTIONS: [OnceLock<IndexMap<Name, Entry>>; <Section as strum::EnumCount>::COUNT] =
        [const { OnceLock::new() }; _];
    let text = match section {
        Section::Classes => include_str!("data/classes.toml"),
        Section::Weapons => include_str!("data/weapons.toml"),
        Section::Characters => include_str!("data/characters.toml"),
        Section::Policies => include_str!("data/policies.toml"),
        Section::Talents => include_str!("data/talents.toml"),
        Section::Attachments => include_str!("data/attachments.toml"),
        Section::HouseRules => include_str!("data/house_rules.toml"),
        Section::Qualities | Section::Hazards => "",
    };
    SECTIONS[section as usize].get_or_init(|| {
        let file = Place::whole(STOCK_SOURCE, text);
        let table = DeTable::parse(text).ok().and_then(|root| root.into_inner().remove(section.word()));
        let Some(DeValue::Table(table)) = table.map(Spanned::into_inner) else { return IndexMap::new() };
        let entry = |toml, span| Entry { toml, place: file.at(span), checked: OnceLock::new() };
        table.into_iter().map(|(name, toml)| (Name::new(name.get_ref()), entry(toml, name.span()))).collect()
    })
}

pub fn names(section: Section) -> impl Iterator<Item = &'static Name> {
    entries(section).keys()
}

/// The entry that has just this name.
pub fn named(section: Section, name: &Name) -> Option<(&'static Name, &'static Node)> {
    let (name, entry) = entries(section).get_key_value(name)?;
    let Shape::Named { each, .. } = &FILE.field(section.word())?.shape else { return None };
    Some((name, entry.checked.get_or_init(|| faultless(|faults| check(&entry.toml, each, &entry.place, faults)))))
}

/// The entry that has this name, or else that people call so.
pub fn find(section: Section, name: &Name) -> Option<(&'static Name, &'static Node)> {
    named(section, name).or_else(|| {
        let wanted = squash(name.as_str());
        named(section, spellings(section).find(|(_, spellings)| is_among(&wanted, spellings))?.0)
    })
}

/// The entries in whose spellings each word of `text` begins a word. One that is spelt just so comes first.
pub fn search(section: Section, text: &str) -> Vec<&'static Name> {
    let words: Vec<String> = text.split_whitespace().map(squash).collect();
    let whole = words.concat();
    let has = |spelling: &str, word: &String| {
        let starts = spelling.match_indices(|c: char| !c.is_alphanumeric()).map(|(at, _)| at);
        starts.chain([0]).any(|at| squash(&spelling[at..]).starts_with(word))
    };
    let has_words = |spellings: &[&str]| words.iter().all(|word| spellings.iter().any(|it| has(it, word)));
    let mut found: Vec<_> = spellings(section).filter(|(_, it)| !whole.is_empty() && has_words(it)).collect();
    found.sort_by_key(|(_, spellings)| !is_among(&whole, spellings));
    found.into_iter().map(|(name, _)| name).collect()
}

fn is_among(wanted: &str, spellings: &[&str]) -> bool {
    spellings.iter().any(|spelling| squash(spelling) == wanted)
}

/// Each entry with its name, its title and its aliases.
fn spellings(section: Section) -> impl Iterator<Item = (&'static Name, Vec<&'static str>)> {
    static TREE: LazyLock<Node> = LazyLock::new(|| {
        let of_section = |&key| field(key, Shape::Text.list().named("aliases", usize::MAX), "");
        embedded(ALIASES, &Shape::table(Section::words().iter().map(of_section)))
    });
    entries(section).iter().map(move |(name, entry)| {
        let title = entry.toml.get_ref().get("name").and_then(|it| it.get_ref().as_str());
        let aliases = TREE.member(section.word(), name).map_or(&[][..], |(_, aliases)| aliases.as_list());
        let all = [name.as_str()].into_iter().chain(title).chain(aliases.iter().filter_map(Node::as_text));
        (name, all.collect())
    })
}

/// The list `key` of a policy or of the rules, for those who give none.
pub fn default_list(key: &str) -> &'static [Node] {
    static TREE: LazyLock<Node> = LazyLock::new(|| {
        let lists = ["spend", "threat", "react"].map(|key| field(key, Shape::Lines, ""));
        embedded(DEFAULTS, &Shape::table(lists))
    });
    TREE.get(key).or_else(|| default_policy()?.get(key)).map_or(&[], Node::as_list)
}

/// It stands in for whatever a policy without a script leaves unsaid.
pub fn default_policy() -> Option<&'static Node> {
    named(Section::Policies, &Name::new("standard")).map(|(_, policy)| policy)
}

/// These `lines`, unless they are the default script, which Genesys has its own of.
pub fn under_genesys(lines: &[Node]) -> &[Node] {
    let is_default =
        lines.first().zip(default_list("script").first()).is_some_and(|(it, usual)| it.place == usual.place);
    let own = named(Section::Policies, &Name::new("genesys-standard")).filter(|_| is_default);
    own.map_or(lines, |(_, policy)| policy.list("script"))
}

pub fn is_stock(node: &Node) -> bool {
    node.place.source.name == STOCK_SOURCE
}

fn embedded(text: &str, shape: &Shape) -> Node {
    faultless(|faults| parse(STOCK_SOURCE, text, shape, faults)).unwrap_or_else(empty)
}

/// A tree with nothing in it.
pub fn empty() -> Node {
    Node::empty(&Place::whole(STOCK_SOURCE, ""))
}

/// The tests read all of the data, and so find any fault in it.
fn faultless<T>(read: impl FnOnce(&mut Faults) -> T) -> T {
    let mut faults = Faults::default();
    let value = read(&mut faults);
    debug_assert_eq!(faults.offered(), 0, "{:?}", faults.into_result(Some(())));
    value
}
