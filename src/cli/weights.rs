//! `dogfight weights`.

use std::path::PathBuf;

use super::failure::{Exit, Failure};
use super::options::Simulation;
use super::study;
use crate::study::Weigh;

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file
    #[arg(value_name = "SCENARIO")]
    scenario: PathBuf,
    /// The ship whose stats, weapons and crew are weighed
    #[arg(long, value_name = "NAME")]
    ship: String,
    /// The result to weigh them by, such as gold.survived or "min rounds" [default: its side's win]
    #[arg(long, value_name = "GOAL")]
    goal: Option<String>,
    #[command(flatten)]
    simulation: Simulation,
}

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    let scenario = study::load(&args.scenario, &args.simulation)?;
    study::conduct(Weigh::new(scenario, &args.ship, args.goal.as_deref())?, &args.simulation).map(|_| Exit::Done)
}
