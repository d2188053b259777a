//! JSON, as a tree of fields: one document, or one on each line.

use std::fmt;

use serde::de::{Deserialize, DeserializeOwned, Deserializer, MapAccess, SeqAccess, Visitor};

use super::tree::Node;
use super::words::plain;
use crate::import::fault::Fault;
use crate::import::limits;

/// BBCode and Markdown links begin with `[` too.
pub fn looks_like(text: &str) -> bool {
    let mut marks = text.lines().filter(|line| !is_comment(line)).flat_map(str::chars).filter(|c| !c.is_whitespace());
    matches!((marks.next(), marks.next()), (Some('{'), _) | (Some('['), Some('{' | '[' | ']') | None))
}

/// JSON has no comments, but files that are kept by hand do.
fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with("//") || line.trim_start().starts_with('#')
}

pub fn without_comments(text: &str) -> String {
    text.lines().flat_map(|line| [if is_comment(line) { "" } else { line }, "\n"]).collect()
}

/// Its lines and their numbers, if it has a document on each, as Foundry's older packs do.
pub fn documents_by_line(text: &str) -> Option<Vec<(usize, &str)>> {
    let lines = || (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let is_whole = |(_, line): (usize, &str)| line.starts_with('{') && line.trim_end().ends_with('}');
    let is_pack = lines().nth(1).is_some() && lines().take(2).any(is_whole) && text.trim_start().starts_with('{');
    is_pack.then(|| lines().take(limits::LINES + 1).collect())
}

/// The document, or its items if it is a list.
pub fn parse(text: &str) -> Result<Vec<Node>, Fault> {
    parse_as(text).map(|Values(values)| values)
}

pub fn parse_as<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    check_size(text)?;
    // Curly quotes belong in a name, so they are straightened only in a file that cannot be read with them.
    serde_json::from_str(text).or_else(|error| {
        let straightened = plain(text);
        check_size(&straightened)?;
        serde_json::from_str(&straightened).map_err(|_| error.into())
    })
}

/// Counted before parsing, since a parsed value takes some forty times the room of a short one's text.
fn check_size(text: &str) -> Result<(), Fault> {
    let (mut values, mut depth, mut in_string) = (0, 0_usize, false);
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' if in_string => drop(bytes.next()),
            _ if in_string => {}
            b',' | b':' => values += 1,
            b'[' | b'{' => (values, depth) = (values + 1, depth + 1),
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > limits::NESTING {
            return Err(Fault::TooDeep);
        }
        if values > limits::VALUES {
            return Err(Fault::TooMany(limits::VALUES, "keys and values"));
        }
    }
    Ok(())
}

/// Read without `serde_json::Value`, which keeps only the last of two fields that have one name.
struct Values(Vec<Node>);

impl Values {
    fn text<E>(text: impl ToString) -> Result<Self, E> {
        Ok(Self(vec![Node::new(&text.to_string(), Vec::new())]))
    }
}

impl<'de> Deserialize<'de> for Values {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Values {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any JSON value")
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Self::text("")
    }

    fn visit_bool<E>(self, value: bool) -> Result<Self, E> {
        Self::text(value)
    }

    fn visit_i64<E>(self, value: i64) -> Result<Self, E> {
        Self::text(value)
    }

    fn visit_u64<E>(self, value: u64) -> Result<Self, E> {
        Self::text(value)
    }

    fn visit_f64<E>(self, value: f64) -> Result<Self, E> {
        Self::text(value)
    }

    fn visit_str<E>(self, value: &str) -> Result<Self, E> {
        Self::text(value)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(Self(items)) = list.next_element()? {
            self.0.extend(items);
        }
        if self.0.is_empty() { Self::text("") } else { Ok(self) }
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some((name, Self(values))) = object.next_entry::<String, _>()? {
            self.0.extend(Node::named(&name, values));
        }
        Ok(Self(vec![Node::new("", self.0)]))
    }
}
