//! Looks up catalogue entries, in the user's files and then the stock catalogue.

use std::collections::HashMap;
use std::sync::Arc;

use super::stock;
use crate::rules::{Characteristic, Figure, Keyword, keywords};
use crate::scenario::build::sorties;
use crate::scenario::fault::{Faults, Problem};
use crate::scenario::format::CLASS_FIGURES;
use crate::scenario::format::limits;
use crate::scenario::tree::node::{Node, Table};
use crate::text::{Diagnostic, Name, Place, closest, hint, quoted_list};

/// The most names that a hint offers.
const SUGGESTIONS: usize = 5;

keywords! {
    /// The kinds of catalogue entry, named as their tables are.
    #[derive(Hash, strum::EnumCount)]
    pub enum Section { Classes, Weapons, Characters, Policies, Talents, Attachments, Qualities, HouseRules, Hazards }
}

impl Section {
    /// Those whose entries are special rules.
    pub const OF_RULES: [Self; 5] =
        [Self::Talents, Self::Attachments, Self::Qualities, Self::HouseRules, Self::Hazards];

    pub fn singular(self) -> &'static str {
        match self {
            Self::Classes => "class",
            Self::Weapons => "weapon",
            Self::Characters => "character",
            Self::Policies => "policy",
            Self::Talents => "talent",
            Self::Attachments => "attachment",
            Self::Qualities => "quality",
            Self::HouseRules => "house rule",
            Self::Hazards => "hazard",
        }
    }

    /// Whether `entry` reads as a whole new definition, not as a change to one of the same name.
    fn is_complete(self, entry: &Node) -> bool {
        let given = |key: &&str| entry.get(key).is_some();
        match self {
            Self::Classes => CLASS_FIGURES.iter().all(given),
            Self::Characters => given(&"tier") && Characteristic::words().iter().all(given),
            Self::Weapons | Self::Policies => false,
            _ => ["on", "against", "takes", "when"].iter().any(given),
        }
    }
}

/// Merges `layer` over `tree`. A complete entry replaces its namesake if it `may_stand_alone`.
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

/// Merges a variant or a setting over `tree`, and over the sorties that follow it.
pub fn amend(tree: &mut Node, change: &Node) {
    let before = tree.clone();
    let is_rule = |section| Section::OF_RULES.contains(&section);
    overlay(tree, change, |section, name| !is_rule(section) && before.member(section.word(), name).is_none());
    if let Some(mut next) = tree.get("then").filter(|next| next.as_table().is_some()).cloned() {
        let part = sorties::shared_part(change, &before, &next);
        amend(&mut next, &part);
        tree.put("then", next);
    }
}

pub struct Lookup<'l> {
    pub tree: &'l Node,
    pub faults: &'l mut Faults,
    /// Entries with their bases merged in, and the number of those; `None` for one whose fault has been reported.
    flattened: HashMap<(Section, Name), (Option<Node>, usize)>,
    /// The entries whose bases are being followed.
    chain: Vec<Name>,
    /// How much policy text has been read.
    pub policy_bytes: usize,
    pub moves_by_bands: bool,
}

impl<'l> Lookup<'l> {
    pub fn new(tree: &'l Node, faults: &'l mut Faults) -> Self {
        Self { tree, faults, flattened: HashMap::new(), chain: Vec::new(), policy_bytes: 0, moves_by_bands: false }
    }

    /// The user's entries, then the stock ones.
    pub fn names(&self, section: Section) -> impl Iterator<Item = &'l Name> + use<'l> {
        let (tree, key) = (self.tree, section.word());
        let stock = stock::names(section).filter(move |name| tree.member(key, name).is_none());
        tree.members(key).map(|(name, _)| name).chain(stock.map(|name| -> &Name { name }))
    }

    /// The name of the entry that `name` stands for, as the entry spells it.
    pub fn spelling(&self, section: Section, name: &Name) -> Option<&'l Name> {
        let own = |name| Some(self.tree.member(section.word(), name)?.0);
        own(name).or_else(|| stock::find(section, name).map(|(stock, _)| own(stock).unwrap_or(stock)))
    }

    /// What to say of a name that no entry has.
    pub fn hint(tree: &Node, section: Section, name: &Name) -> Option<String> {
        let own = tree.members(section.word()).map(|(name, _)| name);
        let found = stock::search(section, name.as_str());
        let nearest = match closest(name.as_str(), own) {
            Some(own) => Some(own),
            None if found.len() > SUGGESTIONS => {
                let (count, first) = (found.len(), quoted_list(&found[..SUGGESTIONS]));
                return Some(format!("`dogfight list --find` shows {count} with that in their names, such as {first}"));
            }
            None if found.len() > 1 => return Some(format!("did you mean one of {}?", quoted_list(found))),
            None => found.first().copied(),
        };
        let known = Lookup::new(tree, &mut Faults::default()).names(section).cloned().collect::<Vec<_>>();
        let hint = nearest.map(|it| format!("did you mean `{it}`?")).or_else(|| hint(name.as_str(), known));
        hint.or_else(|| match stock::names(section).next() {
            Some(_) => Some(format!("`dogfight list {section}` shows the stock ones")),
            None => Some(format!("`[{section}.{name}]` defines one")),
        })
    }

    /// The entry `name` with its bases merged in. A class's weapons keep theirs, for a ship to merge over.
    pub fn entry(&mut self, section: Section, name: &Name, named_at: &Place) -> Option<Node> {
        let name = self.spelling(section, name).unwrap_or(name);
        let key = (section, name.clone());
        if let Some((known, bases)) = self.flattened.get(&key) {
            // Its bases count just as if they had to be followed again, or the order of the tables would matter.
            let (known, bases) = (known.clone()?, self.chain.len() + bases);
            return self.faults.within(bases, limits::BASE_DEPTH, "bases in a chain", named_at).then_some(known);
        }
        if let Some(first) = self.chain.iter().position(|link| link == name) {
            let names = self.chain[first..].iter().chain([name]).map(Name::to_string).collect();
            self.faults.add(Problem::Cycle { what: "bases", names }, named_at);
            return None;
        }
        let Some(definition) = self.definition(section, name) else {
            // A table that could not be read may well have held it.
            if !self.tree.get(section.word()).is_some_and(Node::is_faulty) {
                self.faults.unknown_entry(self.tree, section, name, named_at);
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
        let base = definition.as_table().and_then(Table::base_name);
        let base = base.and_then(|base| self.flattened.get(&(section, self.spelling(section, &base)?.clone())));
        self.flattened.insert(key, (flat.clone(), base.map_or(0, |(_, bases)| bases + 1)));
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
        // Under an alias, an entry changes the stock one only if it names that as its base.
        let stock = || Some(stock::find(section, name)?.1);
        let Some((_, own)) = self.tree.member(section.word(), name) else { return stock().cloned() };
        let changes_stock = |table: &&Table| {
            !table.stands_alone && table.base_name().map_or(stock::named(section, name).is_some(), |base| base == *name)
        };
        let Some(stock) = own.as_table().filter(changes_stock).and_then(|_| stock()) else { return Some(own.clone()) };
        let mut merged = Node::new(stock.value.clone(), &own.place);
        // Whoever gives an effect to an entry that has none has modelled it.
        merged.retain(|key| key != "modelled" || Figure::all().all(|figure| own.get(figure.word()).is_none()));
        merged.merge(own);
        Some(merged)
    }
}

impl Faults {
    pub fn unknown_entry(&mut self, tree: &Node, section: Section, name: &Name, place: &Place) {
        let fault = Diagnostic::new(Problem::Unknown { what: section.singular(), name: name.to_string() }, place);
        self.push_with(fault, |fault| fault.help(Lookup::hint(tree, section, name)));
    }
}
