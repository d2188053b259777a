//! Every metric of a chain describes the whole run, unless it names a sortie.

use crate::batch::assert_says;
use crate::run::number;
use crate::support::{Row, Sandbox};

/// The party sorts after its first enemy and before its second, so the sorties number their sides differently.
const CHAIN: &str = r#"
trials = 500
range = "close"
repairs = { system_strain = true }
policies.shoot.script = ["attack"]
ships.gold = { side = "rebels", class = "y-wing", pilot = "ace", policy = "shoot", count = 2 }
ships.tie = { side = "empire", class = "tie-ln", pilot = "tie-pilot", policy = "shoot" }

[then]
range = "close"
policies.shoot.script = ["attack"]
ships.gold = { side = "rebels", class = "y-wing", pilot = "ace", policy = "shoot", count = 2 }
ships.raider = { side = "syndicate", class = "z-95", pilot = "veteran", policy = "shoot", count = 2 }

[then.then]
range = "close"
policies.shoot.script = ["attack"]
ships.gold = { side = "rebels", class = "y-wing", pilot = "ace", policy = "shoot", count = 2 }
ships.hunter = { side = "empire", class = "tie-ln", pilot = "tie-pilot", policy = "shoot", count = 3 }
"#;

fn chain() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("it.toml", CHAIN);
    sandbox
}

#[test]
fn each_runs_figures_add_up_over_its_sorties() {
    let sandbox = chain();
    sandbox.ok("run it.toml --fights fights.csv");
    let runs = sandbox.csv("fights.csv");
    for run in &runs {
        let value = |column: &str| run[column].parse().unwrap_or(0.0);
        let sum = |metric: &str| (1..=3).map(|it| value(&format!("fight.sortie_{it}_{metric}"))).sum::<f64>();
        assert_eq!(value("rebels.win"), value("fight.all_sorties_won"), "{run:?}");
        assert_eq!(["rebels.win", "empire.win", "fight.draw", "fight.timeout"].map(value).iter().sum::<f64>(), 1.0);
        assert_eq!((value("fight.rounds"), value("rebels.ships_lost")), (sum("rounds"), sum("ships_lost")), "{run:?}");
        assert_eq!(value("rebels.ships_lost"), 2.0 * value("gold.lost"), "{run:?}");
        assert_eq!(value("rebels.any_lost") == 1.0, value("rebels.first_loss_round") > 0.0, "{run:?}");
        if value("rebels.win") == 1.0 {
            assert_eq!(value("empire.ships_lost"), 6.0, "{run:?}");
        }
        if value("rebels.any_lost") == 0.0 {
            assert!(value("gold.rounds_survived") == value("fight.rounds") && value("gold.hits") >= 1.5, "{run:?}");
        }
    }
    let count = |holds: fn(&Row) -> bool| runs.iter().filter(|run| holds(run)).count();
    assert!(count(|it| it["fight.sortie_2_win"] == "0") > 0 && count(|it| it["rebels.any_lost"] == "0") > 0);

    let summary = sandbox.csv("results/it/summary.csv");
    let of_gold = |file: &str| {
        Vec::from_iter(sandbox.csv(&format!("results/it/{file}")).into_iter().filter(|it| it["subject"] == "gold"))
    };
    let mean = |metric: &str| number(of_gold("summary.csv").iter().find(|it| it["metric"] == metric).unwrap(), "value");
    for row in summary.iter().filter(|it| it["metric"] != "hull_trauma_if_survived" && !it["value"].is_empty()) {
        let column = format!("{}.{}", row["subject"], row["metric"]);
        let values: Vec<f64> = runs.iter().filter_map(|run| run[&column].parse().ok()).collect();
        assert!((values.iter().sum::<f64>() / values.len() as f64 - number(row, "value")).abs() < 1e-5, "{column}");
    }
    for (file, column, metric) in [
        ("weapons.csv", "shots", "attacks"),
        ("weapons.csv", "damage", "damage_dealt"),
        ("strain.csv", "system_strain", "system_strain"),
        ("rounds.csv", "survived", "survived"),
        ("rounds.csv", "hull_trauma", "hull_trauma"),
    ] {
        let mut values = of_gold(file).into_iter().map(|row| number(&row, column));
        let whole = if file == "rounds.csv" { values.next_back().unwrap() } else { values.sum() };
        assert!((whole - mean(metric)).abs() < 1e-5, "{file}: {whole} for {metric}");
    }
    let survival: Vec<f64> = of_gold("rounds.csv").iter().map(|row| number(row, "survived")).collect();
    assert!(survival.is_sorted_by(|earlier, later| earlier >= later), "{survival:?}");
}

#[test]
fn a_change_to_the_last_sortie_shows_in_every_command() {
    let (sandbox, doom) = (chain(), "then.then.ships.hunter.count=30");
    for command in ["run it.toml --set", "sweep it.toml --vary"] {
        let ran = sandbox.run(&format!("{command} {doom} --set expect=rebels.win>10%"));
        assert_says(&ran, 1, &["`rebels.win>10%` fails"]);
    }
    let compared = sandbox.ok(&format!("compare it.toml --change {doom} --metric rebels.win")).stdout;
    assert!(compared.contains("lowers") && !compared.contains("went differently"), "{compared}");
    let story = sandbox.ok(&format!("replay it.toml --set {doom} --find 'empire.win and sortie_3_reached'")).stdout;
    assert!(story.contains("Sortie 3") && story.trim_end().ends_with("a win for empire."), "{story}");
}

#[test]
fn a_later_sorties_rule_is_named_only_if_it_never_applied() {
    let sandbox = Sandbox::new();
    let rule = |name: &str, condition: &str| {
        format!("house_rules.{name} = {{ for = ['hunter'], on = 'attacks', boost = 1, if = '{condition}' }}\n")
    };
    sandbox.write("it.toml", [CHAIN, &rule("idle", "speed > 9"), &rule("busy", "speed < 9")].concat());
    let warnings = sandbox.ok("run it.toml").stderr;
    assert!(warnings.contains("`idle` never applied") && !warnings.contains("`busy`"), "{warnings}");
}
