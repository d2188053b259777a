//! The CSV files of a run. Columns may be appended, and are never renamed or reordered.

use super::files::File;
use super::json;
use super::sheet::{Cell, Sheet, cells};
use crate::rules::Keyword;
use crate::stats::{Estimate, Results};

pub const SUMMARY_COLUMNS: [&str; 8] =
    ["scenario", "subject", "metric", "value", "std_error", "ci_low", "ci_high", "trials"];

/// What `run` writes into a scenario's folder.
pub fn files(results: &Results) -> Vec<File> {
    vec![
        File::new("summary.csv", summary([results]).to_csv()),
        File::new("rounds.csv", rounds(results).to_csv()),
        File::new("distributions.csv", distributions(results).to_csv()),
        File::new("tactics.csv", tactics(results).to_csv()),
        File::new("run.json", json::run_record(results)),
    ]
}

/// The cells under [`SUMMARY_COLUMNS`].
pub fn summary_row(scenario: &str, subject: &str, metric: &str, estimate: Option<Estimate>, trials: u64) -> Vec<Cell> {
    let part = |of: fn(&Estimate) -> f64| estimate.as_ref().map(of);
    let (low, high) = (part(|it| it.interval().0), part(|it| it.interval().1));
    cells![scenario, subject, metric, part(Estimate::value), part(Estimate::std_error), low, high, trials]
}

pub fn summary<'r>(runs: impl IntoIterator<Item = &'r Results>) -> Sheet {
    let rows = runs.into_iter().flat_map(|results| {
        let id = results.scenario().id();
        results
            .iter()
            .map(move |(subject, metric, estimate)| summary_row(id, subject, metric, estimate, results.trials()))
    });
    Sheet::new(SUMMARY_COLUMNS, rows)
}

fn rounds(results: &Results) -> Sheet {
    let (id, encounter) = (results.scenario().id(), results.encounter());
    let rows = encounter.listed_ships().into_iter().flat_map(|entry| {
        let name = encounter.ships[entry].name.as_str();
        let states = results.by_round(entry).into_iter();
        states.map(move |it| cells![id, name, u64::from(it.round), it.survived, it.hull_trauma, it.system_strain])
    });
    Sheet::new(["scenario", "subject", "round", "survived", "hull_trauma", "system_strain"], rows)
}

fn distributions(results: &Results) -> Sheet {
    let (id, encounter) = (results.scenario().id(), results.encounter());
    let rows = results.distributions().flat_map(|bins| {
        let (subject, metric) = (bins.measure.subject(encounter), bins.measure.metric(encounter));
        let seen = (0_u64..).zip(bins.counts).filter(|&(_, &count)| count > 0);
        seen.map(move |(bin, &count)| cells![id, subject, metric, bin, count, count as f64 / bins.total as f64])
    });
    Sheet::new(["scenario", "subject", "metric", "bin", "count", "share"], rows)
}

fn tactics(results: &Results) -> Sheet {
    let id = results.scenario().id();
    let mut rows = Vec::new();
    for tactic in results.tactics() {
        let ship = &results.encounter().ships[tactic.line.entry];
        let (crew, list) = (ship.crew[tactic.line.crew].name.as_str(), tactic.line.list.word());
        let row = |outcome: String, count: u64| {
            cells![id, ship.name.as_str(), crew, list, tactic.line.line as u64 + 1, tactic.text, outcome, count]
        };
        rows.push(row("ran".to_owned(), tactic.times_run()));
        rows.extend(tactic.outcomes.iter().filter_map(|&(skip, count)| Some(row(skip?.to_string(), count))));
    }
    Sheet::new(["scenario", "subject", "crew", "list", "line", "text", "outcome", "count"], rows)
}
