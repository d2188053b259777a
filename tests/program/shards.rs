//! `run --shard` and `merge`.

use std::fs;

use crate::batch::{LIBRARY, assert_says, expecting, near_misses};
use crate::support::{HEADLINE, Sandbox, files, project};

fn shards(sandbox: &Sandbox, count: u32, line: &str) {
    for index in 1..=count {
        sandbox.ok(&format!("run {} --shard {index}/{count}", line.replace('#', &index.to_string())));
    }
}

#[test]
fn one_scenario_merges_to_a_plain_runs_bytes_however_it_is_cut() {
    let sandbox = Sandbox::new();
    // The first cuts the fights that `tactics.csv` covers, and the second leaves some shards with none.
    for (trials, count) in [(12_001, 3), (2, 5), (50, 1)] {
        let line = format!("duel.toml --trials {trials} --seed 18446744073709551615 --set ships.tie.count=3");
        shards(&sandbox, count, &format!("{line} --threads # --out {trials}/#"));
        let plain = sandbox.ok(&format!("run {line} --out plain --format json"));
        let folders: Vec<String> = (1..=count).rev().map(|index| format!("{trials}/{index}")).collect();
        let merged = sandbox.ok(&format!("merge {} --format json", folders.join(" ")));
        assert_eq!((merged.stdout, merged.stderr), (plain.stdout, plain.stderr));
        assert_eq!(sandbox.files("results"), sandbox.files("plain"));
    }
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn every_example_merges_to_a_plain_runs_bytes_from_the_shards_alone() {
    let sandbox = Sandbox::new();
    for folder in ["scenarios", "tests/conformance"] {
        files(&project(folder))
            .iter()
            .for_each(|(path, text)| sandbox.write(&format!("in/{folder}/{}", path.display()), text));
    }
    sandbox.write("in/library.toml", LIBRARY);
    sandbox
        .write("in/own.toml", format!("include = ['library.toml']\n{}", HEADLINE.replace("\"y-wing\"", "\"heavy\"")));
    let plain = sandbox.run("run in --trials 40 --out plain --format csv --html");
    shards(&sandbox, 2, "in --trials 40 --out shards");
    fs::remove_dir_all(sandbox.path("in")).unwrap();
    let merged = sandbox.run("merge shards --format csv --html");
    assert_eq!((merged.code, merged.stdout), (plain.code, plain.stdout));
    assert!(sandbox.files("plain").len() > 200 && sandbox.files("results") == sandbox.files("plain"));
}

#[test]
fn the_merge_judges_and_reports_as_a_plain_run_does() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.toml", expecting(&[&near_misses(&sandbox, "--trials 400")[0]]));
    sandbox.write("in/b.toml", HEADLINE);
    sandbox.ok("run in --trials 400 --set ships.tie.count=6 --out base");
    shards(&sandbox, 2, "in --trials 400 --out shards");
    assert_eq!(sandbox.files("shards").keys().filter(|it| it.extension() == Some("json".as_ref())).count(), 2);
    for (checks, code) in [("", 0), ("--strict", 1), ("--baseline base --tolerance 2%", 1)] {
        let [plain, merged] = ["run in --trials 400", "merge shards"].map(|command| {
            let _ = fs::remove_dir_all(sandbox.path("results"));
            let ran = sandbox.run(&format!("{command} {checks} --junit results/j.xml --markdown results/m.md"));
            (ran.code, ran.stdout, ran.stderr, sandbox.files("results"))
        });
        assert_eq!(merged.0, code);
        assert!(plain == merged, "{checks}");
    }
    assert_says(&sandbox.run("run in --trials 400 --shard 1/2 --out shards --strict"), 2, &["not judged"]);
}

#[test]
fn a_file_that_the_shards_could_not_load_fails_the_merge() {
    let sandbox = Sandbox::new();
    sandbox.write("in/good.toml", HEADLINE);
    sandbox.write("in/bad.toml", HEADLINE.replace("tie-ln", "tie-nl"));
    for index in [1, 2] {
        assert_eq!(sandbox.run(&format!("run in --trials 100 --shard {index}/2 --out shards")).code, 2);
    }
    assert_says(&sandbox.run("merge shards --junit j.xml"), 2, &["could not run `bad`", "did you mean `tie-ln`?"]);
    assert!(sandbox.path("results/good/summary.csv").exists() && sandbox.read("j.xml").contains("errors=\"1\""));
}

#[test]
fn running_a_finished_shard_again_is_harmless() {
    let sandbox = Sandbox::new();
    shards(&sandbox, 2, "duel.toml --trials 100");
    let first = sandbox.files("results");
    shards(&sandbox, 2, "duel.toml --trials 100");
    assert_eq!(sandbox.files("results"), first);
    // So is merging in place, twice.
    assert_eq!(sandbox.ok("merge results").stdout, sandbox.ok("merge results").stdout);
}

#[test]
fn a_missing_doubled_damaged_or_foreign_shard_is_refused_by_name() {
    let sandbox = Sandbox::new();
    shards(&sandbox, 3, "duel.toml --trials 90 --out s#");
    let refused = |folders: &str, texts: &[&str]| assert_says(&sandbox.run(&format!("merge {folders}")), 2, texts);
    refused("s1 s3", &["shard 2/3 is missing"]);
    refused("s3", &["shards 1/3 to 2/3 are missing"]);
    refused("s1 s2 s3 nowhere", &["cannot read nowhere"]);
    fs::create_dir(sandbox.path("empty")).unwrap();
    refused("empty", &["no shard in empty"]);

    let (name, good) = ("x/shard-3-of-3.json", sandbox.read("s3/duel/shard-3-of-3.json"));
    sandbox.write(name, &good);
    refused("s1 s2 s3 x", &["shard 3/3 is given twice", name]);
    let spoilt = [
        (good[..good.len() / 2].to_owned(), "truncated"),
        (String::new(), "truncated"),
        (good.replacen("\"seed\":1", "\"seed\":2", 1), "damaged"),
        (good.replacen("\"version\":\"", "\"version\":\"9", 1), "from dogfight 9"),
    ];
    for (text, fault) in spoilt {
        sandbox.write(name, text);
        refused("s1 s2 x", &[name, fault]);
    }

    sandbox.write("other.toml", HEADLINE);
    let foreign = [
        ("duel.toml --trials 90 --shard 3/3 --seed 2", "seed 2, not 1"),
        ("duel.toml --trials 91 --shard 3/3", "91 trials, not 90"),
        ("duel.toml --trials 90 --shard 3/4", "one of 4 shards, not of 3"),
        ("duel.toml --trials 90 --shard 3/3 --set ships.gold.armor=4", "scenario `duel` is different"),
        ("other.toml --trials 90 --shard 3/3", "it ran `other`"),
    ];
    for (index, (line, difference)) in foreign.into_iter().enumerate() {
        sandbox.ok(&format!("run {line} --out foreign{index}"));
        refused(&format!("foreign{index} s1 s2"), &[&format!("error: foreign{index}"), difference]);
    }
    assert!(!sandbox.path("results").exists());
}

#[test]
fn a_shard_is_one_of_n_and_takes_no_precision() {
    let sandbox = Sandbox::new();
    for flags in ["--shard 0/2", "--shard 3/2", "--shard 2", "--shard 1/2 --precision 1%"] {
        assert_says(&sandbox.run(&format!("run duel.toml {flags}")), 2, &["--shard"]);
    }
}
