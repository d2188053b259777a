//! Carries the user's comments from an entry to the one that replaces it.

use toml_edit::{Decor, Item, Key, RawString, Table, Value};

use crate::import::note::COMMENT_PREFIX;
use crate::text::Name;

struct Comment {
    /// Of the key that it is about, from the entry.
    path: Vec<Name>,
    /// With its `#`.
    text: String,
    /// Whether it ends the key's line, or else stands above it.
    beside: bool,
}

impl Comment {
    /// As a line of its own. One that stood beside a key says which.
    fn line(&self) -> String {
        let path: Vec<&str> = self.path.iter().map(Name::as_str).collect();
        let key = if self.beside && !path.is_empty() { format!(" ({})", path.join(".")) } else { String::new() };
        format!("{}{key}\n", self.text)
    }
}

/// Each comment stays with its key, or goes to the top of `new` if that key is gone. An earlier import's warnings are
/// dropped, since `new` has its own. `in_braces` says that the entry is part of an inline table.
pub fn carry_over(key_decor: &Decor, old: &Item, new: &mut Table, in_braces: bool) {
    let mut comments = Vec::new();
    match old {
        Item::Table(old) => {
            *new.decor_mut() = old.decor().clone();
            old.iter().filter_map(|(key, _)| old.get_key_value(key)).for_each(|it| gather(it, &[], &mut comments));
        }
        Item::Value(old) => {
            add(key_decor.prefix(), &[], false, &mut comments);
            gather_value(old, &[], &mut comments);
        }
        _ => {}
    }
    comments.retain(|comment| !comment.text.starts_with(COMMENT_PREFIX));
    if in_braces {
        // Beside a value, a comment would swallow the comma after it.
        comments.iter_mut().for_each(|comment| comment.beside = false);
    }

    attach(new, &[], &mut comments);
    if let Some((mut first, _)) = new.iter_mut().next() {
        let lines: String = comments.iter().map(Comment::line).collect();
        let prefix = lines + prefix(first.leaf_decor());
        first.leaf_decor_mut().set_prefix(prefix);
    }
}

fn gather((key, item): (&Key, &Item), parent: &[Name], comments: &mut Vec<Comment>) {
    let path = &[parent, &[Name::new(key.get())]].concat();
    add(key.leaf_decor().prefix(), path, false, comments);
    match item {
        Item::Value(value) => gather_value(value, path, comments),
        Item::Table(table) => {
            add(table.decor().prefix(), path, false, comments);
            add(table.decor().suffix(), path, true, comments);
            table.iter().filter_map(|(key, _)| table.get_key_value(key)).for_each(|it| gather(it, path, comments));
        }
        // No entry that loads has an array of tables.
        Item::ArrayOfTables(_) | Item::None => {}
    }
}

fn gather_value(value: &Value, path: &[Name], comments: &mut Vec<Comment>) {
    add(value.decor().prefix(), path, false, comments);
    match value {
        Value::Array(array) => {
            array.iter().for_each(|item| gather_value(item, path, comments));
            add(Some(array.trailing()), path, false, comments);
        }
        Value::InlineTable(table) => {
            table.iter().filter_map(|(key, _)| table.get_key_value(key)).for_each(|it| gather(it, path, comments));
            add(Some(table.trailing()), path, false, comments);
        }
        _ => {}
    }
    add(value.decor().suffix(), path, true, comments);
}

fn add(space: Option<&RawString>, path: &[Name], beside: bool, comments: &mut Vec<Comment>) {
    let lines = space.and_then(RawString::as_str).unwrap_or_default().lines().map(str::trim);
    let texts = lines.filter(|line| line.starts_with('#'));
    comments.extend(texts.map(|text| Comment { path: path.to_vec(), text: text.to_owned(), beside }));
}

/// Takes from `comments` those about a line of `table`.
fn attach(table: &mut Table, parent: &[Name], comments: &mut Vec<Comment>) {
    for (mut key, item) in table.iter_mut() {
        let path = [parent, &[Name::new(key.get())]].concat();
        match item {
            Item::Table(table) => attach(table, &path, comments),
            Item::Value(value) => {
                let mut own: Vec<_> = comments.extract_if(.., |comment| comment.path.starts_with(&path)).collect();
                if let Some(at) = own.iter().rposition(|comment| comment.beside && comment.path == path) {
                    value.decor_mut().set_suffix(format!(" {}", own.remove(at).text));
                }
                let prefix = prefix(key.leaf_decor()).to_owned() + &own.iter().map(Comment::line).collect::<String>();
                key.leaf_decor_mut().set_prefix(prefix);
            }
            Item::ArrayOfTables(_) | Item::None => {}
        }
    }
}

fn prefix(decor: &Decor) -> &str {
    decor.prefix().and_then(RawString::as_str).unwrap_or_default()
}
