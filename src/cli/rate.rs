//! `dogfight rate`.

use std::path::PathBuf;

use super::console;
use super::failure::{Exit, Failure};
use super::fleet::{self, Duels, Fleet};
use super::options::Simulation;
use super::rate_checks::RateChecks;
use crate::study::Rate;

#[derive(clap::Args)]
pub struct Args {
    /// Stock classes or kinds, TOML files of classes, files that `import` reads, or folders of those; - is standard input
    #[arg(value_name = "CLASS_OR_FILE", required = true)]
    ships: Vec<PathBuf>,
    /// Also write each fight of each matchup to this folder, as a scenario to run and replay
    #[arg(long, value_name = "DIR")]
    matchups: Option<PathBuf>,
    #[command(flatten)]
    duels: Duels,
    #[command(flatten)]
    simulation: Simulation,
    #[command(flatten)]
    checks: RateChecks,
}

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    let entrants = Fleet::gather(&args.ships, &[]);
    let Some(against) = args.duels.field(&entrants.ships)? else { return Ok(Exit::BadInput) };
    if entrants.ships.is_empty() && entrants.exit != Exit::Done {
        return Ok(Exit::BadInput);
    }
    entrants.check_not_empty()?;
    let (id, settings) = (fleet::id(&args.ships, &entrants.ships), args.simulation.fights.settings());
    let rate = Rate::new(id, &entrants.ships, &against, args.duels.options(&settings))?;
    console::warn(&rate.left_out);
    let writer = args.simulation.output.writer(args.ships.iter().chain(&args.duels.against));
    Ok(args.checks.run(writer, rate, &entrants, args.matchups.as_deref(), &args.simulation)?.max(entrants.exit))
}
