//! The answers that say how much play matters.

use crate::support::{Row, STOCK_HEADLINE, Sandbox, rows};

fn value(rows: &[Row], subject: &str, metric: &str) -> f64 {
    rows.iter().find(|row| row["subject"] == subject && row["metric"] == metric).unwrap()["value"].parse().unwrap()
}

#[test]
fn a_run_gives_one_answer_and_points_to_advise() {
    let text = Sandbox::new().ok("run duel.toml --trials 500").stdout;
    assert!(
        text.matches("Wins:").count() == 1 && text.contains("`dogfight advise`") && !text.contains("about"),
        "{text}"
    );
}

#[test]
fn scripted_means_that_nobody_is_an_expert() {
    let sandbox = Sandbox::new();
    sandbox.write("plain.toml", STOCK_HEADLINE);
    let win = |flags: &str| {
        value(&rows(&sandbox.ok(&format!("run plain.toml --trials 500 --format csv {flags}")).stdout), "rebels", "win")
    };
    for expert in ["play=expert", "sides.rebels.play=expert", "ships.gold.policy=expert"] {
        assert_eq!(win(&format!("--set {expert} --scripted")), win(""), "{expert}");
    }
}

#[test]
fn a_second_goal_does_not_change_who_flies() {
    let tune = "tune duel.toml --vary ships.tie.count=1..3 --goal rebels.win>=50% --goal rounds<=30 --trials 200";
    assert!(Sandbox::new().ok(tune).stdout.contains("The crews follow their scripts"));
}

#[test]
fn an_objective_that_the_crews_cannot_read_gets_no_difficulty() {
    let sandbox = Sandbox::new();
    sandbox.write("odd.toml", format!("sides.rebels.wins_if = 'gold.speed == 2'\n{STOCK_HEADLINE}"));
    let text = sandbox.ok("run odd.toml --trials 200").stdout;
    assert!(
        text.contains("cannot tell how to play for `gold.speed == 2`") && !text.contains("this fight is"),
        "{text}"
    );
    let text = sandbox.ok("sweep odd.toml --trials 200 --vary ships.gold.armor=3,4").stdout;
    assert!(text.contains("cannot tell how to play for") && !text.contains("deadly"), "{text}");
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
fn a_study_of_scripts_points_to_advise() {
    let text = Sandbox::new().ok("compare duel.toml --change ships.gold.armor=4 --trials 200").stdout;
    assert!(text.contains("dogfight advise"), "{text}");
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn the_briefing_finds_the_y_wings_torpedoes_and_what_they_are_worth() {
    let sandbox = Sandbox::new();
    sandbox.ok("advise duel.toml --trials 4000 --html");
    let rows = sandbox.csv("results/duel/advise.csv");
    let number = |row: &Row, column: &str| row[column].parse::<f64>().unwrap();
    let wins: Vec<_> = rows.iter().filter(|row| row["kind"] == "play").map(|row| number(row, "value")).collect();
    assert!(wins[1] > wins[0] + 0.2 && wins[2] < wins[0] && wins[3] < wins[1], "{wins:?}");
    let find = |kind: &str, habit: &str| rows.iter().find(|row| row["kind"] == kind && row["habit"] == habit).unwrap();
    assert!(number(find("habit", "attack torpedo"), "per_turn") > 0.3);
    let tips: Vec<_> = rows.iter().filter(|row| row["kind"] == "tip" && row["ship"] == "gold").collect();
    let torpedo = tips.iter().find(|row| row["habit"].contains("fire the torpedo")).unwrap();
    assert!(tips.len() <= 3 && number(torpedo, "value") > 0.1, "{tips:?}");
    assert!(tips.iter().all(|row| number(row, "ci_low") > 0.0), "{tips:?}");
    let page = sandbox.read("results/duel/report.html");
    assert!(page.contains("fire the torpedo") && page.contains("For the GM") && !page.contains("times a turn"));
    assert!(sandbox.run("advise duel.toml --side rebles").stderr.contains("rebels"));
}

#[test]
fn the_summary_says_what_collisions_took() {
    let sandbox = Sandbox::new();
    let rocks = sandbox.ok("run duel.toml --trials 500 --set terrain=extreme").stdout;
    assert!(rocks.contains("Ships lost to collisions, and not to gunfire: ") && rocks.contains("% of tie"), "{rocks}");
    assert!(!sandbox.ok("run duel.toml --trials 500").stdout.contains("collisions"));
}
