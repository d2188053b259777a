//! Every check that a command made, in words: the one model behind JUnit, Markdown and the errors on the terminal.

use std::cmp::Reverse;

use indexmap::IndexSet;

use super::findings::{self, Finding, Kind};
use super::{Reject, Verdict};
use crate::report::document::Table;
use crate::report::number::counted;
use crate::text::tame;
use crate::text::{Diagnostic, Severity};

pub struct Gate {
    pub suites: Vec<Suite>,
    /// Those that should have been run, and were not.
    pub not_run: Vec<Suite>,
    pub rejects: Vec<Reject>,
    /// From loading the input, a line each.
    pub warnings: IndexSet<String>,
    /// The command fails for this verdict, and for any worse one.
    pub fails_from: Verdict,
    /// What a suite is of, such as `scenario`.
    pub noun: &'static str,
    pub fights: u64,
    /// In words. `None` without a baseline.
    pub tolerance: Option<String>,
    /// A row of figures for each suite.
    pub overview: Table,
}

/// The checks of one scenario, one setting of a sweep, or one rated ship.
pub struct Suite {
    pub id: String,
    pub title: Option<String>,
    /// What came of it, in a sentence.
    pub answer: String,
    pub findings: Vec<Finding>,
}

/// A check that did not pass. One change to a scenario moves many chances, so one of them leads and the rest are folded.
pub struct FailedCheck<'g> {
    pub suite: &'g str,
    pub lead: &'g Finding,
    pub folded: Vec<&'g Finding>,
}

impl FailedCheck<'_> {
    /// `; 7 other chances moved too`, or nothing.
    pub fn others(&self) -> String {
        let others = |noun| counted(self.folded.len() as u64, noun);
        match (self.lead.kind, self.lead.verdict) {
            _ if self.folded.is_empty() => String::new(),
            (Kind::Unmatched, _) => format!(", nor {}", others("other")),
            (_, Verdict::New) => format!(", and {}", others("other")),
            (_, Verdict::Fail) => format!("; {} moved too", others("other chance")),
            _ => format!("; {} may have moved too", others("other chance")),
        }
    }

    fn sentence(&self) -> String {
        let Self { suite, lead, .. } = self;
        let verdict = if lead.verdict == Verdict::Fail { "fails".to_owned() } else { format!("is {}", lead.verdict) };
        tame(&format!("{suite}: `{}` {verdict}: {}{}", lead.check, lead.account(), self.others()))
    }

    fn remedy(&self) -> &'static str {
        match (self.lead.verdict, self.lead.kind) {
            (Verdict::Unsure, _) => "raise `--trials`, or give the bound more room",
            (_, Kind::Expectation) => "to approve this, change the bound",
            _ => "to approve this, make the baseline again: give `--out` in place of `--baseline`",
        }
    }
}

impl Suite {
    pub fn not_run(id: &str, finding: Finding) -> Self {
        Self { id: id.to_owned(), title: None, answer: "It was not run.".to_owned(), findings: vec![finding] }
    }

    /// The worst first, and of those the expectations.
    pub fn failed_checks(&self) -> Vec<FailedCheck<'_>> {
        let mut found: Vec<_> = self.findings.iter().filter(|it| it.verdict != Verdict::Pass).collect();
        let rank = |it: &Finding| (Reverse(it.verdict), it.kind, !it.is_headline);
        found.sort_by(|one, other| rank(one).cmp(&rank(other)).then(other.distance.total_cmp(&one.distance)));
        let are_folded = |one: &&Finding, next: &&Finding| {
            one.kind != Kind::Expectation && (one.kind, one.verdict) == (next.kind, next.verdict)
        };
        let groups = found.chunk_by(are_folded);
        groups.map(|group| FailedCheck { suite: &self.id, lead: group[0], folded: group[1..].to_vec() }).collect()
    }

    fn has_moved(&self) -> bool {
        self.findings.iter().any(|it| (it.kind, it.verdict) == (Kind::Change, Verdict::Fail))
    }
}

impl Gate {
    pub fn is_failure(&self, verdict: Verdict) -> bool {
        verdict >= self.fails_from
    }

    pub fn all_suites(&self) -> impl Iterator<Item = &Suite> {
        self.suites.iter().chain(&self.not_run)
    }

    pub fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        self.all_suites().flat_map(|suite| &suite.findings).map(|finding| finding.verdict)
    }

    pub fn has_failed(&self) -> bool {
        self.verdicts().any(|verdict| self.is_failure(verdict))
    }

    /// Failures first, and of those the expectations, then the scenarios that moved furthest.
    pub fn failed_checks(&self) -> Vec<FailedCheck<'_>> {
        let mut found: Vec<_> = self.all_suites().flat_map(Suite::failed_checks).collect();
        let rank = |it: &FailedCheck<'_>| (Reverse(it.lead.verdict), it.lead.kind);
        found.sort_by(|one, other| rank(one).cmp(&rank(other)).then(other.lead.distance.total_cmp(&one.lead.distance)));
        found
    }

    /// All of it, in a few sentences.
    pub fn conclusion(&self) -> String {
        let mut text = format!("{}, {}.", counted(self.suites.len() as u64, self.noun), counted(self.fights, "fight"));
        let moved = self.suites.iter().filter(|suite| suite.has_moved()).count();
        if moved > 0 {
            text += &format!(" {} moved from the baseline.", counted(moved as u64, self.noun));
        }
        if !self.not_run.is_empty() {
            text += &format!(" {} should have been run too.", counted(self.not_run.len() as u64, "other"));
        }
        if self.verdicts().next().is_some() {
            let within = self.tolerance.as_ref().map(|it| format!(", with a tolerance of {it}")).unwrap_or_default();
            text += &format!(" Checks{within}: {}.", findings::score(self.verdicts()));
        }
        if !self.rejects.is_empty() {
            text += &format!(" {} could not be run.", counted(self.rejects.len() as u64, "file"));
        }
        text
    }

    /// What did not pass, for standard error, with the worst last. A short run leaves most chances unsure against a
    /// baseline, so those share one message.
    pub fn complaints(&self) -> Vec<(Severity, Diagnostic<String>)> {
        let severity = |verdict| if self.is_failure(verdict) { Severity::Error } else { Severity::Warning };
        let is_hazy = |it: &FailedCheck<'_>| (it.lead.kind, it.lead.verdict) == (Kind::Change, Verdict::Unsure);
        let (hazy, mut listed): (Vec<_>, Vec<_>) = self.failed_checks().into_iter().partition(is_hazy);
        let mut complaints = Vec::new();
        if let (Some(first), Some(tolerance)) = (hazy.first(), &self.tolerance) {
            let figures = counted(hazy.iter().map(|it| 1 + it.folded.len() as u64).sum(), "figure");
            let problem = format!("unsure whether {figures} moved by more than {tolerance} from the baseline");
            let example = FailedCheck { folded: Vec::new(), ..*first }.sentence();
            let help = format!("raise `--trials`, here and for the baseline, or `--tolerance`\none is in {example}");
            complaints.push((severity(Verdict::Unsure), Diagnostic::placeless(problem).help(help)));
        }
        listed.sort_by_key(|it| it.lead.verdict);
        for group in listed.chunk_by(|one, next| one.remedy() == next.remedy()) {
            for (index, failed) in group.iter().enumerate() {
                let help = (index + 1 == group.len()).then(|| failed.remedy().to_owned());
                complaints.push((severity(failed.lead.verdict), Diagnostic::placeless(failed.sentence()).help(help)));
            }
        }
        complaints
    }
}
