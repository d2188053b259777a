//! `dogfight list`.

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::failure::{Exit, Failure};
use super::format::{Format, Printing, print_results};
use crate::output::WriteError;
use crate::report::catalogue::{self, Entry};
use crate::report::document::{Block, Document, text};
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
    #[command(flatten)]
    printing: Printing,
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
    #[value(name = "house_rules", alias = "house-rules")]
    HouseRules,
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
        Part::HouseRules => Section::HouseRules,
    });
    let names = |section| {
        let found = args.find.as_ref().map(|text| Catalogue::search(section, text));
        let mut names = found.unwrap_or_else(|| Catalogue::stock_names(section));
        let is_of_kind =
            |name: &Name| stock.class(name).and_then(|it| it.kind).is_some_and(|it| args.kind.contains(&it));
        names.retain(|name| args.kind.is_empty() || section == Section::Classes && is_of_kind(name));
        (!names.is_empty()).then_some((section, names))
    };
    let found: Vec<_> = sections.clone().filter_map(names).collect();
    if found.is_empty() {
        let nearest = args.find.as_ref().and_then(|text| closest(text, sections.flat_map(Catalogue::stock_names)));
        let help = nearest.map_or("try fewer words".to_owned(), |it| format!("the nearest name is `{it}`"));
        return Err(Failure::input(NoMatch, help));
    }
    let is_everything = args.part.is_none() && args.find.is_none() && args.kind.is_empty();
    let block = |(section, names): &(Section, Vec<Name>)| {
        (if is_everything { catalogue::overview } else { catalogue::described })(&stock, *section, names)
    };
    let blocks =
        found.iter().map(block).chain([Block::Paragraph(text!("`dogfight show NAME` prints an entry in full."))]);
    let names = found.iter().flat_map(|(section, names)| names.iter().map(|name| (*section, name.clone())));
    print_entries("list", &args.printing, blocks.collect(), names)?;
    Ok(Exit::Done)
}

/// The `blocks` for people, or the entries with these `names` for programs.
pub fn print_entries(
    command: &str,
    printing: &Printing,
    blocks: Vec<Block>,
    names: impl Iterator<Item = (Section, Name)>,
) -> Result<(), WriteError> {
    let stock = Catalogue::stock();
    let entry = |(section, name)| {
        Some(Entry { section, keys: stock.table(section, &name)?, name: stock.spelling(section, &name)? })
    };
    let entries: Vec<_> =
        names.filter(|_| matches!(printing.format, Format::Json | Format::Csv)).filter_map(entry).collect();
    if printing.format == Format::Json {
        return print_results(command, catalogue::entries_json(&entries));
    }
    printing.print(command, &Document { blocks, ..Document::default() }, &catalogue::entries_sheet(&entries))
}
