//! `dogfight optimize`.

use std::fs;
use std::path::{Path, PathBuf};

use super::failure::{Exit, Failure};
use super::options::Simulation;
use super::{console, study};
use crate::report::files::{File, Folder};
use crate::study::Optimize;

/// How a file from `--to` starts.
const MARK: &str = "# Written by `dogfight optimize`";

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file
    #[arg(value_name = "SCENARIO")]
    scenario: PathBuf,
    /// The ship whose policy is wanted
    #[arg(long, value_name = "NAME")]
    ship: String,
    /// Whose policy, among its crew [default: the pilot]
    #[arg(long, value_name = "NAME")]
    crew: Option<String>,
    /// The result to better, such as gold.survived or "min rounds" [default: its side's win]
    #[arg(long, value_name = "GOAL")]
    goal: Option<String>,
    /// Also write the whole scenario, with the new policy in use, to this file
    #[arg(long, value_name = "FILE")]
    to: Option<PathBuf>,
    #[command(flatten)]
    simulation: Simulation,
}

#[derive(Debug, thiserror::Error)]
#[error("`--to` would replace {}, which `optimize` did not write", .0.display())]
struct WouldReplace(PathBuf);

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    let scenario = study::load(&args.scenario, &args.simulation)?;
    let optimize = Optimize::new(scenario, &args.ship, args.crew.as_deref(), args.goal.as_deref())?;
    if let Some(to) = args.to.as_ref().filter(|to| is_the_users(to)) {
        return Err(Failure::input(WouldReplace(to.clone()), "name a new file".to_owned()));
    }
    let destination = args.to.as_deref().map(Folder::around).transpose()?;
    let optimized = study::conduct(optimize, &args.simulation)?;
    if let Some(((folder, name), path)) = destination.zip(args.to.as_ref()) {
        let text = format!("{MARK}, which replaces it when given the same `--to`.\n\n{}", optimized.scenario_toml);
        folder.write(&[File::new(name, text)])?;
        if args.simulation.output.is_chatty() {
            console::print(&format!("The scenario with this policy is {}\n", path.display()))?;
        }
    }
    Ok(Exit::Done)
}

/// It may be the scenario, or a file that the scenario includes, whose comments and variants would be lost.
fn is_the_users(path: &Path) -> bool {
    path.is_file() && fs::read(path).is_ok_and(|bytes| !bytes.is_empty() && !bytes.starts_with(MARK.as_bytes()))
}
