//! `dogfight weights`.

use std::path::PathBuf;

use super::failure::{Exit, Failure};
use super::fleet::{self, Duels, Fleet};
use super::options::Simulation;
use super::study;
use crate::study::{Weigh, WeighClass};

#[derive(clap::Args)]
pub struct Args {
    /// With --ship, a scenario file; otherwise a class, named as for `rate`, whose stats are measured in rating points
    #[arg(value_name = "SCENARIO_OR_CLASS")]
    input: PathBuf,
    /// The scenario's ship whose stats, weapons and crew are measured
    #[arg(long, value_name = "NAME", conflicts_with_all = ["class", "against", "crew"])]
    ship: Option<String>,
    /// The class to measure, if the file has several
    #[arg(long, value_name = "NAME")]
    class: Option<String>,
    /// What you want of a result, such as "max gold.survived" or "min rounds" [default: its side's win]
    #[arg(long, value_name = "GOAL", requires = "ship")]
    goal: Option<String>,
    #[command(flatten)]
    duels: Duels,
    #[command(flatten)]
    simulation: Simulation,
}

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    let Args { input, duels, simulation, .. } = args;
    if let Some(ship) = &args.ship {
        let scenario = study::load(input, simulation)?;
        return study::run(Weigh::new(scenario, ship, args.goal.as_deref())?, simulation).map(|_| Exit::Done);
    }
    let (inputs, classes) = (std::slice::from_ref(input), args.class.as_slice());
    fleet::refuse_scenario(input, classes, "`--ship NAME`")?;
    let Some(ships) = Fleet::gather(inputs, &[]).whole(classes)? else { return Ok(Exit::BadInput) };
    let Some(against) = duels.field(&ships.all)? else { return Ok(Exit::BadInput) };
    let (id, settings) = (fleet::id(inputs, &ships.chosen), simulation.fights.settings());
    let weigh = WeighClass::new(id, &ships.only("name one with `--class`")?, &against, duels.options(&settings))?;
    study::run_with(simulation.output.writer(inputs.iter().chain(&duels.against)), weigh, simulation)
        .map(|_| Exit::Done)
}
