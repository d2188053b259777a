//! `dogfight run`.

use std::cell::Cell;
use std::path::PathBuf;

use rayon::prelude::*;

use super::failure::{Exit, Failure};
use super::finish::{Checks, Finish, report_unwritten};
use super::gather::{Variants, gather};
use super::options::Simulation;
use super::progress::Bar;
use super::{console, shard};
use crate::output::{Kind, NamedFile, WriteError};
use crate::report::data::fights::FightRows;
use crate::report::number::counted;
use crate::runner::{self, Precision, Share};
use crate::scenario::Scenario;
use crate::stats::{Record, Results};
use crate::text::Diagnostic;
use crate::text::tame;

#[derive(clap::Args)]
pub struct Args {
    /// Scenario files, or folders of them; - is standard input
    #[arg(value_name = "SCENARIO", required = true)]
    scenarios: Vec<PathBuf>,
    /// Run only part I of N of every scenario's fights, for `dogfight merge` to join
    #[arg(long, value_name = "I/N", conflicts_with_all = ["precision", "fights", "no_files"], help_heading = "Simulation")]
    shard: Option<Share>,
    /// Run all of a scenario's [variants], and not only those with `expect` lines of their own
    #[arg(long, help_heading = "Simulation")]
    variants: bool,
    #[command(flatten)]
    simulation: Simulation,
    /// Write a CSV row for each fight; this takes a single scenario
    #[arg(long, value_name = "FILE", conflicts_with = "variants", help_heading = "Output")]
    fights: Option<PathBuf>,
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

#[derive(Debug, thiserror::Error)]
#[error("`--fights` takes one scenario file, since each scenario has its own columns")]
struct FightsOfSeveral;

#[derive(Debug, thiserror::Error)]
#[error("`--fights` takes the name of a file, and not `-`")]
struct FightsToDash;

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    let Simulation { precision, output, .. } = &args.simulation;
    let fights = args.simulation.capped();
    fights.start_threads()?;
    let variants = if args.variants { Variants::All } else { Variants::WithOwnExpectations };
    let gathered = gather(&args.scenarios, &fights.settings(), variants);
    let scenarios: Vec<Scenario> = gathered.scenarios.into_iter().map(|(_, scenario)| scenario).collect();
    let mut writer = output.writer(&gathered.inputs);
    if let Some(share) = args.shard {
        if args.checks.are_asked_for() || output.html {
            let help = "give `--strict`, `--baseline` and the flags for reports to `dogfight merge`";
            return Err(Failure::input(NotJudged, help.to_owned()));
        }
        return shard::execute(share, &scenarios, gathered.rejects, gathered.scope, None, output, writer);
    }
    if args.fights.is_some() && gathered.scope.is_several {
        return Err(Failure::input(FightsOfSeveral, "run each scenario by itself, with a file of its own".to_owned()));
    }
    if args.fights.as_ref().is_some_and(|path| path.as_os_str() == "-") {
        let help = "on Linux and macOS, `--fights /dev/stdout --quiet` sends the rows to a pipe";
        return Err(Failure::input(FightsToDash, help.to_owned()));
    }
    let listed = Vec::from_iter(&scenarios);
    let baseline = args.checks.baseline(&listed, output, &mut writer)?;
    let rows = args.fights.as_ref().map(|path| writer.file(path, Kind::Output)).transpose()?;
    let finish = Finish::prepare(&args.checks, baseline, output, writer, &listed, gathered.scope)?;
    let warnings = scenarios.iter().map(Scenario::warnings_in_brief).collect();
    let (mut runs, mut unwritten) = (Vec::new(), None);
    if let Some((file, first)) = rows.zip(scenarios.first()) {
        match fight_into(&file, first, *precision, output.quiet) {
            (None, Err(error)) => return Err(error.into()),
            (results, written) => (runs, unwritten) = (Vec::from_iter(results), written.err()),
        }
    }
    runs.extend(fight(scenarios[runs.len()..].to_vec(), *precision, output.quiet));
    console::warn(&runs.iter().filter_map(|results| shortfall(results, (*precision)?)).collect::<Vec<_>>());
    Ok(finish.conclude(runs, warnings, gathered.rejects).max(report_unwritten(Vec::from_iter(unwritten))))
}

/// Scenarios share the threads with one another's blocks of fights, so that neither many small ones nor one large
/// one leaves a core idle.
fn fight(scenarios: Vec<Scenario>, precision: Option<Precision>, quiet: bool) -> Vec<Results> {
    let most = |scenario: &Scenario| most_trials(scenario, precision);
    let bar = Bar::new(scenarios.iter().map(most).sum(), quiet);
    let run = |scenario: Scenario| {
        let results = runner::run(&scenario, precision, &|fights| bar.advance(fights));
        bar.advance(most(&scenario).saturating_sub(results.trials()));
        results
    };
    scenarios.into_par_iter().map(run).collect::<Vec<_>>()
}

/// There are results if the fights came to their end, even if the file was then refused. A pipe's reader may leave first.
fn fight_into(
    file: &NamedFile,
    scenario: &Scenario,
    precision: Option<Precision>,
    quiet: bool,
) -> (Option<Results>, Result<(), WriteError>) {
    let (rows, bar, results) =
        (FightRows::new(scenario), Bar::new(most_trials(scenario, precision), quiet), Cell::new(None));
    let written = file.stream(|out| {
        out.write_all(rows.header.as_bytes())?;
        let describe = |number, record: Record<'_, '_>, text: &mut Vec<u8>| rows.write(number, record, text);
        results.set(Some(runner::run_and_describe(scenario, precision, &|it| bar.advance(it), &describe, out)?));
        Ok(())
    });
    (results.take(), written)
}

fn most_trials(scenario: &Scenario, precision: Option<Precision>) -> u64 {
    precision.map_or(scenario.trials(), |it| it.most_trials(scenario.trials()))
}

fn shortfall(results: &Results, precision: Precision) -> Option<Diagnostic<Imprecise>> {
    let wins = results.encounter().win_chances().filter_map(|win| results.by_dice(win));
    let margin = wins.filter(|&win| !precision.is_met_by(win)).map(|win| win.margin()).reduce(f64::max)?;
    let problem =
        Imprecise { id: results.scenario().id().to_owned(), fights: results.trials(), points: 100.0 * margin };
    let help = format!("raise `--trials`; {} would be enough", counted(precision.most_trials(u64::MAX), "fight"));
    Some(Diagnostic::placeless(problem).help(help))
}
