//! `dogfight check`.

use std::path::PathBuf;

use super::console;
use super::failure::{Exit, Failure};
use crate::report::number::counted;
use crate::scenario::{Scenario, Setting};

#[derive(clap::Args)]
pub struct Args {
    /// Scenario files
    #[arg(value_name = "SCENARIO", required = true)]
    scenarios: Vec<PathBuf>,
    /// Change a value of the scenario first, as in ships.tie.count=3; may be repeated
    #[arg(long = "set", value_name = "PATH=VALUE")]
    settings: Vec<Setting>,
}

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    let mut exit = Exit::Done;
    for path in &args.scenarios {
        match Scenario::load_with(path, &args.settings) {
            Ok(scenario) => {
                console::warn(scenario.warnings());
                let ships = scenario.encounter().ships.iter().map(|ship| u64::from(ship.count)).sum();
                console::print(&format!("{}: ok, {}\n", path.display(), counted(ships, "ship")))?;
            }
            Err(error) => exit = exit.max(Failure::from(error).report()),
        }
    }
    Ok(exit)
}
