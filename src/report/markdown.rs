//! A batch as Markdown, for a job summary or a pull request: what failed or moved comes first.

use super::batch::overview;
use super::findings::{self, Finding};
use super::number::counted;
use super::terminal::tame;
use crate::stats::{Batch, Reject, Verdict};

/// These keep an ordinary report within the 65,536 characters of a comment on GitHub.
const MOST_FINDINGS: usize = 80;
const MOST_SCENARIOS: usize = 250;
const MOST_REJECTS: usize = 10;
const MOST_ERROR_LINES: usize = 20;

pub fn render(batch: &Batch) -> String {
    let (failed, unsure): (Vec<_>, Vec<_>) =
        findings::troubles(batch).into_iter().partition(|finding| finding.verdict == Verdict::Fail);
    let outcome = match batch.verdicts().max() {
        _ if batch.has_failed() || !batch.rejects.is_empty() => "failed",
        Some(Verdict::Pass) => "passed",
        Some(_) => "unsure",
        None => "nothing to check",
    };
    let sections = [
        Some(format!("## Balance: {outcome}\n\n{}\n", findings::conclusion(batch))),
        listed("Failed", &failed),
        rejects(&batch.rejects),
        listed(if batch.strict { "Unsure, and so failed under `--strict`" } else { "Unsure" }, &unsure),
        scenarios(batch),
    ];
    sections.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn listed(heading: &str, findings: &[Finding<'_>]) -> Option<String> {
    let row = |it: &Finding<'_>| [it.scenario, &it.check, &it.old, &it.new, &it.evidence].map(String::from).to_vec();
    let header = ["scenario", "check", "old", "new", "evidence"];
    let table = table(&header, 2..4, findings.iter().map(row).collect(), MOST_FINDINGS);
    (!findings.is_empty()).then(|| format!("### {heading}\n\n{table}"))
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

fn scenarios(batch: &Batch) -> Option<String> {
    let (mut header, mut rows) = overview(batch);
    let titles: Vec<_> = batch.scenarios.iter().map(|judged| judged.results.scenario().title()).collect();
    let figures = 2..5;
    if titles.iter().any(Option::is_some) {
        header.push("title");
        rows.iter_mut().zip(titles).for_each(|(row, title)| row.push(title.unwrap_or_default().to_owned()));
    }
    let table = table(&header, figures, rows, MOST_SCENARIOS);
    (!batch.scenarios.is_empty()).then(|| format!("### Scenarios\n\n{table}"))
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
