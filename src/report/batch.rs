//! A batch on the terminal: one scenario in full, or a row for each of several.

use super::findings::{self, Finding, Kind};
use super::number::{counted, percent};
use super::terminal::{self, BOLD, HEADING, paint, table, tame};
use super::{headline, summary};
use crate::scenario::{FightMetric, Measure, SideMetric};
use crate::stats::{Batch, Judged, Verdict};
use crate::text::{Diagnostic, Severity};

pub fn render(batch: &Batch) -> String {
    match &batch.scenarios[..] {
        [only] if !batch.is_several => summary::render(&only.results, only.good_play.as_ref()) + &checks(only),
        _ => {
            let (header, rows) = overview(batch);
            format!("{}\n{}\n", table(&header, 2, rows), paint(BOLD, terminal::sentence(&findings::conclusion(batch))))
        }
    }
}

/// A header, and a row for each scenario. The first two columns are names, and the rest figures.
pub fn overview(batch: &Batch) -> (Vec<&'static str>, Vec<Vec<String>>) {
    let has_checks = batch.verdicts().next().is_some();
    let row = |judged: &Judged| {
        let (results, party) = (&judged.results, headline::party(judged.results.encounter()));
        let win = results.estimate(Measure::Side(party, SideMetric::Win));
        let cells = [
            judged.id().to_owned(),
            results.encounter().sides[party].name.to_string(),
            win.map(|win| percent(win.value())).unwrap_or_default(),
            win.map(|win| format!("{:.2}", 100.0 * win.margin())).unwrap_or_default(),
            format!("{:.1}", results.value(Measure::Fight(FightMetric::Rounds))),
        ];
        cells.into_iter().chain(has_checks.then(|| findings::score(judged.verdicts()))).collect()
    };
    let header = ["scenario", "side", "wins", "±", "rounds"].into_iter().chain(has_checks.then_some("checks"));
    (header.collect(), batch.scenarios.iter().map(row).collect())
}

/// Every expectation, and the chances that have surely moved.
fn checks(judged: &Judged) -> String {
    if judged.verdict().is_none() {
        return String::new();
    }
    let shown =
        findings::of(judged).into_iter().filter(|it| it.kind == Kind::Expectation || it.verdict == Verdict::Fail);
    let rows: Vec<_> = shown.map(|it| vec![it.verdict.to_string(), it.check.clone(), it.account()]).collect();
    let rows = if rows.is_empty() { String::new() } else { table(&["verdict", "check", "value"], 3, rows) };
    format!("\n{}  {}\n{rows}", paint(HEADING, "Checks"), findings::score(judged.verdicts()))
}

/// What did not pass, for standard error, with the worst last. A short run leaves most chances unsure against a
/// baseline, so those share one message.
pub fn complaints(batch: &Batch) -> Vec<(Severity, Diagnostic<String>)> {
    let severity = |verdict| if batch.is_failure(verdict) { Severity::Error } else { Severity::Warning };
    let (hazy, listed): (Vec<_>, Vec<_>) =
        findings::troubles(batch).into_iter().partition(|it| it.kind == Kind::Change && it.verdict == Verdict::Unsure);
    let mut complaints = Vec::new();
    if let (Some(furthest), Some(tolerance)) = (hazy.first(), batch.tolerance) {
        let (chances, tolerance) = (counted(hazy.len() as u64, "chance"), findings::tolerance(tolerance));
        let problem = format!("unsure whether {chances} moved by more than {tolerance} from the baseline");
        let help = format!(
            "raise `--trials`, here and for the baseline, or `--tolerance`\nthe furthest is in {}",
            sentence(furthest)
        );
        complaints.push((severity(Verdict::Unsure), Diagnostic::placeless(problem).help(help)));
    }
    let (failed, unsure): (Vec<_>, Vec<_>) = listed.iter().partition(|it| it.verdict == Verdict::Fail);
    for group in unsure.chunk_by(|one, next| one.kind == next.kind).chain([&failed[..]]) {
        for (index, finding) in group.iter().enumerate() {
            let help = remedy(finding).filter(|_| index + 1 == group.len()).map(String::from);
            complaints.push((severity(finding.verdict), Diagnostic::placeless(sentence(finding)).help(help)));
        }
    }
    complaints
}

fn remedy(finding: &Finding<'_>) -> Option<&'static str> {
    match (finding.verdict, finding.kind) {
        (Verdict::Unsure, Kind::Expectation) => Some("raise `--trials`, or give the bound more room"),
        (_, Kind::NotInBaseline) => Some("to approve what is new, run with the baseline as `--out`"),
        _ => None,
    }
}

fn sentence(finding: &Finding<'_>) -> String {
    let verdict = if finding.verdict == Verdict::Fail { "fails" } else { "is unsure" };
    tame(&format!("{}: `{}` {verdict}: {}", finding.scenario, finding.check, finding.account()))
}
