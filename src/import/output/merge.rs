//! Adds an import to a file that may hold entries, comments and edits of the user's own.

use std::collections::HashSet;

use toml_edit::{DocumentMut, Item, KeyMut, TomlError};

use super::comments;
use super::imported::{Entry, Figures, Imported};
use crate::rules::Keyword;
use crate::scenario::{Catalogue, Section};
use crate::text::Name;

/// What becomes of an entry in the file when other figures are imported under its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnClash {
    Keep,
    Replace,
}

#[derive(Debug, Default)]
pub struct Merged {
    pub text: String,
    pub added: usize,
    /// Already there, with the same figures.
    pub unchanged: usize,
    pub clashes: Vec<Name>,
}

/// `text` is the file's, and `catalogue` what it defines.
pub fn merge(text: &str, catalogue: &Catalogue, imported: &Imported, on_clash: OnClash) -> Result<Merged, TomlError> {
    let mut merged = Merged::default();
    let mut tables = merged.sort(Section::Classes, &imported.classes, catalogue, Catalogue::class, on_clash);
    tables.extend(merged.sort(Section::Characters, &imported.characters, catalogue, Catalogue::character, on_clash));

    merged.text = text.to_owned();
    if on_clash == OnClash::Replace && !merged.clashes.is_empty() {
        let mut document: DocumentMut = text.parse()?;
        let mut others = Vec::new();
        for table in tables {
            if !table.replace_in(&mut document)? {
                others.push(table);
            }
        }
        (merged.text, tables) = (document.to_string(), others);
    }
    for table in tables {
        while !merged.text.is_empty() && !merged.text.ends_with("\n\n") {
            merged.text.push('\n');
        }
        merged.text.push_str(table.toml);
    }
    Ok(merged)
}

impl Merged {
    /// Counts `entries`, and gives those that are to be written.
    fn sort<'a, T: Figures>(
        &mut self,
        section: Section,
        entries: &'a [Entry<T>],
        catalogue: &Catalogue,
        look_up: impl Fn(&Catalogue, &Name) -> Option<T>,
        on_clash: OnClash,
    ) -> Vec<Table<'a>> {
        let present: HashSet<Name> = catalogue.own_names(section).into_iter().collect();
        let mut tables = Vec::new();
        for Entry { name, figures, toml } in entries {
            if !present.contains(name) {
                self.added += 1;
            } else if look_up(catalogue, name).is_some_and(|there| there.fights_as(figures)) {
                self.unchanged += 1;
                continue;
            } else {
                self.clashes.push(name.clone());
                if on_clash == OnClash::Keep {
                    continue;
                }
            }
            tables.push(Table { section, name, toml });
        }
        tables
    }
}

struct Table<'a> {
    section: Section,
    name: &'a Name,
    toml: &'a str,
}

impl Table<'_> {
    /// Returns whether there was an entry of that name to replace. The new one keeps its place and its comments.
    fn replace_in(&self, document: &mut DocumentMut) -> Result<bool, TomlError> {
        let mut own: DocumentMut = self.toml.parse()?;
        let (Some(section), Some(own)) = (self.section(document), self.section(&mut own)) else { return Ok(false) };
        let in_braces = section.is_inline_table();
        let (Some((mut key, old)), Some((_, Item::Table(new)))) = (self.entry(section), self.entry(own)) else {
            return Ok(false);
        };
        comments::carry_over(key.leaf_decor(), old, new, in_braces);
        new.set_position(old.as_table().and_then(toml_edit::Table::position));
        key.leaf_decor_mut().clear();
        *old = Item::Table(std::mem::take(new));
        Ok(true)
    }

    fn section<'d>(&self, document: &'d mut DocumentMut) -> Option<&'d mut Item> {
        document.iter_mut().find(|(key, _)| key.eq_ignore_ascii_case(self.section.word())).map(|(_, section)| section)
    }

    fn entry<'d>(&self, section: &'d mut Item) -> Option<(KeyMut<'d>, &'d mut Item)> {
        section.as_table_like_mut()?.iter_mut().find(|(key, _)| self.name.is(key))
    }
}
