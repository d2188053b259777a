//! `dogfight replay`.

use std::iter::successors;
use std::path::PathBuf;

use serde_json::json;

use super::console;
use super::failure::{Exit, Failure};
use super::options::{Fights, parse_trials};
use super::progress::Bar;
use crate::engine::Log;
use crate::pilot::Plan;
use crate::report::json::document;
use crate::report::number::counted;
use crate::report::story::{self, Detail};
use crate::report::terminal::{BOLD, DIM, paint, tame};
use crate::runner::{find_fight, replay};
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
    let log = replay(&plan, scenario.seed(), number, Log::default());
    let logs = successors(Some(&log), |log| log.next.as_deref());
    let plans = successors(Some(&plan), |plan| plan.next());
    let stories: Vec<_> =
        plans.zip(logs).map(|(plan, log)| (plan, story::narrate(&plan.setup, &log.events, detail))).collect();
    let titles = plan.encounter.sorties().filter_map(|sortie| sortie.next.as_ref()).map(|next| &next.title);
    let (beats, later) = (&stories[0].1, titles.zip(&stories[1..]));
    if args.format == Format::Json {
        let mut body = json!({
            "id": scenario.id(),
            "name": scenario.title(),
            "seed": scenario.seed(),
            "fight": number,
            "events": story::to_json(&plan.setup, beats),
        });
        if plan.next().is_some() {
            let sortie = |(title, (plan, beats)): (_, &(&Plan<'_>, Vec<_>))| json!({ "name": title, "events": story::to_json(&plan.setup, beats) });
            body["later_sorties"] = later.map(sortie).collect();
        }
        console::print_data(&document("replay", body))?;
        return Ok(Exit::Done);
    }
    let title = paint(BOLD, tame(scenario.title().unwrap_or(scenario.id())));
    let which = paint(DIM, format!("fight {}, seed {}", number, scenario.seed()));
    let mut text = format!("{title}  {which}\n{}", story::render(beats));
    for ((title, (_, beats)), number) in later.zip(2..) {
        text += &format!("\n{}\n{}", paint(BOLD, format!("Sortie {number}: {}", tame(title))), story::render(beats));
    }
    console::print(&text)?;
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
