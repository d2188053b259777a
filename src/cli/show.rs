//! `dogfight show`.

use super::failure::{Exit, Failure};
use super::format::Printing;
use super::list::print_entries;
use crate::report::document::Block;
use crate::rules::Keyword;
use crate::scenario::{Catalogue, Section};
use crate::text::{Name, closest};

#[derive(clap::Args)]
pub struct Args {
    /// A class, weapon, character, policy, talent, attachment or house rule, as `dogfight list` names it or as people do
    name: String,
    #[command(flatten)]
    printing: Printing,
}

#[derive(Debug, thiserror::Error)]
#[error("the stock catalogue has no `{0}`")]
struct NotInStock(Name);

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    let (stock, name) = (Catalogue::stock(), Name::new(&args.name));
    let found = |sections: &[Section]| {
        let known = sections.iter().filter(|&&it| stock.table(it, &name).is_some());
        known.flat_map(|&it| with_parts(&stock, it, name.clone())).collect::<Vec<_>>()
    };
    // `astromech` is a character, whatever rules go by that name too.
    let mut entries = found(&[Section::Classes, Section::Weapons, Section::Characters, Section::Policies]);
    if entries.is_empty() {
        entries = found(&Section::OF_RULES);
    }
    if entries.is_empty() {
        let has_like = |&section: &Section| {
            !Catalogue::search(section, &args.name).is_empty()
                || closest(&args.name, Catalogue::stock_names(section)).is_some()
        };
        let hint = Section::all().find(has_like).and_then(|section| stock.hint(section, &name));
        let help = hint.unwrap_or("`dogfight list` shows what it has".to_owned());
        return Err(Failure::input(NotInStock(name), help));
    }
    let blocks = entries.iter().filter_map(|(section, name)| stock.to_toml(*section, name)).map(Block::Code).collect();
    print_entries("show", &args.printing, blocks, entries.into_iter())?;
    Ok(Exit::Done)
}

/// An entry, and the house rules that it turns on with it.
fn with_parts(stock: &Catalogue, section: Section, name: Name) -> Vec<(Section, Name)> {
    let table = stock.table(section, &name).unwrap_or_default();
    let parts = table.get("house_rules").and_then(toml::Value::as_array).into_iter().flatten();
    let parts = parts.filter_map(toml::Value::as_str).flat_map(|it| with_parts(stock, section, Name::new(it)));
    [(section, name)].into_iter().chain(parts).collect()
}
