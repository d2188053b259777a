//! What each balance study found: a sentence, a table, CSV and JSON. Columns and keys may be appended, and are never
//! renamed or reordered.

mod advise;
mod balance;
mod compare;
mod ladder;
mod optimize;
mod outfit;
mod rate;
pub mod sweep;
mod tune;
mod weights;
pub mod words;

use std::io::{self, Write};

use serde::ser::{Error as _, SerializeSeq};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::number::counted;
use super::run_sheets::{SUMMARY_COLUMNS, summary_row};
use super::sheet::{Cell, Sheet};
use super::terminal::{BOLD, DIM, paint, paragraph, tame};
use crate::output::File;
use crate::stats::Estimate;
use crate::study::{Metric, Sample};

pub trait Answer {
    const COMMAND: &'static str;

    /// Of its CSV, after those of `summary.csv` and one for each path that is varied.
    const COLUMNS: &'static [&'static str];

    /// The names of its [`Self::other_files`].
    const OTHER_FILES: &'static [&'static str] = &[];

    /// Whether the scenario's own pilots fly, and not ones that the study picks.
    const USES_THE_SCENARIOS_PILOTS: bool = true;

    fn sample(&self) -> &Sample;

    /// The answer in plain words, on one line.
    fn sentence(&self) -> String;

    /// What the terminal shows under the sentence.
    fn tables(&self) -> String;

    /// The columns of `summary.csv`, then its own.
    fn sheet(&self) -> Sheet;

    /// Rows to follow those of the sheet, a part at a time, when they are too many to hold at once.
    fn more_rows(&self) -> impl Iterator<Item = io::Result<Sheet>> {
        std::iter::empty()
    }

    /// The JSON keys that are its own.
    fn details(&self) -> Value;

    /// Besides its CSV and JSON.
    fn other_files(&self) -> Vec<File<'static>> {
        Vec::new()
    }

    /// Whether its trials are the duels of a rating, which are counted for each matchup and range.
    fn is_about_ratings(&self) -> bool {
        false
    }

    /// `100,000 fights each, seed 1`.
    fn basis(&self) -> String {
        let each = if self.is_about_ratings() { "a matchup and range" } else { "each" };
        format!("{} {each}, seed {}", counted(self.sample().trials, "fight"), self.sample().seed)
    }
}

pub fn render(answer: &impl Answer) -> String {
    let title = format!("{}  {}", paint(BOLD, tame(&answer.sample().title)), paint(DIM, answer.basis()));
    let sentence = paragraph(&answer.sentence());
    format!("{title}\n\n{}\n\n{}", paint(BOLD, sentence.trim_end()), answer.tables())
}

pub fn write_csv(answer: &impl Answer, out: &mut dyn Write) -> io::Result<()> {
    answer.sheet().write_csv(true, out)?;
    answer.more_rows().try_for_each(|part| part?.write_csv(false, out))
}

pub fn write_json<F: Answer>(answer: &F, warnings: &[String], out: &mut dyn Write) -> io::Result<()> {
    let Sample { id, title, seed, trials } = answer.sample();
    let mut body = json!({ "id": id, "name": title, "seed": seed, "trials": trials, "answer": answer.sentence() });
    if let (Some(keys), Value::Object(details)) = (body.as_object_mut(), answer.details()) {
        keys.extend(details);
        keys.insert("warnings".to_owned(), json!(warnings));
    }
    serde_json::to_writer_pretty(
        &mut *out,
        &Document { keys: super::json::object(F::COMMAND, body), results: answer },
    )?;
    writeln!(out)
}

#[derive(Serialize)]
#[serde(bound = "F: Answer")]
struct Document<'a, F> {
    #[serde(flatten)]
    keys: Value,
    #[serde(serialize_with = "serialize_rows")]
    results: &'a F,
}

fn serialize_rows<F: Answer, S: Serializer>(answer: &&F, serializer: S) -> Result<S::Ok, S::Error> {
    let mut rows = serializer.serialize_seq(None)?;
    for part in [Ok(answer.sheet())].into_iter().chain(answer.more_rows()) {
        part.map_err(S::Error::custom)?.objects().try_for_each(|row| rows.serialize_element(&row))?;
    }
    rows.end()
}

/// Those of its [`files`].
pub fn file_names<F: Answer>() -> Vec<String> {
    let own = ["csv", "json"].map(|extension| format!("{}.{extension}", F::COMMAND));
    own.into_iter().chain(F::OTHER_FILES.iter().map(ToString::to_string)).collect()
}

/// What goes into the study's folder.
pub fn files<'a, F: Answer>(answer: &'a F, warnings: &'a [String]) -> Vec<File<'a>> {
    let csv = File::streamed(format!("{}.csv", F::COMMAND), |out| write_csv(answer, out));
    let json = File::streamed(format!("{}.json", F::COMMAND), |out| write_json(answer, warnings, out));
    [csv, json].into_iter().chain(answer.other_files()).collect()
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
