//! No command loses a user's file. With `--trials 1e12`, a refusal that came after the fights would take days.

use std::fs;
use std::process::Stdio;
#[cfg(unix)]
use std::{
    path::PathBuf,
    process::{Child, Command},
};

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

/// Every file that the command writes is refused after any edit, and replaced if Git has only changed its line ends.
fn assert_edits_are_kept(line: &str) {
    let sandbox = Sandbox::new();
    sandbox.ok(line);
    let written = sandbox.files("");
    let is_output = |name: &&str| *name != "duel.toml" && !name.contains(".checksum");
    for name in written.keys().map(|path| path.to_str().unwrap()).filter(is_output) {
        let text = sandbox.read(name);
        sandbox.write(name, format!("{text}a note\n"));
        assert_refused(&sandbox, line, name.rsplit(['/', '\\']).next().unwrap(), "give `--force`");
        sandbox.write(name, text);
    }
    written.iter().for_each(|(path, text)| sandbox.write(path.to_str().unwrap(), text.replace('\n', "\r\n")));
    sandbox.write("duel.toml", HEADLINE);
    sandbox.ok(line);
    assert!(sandbox.files("") == written, "{line}");
}

#[test]
fn an_edited_output_is_the_users() {
    assert_edits_are_kept("run duel.toml --trials 10 --html --fights f.csv --junit j.xml --markdown m.md");
    assert_edits_are_kept("run duel.toml duel.toml --trials 10 --set expect=rounds>0");
    assert_edits_are_kept("run duel.toml --trials 10 --shard 1/2");
    assert_edits_are_kept("sweep duel.toml --trials 10 --vary max_rounds=9,10");
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn so_is_that_of_a_search() {
    assert_edits_are_kept(&format!("{OPTIMIZE} --to best.toml"));
    assert_edits_are_kept("balance duel.toml --ship gold --goal rebels.win=60% --scripted --trials 20 --to even.toml");
}

#[test]
fn results_without_checksums_need_force_once() {
    let sandbox = Sandbox::new();
    sandbox.ok("run duel.toml --trials 10");
    fs::remove_file(sandbox.path("results/duel/.dogfight.checksums")).unwrap();
    assert_refused(&sandbox, "run duel.toml --trials 1e12", "summary.csv", "give `--force`");
    sandbox.ok("run duel.toml --trials 20 --force");
    sandbox.ok("run duel.toml --trials 30");
}

#[test]
fn a_read_only_or_edited_output_is_neither_replaced_nor_removed() {
    let line = "run duel.toml --trials 10 --set expect=rounds>0";
    for is_edited in [false, true] {
        let sandbox = Sandbox::new();
        sandbox.ok(line);
        let path = sandbox.path("results/duel/expect.csv");
        if is_edited {
            fs::write(&path, fs::read_to_string(&path).unwrap().replace("rounds", "Rounds")).unwrap();
        } else {
            let mut permissions = path.metadata().unwrap().permissions();
            permissions.set_readonly(true);
            fs::set_permissions(&path, permissions).unwrap();
        }
        assert_refused(&sandbox, line, "expect.csv", if is_edited { "edited" } else { "read-only" });
        sandbox.ok("run duel.toml --trials 10");
        assert!(path.exists());
    }
}

/// Starts a long `run --fights out/NAME`, and gives it with its temporary file.
#[cfg(unix)]
fn writing_fights(sandbox: &Sandbox, mut command: Command) -> (Child, PathBuf) {
    let mut run = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    loop {
        let mut files = fs::read_dir(sandbox.path("out")).into_iter().flatten().flatten();
        if let Some(file) = files.find(|file| file.metadata().is_ok_and(|it| it.len() > 0)) {
            return (run, file.path());
        }
        assert!(run.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
}

#[cfg(unix)]
fn signal(child: &Child, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success());
}

#[cfg(unix)]
#[test]
fn a_file_that_is_saved_during_the_run_is_kept_and_so_are_the_results() {
    let sandbox = Sandbox::new();
    let (run, _) =
        writing_fights(&sandbox, sandbox.command("run duel.toml --trials 100k --threads 1 --fights out/f.csv"));
    sandbox.write("out/f.csv", "mine");
    let output = run.wait_with_output().unwrap();
    assert!(output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("f.csv"), "{output:?}");
    assert_eq!(sandbox.files("out"), [("f.csv".into(), "mine".to_owned())].into());
    assert_eq!(sandbox.csv("results/duel/summary.csv")[0]["trials"], "100000");
}

#[cfg(target_os = "linux")]
#[test]
fn an_ignored_signal_stays_ignored_and_the_others_still_tidy_up() {
    let start = |sandbox: &Sandbox, ignored: &str, trials: &str| {
        let line =
            format!("trap '' {ignored}; exec \"$0\" run duel.toml --trials {trials} --threads 1 -q --fights out/f.csv");
        let mut command = Command::new("sh");
        command.args(["-c", &line]).arg(crate::support::program()).current_dir(sandbox.path(""));
        writing_fights(sandbox, command).0
    };
    for ignored in ["HUP", "INT"] {
        let sandbox = Sandbox::new();
        let mut run = start(&sandbox, ignored, "1e11");
        signal(&run, "TERM");
        assert_eq!((run.wait().unwrap().code(), sandbox.files("out").len()), (Some(130), 0));
        let mut run = start(&sandbox, ignored, "50k");
        signal(&run, ignored);
        assert_eq!(run.wait().unwrap().code(), Some(0));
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

/// Where locks are local to each node, another node's live file looks just like a killed run's.
#[cfg(unix)]
#[test]
fn a_temporary_file_is_removed_only_by_a_write_of_the_same_file_and_only_if_it_is_dead() {
    let sandbox = Sandbox::new();
    let (mut run, temporary) =
        writing_fights(&sandbox, sandbox.command("run duel.toml --trials 1e11 --threads 1 --fights out/f.csv"));
    signal(&run, "STOP");
    let leaves_it =
        |line: &str| sandbox.run(&format!("run duel.toml --trials 10 {line}")).code == 0 && temporary.exists();
    let while_alive = leaves_it("--fights out/f.csv");
    run.kill().unwrap();
    run.wait().unwrap();
    let others = ["duel.toml --shard 1/2 --out out", "duel.toml --out out", "--fights out/g.csv"].map(leaves_it);
    assert_eq!((while_alive, others), (true, [true; 3]));
    sandbox.ok("run duel.toml --trials 10 --fights out/f.csv");
    assert!(!temporary.exists());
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
