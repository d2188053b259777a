//! The checks that a command made: what failed or moved comes first.

use super::document::{Block, Document, Span, Style, Table, Text, row, text};
use super::number::counted;
use crate::checks::findings::{self, Finding};
use crate::checks::gate::{FailedCheck, Gate, Suite};
use crate::checks::{Reject, Verdict};

/// These keep an ordinary report within the 65,536 characters of a comment on GitHub.
const MOST_FINDINGS: usize = 60;
const MOST_SCENARIOS: usize = 200;
const MOST_REJECTS: usize = 10;
const MOST_ERROR_LINES: usize = 20;

/// What `--markdown` writes.
pub fn document(gate: &Gate) -> Document {
    let outcome = match gate.verdicts().max() {
        _ if gate.has_failed() || !gate.rejects.is_empty() => "failed",
        Some(Verdict::Pass | Verdict::New) => "passed",
        Some(_) => "unsure",
        None => "nothing to check",
    };
    let mut overview = gate.overview.clone();
    if gate.suites.iter().any(|suite| suite.title.is_some()) {
        overview.header.push("title".to_owned());
        overview.rows.iter_mut().zip(&gate.suites).for_each(|(row, suite)| row.push(suite.title.as_ref().into()));
    }
    let reject = |Reject { id, error }: &Reject| {
        Block::section(id, [Block::Code(error.lines().take(MOST_ERROR_LINES).collect::<Vec<_>>().join("\n"))])
    };
    let rejects = gate.rejects.iter().take(MOST_REJECTS).map(reject);
    let mut blocks = problems(gate, rejects.chain([left_out(gate.rejects.len(), MOST_REJECTS, "more file")]).collect());
    blocks.push(Block::section(format!("Every {}", gate.noun), at_most(MOST_SCENARIOS, overview)));
    Document { title: format!("Balance: {outcome}"), basis: String::new(), answer: gate.conclusion().into(), blocks }
}

/// All that did not pass. `rejects` tell of the files that could not be run.
pub fn problems(gate: &Gate, rejects: Vec<Block>) -> Vec<Block> {
    let [failed, unsure, new] = [Verdict::Fail, Verdict::Unsure, Verdict::New]
        .map(|verdict| Vec::from_iter(gate.failed_checks().into_iter().filter(|it| it.lead.verdict == verdict)));
    let row = |suite: &str, it: &Finding, others: String| {
        let was_run = gate.not_run.iter().all(|it| it.id != suite);
        let suite = if was_run { Span::Scenario } else { Span::Words }(suite.to_owned());
        row![suite, Span::Source(it.check.clone()), &it.old, &it.new, it.evidence.clone() + &others]
    };
    let table = |rows: Vec<Vec<Text>>| {
        let header = [gate.noun, "check", "old", "new", "evidence"];
        at_most(MOST_FINDINGS, Table { figures: 2..4, ..Table::new(header, 0, rows) })
    };
    let leads =
        |checks: &[FailedCheck<'_>]| table(checks.iter().map(|it| row(it.suite, it.lead, it.others())).collect());
    let folded = failed.iter().flat_map(|it| it.folded.iter().map(|other| row(it.suite, other, String::new())));
    let folded: Vec<_> = folded.collect();
    let is_strict = gate.is_failure(Verdict::Unsure);
    vec![
        Block::section("Failed", leads(&failed)),
        Block::styled(Style::Folded, counted(folded.len() as u64, "other check") + " that failed", table(folded)),
        Block::section("Could not be run", rejects),
        Block::section(text!("Unsure{}", is_strict.then(|| text!(", and so failed under `--strict`"))), leads(&unsure)),
        Block::section("New", leads(&new)),
        warnings(gate.warnings.iter()),
    ]
}

/// Of one scenario: every expectation, and whatever has failed or is new.
pub fn checks(heading: &str, suite: &Suite) -> Block {
    let listed = suite.findings.iter().filter(|it| it.is_listed());
    let rows = listed.map(|it| row![Span::Verdict(it.verdict), Span::Source(it.check.clone()), it.account()]);
    let score = findings::score(suite.findings.iter().map(|it| it.verdict));
    Block::section(heading, [Block::Table(Table::new(["verdict", "check", "value"], 3, rows)), Block::note(score)])
}

pub fn warnings<'w>(warnings: impl ExactSizeIterator<Item = &'w String>) -> Block {
    let more = left_out(warnings.len(), MOST_FINDINGS, "more warning");
    Block::section("Warnings", [Block::list(warnings.take(MOST_FINDINGS).map(|it| Text::message(it))), more])
}

fn at_most(most: usize, mut table: Table) -> [Block; 2] {
    let more = left_out(table.rows.len(), most, "more row");
    table.rows.truncate(most);
    [Block::Table(table), more]
}

fn left_out(count: usize, most: usize, noun: &str) -> Block {
    let more = count.checked_sub(most).filter(|&more| more > 0);
    Block::note(more.map(|more| text!("And {}, which `--junit` and `--format json` list.", counted(more as u64, noun))))
}
