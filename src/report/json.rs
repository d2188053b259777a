//! JSON: `run.json`, and what `--format json` prints. Keys may be added, and are never renamed or removed.

use serde_json::{Value, json};

use super::run_sheets;
use crate::scenario::FORMAT_VERSION;
use crate::stats::Results;

/// Of the result files and the JSON output.
pub const RESULTS_FORMAT: u32 = 1;
pub const PROGRAM_VERSION: &str = env!("CARGO_PKG_VERSION");

/// The object `body`, after the keys that every JSON document starts with.
pub fn document(command: &str, body: Value) -> String {
    let mut document = json!({
        "program": "dogfight",
        "version": PROGRAM_VERSION,
        "results_format": RESULTS_FORMAT,
        "command": command,
    });
    if let (Some(keys), Value::Object(body)) = (document.as_object_mut(), body) {
        keys.extend(body);
    }
    format!("{document:#}\n")
}

/// `run.json`: all that it takes to fight the same fights again.
pub fn run_record(results: &Results) -> String {
    let scenario = results.scenario();
    let body = json!({
        "format": FORMAT_VERSION,
        "id": scenario.id(),
        "seed": scenario.seed(),
        "trials": results.trials(),
        "scenario": scenario.resolved(),
    });
    document("run", body)
}

/// One scenario's part of the output of `run --format json`.
pub fn scenario_results(results: &Results) -> Value {
    let scenario = results.scenario();
    json!({
        "id": scenario.id(),
        "name": scenario.title(),
        "seed": scenario.seed(),
        "trials": results.trials(),
        "results": run_sheets::summary([results]).to_json(),
    })
}
