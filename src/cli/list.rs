//! `dogfight list`.

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::console;
use super::failure::{Exit, Failure};
use crate::report::catalogue;
use crate::rules::{Keyword, VehicleKind};
use crate::scenario::{Catalogue, Section};
use crate::text::{Name, closest};

#[derive(clap::Args)]
pub struct Args {
    /// Only this part of the catalogue
    #[arg(value_enum, ignore_case = true)]
    part: Option<Part>,
    /// Only entries with these words in their names
    #[arg(long, value_name = "TEXT")]
    find: Option<String>,
    /// Only classes of this kind; give it again for another
    #[arg(long, ignore_case = true, value_parser = kinds())]
    kind: Vec<VehicleKind>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    #[value(alias = "ships")]
    Classes,
    Weapons,
    #[value(alias = "pilots")]
    Characters,
    Policies,
    Talents,
    Attachments,
}

fn kinds() -> impl TypedValueParser<Value = VehicleKind> {
    PossibleValuesParser::new(VehicleKind::words()).try_map(|word| VehicleKind::from_word(&word).ok_or("it is no kind"))
}

#[derive(Debug, thiserror::Error)]
#[error("nothing in the stock catalogue matches")]
struct NoMatch;

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    let stock = Catalogue::stock();
    let parts = args.part.as_ref().map_or(Part::value_variants(), std::slice::from_ref);
    let sections = parts.iter().map(|part| match part {
        Part::Classes => Section::Classes,
        Part::Weapons => Section::Weapons,
        Part::Characters => Section::Characters,
        Part::Policies => Section::Policies,
        Part::Talents => Section::Talents,
        Part::Attachments => Section::Attachments,
    });
    let table = |section| {
        if args.part.is_none() && args.find.is_none() && args.kind.is_empty() {
            return Some(catalogue::overview(&stock, section));
        }
        let found = args.find.as_ref().map(|text| Catalogue::search(section, text));
        let mut names = found.unwrap_or_else(|| Catalogue::stock_names(section));
        let is_of_kind =
            |name: &Name| stock.class(name).and_then(|it| it.kind).is_some_and(|it| args.kind.contains(&it));
        names.retain(|name| args.kind.is_empty() || section == Section::Classes && is_of_kind(name));
        (!names.is_empty()).then(|| catalogue::render(&stock, section, &names))
    };
    let tables: Vec<String> = sections.clone().filter_map(table).collect();
    if tables.is_empty() {
        let nearest = args.find.as_ref().and_then(|text| closest(text, sections.flat_map(Catalogue::stock_names)));
        let help = nearest.map_or("try fewer words".to_owned(), |it| format!("the nearest name is `{it}`"));
        return Err(Failure::input(NoMatch, help));
    }
    console::print(&(tables.join("\n") + "\n`dogfight show NAME` prints an entry in full.\n"))?;
    Ok(Exit::Done)
}
