//! A metric's values and differences, as people read them: a chance in percent and points, an amount as it is.

use crate::report::document::Text;
use crate::report::number::{chance_with_interval, percent};
use crate::report::run::headline::Difficulty;
use crate::stats::Estimate;
use crate::study::{Difference, Metric, Reach, Relation, Target};

/// In place of a value that does not exist.
pub const NOTHING: &str = "-";

/// `the win chance of rebels`, or else the metric's name.
pub fn name(metric: &Metric) -> String {
    match metric {
        _ if metric.is_win() => format!("the win chance of {}", metric.subject),
        _ if metric.is_success() => "the chance to win every sortie".to_owned(),
        _ if metric.is_rating() => "its rating".to_owned(),
        _ => metric.to_string(),
    }
}

/// Of an amount.
fn decimals(metric: &Metric) -> usize {
    if metric.is_rating() { 0 } else { 2 }
}

/// `47.9%`, `2.53`.
pub fn amount(metric: &Metric, value: f64) -> String {
    if metric.is_chance { percent(value) } else { format!("{value:.*}", decimals(metric)) }
}

pub fn value(metric: &Metric, estimate: Option<Estimate>) -> Text {
    estimate.map_or(NOTHING.into(), |estimate| Text::strong(amount(metric, estimate.value())))
}

/// `47.9% (47.8% to 48.0%)`.
pub fn value_with_interval(metric: &Metric, estimate: impl Into<Option<Estimate>>) -> Text {
    let Some(estimate) = estimate.into() else { return NOTHING.into() };
    let (low, high) = estimate.interval();
    if metric.is_chance {
        chance_with_interval(estimate)
    } else {
        Text::estimate([estimate.value(), low, high].map(|it| amount(metric, it)), "")
    }
}

/// A difference, then the ends of its interval: signed, and for a chance in points.
pub fn change_parts(metric: &Metric, change: Estimate) -> [String; 3] {
    let (scale, decimals) = if metric.is_chance { (100.0, 1) } else { (1.0, decimals(metric)) };
    let (low, high) = change.interval();
    // One more decimal, if these would hide the interval.
    let is_fine = (high - low) * scale < if metric.is_chance { 0.2 } else { 0.02 };
    let decimals = decimals + usize::from(is_fine && high > low);
    [change.value(), low, high].map(|value| signed(value * scale, decimals))
}

/// With its sign, unless it rounds to 0.
pub fn signed(value: f64, decimals: usize) -> String {
    let text = format!("{value:+.decimals$}");
    if text[1..].chars().all(|c| c == '0' || c == '.') { text[1..].to_owned() } else { text }
}

/// `+4.2 (+4.0 to +4.4)`, for a table.
pub fn change(metric: &Metric, change: impl Into<Option<Difference>>) -> Text {
    change.into().map_or(NOTHING.into(), |change| Text::estimate(change_parts(metric, change.estimate), ""))
}

/// `+4.2 points (+4.0 to +4.4)`, for a sentence.
pub fn change_in_units(metric: &Metric, change: Estimate) -> Text {
    Text::estimate(change_parts(metric, change), if metric.is_chance || metric.is_rating() { " points" } else { "" })
}

/// A column's header for differences of the metric.
pub fn change_header(metric: &Metric, word: &str) -> String {
    format!("{word}{}", if metric.is_chance { ", in points" } else { "" })
}

/// `75%`, `at least 75%`.
pub fn goal(Target { metric, relation, value, difficulty, .. }: &Target) -> String {
    if let Some(word) = difficulty {
        return format!("{word} ({:.0}% to {:.0}%)", 100.0 * word.band().0, 100.0 * word.band().1);
    }
    let value = amount(metric, *value).replace(".0%", "%").replace(".00", "");
    match relation {
        Relation::Near => value,
        Relation::AtLeast => format!("at least {value}"),
        Relation::AtMost => format!("at most {value}"),
    }
}

/// What a search takes as meeting its goal.
pub fn tolerance(goal: &Target) -> String {
    let tolerance = goal.tolerance;
    let within =
        if goal.metric.is_chance { format!("{:.1}", 100.0 * tolerance) } else { amount(&goal.metric, tolerance) };
    let unit = if goal.metric.is_chance || goal.metric.is_rating() { " points" } else { "" };
    match goal.relation {
        Relation::Near if goal.difficulty.is_some() => "Those nearest to the middle of the band come first.".to_owned(),
        Relation::Near => format!("Within {within}{unit} counts as on the goal."),
        _ => "A bound is judged by the figure, and not by its interval.".to_owned(),
    }
}

/// Who flew, in a search.
pub fn play(has_experts: bool) -> Text {
    Text::message(if has_experts {
        "Experts fly; `--scripted` asks about the scripts."
    } else {
        "All follow their scripts."
    })
}

pub(super) fn reach(is_met: bool) -> String {
    if is_met { Reach::Met } else { Reach::OutOfReach }.to_string()
}

/// `a, b and c`.
pub fn list(items: impl IntoIterator<Item = impl Into<Text>>) -> String {
    Text::list(items).to_string()
}

/// The word for a chance of success. Nothing for any other metric.
pub fn difficulty(metric: &Metric, estimate: Option<Estimate>, timeouts: f64) -> Option<String> {
    let word =
        Difficulty::unless_timeouts(estimate.filter(|_| metric.is_success() && !metric.is_unclear)?.value(), timeouts);
    Some(word.map_or("timeouts".to_owned(), |word| word.to_string()))
}
