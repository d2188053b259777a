//! `dogfight optimize`.

use std::path::PathBuf;

use super::failure::{Exit, Failure};
use super::options::Simulation;
use super::study;
use crate::output::Kind;
use crate::study::Optimize;

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file
    #[arg(value_name = "SCENARIO")]
    scenario: PathBuf,
    /// The ship to find a policy for
    #[arg(long, value_name = "NAME", required_unless_present = "side")]
    ship: Option<String>,
    /// Instead of --ship, find a policy for everyone on this side
    #[arg(long, value_name = "NAME", conflicts_with_all = ["ship", "seat"])]
    side: Option<String>,
    /// The crew member to find a policy for [default: the pilot]
    #[arg(long, value_name = "NAME")]
    seat: Option<String>,
    /// What you want of a result, such as "max gold.survived" or "min rounds" [default: its side's win]
    #[arg(long, value_name = "GOAL")]
    goal: Option<String>,
    /// Also write the whole scenario, with the new policy in use, to this file
    #[arg(long, value_name = "FILE")]
    to: Option<PathBuf>,
    #[command(flatten)]
    simulation: Simulation,
}

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    let scenario = study::load(&args.scenario, &args.simulation)?;
    let mut writer = args.simulation.output.writer(scenario.paths());
    let optimize = match (&args.side, args.ship.as_deref().unwrap_or_default()) {
        (Some(side), _) => Optimize::for_side(scenario, side, args.goal.as_deref())?,
        (None, ship) => Optimize::for_seat(scenario, ship, args.seat.as_deref(), args.goal.as_deref())?,
    };
    let destination = args.to.as_ref().map(|path| writer.file(path, Kind::Output)).transpose()?;
    let optimized = study::run_with(writer, optimize, &args.simulation)?;
    if let Some(file) = destination {
        study::save(&file, optimized.scenario_toml, "The scenario with this policy is", &args.simulation)?;
    }
    Ok(Exit::Done)
}
