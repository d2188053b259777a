//! JSON documents, and packs of one document a line, handed on to the reader that knows their shape.

use serde_json::Value;

use super::words::{is_yes, plain};
use crate::import::fault::Fault;
use crate::import::foundry::actor as foundry;
use crate::import::limits;
use crate::import::sheets::record::Records;
use crate::import::sheets::stat::is_name_label;
use crate::import::table::adversaries;
use crate::import::table::flat_json;

/// A value that may be absent, whose keys ignore letter case and whose numbers may be in quotes.
#[derive(Clone, Copy)]
pub struct Json<'a>(&'a Value);

impl<'a> Json<'a> {
    const ABSENT: Json<'static> = Json(&Value::Null);

    /// By a path such as `stats.speed.max`.
    pub fn at(self, path: &str) -> Self {
        path.split('.').fold(self, |json, key| {
            let found = json.entries().find(|(name, _)| name.trim().eq_ignore_ascii_case(key));
            found.map_or(Json::ABSENT, |(_, value)| value)
        })
    }

    pub fn or(self, other: Self) -> Self {
        if self.is_absent() { other } else { self }
    }

    pub fn is_absent(self) -> bool {
        self.0.is_null()
    }

    pub fn is_object(self) -> bool {
        self.0.is_object()
    }

    pub fn is_true(self) -> bool {
        is_yes(&self.text())
    }

    /// Empty if it is absent.
    pub fn text(self) -> String {
        match self.0 {
            Value::Null => String::new(),
            Value::String(text) => text.trim().to_owned(),
            Value::Number(_) | Value::Bool(_) => self.0.to_string(),
            Value::Array(_) => "[...]".to_owned(),
            Value::Object(_) => "{...}".to_owned(),
        }
    }

    pub fn entries(self) -> impl Iterator<Item = (&'a str, Self)> {
        self.0.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), Self(value)))
    }

    /// A list's items but for nulls. Anything else is a list of itself.
    pub fn items(self) -> impl Iterator<Item = Self> {
        let items = self.0.as_array().map_or(std::slice::from_ref(self.0), Vec::as_slice);
        items.iter().map(Self).filter(|item| !item.is_absent())
    }
}

/// BBCode and Markdown links begin with `[` too.
pub fn looks_like(text: &str) -> bool {
    let mut marks = text.lines().filter(|line| !is_comment(line)).flat_map(str::chars).filter(|c| !c.is_whitespace());
    matches!((marks.next(), marks.next()), (Some('{'), _) | (Some('['), Some('{' | '[' | ']') | None))
}

/// JSON has no comments, but files that are kept by hand do.
fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with("//") || line.trim_start().starts_with('#')
}

pub fn read(text: &str, records: &mut Records) -> Result<(), Fault> {
    let text = &text.lines().flat_map(|line| [if is_comment(line) { "" } else { line }, "\n"]).collect::<String>();
    let lines = || (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let is_whole = |line: &str| line.starts_with('{') && line.trim_end().ends_with('}');
    if lines().nth(1).is_some() && lines().take(2).any(|(_, line)| is_whole(line)) && text.trim_start().starts_with('{')
    {
        return read_pack(lines().take(limits::ENTRIES + 1).collect(), records);
    }
    let mut document = parse(text)?;
    name_by_keys(&mut document);
    let whole = Json(&document);
    // Lists may come wrapped in an object, as in `{"fighters": [...], "freighters": [...]}`.
    let wrapped = whole.entries().map(|(_, list)| list).filter(|_| reader_for(whole).is_none());
    let lists = [whole].into_iter().chain(wrapped).filter(|list| list.items().any(|item| reader_for(item).is_some()));
    lists.flat_map(Json::items).try_for_each(|item| read_entry(None, item, records))
}

/// In `{"Knot": {...}, "Dunlin": {...}}`, an entry that has no name of its own takes its key.
fn name_by_keys(document: &mut Value) {
    if reader_for(Json(document)).is_some() {
        return;
    }
    for (key, entry) in document.as_object_mut().into_iter().flatten().filter(|(key, _)| !is_name_label(key)) {
        let is_nameless = reader_for(Json(entry)).is_some() && !Json(entry).entries().any(|(it, _)| is_name_label(it));
        if let Some(entry) = entry.as_object_mut().filter(|_| is_nameless) {
            entry.insert("name".to_owned(), key.as_str().into());
        }
    }
}

/// Foundry only ever appends to a pack, so the last line that has an `_id` is that actor's present state.
fn read_pack(lines: Vec<(usize, &str)>, records: &mut Records) -> Result<(), Fault> {
    if lines.len() > limits::ENTRIES {
        return Err(Fault::TooMany(limits::ENTRIES, "lines"));
    }
    let start = records.found.len();
    let mut ids = std::collections::HashSet::new();
    for (number, line) in lines.into_iter().rev() {
        match parse(line) {
            Ok(document) => {
                let actor = Json(&document);
                let id = actor.at("_id").text();
                if (id.is_empty() || ids.insert(id)) && reader_for(actor).is_some() {
                    read_entry(Some(number), actor, records)?;
                }
            }
            Err(fault) => records.refuse(Some(number), "", fault)?,
        }
    }
    records.found[start..].reverse();
    Ok(())
}

type Reader = fn(Option<usize>, Json, &mut Records) -> Result<(), Fault>;

fn reader_for(entry: Json) -> Option<Reader> {
    if foundry::is_actor(entry) {
        Some(foundry::read)
    } else if adversaries::is_entry(entry) {
        Some(adversaries::read)
    } else if flat_json::is_entry(entry) {
        Some(flat_json::read)
    } else {
        None
    }
}

fn read_entry(line: Option<usize>, entry: Json, records: &mut Records) -> Result<(), Fault> {
    match reader_for(entry) {
        Some(read) => read(line, entry, records),
        None => records.refuse(line, &entry.at("name").text(), Fault::NotAnEntry),
    }
}

pub fn parse(text: &str) -> Result<Value, Fault> {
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
