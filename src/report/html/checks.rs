//! Verdicts on `expect` lines, and against a baseline; and the warnings from loading.

use maud::{Markup, html};

use super::recipe::link;
use crate::checks::findings::{self, Finding};
use crate::checks::gate::{FailedCheck, Gate};
use crate::checks::{Judged, Verdict};
use crate::report::number::counted;

const MOST_FINDINGS: usize = 100;

/// The worst first.
pub fn of_scenario(judged: &Judged) -> Markup {
    let mut shown = findings::of(judged);
    shown.retain(Finding::is_listed);
    shown.sort_by_key(|it| std::cmp::Reverse(it.verdict));
    let items = shown.iter().map(|it| html! { (badge(it.verdict)) div { (account(it, "")) } });
    html! {
        @if judged.verdict().is_some() {
            section #checks { h2 { "Checks" } p.note { (findings::score(judged.verdicts())) } (list(items)) }
        }
    }
}

pub fn badge(verdict: Verdict) -> Markup {
    html! { span.verdict.(verdict) { (verdict) } }
}

/// Of several scenarios, each with a link to its page if it was run.
pub fn of_gate(gate: &Gate) -> Markup {
    let failed_checks = gate.failed_checks();
    let item = |it: &FailedCheck<'_>| {
        let has_page = gate.not_run.iter().all(|suite| suite.id != it.suite);
        html! {
            (badge(it.lead.verdict))
            div { @if has_page { (link(it.suite)) } @else { (it.suite) } ": " (account(it.lead, &it.others())) }
        }
    };
    html! {
        @if !failed_checks.is_empty() {
            section #checks { h2 { "Checks that did not pass" } (list(failed_checks.iter().map(item))) }
        }
    }
}

pub fn warnings<'w>(warnings: impl ExactSizeIterator<Item = &'w String>) -> Markup {
    html! {
        @if warnings.len() > 0 {
            section #warnings { h2 { "Warnings" } (list(warnings.map(|it| html! { div { (it.replace('`', "")) } }))) }
        }
    }
}

fn account(finding: &Finding, others: &str) -> Markup {
    html! { code { (finding.check) } " " small { (finding.account()) (others) } }
}

fn list(items: impl ExactSizeIterator<Item = Markup>) -> Markup {
    let left_out = items.len().saturating_sub(MOST_FINDINGS);
    html! {
        ul.findings { @for item in items.take(MOST_FINDINGS) { li { (item) } } }
        @if left_out > 0 { p.note { "And " (counted(left_out as u64, "other")) "." } }
    }
}
