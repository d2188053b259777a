//! A file's values, each with its place, and how one layer of them merges over another.

use std::sync::Arc;

use indexmap::IndexMap;

use crate::rules::Keyword;
use crate::scenario::build::sheet::PILOTING;
use crate::text::{Name, Place};

/// A value that fits its [`Shape`](crate::scenario::format::shape::Shape). Cheap to clone.
#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    /// For a table, where its key stands.
    pub place: Place,
}

#[derive(Clone, Debug)]
pub enum Value {
    Flag(bool),
    Whole(i128),
    Number(f64),
    Text(Arc<str>),
    List(Arc<[Node]>),
    Table(Table),
    /// `weapons.NAME = false`, and whether it has met the weapon yet.
    Removal {
        found: bool,
    },
    /// Already reported. It holds its key, so that the key is not reported again as missing.
    Faulty,
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Whole(number.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    /// Kept apart from the entries, since a ship or a metric may be called `base` too.
    pub base: Option<Arc<Node>>,
    /// It replaces what lies below it, instead of merging.
    pub stands_alone: bool,
    pub entries: Arc<IndexMap<Name, Node>>,
}

impl Table {
    pub fn base_name(&self) -> Option<Name> {
        self.base.as_deref().and_then(Node::as_name)
    }

    fn starts_afresh_over(&self, lower: &Self) -> bool {
        self.stands_alone || (self.base.is_some() && self.base_name() != lower.base_name())
    }
}

impl Node {
    pub fn new(value: Value, place: &Place) -> Self {
        Self { value, place: place.clone() }
    }

    pub fn empty(place: &Place) -> Self {
        Self::new(Value::Table(Table::default()), place)
    }

    pub fn based_on(base: &str, place: &Place) -> Self {
        let base = Some(Arc::new(Self::new(Value::Text(base.into()), place)));
        Self::new(Value::Table(Table { base, ..Table::default() }), place)
    }

    /// Merges the entries of `upper` over this table's: tables key by key, and anything else whole.
    pub fn merge(&mut self, upper: &Self) {
        // For a rival these are one figure, so whichever is given last must count.
        if upper.whole::<i32>("strain_threshold").is_some() && self.whole::<i32>("wound_threshold").is_some() {
            self.retain(|key| key != "wound_threshold");
        }
        let Some(table) = self.as_table_mut() else { return };
        // Plain `piloting` stands for both halves of the skill.
        if let Some(ranks) = upper.get("piloting").filter(|ranks| matches!(ranks.value, Value::Whole(_))) {
            let halves =
                Arc::make_mut(&mut table.entries).iter_mut().filter(|(key, _)| PILOTING.contains(&key.as_str()));
            halves.for_each(|(_, half)| *half = ranks.clone());
        }
        for (key, node) in upper.entries() {
            let entries = Arc::make_mut(&mut table.entries);
            entries.entry(key.clone()).and_modify(|lower| lower.cover(node)).or_insert_with(|| node.clone());
        }
    }

    fn cover(&mut self, upper: &Self) {
        match (&self.value, &upper.value) {
            (Value::Table(lower), Value::Table(table)) if !table.starts_afresh_over(lower) => self.merge(upper),
            // Turning a house rule on keeps the numbers that it was given.
            (Value::Table(_), Value::Flag(true)) | (Value::Removal { .. }, Value::Removal { .. }) => {}
            (_, Value::Removal { .. }) => *self = Self::new(Value::Removal { found: true }, &upper.place),
            (Value::Removal { .. }, Value::Table(table)) => {
                *self = Self::new(Value::Table(Table { stands_alone: true, ..table.clone() }), &upper.place);
            }
            _ => *self = upper.clone(),
        }
    }

    pub fn is_faulty(&self) -> bool {
        matches!(self.value, Value::Faulty)
    }

    pub fn as_table(&self) -> Option<&Table> {
        if let Value::Table(table) = &self.value { Some(table) } else { None }
    }

    pub fn as_table_mut(&mut self) -> Option<&mut Table> {
        if let Value::Table(table) = &mut self.value { Some(table) } else { None }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn as_name(&self) -> Option<Name> {
        self.as_text().map(Name::new)
    }

    pub fn as_keyword<K: Keyword>(&self) -> Option<K> {
        self.as_text().and_then(K::from_word)
    }

    pub fn as_list(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    pub fn entries(&self) -> impl Iterator<Item = (&Name, &Self)> {
        self.as_table().into_iter().flat_map(|table| table.entries.iter())
    }

    /// The field that the format calls `key`.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().find(|(name, _)| name.as_str() == key).map(|(_, node)| node)
    }

    /// The entries of the table in the field `key`.
    pub fn members(&self, key: &str) -> impl Iterator<Item = (&Name, &Self)> + use<'_> {
        self.get(key).into_iter().flat_map(Self::entries)
    }

    /// One of the [`members`](Self::members), with its name as it was first spelt.
    pub fn member(&self, key: &str, name: &Name) -> Option<(&Name, &Self)> {
        self.get(key)?.as_table()?.entries.get_key_value(name)
    }

    pub fn members_mut(&mut self, key: &str) -> impl Iterator<Item = (&Name, &mut Self)> + use<'_> {
        let field = self.as_table_mut().and_then(|table| Arc::make_mut(&mut table.entries).get_mut(&Name::new(key)));
        field.and_then(Self::as_table_mut).into_iter().flat_map(|table| Arc::make_mut(&mut table.entries).iter_mut())
    }

    pub fn entries_mut(&mut self) -> impl Iterator<Item = (&Name, &mut Self)> {
        self.as_table_mut().into_iter().flat_map(|table| Arc::make_mut(&mut table.entries).iter_mut())
    }

    /// Gives the field `key` this value.
    pub fn put(&mut self, key: &str, node: Self) {
        if let Some(table) = self.as_table_mut() {
            Arc::make_mut(&mut table.entries).insert(Name::new(key), node);
        }
    }

    pub fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        if let Some(table) = self.as_table_mut() {
            Arc::make_mut(&mut table.entries).retain(|key, _| keep(key.as_str()));
        }
    }

    /// Where the field `key` stands, or failing that the table.
    pub fn place_of(&self, key: &str) -> &Place {
        &self.get(key).unwrap_or(self).place
    }

    pub fn whole<T: TryFrom<i128>>(&self, key: &str) -> Option<T> {
        if let Value::Whole(number) = self.get(key)?.value { number.try_into().ok() } else { None }
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        if let Value::Flag(flag) = self.get(key)?.value { Some(flag) } else { None }
    }

    /// A number of ranks, for which `true` is 1.
    pub fn ranks(&self, key: &str) -> u8 {
        self.whole(key).or_else(|| self.flag(key).map(u8::from)).unwrap_or(0)
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_text()
    }

    pub fn keyword<K: Keyword>(&self, key: &str) -> Option<K> {
        self.get(key)?.as_keyword()
    }

    pub fn list(&self, key: &str) -> &[Self] {
        self.get(key).map_or(&[], Self::as_list)
    }
}
