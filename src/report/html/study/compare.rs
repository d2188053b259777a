//! A comparison: its differences, sorted.

use maud::{Markup, html};

use super::{HasPage, measure, tone};
use crate::report::chart::{Interval, Intervals, Tone, Unit};
use crate::report::html::page::{Page, Topic};
use crate::report::study::words;
use crate::study::{Comparison, Contrast};

/// Of each kind. A large battle has hundreds of results.
const MOST_DIFFERENCES: usize = 24;

impl HasPage for Comparison {
    fn page_body(&self, page: &mut Page) -> Markup {
        let Contrast { metric, a, b, .. } = &self.contrasts[self.headline];
        let rows = [("A", a, Tone::Grey), ("B", b, Tone::Blue)].into_iter().zip(&self.names);
        let rows = rows.filter_map(|((letter, estimate, tone), name)| {
            Some(Interval { name: format!("{letter}: {name}"), estimate: (*estimate)?, tone, marked: false })
        });
        let (title, unit) = measure(metric);
        let chart = Intervals::new("Scenario", &title, unit, rows.collect()).with_bars();
        html! {
            @if let Some(changes) = self.changes_in_words() { p.note { (changes) } }
            (page.figure(Topic::BeforeAndAfter, "Before and after", "Both fight the same fights, on the same dice.", &chart))
            (differences(self, page, true))
            (differences(self, page, false))
            @for (letter, names) in ["A", "B"].into_iter().zip(self.unmatched()).filter(|(_, names)| !names.is_empty()) {
                p.note { "Only " (letter) " has " (words::list(names)) "." }
            }
        }
    }
}

/// Chances and amounts cannot share an axis.
fn differences(comparison: &Comparison, page: &mut Page, of_chances: bool) -> Markup {
    let contrasts = comparison.contrasts.iter().enumerate();
    let shown = contrasts.filter(|(_, it)| it.is_worth_showing() && it.metric.is_chance == of_chances);
    let rows = shown.filter_map(|(index, contrast)| {
        let (difference, marked) = (contrast.difference?, index == comparison.headline);
        let tone = tone(difference, difference.value());
        Some(Interval { name: contrast.metric.to_string(), estimate: difference.estimate, tone, marked })
    });
    let mut rows: Vec<Interval> = rows.collect();
    let [a, b] = &comparison.names;
    let mut note = format!("A is {a}, and B is {b}. Whiskers are 95% intervals, and grey is too close to call.");
    if rows.len() > MOST_DIFFERENCES {
        note += &format!(" These are the largest of {}; compare.csv has them all.", rows.len());
        let size = |row: &Interval| if row.marked { f64::INFINITY } else { row.estimate.value().abs() };
        rows.sort_by(|one, other| size(other).total_cmp(&size(one)));
        rows.truncate(MOST_DIFFERENCES);
    }
    let (topic, heading, title, unit) = if of_chances {
        (Topic::Chances, "How the chances differ", "B minus A (percentage points)", Unit::Points)
    } else {
        (Topic::Amounts, "How the means differ", "B minus A (each in its own unit)", Unit::Change)
    };
    html! {
        @if !rows.is_empty() {
            (page.figure(topic, heading, &note, &Intervals::new("Result", title, unit, rows).with_bars().sorted()))
        }
    }
}
