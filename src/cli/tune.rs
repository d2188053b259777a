//! `dogfight tune`.

use std::path::PathBuf;

use super::failure::{Exit, Failure};
use super::options::Simulation;
use super::study;
use crate::study::{Axis, Tune};

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file
    #[arg(value_name = "SCENARIO")]
    scenario: PathBuf,
    /// A key and the values to choose from, as in ships.tie.count=1..12; if repeated, it looks for five combinations
    /// [default: the enemy's numbers, grouping and pilots]
    #[arg(long, value_name = "PATH=VALUES")]
    vary: Vec<Axis>,
    /// A difficulty such as moderate, or what you want of a result, such as "rebels.win = 75%" or with >= or <=; may be repeated
    #[arg(long, value_name = "GOAL", required = true)]
    goal: Vec<String>,
    #[command(flatten)]
    simulation: Simulation,
}

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    let scenario = study::load(&args.scenario, &args.simulation)?;
    study::run(Tune::new(scenario, args.vary.clone(), &args.goal)?, &args.simulation).map(|_| Exit::Done)
}
