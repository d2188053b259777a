//! Every fight as data: `--fights`, `replay --format json`, and running in a pipe.

use std::collections::BTreeSet;
use std::fs;
use std::process::Stdio;

use statrs::statistics::Statistics;

use crate::batch::{assert_says, expecting};
use crate::run::number;
use crate::support::{HEADLINE, Sandbox, project, rows};

const METRICS: &str = "
[metrics]
quick = 'rounds <= 2'
lead = 'tie.hull_trauma - gold.hull_trauma'
price = 'gold.hull_trauma if rebels.win'
quick_win = 'rounds <= 2 if rebels.win'
scars = '2 * gold.hull_trauma_if_survived'
";

#[test]
fn the_means_of_the_fights_are_the_summary() {
    let sandbox = Sandbox::new();
    sandbox.write("=a,b.toml", HEADLINE.replace("count = 2", "count = 3") + METRICS);
    sandbox.ok("run =a,b.toml --trials 700 --fights fights.csv");
    let fights = sandbox.csv("fights.csv");
    assert!(fights.iter().map(|row| row["fight"].parse::<u64>().unwrap()).eq(1..=700));
    assert_eq!(fights[699]["scenario"], "'=a,b");
    for row in sandbox.csv("results/=a,b/summary.csv") {
        let column = format!("{}.{}", row["subject"], row["metric"]);
        if column != "tie.hull_trauma_if_survived" {
            let values: Vec<f64> = fights.iter().filter_map(|fight| fight[&column].parse().ok()).collect();
            let mean = values.iter().sum::<f64>() / values.len() as f64;
            assert!((mean - number(&row, "value")).abs() <= 1e-6, "{column}: {mean} in {row:?}");
        }
    }
}

#[test]
fn the_fights_are_the_same_on_any_threads_and_change_no_result() {
    let sandbox = Sandbox::new();
    // More fights than one thread holds at a time.
    sandbox.ok("run duel.toml --trials 23000 --out plain");
    sandbox.ok("run duel.toml --trials 23000 --threads 1 --fights one.csv");
    assert_eq!(sandbox.files("results"), sandbox.files("plain"));
    sandbox.ok("run duel.toml --precision 1% --threads 3 --fights three.csv");
    let three = sandbox.read("three.csv");
    assert!(three.lines().count() == 10_001 && sandbox.read("one.csv").starts_with(&three));
}

#[test]
fn a_fight_of_the_file_is_that_of_replay() {
    let sandbox = Sandbox::new();
    sandbox.ok("run duel.toml --trials 6 --fights fights.csv");
    for row in sandbox.csv("fights.csv") {
        let replay = sandbox.json(&format!("replay duel.toml --trial {}", row["fight"]));
        let events = replay["events"].as_array().unwrap();
        let of = |kind: &'static str| events.iter().filter(move |it| it["event"] == kind);
        let dealt = of("hit").filter(|it| it["ship"] != "gold").map(|it| it["damage"].as_f64().unwrap());
        assert_eq!(dealt.sum::<f64>(), number(&row, "gold.damage_dealt"));
        let mut trauma = of("changed").filter(|it| it["ship"] == "gold").filter_map(|it| it["hull_trauma"].as_f64());
        assert_eq!(trauma.next_back().unwrap_or(0.0), number(&row, "gold.hull_trauma"));
        assert!(of("fires").all(|it| it["turn"] == it["attacker"] || it["turn"].is_null()));
        let end = events.last().unwrap();
        assert_eq!(end["round"].as_f64(), Some(number(&row, "fight.rounds")));
        assert_eq!(end["winner"] == "rebels", row["rebels.win"] == "1");
    }
}

#[test]
fn the_fights_replace_only_fights() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.csv", "scenario,fight\n");
    assert_says(&sandbox.run("run duel.toml --trials 5 --fights mine.csv"), 2, &["no record of writing"]);
    assert_says(&sandbox.run("run duel.toml --trials 5 --fights duel.toml --force"), 2, &["inputs"]);
    assert_says(&sandbox.run("run . --trials 5 --fights fights.csv"), 2, &["takes one scenario"]);
    assert_says(&sandbox.run("run duel.toml --trials 5 --fights -"), 2, &["takes the name of a file"]);
    for trials in [5, 3] {
        sandbox.ok(&format!("run duel.toml --trials {trials} --fights fights.csv"));
        assert_eq!(sandbox.csv("fights.csv").len(), trials);
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_file_of_fights_is_given_up() {
    let sandbox = Sandbox::new();
    let mut run =
        sandbox.command("run duel.toml --trials 1e11 --threads 1 --no-files --fights out/fights.csv").spawn().unwrap();
    let files = || fs::read_dir(sandbox.path("out")).into_iter().flatten().flatten();
    while !files().any(|file| file.metadata().is_ok_and(|it| it.len() > 0)) {
        assert!(run.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    std::process::Command::new("kill").arg(run.id().to_string()).status().unwrap();
    assert_eq!((run.wait().unwrap().code(), files().count()), (Some(130), 0));
}

#[test]
fn a_run_reads_standard_input_and_may_write_nothing() {
    let sandbox = Sandbox::new();
    let piped = |line: &str| {
        let input = Stdio::from(fs::File::open(sandbox.path("duel.toml")).unwrap());
        let output = sandbox.command(line).stdin(input).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    let printed = piped("run - --trials 200 --set ships.tie.count=3 --no-files --format csv");
    piped("sweep - --trials 20 --vary ships.tie.count=1,2 --no-files");
    assert_eq!(fs::read_dir(sandbox.path(".")).unwrap().count(), 1);
    let from_file = sandbox.ok("run duel.toml --trials 200 --set ships.tie.count=3 --format csv").stdout;
    assert_eq!(printed, from_file.replace("duel,", "stdin,"));
    assert_says(&sandbox.run("run -"), 2, &["standard input", "no ships"]);
}

#[test]
fn a_metric_may_be_a_number_or_be_given_a_condition() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "own.toml",
        format!("expect = ['lead < 0', 'never > 1']\n{HEADLINE}{METRICS}never = 'rounds if draw and timeout'"),
    );
    assert_says(&sandbox.run("run own.toml --trials 600 --fights f.csv"), 1, &["`never > 1` fails: no fight has"]);
    let (summary, fights) = (sandbox.csv("results/own/summary.csv"), sandbox.csv("f.csv"));
    let row = |metric: &str| summary.iter().find(|row| row["metric"] == metric).unwrap();
    let wins: Vec<_> = fights.iter().filter(|fight| fight["rebels.win"] == "1").collect();
    let cases: [(&str, Vec<f64>); 3] = [
        ("lead", fights.iter().map(|it| number(it, "tie.hull_trauma") - number(it, "gold.hull_trauma")).collect()),
        ("price", wins.iter().map(|it| number(it, "gold.hull_trauma")).collect()),
        ("quick_win", wins.iter().map(|it| f64::from(number(it, "fight.rounds") <= 2.0)).collect()),
    ];
    for (metric, values) in cases {
        let (mean, error) = ((&values).mean(), (&values).std_dev() / (values.len() as f64).sqrt());
        assert!((number(row(metric), "value") - mean).abs() < 1e-6, "{metric}");
        assert!((number(row(metric), "std_error") / error - 1.0).abs() < 0.005, "{metric}");
    }
    assert_eq!(row("never")["value"], "");
    let again = sandbox.run("run own.toml --trials 600 --baseline results --set expect=[] --strict");
    assert!(number(row("lead"), "value") < 0.0 && again.code == 0, "{again:?}");

    let swept = sandbox.json("sweep own.toml --trials 600 --vary ships.gold.armor=3,4 --metric lead --set expect=[]");
    let [before, after] = [0, 1].map(|at| swept["points"][at]["estimate"]["value"].as_f64().unwrap());
    assert_eq!(before, number(row("lead"), "value"));
    assert!((swept["points"][1]["change"]["value"].as_f64().unwrap() - (after - before)).abs() < 2e-6);
}

#[test]
fn an_expectation_takes_a_quantile() {
    let sandbox = Sandbox::new();
    let lines = ["median(rounds) <= 9", "p90(gold.hull_trauma) < 3", "p99.9(rounds) < 99"];
    sandbox.write("gate.toml", expecting(&lines));
    assert_says(&sandbox.run("run gate.toml --trials 400 --fights f.csv"), 1, &["`p99.9(rounds) < 99` is unsure"]);
    let judged = sandbox.csv("results/gate/expect.csv");
    assert_eq!(judged.iter().map(|row| &row["verdict"]).collect::<Vec<_>>(), ["pass", "fail", "unsure"]);
    let mut trauma: Vec<f64> = sandbox.csv("f.csv").iter().map(|fight| number(fight, "gold.hull_trauma")).collect();
    trauma.sort_by(f64::total_cmp);
    // Of 400 fights, 360 are at or below it, give or take the 19.7 of 3.29 standard errors.
    let figures = ["value", "ci_low", "ci_high"].map(|column| number(&judged[1], column));
    assert_eq!(figures, [trauma[359], trauma[340], trauma[379]]);
}

/// The reference cases use nearly every rule, and so every way of dealing damage and of taking strain.
#[test]
fn the_parts_add_up_to_their_totals() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("run '{}' --trials 30", project("tests/conformance").display()));
    let mut sources = BTreeSet::new();
    for rows in sandbox.csv("results/summary.csv").chunk_by(|one, next| one["scenario"] == next["scenario"]) {
        let id = &rows[0]["scenario"];
        let [weapons, strain] = ["weapons", "strain"].map(|it| sandbox.csv(&format!("results/{id}/{it}.csv")));
        sources.extend(strain.iter().filter(|it| number(it, "system_strain") != 0.0).map(|it| it["source"].clone()));
        for row in rows {
            let (parts, column) = match row["metric"].as_str() {
                "attacks" => (&weapons, "shots"),
                "hits" => (&weapons, "hits"),
                "damage_dealt" => (&weapons, "damage"),
                "system_strain" => (&strain, "system_strain"),
                _ => continue,
            };
            let sum: f64 = parts.iter().filter(|it| it["subject"] == row["subject"]).map(|it| number(it, column)).sum();
            assert!((sum - number(row, "value")).abs() < 1e-5, "{sum} in {row:?}");
        }
    }
    assert_eq!(sources.len(), 9, "{sources:?}");
}

#[test]
fn strain_and_ammunition_go_to_what_caused_them() {
    let sandbox = Sandbox::new();
    let scenario = "
        max_rounds = 1
        rules.threat = []
        policies.rash.script = ['evasive', 'push punch_it', 'attack torpedo']
        policies.idle.script = []
        ships.gold = { side = 'a', class = 'y-wing', pilot = 'ace', policy = 'rash', start = { speed = 3, system_strain = 3 } }
        ships.hulk = { side = 'b', class = 'y-wing', pilot = 'ace', policy = 'idle' }
    ";
    sandbox.write("rash.toml", scenario);
    sandbox.ok("run rash.toml --trials 50");
    let strain = sandbox.csv("results/rash/strain.csv");
    let taken = strain.iter().filter(|it| it["subject"] == "gold" && number(it, "system_strain") != 0.0);
    let taken: Vec<_> = taken.map(|it| (it["source"].as_str(), number(it, "system_strain"))).collect();
    assert_eq!(taken, [("start", 3.0), ("punch_it", 1.0), ("second_maneuver", 2.0)]);
    for row in sandbox.csv("results/rash/weapons.csv").iter().filter(|it| it["subject"] == "gold") {
        let expected = if row["weapon"] == "torpedo" { ["1.000000"; 2] } else { ["0.000000", ""] };
        assert_eq!([&row["shots"], &row["ammunition_used"]], expected);
    }
}

#[test]
fn a_ship_survives_the_rounds_before_its_loss() {
    let sandbox = Sandbox::new();
    sandbox.ok("run duel.toml --trials 200 --fights f.csv");
    for fight in sandbox.csv("f.csv") {
        let (rounds, loss) = (number(&fight, "fight.rounds"), fight["rebels.first_loss_round"].parse::<f64>().ok());
        // The fight ends with the Y-wing, and with the second TIE.
        assert_eq!(loss, (fight["gold.lost"] == "1").then_some(rounds));
        assert_eq!(number(&fight, "gold.rounds_survived"), loss.map_or(rounds, |round| round - 1.0));
        let first = fight["empire.first_loss_round"].parse::<f64>().map_or(rounds, |round| round - 1.0);
        let second = rounds - f64::from(fight["tie.lost"] == "1");
        assert_eq!(number(&fight, "tie.rounds_survived"), (first + second) / 2.0);
    }
}

#[test]
fn list_show_and_check_print_every_format() {
    let sandbox = Sandbox::new();
    let listed = rows(&sandbox.ok("list classes --find y-wing --format csv").stdout);
    assert_eq!([&listed[0]["id"], &listed[0]["armor"]], ["y-wing", "3"]);
    let shown: serde_json::Value = serde_json::from_str(&sandbox.ok("show 'Y wing' --format json").stdout).unwrap();
    assert_eq!(shown["results"][0]["keys"]["weapons"]["laser"]["damage"], 6);
    assert!(sandbox.ok("list weapons --format markdown").stdout.contains("| weapon | range |"));

    sandbox.write("bad.toml", "ships.a.clas = 1");
    let checked = sandbox.run("check duel.toml bad.toml --format csv");
    let statuses: Vec<_> = rows(&checked.stdout).into_iter().map(|row| row["status"].clone()).collect();
    assert_eq!((checked.code, statuses), (2, vec!["ok".to_owned(), "error".to_owned()]));
}

#[test]
fn a_study_says_whether_a_value_is_a_level_or_a_difference() {
    let sandbox = Sandbox::new();
    for (study, kind) in
        [("sweep duel.toml --vary range=close", "level"), ("compare duel.toml --change range=long", "difference")]
    {
        let printed = rows(&sandbox.ok(&format!("{study} --trials 50 --format csv")).stdout);
        assert!(!printed.is_empty() && printed.iter().all(|row| row["value_kind"] == kind), "{study}");
    }
}

#[test]
fn every_format_opens_with_the_same_answer() {
    let (sandbox, study) = (Sandbox::new(), "compare duel.toml --change range=long --trials 200 --html");
    let json: serde_json::Value = serde_json::from_str(&sandbox.ok(&format!("{study} --format json")).stdout).unwrap();
    let [terminal, markdown] = ["table", "markdown"].map(|it| sandbox.ok(&format!("{study} --format {it}")).stdout);
    for shown in [terminal, markdown, sandbox.read("results/duel/report.html")] {
        assert!(shown.contains(json["answer"].as_str().unwrap()), "{shown}");
    }
}
