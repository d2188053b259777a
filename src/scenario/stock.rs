//! The embedded catalogue, parsed on first use.

use std::sync::LazyLock;

use super::fault::Faults;
use super::format::FILE;
use super::node::Node;
use super::parse::parse;
use super::shape::{Field, Shape};
use crate::text::Place;

const NAME: &str = "the stock catalogue";

const ENTRIES: &str = concat!(
    include_str!("catalogue/weapons.toml"),
    include_str!("catalogue/classes.toml"),
    include_str!("catalogue/characters.toml"),
    include_str!("catalogue/policies.toml"),
);

const DEFAULTS: &str = include_str!("catalogue/defaults.toml");

/// A tree like a file's, with classes, weapons, characters and policies.
pub fn entries() -> &'static Node {
    static TREE: LazyLock<Node> = LazyLock::new(|| embedded(ENTRIES, &FILE));
    &TREE
}

/// The list `key` of a policy or of the rules, for those who give none.
pub fn default_list(key: &str) -> &'static [Node] {
    static TREE: LazyLock<Node> = LazyLock::new(|| {
        let lists = ["spend", "threat", "react"].map(|key| Field { key, shape: Shape::Lines, about: "" });
        embedded(DEFAULTS, &Shape::record(lists))
    });
    let standard = entries().members("policies").find(|(name, _)| name.as_str() == "standard");
    TREE.get(key).or_else(|| standard?.1.get(key)).map_or(&[], Node::as_list)
}

/// Whether `lines` are, word for word, a stock list called `key`. Going by the words and not by where they were
/// read keeps a list stock when it is written out and read back.
pub fn is_stock_list<'l>(key: &str, lines: impl Iterator<Item = &'l str> + Clone) -> bool {
    let of_policies = entries().members("policies").map(|(_, policy)| policy.list(key));
    of_policies.chain([default_list(key)]).any(|stock| stock.iter().filter_map(Node::as_text).eq(lines.clone()))
}

fn embedded(text: &str, shape: &Shape) -> Node {
    let mut faults = Faults::default();
    let tree = parse(NAME, text, shape, &mut faults);
    debug_assert_eq!(faults.offered(), 0, "{:?}", faults.or(Some(())));
    tree.unwrap_or_else(|| Node::empty(&Place::whole(NAME, "")))
}
