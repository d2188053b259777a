//! A table for people.

use std::ops::Range;

use super::Text;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub header: Vec<String>,
    /// The columns that are aligned right. The others are words.
    pub figures: Range<usize>,
    pub rows: Vec<Vec<Text>>,
}

/// A row, from values of any kinds that make a [`Text`].
macro_rules! row {
    ($($value:expr),* $(,)?) => { vec![$($crate::report::document::Text::from($value)),*] };
}
pub(crate) use row;

impl Table {
    /// The heading of a column of intervals.
    pub const INTERVAL: &str = "95% interval";

    /// The first `labels` columns are words, and the rest figures.
    pub fn new(
        header: impl IntoIterator<Item = impl ToString>,
        labels: usize,
        rows: impl IntoIterator<Item = Vec<impl Into<Text>>>,
    ) -> Self {
        let header: Vec<String> = header.into_iter().map(|it| it.to_string()).collect();
        let rows = rows.into_iter().map(|row| row.into_iter().map(Into::into).collect());
        Self { figures: labels..header.len(), header, rows: rows.collect() }
    }

    /// One row, with a column for each figure.
    pub fn of_stats(stats: &[(&str, String)]) -> Self {
        Self::new(stats.iter().map(|it| it.0), 0, [stats.iter().map(|it| &it.1).collect()])
    }

    /// Tables with the same columns, after a new one that says which each row is from.
    pub fn joined<'n>(heading: &str, tables: impl IntoIterator<Item = (&'n str, Self)>) -> Self {
        let mut joined = Self::default();
        for (name, table) in tables {
            joined.header = [vec![heading.to_owned()], table.header].concat();
            joined.figures = table.figures.start + 1..table.figures.end + 1;
            joined.rows.extend(table.rows.into_iter().map(|row| [row![name], row].concat()));
        }
        joined
    }

    /// Without the columns in which no row has anything.
    pub fn without_empty_columns(mut self) -> Self {
        for column in (0..self.header.len()).rev() {
            if self.rows.iter().all(|row| row[column].is_empty()) {
                self.header.remove(column);
                self.rows.iter_mut().for_each(|row| drop(row.remove(column)));
                let moved = |edge: usize| edge - usize::from(column < edge);
                self.figures = moved(self.figures.start)..moved(self.figures.end);
            }
        }
        self
    }
}
