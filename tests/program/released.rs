//! What the first release wrote still opens, and gives the same statistics, columns and keys.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::Value;

use crate::support::{Row, Sandbox, files, project, rows};

const SCENARIOS: &str = "scenarios fleet-battle.toml optimized.toml";
/// Those whose figures have moved with a correction to the rules. They must still run, and give every figure.
const CORRECTED: [(&str, &str); 4] = [
    ("asteroid-chase", "a Despair in terrain is a collision only on a failure"),
    ("freighter-jump", "the same, and a jump is harder with hull trauma"),
    ("shuttle-escort", "a jump is harder with hull trauma"),
    ("star-destroyer", "`come_about` turns the ship, and Aim waits for the next attack"),
];
const TRIALS: f64 = 3_000.0;

/// An entry of `outputs.json`.
#[derive(Deserialize)]
struct Output {
    command: String,
    header: String,
    /// As `subject.metric`.
    rows: BTreeSet<String>,
    keys: BTreeSet<String>,
}

fn released() -> Sandbox {
    let sandbox = Sandbox::new();
    for (path, text) in files(&project("tests/released")) {
        sandbox.write(path.to_str().unwrap(), text);
    }
    sandbox
}

/// Stock policies change, so each scenario gets those of its own release, written out.
fn released_with_its_policies() -> Sandbox {
    let sandbox = released();
    let stock: toml::Table = include_str!("../fixtures/first-stock-policies.toml").parse().unwrap();
    for (path, text) in files(&project("tests/released")) {
        let Some(mut scenario) = text.parse::<toml::Table>().ok().filter(|it| it.contains_key("ships")) else {
            continue;
        };
        let mut policies = stock["policies"].as_table().unwrap().clone();
        policies.extend(scenario.get("policies").and_then(|it| it.as_table()).cloned().unwrap_or_default());
        for policy in policies.iter_mut().filter_map(|(_, policy)| policy.as_table_mut()) {
            *policy = stock["lists"].as_table().unwrap().clone().into_iter().chain(policy.clone()).collect();
        }
        scenario.insert("policies".to_owned(), policies.into());
        sandbox.write(path.to_str().unwrap(), scenario.to_string());
    }
    sandbox
}

fn number(row: &Row, column: &str) -> Option<f64> {
    row[column].parse().ok()
}

/// The chance that the subject of `row` survives.
fn survival(rows: &[Row], row: &Row) -> f64 {
    let mut own = rows.iter().filter(|it| ["scenario", "subject"].iter().all(|&key| it[key] == row[key]));
    number(own.find(|it| it["metric"] == "survived").unwrap(), "value").unwrap()
}

/// Every key by its path, such as `scenarios[].results[].value`.
fn keys(path: &str, value: &Value) -> BTreeSet<String> {
    match value {
        Value::Array(items) => items.iter().flat_map(|item| keys(&format!("{path}[]"), item)).collect(),
        Value::Object(entries) => {
            let paths = entries.iter().map(|(key, value)| (format!("{path}.{key}"), value));
            paths.flat_map(|(path, value)| keys(&path, value).into_iter().chain([path[1..].to_owned()])).collect()
        }
        _ => BTreeSet::new(),
    }
}

#[track_caller]
fn assert_all_kept(what: &str, old: &BTreeSet<String>, new: &BTreeSet<String>) {
    let lost: Vec<_> = old.difference(new).collect();
    assert!(lost.is_empty(), "{what} has lost {lost:?}");
}

#[track_caller]
fn assert_columns_kept(what: &str, old_csv: &str, new_csv: &str) {
    let [old, new] = [old_csv, new_csv].map(|csv| csv.lines().next().unwrap().split(',').collect::<Vec<_>>());
    assert!(new.starts_with(&old), "{what} has the columns {new:?}, which do not begin with {old:?}");
}

#[test]
fn its_scenarios_give_the_same_statistics() {
    let sandbox = released_with_its_policies();
    let results = rows(&sandbox.ok(&format!("run {SCENARIOS} --trials {TRIALS} --format csv")).stdout);
    let stored = sandbox.csv("statistics.csv");
    assert_eq!(stored.iter().map(|row| &row["scenario"]).collect::<BTreeSet<_>>().len(), 13);
    let mut faults = Vec::new();
    for old in &stored {
        let name = format!("{}: {}.{}", old["scenario"], old["subject"], old["metric"]);
        let is_same = |new: &&Row| ["scenario", "subject", "metric"].iter().all(|&key| new[key] == old[key]);
        let Some(new) = results.iter().find(is_same) else {
            faults.push(format!("{name} is gone"));
            continue;
        };
        if CORRECTED.iter().any(|(scenario, _)| old["scenario"] == *scenario) {
            continue;
        }
        let (Some(expected), Some(error)) = (number(old, "value"), number(old, "std_error")) else { continue };
        // A mean over a handful of survivors follows no normal curve, and there may be none.
        if old["metric"].ends_with("_if_survived") && survival(&stored, old) * TRIALS < 30.0 {
            continue;
        }
        // Five standard errors of the difference, and room for events too rare for the normal curve.
        let room = 5.0 * error * (1.0 + number(old, "trials").unwrap() / TRIALS).sqrt() + 40.0 / TRIALS;
        if number(new, "value").is_none_or(|value| (value - expected).abs() > room) {
            faults.push(format!("{name} is `{}`, not {expected}", new["value"]));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn its_class_files_are_rated() {
    let rated = released().json("rate class.toml scenarios/classes fleet.toml --against z-95 --trials 20");
    let names: Vec<_> = rated["ships"].as_array().unwrap().iter().map(|ship| ship["name"].as_str().unwrap()).collect();
    for name in ["x-wing", "ugly", "avocet-courier", "k-3-knot-interceptor"] {
        assert!(names.contains(&name), "{name}: {names:?}");
    }
}

#[test]
fn its_baseline_is_read() {
    let sandbox = released_with_its_policies();
    for (baseline, summary) in
        [("baseline", "baseline/homebrew-ugly/summary.csv"), ("statistics.csv", "statistics.csv")]
    {
        let run = sandbox.json(&format!("run scenarios/homebrew-ugly.toml --trials 2000 --baseline {baseline}"));
        let changes = run["scenarios"][0]["baseline"]["changes"].as_array().unwrap();
        let change = changes.iter().find(|it| it["subject"] == "scrappers" && it["metric"] == "win").unwrap();
        let stored = sandbox.csv(summary);
        let stored = stored.iter().find(|it| it["subject"] == "scrappers" && it["metric"] == "win").unwrap();
        assert_eq!(change["old"].as_f64(), number(stored, "value"), "{baseline}");
    }
}

#[test]
fn its_result_files_keep_their_columns_and_keys() {
    let sandbox = released();
    sandbox.ok("run scenarios/homebrew-ugly.toml scenarios/ywing-vs-two-ties.toml --trials 500");
    let stored = sandbox.files("baseline");
    assert_eq!(stored.len(), 12);
    for (path, old) in stored {
        let name = path.to_str().unwrap();
        let new = sandbox.read(&format!("results/{name}"));
        if name.ends_with(".csv") {
            assert_columns_kept(name, &old, &new);
        } else {
            let [old, new] = [old, new].map(|json| keys("", &serde_json::from_str(&json).unwrap()));
            assert_all_kept(name, &old, &new);
        }
    }
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn its_commands_keep_their_columns_rows_and_keys() {
    let sandbox = released_with_its_policies();
    let outputs: Vec<Output> = serde_json::from_str(&sandbox.read("outputs.json")).unwrap();
    assert_eq!(outputs.len(), 9);
    for old in outputs {
        let csv = sandbox.ok(&format!("{} --format csv", old.command)).stdout;
        assert_columns_kept(&old.command, &old.header, &csv);
        let name = |row: Row| Some(format!("{}.{}", row.get("subject")?, row.get("metric")?));
        assert_all_kept(&old.command, &old.rows, &rows(&csv).into_iter().filter_map(name).collect());
        assert_all_kept(&old.command, &old.keys, &keys("", &sandbox.json(&old.command)));
    }
}
