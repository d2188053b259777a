//! Verdicts on `expect` lines, and against a baseline.

use maud::{Markup, html};

use super::recipe::link;
use crate::order::Order;
use crate::report::findings::{self, Finding, Kind};
use crate::report::gate::FailedCheck;
use crate::report::number::counted;
use crate::stats::{Judged, Verdict};

const MOST_FINDINGS: usize = 100;

/// Every expectation, and the chances that have surely moved: the worst first.
pub fn of_scenario(judged: &Judged) -> Markup {
    let mut shown = findings::of(judged);
    shown.retain(|it| it.kind == Kind::Expectation || it.verdict == Verdict::Fail);
    shown.order_by_key(|it| std::cmp::Reverse(it.verdict));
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

/// Of several scenarios, each with a link to its page.
pub fn of_failed_checks(failed_checks: &[FailedCheck<'_>]) -> Markup {
    list(failed_checks.iter().map(|it| {
        html! { (badge(it.lead.verdict)) div { (link(it.suite)) ": " (account(it.lead, &it.others())) } }
    }))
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
