//! Looks up classes, weapons, characters and policies, in the user's files and then the stock catalogue.

use std::collections::HashMap;
use std::sync::Arc;

use super::fault::{Faults, Problem};
use super::format::CLASS_FIGURES;
use super::node::{Node, Table, Value};
use super::{limits, stock};
use crate::rules::{Characteristic, Keyword, keywords};
use crate::text::{Name, Place};

keywords! {
    /// The kinds of catalogue entry, named as their tables are.
    #[derive(Hash)]
    pub enum Section { Classes, Weapons, Characters, Policies }
}

impl Section {
    pub fn singular(self) -> &'static str {
        match self {
            Self::Classes => "class",
            Self::Weapons => "weapon",
            Self::Characters => "character",
            Self::Policies => "policy",
        }
    }

    /// Whether `entry` reads as a whole new definition, not as a change to one of the same name.
    fn is_complete(self, entry: &Node) -> bool {
        let given = |key: &&str| entry.get(key).is_some();
        match self {
            Self::Classes => CLASS_FIGURES.iter().all(given),
            Self::Characters => given(&"tier") && Characteristic::words().iter().all(given),
            Self::Weapons | Self::Policies => false,
        }
    }
}

/// Merges `layer` over `tree`. A complete class or character replaces its namesake if it `may_stand_alone`.
pub fn overlay(tree: &mut Node, layer: &Node, may_stand_alone: impl Fn(Section, &Name) -> bool) {
    let mut layer = layer.clone();
    for section in Section::all() {
        for (name, entry) in layer.members_mut(section.word()) {
            let complete = section.is_complete(entry);
            let Some(table) = entry.as_table_mut() else { continue };
            table.stands_alone = complete && table.base.is_none() && may_stand_alone(section, name);
            if table.base_name().as_ref() == Some(name) && tree.member(section.word(), name).is_some() {
                table.base = None;
            }
        }
    }
    tree.merge(&layer);
}

/// Merges a variant or a setting over `tree`.
pub fn amend(tree: &mut Node, change: &Node) {
    let before = tree.clone();
    overlay(tree, change, |section, name| before.member(section.word(), name).is_none());
}

pub struct Library<'l> {
    tree: &'l Node,
    pub faults: &'l mut Faults,
    /// Entries with their bases merged in; `None` for one whose fault has been reported.
    flattened: HashMap<(Section, Name), Option<Node>>,
    /// The entries whose bases are being followed.
    chain: Vec<Name>,
    /// How much policy text has been read.
    pub policy_bytes: usize,
}

impl<'l> Library<'l> {
    pub fn new(tree: &'l Node, faults: &'l mut Faults) -> Self {
        Self { tree, faults, flattened: HashMap::new(), chain: Vec::new(), policy_bytes: 0 }
    }

    /// The user's entries, then the stock ones.
    pub fn names(&self, section: Section) -> impl Iterator<Item = &'l Name> + use<'l> {
        let (tree, key) = (self.tree, section.word());
        let stock = stock::entries().members(key).filter(move |(name, _)| tree.member(key, name).is_none());
        tree.members(key).chain(stock).map(|(name, _)| name)
    }

    /// `name` as its entry spells it, if there is one.
    pub fn spelling(&self, section: Section, name: &Name) -> Option<&'l Name> {
        let key = section.word();
        self.tree.member(key, name).or_else(|| stock::entries().member(key, name)).map(|(name, _)| name)
    }

    /// The entry `name` with its bases merged in. A class's weapons keep theirs, for a ship to merge over.
    pub fn entry(&mut self, section: Section, name: &Name, named_at: &Place) -> Option<Node> {
        let key = (section, name.clone());
        if let Some(known) = self.flattened.get(&key) {
            return known.clone();
        }
        if let Some(first) = self.chain.iter().position(|link| link == name) {
            let names = self.chain[first..].iter().chain([name]).map(Name::to_string).collect();
            self.faults.add(Problem::Cycle { what: "bases", names }, named_at);
            return None;
        }
        let Some(definition) = self.definition(section, name) else {
            // A table that could not be read may well have held it.
            if !self.tree.get(section.word()).is_some_and(Node::is_faulty) {
                self.faults.unknown(section.singular(), name.as_str(), named_at, self.names(section));
            }
            return None;
        };
        self.faults.within(self.chain.len(), limits::BASE_DEPTH, "bases in a chain", named_at).then_some(())?;
        self.chain.push(name.clone());
        let mut flat = self.flatten(section, &definition);
        // A ship that is based on a Y-wing is not called one.
        if section == Section::Classes
            && definition.get("name").is_none()
            && let Some(table) = flat.as_mut().and_then(Node::as_table_mut)
        {
            Arc::make_mut(&mut table.entries).shift_remove(&Name::new("name"));
        }
        self.chain.pop();
        self.flattened.insert(key, flat.clone());
        flat
    }

    /// The table `node` merged over its `base`.
    pub fn flatten(&mut self, section: Section, node: &Node) -> Option<Node> {
        match &node.as_table()?.base {
            Some(base) => self.derive(section, base, node),
            None => Some(node.clone()),
        }
    }

    /// The table `node` merged over the entry that `base` names.
    pub fn derive(&mut self, section: Section, base: &Node, node: &Node) -> Option<Node> {
        let mut flat = self.entry(section, &base.as_name()?, &base.place)?;
        flat.merge(node);
        Some(Node { place: node.place.clone(), ..flat })
    }

    /// A ship's entry merged over its class.
    pub fn flatten_ship(&mut self, ship: &Node) -> Option<Node> {
        match ship.get("class") {
            Some(class) => self.derive(Section::Classes, class, ship),
            None => self.flatten(Section::Classes, ship),
        }
    }

    fn definition(&self, section: Section, name: &Name) -> Option<Node> {
        let [own, stock] = [self.tree, stock::entries()].map(|tree| Some(tree.member(section.word(), name)?.1));
        let (Some(own), Some(stock)) = (own, stock) else { return own.or(stock).cloned() };
        let changes_stock =
            |table: &Table| !table.stands_alone && (table.base.is_none() || table.base_name().as_ref() == Some(name));
        match &own.value {
            Value::Table(table) if changes_stock(table) => {
                let mut merged = Node::new(stock.value.clone(), &own.place);
                merged.merge(own);
                Some(merged)
            }
            _ => Some(own.clone()),
        }
    }
}
