//! `dogfight run`.

use std::path::PathBuf;

use serde_json::json;

use super::console;
use super::failure::{Exit, Failure};
use super::options::{Format, Simulation};
use super::progress::Bar;
use crate::report::terminal::{DIM, paint};
use crate::report::{advice, json, run_sheets, summary};
use crate::runner;

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file
    #[arg(value_name = "SCENARIO")]
    scenario: PathBuf,
    #[command(flatten)]
    simulation: Simulation,
}

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    let Simulation { precision, output, .. } = &args.simulation;
    let fights = args.simulation.capped();
    let scenario = fights.load(&args.scenario)?;
    let folder = output.folder(scenario.id())?;
    fights.start_threads()?;
    let bar = Bar::new(precision.map_or(scenario.trials(), |it| it.most_trials(scenario.trials())), output.quiet);
    let results = runner::run(&scenario, *precision, &|fights| bar.advance(fights));
    drop(bar);
    folder.write(&run_sheets::files(&results))?;
    match output.format {
        Format::Table if output.quiet => {}
        Format::Table => {
            let written = paint(DIM, format!("Results are in {}", folder.path().display()));
            console::print(&format!("{}\n{written}\n", summary::render(&results)))?;
        }
        Format::Json => {
            console::print(&json::document("run", json!({ "scenarios": [json::scenario_results(&results)] })))?
        }
        Format::Csv => console::print(&run_sheets::summary([&results]).to_csv())?,
    }
    console::warn(&advice::review(&results));
    Ok(Exit::Done)
}
