//! A sweep's verdicts: the scenario's `expect` lines, at each of its settings.

use super::Verdict;
use super::findings::{self, Finding};
use super::gate::{Gate, Suite};
use crate::report::document::Table;
use crate::report::study::words;
use crate::study::{Point, Swept};

/// What a setting's checks, and the results of its shards, are filed under.
pub fn setting_id(scenario: &str, label: &str) -> String {
    format!("{scenario}/{label}")
}

pub fn gate(swept: &Swept, warnings: Vec<String>, strict: bool) -> Gate {
    let id = |point: &Point| setting_id(&swept.sample.id, &swept.label(point));
    let value = |point: &Point| words::value_with_interval(&swept.metric, point.estimate).to_string();
    let suite = |point: &Point| Suite {
        id: id(point),
        title: None,
        answer: format!("{} is {}.", swept.metric, value(point)),
        findings: point.expectations.iter().map(Finding::of_expectation).collect(),
    };
    let row =
        |point: &Point| vec![id(point), value(point), findings::score(point.expectations.iter().map(|it| it.verdict))];
    Gate {
        suites: swept.points.iter().map(suite).collect(),
        not_run: Vec::new(),
        rejects: Vec::new(),
        warnings: warnings.into_iter().collect(),
        fails_from: Verdict::best_failing(strict),
        noun: "setting",
        fights: swept.sample.trials * swept.points.len() as u64,
        tolerance: None,
        overview: Table::new(["setting", &swept.metric.to_string(), "checks"], 1, swept.points.iter().map(row)),
    }
}
