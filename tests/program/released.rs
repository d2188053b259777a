//! What earlier releases wrote still opens, whole.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::Value;

use crate::support::{Row, Sandbox, files, project, rows};

/// Those of 0.4.0 that meet no rule which has been corrected since, as `CHANGELOG.md` lists them.
const UNCORRECTED: [&str; 8] = [
    "aces-duel",
    "crewed-freighter",
    "homebrew-ugly",
    "leader-alone",
    "snap-roll",
    "squadron-battle",
    "ywing-policies",
    "ywing-vs-two-ties",
];

/// What a run records that the user did not write, or that the test sets.
const STOCK: [&str; 6] =
    [".policies.", ".battery_policy", ".start.speed", ".rules.threat", ".rules.shields", ".trials"];

/// An entry of `outputs.json`.
#[derive(Deserialize)]
struct Output {
    command: String,
    header: String,
    /// As `subject.metric`.
    rows: BTreeSet<String>,
    keys: BTreeSet<String>,
}

fn released(version: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for (path, text) in files(&project("tests/released").join(version)) {
        sandbox.write(path.to_str().unwrap(), text);
    }
    sandbox
}

fn number(row: &Row, column: &str) -> Option<f64> {
    row[column].parse().ok()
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

/// The paths of the values of `old` that `new` lacks, or gives otherwise.
fn changes(path: &str, old: &Value, new: &Value) -> Vec<String> {
    match old.as_object() {
        Some(entries) => {
            entries.iter().flat_map(|(key, old)| changes(&format!("{path}.{key}"), old, &new[key])).collect()
        }
        None => Vec::from_iter((old != new).then(|| format!("{path}: {old} is now {new}"))),
    }
}

#[test]
fn the_first_releases_scenarios_give_every_result() {
    let sandbox = released("0.1.0");
    let results = sandbox.ok("run scenarios fleet-battle.toml optimized.toml --trials 20 --format csv").stdout;
    let names = |rows: Vec<Row>| {
        rows.iter().map(|it| format!("{} {}.{}", it["scenario"], it["subject"], it["metric"])).collect()
    };
    assert_all_kept("summary.csv", &names(sandbox.csv("statistics.csv")), &names(rows(&results)));
}

/// That release rolled other dice, so the two agree only within their errors.
#[test]
fn the_first_releases_own_policies_give_the_same_statistics() {
    let sandbox = released("0.1.0");
    let results = rows(&sandbox.ok("run optimized.toml --trials 200k --format csv").stdout);
    for old in sandbox.csv("statistics.csv").iter().filter(|row| row["scenario"] == "optimized") {
        let new = results.iter().find(|new| ["subject", "metric"].iter().all(|&key| new[key] == old[key])).unwrap();
        let [(was, one), (is, other)] = [old, new].map(|row| (number(row, "value"), number(row, "std_error")));
        let room = 3.0 * one.unwrap_or(0.0).hypot(other.unwrap_or(0.0));
        assert!((was.unwrap_or(0.0) - is.unwrap_or(0.0)).abs() <= room, "{old:?} is now {new:?}");
    }
}

#[test]
fn homebrew_missions_and_imports_are_read_as_they_were() {
    let sandbox = released("0.4.0");
    let runs = sandbox.files("runs");
    assert_eq!(runs.len(), 21);
    for (path, old) in runs {
        let name = path.file_stem().unwrap().to_str().unwrap();
        sandbox.run(&format!("run scenarios/{name}.toml --trials 1 --scripted"));
        let new = sandbox.read(&format!("results/{name}/run.json"));
        let [old, new] = [old, new].map(|json| serde_json::from_str::<Value>(&json).unwrap()["scenario"].take());
        let mut changes = changes(name, &old, &new);
        changes.retain(|it| !STOCK.iter().any(|key| it.contains(key)));
        assert!(changes.is_empty(), "{}", changes.join("\n"));
    }
}

#[test]
fn a_scenario_that_writes_out_its_policies_gives_the_very_same_results() {
    let sandbox = released("0.4.0");
    for name in UNCORRECTED {
        let old: Value = serde_json::from_str(&sandbox.read(&format!("runs/{name}.json"))).unwrap();
        sandbox.write("written-out.toml", toml::to_string(&old["scenario"]).unwrap());
        let new = &sandbox.json("run written-out.toml --set expect=[]")["scenarios"][0]["results"];
        for old in old["results"].as_array().unwrap() {
            let is_it = |new: &&Value| ["subject", "metric"].iter().all(|&key| new[key] == old[key]);
            let new = new.as_array().unwrap().iter().find(is_it).unwrap();
            assert_eq!(new["value"].as_f64(), old["value"].as_f64(), "{name}: {old}");
        }
    }
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn its_class_files_are_rated() {
    let rated = released("0.1.0").json("rate class.toml scenarios/classes fleet.toml --against z-95 --trials 20");
    let names: Vec<_> = rated["ships"].as_array().unwrap().iter().map(|ship| ship["name"].as_str().unwrap()).collect();
    for name in ["x-wing", "ugly", "avocet-courier", "k-3-knot-interceptor"] {
        assert!(names.contains(&name), "{name}: {names:?}");
    }
}

#[test]
fn its_baseline_is_read() {
    let sandbox = released("0.1.0");
    for (baseline, summary) in
        [("baseline", "baseline/homebrew-ugly/summary.csv"), ("statistics.csv", "statistics.csv")]
    {
        let run =
            sandbox.run(&format!("run scenarios/homebrew-ugly.toml --trials 200 --baseline {baseline} --format json"));
        let run: Value = serde_json::from_str(&run.stdout).unwrap();
        let changes = run["scenarios"][0]["baseline"]["changes"].as_array().unwrap();
        let change = changes.iter().find(|it| it["subject"] == "scrappers" && it["metric"] == "win").unwrap();
        let stored = sandbox.csv(summary);
        let stored = stored.iter().find(|it| it["subject"] == "scrappers" && it["metric"] == "win").unwrap();
        assert_eq!(change["old"].as_f64(), number(stored, "value"), "{baseline}");
    }
}

#[test]
fn its_result_files_keep_their_columns_and_keys() {
    let sandbox = released("0.1.0");
    sandbox.ok("run scenarios/homebrew-ugly.toml scenarios/ywing-vs-two-ties.toml --trials 500");
    let stored = sandbox.files("baseline");
    assert_eq!(stored.len(), 12);
    for (path, old) in stored {
        let name = path.to_str().unwrap();
        let new = sandbox.read(&format!("results/{name}"));
        if name.ends_with(".csv") {
            assert_columns_kept(name, &old, &new);
        } else {
            let [mut old, new] = [old, new].map(|json| keys("", &serde_json::from_str(&json).unwrap()));
            old.retain(|key| !key.starts_with("scenario.rules."));
            assert_all_kept(name, &old, &new);
        }
    }
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn its_commands_keep_their_columns_rows_and_keys() {
    let sandbox = released("0.1.0");
    let outputs: Vec<Output> = serde_json::from_str(&sandbox.read("outputs.json")).unwrap();
    assert_eq!(outputs.len(), 9);
    for old in outputs {
        // The baseline is of that release's stock crews, so a check may fail. It must still be read.
        let worst = i32::from(old.command.contains("--baseline"));
        let [csv, json] = ["csv", "json"].map(|format| {
            let ran = sandbox.run(&format!("{} --format {format}", old.command));
            assert!(ran.code <= worst, "{}\n{}", old.command, ran.stderr);
            ran.stdout
        });
        assert_columns_kept(&old.command, &old.header, &csv);
        let name = |row: Row| Some(format!("{}.{}", row.get("subject")?, row.get("metric")?));
        assert_all_kept(&old.command, &old.rows, &rows(&csv).into_iter().filter_map(name).collect());
        assert_all_kept(&old.command, &old.keys, &keys("", &serde_json::from_str(&json).unwrap()));
    }
}
