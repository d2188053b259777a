//! `dogfight check`.

use std::path::PathBuf;

use super::console;
use super::failure::{Exit, Failure};
use super::gather::{Variants, gather};
use crate::report::number::counted;
use crate::report::terminal::tame;
use crate::scenario::Setting;

#[derive(clap::Args)]
pub struct Args {
    /// Scenario files, or folders of them; - is standard input
    #[arg(value_name = "SCENARIO", required = true)]
    scenarios: Vec<PathBuf>,
    /// Change a value of the scenario first, as in ships.tie.count=3; may be repeated
    #[arg(long = "set", value_name = "PATH=VALUE")]
    settings: Vec<Setting>,
}

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    let gathered = gather(&args.scenarios, &args.settings, Variants::None);
    let valid = gathered.scenarios.iter().map(|(path, scenario)| {
        let ships = scenario.encounter().ships.iter().map(|ship| u64::from(ship.count)).sum();
        format!("{}: ok, {}", path.display(), counted(ships, "ship"))
    });
    let skipped = gathered.skipped.iter().map(|path| format!("{}: skipped, since it has no ships", path.display()));
    console::print(&valid.chain(skipped).map(|line| tame(&line) + "\n").collect::<String>())?;
    Ok(if gathered.rejects.is_empty() { Exit::Done } else { Exit::BadInput })
}
