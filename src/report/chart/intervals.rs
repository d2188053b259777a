//! A row for each estimate: a dot on the line of its interval.

use maud::{Markup, html};

use super::label::{BOLD, LINE, Label, PLAIN, QUIET, paragraph};
use super::rows::Rows;
use super::shape::{Marker, block, segment};
use super::{Axis, Chart, Drawing, Rule, Tone, Unit};
use crate::report::document::Table;
use crate::stats::Estimate;

pub struct Interval {
    pub name: String,
    pub estimate: Estimate,
    pub tone: Tone,
    /// Whether it is the one that the reader asked about.
    pub marked: bool,
}

impl Interval {
    /// `None` without an estimate.
    pub fn of(name: impl ToString, estimate: impl Into<Option<Estimate>>, tone: Tone) -> Option<Self> {
        Some(Self { name: name.to_string(), estimate: estimate.into()?, tone, marked: false })
    }

    pub fn marked(self, marked: bool) -> Self {
        Self { marked, ..self }
    }
}

pub struct Intervals {
    axis: Axis,
    noun: String,
    is_headed: bool,
    rows: Vec<Interval>,
    /// Where the bars start, if they have a natural start.
    origin: Option<f64>,
    rule: Option<Rule>,
}

impl Intervals {
    /// `noun` says what the rows' names are of.
    pub fn new(noun: &str, title: &str, unit: Unit, rows: Vec<Interval>) -> Self {
        let mut chart = Self {
            axis: Axis::over(title, unit, []),
            noun: noun.to_owned(),
            is_headed: false,
            rows,
            origin: None,
            rule: None,
        };
        chart.fit_axis();
        chart
    }

    /// With a bar from 0 to each estimate.
    pub fn with_bars(mut self) -> Self {
        self.origin = Some(0.0);
        self.fit_axis();
        self
    }

    /// With its noun above it, for names such as `3` that say nothing alone.
    pub fn headed(self) -> Self {
        Self { is_headed: true, ..self }
    }

    pub fn with_rule(mut self, rule: Option<Rule>) -> Self {
        self.rule = rule;
        self.fit_axis();
        self
    }

    /// The highest first.
    pub fn sorted(mut self) -> Self {
        self.rows.sort_by(|one, other| other.estimate.value().total_cmp(&one.estimate.value()));
        self
    }

    fn fit_axis(&mut self) {
        let ends = self.rows.iter().flat_map(|row| <[f64; 2]>::from(row.estimate.interval()));
        let values = ends.chain(self.origin).chain(self.rule.as_ref().map(|rule| rule.value));
        let Axis { title, unit, .. } = &self.axis;
        self.axis = if *unit == Unit::Chance { Axis::chance(title) } else { Axis::over(title, *unit, values).padded() };
    }

    fn row(&self, rows: &Rows<'_>, index: usize, width: f64) -> Markup {
        let Interval { name, estimate, tone, marked } = &self.rows[index];
        let (x, y) = (rows.x(estimate.value()), rows.y(index));
        let [low, high] = <[f64; 2]>::from(estimate.interval()).map(|end| rows.x(end));
        let (face, marker, radius) = if *marked { (BOLD, Marker::Diamond, 4.5) } else { (PLAIN, Marker::Circle, 3.0) };
        html! {
            (rows.name(index, name, face))
            (rows.track(index))
            g.(tone) {
                @if let Some(origin) = self.origin.map(|origin| rows.x(origin)) {
                    (block("pale", (origin.min(x), y - 7.0), (x - origin).abs(), 14.0))
                }
                (segment("line", (low, y), (high, y)))
                @for end in [low, high] { (segment("line", (end, y - 4.0), (end, y + 4.0))) }
                (marker.at((x, y), radius))
            }
            (Label::new(&self.axis.unit.value(estimate.value()), face).end(width, y))
        }
    }
}

impl Chart for Intervals {
    fn draw(&self, width: f64) -> Drawing {
        let names: Vec<&str> = self.rows.iter().map(|row| row.name.as_str()).collect();
        let margin = BOLD.widest(self.rows.iter().map(|row| self.axis.unit.value(row.estimate.value()))) + 10.0;
        let rows = Rows::new(&self.axis, &names, width, 18.0, margin);
        let drawing = rows.around(html! {
            @if let Some(origin) = self.origin { (rows.upright("base", origin)) }
            @for index in 0..self.rows.len() { (self.row(&rows, index, width)) }
            @if let Some(rule) = &self.rule { (rows.upright("rule", rule.value)) }
        });
        let heading = paragraph(if self.is_headed { &self.noun } else { "" }, QUIET, width);
        let Some(rule) = &self.rule else { return heading.above(2.0, drawing) };
        let label = Label::new(&rule.label, PLAIN).within(width).middle_within(rows.x(rule.value), LINE / 2.0, width);
        heading.above(0.0, Drawing { height: LINE, shapes: label }).above(2.0, drawing)
    }

    fn table(&self) -> Table {
        let unit = self.axis.unit;
        let row = |it: &Interval| {
            vec![it.name.clone(), unit.value(it.estimate.value()), unit.interval(it.estimate.interval())]
        };
        Table::new([&self.noun, &self.axis.title, Table::INTERVAL], 1, self.rows.iter().map(row))
    }
}
