//! A metric's values and differences, as people read them: a chance in percent and points, an amount as it is.

use crate::report::number::{chance_with_interval, percent};
use crate::report::terminal::{DIM, HEADING, paint, paragraph};
use crate::stats::Estimate;
use crate::study::Metric;

/// In place of a value that does not exist.
pub const NOTHING: &str = "-";

/// `the win chance of rebels`, or else the metric's name.
pub fn name(metric: &Metric) -> String {
    if metric.is_win() { format!("the win chance of {}", metric.subject) } else { metric.to_string() }
}

/// `47.9%`, `2.53`.
pub fn amount(metric: &Metric, value: f64) -> String {
    if metric.is_chance { percent(value) } else { format!("{value:.2}") }
}

pub fn value(metric: &Metric, estimate: Option<Estimate>) -> String {
    estimate.map_or(NOTHING.to_owned(), |estimate| amount(metric, estimate.value()))
}

/// `47.9% (47.8% to 48.0%)`.
pub fn value_with_interval(metric: &Metric, estimate: Option<Estimate>) -> String {
    let Some(estimate) = estimate else { return NOTHING.to_owned() };
    let (low, high) = estimate.interval();
    if metric.is_chance {
        chance_with_interval(estimate)
    } else {
        format!("{:.2} ({low:.2} to {high:.2})", estimate.value())
    }
}

/// A difference, then the ends of its interval: signed, and for a chance in points.
pub fn change_parts(metric: &Metric, change: Estimate) -> [String; 3] {
    let (scale, decimals) = if metric.is_chance { (100.0, 1) } else { (1.0, 2) };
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
pub fn change(metric: &Metric, change: Estimate) -> String {
    let [value, low, high] = change_parts(metric, change);
    format!("{value} ({low} to {high})")
}

/// `+4.2 points (+4.0 to +4.4)`, for a sentence.
pub fn change_in_units(metric: &Metric, change: Estimate) -> String {
    let [value, low, high] = change_parts(metric, change);
    format!("{value}{} ({low} to {high})", if metric.is_chance { " points" } else { "" })
}

/// A column's header for differences of the metric.
pub fn change_header(metric: &Metric, word: &str) -> String {
    format!("{word}{}", if metric.is_chance { ", in points" } else { "" })
}

/// `a, b and c`.
pub fn list<S: AsRef<str>>(items: impl IntoIterator<Item = S>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub(super) fn section(heading: &str, body: &str) -> String {
    format!("{}\n{body}", paint(HEADING, heading))
}

pub(super) fn footnote(text: &str) -> String {
    format!("{}\n", paint(DIM, paragraph(text).trim_end()))
}
