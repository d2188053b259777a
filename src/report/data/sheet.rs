//! A table of results, as CSV or as JSON.

use std::io::{self, Write};

use serde_json::{Map, Value};

use crate::report::number::six_decimals;

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Text(String),
    Number(f64),
    Whole(u64),
    Signed(i64),
    /// A value that does not exist.
    Empty,
}

impl Cell {
    fn to_csv(&self) -> String {
        match self {
            // A spreadsheet would run it as a formula; the apostrophe makes it text there.
            Self::Text(text) if text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r', '\n']) => {
                format!("'{text}")
            }
            Self::Text(text) => text.clone(),
            Self::Number(number) if number.is_finite() => six_decimals(*number),
            Self::Whole(whole) => whole.to_string(),
            Self::Signed(whole) => whole.to_string(),
            Self::Number(_) | Self::Empty => String::new(),
        }
    }

    pub fn to_json(&self) -> Value {
        match self {
            Self::Text(text) => text.as_str().into(),
            Self::Number(number) => six_decimals(*number).parse::<f64>().map_or(Value::Null, Value::from),
            Self::Whole(whole) => (*whole).into(),
            Self::Signed(whole) => (*whole).into(),
            Self::Empty => Value::Null,
        }
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<u64> for Cell {
    fn from(whole: u64) -> Self {
        Self::Whole(whole)
    }
}

impl<T: Into<Self>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// A row of [`Cell`]s, from values of any kinds that make one.
macro_rules! cells {
    ($($value:expr),* $(,)?) => { vec![$($crate::report::data::sheet::Cell::from($value)),*] };
}
pub(crate) use cells;

#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

impl Sheet {
    pub fn new<S: ToString>(columns: impl IntoIterator<Item = S>, rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        Self {
            columns: columns.into_iter().map(|column| column.to_string()).collect(),
            rows: rows.into_iter().collect(),
        }
    }

    pub fn to_csv(&self) -> String {
        let mut bytes = Vec::new();
        // Writing to memory cannot fail.
        let _ = self.write_csv(true, &mut bytes);
        String::from_utf8_lossy(&bytes).into_owned()
    }

    pub fn write_csv(&self, with_header: bool, out: &mut dyn Write) -> io::Result<()> {
        let header = with_header.then(|| self.columns.iter().map(|column| column.as_str().into()).collect());
        let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
        for row in header.iter().chain(&self.rows) {
            writer.write_record(row.iter().map(Cell::to_csv))?;
        }
        // By way of memory, since `csv` would hide what kind of error `out` gave.
        out.write_all(&writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
    }

    /// An object for each row, with the same figures as the CSV.
    pub fn objects(&self) -> impl Iterator<Item = Map<String, Value>> {
        self.rows.iter().map(|row| self.columns.iter().cloned().zip(row.iter().map(Cell::to_json)).collect())
    }

    pub fn to_json(&self) -> Value {
        self.objects().map(Value::Object).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_and_numbers_stay_numbers() {
        let sheet = Sheet::new(["a", "b", "c", "d"], [cells!["=1+1", "x,\"y\"", -1.5, f64::NAN]]);
        assert_eq!(sheet.to_csv(), "a,b,c,d\n'=1+1,\"x,\"\"y\"\"\",-1.500000,\n");
        assert_eq!(sheet.to_json().to_string(), r#"[{"a":"=1+1","b":"x,\"y\"","c":-1.5,"d":null}]"#);
    }
}
