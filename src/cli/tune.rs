//! `dogfight tune`.

use std::path::PathBuf;

use super::failure::{Exit, Failure};
use super::options::{Simulation, warn_of_plus_signs};
use super::study;
use crate::study::{Axis, Tune};

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file
    #[arg(value_name = "SCENARIO")]
    scenario: PathBuf,
    /// The path to tune, and the values to choose from, as in ships.tie.count=1..12
    #[arg(long, value_name = "PATH=VALUES")]
    vary: Axis,
    /// What to come nearest to, as in "rebels.win = 75%"; >= and <= keep to one side of it
    #[arg(long, value_name = "GOAL")]
    goal: String,
    #[command(flatten)]
    simulation: Simulation,
}

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    warn_of_plus_signs(args.vary.settings());
    let scenario = study::load(&args.scenario, &args.simulation)?;
    study::conduct(Tune::new(scenario, args.vary.clone(), &args.goal)?, &args.simulation).map(|_| Exit::Done)
}
