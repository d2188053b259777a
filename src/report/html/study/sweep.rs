//! Sweeps and tunings: a result against the settings that were tried.

use maud::{Markup, html};

use super::{HasPage, change, measure, tone};
use crate::report::chart::{Axis, HeatMap, Interval, Intervals, Line, Lines, Point, Rule, Tone, Unit};
use crate::report::html::page::{Page, Topic};
use crate::report::study::words;
use crate::stats::Estimate;
use crate::study::{self, Metric, Swept, Tuned};

/// A result for each value of one path.
struct Series<'s> {
    axis: &'s study::Axis,
    metric: &'s Metric,
    estimates: Vec<Option<Estimate>>,
    goal: Option<Rule>,
    /// An index into the axis.
    marked: Option<usize>,
}

impl Series<'_> {
    /// A curve over numbers, and bars for words.
    fn figure(self, page: &mut Page, note: &str) -> Markup {
        let (title, unit) = measure(self.metric);
        let heading = format!("{title}, by {}", self.axis.path);
        let Some(numbers) = self.axis.numbers().filter(|numbers| numbers.len() > 1) else {
            let rows = self.axis.values.iter().zip(self.estimates).enumerate().filter_map(|(at, (name, estimate))| {
                Some(Interval {
                    name: name.clone(),
                    estimate: estimate?,
                    tone: Tone::Blue,
                    marked: self.marked == Some(at),
                })
            });
            let chart =
                Intervals::new(&self.axis.path, &title, unit, rows.collect()).with_bars().headed().with_rule(self.goal);
            return page.figure(Topic::Settings, &heading, &format!("Whiskers are 95% intervals. {note}"), &chart);
        };
        let point =
            |at: usize| self.estimates[at].map(|it| Point { x: numbers[at], y: it.value(), band: Some(it.interval()) });
        let mut points: Vec<Point> = (0..numbers.len()).filter_map(point).collect();
        points.sort_by(|one, other| one.x.total_cmp(&other.x));
        let tops =
            points.iter().filter_map(|point| Some(point.band?.1)).chain(self.goal.as_ref().map(|goal| goal.value));
        let is_whole = numbers.iter().all(|number| number.fract() == 0.0);
        let chart = Lines {
            x: Axis::over(&self.axis.path, if is_whole { Unit::Whole } else { Unit::Amount }, numbers.iter().copied()),
            y: value_axis(self.metric, tops.chain([0.0])),
            ringed: self.marked.and_then(|at| Some((point(at)?, format!("nearest: {}", self.axis.values[at])))),
            lines: vec![Line { name: String::new(), tone: Tone::Blue, points }],
            rule: self.goal,
        };
        page.figure(Topic::Settings, &heading, &format!("The band around the line is the 95% interval. {note}"), &chart)
    }
}

fn value_axis(metric: &Metric, values: impl Iterator<Item = f64>) -> Axis {
    let (title, unit) = measure(metric);
    if metric.is_chance { Axis::chance(title) } else { Axis::around(title, unit, values) }
}

pub(super) fn curve(tuned: &Tuned, page: &mut Page) -> Markup {
    let series = Series {
        axis: &tuned.axes[0],
        metric: &tuned.goals[0].metric,
        estimates: tuned.candidates.iter().map(|it| it.figures.first().copied()).collect(),
        goal: super::search::goal_rule(&tuned.goals[0]),
        marked: Some(tuned.nearest()),
    };
    series.figure(page, &format!("The nearest setting is marked. {}", tuned.method()))
}

impl HasPage for Swept {
    fn page_body(&self, page: &mut Page) -> Markup {
        let estimates: Vec<_> = self.points.iter().map(|point| point.estimate).collect();
        let (title, unit) = measure(&self.metric);
        let paths: Vec<&str> = self.axes.iter().map(|axis| axis.path.as_str()).collect();
        let (heading, noun) = (format!("{title}, by {}", words::list(&paths)), paths.join(", "));
        let name = |point| self.values(point).collect::<Vec<_>>().join(", ");
        let values = match &self.axes[..] {
            [axis] => Series { axis, metric: &self.metric, estimates, goal: None, marked: None }.figure(page, ""),
            [rows, columns] => {
                let [rows, columns] = [rows, columns].map(|axis| (axis.path.clone(), axis.values.clone()));
                let shade = value_axis(&self.metric, estimates.iter().flatten().map(Estimate::value));
                let chart = HeatMap { rows, columns, shade, cells: estimates }.upright();
                return page.figure(
                    Topic::Grid,
                    &heading,
                    "Every setting fights the same fights, on the same dice.",
                    &chart,
                );
            }
            _ => {
                let rows = self.points.iter().filter_map(|point| {
                    Some(Interval { name: name(point), estimate: point.estimate?, tone: Tone::Blue, marked: false })
                });
                let chart = Intervals::new(&noun, &title, unit, rows.collect()).with_bars().headed();
                page.figure(Topic::Settings, &heading, "Whiskers are 95% intervals.", &chart)
            }
        };
        let others = self.points.iter().enumerate().filter(|&(index, _)| index != self.baseline);
        let changes = others.filter_map(|(_, point)| {
            let change = point.change?;
            Some(Interval {
                name: name(point),
                estimate: change.estimate,
                tone: tone(change, change.value()),
                marked: false,
            })
        });
        let ((title, unit), changes) = (change(&self.metric), changes.collect::<Vec<_>>());
        let note = format!(
            "Against {}, on the same dice. Grey is too close to call.",
            self.label(&self.points[self.baseline])
        );
        html! {
            (values)
            @if !changes.is_empty() {
                (page.figure(Topic::Changes, "What each setting changes", &note, &Intervals::new(&noun, &title, unit, changes).with_bars().headed()))
            }
        }
    }
}
