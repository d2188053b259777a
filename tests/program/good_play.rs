//! The answers that say how much play matters.

use crate::support::{Row, Sandbox};

fn value(rows: &[Row], subject: &str, metric: &str) -> f64 {
    rows.iter().find(|row| row["subject"] == subject && row["metric"] == metric).unwrap()["value"].parse().unwrap()
}

#[test]
fn a_run_is_followed_by_an_estimate_for_good_play_unless_it_is_turned_off() {
    let sandbox = Sandbox::new();
    let printed = |flags: &str| {
        let mut run = sandbox.command(&format!("run duel.toml --trials 2000 {flags}"));
        String::from_utf8(run.env_remove("DOGFIGHT_SCRIPTED").output().unwrap().stdout).unwrap()
    };
    let text = printed("--html");
    let (_, rest) = text.split_once("With good play by rebels the win chance is about ").unwrap();
    assert!(rest.split_once('%').unwrap().0.parse::<u32>().unwrap() >= 70, "{text}");
    assert!(sandbox.read("results/duel/report.html").contains("With good play by rebels"));
    for flags in ["--scripted", "--format json"] {
        let text = printed(flags);
        assert!(text.contains("rebels") && !text.contains("good play"), "{text}");
    }
}

#[test]
fn any_lost_counts_the_fights_with_a_loss() {
    let sandbox = Sandbox::new();
    sandbox.ok("run duel.toml --trials 2000 --set 'metrics.loss=\"empire.ships_lost >= 1\"' --set 'metrics.any=\"empire.any_lost\"'");
    let rows = sandbox.csv("results/duel/summary.csv");
    assert_eq!(value(&rows, "rebels", "any_lost"), value(&rows, "gold", "lost"));
    assert_eq!(value(&rows, "empire", "any_lost"), value(&rows, "fight", "loss"));
    assert_eq!(value(&rows, "empire", "any_lost"), value(&rows, "fight", "any"));
}

#[test]
fn a_baseline_without_any_lost_still_passes() {
    let sandbox = Sandbox::new();
    sandbox.ok("run duel.toml --trials 20000");
    let summary = sandbox.read("results/duel/summary.csv");
    sandbox.write("old.csv", summary.split_inclusive('\n').filter(|row| !row.contains("any_lost")).collect::<String>());
    sandbox.ok("run duel.toml --trials 20000 --baseline old.csv --tolerance 5% --strict");
}

#[test]
fn a_fight_that_times_out_has_no_difficulty() {
    let text = Sandbox::new().ok("run duel.toml --trials 500 --set max_rounds=1").stdout;
    assert!(text.contains("Too many fights time out") && !text.contains("this fight is"), "{text}");
}

#[test]
fn a_study_of_scripts_names_the_expert() {
    let text = Sandbox::new().ok("compare duel.toml --change ships.gold.armor=4 --trials 200").stdout;
    assert!(text.contains("--expert"), "{text}");
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn advice_finds_the_y_wings_torpedoes_and_what_they_are_worth() {
    let sandbox = Sandbox::new();
    sandbox.ok("advise duel.toml --trials 4000 --html");
    let rows = sandbox.csv("results/duel/advise.csv");
    let number = |row: &Row, column: &str| row[column].parse::<f64>().unwrap();
    let wins: Vec<_> = rows.iter().filter(|row| row["kind"] == "play").map(|row| number(row, "value")).collect();
    assert!(wins[1] > wins[0] + 0.2 && wins[2] < wins[0] && wins[3] < wins[1], "{wins:?}");
    let find = |kind: &str, habit: &str| rows.iter().find(|row| row["kind"] == kind && row["habit"] == habit).unwrap();
    assert!(number(find("habit", "attack torpedo"), "per_turn") > 0.3);
    assert!(number(find("without", "torpedo"), "ci_high") < 0.0);
    assert!(sandbox.read("results/duel/report.html").contains("attack with the torpedo"));
    assert!(sandbox.run("advise duel.toml --side rebles").stderr.contains("rebels"));
}
