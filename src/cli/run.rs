//! `dogfight run`.

use std::path::PathBuf;

use rayon::prelude::*;

use super::failure::{Exit, Failure};
use super::finish::{Checks, Finish};
use super::gather::gather;
use super::options::Simulation;
use super::progress::Bar;
use super::{console, shard};
use crate::report::number::counted;
use crate::report::terminal::tame;
use crate::rules::Side;
use crate::runner::{self, Precision, Share};
use crate::scenario::{Measure, Scenario, SideMetric};
use crate::stats::Results;
use crate::text::Diagnostic;

#[derive(clap::Args)]
pub struct Args {
    /// Scenario files, or folders of them
    #[arg(value_name = "SCENARIO", required = true)]
    scenarios: Vec<PathBuf>,
    /// Fight only part I of N of every scenario, for `dogfight merge` to join
    #[arg(long, value_name = "I/N", conflicts_with = "precision", help_heading = "Simulation")]
    shard: Option<Share>,
    #[command(flatten)]
    simulation: Simulation,
    #[command(flatten)]
    checks: Checks,
}

#[derive(Debug, thiserror::Error)]
#[error("{}: short of the precision at the cap of {}: a win chance may be out by {points:.3}%", tame(id), counted(*.fights, "fight"))]
struct Imprecise {
    id: String,
    fights: u64,
    points: f64,
}

#[derive(Debug, thiserror::Error)]
#[error("a shard is not judged, and writes no report")]
struct NotJudged;

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    let Simulation { precision, output, .. } = &args.simulation;
    let fights = args.simulation.capped();
    fights.start_threads()?;
    let gathered = gather(&args.scenarios, &fights.settings());
    let scenarios: Vec<Scenario> = gathered.scenarios.into_iter().map(|(_, scenario)| scenario).collect();
    let writer = output.writer(&gathered.inputs);
    if let Some(share) = args.shard {
        let help = || "give `--strict`, `--baseline` and the flags for reports to `dogfight merge`".to_owned();
        console::warn(
            &(args.checks.are_asked_for() || output.html).then(|| Diagnostic::placeless(NotJudged).help(help())),
        );
        return shard::execute(share, &scenarios, gathered.rejects, gathered.is_several, output, writer);
    }
    let finish = Finish::prepare(&args.checks, output, writer, &Vec::from_iter(&scenarios), gathered.is_several)?;
    let runs = fight(scenarios, *precision, output.quiet);
    console::warn(&runs.iter().filter_map(|results| shortfall(results, (*precision)?)).collect::<Vec<_>>());
    Ok(finish.conclude(runs, gathered.rejects))
}

/// Scenarios share the threads with one another's blocks of fights, so that neither many small ones nor one large
/// one leaves a core idle.
fn fight(scenarios: Vec<Scenario>, precision: Option<Precision>, quiet: bool) -> Vec<Results> {
    let most = |scenario: &Scenario| precision.map_or(scenario.trials(), |it| it.most_trials(scenario.trials()));
    let bar = Bar::new(scenarios.iter().map(most).sum(), quiet);
    let run = |scenario: Scenario| {
        let results = runner::run(&scenario, precision, &|fights| bar.advance(fights));
        bar.advance(most(&scenario).saturating_sub(results.trials()));
        results
    };
    scenarios.into_par_iter().with_max_len(1).map(run).collect()
}

fn shortfall(results: &Results, precision: Precision) -> Option<Diagnostic<Imprecise>> {
    let wins = Side::BOTH.into_iter().filter_map(|side| results.estimate(Measure::Side(side, SideMetric::Win)));
    let margin = wins.filter(|&win| !precision.is_met_by(win)).map(|win| win.margin()).reduce(f64::max)?;
    let problem =
        Imprecise { id: results.scenario().id().to_owned(), fights: results.trials(), points: 100.0 * margin };
    let help = format!("raise `--trials`; {} would be enough", counted(precision.most_trials(u64::MAX), "fight"));
    Some(Diagnostic::placeless(problem).help(help))
}
