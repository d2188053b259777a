//! Keeps `results/` and the README's chart current.
//! `TRYCMD=overwrite cargo test committed -- --include-ignored` writes them anew.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::support::{STOCK_HEADLINE, Sandbox, files, project};

/// Those whose question is answered by their variants.
const SWEPT: [&str; 12] = [
    "aces-duel",
    "convoy-capture",
    "editions/getaway",
    "editions/ywing",
    "refitted-freighter",
    "repair-and-run",
    "squadron-leader",
    "three-sorties",
    "snap-roll",
    "standing-orders",
    "star-destroyer",
    "ywing-policies",
];

fn is_current(committed: &Path, text: &str) -> bool {
    if env::var("TRYCMD").is_ok_and(|mode| mode == "overwrite") {
        fs::create_dir_all(committed.parent().unwrap()).unwrap();
        fs::write(committed, text).unwrap();
    }
    fs::read_to_string(committed).is_ok_and(|committed| committed == text)
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn the_committed_results_are_what_the_scenarios_give() {
    let sandbox = Sandbox::new();
    for (path, text) in files(&project("scenarios")) {
        sandbox.write(&format!("scenarios/{}", path.display()), text);
    }
    assert_eq!(sandbox.ok("run scenarios --strict").stderr, "");
    for name in SWEPT {
        sandbox.ok(&format!("sweep scenarios/{name}.toml"));
    }
    let fresh = sandbox.files("results");
    assert!(fresh.contains_key(&PathBuf::from("ywing-vs-two-ties/summary.csv")));
    let stale: Vec<_> =
        fresh.keys().filter(|path| !is_current(&project("results").join(path), &fresh[*path])).collect();
    assert!(stale.is_empty(), "{stale:#?}");
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn the_readmes_chart_is_the_headline_runs() {
    let sandbox = Sandbox::new();
    sandbox.write("duel.toml", STOCK_HEADLINE);
    sandbox.ok("run duel.toml --html");
    assert!(is_current(&project("docs/survival.svg"), &sandbox.read("results/duel/run-survival.svg")));
}
