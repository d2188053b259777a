//! The pages of the balance commands.

mod advise;
mod compare;
mod ladder;
mod optimize;
mod rate;
mod search;
mod sweep;
mod weights;

use maud::{Markup, html};

use super::page::{Page, Report};
use super::{checks, recipe};
use crate::report::chart::{Tone, Unit};
use crate::report::study::Answer;
use crate::study::{Difference, Metric};

/// An answer that has a page.
pub trait HasPage: Answer {
    /// What goes under the opening sentence.
    fn page_body(&self, page: &mut Page) -> Markup;
}

/// `arguments` are those that ask for the same study again.
pub fn study<A: HasPage>(answer: &A, caveat: Option<&str>, warnings: &[String], arguments: &[String]) -> Report {
    let mut page = Page::new(A::COMMAND, &answer.sample().title, answer.basis());
    let body = html! {
        @if let Some(caveat) = caveat { p.note { (caveat.replace('`', "")) } }
        (checks::warnings(warnings.iter()))
        (answer.page_body(&mut page))
        (recipe::of_study(arguments))
    };
    page.finish(&answer.sentence(), body)
}

/// The title of an axis of the metric's values, and their unit.
fn measure(metric: &Metric) -> (String, Unit) {
    match (metric.is_win(), metric.is_chance) {
        (true, _) => (format!("Win chance of {}", metric.subject), Unit::Chance),
        (_, true) => (format!("Chance of {metric}"), Unit::Chance),
        _ if metric.is_rating() => ("Rating (points)".to_owned(), Unit::Whole),
        _ => (format!("Mean of {metric}"), Unit::Amount),
    }
}

/// As [`measure`], for differences.
fn change(metric: &Metric) -> (String, Unit) {
    let title = format!("Change in {}", crate::report::study::words::name(metric));
    if metric.is_chance { (title + " (percentage points)", Unit::Points) } else { (title, Unit::Change) }
}

/// Grey for a difference that is too close to call, else by the sign of its `merit`.
fn tone(difference: Difference, merit: f64) -> Tone {
    match (difference.is_clear(), merit > 0.0) {
        (false, _) => Tone::Grey,
        (true, true) => Tone::Blue,
        (true, false) => Tone::Red,
    }
}
