//! This program's own TOML, which is read as a file for `include` is, whatever its name and even from a pipe.

use std::path::Path;

use crate::import::fault::Fault;
use crate::import::note::Note;
use crate::import::sheets::found::{Collector, Found};
use crate::import::sheets::ship::Ship;
use crate::scenario::{Catalogue, Section};
use crate::text::Name;

const IMPORTED: [&str; 2] = ["classes", "characters"];
const LEFT_OUT: [&str; 5] = ["weapons", "policies", "talents", "attachments", "ships"];
const OTHER_FILES: [&str; 2] = ["include", "extends"];

/// The TOML in `text`, and the rest. Each has blank lines in place of the other, to keep its line numbers.
///
/// A text is TOML as a whole, unless it has Markdown's code blocks; then those that hold a class or a character are.
pub fn split(text: &str) -> (String, String) {
    let is_fence = |line: &&str| line.trim_start().starts_with("```");
    let lines: Vec<&str> = text.lines().collect();
    if !lines.iter().any(is_fence) {
        let is_toml = top_level_keys(&lines).next().is_some();
        return if is_toml { (text.to_owned(), String::new()) } else { (String::new(), text.to_owned()) };
    }
    let (mut toml, mut rest) = (String::new(), String::new());
    for block in lines.split_inclusive(is_fence) {
        let is_toml = top_level_keys(block).any(|key| IMPORTED.contains(&key));
        for line in block {
            if is_toml && !is_fence(line) { &mut toml } else { &mut rest }.push_str(line);
            toml.push('\n');
            rest.push('\n');
        }
    }
    (toml, rest)
}

/// Found without parsing, so that TOML with a slip in it is reported, and not read as a stat block.
fn top_level_keys(lines: &[&str]) -> impl Iterator<Item = &'static str> {
    let path = |key: &str| -> Vec<Name> {
        key.splitn(3, '.').map(|part| Name::new(part.trim().trim_matches(['"', '\'', '“', '”']))).collect()
    };
    let mut header = Vec::new();
    lines.iter().filter_map(move |line| {
        if let Some(inside) = line.trim_start().strip_prefix('[') {
            header = path(inside.split(']').next()?);
            return None;
        }
        let (key, value) = line.split_once('=')?;
        let (key, value) = (path(key), value.trim_start());
        key.iter().take(2).all(Name::is_well_formed).then_some(())?;
        let top = header.first().or(key.first())?;
        // A stat block may say `Weapons = none`, or `Damage = 6` under `[Weapons]`, but has no tables within tables.
        if header.len() + key.len() > 2 || value.starts_with('{') {
            IMPORTED.into_iter().chain(LEFT_OUT).find(|known| top.is(known))
        } else {
            OTHER_FILES.into_iter().find(|known| top.is(known))
        }
    })
}

pub fn read(path: &Path, text: &str, collector: &mut Collector) -> Result<(), Fault> {
    let catalogue = match Catalogue::from_toml(&path.to_string_lossy(), text) {
        Ok(catalogue) => catalogue,
        Err(error) => {
            if let Some(first) = error.faults().first() {
                // The fault may be in a file that this one includes.
                let file = first.place.as_ref().map_or(path, |place| Path::new(&place.source.name));
                let line = first.place.as_ref().map(|place| place.line());
                collector.refuse_line(file, line, Fault::Toml(Box::new(first.clone())));
            }
            return Ok(());
        }
    };
    let found_before = collector.found.len();
    // An entry is written out alone, where such a name would mean nothing, or the stock rule.
    let homebrew = |section, used: Vec<&Name>| {
        let own = catalogue.own_names(section).into_iter().find(|name| used.contains(&name));
        own.map(|name| Found::Failure(Fault::Homebrew(name)))
    };
    for name in catalogue.own_names(Section::Classes) {
        let Some(class) = catalogue.class(&name) else { continue };
        let title = class.title.clone();
        let fitted = class.attachments.iter().chain(&class.built_in).map(|it| &it.name).collect();
        let refusal = homebrew(Section::Attachments, fitted);
        collector.named(
            name,
            title,
            refusal.unwrap_or(Found::Ship(Ship { class, weapon_titles: Vec::new() }, Vec::new())),
        )?;
    }
    for name in catalogue.own_names(Section::Characters) {
        let Some(character) = catalogue.character(&name) else { continue };
        let title = catalogue.title(Section::Characters, &name);
        let refusal = homebrew(Section::Talents, character.talents.iter().map(|(name, _)| name).collect());
        collector.named(name, title, refusal.unwrap_or(Found::Character(character, Vec::new())))?;
    }
    let lines: Vec<&str> = text.lines().collect();
    let left_out: Vec<_> = LEFT_OUT.into_iter().filter(|&key| top_level_keys(&lines).any(|it| it == key)).collect();
    if collector.found.len() > found_before && !left_out.is_empty() {
        collector.warn(None, "", Note::OtherTables(left_out))?;
    }
    Ok(())
}
