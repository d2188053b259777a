//! `dogfight replay`.

use std::path::PathBuf;

use super::console;
use super::failure::{Exit, Failure};
use super::options::{Fights, parse_trials};
use super::progress::Bar;
use super::replayed::Replayed;
use crate::report::number::counted;
use crate::report::story::Detail;
use crate::runner::find_fight;
use crate::scenario::{Scenario, parse_outcome_condition};
use crate::text::Place;

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file; - is standard input
    scenario: PathBuf,
    /// The fight to narrate, from 1; with --find, the one to start looking from
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_trials)]
    trial: u64,
    /// Narrate the first fight whose results meet a condition, such as "gold.lost and rounds <= 2"
    #[arg(long, value_name = "CONDITION")]
    find: Option<String>,
    /// Tell only what was done, with no skipped lines, conditions or positions
    #[arg(long, conflicts_with = "all")]
    brief: bool,
    /// Also show the lines that were skipped because there were no symbols to spend
    #[arg(long)]
    all: bool,
    /// What to print on standard output
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Show no progress
    #[arg(long, short)]
    quiet: bool,
    #[command(flatten)]
    fights: Fights,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    #[default]
    #[value(alias = "table")]
    Text,
    Json,
}

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    let scenario = args.fights.load(&args.scenario)?;
    args.fights.start_threads()?;
    let number = match &args.find {
        Some(condition) => find(args, &scenario, condition)?,
        None => Some(args.trial),
    };
    let Some(number) = number else {
        let searched = counted(scenario.trials(), "fight");
        console::note(&format!("None of {searched} meets that condition. Loosen it, or search more with `--trials`."));
        return Ok(Exit::CheckFailed);
    };
    let detail = match (args.brief, args.all) {
        (true, _) => Detail::Brief,
        (_, true) => Detail::All,
        _ => Detail::Usual,
    };
    let bar = Bar::new(1, args.quiet);
    let plan = scenario.plan(&|fights| bar.advance(fights));
    drop(bar);
    let replayed = Replayed { scenario: &scenario, plan: &plan, number, detail };
    match args.format {
        Format::Text => replayed.print(console::print)?,
        Format::Json => console::stream(|out| replayed.write_json(out))?,
    }
    Ok(Exit::Done)
}

fn find(args: &Args, scenario: &Scenario, text: &str) -> Result<Option<u64>, Failure> {
    let condition = parse_outcome_condition(text, &Place::whole("--find", text), scenario.encounter())?;
    let bar = Bar::new(scenario.trials(), args.quiet);
    let fights = args.trial..args.trial + scenario.trials();
    Ok(find_fight(scenario, fights, |record| condition.holds(&|&measure| record.value(measure)), &|fights| {
        bar.advance(fights)
    }))
}
