//! JUnit XML, which CI servers show as test results: a suite for each scenario, and a case for each
//! `expect` line and for the baseline.

use maud::{Markup, html};

use super::findings::{self, Finding, Kind};
use super::gate::{self, Gate};
use super::{Reject, Verdict};

/// Test reporters want a time for everything, and a real one would make two runs' files differ.
const TIME: &str = "0";

pub fn render(gate: &Gate) -> String {
    let judged = gate.all_suites().map(|suite| judged(gate, suite));
    let suites: Vec<Suite> = gate.rejects.iter().map(rejected).chain(judged).chain(warnings(gate)).collect();
    // Jenkins's schema has no `skipped` at the top.
    let [tests, failures, errors, _] = totals(suites.iter().flat_map(|suite| &suite.cases));
    let document = html! {
        testsuites name="dogfight" tests=(tests) failures=(failures) errors=(errors) time=(TIME) {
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

/// JUnit has no warnings, and CI servers show a skipped case much as they would one.
fn warnings(gate: &Gate) -> Option<Suite<'_>> {
    let case = |warning: &String| Case { name: warning.clone(), outcome: Outcome::Skipped, text: warning.clone() };
    let cases: Vec<_> = gate.warnings.iter().map(case).collect();
    (!cases.is_empty()).then_some(Suite { id: "(warnings)", title: None, cases })
}

fn judged<'g>(gate: &Gate, suite: &'g gate::Suite) -> Suite<'g> {
    let outcome = |verdict| match verdict {
        _ if gate.is_failure(verdict) => Outcome::Failure,
        Verdict::Pass | Verdict::New => Outcome::Passed,
        _ => Outcome::Skipped,
    };
    let (expectations, compared): (Vec<_>, Vec<_>) = suite.findings.iter().partition(|it| it.kind == Kind::Expectation);
    let mut cases = vec![Case { name: RUNS.to_owned(), outcome: Outcome::Passed, text: suite.answer.clone() }];
    cases.extend(expectations.into_iter().map(|it| Case {
        name: it.check.clone(),
        outcome: outcome(it.verdict),
        text: format!("{}: {}", it.verdict, it.account()),
    }));
    if let Some(worst) = compared.iter().map(|it| it.verdict).max() {
        let line = |it: &Finding| format!("{}: {}: {}", it.verdict, it.check, it.account());
        let failed_checks = suite.failed_checks().into_iter().filter(|it| it.lead.kind != Kind::Expectation);
        let lines = failed_checks
            .flat_map(|it| [line(it.lead) + &it.others()].into_iter().chain(it.folded.into_iter().map(line)));
        let score = findings::score(compared.iter().map(|it| it.verdict));
        let text = lines.chain([score]).collect::<Vec<_>>().join("\n");
        cases.push(Case { name: "against the baseline".to_owned(), outcome: outcome(worst), text });
    }
    Suite { id: &suite.id, title: suite.title.as_deref(), cases }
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
            testsuite name=(self.id) tests=(tests) failures=(failures) errors=(errors) skipped=(skipped) time=(TIME) {
                @if let Some(title) = self.title { "\n  " properties { property name="title" value=(title) {} } }
                @for case in &self.cases { "\n  " testcase classname=(self.id) name=(case.name) time=(TIME) { (case.to_xml()) } }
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
            Outcome::Skipped => html! { skipped message=(message) { (self.text) } },
        }
    }
}
