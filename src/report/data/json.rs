//! JSON: `run.json`, and what `--format json` prints. Keys may be added, and are never renamed or removed.

use serde_json::{Value, json};

use super::run_sheets;
use crate::checks::{AgainstBaseline, Batch, Judged, Tolerance};
use crate::scenario::FORMAT_VERSION;
use crate::stats::Results;

/// Of the result files and the JSON output.
pub const RESULTS_FORMAT: u32 = 1;
pub const PROGRAM_VERSION: &str = env!("CARGO_PKG_VERSION");

/// The object `body`, after the keys that every JSON document starts with.
pub fn object(command: &str, body: Value) -> Value {
    let mut document = json!({
        "program": "dogfight",
        "version": PROGRAM_VERSION,
        "results_format": RESULTS_FORMAT,
        "command": command,
    });
    if let (Some(keys), Value::Object(body)) = (document.as_object_mut(), body) {
        keys.extend(body);
    }
    document
}

/// The text of an [`object`].
pub fn document(command: &str, body: Value) -> String {
    format!("{:#}\n", object(command, body))
}

/// `run.json`: all that it takes to fight the same fights again.
pub fn run_record(Judged { results, warnings, .. }: &Judged) -> String {
    let scenario = results.scenario();
    let body = json!({
        "format": FORMAT_VERSION,
        "id": scenario.id(),
        "seed": scenario.seed(),
        "trials": results.trials(),
        "scenario": scenario.resolved(),
        "warnings": warnings,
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

/// What `run` prints, and so, to the byte, what `merge` does.
pub fn batch(batch: &Batch) -> String {
    let mut body = json!({
        "passed": !batch.has_failed() && batch.rejects.is_empty(),
        "strict": batch.strict,
        "tolerance": batch.tolerance.map(Tolerance::chance),
        "errors": batch.rejects,
    });
    body["scenarios"] = batch.scenarios.iter().map(judged).collect();
    body["not_run"] = json!(batch.not_run);
    document("run", body)
}

fn judged(judged: &Judged) -> Value {
    let mut object = scenario_results(&judged.results);
    object["verdict"] = judged.verdict().map(|verdict| verdict.to_string()).into();
    object["expectations"] = run_sheets::expectations(judged).to_json();
    object["baseline"] = match judged.comparison {
        AgainstBaseline::NotAsked => Value::Null,
        AgainstBaseline::Missing => json!({ "found": false, "changes": [], "gone": [] }),
        AgainstBaseline::Made { .. } => {
            json!({ "found": true, "changes": run_sheets::changes(judged).to_json(), "gone": judged.gone() })
        }
    };
    object["warnings"] = json!(judged.warnings);
    object
}
