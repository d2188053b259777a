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
        sections.iter().filter_map(|&it| Some((it, stock.to_toml(it, &name)?))).collect::<Vec<_>>()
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
    let (sections, blocks): (Vec<_>, _) =
        entries.into_iter().map(|(section, toml)| (section, Block::Code(toml))).unzip();
    print_entries("show", &args.printing, blocks, sections.into_iter().map(|section| (section, name.clone())))?;
    Ok(Exit::Done)
}
