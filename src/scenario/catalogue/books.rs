//! The stock entries beyond the core. There are hundreds, so each is parsed only when it is asked for.
//!
//! A user's entry of the same name hides one of these, so that adding one never changes what a file means.

use std::sync::{LazyLock, OnceLock};

use super::library::Section;
use super::stock::embedded;
use crate::rules::Keyword;
use crate::scenario::format::FILE;
use crate::scenario::tree::node::Node;
use crate::text::Name;

/// In these, an entry starts with a `[SECTION.NAME]` line and then a `name = "..."` line, and has no other header.
const FILES: [&str; 5] = [
    include_str!("data/talents.toml"),
    include_str!("data/attachments.toml"),
    include_str!("data/books/weapons.toml"),
    include_str!("data/books/classes.toml"),
    include_str!("data/books/characters.toml"),
];

struct Entry {
    section: Section,
    name: Name,
    title: Option<&'static str>,
    text: &'static str,
    parsed: OnceLock<Node>,
}

impl Entry {
    fn new(text: &'static str) -> Option<Self> {
        let mut lines = text.trim_start().lines();
        let (section, name) = lines.next()?.strip_prefix('[')?.split_once(']')?.0.split_once('.')?;
        let title = lines.next()?.strip_prefix("name = ").and_then(|quoted| quoted.get(1..quoted.len() - 1));
        Some(Self {
            section: Section::from_word(section)?,
            name: Name::new(name),
            title,
            text,
            parsed: OnceLock::new(),
        })
    }
}

fn entries(section: Section) -> impl Iterator<Item = &'static Entry> {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| FILES.into_iter().flat_map(split).collect());
    ENTRIES.iter().filter(move |entry| entry.section == section)
}

fn split(file: &'static str) -> Vec<Entry> {
    let starts: Vec<usize> = file.match_indices("\n[").map(|(at, _)| at).chain([file.len()]).collect();
    starts.windows(2).filter_map(|pair| Entry::new(&file[pair[0]..pair[1]])).collect()
}

pub fn titled(section: Section) -> impl Iterator<Item = (&'static Name, Option<&'static str>)> {
    entries(section).map(|entry| (&entry.name, entry.title))
}

pub fn entry(section: Section, name: &Name) -> Option<(&'static Name, &'static Node)> {
    let entry = entries(section).find(|entry| entry.name == *name)?;
    entry.parsed.get_or_init(|| embedded(entry.text, &FILE)).member(section.word(), name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splitting_the_files_finds_what_a_parser_does() {
        let whole = embedded(&FILES.concat(), &FILE);
        for section in Section::all() {
            let parsed = whole.members(section.word()).map(|(name, entry)| (name, entry.text("name")));
            assert_eq!(Vec::from_iter(titled(section)), Vec::from_iter(parsed));
        }
    }
}
