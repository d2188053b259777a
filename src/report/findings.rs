//! A batch's checks in words, for every format that lists them.

use std::cmp::Reverse;

use super::number::{counted, percent_to, thousands};
use crate::scenario::Measure;
use crate::stats::{Batch, Change, Comparison, Expected, Judged, Tolerance, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Expectation,
    Change,
    NotInBaseline,
}

/// One check of one scenario.
pub struct Finding<'b> {
    pub scenario: &'b str,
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
    distance: f64,
}

impl Finding<'_> {
    /// `was 47.95%, now 51.20%; moved +3.25 points (+3.02 to +3.48)`.
    pub fn account(&self) -> String {
        match (self.old.as_str(), self.new.as_str()) {
            (_, "") => self.evidence.clone(),
            ("", new) => format!("{new}; {}", self.evidence),
            (old, new) => format!("was {old}, now {new}; {}", self.evidence),
        }
    }
}

/// The scenario's expectations, then its chances against the baseline.
pub fn of(judged: &Judged) -> Vec<Finding<'_>> {
    let missing = matches!(judged.comparison, Comparison::Missing).then(|| Finding {
        scenario: judged.id(),
        kind: Kind::NotInBaseline,
        verdict: Verdict::Unsure,
        check: "every chance against the baseline".to_owned(),
        old: String::new(),
        new: String::new(),
        evidence: "the baseline lacks this scenario".to_owned(),
        distance: 0.0,
    });
    let expectations = judged.expectations.iter().map(|line| expectation(judged, line));
    expectations.chain(judged.changes().iter().map(|it| change(judged, it))).chain(missing).collect()
}

/// All that did not pass: failures first, and of those the expectations, then the chances that moved furthest.
pub fn troubles(batch: &Batch) -> Vec<Finding<'_>> {
    let mut found: Vec<_> = batch.scenarios.iter().flat_map(of).filter(|it| it.verdict != Verdict::Pass).collect();
    // What the baseline lacks comes before the many chances that a short run leaves unsure.
    let rank = |it: &Finding<'_>| (Reverse(it.verdict), it.kind == Kind::Change, it.kind);
    found.sort_by(|one, other| rank(one).cmp(&rank(other)).then(other.distance.total_cmp(&one.distance)));
    found
}

fn expectation<'b>(judged: &'b Judged, line: &Expected) -> Finding<'b> {
    let measure = line.expectation.measure;
    let old = judged.changes().iter().find(|change| change.measure == measure).and_then(|change| change.from);
    let evidence = match (line.value, line.interval) {
        (_, Some((low, high))) => format!("99.9% interval {} to {}", figure(measure, low), figure(measure, high)),
        (Some(_), None) => "too few fights to tell".to_owned(),
        (None, None) => "no fight has this value".to_owned(),
    };
    Finding {
        scenario: judged.id(),
        kind: Kind::Expectation,
        verdict: line.verdict,
        check: line.expectation.text.clone(),
        old: old.map(|from| figure(measure, from.old)).unwrap_or_default(),
        new: line.value.map(|value| figure(measure, value)).unwrap_or_default(),
        evidence,
        distance: 0.0,
    }
}

fn change<'b>(judged: &'b Judged, change: &Change) -> Finding<'b> {
    let (measure, encounter) = (change.measure, judged.results.encounter());
    let difference = change.difference().unwrap_or(0.0);
    let evidence = change.from.map_or("the baseline lacks this chance".to_owned(), |from| {
        let [by, low, high] = [difference, from.interval.0, from.interval.1].map(signed_points);
        format!("moved {by} points (99.9% interval {low} to {high})")
    });
    Finding {
        scenario: judged.id(),
        kind: if change.from.is_some() { Kind::Change } else { Kind::NotInBaseline },
        verdict: change.verdict,
        check: format!("{}.{} against the baseline", measure.subject(encounter), measure.metric(encounter)),
        old: change.from.map(|from| figure(measure, from.old)).unwrap_or_default(),
        new: figure(measure, change.new),
        evidence,
        distance: difference.abs(),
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
    let mut counts = [0; 3];
    verdicts.into_iter().for_each(|verdict| counts[verdict as usize] += 1);
    let words = [(Verdict::Fail, "failed"), (Verdict::Unsure, "unsure"), (Verdict::Pass, "passed")];
    let seen = words.into_iter().filter(|&(verdict, _)| counts[verdict as usize] > 0);
    seen.map(|(verdict, word)| format!("{} {word}", thousands(counts[verdict as usize]))).collect::<Vec<_>>().join(", ")
}

/// The whole batch, in a sentence or three.
pub fn conclusion(batch: &Batch) -> String {
    let fights = batch.scenarios.iter().map(|judged| judged.results.trials()).sum();
    let mut text = format!("{}, {}.", counted(batch.scenarios.len() as u64, "scenario"), counted(fights, "fight"));
    if batch.verdicts().next().is_some() {
        let within = batch.tolerance.map(|it| format!(", with a tolerance of {}", tolerance(it))).unwrap_or_default();
        text += &format!(" Checks{within}: {}.", score(batch.verdicts()));
    }
    if !batch.rejects.is_empty() {
        text += &format!(" {} could not be run.", counted(batch.rejects.len() as u64, "file"));
    }
    text
}
