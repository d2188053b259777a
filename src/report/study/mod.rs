//! What each balance study found: a sentence, a table, CSV and JSON. Columns and keys may be appended, and are never
//! renamed or reordered.

mod compare;
mod optimize;
mod rate;
mod sweep;
mod tune;
mod weights;
pub mod words;

use serde_json::{Value, json};

use super::files::File;
use super::number::counted;
use super::run_sheets::{SUMMARY_COLUMNS, summary_row};
use super::sheet::{Cell, Sheet};
use super::terminal::{BOLD, DIM, paint, tame};
use crate::stats::Estimate;
use crate::study::{Metric, Sample};

pub trait Answer {
    const COMMAND: &'static str;

    /// The names of its [`Self::other_files`].
    const OTHER_FILES: &'static [&'static str] = &[];

    fn sample(&self) -> &Sample;

    /// The answer in plain words, on one line.
    fn sentence(&self) -> String;

    /// What the terminal shows under the sentence.
    fn tables(&self) -> String;

    /// The columns of `summary.csv`, then its own.
    fn sheet(&self) -> Sheet;

    /// The JSON keys that are its own.
    fn details(&self) -> Value;

    /// Besides its CSV and JSON.
    fn other_files(&self) -> Vec<File<'static>> {
        Vec::new()
    }

    /// `100,000 fights each, seed 1`.
    fn basis(&self) -> String {
        format!("{} each, seed {}", counted(self.sample().trials, "fight"), self.sample().seed)
    }
}

pub fn render(answer: &impl Answer) -> String {
    let title = format!("{}  {}", paint(BOLD, tame(&answer.sample().title)), paint(DIM, answer.basis()));
    let sentence = words::paragraph(&answer.sentence());
    format!("{title}\n\n{}\n\n{}", paint(BOLD, sentence.trim_end()), answer.tables())
}

pub fn to_json<F: Answer>(answer: &F) -> String {
    let Sample { id, title, seed, trials } = answer.sample();
    let mut body = json!({ "id": id, "name": title, "seed": seed, "trials": trials, "answer": answer.sentence() });
    if let (Some(keys), Value::Object(details)) = (body.as_object_mut(), answer.details()) {
        keys.extend(details);
        keys.insert("results".to_owned(), answer.sheet().to_json());
    }
    super::json::document(F::COMMAND, body)
}

/// Those of its [`files`].
pub fn file_names<F: Answer>() -> Vec<String> {
    let own = ["csv", "json"].map(|extension| format!("{}.{extension}", F::COMMAND));
    own.into_iter().chain(F::OTHER_FILES.iter().map(ToString::to_string)).collect()
}

/// What goes into the study's folder.
pub fn files<F: Answer>(answer: &F) -> Vec<File<'_>> {
    let own = [("csv", answer.sheet().to_csv()), ("json", to_json(answer))];
    let own = own.map(|(extension, contents)| File::new(format!("{}.{extension}", F::COMMAND), contents));
    own.into_iter().chain(answer.other_files()).collect()
}

fn sheet<'c>(own: impl IntoIterator<Item = &'c str>, rows: impl IntoIterator<Item = Vec<Cell>>) -> Sheet {
    Sheet::new(SUMMARY_COLUMNS.into_iter().chain(own), rows)
}

fn row(sample: &Sample, metric: &Metric, estimate: Option<Estimate>, trials: u64, own: Vec<Cell>) -> Vec<Cell> {
    [summary_row(&sample.id, &metric.subject, &metric.name, estimate, trials), own].concat()
}

/// A value of a scenario: a number if it is one, so that a spreadsheet can sort and plot it.
fn setting_cell(value: &str) -> Cell {
    let is_numeral = value.chars().all(|c| c.is_ascii_digit() || c == '-' || c == '.');
    let number = value.parse().map(Cell::Signed).or_else(|_| value.parse().map(Cell::Number));
    number.ok().filter(|_| is_numeral).unwrap_or_else(|| value.into())
}

/// With the six decimals of the CSV.
fn number_json(number: f64) -> Value {
    Cell::Number(number).to_json()
}

fn estimate_json(estimate: Option<Estimate>) -> Value {
    estimate.map_or(Value::Null, |estimate| {
        let (low, high) = estimate.interval();
        let [value, std_error, low, high] = [estimate.value(), estimate.std_error(), low, high].map(number_json);
        json!({ "value": value, "std_error": std_error, "ci_low": low, "ci_high": high })
    })
}
