//! The embedded catalogue: its core, which is parsed on first use, and the names of the [`books`] too.

use std::sync::LazyLock;

use super::books;
use super::library::Section;
use crate::rules::Keyword;
use crate::scenario::fault::Faults;
use crate::scenario::format::FILE;
use crate::scenario::format::shape::{Field, Shape};
use crate::scenario::tree::node::Node;
use crate::scenario::tree::parse::parse;
use crate::text::{Name, Place};

/// Where a diagnostic says that a stock entry was written.
pub const STOCK_SOURCE: &str = "the stock catalogue";

const ENTRIES: &str = concat!(
    include_str!("data/weapons.toml"),
    include_str!("data/classes.toml"),
    include_str!("data/characters.toml"),
    include_str!("data/policies.toml"),
);

const DEFAULTS: &str = include_str!("data/defaults.toml");

const ALIASES: &str = include_str!("data/aliases.toml");

/// The core entries, as a tree like a file's. A user's entry of the same name changes one of these.
pub fn entries() -> &'static Node {
    static TREE: LazyLock<Node> = LazyLock::new(|| embedded(ENTRIES, &FILE));
    &TREE
}

/// The core's, and then the books'.
pub fn names(section: Section) -> impl Iterator<Item = &'static Name> {
    titled(section).map(|(name, _)| name)
}

/// The entry that has this name, or else that people call so.
pub fn find(section: Section, name: &Name) -> Option<(&'static Name, &'static Node)> {
    let named = |name| entries().member(section.word(), name).or_else(|| books::entry(section, name));
    named(name).or_else(|| {
        let wanted = letters_and_digits(name.as_str());
        named(spellings(section).find(|(_, spellings)| is_among(&wanted, spellings))?.0)
    })
}

/// The entries in whose spellings each word of `text` begins a word. One that is spelt just so comes first.
pub fn search(section: Section, text: &str) -> Vec<&'static Name> {
    let words: Vec<String> = text.split_whitespace().map(letters_and_digits).collect();
    let whole = words.concat();
    let has = |spelling: &str, word: &String| {
        let starts = spelling.match_indices(|c: char| !c.is_alphanumeric()).map(|(at, _)| at);
        starts.chain([0]).any(|at| letters_and_digits(&spelling[at..]).starts_with(word))
    };
    let has_words = |spellings: &[&str]| words.iter().all(|word| spellings.iter().any(|it| has(it, word)));
    let mut found: Vec<_> = spellings(section).filter(|(_, it)| !whole.is_empty() && has_words(it)).collect();
    found.sort_by_key(|(_, spellings)| !is_among(&whole, spellings));
    found.into_iter().map(|(name, _)| name).collect()
}

fn is_among(wanted: &str, spellings: &[&str]) -> bool {
    spellings.iter().any(|spelling| letters_and_digits(spelling) == wanted)
}

fn titled(section: Section) -> impl Iterator<Item = (&'static Name, Option<&'static str>)> {
    entries().members(section.word()).map(|(name, entry)| (name, entry.text("name"))).chain(books::titled(section))
}

/// Each entry with its name, its title and its aliases.
fn spellings(section: Section) -> impl Iterator<Item = (&'static Name, Vec<&'static str>)> {
    static TREE: LazyLock<Node> = LazyLock::new(|| {
        let field = |&key| Field { key, shape: Shape::Text.list().named("aliases", usize::MAX), about: "" };
        embedded(ALIASES, &Shape::record(Section::words().iter().map(field)))
    });
    titled(section).map(move |(name, title)| {
        let aliases = TREE.member(section.word(), name).map_or(&[][..], |(_, aliases)| aliases.as_list());
        let all = [name.as_str()].into_iter().chain(title).chain(aliases.iter().filter_map(Node::as_text));
        (name, all.collect())
    })
}

/// So that `TIE/ln`, `tie ln` and `tie-ln` are one name.
fn letters_and_digits(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The list `key` of a policy or of the rules, for those who give none.
pub fn default_list(key: &str) -> &'static [Node] {
    static TREE: LazyLock<Node> = LazyLock::new(|| {
        let lists = ["spend", "threat", "react"].map(|key| Field { key, shape: Shape::Lines, about: "" });
        embedded(DEFAULTS, &Shape::record(lists))
    });
    TREE.get(key).or_else(|| default_policy()?.get(key)).map_or(&[], Node::as_list)
}

/// It stands in for whatever a policy without a script leaves unsaid.
pub fn default_policy() -> Option<&'static Node> {
    entries().member("policies", &Name::new("standard")).map(|(_, policy)| policy)
}

pub fn has_written(node: &Node) -> bool {
    node.place.source.name == STOCK_SOURCE
}

pub fn embedded(text: &str, shape: &Shape) -> Node {
    let mut faults = Faults::default();
    let tree = parse(STOCK_SOURCE, text, shape, &mut faults);
    #[cfg(test)]
    assert_eq!(faults.offered(), 0, "{:?}", faults.or(Some(())));
    tree.unwrap_or_else(|| Node::empty(&Place::whole(STOCK_SOURCE, "")))
}
