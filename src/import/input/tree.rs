//! XML, JSON and a table's row as one kind of tree, which remembers what its reader has done with each field.
//!
//! A JSON list is a field that comes several times, as it would in XML. A reader never fails: it takes what it knows,
//! and [`Field::unread`] then gives all that it did not take or could not use.

use std::cell::Cell;
use std::rc::Rc;

use super::words::{is_among, whole_number, yes_or_no};
use crate::import::limits;
use crate::import::note::{excerpt, shorten};
use crate::text::squash;

#[derive(Default)]
pub struct Node {
    name: Rc<str>,
    /// The name, squashed.
    key: Rc<str>,
    text: String,
    children: Vec<Node>,
    has_text: bool,
    state: Cell<State>,
}

/// A state only ever gives way to a later one.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum State {
    #[default]
    Unseen,
    /// Its reader knows its name.
    Asked,
    Read,
    /// Its value is not of the shape that its reader expects.
    Rejected,
    /// It has no bearing on a fight, and nor has anything in it.
    Skipped,
}

impl Node {
    pub fn new(text: &str, children: Vec<Node>) -> Self {
        let text = text.trim().to_owned();
        let has_text = !text.is_empty() || children.iter().any(|child| child.has_text);
        Self { text, children, has_text, ..Self::default() }
    }

    pub fn named(name: &str, nodes: impl IntoIterator<Item = Node>) -> impl Iterator<Item = Node> {
        let (name, key) = (Rc::<str>::from(name.trim()), Rc::<str>::from(squash(name)));
        nodes.into_iter().map(move |node| Self { name: Rc::clone(&name), key: Rc::clone(&key), ..node })
    }

    pub fn field(&self) -> Field<'_> {
        Field(std::slice::from_ref(self))
    }

    fn is_touched(&self) -> bool {
        self.state.get() > State::Unseen || self.children.iter().any(Self::is_touched)
    }

    /// Its text, and the names and texts of what is in it.
    fn flatten(&self, text: &mut String) {
        text.push_str(&self.text);
        for child in self.children.iter().filter(|child| child.has_text) {
            text.extend([if text.is_empty() || text.ends_with(' ') { "" } else { ", " }, &excerpt(&child.name), " "]);
            child.flatten(text);
        }
    }

    fn gather_unread(&self, what: &'static str, path: &str, unread: &mut Vec<Unread>) {
        for child in self.children.iter().filter(|child| child.has_text && child.state.get() != State::Skipped) {
            let name = || format!("{path}{}", excerpt(&child.name));
            let is_opened = child.children.iter().any(Self::is_touched);
            let is_misshapen = match child.state.get() {
                // What holds only one field is named by that.
                State::Unseen if !is_opened && (child.field().fields().count() != 1 || !child.text.is_empty()) => false,
                State::Asked if !is_opened || !child.text.is_empty() => true,
                State::Rejected => true,
                _ if child.children.is_empty() => continue,
                _ => {
                    child.gather_unread(what, &format!("{}.", name()), unread);
                    continue;
                }
            };
            let name = name();
            let is_new = || unread.iter().all(|other| other.name != name);
            if unread.len() < limits::NOTES && is_new() || is_misshapen && unread.iter().all(|it| !it.is_misshapen) {
                let mut text = String::new();
                child.flatten(&mut text);
                unread.push(Unread { what, name, text: shorten(&text, 300), is_misshapen });
            }
        }
    }
}

/// A field, a column or a line that its reader did not take.
#[derive(Clone, Debug)]
pub struct Unread {
    /// Which of the three it is.
    pub what: &'static str,
    pub name: String,
    pub text: String,
    /// The reader knew it, and could not use its value.
    pub is_misshapen: bool,
}

impl Unread {
    pub fn line(text: &str) -> Self {
        Self { what: "line", name: excerpt(text), text: shorten(text, 300), is_misshapen: false }
    }
}

/// The values under one name: none, one or a list.
#[derive(Clone, Copy, Default)]
pub struct Field<'a>(&'a [Node]);

impl<'a> Field<'a> {
    pub fn of(nodes: &'a [Node]) -> Self {
        Self(nodes)
    }

    pub fn name(self) -> &'a str {
        self.0.first().map_or("", |node| &node.name)
    }

    pub fn key(self) -> &'a str {
        self.0.first().map_or("", |node| &node.key)
    }

    /// Whether it is in the file, if only as an empty value.
    pub fn exists(self) -> bool {
        !self.0.is_empty()
    }

    pub fn is_blank(self) -> bool {
        !self.0.iter().any(|node| node.has_text)
    }

    pub fn has_fields(self) -> bool {
        self.0.iter().any(|node| !node.children.is_empty())
    }

    pub fn fields(self) -> impl Iterator<Item = Self> + Clone {
        self.0.iter().flat_map(|node| node.children.chunk_by(|one, next| one.key == next.key)).map(Self)
    }

    /// Each of its values, blank or not.
    pub fn values(self) -> impl Iterator<Item = Self> + Clone {
        self.0.iter().map(Node::field)
    }

    pub fn items(self) -> impl Iterator<Item = Self> + Clone {
        self.values().filter(|item| !item.is_blank())
    }

    /// The field at a path such as `stats.speed.max`. Of names joined by `|`, the first that has a value counts.
    pub fn at(self, path: &str) -> Self {
        path.split('.').fold(self, |field, names| field.peek(names).mark(State::Asked))
    }

    /// As [`at`](Self::at), for a look that does not take the field.
    pub fn peek(self, path: &str) -> Self {
        path.split('.').fold(self, |field, names| {
            let named = |key: String| field.fields().filter(move |child| child.key() == key);
            let mut found = names.split('|').map(squash).flat_map(named);
            found.clone().find(|child| !child.is_blank()).or_else(|| found.next()).unwrap_or_default()
        })
    }

    /// The items of a list that may be `<Qualities><Quality>`, as in XML, or `"Qualities": [...]`.
    pub fn list(self, container: &str, item: &str) -> Vec<Self> {
        let named = |parent: Self, name: &str| {
            let key = squash(name);
            parent.fields().filter(move |child| child.key() == key).flat_map(|child| child.mark(State::Asked).items())
        };
        let unwrapped = |it: Self| if it.peek(item).exists() { named(it, item).collect() } else { vec![it] };
        named(self, container).flat_map(unwrapped).collect()
    }

    pub fn peek_text(self) -> &'a str {
        self.items().next().map_or("", |item| &item.0[0].text)
    }

    /// Its one value; empty if it has none, or is rejected for having several or for holding fields.
    pub fn text(self) -> &'a str {
        let text = self.peek_text();
        if self.items().any(|item| item.peek_text().is_empty() || item.peek_text() != text) {
            self.reject();
            return "";
        }
        self.mark(State::Read);
        text
    }

    /// Its value as `parse` reads it. One that `parse` cannot read is rejected.
    pub fn parsed<T>(self, parse: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let value = parse(Some(self.text()).filter(|text| !text.is_empty())?);
        if value.is_none() {
            self.reject();
        }
        value
    }

    pub fn number(self) -> Option<i64> {
        self.parsed(whole_number)
    }

    pub fn flag(self) -> Option<bool> {
        self.parsed(yes_or_no)
    }

    pub fn is_true(self) -> bool {
        self.flag() == Some(true)
    }

    /// All that it holds, whatever its shape.
    pub fn prose(self) -> String {
        let mut text = String::new();
        for node in self.0.iter().filter(|node| node.has_text) {
            text.push_str(if text.is_empty() { "" } else { ", " });
            node.flatten(&mut text);
        }
        self.skip();
        text
    }

    pub fn reject(self) {
        self.mark(State::Rejected);
    }

    /// Says that it has no bearing on a fight.
    pub fn skip(self) {
        self.mark(State::Skipped);
    }

    /// Skips those of its fields that are among `keys`, unless they have been asked for.
    pub fn skip_among(self, keys: &str) -> Self {
        let unseen = self.fields().filter(|field| field.0.iter().all(|node| node.state.get() == State::Unseen));
        unseen.filter(|field| is_among(field.key(), keys)).for_each(Self::skip);
        self
    }

    /// Whether a reader has come to it.
    pub fn is_taken(self) -> bool {
        self.0.iter().any(Node::is_touched)
    }

    /// What is in it and was neither read nor skipped. `what` is what the format calls a field.
    pub fn unread(self, what: &'static str) -> Vec<Unread> {
        let mut unread = Vec::new();
        self.0.iter().for_each(|node| node.gather_unread(what, "", &mut unread));
        unread
    }

    fn mark(self, state: State) -> Self {
        self.0.iter().for_each(|node| node.state.set(node.state.get().max(state)));
        self
    }
}

#[cfg(test)]
mod tests {
    use crate::import::input::{json, xml};

    #[test]
    fn xml_and_json_give_one_tree_that_knows_what_was_not_read() {
        let xml = "<a size='3'><Guns><Gun><Key>x</Key></Gun><Gun><Key>y</Key><Odd>1</Odd></Gun></Guns>\
            <Speed><Top>4</Top></Speed><Lore>z</Lore><Blank/></a>";
        let json = r#"{"size": 3, "Guns": [{"Key": "x"}, {"Key": "y", "Odd": 1}], "Speed": {"Top": 4}, "Lore": "z"}"#;
        for root in [xml::parse(xml).unwrap(), json::parse(json).unwrap().remove(0)] {
            let root = root.field().skip_among("lore");
            assert_eq!((root.at("SIZE").number(), root.at("speed").number()), (Some(3), None));
            assert_eq!(root.list("guns", "gun").iter().map(|it| it.at("key").text()).collect::<String>(), "xy");
            let unread = root.unread("field");
            let names: Vec<_> =
                unread.iter().map(|it| (it.name.rsplit('.').next().unwrap(), it.is_misshapen)).collect();
            assert_eq!(names, [("Odd", false), ("Speed", true)]);
        }
    }
}
