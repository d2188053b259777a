//! Whatever was asked for and was not checked, or does not hold, fails.

use serde_json::{Value, json};

use crate::batch::{LIBRARY, assert_says, expecting};
use crate::run::STALEMATE;
use crate::support::{HEADLINE, Sandbox};

const APPROVE: &str = "give `--out` in place of `--baseline`";

/// With `in/a.toml` and `in/b.toml`, and their results in `base`.
fn with_baseline() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.toml", HEADLINE);
    sandbox.write("in/b.toml", HEADLINE);
    sandbox.ok("run in --trials 300 --out base");
    sandbox
}

#[test]
fn a_check_never_writes_over_its_baseline() {
    let sandbox = with_baseline();
    sandbox.ok("run in --trials 300 --set ships.gold.armor=9 --shard 1/1 --out shards");
    let before = sandbox.files("base");
    let changed = "--trials 300 --set ships.gold.armor=9 --force";
    for line in [
        format!("run in {changed} --baseline base"),
        format!("run in {changed} --baseline ./base/summary.csv"),
        format!("run in/a.toml {changed} --baseline base/a"),
        format!("run in/a.toml {changed} --baseline base/a/summary.csv"),
        "merge shards --baseline base".to_owned(),
    ] {
        let ran = sandbox.run(&format!("{line} --out base"));
        assert!(ran.code == 1 && ran.stdout.contains("No result files were written over the baseline"), "{ran:?}");
    }
    assert_says(&sandbox.run("run in --baseline base --out base --html"), 2, &["among the files of the baseline"]);
    assert_says(&sandbox.run("run in --baseline base --junit base/summary.csv --force"), 2, &["command's inputs"]);
    assert!(sandbox.files("base") == before);
    sandbox.ok("run in --trials 300 --baseline base --out base");
}

#[test]
fn a_scenario_that_has_vanished_been_emptied_or_been_renamed_fails_until_it_is_approved() {
    for (name, text) in
        [("elsewhere.toml", HEADLINE), ("in/b.toml", ""), ("in/b.toml", LIBRARY), ("in/c.toml", HEADLINE)]
    {
        let sandbox = with_baseline();
        std::fs::remove_file(sandbox.path("in/b.toml")).unwrap();
        sandbox.write(name, text);
        sandbox.ok("run in --trials 300 --shard 1/1 --out shards");
        for command in ["run in --trials 300", "merge shards"] {
            let ran =
                sandbox.run(&format!("{command} --baseline base --format json --junit j.xml --markdown m.md --html"));
            assert_says(&ran, 1, &["b: `every chance against the baseline` fails: only the baseline has", APPROVE]);
            let json: Value = serde_json::from_str(&ran.stdout).unwrap();
            assert_eq!((&json["passed"], &json["not_run"]), (&json!(false), &json!(["b"])));
            for report in ["j.xml", "m.md", "results/index.html"] {
                assert!(sandbox.read(report).contains("only the baseline has this scenario"), "{report}");
            }
        }
        sandbox.ok("run in --trials 300 --out base");
        sandbox.ok("run in --trials 300 --baseline base --strict");
    }
}

#[test]
fn files_that_are_named_need_not_be_all_of_the_baseline_so_long_as_the_rest_are_there() {
    let sandbox = with_baseline();
    sandbox.write("in/c.toml", HEADLINE);
    sandbox.write("in/more/d.toml", HEADLINE);
    sandbox.ok("run in --trials 300 --out base");
    let run = |files: &str| sandbox.run(&format!("run {files} --trials 300 --baseline base")).code;
    assert_eq!(["in/a.toml", "in/a.toml --variants", "in/a.toml in/b.toml"].map(run), [0, 0, 0]);
    std::fs::remove_file(sandbox.path("in/c.toml")).unwrap();
    assert_eq!(["in/a.toml", "in/a.toml in/b.toml"].map(run), [0, 1]);
    // Without the combined file, its folders say which scenarios it has.
    std::fs::remove_file(sandbox.path("base/summary.csv")).unwrap();
    assert_eq!(run("in"), 1);
}

#[test]
fn a_baseline_that_matches_nothing_fails() {
    let sandbox = with_baseline();
    sandbox.write("means.csv", "scenario,subject,metric,value,trials\nduel,fight,rounds,3,300\n");
    sandbox.write("header.csv", "scenario,subject,metric,value,trials\n");
    for baseline in ["base", "base/summary.csv", "means.csv", "header.csv"] {
        let ran = sandbox.run(&format!("run duel.toml --trials 300 --baseline {baseline}"));
        assert_says(&ran, 1, &["the baseline lacks this scenario", APPROVE]);
    }
}

#[test]
fn a_result_that_is_gone_fails_and_one_that_is_merely_new_does_not() {
    let sandbox = with_baseline();
    let line = "run in/a.toml --trials 300 --baseline base";
    for (old, new) in [("\"rebels\"", "\"alliance\""), ("ships.tie", "ships.eyeball")] {
        sandbox.write("in/a.toml", HEADLINE.replace(old, new));
        assert_says(&sandbox.run(&format!("{line} --tolerance 50%")), 1, &["no longer has this result", APPROVE]);
    }
    sandbox.write("in/a.toml", format!("metrics.quick = 'rounds < 2'\n{HEADLINE}"));
    let ran = sandbox.run(&format!("{line} --strict --markdown m.md"));
    assert_says(&ran, 0, &["`fight.quick against the baseline` is new"]);
    assert!(ran.stdout.contains("20 passed, 1 new") && sandbox.read("m.md").starts_with("## Balance: passed"));
    sandbox.ok("run in --trials 300 --out base");
    sandbox.write("in/a.toml", HEADLINE);
    assert_says(&sandbox.run(line), 1, &["`fight.quick against the baseline` fails"]);
    // A percentage that has lost its sign is not merely new.
    sandbox.write("base/a/summary.csv", "scenario,subject,metric,value,trials\na,fight,draw,0,9\na,rebels,win,48,9\n");
    assert_says(&sandbox.run(line), 1, &["`rebels.win against the baseline` fails"]);
}

#[test]
fn expect_lines_in_a_file_without_ships_are_an_error_unless_a_scenario_extends_it() {
    for text in ["expect = ['rounds > 0']", "variants.v.expect = ['rounds > 0']"] {
        let sandbox = with_baseline();
        sandbox.write("in/bounds.toml", text);
        for line in ["run in --trials 10", "check in"] {
            assert_says(&sandbox.run(line), 2, &["bounds.toml", "no ships"]);
        }
        sandbox.write("in/a.toml", format!("extends = 'bounds.toml'\n{HEADLINE}"));
        sandbox.ok("run in --trials 10");
    }
}

#[test]
fn a_variants_own_expect_lines_are_checked_without_a_flag() {
    let sandbox = Sandbox::new();
    let variants =
        "[variants.awful]\nships.tie.count = 12\nexpect = ['rebels.win > 50%']\n[variants.other]\nrange = 'long'";
    sandbox.write("in/gate.toml", format!("{HEADLINE}{variants}"));
    sandbox.ok("run in/gate.toml --trials 100 --shard 1/1 --out shards");
    for line in ["run in --trials 100", "run in/gate.toml --trials 100 --fights fights.csv", "merge shards"] {
        let ran = sandbox.run(line);
        assert_says(&ran, 1, &["gate/awful: `rebels.win > 50%` fails"]);
        assert_eq!(
            ran.stdout.contains("Each ship") && ran.stdout.contains("Checks of gate/awful"),
            !line.starts_with("run in ")
        );
    }
    assert!(!sandbox.path("results/gate/other").exists() && sandbox.csv("fights.csv").len() == 100);
}

#[test]
fn a_mean_with_no_spread_is_not_known_exactly() {
    let sandbox = Sandbox::new();
    for line in ["one.ships_lost < 0.001", "a.hull_trauma < 0.1", "a.hull_trauma_if_survived < 0.1", "harm < 0.001"] {
        sandbox.write("it.toml", format!("expect = ['{line}']\nmetrics.harm = 'a.hull_trauma + 0'\n{STALEMATE}"));
        assert_says(&sandbox.run("run it.toml --trials 100 --strict"), 1, &["is unsure"]);
    }
    sandbox.ok("run it.toml --trials 20k --strict");
}

#[test]
fn warnings_from_loading_reach_every_report() {
    let sandbox = Sandbox::new();
    sandbox.write("in/it.toml", format!("include = 'more.toml'\n{}", expecting(&["rounds > 0"])));
    sandbox.write("in/more.toml", "range = 'long'");
    let (file, reports) = (sandbox.path("in/it.toml").display().to_string(), "--junit j.xml --markdown m.md --html");
    sandbox.ok(&format!("run '{file}' duel.toml --trials 50 --shard 1/1 --out shards"));
    for (line, files) in [
        (format!("run '{file}' duel.toml --trials 50"), ["it/run.json", "it/run.html", "index.html"]),
        ("merge shards".to_owned(), ["it/run.json", "it/run.html", "index.html"]),
        (format!("sweep '{file}' --vary seed=1,2 --trials 50"), ["it/sweep.json", "it/sweep.html", "it/report.html"]),
    ] {
        let _ = std::fs::remove_dir_all(sandbox.path("results"));
        let printed = sandbox.json(&format!("{line} {reports}")).to_string();
        let texts = files.map(|it| sandbox.read(&format!("results/{it}"))).into_iter();
        for text in texts.chain([printed, sandbox.read("j.xml"), sandbox.read("m.md")]) {
            assert!(text.contains("more.toml") && text.contains("is ignored in an included file"), "{line}\n{text}");
            assert!(!text.contains("in/more.toml"), "{line}\n{text}");
        }
    }
}

const FLEET: &str = "classes.light.base = 'z-95'\nclasses.heavy = { base = 'z-95', armor = 4 }";

#[test]
fn ratings_fail_as_runs_do_and_spare_their_baseline() {
    let sandbox = Sandbox::new();
    sandbox.write("fleet.toml", FLEET);
    let rate = |flags: &str| sandbox.run(&format!("rate fleet.toml --against z-95 --scripted --trials 60 {flags}"));
    assert_eq!(rate("").code, 0);
    let before = sandbox.files("results");
    for (fleet, code, text) in [
        (FLEET.to_owned(), 0, ""),
        (FLEET.replace("armor = 4", "armor = 9"), 1, "heavy: `rating against the baseline` fails: was"),
        (FLEET.replace("heavy", "hefty"), 1, "the baseline lacks this ship"),
        ("classes.light.base = 'z-95'".to_owned(), 1, "only the baseline has this ship"),
    ] {
        sandbox.write("fleet.toml", fleet);
        assert_says(&rate("--baseline results"), code, &[text]);
        assert!(sandbox.files("results") == before);
    }
    let alone = sandbox.run("rate z-95 y-wing --against z-95 --scripted --trials 10 --band 0..3000");
    assert_says(&alone, 1, &["z-95: `rating` fails: it has nobody to fight"]);
}

#[test]
fn ratings_from_another_field_crew_or_kind_of_pilot_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.ok("rate y-wing --against z-95 --scripted --trials 10 --out base");
    sandbox.write("alone.csv", sandbox.read("base/y-wing/rate.csv"));
    for (flags, why) in [
        ("--scripted", "against the field `starfighters`"),
        ("--against tie-ln --scripted", "against `tie-ln`"),
        ("--against z-95,tie-ln --scripted", "`tie-ln`"),
        ("--against z-95 --scripted --crew ace", "with the crew `ace`"),
        ("--against z-95 --scripted --set characters.veteran.gunnery=5", "gunnery=5"),
        ("--against z-95 --expert", "with experts"),
    ] {
        for baseline in ["base", "alone.csv"] {
            let ran = sandbox.run(&format!("rate y-wing {flags} --trials 1e9 --baseline {baseline}"));
            assert_says(&ran, 2, &["cannot be compared", why]);
        }
    }
    sandbox.ok("rate y-wing --against z-95 --scripted --trials 10 --baseline base --strict");
}

#[test]
fn ratings_on_the_old_scale_are_read_and_refused_for_that_reason() {
    let sandbox = Sandbox::new();
    sandbox.write("old/rate.csv", include_str!("../fixtures/ratings-on-the-first-scale.csv"));
    for ship in ["y-wing", "a-wing"] {
        let ran = sandbox.run(&format!("rate {ship} --against z-95 --trials 1e9 --baseline old"));
        assert_says(&ran, 2, &["on the old scale", "make the baseline again"]);
    }
}
