//! `dogfight balance`.

use std::path::PathBuf;
use std::slice;

use super::failure::{Exit, Failure};
use super::fleet::{self, Duels, Fleet};
use super::options::Simulation;
use super::study;
use crate::output::{Kind, Writer};
use crate::study::{BalanceFight, BalanceShips, Balanced, Benchmark, Study};

#[derive(clap::Args)]
pub struct Args {
    /// The ships to balance, named as for `rate`; or with --ship, one scenario file
    #[arg(value_name = "CLASS_OR_FILE", required = true)]
    inputs: Vec<PathBuf>,
    /// Balance only these classes from the files
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    class: Vec<String>,
    /// The ship to be even with [default: several ships are made even with each other]
    #[arg(long, value_name = "CLASS_OR_FILE")]
    like: Option<PathBuf>,
    /// The rating to reach, instead of --like
    #[arg(long, value_name = "N", conflicts_with = "like", value_parser = clap::value_parser!(u16).range(..=4_000))]
    rating: Option<u16>,
    /// Change this ship of a scenario until the fight meets --goal
    #[arg(long, value_name = "NAME", requires = "goal", conflicts_with_all = ["class", "like", "rating", "against", "crew"])]
    ship: Option<String>,
    /// What you want of a result, such as "rebels.win = 50%"
    #[arg(long, value_name = "GOAL", requires = "ship")]
    goal: Option<String>,
    /// Stats and weapons to leave as they are, as in speed,weapons.laser
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    keep: Vec<String>,
    /// Also write the classes or the scenario to this file, with the gentlest change made
    #[arg(long, value_name = "FILE")]
    to: Option<PathBuf>,
    #[command(flatten)]
    duels: Duels,
    #[command(flatten)]
    simulation: Simulation,
}

#[derive(Debug, thiserror::Error)]
#[error("`--ship` is for one scenario, and {0} files are named")]
struct SeveralScenarios(usize);

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    let Args { inputs, keep, duels, simulation, .. } = args;
    if let Some((ship, goal)) = args.ship.as_ref().zip(args.goal.as_ref()) {
        let [path] = &inputs[..] else { return Err(Failure::input(SeveralScenarios(inputs.len()), None)) };
        let scenario = study::load(path, simulation)?;
        let writer = simulation.output.writer(scenario.paths());
        return run(args, writer, BalanceFight::new(scenario, ship, goal, keep)?);
    }
    inputs.iter().try_for_each(|path| fleet::refuse_scenario(path, &args.class, "`--ship NAME --goal GOAL`"))?;
    let Some(ships) = Fleet::gather(inputs, &[]).whole(&args.class)? else { return Ok(Exit::BadInput) };
    let benchmark = match (&args.like, args.rating) {
        (Some(like), _) => match Fleet::gather(slice::from_ref(like), &ships.all).whole(&[])? {
            Some(like) => Benchmark::Ship(Box::new(like.only("give `--like` a file of one class")?)),
            None => return Ok(Exit::BadInput),
        },
        (None, Some(rating)) => Benchmark::Rating(rating.into()),
        (None, None) => Benchmark::EachOther,
    };
    let Some(against) = duels.field(&ships.all)? else { return Ok(Exit::BadInput) };
    let (id, settings) = (fleet::id(inputs, &ships.chosen), simulation.fights.settings());
    let balance = BalanceShips::new(id, &ships.chosen, benchmark, &against, duels.options(&settings), keep)?;
    run(args, simulation.output.writer(inputs.iter().chain(&args.like).chain(&duels.against)), balance)
}

fn run(args: &Args, mut writer: Writer, balance: impl Study<Answer = Balanced>) -> Result<Exit, Failure> {
    let destination = args.to.as_ref().map(|path| writer.file(path, Kind::Output)).transpose()?;
    let balanced = study::run_with(writer, balance, &args.simulation)?;
    if let Some(file) = destination {
        study::save(&file, balanced.toml, "The first of these is in", &args.simulation)?;
    }
    Ok(Exit::Done)
}
