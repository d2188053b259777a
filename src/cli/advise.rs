//! `dogfight advise`.

use std::path::PathBuf;

use super::failure::{Exit, Failure};
use super::options::Simulation;
use super::study;
use crate::report::run::headline::party;
use crate::study::{Advise, side_named};

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file
    #[arg(value_name = "SCENARIO")]
    scenario: PathBuf,
    /// The side to advise [default: the one with player characters, else the first]
    #[arg(long, value_name = "NAME")]
    side: Option<String>,
    #[command(flatten)]
    simulation: Simulation,
}

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    let scenario = study::load(&args.scenario, &args.simulation)?;
    let side = args.side.as_ref().map_or(Ok(party(scenario.encounter())), |name| side_named(&scenario, name))?;
    study::run(Advise::new(scenario, side)?, &args.simulation).map(|_| Exit::Done)
}
