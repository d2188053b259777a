//! The checks as Markdown, for a job summary or a pull request: what failed or moved comes first.

use super::findings::Finding;
use super::gate::{FailedCheck, Gate};
use super::{Reject, Verdict};
use crate::report::number::counted;
use crate::report::table::Table;
use crate::report::terminal::tame;

/// These keep an ordinary report within the 65,536 characters of a comment on GitHub.
const MOST_FINDINGS: usize = 60;
const MOST_SCENARIOS: usize = 200;
const MOST_REJECTS: usize = 10;
const MOST_ERROR_LINES: usize = 20;

pub fn render(gate: &Gate) -> String {
    let [failed, unsure, new] = [Verdict::Fail, Verdict::Unsure, Verdict::New]
        .map(|verdict| Vec::from_iter(gate.failed_checks().into_iter().filter(|it| it.lead.verdict == verdict)));
    let outcome = match gate.verdicts().max() {
        _ if gate.has_failed() || !gate.rejects.is_empty() => "failed",
        Some(Verdict::Pass | Verdict::New) => "passed",
        Some(_) => "unsure",
        None => "nothing to check",
    };
    let is_strict = gate.is_failure(Verdict::Unsure);
    let sections = [
        Some(format!("## Balance: {outcome}\n\n{}\n", gate.conclusion())),
        listed(gate, "Failed", &failed),
        folded(gate, &failed),
        rejects(&gate.rejects),
        listed(gate, if is_strict { "Unsure, and so failed under `--strict`" } else { "Unsure" }, &unsure),
        listed(gate, "New", &new),
        warnings(gate),
        overview(gate),
    ];
    sections.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn row(suite: &str, it: &Finding, others: &str) -> Vec<String> {
    vec![suite.to_owned(), it.check.clone(), it.old.clone(), it.new.clone(), format!("{}{others}", it.evidence)]
}

fn findings(gate: &Gate, rows: Vec<Vec<String>>) -> String {
    table(&[gate.noun, "check", "old", "new", "evidence"], 2..4, rows, MOST_FINDINGS)
}

fn listed(gate: &Gate, heading: &str, failed_checks: &[FailedCheck<'_>]) -> Option<String> {
    let rows = failed_checks.iter().map(|it| row(it.suite, it.lead, &it.others())).collect();
    (!failed_checks.is_empty()).then(|| format!("### {heading}\n\n{}", findings(gate, rows)))
}

fn folded(gate: &Gate, failed: &[FailedCheck<'_>]) -> Option<String> {
    let rows: Vec<_> = failed.iter().flat_map(|it| it.folded.iter().map(|other| row(it.suite, other, ""))).collect();
    let summary = counted(rows.len() as u64, "other check");
    (!rows.is_empty()).then(|| {
        format!("<details>\n<summary>{summary} that failed</summary>\n\n{}\n</details>\n", findings(gate, rows))
    })
}

fn rejects(rejects: &[Reject]) -> Option<String> {
    let shown = rejects.iter().take(MOST_REJECTS).map(|reject| {
        // Nothing that an indented block holds can end it.
        let lines = reject.error.lines().take(MOST_ERROR_LINES).map(|line| format!("    {}\n", tame(line)));
        format!("\n#### {}\n\n{}", escaped(&reject.id), lines.collect::<String>())
    });
    let text = shown.collect::<String>() + &left_out(rejects.len(), MOST_REJECTS, "more file");
    (!rejects.is_empty()).then(|| format!("### Could not be run\n{text}"))
}

fn warnings(gate: &Gate) -> Option<String> {
    let rows = gate.warnings.iter().map(|warning| vec![warning.clone()]).collect();
    (!gate.warnings.is_empty()).then(|| format!("### Warnings\n\n{}", table(&["warning"], 0..0, rows, MOST_FINDINGS)))
}

fn overview(gate: &Gate) -> Option<String> {
    let Table { header, labels, rows } = &gate.overview;
    let (mut header, mut rows): (Vec<&str>, _) = (header.iter().map(String::as_str).collect(), rows.clone());
    let figures = *labels..header.len();
    if gate.suites.iter().any(|suite| suite.title.is_some()) {
        header.push("title");
        rows.iter_mut().zip(&gate.suites).for_each(|(row, suite)| row.push(suite.title.clone().unwrap_or_default()));
    }
    let table = table(&header, figures, rows, MOST_SCENARIOS);
    (!gate.suites.is_empty()).then(|| format!("### Every {}\n\n{table}", gate.noun))
}

fn table(header: &[&str], figures: std::ops::Range<usize>, rows: Vec<Vec<String>>, most: usize) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let rules = (0..header.len()).map(|column| if figures.contains(&column) { "--:" } else { "---" }.to_owned());
    let body = rows.iter().take(most).map(|row| line(row.iter().map(|cell| escaped(cell)).collect()));
    line(header.iter().map(ToString::to_string).collect())
        + &line(rules.collect())
        + &body.collect::<String>()
        + &left_out(rows.len(), most, "more row")
}

fn left_out(count: usize, most: usize, noun: &str) -> String {
    if count <= most {
        return String::new();
    }
    format!("\nAnd {}, which `--junit` and `--format json` list.\n", counted((count - most) as u64, noun))
}

/// Text that stays text: no markup, HTML, table cell, formula or link comes of it.
fn escaped(text: &str) -> String {
    let text = tame(text);
    let mut safe = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let is_in_a_word = before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
        match c {
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '&' => safe += "&amp;",
            '_' if is_in_a_word => safe.push(c),
            '.' if !before.to_lowercase().ends_with("www") => safe.push(c),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' | '@' | ':' | '.' => safe.extend(['\\', c]),
            _ => safe.push(c),
        }
    }
    safe
}

#[cfg(test)]
#[test]
fn markup_is_escaped_and_plain_words_are_not() {
    assert_eq!(escaped("gold.hull_trauma in 4..5.5%"), "gold.hull_trauma in 4..5.5%");
    assert_eq!(escaped("<b>|*a* _b_\n[c](d) &lt; \\"), r"&lt;b&gt;\|\*a\* \_b\_ \[c\](d) &amp;lt; \\");
    assert_eq!(escaped("www.example.com x://y"), r"www\.example.com x\://y");
}
