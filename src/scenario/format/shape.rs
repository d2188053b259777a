//! The terms in which the [`format`](super) is declared.

use std::ops::RangeInclusive;

use crate::rules::Keyword;
use crate::scenario::tree::node::{Node, Value};

#[derive(Clone, Debug)]
pub enum Shape {
    Flag,
    Whole {
        min: i128,
        max: i128,
    },
    /// Such a number, or text that stands for one.
    Amount {
        min: i128,
        max: i128,
    },
    /// A number of ranks, or `true` for one.
    Ranks,
    /// A number of ranks, or `true` for one, by talent; or a list of names, as a sheet has them.
    Talents,
    Number,
    Text,
    Name,
    Word(&'static [&'static str]),
    /// One of these, or any other text.
    WordOrText(&'static [&'static str]),
    /// A multi-line string, or a list of lines.
    Lines,
    /// A single item stands for a list of one.
    List(Box<Shape>),
    /// A keyword or a name, or a list of names.
    Target,
    /// `false` takes away what a lower layer gave.
    OrFalse(Box<Shape>),
    /// One of these words may stand in place of the table, and is then its `base`.
    OrBase(&'static [&'static str], Box<Shape>),
    /// A number, or `true` for all there is.
    WholeOrAll,
    /// The path of a scenario, or the scenario itself.
    Sortie,
    Table(TableShape),
    /// `true`, `false`, a word, or a table of the rule's params, which has that word as its `mode`.
    HouseRule,
    /// A table whose keys are the user's names.
    Named {
        what: &'static str,
        most: usize,
        each: Box<Shape>,
    },
}

/// A table with fixed keys.
#[derive(Clone, Debug)]
pub struct TableShape {
    /// What an unknown key would be: "key", or "talent".
    pub noun: &'static str,
    pub fields: Vec<Field>,
    /// The field that a lone value is short for, as `"veteran"` is for `{ base = "veteran" }`.
    pub shorthand: Option<&'static str>,
    /// A character's table also takes a table of `skills`, and the lines of a sheet that no fight reads.
    pub is_sheet: bool,
    /// The shape of any other key, which the table's reader must check.
    pub others: Option<Box<Shape>>,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub key: &'static str,
    pub shape: Shape,
    pub about: &'static str,
    pub default: Option<Value>,
}

impl Field {
    /// With this value for a table that gives none.
    pub fn or(self, default: impl Into<Value>) -> Self {
        Self { default: Some(default.into()), ..self }
    }
}

impl TableShape {
    pub fn new(fields: impl IntoIterator<Item = Field>) -> Self {
        Self { noun: "key", fields: fields.into_iter().collect(), shorthand: None, is_sheet: false, others: None }
    }

    pub fn shape(&self) -> Shape {
        Shape::Table(self.clone())
    }

    pub fn short_for(self, key: &'static str) -> Shape {
        Shape::Table(Self { shorthand: Some(key), ..self })
    }

    pub fn field(&self, key: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.key == key)
    }

    pub fn keys(&self) -> impl Iterator<Item = &'static str> {
        self.fields.iter().map(|field| field.key)
    }

    /// The values that `table` has for `key`: its own, and then the default, which also stands in for a faulty one.
    fn values<'n>(&'n self, table: &'n Node, key: &str) -> impl Iterator<Item = &'n Value> {
        let default = self.field(key).and_then(|field| field.default.as_ref());
        debug_assert!(default.is_some(), "`{key}` has no default");
        table.get(key).map(|node| &node.value).into_iter().chain(default)
    }

    /// For a key that has a default.
    pub fn whole<T: TryFrom<i128> + Default>(&self, table: &Node, key: &str) -> T {
        let whole = |it: &Value| if let Value::Whole(number) = *it { number.try_into().ok() } else { None };
        self.values(table, key).find_map(whole).unwrap_or_default()
    }

    /// The same.
    pub fn text<'n>(&'n self, table: &'n Node, key: &str) -> &'n str {
        let text = |it: &'n Value| if let Value::Text(text) = it { Some(&**text) } else { None };
        self.values(table, key).find_map(text).unwrap_or_default()
    }
}

impl Shape {
    pub fn whole(min: i128, max: i128) -> Self {
        Self::Whole { min, max }
    }

    pub fn amount(min: i128, max: i128) -> Self {
        Self::Amount { min, max }
    }

    pub fn within(limits: RangeInclusive<i64>) -> Self {
        Self::whole((*limits.start()).into(), (*limits.end()).into())
    }

    pub fn word<K: Keyword>() -> Self {
        Self::Word(K::words())
    }

    pub fn table(fields: impl IntoIterator<Item = Field>) -> Self {
        Self::Table(TableShape::new(fields))
    }

    pub fn field(&self, key: &str) -> Option<&Field> {
        if let Self::Table(record) = self { record.field(key) } else { None }
    }

    pub fn list(self) -> Self {
        Self::List(Box::new(self))
    }

    pub fn or_false(self) -> Self {
        Self::OrFalse(Box::new(self))
    }

    pub fn named(self, what: &'static str, most: usize) -> Self {
        Self::Named { what, most, each: Box::new(self) }
    }

    /// Completes "expected ...".
    pub fn description(&self) -> &'static str {
        match self {
            Self::Flag => "`true` or `false`",
            Self::Whole { .. } => "a whole number",
            Self::Amount { .. } => "a whole number, or text in quotes",
            Self::Ranks => "a number of ranks, or `true`",
            Self::Talents => "a table of ranks, or a list of talents",
            Self::WholeOrAll => "a whole number, or `true` for all",
            Self::Sortie => "a path in quotes",
            Self::Number => "a number",
            Self::Text | Self::WordOrText(_) => "text in quotes",
            Self::Name => "a name in quotes",
            Self::Word(_) => "a word in quotes",
            Self::Lines => "a string or a list of lines",
            Self::List(_) => "a list",
            Self::Target => "a word or a list of ships",
            Self::OrFalse(shape) | Self::OrBase(_, shape) => shape.description(),
            Self::Table(TableShape { shorthand: Some("mode"), .. }) => "a word in quotes, or a table",
            Self::Table(TableShape { shorthand: Some(_), .. }) => "a name in quotes, or a table",
            Self::Table(_) | Self::Named { .. } => "a table",
            Self::HouseRule => "`true`, `false`, a word or a table",
        }
    }
}
