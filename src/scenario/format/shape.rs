//! The terms in which the [`format`](super) is declared.

use std::ops::RangeInclusive;

use crate::rules::Keyword;

#[derive(Clone, Debug)]
pub enum Shape {
    Flag,
    Whole {
        min: i128,
        max: i128,
    },
    /// A number of ranks, or `true` for one, by talent; or a list of names, as a sheet has them.
    Talents,
    Number,
    Text,
    Name,
    Word(&'static [&'static str]),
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
    Record(Record),
    /// `true`, `false`, or a table of the rule's numbers.
    Switch(Record),
    /// A table whose keys are the user's names.
    Named {
        what: &'static str,
        most: usize,
        each: Box<Shape>,
    },
}

/// A table with fixed keys.
#[derive(Clone, Debug)]
pub struct Record {
    /// What an unknown key would be: "key", or "talent".
    pub noun: &'static str,
    pub fields: Vec<Field>,
    /// The field that a lone value is short for, as `"veteran"` is for `{ base = "veteran" }`.
    pub shorthand: Option<&'static str>,
    /// A character's table also takes a table of `skills`, and the lines of a sheet that no fight reads.
    pub is_sheet: bool,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub key: &'static str,
    pub shape: Shape,
    pub about: &'static str,
}

impl Record {
    pub fn new(fields: impl IntoIterator<Item = Field>) -> Self {
        Self { noun: "key", fields: fields.into_iter().collect(), shorthand: None, is_sheet: false }
    }

    pub fn short_for(self, key: &'static str) -> Shape {
        Shape::Record(Self { shorthand: Some(key), ..self })
    }

    pub fn field(&self, key: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.key == key)
    }
}

impl Shape {
    pub fn whole(min: i128, max: i128) -> Self {
        Self::Whole { min, max }
    }

    pub fn within(limits: RangeInclusive<i64>) -> Self {
        Self::whole((*limits.start()).into(), (*limits.end()).into())
    }

    pub fn word<K: Keyword>() -> Self {
        Self::Word(K::words())
    }

    pub fn record(fields: impl IntoIterator<Item = Field>) -> Self {
        Self::Record(Record::new(fields))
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
            Self::Talents => "a table of ranks, or a list of talents",
            Self::WholeOrAll => "a whole number, or `true` for all",
            Self::Sortie => "a path in quotes",
            Self::Number => "a number",
            Self::Text => "text in quotes",
            Self::Name => "a name in quotes",
            Self::Word(_) => "a word in quotes",
            Self::Lines => "a string or a list of lines",
            Self::List(_) => "a list",
            Self::Target => "a word or a list of ships",
            Self::OrFalse(shape) | Self::OrBase(_, shape) => shape.description(),
            Self::Record(Record { shorthand: Some("mode"), .. }) => "a word in quotes, or a table",
            Self::Record(Record { shorthand: Some(_), .. }) => "a name in quotes, or a table",
            Self::Record(_) | Self::Named { .. } => "a table",
            Self::Switch(_) => "`true`, `false` or a table",
        }
    }
}
