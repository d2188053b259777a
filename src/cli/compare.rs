//! `dogfight compare`.

use std::path::PathBuf;

use super::failure::{Exit, Failure};
use super::options::Simulation;
use super::study;
use crate::scenario::Setting;
use crate::study::Compare;
use crate::text::fold;

#[derive(clap::Args)]
pub struct Args {
    /// The scenario before the change; both fight on its seed
    #[arg(value_name = "A")]
    before: PathBuf,
    /// The scenario after the change [default: A]
    #[arg(value_name = "B", required_unless_present = "changes")]
    after: Option<PathBuf>,
    /// Change a value of B alone, as in ships.gold.armor=4 or ships.gold.armor+=1; may be repeated
    #[arg(long = "change", value_name = "PATH=VALUE")]
    changes: Vec<Setting>,
    /// The result to report first, such as gold.survived or rounds [default: the party's win]
    #[arg(long, value_name = "SUBJECT.METRIC")]
    metric: Option<String>,
    #[command(flatten)]
    simulation: Simulation,
}

#[derive(Debug, thiserror::Error)]
#[error("`{0}` cannot be changed for B alone, since both fight the same fights")]
struct SameFights(String);

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    let is_shared = |change: &&Setting| ["seed", "trials"].contains(&fold(change.path()).as_str());
    if let Some(change) = args.changes.iter().find(is_shared) {
        let help = format!("give both theirs with `--{}`", fold(change.path()));
        return Err(Failure::input(SameFights(change.path().to_owned()), help));
    }
    let before = study::load(&args.before, &args.simulation)?;
    let after = args.after.as_ref().map_or_else(|| Ok(before.clone()), |path| study::load(path, &args.simulation))?;
    let after = after.with(&args.changes)?;
    let metric = study::metric(args.metric.as_deref(), &before)?;
    let changes: Vec<_> = args.changes.iter().map(Setting::to_string).collect();
    let with = if changes.is_empty() { String::new() } else { format!(" with {}", changes.join(", ")) };
    let names = [before.id().to_owned(), format!("{}{with}", after.id())];
    let compare = Compare::new(before, &after, names, metric)?.showing(&args.changes);
    study::run(compare, &args.simulation).map(|_| Exit::Done)
}
