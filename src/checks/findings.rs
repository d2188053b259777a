//! Single checks in words, for every format that lists them.

use super::{AgainstBaseline, ChanceChange, Expected, Judged, Tolerance, Verdict};
use crate::report::number::{percent_to, thousands};
use crate::report::run::headline::party;
use crate::scenario::Measure;

pub const REPEAT: &str = "the fights are the same as the baseline's";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Expectation,
    /// Only one of the run and the baseline has it, so it could not be checked.
    Unmatched,
    Change,
}

/// One check of one scenario.
pub struct Finding {
    pub kind: Kind,
    pub verdict: Verdict,
    /// The `expect` line, or `rebels.win against the baseline`. It is the same in every run.
    pub check: String,
    /// Empty where there is no such value.
    pub old: String,
    pub new: String,
    /// What the verdict rests on, or why nothing does.
    pub evidence: String,
    /// How far a chance moved.
    pub distance: f64,
    /// Whether it is the figure that people look at first, such as the party's win.
    pub is_headline: bool,
}

impl Finding {
    /// `was 47.95%, now 51.20%; moved +3.25 points (+3.02 to +3.48)`.
    pub fn account(&self) -> String {
        match (self.old.as_str(), self.new.as_str()) {
            (_, "") => self.evidence.clone(),
            ("", new) => format!("{new}; {}", self.evidence),
            (old, new) => format!("was {old}, now {new}; {}", self.evidence),
        }
    }

    /// Whether a scenario's own summary lists it: every expectation, and whatever has failed or is new.
    pub fn is_listed(&self) -> bool {
        self.kind == Kind::Expectation || matches!(self.verdict, Verdict::Fail | Verdict::New)
    }

    /// A check with no figures.
    pub fn bare(kind: Kind, verdict: Verdict, check: String, evidence: String) -> Self {
        let (old, new) = Default::default();
        Self { kind, verdict, check, old, new, evidence, distance: 0.0, is_headline: false }
    }

    /// `what` is in the run and not in the baseline, or the other way round, as the `evidence` says.
    pub fn unmatched(what: &str, evidence: &str) -> Self {
        Self::bare(Kind::Unmatched, Verdict::Fail, format!("{what} against the baseline"), evidence.to_owned())
    }

    pub fn of_expectation(line: &Expected) -> Self {
        let measure = line.expectation.measure;
        let figure = |measure, value: f64| match line.expectation.quantile {
            Some(_) => value.to_string(),
            None => figure(measure, value),
        };
        let evidence = match (line.value, line.interval) {
            (_, Some((low, high))) => format!("99.9% interval {} to {}", figure(measure, low), figure(measure, high)),
            (Some(_), None) => "too few fights for an interval".to_owned(),
            (None, None) => "no fight has this value".to_owned(),
        };
        Self {
            new: line.value.map(|value| figure(measure, value)).unwrap_or_default(),
            ..Self::bare(Kind::Expectation, line.verdict, line.expectation.text.clone(), evidence)
        }
    }
}

/// The scenario's expectations, then its chances against the baseline.
pub fn of(judged: &Judged) -> Vec<Finding> {
    let missing = matches!(judged.comparison, AgainstBaseline::Missing)
        .then(|| Finding::unmatched("every chance", "the baseline lacks this scenario"));
    let gone = judged.gone().iter().map(|name| Finding::unmatched(name, "the scenario no longer has this result"));
    let expectations = judged.expectations.iter().map(|line| {
        let measure = line.expectation.measure;
        let old = judged.changes().iter().find(|change| change.measure == measure).and_then(|change| change.from);
        Finding { old: old.map(|from| figure(measure, from.old)).unwrap_or_default(), ..Finding::of_expectation(line) }
    });
    expectations.chain(judged.changes().iter().map(|it| change(judged, it))).chain(gone).chain(missing).collect()
}

fn change(judged: &Judged, change: &ChanceChange) -> Finding {
    let (measure, encounter) = (change.measure, judged.results.encounter());
    let difference = change.difference().unwrap_or(0.0);
    let evidence = match change.from {
        None => "the baseline lacks this chance".to_owned(),
        Some(from) if from.is_repeat() => REPEAT.to_owned(),
        Some(from) => {
            let [by, low, high] = [difference, from.interval.0, from.interval.1].map(signed_points);
            format!("moved {by} points (99.9% interval {low} to {high})")
        }
    };
    Finding {
        kind: Kind::Change,
        verdict: change.verdict,
        check: format!("{}.{} against the baseline", measure.subject(encounter), measure.metric(encounter)),
        old: change.from.map(|from| figure(measure, from.old)).unwrap_or_default(),
        new: figure(measure, change.new),
        evidence,
        distance: difference.abs(),
        is_headline: measure == encounter.success(party(encounter)),
    }
}

fn figure(measure: Measure, value: f64) -> String {
    if measure.is_chance() { percent_to(value, 2) } else { format!("{value:.3}") }
}

fn signed_points(difference: f64) -> String {
    format!("{:+.2}", 100.0 * difference).replace("-0.00", "+0.00")
}

/// `1%`, `0.25%`.
pub fn tolerance(tolerance: Tolerance) -> String {
    format!("{}%", (tolerance.chance() * 1e8).round() / 1e6)
}

/// `2 failed, 1 unsure, 37 passed`; empty if there are no verdicts.
pub fn score(verdicts: impl IntoIterator<Item = Verdict>) -> String {
    let mut counts = [0; 4];
    verdicts.into_iter().for_each(|verdict| counts[verdict as usize] += 1);
    let words =
        [(Verdict::Fail, "failed"), (Verdict::Unsure, "unsure"), (Verdict::Pass, "passed"), (Verdict::New, "new")];
    let seen = words.into_iter().filter(|&(verdict, _)| counts[verdict as usize] > 0);
    seen.map(|(verdict, word)| format!("{} {word}", thousands(counts[verdict as usize]))).collect::<Vec<_>>().join(", ")
}
