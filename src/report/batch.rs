//! A batch on the terminal: one scenario in full, or a row for each of several.

use super::number::percent;
use super::table::Table;
use super::terminal::{self, BOLD, HEADING, paint, table, tame};
use super::{headline, summary};
use crate::checks::findings::{self, Finding};
use crate::checks::gate::{Gate, Suite};
use crate::checks::{Batch, Judged, Verdict};
use crate::scenario::{FightMetric, Measure};

pub fn render(batch: &Batch, gate: &Gate) -> String {
    match batch.scenarios.first() {
        // Any others are its variants.
        Some(first) if !batch.is_several => {
            let heading =
                |id: &str| if id == first.id() { "Checks".to_owned() } else { format!("Checks of {}", tame(id)) };
            let checks = gate.suites.iter().map(|suite| checks(&heading(&suite.id), &suite.findings));
            summary::render(&first.results) + &checks.collect::<String>()
        }
        _ => {
            let Table { header, labels, rows } = &gate.overview;
            format!(
                "{}\n{}\n",
                table(header, *labels, rows.clone()),
                paint(BOLD, terminal::sentence(&gate.conclusion()))
            )
        }
    }
}

pub fn gate(batch: &Batch) -> Gate {
    let suite = |judged: &Judged| Suite {
        id: judged.id().to_owned(),
        title: judged.results.scenario().title().map(String::from),
        answer: headline::answer(&judged.results),
        findings: findings::of(judged),
    };
    let not_run =
        |id: &String| Suite::not_run(id, Finding::unmatched("every chance", "only the baseline has this scenario"));
    Gate {
        suites: batch.scenarios.iter().map(suite).collect(),
        not_run: batch.not_run.iter().map(not_run).collect(),
        rejects: batch.rejects.clone(),
        warnings: batch.scenarios.iter().flat_map(|judged| &judged.warnings).cloned().collect(),
        fails_from: Verdict::best_failing(batch.strict),
        noun: "scenario",
        fights: batch.scenarios.iter().map(|judged| judged.results.trials()).sum(),
        tolerance: batch.tolerance.map(findings::tolerance),
        overview: overview(batch),
    }
}

fn overview(batch: &Batch) -> Table {
    let has_checks = batch.verdicts().next().is_some();
    let row = |judged: &Judged| {
        let (results, party) = (&judged.results, headline::party(judged.results.encounter()));
        let win = results.estimate(results.encounter().success(party));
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
    Table::new(header, 2, batch.scenarios.iter().map(row))
}

fn checks(heading: &str, all: &[Finding]) -> String {
    if all.is_empty() {
        return String::new();
    }
    let shown = all.iter().filter(|it| it.is_listed());
    let rows: Vec<_> = shown.map(|it| vec![it.verdict.to_string(), it.check.clone(), it.account()]).collect();
    let rows = if rows.is_empty() { String::new() } else { table(&["verdict", "check", "value"], 3, rows) };
    format!("\n{}  {}\n{rows}", paint(HEADING, heading), findings::score(all.iter().map(|it| it.verdict)))
}
