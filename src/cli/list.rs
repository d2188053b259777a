//! `dogfight list`.

use clap::ValueEnum;

use super::console;
use super::failure::{Exit, Failure};
use crate::report::catalogue;
use crate::scenario::{Catalogue, Section};

#[derive(clap::Args)]
pub struct Args {
    /// Only this part of the catalogue
    #[arg(value_enum, ignore_case = true)]
    part: Option<Part>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    #[value(alias = "ships")]
    Classes,
    Weapons,
    #[value(alias = "pilots")]
    Characters,
    Policies,
}

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    let stock = Catalogue::stock();
    let parts = args.part.as_ref().map_or(Part::value_variants(), std::slice::from_ref);
    let section = |part: &Part| match part {
        Part::Classes => Section::Classes,
        Part::Weapons => Section::Weapons,
        Part::Characters => Section::Characters,
        Part::Policies => Section::Policies,
    };
    let tables: Vec<String> = parts.iter().map(|part| catalogue::render(&stock, section(part))).collect();
    console::print(&(tables.join("\n") + "\n`dogfight show NAME` prints an entry in full.\n"))?;
    Ok(Exit::Done)
}
