//! The page over a folder of scenarios: what failed, then every scenario with a link to its own page.

use std::cmp::Reverse;

use maud::{Markup, html};

use super::checks;
use super::page::{Page, Report, Topic};
use super::recipe::link;
use crate::checks::gate::Gate;
use crate::checks::{Batch, Judged, Verdict};
use crate::report::chart::{Interval, Intervals, Tone, Unit};
use crate::report::headline;
use crate::report::number::counted;

pub fn index(batch: &Batch, gate: &Gate) -> Report {
    let mut page = Page::index("Scenarios", counted(batch.scenarios.len() as u64, "scenario"));
    let mut scenarios: Vec<&Judged> = batch.scenarios.iter().collect();
    scenarios.sort_by_key(|judged| Reverse(judged.verdict().unwrap_or(Verdict::Pass)));
    let body = html! {
        (checks::of_gate(gate))
        (checks::warnings(gate.warnings.iter()))
        @if !batch.rejects.is_empty() {
            section #rejects {
                h2 { "Files that could not be run" }
                // The errors themselves name paths of this machine.
                p.note { code { "dogfight check" } " says what is wrong with each." }
                ul { @for reject in &batch.rejects { li { (reject.id) } } }
            }
        }
        section #scenarios {
            h2 { "Every scenario" }
            ul.findings { @for judged in scenarios { (entry(judged)) } }
            (wins(batch, &mut page))
        }
    };
    page.finish(&gate.conclusion(), body)
}

fn entry(judged: &Judged) -> Markup {
    html! {
        li {
            div {
                b { (link(judged.id())) }
                @if let Some(title) = judged.results.scenario().title() { " · " (title) }
                small { (headline::answer(&judged.results)) }
            }
            @if let Some(verdict) = judged.verdict() { (checks::badge(verdict)) }
        }
    }
}

fn wins(batch: &Batch, page: &mut Page) -> Markup {
    let row = |judged: &Judged| {
        let encounter = judged.results.encounter();
        let estimate = judged.results.estimate(encounter.success(headline::party(encounter)))?;
        Some(Interval { name: judged.id().to_owned(), estimate, tone: Tone::Blue, marked: false })
    };
    let rows = batch.scenarios.iter().filter_map(row).collect();
    let chart = Intervals::new("Scenario", "The party's chance to win", Unit::Chance, rows).with_bars().sorted();
    let note = "The party is the side with player characters, or else the one listed first.";
    page.figure(Topic::Wins, "From easiest to hardest", note, &chart)
}
