//! A sweep: bars for one axis, and a grid for two.

use std::io;

use serde_json::{Map, Value, json};

use super::charts::{Series, WHISKERS};
use super::{Answer, LEVEL, charts, estimate_json, setting_cell, sheet, words};
use crate::report::chart::{HeatMap, Interval, Tone};
use crate::report::data::run_sheets::summary_row;
use crate::report::data::sheet::{Sheet, cells};
use crate::report::document::{Block, Span, Style, Table, Text, Topic, row, text};
use crate::runner::Grid;
use crate::stats::{Estimate, Results};
use crate::study::{Call, Figure, Point, Sample, Sense, Swept};

pub const MERGED_CSV: &str = "sweep.csv";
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

    fn estimates(&self) -> impl Iterator<Item = Option<Estimate>> {
        self.points.iter().map(|point| point.estimate)
    }

    fn list(&self) -> Table {
        let (metric, share) = (&self.metric, charts::shares(&self.metric, self.estimates()));
        let paths = self.axes.iter().map(|axis| axis.path.clone());
        let others =
            ["difficulty", "", &metric.to_string(), &words::change_header(metric, "change"), ""].map(String::from);
        let rows = self.points.iter().enumerate().map(|(index, point)| {
            let change = point.change.filter(|_| index != self.baseline);
            let figures = row![
                words::difficulty(metric, point.estimate, point.timeouts),
                charts::bar(share(point.estimate)),
                words::value_with_interval(metric, point.estimate),
                if index == self.baseline { "baseline".into() } else { words::change(metric, change) },
                change.filter(|it| !it.is_clear()).map(|it| it.call.to_string()),
            ];
            self.values(point).map(Text::from).chain(figures).collect()
        });
        Table::new(paths.chain(others), self.axes.len() + 2, rows).without_empty_columns()
    }

    /// The axis `across` gives the columns, and the other the rows.
    fn grid(&self, across: usize) -> Table {
        let (rows, columns) = (&self.axes[1 - across], &self.axes[across]);
        let share = charts::shares(&self.metric, self.estimates());
        let lines = rows.values.iter().enumerate().map(|(index, value)| {
            let cells = self.points.iter().filter(|point| point.at[1 - across] == index).map(|point| {
                let value = words::value(&self.metric, point.estimate).to_string();
                text!("{} {}", Span::Column(share(point.estimate)), format!("{value:>6}"))
            });
            [value.into()].into_iter().chain(cells).collect()
        });
        Table::new([&rows.path].into_iter().chain(&columns.values), 1, lines)
    }

    fn heat_map(&self, heading: String) -> Vec<Block> {
        let [rows, columns] = [0, 1].map(|at| (self.axes[at].path.clone(), self.axes[at].values.clone()));
        let shade = charts::value_axis(&self.metric, self.estimates().flatten().map(|it| it.value()));
        let chart = HeatMap { rows, columns, shade, cells: self.estimates().collect() }.upright();
        let chart =
            Block::chart(Topic::Grid, heading, "Every setting fights the same fights, on the same dice.", chart);
        let Some(across) = [1, 0].into_iter().find(|&at| self.axes[at].values.len() <= GRID_COLUMNS) else {
            return vec![chart.with_table(self.list())];
        };
        let margin = self.estimates().flatten().map(|it| it.margin()).fold(0.0, f64::max);
        let margin =
            if self.metric.is_chance { format!("{:.1} points", 100.0 * margin) } else { format!("{margin:.2}") };
        let path = &self.axes[across].path;
        vec![
            chart.with_table(self.grid(across)),
            Block::note(format!(
                "The table has {path} across. No 95% interval reaches further than {margin} either way."
            )),
            Block::styled(Style::Folded, "Every setting", [Block::Table(self.list())]),
        ]
    }
}

/// The `sweep.csv` of a sweep whose settings were fought in shards. `runs` are in the order of the grid's values.
pub fn write_merged_csv(grid: &Grid, runs: &[Results], out: &mut dyn io::Write) -> io::Result<()> {
    let with = |rows| sheet(grid.paths.iter().map(String::as_str), rows);
    with(Vec::new()).write_csv(true, out)?;
    runs.iter().zip(&grid.values).try_for_each(|(results, values)| {
        let row = |(subject, metric, estimate)| {
            let mut row = summary_row(&grid.id, subject, metric, estimate, results.trials());
            row.extend(values.iter().map(|value| setting_cell(value)).chain([LEVEL.into()]));
            row
        };
        with(results.iter().map(row).collect()).write_csv(false, out)
    })
}

impl Answer for Swept {
    const COMMAND: &'static str = "sweep";

    fn sample(&self) -> &Sample {
        &self.sample
    }

    fn sentence(&self) -> Text {
        let (metric, name) = (&self.metric, words::name(&self.metric));
        let mut ranked: Vec<_> = self.points.iter().filter_map(|point| Some((point, point.estimate?))).collect();
        ranked.sort_by(|one, other| other.1.value().total_cmp(&one.1.value()));
        let at = |&(point, estimate): &(&Point, Estimate)| {
            text!("{}, at {}", self.label(point), words::value_with_interval(metric, estimate))
        };
        match &ranked[..] {
            [] => text!("No setting gives {} a value.", name),
            [only] => text!("The one setting puts {} at {}.", name, words::value_with_interval(metric, only.1)),
            [highest, ..] if ranked.iter().all(|(point, _)| point.change.is_some_and(|it| !it.is_clear())) => {
                let same = ranked.iter().all(|(point, _)| point.change.is_some_and(|it| it.call == Call::Identical));
                let verdict = if same { "are one and the same fight" } else { "are too close to call" };
                text!("The settings {}: {} is about {}.", verdict, name, words::value(metric, Some(highest.1)))
            }
            [highest, .., lowest] => {
                let (count, second) = (ranked.len(), ranked[1].0);
                let tie = count > 2 && self.are_close(highest.0, second);
                let tie = tie.then(|| format!(" About as high is {}.", self.label(second)));
                text!(
                    "Of {} settings, {} is highest with {}, and lowest with {}.{}",
                    count,
                    name,
                    at(highest),
                    at(lowest),
                    tie
                )
            }
        }
    }

    fn blocks(&self) -> Vec<Block> {
        let (metric, paths) = (&self.metric, Vec::from_iter(self.axes.iter().map(|axis| axis.path.as_str())));
        let (heading, noun) =
            (format!("{}, by {}", charts::measure(metric).0, words::list(paths.clone())), paths.join(", "));
        let name = |point| self.values(point).collect::<Vec<_>>().join(", ");
        let values = match &self.axes[..] {
            [axis] => Series { axis, metric, estimates: self.estimates().collect(), goal: None, marked: None }.chart(),
            [_, _] => return self.heat_map(heading),
            _ => {
                let rows = self.points.iter().map(|point| Interval::of(name(point), point.estimate, Tone::Blue));
                Block::chart(
                    Topic::Settings,
                    heading,
                    WHISKERS,
                    charts::levels(&noun, metric, rows).with_bars().headed(),
                )
            }
        };
        let others = self.points.iter().enumerate().filter(|&(index, _)| index != self.baseline);
        let changes = charts::differences(&noun, metric, Sense::Max, others.map(|(_, it)| (name(it), it.change)));
        let baseline = self.label(&self.points[self.baseline]);
        let note = format!("Against {baseline}, on the same dice. Grey is too close to call.");
        vec![
            values.with_table(self.list()),
            Block::chart(Topic::Changes, "What each setting changes", note, changes.headed()),
        ]
    }

    fn sheet(&self) -> Sheet {
        sheet(self.axes.iter().map(|axis| axis.path.as_str()), [])
    }

    fn more_rows(&self) -> impl Iterator<Item = io::Result<Sheet>> {
        self.points.iter().map(|point| {
            let (Sample { id, trials, .. }, values) = (&self.sample, self.values(point).map(setting_cell));
            let own: Vec<_> = values.chain([LEVEL.into()]).collect();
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
