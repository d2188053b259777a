//! JUnit XML, which CI servers show as test results: a suite for each scenario, and a case for each check.

use maud::{Markup, html};

use super::findings::{self, Finding};
use crate::stats::{Batch, Judged, Reject, Verdict};

pub fn render(batch: &Batch) -> String {
    let suites: Vec<Suite> = (batch.rejects.iter().map(rejected))
        .chain(batch.scenarios.iter().map(|judged| judged_suite(batch, judged)))
        .collect();
    let [tests, failures, errors, skipped] = totals(suites.iter().flat_map(|suite| &suite.cases));
    let document = html! {
        testsuites name="dogfight" tests=(tests) failures=(failures) errors=(errors) skipped=(skipped) {
            "\n" @for suite in &suites { (suite.to_xml()) "\n" }
        }
    };
    // XML has no way at all to write most control characters.
    let is_xml = |c: char| c == '\n' || !(c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'));
    let text = document.into_string().replace(|c| !is_xml(c), " ");
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{text}\n")
}

struct Suite<'b> {
    id: &'b str,
    title: Option<&'b str>,
    cases: Vec<Case>,
}

struct Case {
    name: String,
    outcome: Outcome,
    text: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Passed,
    Failure,
    Error,
    Skipped,
}

/// Every scenario has this case, so that one without checks shows too, and one that breaks has a history.
const RUNS: &str = "runs";

fn rejected(reject: &Reject) -> Suite<'_> {
    let case = Case { name: RUNS.to_owned(), outcome: Outcome::Error, text: reject.error.clone() };
    Suite { id: &reject.id, title: None, cases: vec![case] }
}

fn judged_suite<'b>(batch: &Batch, judged: &'b Judged) -> Suite<'b> {
    let case = |finding: Finding<'_>| {
        let outcome = match finding.verdict {
            verdict if batch.is_failure(verdict) => Outcome::Failure,
            Verdict::Pass => Outcome::Passed,
            _ => Outcome::Skipped,
        };
        Case { outcome, text: format!("{}: {}", finding.verdict, finding.account()), name: finding.check }
    };
    let runs = Case { name: RUNS.to_owned(), outcome: Outcome::Passed, text: super::headline::answer(&judged.results) };
    let cases = [runs].into_iter().chain(findings::of(judged).into_iter().map(case)).collect();
    Suite { id: judged.id(), title: judged.results.scenario().title(), cases }
}

/// Tests, failures, errors and skips.
fn totals<'c>(cases: impl Iterator<Item = &'c Case> + Clone) -> [usize; 4] {
    let count = |outcome| cases.clone().filter(|case| case.outcome == outcome).count();
    [cases.clone().count(), count(Outcome::Failure), count(Outcome::Error), count(Outcome::Skipped)]
}

impl Suite<'_> {
    fn to_xml(&self) -> Markup {
        let [tests, failures, errors, skipped] = totals(self.cases.iter());
        html! {
            testsuite name=(self.id) tests=(tests) failures=(failures) errors=(errors) skipped=(skipped) {
                @if let Some(title) = self.title { "\n  " properties { property name="title" value=(title) {} } }
                @for case in &self.cases { "\n  " testcase classname=(self.id) name=(case.name) { (case.to_xml()) } }
                "\n"
            }
        }
    }
}

impl Case {
    fn to_xml(&self) -> Markup {
        let message = self.text.lines().next().unwrap_or_default();
        match self.outcome {
            Outcome::Passed => html! { system-out { (self.text) } },
            Outcome::Failure => html! { failure message=(message) { (self.text) } },
            Outcome::Error => html! { error message=(message) { (self.text) } },
            Outcome::Skipped => html! { skipped message=(message) {} },
        }
    }
}
