//! `dogfight sweep`.

use std::path::PathBuf;

use super::failure::{Exit, Failure};
use super::options::{Simulation, warn_of_plus_signs};
use super::study;
use crate::study::{Axis, Sweep};

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file; its [variants] are fought beside it
    #[arg(value_name = "SCENARIO")]
    scenario: PathBuf,
    /// A path and its values: ships.tie.count=1..6, range=close,long, or with a step 10..30:5; may be repeated
    #[arg(long, value_name = "PATH=VALUES")]
    vary: Vec<Axis>,
    /// The result to show, such as gold.survived or rounds [default: the party's win]
    #[arg(long, value_name = "SUBJECT.METRIC")]
    metric: Option<String>,
    #[command(flatten)]
    simulation: Simulation,
}

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    warn_of_plus_signs(args.vary.iter().flat_map(Axis::settings));
    let scenario = study::load(&args.scenario, &args.simulation)?;
    let metric = study::metric(args.metric.as_deref(), &scenario)?;
    study::conduct(Sweep::new(scenario, &args.vary, metric)?, &args.simulation).map(|_| Exit::Done)
}
