//! `dogfight show`.

use super::console;
use super::failure::{Exit, Failure};
use crate::rules::Keyword;
use crate::scenario::{Catalogue, Section};
use crate::text::{Name, closest};

#[derive(clap::Args)]
pub struct Args {
    /// A class, weapon, character, policy, talent or attachment, as `dogfight list` names it or as people do
    name: String,
}

#[derive(Debug, thiserror::Error)]
#[error("the stock catalogue has no `{0}`")]
struct NotInStock(Name);

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    let (stock, name) = (Catalogue::stock(), Name::new(&args.name));
    let entries: Vec<String> = Section::all().filter_map(|section| stock.to_toml(section, &name)).collect();
    if entries.is_empty() {
        let has_like = |&section: &Section| {
            !Catalogue::search(section, &args.name).is_empty()
                || closest(&args.name, Catalogue::stock_names(section)).is_some()
        };
        let hint = Section::all().find(has_like).and_then(|section| stock.hint(section, &name));
        let help = hint.unwrap_or("`dogfight list` shows what it has".to_owned());
        return Err(Failure::input(NotInStock(name), help));
    }
    console::print(&entries.join("\n"))?;
    Ok(Exit::Done)
}
