//! How often each whole value came up.

use std::ops::RangeInclusive;

use maud::html;

use super::plot::{Frame, Plot};
use super::shape::block;
use super::{Axis, Drawing, Rule, Tone, Unit};
use crate::report::document::Table;

const MOST_COLUMNS: usize = 40;

pub struct Histogram {
    x: Axis,
    y: Axis,
    tone: Tone,
    columns: Vec<Column>,
    threshold: Option<usize>,
}

struct Column {
    values: RangeInclusive<usize>,
    share: f64,
}

impl Histogram {
    /// `counts` are by value; those below `least` cannot occur. Columns up to a `threshold` are pale.
    pub fn new(titles: [&str; 2], tone: Tone, counts: &[u64], least: usize, threshold: Option<usize>) -> Self {
        let columns = columns(counts, least, threshold);
        let most = columns.last().map_or(least, |column| *column.values.end());
        Self {
            x: Axis::over(titles[0], Unit::Whole, [least as f64 - 0.5, most as f64 + 0.5]),
            y: Axis::around(titles[1], Unit::Chance, columns.iter().map(|column| column.share).chain([0.0])),
            tone,
            columns,
            threshold,
        }
    }
}

/// Columns of equal width, none of which straddles the threshold.
fn columns(counts: &[u64], least: usize, threshold: Option<usize>) -> Vec<Column> {
    let (total, past) = (counts.iter().sum::<u64>().max(1), threshold.map_or(least, |threshold| threshold + 1));
    let most = counts.len().saturating_sub(1).max(past);
    let width = (most + 1 - least).div_ceil(MOST_COLUMNS);
    let starts = (least..=most).filter(|&value| value == least || value.abs_diff(past) % width == 0);
    let column = |start: usize| {
        let end = if start < past { start + (past - 1 - start) % width } else { start + width - 1 };
        let count: u64 = counts.iter().take(end + 1).skip(start).sum();
        Column { values: start..=end, share: count as f64 / total as f64 }
    };
    starts.map(column).collect()
}

impl Plot for Histogram {
    const RELATIVE_HEIGHT: f64 = 0.7;

    fn y(&self) -> &Axis {
        &self.y
    }

    fn plot(&self, width: f64, height: f64) -> Drawing {
        let frame = Frame::new(&self.x, &self.y, width, height, 2.0);
        let column = |Column { values, share }: &Column| {
            let (left, right) = (frame.x(*values.start() as f64 - 0.5), frame.x(*values.end() as f64 + 0.5));
            let (gap, top) = (0.07 * (right - left), frame.y(*share));
            let is_within = self.threshold.is_some_and(|threshold| *values.end() <= threshold);
            block(
                if is_within { "pale" } else { "solid" },
                (left + gap, top),
                right - left - 2.0 * gap,
                frame.bottom - top,
            )
        };
        frame.around(html! {
            g.(self.tone) { @for it in self.columns.iter().filter(|it| it.share > 0.0) { (column(it)) } }
            @if let Some(threshold) = self.threshold {
                (frame.vertical_rule(&Rule { value: threshold as f64 + 0.5, label: format!("threshold {threshold}") }))
            }
        })
    }

    fn numbers(&self) -> Table {
        let row = |Column { values, share }: &Column| {
            let (start, end) = (values.start(), values.end());
            vec![if start == end { start.to_string() } else { format!("{start} to {end}") }, Unit::Chance.value(*share)]
        };
        Table::new([&self.x.title, &self.y.title], 0, self.columns.iter().filter(|it| it.share > 0.0).map(row))
    }
}

#[cfg(test)]
#[test]
fn wide_columns_count_every_value_once_and_break_at_the_threshold() {
    for (length, threshold) in [(1, 12), (200, 145), (1000, 7), (41, 0)] {
        let columns = columns(&vec![1; length], 0, Some(threshold));
        assert!(columns.len() <= MOST_COLUMNS + 1);
        assert!((columns.iter().map(|column| column.share).sum::<f64>() - 1.0).abs() < 1e-9);
        assert!(columns.windows(2).all(|pair| pair[0].values.end() + 1 == *pair[1].values.start()));
        assert!(columns.iter().any(|column| *column.values.end() == threshold));
    }
}
