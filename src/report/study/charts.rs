//! Charts of a study's metric.

use super::words;
use crate::report::chart::{Axis, Interval, Intervals, Line, Lines, Point, Rule, Scatter, Spot, Tone, Unit};
use crate::report::document::{Block, Span, Text, Topic};
use crate::stats::Estimate;
use crate::study::{self, Difference, Metric, Sense, Target};

pub const WHISKERS: &str = "Whiskers are 95% intervals.";
const BAR_WIDTH: usize = 20;

/// The title of an axis of the metric's values, and their unit.
pub fn measure(metric: &Metric) -> (String, Unit) {
    match (metric.is_win(), metric.is_chance) {
        (true, _) => (format!("Win chance of {}", metric.subject), Unit::Chance),
        (_, true) => (format!("Chance of {metric}"), Unit::Chance),
        _ if metric.is_rating() => ("Rating (points)".to_owned(), Unit::Whole),
        _ => (format!("Mean of {metric}"), Unit::Amount),
    }
}

pub fn value_axis(metric: &Metric, values: impl Iterator<Item = f64>) -> Axis {
    let (title, unit) = measure(metric);
    if metric.is_chance { Axis::chance(title) } else { Axis::around(title, unit, values) }
}

/// `noun` says what the rows' names are of.
pub fn levels(noun: &str, metric: &Metric, rows: impl IntoIterator<Item = Option<Interval>>) -> Intervals {
    let (title, unit) = measure(metric);
    Intervals::new(noun, &title, unit, rows.into_iter().flatten().collect())
}

pub fn differences(
    noun: &str,
    metric: &Metric,
    sense: Sense,
    rows: impl IntoIterator<Item = (String, Option<Difference>)>,
) -> Intervals {
    let (unit_name, unit) = if metric.is_chance { (" (percentage points)", Unit::Points) } else { ("", Unit::Change) };
    let rows = rows.into_iter().filter_map(|(name, it)| Interval::of(name, it?.estimate, tone(it?, sense)));
    Intervals::new(noun, &format!("Change in {}{unit_name}", words::name(metric)), unit, rows.collect()).with_bars()
}

/// Grey if it is too close to call, blue for the better, and red for the worse.
pub fn tone(difference: Difference, sense: Sense) -> Tone {
    match (difference.is_clear(), sense.merit(difference.value()) > 0.0) {
        (false, _) => Tone::Grey,
        (true, true) => Tone::Blue,
        (true, false) => Tone::Red,
    }
}

pub fn goal_rule(goal: &Target) -> Rule {
    Rule { value: goal.value, label: format!("goal: {}", words::goal(goal)) }
}

/// Where a search's answers land. They go by their numbers, since their edits are too long for labels.
pub fn answers(
    title: String,
    metric: &Metric,
    goal: Option<&Target>,
    now: Option<Estimate>,
    answers: impl Iterator<Item = Estimate>,
) -> Block {
    let answer = |(number, it)| Some(Interval::of(format!("answer {number}"), it, Tone::Blue)?.marked(number == 1));
    let rows = [Interval::of("as it stands", now, Tone::Grey)].into_iter().chain((1..).zip(answers).map(answer));
    Block::chart(Topic::Settings, title, WHISKERS, levels("Answer", metric, rows).with_rule(goal.map(goal_rule)))
}

/// Ratings against prices.
pub fn prices(spots: Vec<Spot>, rule: Option<Rule>) -> Scatter {
    let ratings = spots.iter().map(|spot| spot.y).chain(rule.as_ref().map(|rule| rule.value));
    let x = Axis::around("Price (credits, logarithmic)", Unit::Price, spots.iter().map(|spot| spot.x));
    Scatter { x, y: Axis::around("Rating (points)", Unit::Whole, ratings), noun: "Ship", spots, rule }
}

/// For each of these figures, its share of a full bar.
pub fn shares(metric: &Metric, all: impl Iterator<Item = Option<Estimate>>) -> impl Fn(Option<Estimate>) -> f64 {
    let full =
        if metric.is_chance { 1.0 } else { all.flatten().map(|it| it.value()).fold(f64::MIN_POSITIVE, f64::max) };
    move |estimate| estimate.map_or(0.0, |it| it.value() / full)
}

pub fn bar(share: f64) -> Text {
    Span::Bar { share, width: BAR_WIDTH }.into()
}

/// A result for each value of one path.
pub struct Series<'s> {
    pub axis: &'s study::Axis,
    pub metric: &'s Metric,
    pub estimates: Vec<Option<Estimate>>,
    pub goal: Option<Rule>,
    /// An index into the axis.
    pub marked: Option<usize>,
}

impl Series<'_> {
    /// A curve over numbers, and bars for words.
    pub fn chart(self) -> Block {
        let heading = format!("{}, by {}", measure(self.metric).0, self.axis.path);
        let Some(numbers) = self.axis.numbers().filter(|numbers| numbers.len() > 1) else {
            let rows = self.axis.values.iter().zip(self.estimates).enumerate().map(|(at, (name, estimate))| {
                Some(Interval::of(name, estimate, Tone::Blue)?.marked(self.marked == Some(at)))
            });
            let chart = levels(&self.axis.path, self.metric, rows).with_bars().headed().with_rule(self.goal);
            return Block::chart(Topic::Settings, heading, WHISKERS, chart);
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
        Block::chart(Topic::Settings, heading, "The band around the line is the 95% interval.", chart)
    }
}
