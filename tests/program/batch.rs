//! Folders of scenarios, and the gate: `expect`, `--baseline`, and the reports of their verdicts.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::run::number;
use crate::support::{HEADLINE, Ran, Sandbox, rows};

pub const LIBRARY: &str = "classes.heavy = { base = 'y-wing', armor = 4 }";

/// The headline scenario, about an even fight, with these `expect` lines.
pub fn expecting(lines: &[&str]) -> String {
    format!("expect = {lines:?}\n{HEADLINE}")
}

/// Bounds on the headline scenario's win that are a hair above its value with these flags, and a hair below.
pub fn near_misses(sandbox: &Sandbox, flags: &str) -> [String; 2] {
    let summary = rows(&sandbox.ok(&format!("run duel.toml {flags} --no-files --format csv")).stdout);
    let win = number(summary.iter().find(|row| row["subject"] == "rebels").unwrap(), "value");
    [0.1, -0.1].map(|hair| format!("rebels.win < {:.1}%", 100.0 * win + hair))
}

fn ids(summary: &str) -> Vec<String> {
    let mut ids: Vec<String> = rows(summary).into_iter().map(|row| row["scenario"].clone()).collect();
    ids.dedup();
    ids
}

pub fn assert_says(ran: &Ran, code: i32, texts: &[&str]) {
    assert!(ran.code == code && texts.iter().all(|text| ran.stderr.contains(text)), "{}: {}", ran.code, ran.stderr);
}

#[test]
fn a_folder_runs_each_scenario_as_it_would_run_alone() {
    let sandbox = Sandbox::new();
    for name in ["b.v2.toml", "deep/er/a.TOML", "a.toml", ".git/x.toml", "._a.toml", "a.toml.bak"] {
        sandbox.write(&format!("in/{name}"), HEADLINE);
    }
    sandbox.write("in/library.toml", LIBRARY);
    sandbox.write("in/Cargo.toml", "package.name = 'x'");
    #[cfg(unix)]
    for (link, target) in [("in/deep/loop", ".."), ("in/self", "self"), ("in/.#a.toml", "nowhere")] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    let ran = sandbox.ok("run in duel.toml --trials 300 --set ships.tie.count=3 --format csv");
    assert_eq!(ran.stdout, sandbox.read("results/summary.csv"));
    assert_eq!(ids(&ran.stdout), ["a", "b.v2", "deep/er/a", "duel"]);
    let own = ids(&ran.stdout).into_iter().flat_map(|id| sandbox.csv(&format!("results/{id}/summary.csv")));
    assert_eq!(own.collect::<Vec<_>>(), rows(&ran.stdout));

    sandbox.ok("run in/a.toml --trials 300 --set ships.tie.count=3 --out alone");
    assert_eq!(sandbox.files("alone/a"), sandbox.files("results/a"));
    let checked = sandbox.ok("check in").stdout;
    assert_eq!((checked.matches(": ok").count(), checked.matches(": skipped").count()), (3, 2), "{checked}");
    assert!(sandbox.ok("run in --trials 100").stdout.contains("3 scenarios, 300 fights."));
}

#[test]
fn a_file_without_ships_is_skipped_only_under_a_folder_and_only_if_that_is_no_slip() {
    let sandbox = Sandbox::new();
    sandbox.write("in/library.toml", LIBRARY);
    fs::create_dir(sandbox.path("empty")).unwrap();
    assert_says(&sandbox.run("run in/library.toml"), 2, &["no ships"]);
    assert_says(&sandbox.run("run in"), 2, &["no scenario under in"]);
    assert_says(&sandbox.run("check empty"), 2, &["no scenario under empty"]);
    assert!(!sandbox.path("results").exists());
    sandbox.write("in/good.toml", HEADLINE);
    sandbox.write("in/slip.toml", HEADLINE.replace("[ships.", "[ship."));
    assert_says(&sandbox.run("check in"), 2, &["slip.toml", "did you mean `ships`?"]);
}

#[test]
fn a_bad_file_stops_no_other_and_the_highest_exit_code_wins() {
    let sandbox = Sandbox::new();
    sandbox.write("in/fails.toml", expecting(&["rebels.win > 90%"]));
    sandbox.write("in/good.toml", HEADLINE);
    assert_eq!(sandbox.run("run in --trials 300").code, 1);
    sandbox.write("in/bad.toml", "ships = [");
    let ran = sandbox.run("run in --trials 300 --out second --format json");
    assert_says(&ran, 2, &["bad.toml:1", "`rebels.win > 90%` fails"]);
    assert_eq!(ids(&sandbox.read("second/summary.csv")), ["fails", "good"]);
    let json: Value = serde_json::from_str(&ran.stdout).unwrap();
    assert!(json["passed"] == false && json["errors"][0]["id"] == "bad" && json["scenarios"][0]["verdict"] == "fail");

    // One file of a scenario cannot be replaced, so none of them is.
    fs::remove_file(sandbox.path("second/fails/tactics.csv")).unwrap();
    sandbox.write("second/fails/tactics.csv/in-the-way", "");
    let earlier = sandbox.files("second/fails");
    assert_says(&sandbox.run("run in --trials 400 --out second"), 3, &["cannot write", "tactics.csv"]);
    assert_eq!(sandbox.files("second/fails"), earlier);
    assert_eq!(sandbox.csv("second/good/summary.csv")[0]["trials"], "400");
}

#[test]
fn ids_that_would_share_or_leave_a_folder_are_refused() {
    let sandbox = Sandbox::new();
    for name in ["x/a", "y/a", "y/A", "x/fine", "x/summary.csv", "x/fine/Run.json", "x/.."] {
        sandbox.write(&format!("{name}.toml"), HEADLINE);
    }
    for files in ["x/a.toml y/a.toml", "x/a.toml y/A.toml"] {
        assert_says(&sandbox.run(&format!("check {files}")), 2, &["x/a.toml and y/", "share the results folder"]);
    }
    let ran = sandbox.run("run x y x/...toml x/fine.toml --trials 10 --out out/results");
    assert_says(&ran, 2, &["called `summary.csv`", "called `fine/Run.json`", "called `..`"]);
    let folders: BTreeSet<_> = sandbox.files("out").into_keys().map(|path| path.parent().unwrap().to_owned()).collect();
    assert_eq!(folders, ["results".into(), "results/fine".into()].into());
    assert_eq!(ids(&sandbox.read("out/results/summary.csv")), ["fine"]);
}

#[test]
fn an_expectation_fails_by_its_value_and_passes_by_its_interval() {
    let sandbox = Sandbox::new();
    let [above, below] = near_misses(&sandbox, "--trials 200");
    sandbox.write("gate.toml", expecting(&["rebels.win in 10%..90%", &above, &below]));
    assert_says(&sandbox.run("run gate.toml --trials 200 --quiet"), 1, &[&format!("`{below}` fails"), "is unsure"]);
    let judged = sandbox.csv("results/gate/expect.csv");
    assert_eq!(judged.iter().map(|row| &row["verdict"]).collect::<Vec<_>>(), ["pass", "unsure", "fail"]);
    // Wilson's 99.9% interval over 200 fights.
    let (win, weight) = (number(&judged[0], "value"), 3.2905_f64.powi(2) / 200.0);
    let width = 2.0 * (weight * win * (1.0 - win) + weight * weight / 4.0).sqrt() / (1.0 + weight);
    assert!((number(&judged[0], "ci_high") - number(&judged[0], "ci_low") - width).abs() < 1e-4);

    sandbox.write("gate.toml", expecting(&[&above]));
    assert_says(&sandbox.run("run gate.toml --trials 200"), 0, &["warning", "is unsure"]);
    assert_says(&sandbox.run("run gate.toml --trials 200 --strict"), 1, &["error", "is unsure"]);

    sandbox.write("gate.toml", HEADLINE);
    sandbox.ok("run gate.toml --trials 200 --strict");
    assert!(!sandbox.path("results/gate/expect.csv").exists());
}

#[test]
fn a_value_that_few_fights_have_is_unsure_and_one_that_none_has_fails() {
    let sandbox = Sandbox::new();
    sandbox.write("few.toml", expecting(&["rounds > 0.5", "p90(rounds) < 99"]));
    assert_says(&sandbox.run("run few.toml --trials 1"), 0, &["`rounds > 0.5` is unsure", "too few fights"]);
    sandbox.write("none.toml", expecting(&["gold.hull_trauma_if_survived < 5"]));
    let doomed = "--set ships.tie.count=60 --set ships.gold.armor=0";
    assert_says(&sandbox.run(&format!("run none.toml --trials 50 {doomed}")), 1, &["no fight has this value"]);
    assert!(sandbox.read("results/none/expect.csv").ends_with(",fail,,,\n"));
}

#[test]
fn a_baseline_fails_a_real_change() {
    let sandbox = Sandbox::new();
    let run = |flags: &str| sandbox.run(&format!("run duel.toml --trials 4000 --baseline results {flags}"));
    assert_says(&run(""), 2, &["cannot read the baseline results"]);
    sandbox.ok("run duel.toml --trials 4000");
    assert_says(&run("--seed 2"), 0, &["unsure whether", "more than 1%"]);
    assert_eq!(run("--seed 3 --strict").code, 1);
    let wide = run("--seed 4 --strict --tolerance 10%");
    assert!(wide.code == 0 && wide.stderr.is_empty() && wide.stdout.contains("20 passed"), "{wide:?}");

    let old = sandbox.csv("results/duel/summary.csv").into_iter().find(|row| row["metric"] == "win").unwrap();
    let ran = run("--set ships.gold.armor=5 --format json");
    assert_says(&ran, 1, &["`rebels.win against the baseline` fails: was "]);
    let json: Value = serde_json::from_str(&ran.stdout).unwrap();
    let win = &json["scenarios"][0]["baseline"]["changes"][2];
    assert!(win["verdict"] == "fail" && win["old"] == number(&old, "value") && win["ci_low"].as_f64() > Some(0.01));
}

#[test]
fn the_same_fights_pass_strictly_and_no_others_do() {
    let sandbox = Sandbox::new();
    sandbox.write("in/duel.toml", HEADLINE);
    sandbox.ok("run in --trials 500 --out base");
    for baseline in ["base", "base/summary.csv"] {
        let run = |flags| sandbox.run(&format!("run in --baseline {baseline} --strict --tolerance 0% {flags}"));
        let same = run("--trials 500");
        assert!(same.code == 0 && same.stderr.is_empty() && same.stdout.contains("20 passed"), "{same:?}");
        for other in ["--trials 501", "--trials 500 --seed 2", "--trials 500 --set ships.gold.armor+=1"] {
            assert_eq!(run(other).code, 1, "{other}");
        }
    }
}

#[test]
fn a_scenario_that_moved_is_one_failure_which_the_win_leads() {
    let sandbox = Sandbox::new();
    for name in ["a", "b", "c"] {
        sandbox.write(&format!("in/{name}.toml"), HEADLINE);
    }
    sandbox.ok("run in --trials 1000 --out base");
    for name in ["a", "c"] {
        sandbox.write(&format!("in/{name}.toml"), HEADLINE.replace("count = 2", "count = 4"));
    }
    let ran = sandbox.run("run in --trials 1000 --baseline base --junit j.xml --markdown m.md");
    let errors: Vec<_> = ran.stderr.lines().filter(|line| line.starts_with("error")).collect();
    assert_eq!(errors.len(), 2, "{}", ran.stderr);
    assert!(errors[1].starts_with("error: c: `rebels.win against") && errors[1].ends_with("other chances moved too"));
    assert!(ran.stdout.contains("2 scenarios moved from the baseline."), "{}", ran.stdout);
    let xml = sandbox.read("j.xml");
    assert_eq!((xml.matches("<failure").count(), xml.matches("fail: gold.survived").count()), (2, 2));
    let markdown = sandbox.read("m.md");
    let (shown, folded) = markdown.split_once("<details>").unwrap();
    assert_eq!(shown.matches("against the baseline |").count(), 2);
    assert!(folded.contains("| c | gold.survived against the baseline |"));
}

#[test]
fn a_variant_is_held_to_the_expect_lines_that_it_inherits_whenever_it_is_run() {
    let sandbox = Sandbox::new();
    sandbox.write("gate.toml", expecting(&["rebels.win > 20%"]) + "[variants.awful]\nships.tie.count = 12");
    assert_eq!(sandbox.ok("run gate.toml --trials 500").stderr, "");
    let ran = sandbox.run("run gate.toml --trials 500 --variants");
    assert_says(&ran, 1, &["gate/awful: `rebels.win > 20%` fails"]);
    assert_eq!(ids(&sandbox.read("results/summary.csv")), ["gate", "gate/awful"]);

    sandbox.ok("run gate.toml --trials 500 --variants --shard 1/1 --out shards");
    assert_eq!(sandbox.run("merge shards --out merged").code, 1);
    assert_eq!(sandbox.files("merged"), sandbox.files("results"));
}

#[test]
fn a_sweep_judges_every_setting_in_one_run_or_in_shards() {
    let sandbox = Sandbox::new();
    sandbox.write("gate.toml", expecting(&["rebels.win > 30%"]) + "[variants.tough]\nships.gold.armor = 9");
    let sweep = "sweep gate.toml --vary ships.tie.count=1,6 --trials 200";
    let checked = sandbox.run(sweep);
    assert_says(&checked, 1, &["gate/ships.tie.count=6, variant=(base): `rebels.win > 30%` fails"]);
    assert_eq!(sandbox.run(&format!("{sweep} --junit j.xml --markdown m.md")).code, 1);
    assert!(sandbox.read("j.xml").contains(r#"tests="8" failures="1""#));
    assert!(sandbox.read("m.md").starts_with("## Balance: failed\n\n4 settings, 800 fights."));

    for shard in ["1/2", "2/2"] {
        sandbox.ok(&format!("{sweep} --shard {shard} --out shards"));
    }
    let merged = sandbox.run("merge shards --out merged");
    let errors =
        |ran: &Ran| ran.stderr.lines().filter(|it| it.starts_with("error")).map(String::from).collect::<Vec<_>>();
    assert_eq!((merged.code, errors(&merged)), (1, errors(&checked)));
    let values = |path| sandbox.csv(path).into_iter().map(|row| row["value"].clone()).collect::<Vec<_>>();
    assert_eq!(values("merged/summary.csv"), values("results/gate/sweep.csv"));
    assert_eq!(sandbox.read("merged/gate/sweep.csv"), sandbox.read("results/gate/sweep.csv"));
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn ratings_are_held_to_bands_and_to_a_baseline_in_any_shards() {
    let sandbox = Sandbox::new();
    sandbox.write("fleet.toml", "classes.light.base = 'z-95'\nclasses.heavy = { base = 'z-95', armor = 6 }");
    let rate = |flags: &str| {
        sandbox.run(&format!("rate fleet.toml tie-ln --against z-95,tie-ln --scripted --trials 100 {flags}"))
    };
    let banded = rate("--band 0..1600 --band light=1500..1900 --band tie-ln=2000..3000 --junit j.xml --out whole");
    assert_says(&banded, 1, &["heavy: `rating in 0..1600` fails", "tie-ln: `rating in 2000..3000` fails"]);
    assert!(sandbox.read("j.xml").contains(r#"tests="6" failures="2""#));
    assert_says(&rate("--baseline whole --tolerance 1%"), 2, &["rating points, such as 50"]);
    assert_says(&rate("--band haevy=1..2"), 2, &["`haevy`", "did you mean `heavy`?"]);

    let mut rated = Vec::new();
    for shard in 1..=4 {
        let ran =
            rate(&format!("--shard {shard}/4 --baseline whole --tolerance 0 --strict --markdown m.md --out parts"));
        assert_eq!(ran.code, 0, "{ran:?}");
        rated.push(sandbox.read("m.md").matches("| 1 passed |").count());
    }
    assert_eq!(rated, [0, 1, 1, 1]);
    assert_eq!(rate("--baseline parts --tolerance 0 --strict").code, 0);
    assert_says(&rate("--baseline whole --seed 2 --tolerance 1"), 0, &["unsure whether"]);

    sandbox.write("fleet.toml", "classes.light = { base = 'z-95', armor = 12 }\nclasses.new.base = 'z-95'");
    assert_says(&rate("--baseline whole"), 1, &["light: `rating against the baseline` fails", "lacks this ship"]);
    assert_says(&rate("--baseline nowhere"), 2, &["cannot read the baseline nowhere"]);
}

#[test]
fn a_baseline_that_cannot_be_read_is_refused() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("empty")).unwrap();
    assert_says(&sandbox.run("run duel.toml --baseline empty"), 2, &["holds no summary.csv"]);
    sandbox.write("base/duel/summary.csv", "scenario,subject,metric,value,trials\nduel,rebels,win,high,9\n");
    assert_says(&sandbox.run("run duel.toml --baseline base"), 2, &["summary.csv:2", "`high`"]);
    assert_eq!(sandbox.run("run duel.toml --tolerance 1%").code, 2);
}

#[test]
fn a_baseline_may_have_been_through_a_spreadsheet() {
    let sandbox = Sandbox::new();
    sandbox.write("in/=1+1.toml", HEADLINE);
    sandbox.write("in/007.toml", HEADLINE);
    sandbox.ok("run in --trials 1000 --out base");
    let resaved = |path: &str| {
        let lines: Vec<_> = sandbox.read(path).lines().map(|line| line.replace(',', ";").replace('.', ",")).collect();
        format!(
            "\u{feff}{};x\r\n;;;\r\n",
            lines.join(";x\r\n").replace("\n007;", "\n7;").replace(";1000;", ";1,00E+03;")
        )
    };
    // One scenario is only in the combined file, and the other is only known by its folder.
    sandbox.write("saved/summary.csv", resaved("base/summary.csv"));
    sandbox.write("saved/007/summary.csv", resaved("base/007/summary.csv"));
    let [plain, saved] =
        ["base", "saved"].map(|it| sandbox.ok(&format!("run in --trials 1000 --baseline {it} --format json")).stdout);
    assert_eq!(plain, saved);
    assert_eq!(saved.matches("\"found\": true").count(), 2);
}

#[test]
fn junit_and_markdown_lead_with_what_failed_and_keep_text_as_text() {
    let sandbox = Sandbox::new();
    let [unsure, _] = near_misses(&sandbox, "--trials 200");
    sandbox.write("in/a.toml", expecting(&["rebels.win < 99%", &unsure]));
    sandbox.write("in/z.toml", expecting(&["rebels.win > 90%"]));
    sandbox.write("in/broken.toml", "ships.a.class = '</error>```'");
    let line = "run in --trials 200 --set 'name=\"<b>|\\u0001*x*\"' --junit reports/j.xml --markdown reports/m.md";
    for (flags, failures, skipped) in [("", 1, 1), ("--strict", 2, 0)] {
        assert_eq!(sandbox.run(&format!("{line} {flags}")).code, 2);
        let xml = sandbox.read("reports/j.xml");
        let document = roxmltree::Document::parse(&xml).unwrap();
        for (tag, total, count) in
            [("failure", "failures", failures), ("skipped", "skipped", skipped), ("error", "errors", 1)]
        {
            assert_eq!(document.descendants().filter(|node| node.has_tag_name(tag)).count(), count);
            let of_suites = document.root_element().children().filter_map(|suite| suite.attribute(total));
            assert_eq!(of_suites.map(|it| it.parse::<usize>().unwrap()).sum::<usize>(), count);
        }
        // These are all that Jenkins's schema allows there.
        let top: Vec<_> = document.root_element().attributes().map(|it| it.name()).collect();
        assert_eq!(top, ["name", "tests", "failures", "errors", "time"]);
        assert_eq!(document.root_element().attribute("failures"), Some(&*failures.to_string()));
        let mut timed = document.descendants().filter(|node| node.tag_name().name().starts_with("test"));
        assert!(timed.all(|node| node.attribute("time") == Some("0")));
        assert!(document.descendants().any(|node| node.attribute("value") == Some("<b>| *x*")));
    }
    let markdown = sandbox.read("reports/m.md");
    let order = [
        "## Balance: failed",
        "| z | rebels.win &gt; 90% |",
        "#### broken",
        "| a | rebels.win &lt; ",
        r"&lt;b&gt;\| \*x\*",
    ];
    assert!(order.map(|text| markdown.find(text).expect(text)).is_sorted(), "{markdown}");
}

#[cfg(unix)]
#[test]
fn a_report_goes_through_a_link_or_into_a_pipe_and_replaces_neither() {
    let sandbox = Sandbox::new();
    sandbox.ok("run duel.toml --trials 5 --junit real.xml");
    let earlier = sandbox.read("real.xml");
    std::os::unix::fs::symlink("real.xml", sandbox.path("link.xml")).unwrap();
    let pipe = sandbox.path("pipe.md");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(move || fs::read_to_string(pipe).unwrap());
    sandbox.ok("run duel.toml --trials 10 --junit link.xml --markdown pipe.md");
    assert!(sandbox.path("link.xml").is_symlink() && !sandbox.path("pipe.md").is_file());
    assert_ne!(sandbox.read("real.xml"), earlier);
    assert!(sandbox.read("real.xml").starts_with("<?xml") && reader.join().unwrap().starts_with("## Balance"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_report_to_standard_output_adds_to_the_file_that_the_shell_opened() {
    let sandbox = Sandbox::new();
    sandbox.write("job.md", "Earlier steps\n");
    let summary = fs::File::options().append(true).open(sandbox.path("job.md")).unwrap();
    let mut command = sandbox.command("run duel.toml --trials 10 --quiet --markdown /dev/stdout");
    assert!(command.stdout(summary).status().unwrap().success());
    assert!(sandbox.read("job.md").starts_with("Earlier steps\n## Balance"));
}

#[test]
fn slips_that_would_blind_the_gate_are_pointed_out() {
    let sandbox = Sandbox::new();
    sandbox.ok("run duel.toml --trials 2000");
    assert_eq!(sandbox.run("run duel.toml --baseline results --tolerance 0.5").code, 2);
    assert_eq!(sandbox.run("run duel.toml --junit report --markdown report").code, 2);
}

#[test]
fn a_setting_that_fails_names_its_scenario() {
    let sandbox = Sandbox::new();
    sandbox.write("all/gold.toml", sandbox.read("duel.toml"));
    sandbox.write("all/red.toml", sandbox.read("duel.toml").replace("ships.gold", "ships.red"));
    let stderr = sandbox.run("check all --set ships.gold.armor=4").stderr;
    assert!(stderr.contains("red.toml") && !stderr.contains("gold.toml"), "{stderr}");
}
