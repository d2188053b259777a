//! A sweep: bars for one axis, and a grid for two.

use std::io;

use serde_json::{Map, Value, json};

use super::{Answer, estimate_json, setting_cell, sheet, words};
use crate::output::File;
use crate::report::headline::Difficulty;
use crate::report::run_sheets::summary_row;
use crate::report::sheet::{Sheet, cells};
use crate::report::terminal::{bar, column, table, tame};
use crate::runner::Grid;
use crate::stats::{Estimate, Results};
use crate::study::{Call, Figure, Metric, Point, Sample, Swept};

pub const MERGED_CSV: &str = "sweep.csv";
const BAR_WIDTH: usize = 20;
/// A grid with more columns is turned on its side, or failing that printed as a list.
const GRID_COLUMNS: usize = 10;

impl Swept {
    /// The point's value on each axis.
    pub fn values<'s>(&'s self, point: &'s Point) -> impl Iterator<Item = &'s str> {
        self.axes.iter().zip(&point.at).map(|(axis, &at)| axis.values[at].as_str())
    }

    /// By their paired difference if one is the baseline, and otherwise by their own intervals.
    fn are_close(&self, higher: &Point, lower: &Point) -> bool {
        let baseline = &self.points[self.baseline].at;
        match [higher, lower].map(|point| point.at == *baseline) {
            [true, _] => lower.change.is_some_and(|change| !change.is_clear()),
            [_, true] => higher.change.is_some_and(|change| !change.is_clear()),
            _ => lower.estimate.zip(higher.estimate).is_some_and(|(low, high)| low.interval().1 >= high.interval().0),
        }
    }

    fn bars(&self) -> String {
        let metric = &self.metric;
        let scale = bar_scale(metric, self.points.iter().map(|point| point.estimate));
        let mut header: Vec<String> = self.axes.iter().map(|axis| tame(&axis.path)).collect();
        header.extend(metric.is_success().then(|| "difficulty".to_owned()));
        header.extend([String::new(), metric.to_string(), words::change_header(metric, "change"), String::new()]);
        let rows = self.points.iter().enumerate().map(|(index, point)| {
            let mut row: Vec<String> = self.values(point).map(String::from).collect();
            row.extend(difficulty(metric, point.estimate, point.timeouts));
            row.extend([scaled_bar(point.estimate, scale), words::value_with_interval(metric, point.estimate)]);
            row.extend(match point.change {
                _ if index == self.baseline => ["baseline".to_owned(), String::new()],
                Some(change) if change.is_clear() => [words::change(metric, change.estimate), String::new()],
                Some(change) => [words::change(metric, change.estimate), change.call.to_string()],
                None => [words::NOTHING.to_owned(), String::new()],
            });
            row
        });
        table(&header, header.len() - 3, rows)
    }

    /// The axis `across` gives the columns, and the other the rows.
    fn grid(&self, across: usize) -> String {
        let (rows, columns) = (&self.axes[1 - across], &self.axes[across]);
        let scale = bar_scale(&self.metric, self.points.iter().map(|point| point.estimate));
        let header: Vec<_> = [&rows.path].into_iter().chain(&columns.values).map(|text| tame(text)).collect();
        let lines = rows.values.iter().enumerate().map(|(index, value)| {
            let cells = self.points.iter().filter(|point| point.at[1 - across] == index).map(|point| {
                let height = column(point.estimate.map_or(0.0, |estimate| estimate.value() / scale));
                format!("{height} {:>6}", words::value(&self.metric, point.estimate))
            });
            [value.clone()].into_iter().chain(cells).collect()
        });
        let margin = self.points.iter().filter_map(|point| point.estimate).map(|it| it.margin()).fold(0.0, f64::max);
        let margin =
            if self.metric.is_chance { format!("{:.1} points", 100.0 * margin) } else { format!("{margin:.2}") };
        let heading = format!("{}, with {} across", self.metric, tame(&columns.path));
        words::section(&heading, &table(&header, 1, lines))
            + &words::footnote(&format!("No 95% interval reaches further than {margin} either way."))
    }
}

/// The `sweep.csv` of a sweep whose settings were fought in shards. `runs` are in the order of the grid's values.
pub fn merged_csv<'r>(grid: &'r Grid, runs: &'r [Results]) -> File<'r> {
    File::streamed(MERGED_CSV, move |out| {
        let with = |rows| sheet(grid.paths.iter().map(String::as_str), rows);
        with(Vec::new()).write_csv(true, out)?;
        runs.iter().zip(&grid.values).try_for_each(|(results, values)| {
            let row = |(subject, metric, estimate)| {
                let mut row = summary_row(&grid.id, subject, metric, estimate, results.trials());
                row.extend(values.iter().map(|value| setting_cell(value)));
                row
            };
            with(results.iter().map(row).collect()).write_csv(false, out)
        })
    })
}

/// The value of a full bar.
pub(super) fn bar_scale(metric: &Metric, estimates: impl Iterator<Item = Option<Estimate>>) -> f64 {
    if metric.is_chance { 1.0 } else { estimates.flatten().map(|it| it.value()).fold(f64::MIN_POSITIVE, f64::max) }
}

pub(super) fn scaled_bar(estimate: Option<Estimate>, scale: f64) -> String {
    bar(estimate.map_or(0.0, |estimate| estimate.value() / scale), BAR_WIDTH)
}

pub(super) fn difficulty(metric: &Metric, estimate: Option<Estimate>, timeouts: f64) -> Option<String> {
    let word = Difficulty::unless_timeouts(estimate.filter(|_| metric.is_success())?.value(), timeouts);
    Some(word.map_or("timeouts".to_owned(), |word| word.to_string()))
}

impl Answer for Swept {
    const COMMAND: &'static str = "sweep";
    const COLUMNS: &'static [&'static str] = &[];

    fn sample(&self) -> &Sample {
        &self.sample
    }

    fn sentence(&self) -> String {
        let (metric, name) = (&self.metric, words::name(&self.metric));
        let mut ranked: Vec<_> = self.points.iter().filter_map(|point| Some((point, point.estimate?))).collect();
        ranked.sort_by(|one, other| other.1.value().total_cmp(&one.1.value()));
        let at = |&(point, estimate): &(&Point, Estimate)| {
            format!("{}, at {}", self.label(point), words::value_with_interval(metric, Some(estimate)))
        };
        match &ranked[..] {
            [] => format!("No setting gives {name} a value."),
            [only] => format!("The one setting puts {name} at {}.", words::value_with_interval(metric, Some(only.1))),
            [highest, ..] if ranked.iter().all(|(point, _)| point.change.is_some_and(|it| !it.is_clear())) => {
                let same = ranked.iter().all(|(point, _)| point.change.is_some_and(|it| it.call == Call::Identical));
                let verdict = if same { "are one and the same fight" } else { "are too close to call" };
                format!("The settings {verdict}: {name} is about {}.", words::amount(metric, highest.1.value()))
            }
            [highest, .., lowest] => {
                let second = ranked[1];
                let tie = ranked.len() > 2 && self.are_close(highest.0, second.0);
                let tie = if tie { format!(" About as high is {}.", self.label(second.0)) } else { String::new() };
                let count = ranked.len();
                format!(
                    "Of {count} settings, {name} is highest with {}, and lowest with {}.{tie}",
                    at(highest),
                    at(lowest)
                )
            }
        }
    }

    fn tables(&self) -> String {
        match &self.axes[..] {
            [_, columns] if columns.values.len() <= GRID_COLUMNS => self.grid(1),
            [rows, _] if rows.values.len() <= GRID_COLUMNS => self.grid(0),
            _ => self.bars(),
        }
    }

    fn sheet(&self) -> Sheet {
        sheet(self.axes.iter().map(|axis| axis.path.as_str()), [])
    }

    fn more_rows(&self) -> impl Iterator<Item = io::Result<Sheet>> {
        self.points.iter().map(|point| {
            let (Sample { id, trials, .. }, values) = (&self.sample, self.values(point).map(setting_cell));
            let own: Vec<_> = values.collect();
            let row = |Figure { subject, metric, value, std_error, ci_low, ci_high }| {
                let mut row = cells![id.as_str(), subject, metric, value, std_error, ci_low, ci_high, *trials];
                row.extend_from_slice(&own);
                row
            };
            Ok(Sheet { rows: self.figures(point)?.into_iter().map(row).collect(), ..self.sheet() })
        })
    }

    fn details(&self) -> Value {
        let point = |point: &Point| {
            let values = self.values(point).map(|value| setting_cell(value).to_json());
            let setting: Map<_, _> = self.axes.iter().map(|axis| axis.path.clone()).zip(values).collect();
            json!({
                "setting": setting,
                "estimate": estimate_json(point.estimate),
                "change": estimate_json(point.change.map(|change| change.estimate)),
                "call": point.change.map(|change| change.call.to_string()),
            })
        };
        json!({
            "metric": self.metric.to_string(),
            "axes": self.axes.iter().map(|axis| &axis.path).collect::<Vec<_>>(),
            "baseline": self.baseline,
            "points": self.points.iter().map(point).collect::<Vec<_>>(),
        })
    }
}
