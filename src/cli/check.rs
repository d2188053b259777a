//! `dogfight check`.

use std::path::PathBuf;

use super::failure::{Exit, Failure};
use super::format::Printing;
use super::gather::{Variants, gather};
use crate::report::data::sheet::{Cell, Sheet, cells};
use crate::report::document::{Block, Document};
use crate::report::number::counted;
use crate::scenario::Setting;

#[derive(clap::Args)]
pub struct Args {
    /// Scenario files, or folders of them; - is standard input
    #[arg(value_name = "SCENARIO", required = true)]
    scenarios: Vec<PathBuf>,
    /// Change a value of the scenario first, as in ships.tie.count=3; may be repeated
    #[arg(long = "set", value_name = "PATH=VALUE")]
    settings: Vec<Setting>,
    #[command(flatten)]
    printing: Printing,
}

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    let gathered = gather(&args.scenarios, &args.settings, Variants::None);
    let (mut lines, mut rows) = (Vec::new(), Vec::new());
    for (path, scenario) in &gathered.scenarios {
        let ships = scenario.encounter().ships.iter().map(|ship| u64::from(ship.count)).sum();
        lines.push(format!("{}: ok, {}", path.display(), counted(ships, "ship")));
        rows.push(cells![path.display().to_string(), "ok", ships, scenario.warnings_in_brief().join("\n")]);
    }
    for path in &gathered.skipped {
        lines.push(format!("{}: skipped, since it has no ships", path.display()));
        rows.push(cells![path.display().to_string(), "skipped", 0_u64, ""]);
    }
    rows.extend(gathered.rejects.iter().map(|it| cells![it.id.as_str(), "error", Cell::Empty, it.error.as_str()]));
    let document = Document { blocks: vec![Block::list(lines)], ..Document::default() };
    args.printing.print("check", &document, &Sheet::new(["scenario", "status", "ships", "messages"], rows))?;
    Ok(if gathered.rejects.is_empty() { Exit::Done } else { Exit::BadInput })
}
