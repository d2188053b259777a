//! An earlier run's results, read back from its `summary.csv` files however a spreadsheet has saved them since.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use walkdir::WalkDir;

use crate::text::{self, ReadError, delimiters, fold, read_file, whole_number};

const SUMMARY: &str = "summary.csv";
const COLUMNS: Columns<6> =
    Columns { names: ["scenario", "subject", "metric", "value", "trials", "std_error"], required: 5 };
const MAX_BYTES: u64 = 1 << 30;

#[derive(Debug, thiserror::Error)]
pub enum BaselineError {
    #[error("cannot read the baseline {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: ReadError },
    #[error("the baseline {} holds no {SUMMARY}", .0.display())]
    NoResults(PathBuf),
    #[error("the baseline {} holds no ratings", .0.display())]
    NoRatings(PathBuf),
    #[error("{}:{line}: {fault}", path.display())]
    Faulty { path: PathBuf, line: u64, fault: RowFault },
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum RowFault {
    #[error("the baseline has no column `{0}`")]
    NoColumn(&'static str),
    #[error("the baseline's `{column}` is `{text}`, which is not a number that it can be")]
    BadNumber { column: &'static str, text: String },
    #[error("the baseline gives `{0}` twice")]
    Twice(String),
}

/// One value of the earlier run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Earlier {
    pub value: f64,
    /// 0 if the baseline does not say.
    pub std_error: f64,
    pub trials: u64,
}

impl Earlier {
    /// The most that a result file's six decimals can be out by.
    pub const ROUNDING: f64 = 5.000_1e-7;

    pub fn could_be_a_chance(self) -> bool {
        (0.0..=1.0).contains(&self.value)
    }

    /// Whether it is `value`, as a result file would give that.
    pub fn is_rounded(self, value: f64) -> bool {
        (self.value - value).abs() <= Self::ROUNDING
    }
}

/// One scenario's values.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EarlierRun {
    id: String,
    /// By [`key`], each with its `subject.metric` as it is spelt.
    values: IndexMap<String, (String, Earlier)>,
}

impl EarlierRun {
    pub fn get(&self, subject: &str, metric: &str) -> Option<Earlier> {
        Some(self.values.get(&key(subject, metric))?.1)
    }

    /// Each `subject.metric` that it has beside these.
    pub fn others<'n>(&self, names: impl Iterator<Item = (&'n str, &'n str)>) -> Vec<String> {
        let keys: HashSet<String> = names.map(|(subject, metric)| key(subject, metric)).collect();
        self.values.iter().filter(|(key, _)| !keys.contains(*key)).map(|(_, (name, _))| name.clone()).collect()
    }
}

/// The earlier runs, by scenario.
#[derive(Debug, Default, PartialEq)]
pub struct Baseline {
    runs: IndexMap<String, EarlierRun>,
    /// Those that were read.
    pub files: Vec<PathBuf>,
}

impl Baseline {
    /// `path` is an `--out` folder, or a `summary.csv`. For these `ids` a scenario's own file is preferred to the
    /// combined one, which a later run of that scenario alone leaves behind. The combined one says which others there
    /// are, since the folder of a scenario that has been dropped stays.
    pub fn read<'i>(path: &Path, ids: impl IntoIterator<Item = &'i str>) -> Result<Self, BaselineError> {
        let combined = if path.is_dir() { path.join(SUMMARY) } else { path.to_owned() };
        let (mut baseline, mut own_files) = (Self::default(), IndexMap::new());
        if combined.exists() || !path.is_dir() {
            baseline = Self::from_file(&combined)?;
        } else {
            let entries = WalkDir::new(path).sort_by_file_name().into_iter().flatten();
            for file in entries.map(walkdir::DirEntry::into_path).filter(|file| file.ends_with(SUMMARY)) {
                let folder = file.parent().and_then(|it| it.strip_prefix(path).ok()).unwrap_or(path);
                own_files.insert(Vec::from_iter(folder.iter().map(|it| it.to_string_lossy())).join("/"), file.clone());
            }
        }
        own_files.extend(ids.into_iter().map(|id| (id.to_owned(), path.join(id).join(SUMMARY))));
        for (id, file) in own_files.into_iter().filter(|(_, file)| file.exists()) {
            let mut own = Self::from_file(&file)?;
            // Its folder says whose it is, even if a spreadsheet has made a date of the id.
            if let Some(run) = if own.runs.len() == 1 { own.runs.pop().map(|it| it.1) } else { own.take(&id) } {
                // The combined file has it under that date too, with the same figures.
                if baseline.runs.get(&scenario_key(&run.id)) == Some(&run) && scenario_key(&run.id) != scenario_key(&id)
                {
                    baseline.take(&run.id);
                }
                baseline.runs.insert(scenario_key(&id), EarlierRun { id, ..run });
            }
            baseline.files.push(file);
        }
        if baseline.files.is_empty() { Err(BaselineError::NoResults(path.to_owned())) } else { Ok(baseline) }
    }

    pub fn take(&mut self, id: &str) -> Option<EarlierRun> {
        self.runs.shift_remove(&scenario_key(id))
    }

    /// Of the scenarios that have not been taken.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.runs.values().map(|run| run.id.as_str())
    }

    fn from_file(path: &Path) -> Result<Self, BaselineError> {
        let mut baseline = Self { files: vec![path.to_owned()], ..Self::default() };
        read_rows(path, COLUMNS, |row| baseline.add(row)).map(|()| baseline)
    }

    fn add(&mut self, [scenario, subject, metric, value, trials, std_error]: [&str; 6]) -> Result<(), RowFault> {
        if metric.is_empty() || (value.is_empty() && !trials.is_empty()) {
            return Ok(());
        }
        let bad = |column, text: &str| RowFault::BadNumber { column, text: text.to_owned() };
        let earlier = Earlier {
            // Only one of the scenario's own metrics can be below 0.
            value: number(value)
                .filter(|&it| it >= 0.0 || subject_key(subject) == "fight")
                .ok_or_else(|| bad("value", value))?,
            std_error: number(std_error)
                .or(std_error.is_empty().then_some(0.0))
                .ok_or_else(|| bad("std_error", std_error))?,
            trials: count(trials).ok_or_else(|| bad("trials", trials))?,
        };
        let new = || EarlierRun { id: unguarded(scenario).to_owned(), values: IndexMap::new() };
        let run = self.runs.entry(scenario_key(scenario)).or_insert_with(new);
        let name = format!("{}.{}", unguarded(subject), unguarded(metric));
        match run.values.insert(key(subject, metric), (name, earlier)) {
            Some((name, other)) if other != earlier => Err(RowFault::Twice(name)),
            _ => Ok(()),
        }
    }
}

/// The first few are `required`. The cells of any other that a file lacks are empty.
pub(super) struct Columns<const N: usize> {
    pub names: [&'static str; N],
    pub required: usize,
}

/// Hands each row's cells under these `columns` to `take`.
pub(super) fn read_rows<const N: usize>(
    path: &Path,
    columns: Columns<N>,
    take: impl FnMut([&str; N]) -> Result<(), RowFault>,
) -> Result<(), BaselineError> {
    let text =
        read_file(path, MAX_BYTES).map_err(|cause| BaselineError::Unreadable { path: path.to_owned(), cause })?;
    each_row(&text, columns, take).map_err(|(line, fault)| BaselineError::Faulty { path: path.to_owned(), line, fault })
}

/// A fault comes with its line.
fn each_row<const N: usize>(
    text: &str,
    Columns { names, required }: Columns<N>,
    mut take: impl FnMut([&str; N]) -> Result<(), RowFault>,
) -> Result<(), (u64, RowFault)> {
    let table = |delimiter: char| {
        let mut reader = csv::ReaderBuilder::new();
        reader.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(delimiter as u8);
        // Valid text in rows of any length gives no errors.
        let rows = reader.from_reader(text.as_bytes()).into_records().flatten();
        let mut rows = rows.filter(|row| row.iter().any(|cell| !cell.is_empty()) && !is_remark(&row[0]));
        let header = rows.next().unwrap_or_default();
        (names.map(|name| header.iter().position(|cell| fold(cell) == fold(name))), rows)
    };
    let found = delimiters(text).map(table).find(|(columns, _)| columns.iter().any(Option::is_some));
    let (columns, mut rows) = found.ok_or((1, RowFault::NoColumn(names[0])))?;
    if let Some(lacking) = columns[..required].iter().position(Option::is_none) {
        return Err((1, RowFault::NoColumn(names[lacking])));
    }
    rows.try_for_each(|row| {
        let line = row.position().map_or(0, csv::Position::line);
        take(columns.map(|column| column.and_then(|it| row.get(it)).unwrap_or_default())).map_err(|fault| (line, fault))
    })
}

/// Excel's `sep=;`, above the header.
fn is_remark(first_cell: &str) -> bool {
    first_cell == "sep=" || (first_cell.len() == 5 && first_cell.starts_with("sep="))
}

/// Without the apostrophe that keeps a cell from being a formula, which a spreadsheet may or may not have dropped.
pub(super) fn unguarded(cell: &str) -> &str {
    cell.trim_start_matches(['\'', ' ']).trim_end()
}

pub(super) fn scenario_key(id: &str) -> String {
    unguarded(id).to_lowercase()
}

pub(super) fn subject_key(subject: &str) -> String {
    fold(unguarded(subject))
}

fn key(subject: &str, metric: &str) -> String {
    format!("{}.{}", subject_key(subject), fold(unguarded(metric)))
}

/// `0.4795`, `0,4795`, `4.795E-01` or `47.95%`.
pub(super) fn number(cell: &str) -> Option<f64> {
    let cell = unguarded(cell);
    let (digits, whole) = cell.strip_suffix('%').map_or((cell, 1.0), |points| (points.trim_end(), 100.0));
    // A result has decimals, so a comma without a point is a decimal comma.
    let digits = if digits.contains('.') { digits.to_owned() } else { digits.replace(',', ".") };
    Some(text::number(&digits)? / whole)
}

fn count(cell: &str) -> Option<u64> {
    let count = whole_number(unguarded(cell)).or_else(|| Some(number(cell)? as i128))?;
    count.try_into().ok().filter(|&trials| trials > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Baseline {
        fn from_csv(text: &str) -> Result<Self, (u64, RowFault)> {
            let mut baseline = Self::default();
            each_row(text, COLUMNS, |row| baseline.add(row)).map(|()| baseline)
        }
    }

    #[test]
    fn every_way_of_saving_gives_the_same_value() {
        let saved = [
            "scenario,subject,metric,value,std_error,ci_low,ci_high,trials\n'=a,'-red,win,0.250000,0,0,1,1000000\n",
            "\"Scenario\",\"Subject\",\"Metric\",\"Value\",\"Trials\",\"note\"\n=a,-RED,win,25.00%,\"1,000,000\",x\n,,,,,\n",
            "sep=;\nscenario;subject;metric;value;trials\n=A;_red;win;0,25;1.000.000\n",
            "sep=,\nscenario,subject,metric,value,trials\n=a,-red,win,.25,1000000.0\n=a,x,gone,,5\ntotal,,,3\n",
            "\ntrials\tvalue\tmetric\tsubject\tscenario\n1,00E+06\t2,5E-01\t win \t-red\t=a",
        ];
        for text in saved {
            let run = Baseline::from_csv(text).unwrap().take("=a").unwrap();
            assert_eq!(
                run.get("-red", "win"),
                Some(Earlier { value: 0.25, std_error: 0.0, trials: 1_000_000 }),
                "{text}"
            );
            assert_eq!(run.values.len(), 1);
        }
    }

    #[test]
    fn what_cannot_be_read_is_refused_with_its_line() {
        let fault = |rows: &str| Baseline::from_csv(&format!("scenario,subject,metric,value,trials\n{rows}")).err();
        let bad = |column, text: &str| RowFault::BadNumber { column, text: text.to_owned() };
        assert_eq!(fault("a,b,win,#REF!,10"), Some((2, bad("value", "#REF!"))));
        assert_eq!(fault("a,b,win,0.5,10\na,c,win,0.4"), Some((3, bad("trials", ""))));
        assert_eq!(fault("a,b,win,0.5,10\na,b,win,0.6,10"), Some((3, RowFault::Twice("b.win".to_owned()))));
        assert_eq!(Baseline::from_csv(""), Err((1, RowFault::NoColumn("scenario"))));
    }
}
