//! A table of text for people, whatever it is shown on.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table {
    pub header: Vec<String>,
    /// How many of the first columns are words. The rest are figures.
    pub labels: usize,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// The heading of a column of intervals.
    pub const INTERVAL: &str = "95% interval";

    pub fn new<S: ToString>(
        header: impl IntoIterator<Item = S>,
        labels: usize,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Self {
        Self { header: header.into_iter().map(|it| it.to_string()).collect(), labels, rows: rows.into_iter().collect() }
    }

    /// Tables with the same columns, after a new one that says which each row is from.
    pub fn joined<'n>(heading: &str, tables: impl IntoIterator<Item = (&'n str, Self)>) -> Self {
        let mut joined = Self::default();
        for (name, table) in tables {
            joined.header = [vec![heading.to_owned()], table.header].concat();
            joined.labels = table.labels + 1;
            joined.rows.extend(table.rows.into_iter().map(|row| [vec![name.to_owned()], row].concat()));
        }
        joined
    }
}
