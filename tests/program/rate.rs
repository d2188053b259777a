//! `rate`: what it reads, its ladder, and its flags.

use std::fs::File;

use serde_json::Value;

use crate::support::Sandbox;

const QUICK: &str = "--against x-wing,tie-ln --trials 300 --scripted";
const HOMEBREW: &str = r#"
    [classes.brick]
    base = "y-wing"
    armor = 5
    price = 20_000

    [classes.kite]
    base = "tie-ln"
    hull_trauma_threshold = 2
    price = 900_000
"#;
const STAT_BLOCK: &str = "Shrike
Silhouette 3 Speed 4 Handling +1 Defense 1/-/-/1 Armor 3 Hull Trauma 11 System Strain 9
Weapons:
Forward laser cannons (Fire Arc Forward; Damage 6; Critical 3; Range [Close]; Linked 1)
";

fn ships(ratings: &Value) -> &Vec<Value> {
    ratings["ships"].as_array().unwrap()
}

fn names(ratings: &Value) -> Vec<&str> {
    ships(ratings).iter().map(|ship| ship["name"].as_str().unwrap()).collect()
}

fn flag<'s>(ship: &'s Value, name: &str) -> Option<&'s Value> {
    ship["flags"].as_array().unwrap().iter().find(|flag| flag["flag"] == name)
}

#[test]
fn a_stock_ship_meets_the_armed_ships_of_its_size() {
    let sandbox = Sandbox::new();
    let ratings = sandbox.json("rate tie-ln --trials 300 --scripted");
    let rows = sandbox.csv("results/tie-ln/rate.csv");
    let ladder: Vec<_> = rows.iter().filter(|row| row["metric"] == "rating").collect();
    let place = |name: &str| ladder.iter().position(|row| row["subject"] == name);
    assert!(place("x-wing").unwrap() < place("z-95").unwrap() && place("z-95") < place("tie-ln"));
    assert_eq!([place("yt-1300"), place("hwk-290")], [None, None]);
    let mean = ladder.iter().map(|row| row["value"].parse::<f64>().unwrap()).sum::<f64>() / ladder.len() as f64;
    assert!((mean - 1_500.0).abs() < 1e-3);

    let tie = &ships(&ratings)[0];
    assert_eq!([&tie["most_like"][0], &tie["best_matchup"]], ["tie-interceptor"; 2]);
    assert!((tie["tie_worth"]["value"].as_f64().unwrap() - 1.0).abs() < 0.15, "{tie}");
}

#[test]
fn a_copy_of_a_stock_ship_rates_as_that_ship_does() {
    let sandbox = Sandbox::new();
    sandbox.write("copy.toml", "classes.copy.base = 'z-95'");
    let ratings = sandbox.json("rate copy.toml z-95 --against z-95,x-wing,a-wing --trials 3000 --scripted");
    let [one, other] =
        [0, 1].map(|at| ["value", "std_error"].map(|key| ships(&ratings)[at]["rating"][key].as_f64().unwrap()));
    assert!((one[0] - other[0]).abs() < 3.0 * (one[1] + other[1]), "{one:?} {other:?}");
}

#[test]
fn a_files_classes_are_placed_priced_and_rated_as_they_would_be_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", HOMEBREW);
    let both = sandbox.json(&format!("rate mine.toml {QUICK}"));
    assert_eq!(names(&both), ["brick", "kite"]);
    let [brick, kite] = [0, 1].map(|at| &ships(&both)[at]);
    assert_eq!([&brick["place"], &kite["place"], &kite["of"]], [1, 3, 3]);
    assert_eq!([&brick["bargain"], &kite["bargain"]], ["cheap", "expensive"]);

    sandbox.write("kite.toml", &HOMEBREW[HOMEBREW.find("[classes.kite]").unwrap()..]);
    assert_eq!(&ships(&sandbox.json(&format!("rate kite.toml {QUICK}")))[0], kite);
    let duel = sandbox.json("rate z-95 --against kite.toml --trials 100");
    assert_eq!(ships(&duel)[0]["best_matchup"], "kite");
}

#[test]
fn a_folder_may_mix_formats_and_one_bad_file_stops_no_other() {
    let sandbox = Sandbox::new();
    sandbox.write("fleet/mine.toml", HOMEBREW);
    sandbox.write("fleet/notes.txt", "Ask about the paint job.");
    assert_eq!(names(&sandbox.json(&format!("rate fleet {QUICK}"))), ["brick", "kite"]);

    sandbox.write("fleet/forum/shrike.txt", STAT_BLOCK);
    sandbox.write("fleet/broken.toml", "classes.wreck.armour_plate = 3");
    let ran = sandbox.run(&format!("rate fleet {QUICK} --format json"));
    assert!(ran.code == 2 && ran.stderr.contains("broken.toml"), "{ran:?}");
    assert_eq!(names(&serde_json::from_str(&ran.stdout).unwrap()), ["brick", "shrike", "kite"]);
}

#[test]
fn a_stat_block_rates_alike_pasted_piped_or_imported() {
    let sandbox = Sandbox::new();
    sandbox.write("post.txt", STAT_BLOCK);
    sandbox.ok("import post.txt --to imported.toml");
    let imported = sandbox.json(&format!("rate imported.toml {QUICK}"));
    assert_eq!(names(&imported), ["shrike"]);
    assert_eq!(ships(&sandbox.json(&format!("rate post.txt {QUICK}"))), ships(&imported));

    let mut piped = sandbox.command(&format!("rate - {QUICK} --format json"));
    let piped = piped.stdin(File::open(sandbox.path("post.txt")).unwrap()).output().unwrap();
    assert_eq!(ships(&serde_json::from_slice(&piped.stdout).unwrap()), ships(&imported));
    assert!(sandbox.path("results/shrike/rate.csv").exists());
}

#[test]
fn a_ship_that_nothing_hurts_or_that_gives_nothing_up_is_flagged() {
    let sandbox = Sandbox::new();
    let rate = |changes: &str| sandbox.json(&format!("rate x-wing {changes} {QUICK}"));
    let fortress = rate("--set classes.x-wing.armor=20 --set classes.x-wing.speed=1");
    assert_eq!(names(&fortress), ["x-wing (yours)"]);
    assert!(flag(&ships(&fortress)[0], "invulnerable").is_some() && flag(&ships(&fortress)[0], "outclasses").is_none());
    assert!(fortress["answer"].as_str().unwrap().contains("Nothing in the field can hurt it."));

    let faster = rate("--set classes.x-wing.speed=6");
    assert_eq!(flag(&ships(&faster)[0], "outclasses").unwrap()["ships"], Value::from(["x-wing"]));
    assert!(flag(&ships(&faster)[0], "invulnerable").is_none());
    assert_eq!(ships(&rate(""))[0]["flags"], Value::from([0; 0]));
}

#[test]
fn an_entrant_with_no_opponent_does_not_stop_the_others() {
    let sandbox = Sandbox::new();
    let ran = sandbox.ok("rate y-wing x-wing tie-ln --against x-wing --trials 20 --format json");
    assert!(ran.stderr.contains("warning: `x-wing` has no opponent"), "{}", ran.stderr);
    let json: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    let mut rated: Vec<_> = json["ships"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect();
    rated.sort_unstable();
    assert_eq!(rated, ["tie-ln", "y-wing"]);
}

fn rating(ship: &Value, key: &str) -> f64 {
    ship["rating"][key].as_f64().unwrap()
}

#[test]
fn experts_fly_by_default_and_each_ships_crew_and_unused_stats_are_named() {
    let sandbox = Sandbox::new();
    let line = "rate y-wing-s3 --against tie-ln --trials 100 --set classes.y-wing-s3.weapons.ion.limited_ammo=0";
    let ratings = sandbox.json(line);
    let ship = &ships(&ratings)[0];
    assert_eq!([&ratings["play"], &ship["policy"], &ship["crew"]], ["expert", "expert", "pilot, 1 gunner"]);

    // Nobody rolls Piloting in open space, and a script fires no weapon that is empty.
    let scripted = sandbox.json(&format!("{line} --scripted"));
    let unused = ships(&scripted)[0]["unused"].as_array().unwrap();
    let is_unused = |stat: &str| unused.contains(&stat.into());
    assert!(is_unused("handling") && is_unused("ion") && !is_unused("ion crit") && !is_unused("laser"), "{unused:?}");
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn a_crippled_x_wing_rates_below_the_real_one() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "ships.toml",
        "classes.crippled = { base = 'x-wing', speed = 2, handling = -3 }\nclasses.real.base = 'x-wing'",
    );
    let ratings = sandbox.json("rate ships.toml");
    assert_eq!(names(&ratings), ["real", "crippled"], "{}", ratings["answer"]);
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn auto_fire_is_worth_something_to_an_ace() {
    let sandbox = Sandbox::new();
    let auto = "classes.auto = { base = 'tie-ln', weapons.laser = { linked = 0, auto_fire = true } }";
    sandbox.write("ships.toml", format!("{auto}\nclasses.plain = {{ base = 'tie-ln', weapons.laser.linked = 0 }}"));
    let ratings = sandbox.json("rate ships.toml --crew ace");
    assert_eq!(names(&ratings), ["auto", "plain"]);
    assert!(rating(&ships(&ratings)[0], "ci_low") > rating(&ships(&ratings)[1], "ci_high"), "{}", ratings["answer"]);
}

/// If the intervals are honest, a rating's spread over seeds is no more than its standard error says.
#[test]
#[ignore = "long; .ci/run runs it"]
fn a_ratings_interval_allows_for_the_luck_of_practice() {
    let sandbox = Sandbox::new();
    let rate = |seed| {
        ships(&sandbox.json(&format!("rate y-wing --against x-wing,a-wing --trials 1000 --seed {seed}")))[0].clone()
    };
    let ratings: Vec<_> = (1..=20).map(rate).collect();
    let mean = ratings.iter().map(|it| rating(it, "value")).sum::<f64>() / 20.0;
    let covering = ratings.iter().filter(|it| (rating(it, "ci_low")..rating(it, "ci_high")).contains(&mean)).count();
    assert!(covering >= 17, "{covering} of 20");
}
