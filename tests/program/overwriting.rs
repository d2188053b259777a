//! No command loses a user's file. With `--trials 1e12`, a refusal that came after the fights would take days.

use std::fs;
use std::process::Stdio;

use crate::support::{HEADLINE, Sandbox};

const OPTIMIZE: &str = "optimize duel.toml --ship gold --trials 20";

/// The command must name `file`, say `why`, and change no file.
#[track_caller]
fn assert_refused(sandbox: &Sandbox, line: &str, file: &str, why: &str) {
    let before = sandbox.files("");
    let ran = sandbox.run(line);
    assert!(ran.code == 2 && ran.stderr.contains(file) && ran.stderr.contains(why), "{line}\n{ran:?}");
    assert!(sandbox.files("") == before, "{line}");
}

#[test]
fn a_forgotten_report_name_costs_no_scenario() {
    let sandbox = Sandbox::new();
    sandbox.write("other.toml", HEADLINE);
    assert_refused(&sandbox, "run --markdown other.toml duel.toml --trials 1e12", "other.toml", "give `--force`");
    assert!(!sandbox.path("results").exists());
    sandbox.ok("run --markdown other.toml duel.toml --trials 10 --force");
    assert!(sandbox.read("other.toml").starts_with("## Balance"));
}

#[test]
fn not_even_force_replaces_an_input() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.toml", format!("include = ['../ships.toml']\n{HEADLINE}"));
    sandbox.write("in/bad.toml", "ships = [");
    sandbox.write("ships.toml", "classes.mine.base = 'x-wing'");
    sandbox.ok("run duel.toml --trials 10 --shard 1/1 --out shards");
    for (line, file) in [
        ("run duel.toml --trials 1e12 --junit", "./duel.toml"),
        ("run in --trials 1e12 --markdown", "in/bad.toml"),
        ("run in/a.toml --trials 1e12 --markdown", "ships.toml"),
        ("optimize in/a.toml --ship gold --trials 1e12 --to", "ships.toml"),
        ("merge shards --junit", "shards/duel/shard-1-of-1.json"),
    ] {
        assert_refused(&sandbox, &format!("{line} {file} --force"), file, "one of the command's inputs");
    }
}

#[test]
fn a_users_file_under_out_is_kept() {
    for (line, file) in [
        ("run duel.toml duel.toml --html", "index.html"),
        ("run duel.toml duel.toml", "summary.csv"),
        ("run duel.toml", "duel/run.json"),
        ("run duel.toml --html", "duel/run-survival.svg"),
        ("run duel.toml --set expect=rounds>0", "duel/expect.csv"),
        ("run duel.toml --shard 1/2", "duel/shard-1-of-2.json"),
        ("sweep duel.toml --vary seed=1,2", "duel/sweep.csv"),
        ("weights duel.toml --ship gold --html", "duel/report.html"),
        ("optimize duel.toml --ship gold", "duel/optimize.toml"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(&format!("site/{file}"), "mine");
        assert_refused(&sandbox, &format!("{line} --out site --trials 1e12"), file, "give `--force`");
    }
}

#[test]
fn a_result_to_which_the_user_added_a_column_is_theirs() {
    let sandbox = Sandbox::new();
    sandbox.ok("run duel.toml --trials 10");
    let summary = sandbox.read("results/duel/summary.csv");
    sandbox.write("results/duel/summary.csv", summary.replace('\n', ",note\n"));
    assert_refused(&sandbox, "run duel.toml --trials 1e12", "summary.csv", "give `--force`");
    sandbox.write("results/duel/summary.csv", summary.replace('\n', "\r\n"));
    sandbox.ok("run duel.toml --trials 10");
    assert_eq!(sandbox.read("results/duel/summary.csv"), summary);
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn so_is_a_studys_and_one_with_the_fewer_columns_of_an_earlier_version_is_not() {
    let sandbox = Sandbox::new();
    for (line, file) in [
        ("sweep duel.toml --vary max_rounds=9,10 --vary ships.gold.armor+=0,1", "duel/sweep.csv"),
        ("tune duel.toml --vary ships.tie.count=1,2 --goal rebels.win=50%", "duel/tune.csv"),
        ("compare duel.toml --change range=long", "duel/compare.csv"),
        ("weights duel.toml --ship gold", "duel/weights.csv"),
        ("rate z-95 --against a-wing --scripted", "z-95/rate.csv"),
    ] {
        let (line, path) = (format!("{line} --trials 10"), format!("results/{file}"));
        sandbox.ok(&line);
        let csv = sandbox.read(&path);
        sandbox.write(&path, csv.replace('\n', ",note\n"));
        assert_refused(&sandbox, &line, file.split('/').next_back().unwrap(), "give `--force`");
        sandbox.write(&path, csv.replacen(",crew\n", "\n", 1));
        sandbox.ok(&line);
        assert_eq!(sandbox.read(&path), csv);
    }
}

#[test]
fn a_users_file_with_a_name_that_the_run_does_not_need_is_not_removed() {
    let sandbox = Sandbox::new();
    sandbox.write("site/duel/expect.csv", "mine");
    for flags in ["", "--force"] {
        sandbox.ok(&format!("run duel.toml --trials 10 --out site {flags}"));
        assert_eq!(sandbox.read("site/duel/expect.csv"), "mine");
    }
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn every_output_replaces_its_earlier_self() {
    let sandbox = Sandbox::new();
    for line in [
        "run duel.toml duel.toml --trials 20 --set expect=rounds>0 --html --junit j.xml --markdown m.md",
        "run duel.toml --trials 20 --shard 1/2",
        "sweep duel.toml --trials 20 --vary ships.tie.count=1,2 --html",
        &format!("{OPTIMIZE} --to best.toml --html"),
    ] {
        sandbox.ok(line);
        let first = sandbox.files("");
        sandbox.ok(&format!("{line} --seed 2"));
        assert!(sandbox.files("") != first, "{line}");
    }
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn an_optimized_scenario_is_replaced_only_while_it_is_unchanged() {
    let sandbox = Sandbox::new();
    let line = format!("{OPTIMIZE} --to best.toml");
    sandbox.ok(&line);
    let written = sandbox.read("best.toml");
    let (_, scenario) = written.split_once('\n').unwrap();
    let unsummed =
        format!("# Written by `dogfight optimize`, which replaces it when given the same `--to`.\n{scenario}");
    for edited in [
        written.replace("armor = 3", "armor = 4"),
        format!("{written}# Tried at the table\n"),
        format!("{unsummed}\n[variants.refit]\nships.gold.armor = 5\n"),
    ] {
        sandbox.write("best.toml", edited);
        assert_refused(&sandbox, &line, "best.toml", "give `--force`");
    }
    sandbox.write("best.toml", unsummed);
    sandbox.ok(&line);
    assert_eq!(sandbox.read("best.toml"), written);
}

#[test]
fn two_spellings_of_one_file_are_one_file() {
    let sandbox = Sandbox::new();
    for (flags, file) in [
        ("--junit r.x --markdown ./r.x", "r.x"),
        ("--junit new/r.x --markdown new/../new/r.x", "r.x"),
        ("--junit results/duel/summary.csv", "summary.csv"),
    ] {
        assert_refused(&sandbox, &format!("run duel.toml --trials 1e12 {flags}"), file, "the same file");
    }
}

#[test]
fn an_empty_file_is_filled_and_a_step_summary_is_added_to() {
    let sandbox = Sandbox::new();
    sandbox.write("empty", "");
    sandbox.write("step", "Earlier\n");
    let mut command = sandbox.command("run duel.toml --trials 10 --quiet --junit empty --markdown step");
    assert!(command.env("GITHUB_STEP_SUMMARY", "step").status().unwrap().success());
    assert!(sandbox.read("empty").starts_with("<?xml"));
    assert!(sandbox.read("step").starts_with("Earlier\n## Balance"));
}

#[cfg(unix)]
#[test]
fn a_mode_and_a_dangling_link_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::new();
    symlink("later.xml", sandbox.path("link.xml")).unwrap();
    sandbox.ok("run duel.toml --trials 10 --junit link.xml");
    assert!(sandbox.path("link.xml").is_symlink() && sandbox.read("later.xml").starts_with("<?xml"));

    let summary = sandbox.path("results/duel/summary.csv");
    fs::set_permissions(&summary, fs::Permissions::from_mode(0o640)).unwrap();
    sandbox.ok("run duel.toml --trials 20");
    assert_eq!(summary.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_killed_runs_temporary_file_is_removed_and_a_live_one_is_not() {
    let sandbox = Sandbox::new();
    let [dead, live] = ["results/duel/.dogfight-dead00.tmp", "results/duel/.dogfight-live00.tmp"];
    sandbox.write(dead, "half");
    let held = fs::File::create(sandbox.path(live)).unwrap();
    held.lock().unwrap();
    sandbox.ok("run duel.toml --trials 10");
    assert_eq!([dead, live].map(|name| sandbox.path(name).exists()), [false, true]);
}

#[test]
fn a_combined_summary_that_falls_behind_is_pointed_out() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.toml", HEADLINE);
    sandbox.ok("run in --trials 10");
    let warns = |line| sandbox.ok(line).stderr.contains("summary.csv still has an earlier run's figures");
    let lines = ["run in/a.toml --trials 10", "run duel.toml --trials 20", "run in/a.toml --trials 20 --quiet"];
    assert_eq!(lines.map(warns), [false, false, true]);
}

fn run_at_once(sandbox: &Sandbox, lines: impl Iterator<Item = String>) {
    let children: Vec<_> = lines.map(|line| sandbox.command(&line).stderr(Stdio::piped()).spawn().unwrap()).collect();
    for child in children {
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
}

#[test]
fn imports_at_once_lose_no_ship() {
    let sandbox = Sandbox::new();
    for number in 0..8 {
        let header = "name,silhouette,speed,handling,armor,hull trauma,system strain";
        sandbox.write(&format!("{number}.csv"), format!("{header}\nShip {number},3,4,0,{number},10,8\n"));
    }
    run_at_once(&sandbox, (0..8).map(|number| format!("import {number}.csv --to fleet.toml")));
    let fleet: toml::Table = sandbox.read("fleet.toml").parse().unwrap();
    assert_eq!(fleet["classes"].as_table().unwrap().len(), 8);
}

#[test]
fn runs_at_once_leave_the_files_of_one() {
    let sandbox = Sandbox::new();
    (0..10).for_each(|number| sandbox.write(&format!("in/{number}.toml"), HEADLINE));
    run_at_once(&sandbox, (11..17).map(|trials| format!("run in --quiet --trials {trials}")));
    let last = &sandbox.csv("results/summary.csv")[0]["trials"];
    sandbox.ok(&format!("run in --trials {last} --out alone"));
    assert!(sandbox.files("results") == sandbox.files("alone"));
}
