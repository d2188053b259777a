//! The CSV files of a run. Columns may be appended, and are never renamed or reordered.

use super::json;
use super::sheet::{Cell, Sheet, cells};
use crate::checks::{Batch, Judged};
use crate::rules::Keyword;
use crate::scenario::Scenario;
use crate::stats::{Estimate, Results};

pub const SUMMARY_COLUMNS: [&str; 8] =
    ["scenario", "subject", "metric", "value", "std_error", "ci_low", "ci_high", "trials"];
const ROUNDS_COLUMNS: [&str; 6] = ["scenario", "subject", "round", "survived", "hull_trauma", "system_strain"];
const DISTRIBUTIONS_COLUMNS: [&str; 6] = ["scenario", "subject", "metric", "bin", "count", "share"];
const TACTICS_COLUMNS: [&str; 8] = ["scenario", "subject", "crew", "list", "line", "text", "outcome", "count"];
const WEAPONS_COLUMNS: [&str; 8] =
    ["scenario", "subject", "weapon", "shots", "hits", "damage", "critical_hits", "ammunition_used"];
const STRAIN_COLUMNS: [&str; 4] = ["scenario", "subject", "source", "system_strain"];
const EXPECT_COLUMNS: [&str; 6] = ["scenario", "expectation", "verdict", "value", "ci_low", "ci_high"];

pub const SUMMARY: &str = "summary.csv";
const ROUNDS: &str = "rounds.csv";
const DISTRIBUTIONS: &str = "distributions.csv";
const TACTICS: &str = "tactics.csv";
const WEAPONS: &str = "weapons.csv";
const STRAIN: &str = "strain.csv";
pub const EXPECT: &str = "expect.csv";
const RUN: &str = "run.json";

pub const FILES: [&str; 8] = [SUMMARY, ROUNDS, DISTRIBUTIONS, TACTICS, WEAPONS, STRAIN, EXPECT, RUN];

/// Those of the [`files`] that a run of the scenario will give.
pub fn file_names(scenario: &Scenario) -> Vec<String> {
    FILES.into_iter().filter(|&name| name != EXPECT || !scenario.expectations().is_empty()).map(String::from).collect()
}

/// The name and the text of each file that `run` writes into a scenario's folder.
pub fn files(judged: &Judged) -> Vec<(&'static str, String)> {
    let results = &judged.results;
    let mut files = vec![
        (SUMMARY, summary([results]).to_csv()),
        (ROUNDS, rounds(results).to_csv()),
        (DISTRIBUTIONS, distributions(results).to_csv()),
        (TACTICS, tactics(results).to_csv()),
        (WEAPONS, weapons(results).to_csv()),
        (STRAIN, strain(results).to_csv()),
        (RUN, json::run_record(judged)),
    ];
    files.extend((!judged.expectations.is_empty()).then(|| (EXPECT, expectations(judged).to_csv())));
    files
}

/// Every scenario's rows under one header. Only one scenario's cells are held at a time.
pub fn combined_summary(batch: &Batch) -> String {
    let header = summary([]).to_csv();
    let rows = batch.scenarios.iter().map(|judged| summary([&judged.results]).to_csv().split_off(header.len()));
    [header.clone()].into_iter().chain(rows).collect()
}

/// Whether the combined summary with this `text` holds other figures for this scenario.
pub fn is_outdated_by(text: &str, results: &Results) -> bool {
    let rows = |text: &str| csv::Reader::from_reader(text.as_bytes()).into_records().flatten().collect::<Vec<_>>();
    let (mut old, new) = (rows(text), rows(&summary([results]).to_csv()));
    old.retain(|row| new.first().is_some_and(|ours| ours.get(0) == row.get(0)));
    !old.is_empty() && old != new
}

pub fn expectations(judged: &Judged) -> Sheet {
    let rows = judged.expectations.iter().map(|line| {
        let (low, high) = line.interval.unzip();
        cells![judged.id(), line.expectation.text.as_str(), line.verdict.to_string(), line.value, low, high]
    });
    Sheet::new(EXPECT_COLUMNS, rows)
}

/// Each chance against the baseline. The interval is the change's.
pub fn changes(judged: &Judged) -> Sheet {
    let encounter = judged.results.encounter();
    let rows = judged.changes().iter().map(|it| {
        let (subject, metric) = (it.measure.subject(encounter), it.measure.metric(encounter));
        let (old, (low, high)) = (it.from.map(|from| from.old), it.from.map(|from| from.interval).unzip());
        cells![judged.id(), subject, metric, it.verdict.to_string(), old, it.new, it.difference(), low, high]
    });
    Sheet::new(["scenario", "subject", "metric", "verdict", "old", "new", "change", "ci_low", "ci_high"], rows)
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
    Sheet::new(ROUNDS_COLUMNS, rows)
}

fn distributions(results: &Results) -> Sheet {
    let (id, encounter) = (results.scenario().id(), results.encounter());
    let rows = results.distributions().flat_map(|bins| {
        let (subject, metric) = (bins.measure.subject(encounter), bins.measure.metric(encounter));
        let seen = (0_u64..).zip(bins.counts).filter(|&(_, &count)| count > 0);
        seen.map(move |(bin, &count)| cells![id, subject, metric, bin, count, count as f64 / bins.total as f64])
    });
    Sheet::new(DISTRIBUTIONS_COLUMNS, rows)
}

fn weapons(results: &Results) -> Sheet {
    let (id, encounter) = (results.scenario().id(), results.encounter());
    let rows = encounter.listed_ships().into_iter().flat_map(|entry| {
        let ship = encounter.ships[entry].name.as_str();
        results
            .weapons(entry)
            .map(move |it| cells![id, ship, it.name, it.shots, it.hits, it.damage, it.critical_hits, it.ammunition])
    });
    Sheet::new(WEAPONS_COLUMNS, rows)
}

fn strain(results: &Results) -> Sheet {
    let (id, encounter) = (results.scenario().id(), results.encounter());
    let rows = encounter.listed_ships().into_iter().flat_map(|entry| {
        let ship = encounter.ships[entry].name.as_str();
        results.strain_sources(entry).map(move |(source, points)| cells![id, ship, source, points])
    });
    Sheet::new(STRAIN_COLUMNS, rows)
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
    Sheet::new(TACTICS_COLUMNS, rows)
}
