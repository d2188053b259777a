//! Holds the engine against the statistics of a separate, die-by-die implementation of the same rules.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::support::{Sandbox, program, project, rows};

/// `CONFORMANCE_TRIALS` raises it, for a sharper test of the release build that `DOGFIGHT` names.
const TRIALS: u64 = 20_000;

/// The fights behind a case's reference figures.
fn reference_trials(case: &Path) -> f64 {
    if case.file_name().unwrap().to_string_lossy().starts_with("table-") { 400_000.0 } else { 1_000_000.0 }
}

#[test]
fn every_reference_case_agrees() {
    let trials = env::var("CONFORMANCE_TRIALS").map_or(TRIALS, |trials| trials.parse().unwrap());
    let (program, sandbox) = (program(), Sandbox::new());
    let paths = fs::read_dir(project("tests/conformance")).unwrap().map(|entry| entry.unwrap().path());
    let cases: Vec<_> = paths.filter(|path| path.extension().is_some_and(|it| it == "toml")).collect();
    assert_eq!(cases.len(), 99);
    let mut faults = Vec::new();
    for case in cases {
        let mut run = Command::new(&program);
        run.arg("run").arg(&case).args(["--format", "csv", "--trials", &trials.to_string()]);
        let results =
            rows(&String::from_utf8(run.arg("--out").arg(sandbox.path("out")).output().unwrap().stdout).unwrap());
        for row in rows(&fs::read_to_string(case.with_extension("csv")).unwrap()) {
            let [expected, error] = ["value", "stderr"].map(|column| row[column].parse::<f64>().unwrap());
            // Five standard errors of the difference, and room for events too rare for the normal curve.
            let room = 5.0 * error * (1.0 + reference_trials(&case) / trials as f64).sqrt() + 40.0 / trials as f64;
            let found = results.iter().find(|it| ["subject", "metric"].iter().all(|&key| it[key] == row[key]));
            let value = found.and_then(|it| it["value"].parse::<f64>().ok());
            if value.is_none_or(|value| (value - expected).abs() > room) {
                faults.push(format!(
                    "{}: {}.{} is {value:?}, not {expected}",
                    case.display(),
                    row["subject"],
                    row["metric"]
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
