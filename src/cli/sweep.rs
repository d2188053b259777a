//! `dogfight sweep`.

use std::path::PathBuf;

use super::failure::{Exit, Failure};
use super::options::Simulation;
use super::results_folder::is_fit_for_a_folder;
use super::verdicts::Verdicts;
use super::{console, shard, study};
use crate::checks::Scope;
use crate::checks::sweep_gate::{gate, setting_id};
use crate::runner::Share;
use crate::scenario::{Scenario, Setting};
use crate::study::{Axis, Study, Sweep};
use crate::text::Diagnostic;

#[derive(clap::Args)]
pub struct Args {
    /// A scenario file; its [variants] are fought beside it
    #[arg(value_name = "SCENARIO")]
    scenario: PathBuf,
    /// A key and the values to try, as in ships.tie.count=1..6 or range=close,long; 10..30:5 goes in steps of 5; may be repeated
    #[arg(long, value_name = "PATH=VALUES")]
    vary: Vec<Axis>,
    /// The result to show, such as gold.survived or rounds [default: the party's win]
    #[arg(long, value_name = "SUBJECT.METRIC")]
    metric: Option<String>,
    /// Run only part I of N of every combination's fights; `dogfight merge` joins the parts into sweep.csv and the files of `run`
    #[arg(long, value_name = "I/N", help_heading = "Simulation")]
    #[arg(conflicts_with_all = ["precision", "no_files", "html", "strict", "junit", "markdown"])]
    shard: Option<Share>,
    #[command(flatten)]
    simulation: Simulation,
    #[command(flatten)]
    verdicts: Verdicts,
}

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("there is nothing to check, since the scenario has no `expect` lines")]
    NothingToCheck,
    #[error("the results of a setting cannot go in a folder called `{0}`")]
    UnfitId(String),
}

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    let scenario = study::load(&args.scenario, &args.simulation)?;
    let metric = study::metric(args.metric.as_deref(), &scenario)?;
    let mut writer = args.simulation.output.writer(scenario.paths());
    let sweep = Sweep::new(scenario, &args.vary, metric)?;
    if let Some(share) = args.shard {
        console::warn(sweep.warnings());
        args.simulation.fights.start_threads()?;
        let scenarios = scenarios(&sweep, args.simulation.fights.trials)?;
        return shard::execute(
            share,
            &scenarios,
            Vec::new(),
            Scope { is_several: true, ..Scope::default() },
            Some(sweep.grid()),
            &args.simulation.output,
            writer,
        );
    }
    let reports = args.verdicts.reports(&mut writer)?;
    let warnings = study::warnings(&sweep).into_iter().map(Diagnostic::in_brief).collect();
    let gate = gate(&study::run_with(writer, sweep, &args.simulation)?, warnings, args.verdicts.strict);
    if gate.verdicts().next().is_none() {
        if !args.verdicts.are_asked_for() {
            return Ok(Exit::Done);
        }
        console::warn([&Diagnostic::placeless(Problem::NothingToCheck)]);
    }
    Ok(reports.conclude(&gate, &args.simulation.output))
}

/// Each setting as a scenario of its own, which is all that `merge` needs.
fn scenarios(sweep: &Sweep, trials: Option<u64>) -> Result<Vec<Scenario>, Failure> {
    let trials = [Setting::new("trials", trials.unwrap_or_else(|| sweep.default_trials()))];
    let mut scenarios = Vec::new();
    for setting in sweep.settings() {
        let (label, scenario) = setting?;
        let id = setting_id(sweep.id(), &label);
        if !is_fit_for_a_folder(&id) {
            return Err(Failure::input(
                Problem::UnfitId(id),
                "make that value a variant, with a plain name".to_owned(),
            ));
        }
        scenarios.push(scenario.with(&trials)?.with_id(id));
    }
    Ok(scenarios)
}
