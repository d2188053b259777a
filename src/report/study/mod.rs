//! What each balance study found: a document, CSV and JSON. Columns and keys may be appended, and are never
//! renamed or reordered.

mod advise;
mod balance;
mod charts;
mod compare;
mod ladder;
mod optimize;
mod outfit;
mod rate;
pub mod sweep;
mod tips;
mod tune;
mod weights;
pub mod words;

use std::io::{self, Write};

use serde::ser::{Error as _, SerializeSeq};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::data::run_sheets::{SUMMARY_COLUMNS, summary_row};
use super::data::sheet::{Cell, Sheet};
use super::number::counted;
use super::{gate, recipe};
use crate::report::document::{Block, Document, Text};
use crate::stats::Estimate;
use crate::study::{Difference, Metric, Sample};

pub trait Answer {
    const COMMAND: &'static str;

    /// The names of its [`Self::other_files`].
    const OTHER_FILES: &'static [&'static str] = &[];

    /// Whether the scenario's own pilots fly, and not ones that the study picks.
    const USES_THE_SCENARIOS_PILOTS: bool = true;

    fn sample(&self) -> &Sample;

    /// The answer in plain words.
    fn sentence(&self) -> Text;

    /// What goes under the sentence.
    fn blocks(&self) -> Vec<Block>;

    /// The columns of `summary.csv`, then its own.
    fn sheet(&self) -> Sheet;

    /// Rows to follow those of the sheet, a part at a time, when they are too many to hold at once.
    fn more_rows(&self) -> impl Iterator<Item = io::Result<Sheet>> {
        std::iter::empty()
    }

    /// The JSON keys that are its own.
    fn details(&self) -> Value;

    /// The text of each file besides its CSV and JSON.
    fn other_files(&self) -> Vec<String> {
        Vec::new()
    }

    /// Whether its trials are the fights of a rating, which are counted for each bout with each rival.
    fn is_about_ratings(&self) -> bool {
        false
    }

    /// `100,000 fights each, seed 1`.
    fn basis(&self) -> String {
        let each = if self.is_about_ratings() { "a bout" } else { "each" };
        format!("{} {each}, seed {}", counted(self.sample().trials, "fight"), self.sample().seed)
    }
}

/// `arguments` are those that ask for the same study again.
pub fn document(answer: &impl Answer, caveat: Option<Text>, warnings: &[String], arguments: &[String]) -> Document {
    let warnings = [Block::Detail(vec![gate::warnings(warnings.iter())])];
    let closing = [Block::Paragraph(caveat.into()), Block::Detail(vec![recipe::of_study(arguments)])];
    let blocks = warnings.into_iter().chain(answer.blocks()).chain(closing).collect();
    Document { title: answer.sample().title.clone(), basis: answer.basis(), answer: answer.sentence(), blocks }
}

pub fn write_csv(answer: &impl Answer, out: &mut dyn Write) -> io::Result<()> {
    answer.sheet().write_csv(true, out)?;
    answer.more_rows().try_for_each(|part| part?.write_csv(false, out))
}

pub fn write_json<F: Answer>(answer: &F, warnings: &[String], out: &mut dyn Write) -> io::Result<()> {
    let Sample { id, title, seed, trials } = answer.sample();
    let mut body =
        json!({ "id": id, "name": title, "seed": seed, "trials": trials, "answer": answer.sentence().to_string() });
    if let (Some(keys), Value::Object(details)) = (body.as_object_mut(), answer.details()) {
        keys.extend(details);
        keys.insert("warnings".to_owned(), json!(warnings));
    }
    serde_json::to_writer_pretty(
        &mut *out,
        &Json { keys: super::data::json::object(F::COMMAND, body), results: answer },
    )?;
    writeln!(out)
}

#[derive(Serialize)]
#[serde(bound = "F: Answer")]
struct Json<'a, F> {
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

/// The last column says whether `value` is a level or a difference.
fn sheet<'c>(own: impl IntoIterator<Item = &'c str>, rows: impl IntoIterator<Item = Vec<Cell>>) -> Sheet {
    Sheet::new(SUMMARY_COLUMNS.into_iter().chain(own).chain(["value_kind"]), rows)
}

const LEVEL: &str = "level";

fn row(sample: &Sample, metric: &Metric, estimate: Option<Estimate>, trials: u64, own: Vec<Cell>) -> Vec<Cell> {
    [summary_row(&sample.id, &metric.subject, &metric.name, estimate, trials), own, vec![LEVEL.into()]].concat()
}

fn difference_row(sample: &Sample, metric: &Metric, it: Option<Difference>, trials: u64, own: Vec<Cell>) -> Vec<Cell> {
    let summary = summary_row(&sample.id, &metric.subject, &metric.name, it.map(|it| it.estimate), trials);
    [summary, own, vec!["difference".into()]].concat()
}

/// Arguments of `--set`, in one cell.
fn settings_cell(settings: &[String]) -> Cell {
    settings.join("; ").into()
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
