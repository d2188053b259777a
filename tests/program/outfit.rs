//! `outfit`.

use serde_json::Value;

use crate::support::{Sandbox, rows};

const QUICK: &str = "outfit duel.toml --ship gold --scripted";

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value}"))
}

fn sets(outfitted: &Value) -> &Vec<Value> {
    outfitted["sets"].as_array().unwrap()
}

/// The win chance, and the warnings.
fn run(sandbox: &Sandbox, settings: &[String], trials: u32) -> (f64, String) {
    let mut command = sandbox.command(&format!("run duel.toml --trials {trials} --format csv"));
    let output = command.args(settings.iter().flat_map(|setting| ["--set", setting])).output().unwrap();
    let summary = rows(&String::from_utf8(output.stdout).unwrap());
    let win = summary.iter().find(|row| row["subject"] == "rebels" && row["metric"] == "win").unwrap();
    (win["value"].parse().unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn the_best_set_is_the_best_of_all_combinations() {
    // Each with its credits and hard points, on a ship of silhouette 3.
    let wares = [
        ("enhanced-carbon-durasteel-armor", 6_000, 2),
        ("high-output-ion-turbine", 5_300, 1),
        ("slab", 4_000, 1),
        ("scope", 4_500, 1),
        ("sight", 1_000, 2),
    ];
    let sandbox = Sandbox::new();
    let homebrew = "
        [attachments]
        slab = { price = 4_000, hard_points = 1, hull_trauma_threshold = 4 }
        scope = { price = 4_500, hard_points = 1, on = 'attacks', boost = 1 }
        sight = { price = 1_000, hard_points = 2, on = 'attacks', damage = 1 }";
    sandbox.write("duel.toml", sandbox.read("duel.toml") + homebrew);
    let only = wares.map(|(name, ..)| name).join(",");
    let outfitted = sandbox.json(&format!("{QUICK} --credits 10k --hard-points 3 --only {only} --trials 3000"));

    let chosen = |bits: u32| wares.iter().zip(0..).filter(move |(_, bit)| bits >> bit & 1 != 0).map(|(ware, _)| ware);
    let fits = |&bits: &u32| {
        chosen(bits).map(|it| it.1).sum::<u32>() <= 10_000 && chosen(bits).map(|it| it.2).sum::<u32>() <= 3
    };
    let win = |bits| {
        let names: Value = chosen(bits).map(|it| it.0).collect();
        run(&sandbox, &[format!("ships.gold.attachments={names}")], 3_000).0
    };
    assert_eq!(
        (0..32).filter(fits).map(win).fold(0.0, f64::max),
        sets(&outfitted)[0]["estimate"]["value"],
        "{outfitted}"
    );
}

#[test]
fn no_set_exceeds_the_credits_the_hard_points_the_xp_or_a_size_limit() {
    let sandbox = Sandbox::new();
    let outfitted = sandbox.json(&format!("{QUICK} --credits 16000 --xp 25 --trials 400 --html"));
    assert!(outfitted["budget"]["hard_points"] == 1 && sets(&outfitted).len() > 2, "{outfitted}");
    for set in sets(&outfitted) {
        for (key, most) in [("credits", 16_000.0), ("hard_points", 1.0), ("xp", 25.0)] {
            let of_items: f64 = set["items"].as_array().unwrap().iter().map(|item| number(&item["cost"][key])).sum();
            assert!(of_items <= most && number(&set["cost"][key]) <= most, "{set}");
        }
        // The loader warns of too many hard points, and of what does not suit the ship.
        let settings: Vec<String> = serde_json::from_value(set["settings"].clone()).unwrap();
        assert_eq!(run(&sandbox, &settings, 400), (number(&set["estimate"]["value"]), String::new()), "{set}");
    }
    assert!(number(&sets(&outfitted)[0]["gain"]["ci_low"]) > 0.1);
}

#[test]
fn xp_buys_ranks_at_the_prices_that_it_states() {
    let sandbox = Sandbox::new();
    let line = "outfit duel.toml --ship gold --scripted --only gunnery --set ships.gold.pilot.gunnery=2 --trials 1000";
    let best = |xp| sets(&sandbox.json(&format!("{line} --xp {xp}")))[0]["items"][0].clone();
    assert_eq!([&best(34)["item"], &best(35)["item"]], ["pilot: gunnery 2 → 3", "pilot: gunnery 2 → 4"]);
    assert!(sandbox.ok(&format!("{line} --xp 15")).stdout.replace('\n', " ").contains("5 XP times the new rank"));
}

#[test]
fn the_settings_in_the_csv_can_be_used_as_they_stand() {
    let sandbox = Sandbox::new();
    let line = format!("{QUICK} --credits 4000 --xp 15 --only gunnery,advanced-targeting-array --trials 400");
    let best = rows(&sandbox.ok(&format!("{line} --format csv")).stdout).remove(1);
    let settings: Vec<String> = best["settings"].split("; ").map(String::from).collect();
    assert_eq!((settings.len(), run(&sandbox, &settings, 400).0), (2, best["value"].parse().unwrap()));
}

#[test]
fn no_set_is_padded_with_what_does_nothing() {
    let only = "gunnery,true_aim,astrogation,leadership,computers,athletics";
    let outfitted = Sandbox::new().json(&format!("{QUICK} --xp 25 --only {only} --trials 1000"));
    let items = sets(&outfitted).iter().flat_map(|set| set["items"].as_array().unwrap());
    let mut items: Vec<_> = items.map(|item| item["item"].as_str().unwrap()).collect();
    items.sort_unstable();
    assert_eq!(items, ["pilot: gunnery 2 → 3", "pilot: true_aim 0 → 1"]);
}

#[test]
fn what_cannot_be_bought_is_refused_before_any_fight() {
    let sandbox = Sandbox::new();
    for (flags, cause) in [
        ("", "--credits"),
        ("--credits 5", "nothing that suits the ship is within the budget"),
        ("--credits 1M --only heavy-turbolaser", "unknown attachment, weapon, skill or talent for this ship"),
        ("--credits 1M --hard-points 9 --only hydraulic-control-circuits", "nothing that suits the ship"),
        ("--credits 1M --hard-points 9 --only ad-1s-shield-module,vaksai-package", "nothing that suits the ship"),
        ("--credits 1M --hard-points 9 --only paramilitary-light-freighter", "unknown attachment"),
        ("--xp 20 --without gunery", "did you mean `gunnery`"),
    ] {
        let ran = sandbox.run(&format!("{QUICK} {flags} --trials 1e12"));
        assert!(ran.code == 2 && ran.stderr.contains(cause), "{flags}\n{ran:?}");
    }
}
