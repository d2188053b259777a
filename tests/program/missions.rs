//! Missions and chains of sorties, through the commands and the expert.

use crate::support::Sandbox;

/// A dogfight, and then a bunker that only the X-wing's one torpedo is likely to harm.
const CHAIN: &str = r#"
range = "short"
max_rounds = 12
ships.red = { side = "rebels", class = "x-wing", pilot = "ace", weapons.torpedo.limited_ammo = 1 }
ships.tie = { side = "empire", class = "tie-ln", pilot = "tie-pilot", count = 2 }

[then]
range = "short"
max_rounds = 6
sides.rebels.wins_if = "bunker.hull_trauma > 0"
sides.empire.goal = "survive"
ships.red = { side = "rebels", class = "x-wing", pilot = "ace", weapons.torpedo.limited_ammo = 1 }
ships.bunker = { side = "empire", class = "yt-1300", speed = 0, armor = 13, weapons = { dorsal = false, ventral = false } }
"#;

/// The task can only be worked on near the relay, where no stock policy goes while a TIE is in range.
const RELAY: &str = r#"
range = "long"
max_rounds = 8
sides.rebels.wins_if = "tasks.download.done"
sides.empire.goal = "survive"
ships.courier = { side = "rebels", class = "hwk-290", pilot = "veteran" }
ships.relay = { side = "empire", silhouette = 6, speed = 0, armor = 9, hull_trauma_threshold = 99, system_strain_threshold = 99 }
ships.tie = { side = "empire", class = "tie-ln", pilot = "tie-pilot", start.range = "medium" }

[tasks.download]
by = "courier"
skill = "computers"
difficulty = 1
successes = 3
allowed_if = "courier.range_to.relay <= short"
"#;

fn with(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("it.toml", text);
    sandbox
}

/// Runs the scenario, and gives one figure of its summary.
fn figure(sandbox: &Sandbox, arguments: &str, subject: &str, metric: &str) -> f64 {
    sandbox.ok(&format!("run {arguments} --trials 1000 --quiet --out results"));
    let id = arguments.split('.').next().unwrap();
    let mut summary = sandbox.csv(&format!("results/{id}/summary.csv")).into_iter();
    summary.find(|row| row["subject"] == subject && row["metric"] == metric).unwrap()["value"].parse().unwrap()
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn an_expert_saves_its_torpedo_only_if_the_next_sortie_needs_it() {
    let sandbox = with(CHAIN);
    let run = |flags: &str| {
        let won = figure(&sandbox, &format!("it.toml {flags}"), "fight", "all_sorties_won");
        let tactics = sandbox.csv("results/it/tactics.csv").into_iter();
        let fired = tactics.filter(|row| row["text"] == "expert: attack torpedo" && row["outcome"] == "ran");
        (won, fired.map(|row| row["count"].parse::<u32>().unwrap()).sum::<u32>())
    };
    let (scripted, saving, restocked) =
        (run("--scripted"), run("--expert rebels"), run("--expert rebels --set repairs.ammo=true"));
    assert!(scripted.0 < 0.25 && saving.0 > 0.7, "{scripted:?} {saving:?}");
    assert!(saving.1 < 100 && restocked.1 > 600, "{saving:?} {restocked:?}");
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn the_stock_crew_an_expert_and_an_optimized_policy_go_where_a_task_can_be_done() {
    let sandbox = with(RELAY);
    let win = |arguments| figure(&sandbox, arguments, "rebels", "win");
    assert!(win("it.toml") > 0.4);
    assert!(win("it.toml --expert rebels") > 0.7);
    sandbox.ok("optimize it.toml --ship courier --trials 2000 --to found.toml");
    assert!(win("found.toml --scripted") > 0.4);
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn optimize_and_advise_go_by_the_whole_chain() {
    let sandbox = with(CHAIN);
    sandbox.ok("optimize it.toml --ship red --trials 2000 --to found.toml");
    assert!(figure(&sandbox, "found.toml --scripted", "fight", "all_sorties_won") > 0.6);
    let advice = sandbox.ok("advise it.toml --trials 500").stdout;
    assert!(advice.contains("the chance to win every sortie") && advice.contains("For rebels"), "{advice}");
}

#[test]
fn a_chain_is_told_and_summed_up_as_a_whole() {
    let sandbox = with(CHAIN);
    let won = figure(&sandbox, "it.toml --scripted", "fight", "all_sorties_won");
    let printed = sandbox.ok("run it.toml --scripted --trials 1000 --html").stdout;
    assert!(printed.contains("Both sorties are won by rebels") && printed.contains("Sortie 2 follows with no repairs"));
    assert!(sandbox.files("results/it").values().any(|page| page.contains(">Sortie 2 follows with no repairs")));
    let overview = sandbox.ok("run it.toml duel.toml --scripted --trials 1000").stdout;
    assert!(overview.contains(&format!("{:.1}%", 100.0 * won)), "{overview}");
    let story = sandbox.ok("replay it.toml --find all_sorties_won").stdout;
    assert!(story.contains("red flies on from the last sortie") && story.contains("rebels wins if bunker"), "{story}");
}

#[test]
fn a_ship_flies_on_with_the_crew_that_the_next_sortie_leaves_unsaid() {
    let sandbox = Sandbox::new();
    let ours = "[ships.ours]\nside = 'a'\nclass = 'yt-1300'\npilot = 'ace'";
    let foe = "side = 'b'\nclass = 'tie-ln'\npilot = 'tie-pilot'";
    sandbox.write("first.toml", format!("then = 'next.toml'\n{ours}\ncrew.top.character = 'ace'\n[ships.foe]\n{foe}"));
    sandbox.write("next.toml", format!("{ours}\n[ships.more]\n{foe}"));
    let text = sandbox.ok("replay first.toml").stdout;
    assert_eq!(text.matches("ours's top, Cool").count(), 2, "{text}");
}
