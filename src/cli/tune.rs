//! `dogfight tune`.

use std::path::PathBuf;

use super::failure::{Exit, Failure};
use super::options::{Simulation, warn_of_plus_signs};
use super::study;
use crate::study::{Axis, FindEncounters, Tune};

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file
    #[arg(value_name = "SCENARIO")]
    scenario: PathBuf,
    /// The path to tune, and the values to choose from, as in ships.tie.count=1..12; with several, it finds five settings
    #[arg(long, value_name = "PATH=VALUES", required = true)]
    vary: Vec<Axis>,
    /// What to come nearest to, as in "rebels.win = 75%"; >= and <= keep to one side of it; may be repeated
    #[arg(long, value_name = "GOAL", required = true)]
    goal: Vec<String>,
    /// Fly by the scenario's scripts, as with one --vary and one --goal, and not as experts
    #[arg(long, conflicts_with = "experts")]
    scripted: bool,
    #[command(flatten)]
    simulation: Simulation,
}

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    warn_of_plus_signs(args.vary.iter().flat_map(Axis::settings));
    let scenario = study::load(&args.scenario, &args.simulation)?;
    if let ([axis], [goal]) = (&args.vary[..], &args.goal[..]) {
        return study::conduct(Tune::new(scenario, axis.clone(), goal)?, &args.simulation).map(|_| Exit::Done);
    }
    let find = FindEncounters::new(&scenario, args.vary.clone(), &args.goal, args.scripted)?;
    study::conduct(find, &args.simulation).map(|_| Exit::Done)
}
