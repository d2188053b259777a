//! `dogfight outfit`.

use std::path::PathBuf;

use super::failure::{Exit, Failure};
use super::options::Simulation;
use super::study;
use crate::study::{Budget, ItemFilter, Outfit};
use crate::text::whole_number;

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("means").args(["credits", "xp"]).required(true).multiple(true)))]
pub struct Args {
    /// A scenario file
    #[arg(value_name = "SCENARIO")]
    scenario: PathBuf,
    /// The ship to buy for
    #[arg(long, value_name = "NAME")]
    ship: String,
    /// The credits to spend on attachments, mods and weapons, such as 10000 or 10k
    #[arg(long, value_name = "N", value_parser = parse_credits)]
    credits: Option<i64>,
    /// The most hard points to use [default: all that the ship has free]
    #[arg(long, value_name = "N")]
    hard_points: Option<u32>,
    /// The XP that each player character aboard can spend on skills and talents
    #[arg(long, value_name = "N")]
    xp: Option<u32>,
    /// Consider only these attachments, weapons, skills and talents
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    only: Vec<String>,
    /// Leave out these attachments, weapons, skills and talents
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    without: Vec<String>,
    /// What you want of a result, such as "max gold.survived" or "min rounds" [default: its side's win]
    #[arg(long, value_name = "GOAL")]
    goal: Option<String>,
    #[command(flatten)]
    simulation: Simulation,
}

#[derive(Debug, thiserror::Error)]
#[error("expected a whole number of credits, such as 10000 or 10k")]
struct BadCredits;

fn parse_credits(text: &str) -> Result<i64, BadCredits> {
    whole_number(text).and_then(|credits| credits.try_into().ok()).ok_or(BadCredits)
}

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    let scenario = study::load(&args.scenario, &args.simulation)?;
    let budget = Budget { credits: args.credits.unwrap_or(0), hard_points: args.hard_points, xp: args.xp.unwrap_or(0) };
    let filter = ItemFilter { only: &args.only, without: &args.without };
    let outfit = Outfit::new(&scenario, &args.ship, args.goal.as_deref(), budget, &filter)?;
    study::run(outfit, &args.simulation).map(|_| Exit::Done)
}
