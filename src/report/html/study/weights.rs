//! Stat weights: what each step gains, and what that is in hull.

use maud::{Markup, html};

use super::{HasPage, change, tone};
use crate::report::chart::{Interval, Intervals, Unit};
use crate::report::html::page::{Page, Topic};
use crate::report::number::counted;
use crate::report::study::words;
use crate::stats::Estimate;
use crate::study::{Weight, Weights};

impl HasPage for Weights {
    fn page_body(&self, page: &mut Page) -> Markup {
        // They come with the best first.
        let rows = |value: fn(&Weight) -> Option<Estimate>| {
            let rows = self.weights.iter().filter_map(|weight| {
                let (Weight { stat, .. }, gain) = (weight, weight.gain?);
                let name = format!("{} {} → {}", stat.label(), stat.from, stat.to);
                let tone = tone(gain, self.objective.sense.merit(gain.value()));
                Some(Interval { name, estimate: value(weight)?, tone, marked: false })
            });
            Some(rows.collect::<Vec<_>>()).filter(|rows| !rows.is_empty())
        };
        let (title, unit) = change(&self.objective.metric);
        let unconsulted: Vec<String> = self.unconsulted().map(|weight| weight.stat.label()).collect();
        html! {
            @if let Some(rows) = rows(|weight| Some(weight.gain?.estimate)) {
                @let note = "The best first. Whiskers are 95% intervals, and grey is too close to call.";
                @let chart = Intervals::new("Step", &title, unit, rows).with_bars();
                (page.figure(Topic::Gains, &format!("What one step is worth to {}", self.ship), note, &chart))
            }
            @if let Some(rows) = rows(|weight| weight.hull_points.filter(|_| weight.gain.is_some_and(|it| it.is_clear()))) {
                @let note = "Each clear gain, over that of one more point of hull trauma threshold.";
                @let chart = Intervals::new("Step", "Worth (points of hull)", Unit::Change, rows).with_bars();
                (page.figure(Topic::InHull, "The same steps, in hull", note, &chart))
            }
            @if !unconsulted.is_empty() {
                details.fold {
                    summary { b { "Never consulted" } " " span { (counted(unconsulted.len() as u64, "stat")) " that changed no fight" } }
                    p.note { (words::list(unconsulted)) }
                }
            }
        }
    }
}
