//! Verdicts on `expect` lines, and against a baseline.

use maud::{Markup, html};

use super::recipe::link;
use crate::report::findings::{self, Finding, Kind};
use crate::report::number::counted;
use crate::stats::{Judged, Verdict};

const MOST_FINDINGS: usize = 100;

/// Every expectation, and the chances that have surely moved: the worst first.
pub fn of_scenario(judged: &Judged) -> Markup {
    let mut shown = findings::of(judged);
    shown.retain(|it| it.kind == Kind::Expectation || it.verdict == Verdict::Fail);
    shown.sort_by_key(|it| std::cmp::Reverse(it.verdict));
    html! {
        @if judged.verdict().is_some() {
            section #checks { h2 { "Checks" } p.note { (findings::score(judged.verdicts())) } (list(&shown, false)) }
        }
    }
}

pub fn badge(verdict: Verdict) -> Markup {
    html! { span.verdict.(verdict) { (verdict) } }
}

pub fn list(findings: &[Finding<'_>], names_scenarios: bool) -> Markup {
    html! {
        ul.findings {
            @for finding in findings.iter().take(MOST_FINDINGS) {
                li {
                    (badge(finding.verdict))
                    div {
                        @if names_scenarios { (link(finding.scenario)) ": " }
                        code { (finding.check) } " " small { (finding.account()) }
                    }
                }
            }
        }
        @if findings.len() > MOST_FINDINGS {
            p.note { "And " (counted((findings.len() - MOST_FINDINGS) as u64, "other")) "." }
        }
    }
}
