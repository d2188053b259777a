//! `rate`: what it reads, its ladder, and its flags.

use std::fs::File;

use serde_json::Value;

use crate::support::{Sandbox, project, rows};

const QUICK: &str = "--against x-wing,tie-ln --trials 100";
const HOMEBREW: &str = r#"
    [classes.brick]
    base = "y-wing"
    armor = 5
    speed = 6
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
fn a_stock_ship_meets_the_field_of_its_kind() {
    let sandbox = Sandbox::new();
    let ratings = sandbox.json("rate tie-ln at-st --trials 20");
    let rows = sandbox.csv("results/ratings/rate.csv");
    let ladder = |field: &str| {
        let own = rows.iter().filter(|row| row["metric"] == "rating" && row["ladder"] == field);
        own.map(|row| row["subject"].as_str()).collect::<Vec<_>>()
    };
    let (fighters, walkers) = (ladder("starfighters"), ladder("walkers and ground vehicles"));
    let place = |name: &str| fighters.iter().position(|&it| it == name).unwrap();
    assert!(place("x-wing") < place("z-95") && place("tie-interceptor") < place("tie-ln"), "{fighters:?}");
    assert!(walkers.len() >= 10 && walkers.contains(&"at-at") && !walkers.contains(&"x-wing"), "{walkers:?}");

    let [tie, walker] = [0, 1].map(|at| &ships(&ratings)[at]);
    assert_eq!([&tie["most_like"][0], &walker["tie_worth"]], [&"tie-interceptor".into(), &Value::Null]);
    assert!((tie["tie_worth"]["value"].as_f64().unwrap() - 1.0).abs() < 0.15, "{tie}");
}

#[test]
fn useless_turrets_count_for_nothing_and_speed_and_handling_for_much() {
    let sandbox = Sandbox::new();
    let classes = "[classes]
        copy.base = 'x-wing'
        popguns = { base = 'x-wing', weapons.pop = { damage = 1, crit = 5, turret = true, count = 4 } }
        clumsy = { base = 'x-wing', handling = -3 }
        slow = { base = 'x-wing', speed = 2 }";
    sandbox.write("ships.toml", classes);
    let ratings = sandbox.json("rate ships.toml x-wing --against z-95,y-wing,a-wing --trials 100");
    let ship = |name: &str| ships(&ratings).iter().find(|ship| ship["name"] == name).unwrap();
    let gain = |name: &str| rating(ship(name), "value") - rating(ship("x-wing"), "value");
    assert!(gain("copy") == 0.0 && gain("popguns").abs() < 15.0, "{ratings}");
    assert!(gain("clumsy") <= -25.0 && gain("slow") <= -25.0, "{ratings}");
    let traits = ship("slow")["traits"].as_array().unwrap();
    assert!(traits.contains(&"a brawler".into()) && traits.contains(&"easy to run from".into()), "{traits:?}");
}

/// A rating puts its fights together from ships that were loaded apart, and a scenario loads them together.
#[test]
fn each_matchup_is_written_as_a_scenario_that_gives_the_very_same_fights() {
    for (ship, rivals) in [("y-wing-s3", "cr90,a-wing"), ("nebulon-b", "yt-1300,cr90")] {
        let sandbox = Sandbox::new();
        let line = format!("rate {ship} --against {rivals} --set rules.difficulty=speed --seed 3 --trials 60");
        let rated = rows(&sandbox.ok(&format!("{line} --matchups fights --format csv")).stdout);
        let run = sandbox.ok("run fights --format csv");
        assert_eq!(run.stderr, "");
        let run = rows(&run.stdout);
        let bouts: Vec<_> = rated.iter().filter(|row| !row["range"].is_empty()).collect();
        assert_eq!(bouts.len(), 12);
        for bout in bouts {
            let id = format!("{ship}-vs-{}-{}-{}", bout["opponent"], bout["trial"], bout["range"]);
            let [blue, red] = ["blue", "red"].map(|side| {
                let win =
                    run.iter().find(|row| [&row["scenario"], &row["subject"], &row["metric"]] == [&id, side, "win"]);
                win.unwrap()["value"].parse::<f64>().unwrap()
            });
            assert!((bout["value"].parse::<f64>().unwrap() - (1.0 + blue - red) / 2.0).abs() < 1e-5, "{bout:?}");
        }
        sandbox.ok(&format!("replay fights/{ship}-vs-cr90-getaway-medium.toml"));
    }
}

#[test]
fn a_files_classes_are_placed_and_rated_as_they_would_be_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", HOMEBREW);
    let both = sandbox.json(&format!("rate mine.toml {QUICK}"));
    assert_eq!(names(&both), ["brick", "kite"]);
    let [brick, kite] = [0, 1].map(|at| &ships(&both)[at]);
    assert_eq!([&brick["place"], &kite["place"], &kite["of"]], [1, 3, 3]);
    assert_eq!([&brick["bargain"], &kite["bargain"]], [&Value::Null; 2]);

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
fn stock_crews_fly_unless_experts_are_asked_for_and_unused_stats_are_named() {
    let sandbox = Sandbox::new();
    let line = "rate y-wing-s3 --against tie-ln --trials 20 --set classes.y-wing-s3.weapons.ion.limited_ammo=0";
    let (scripted, experts) = (sandbox.json(line), sandbox.json(&format!("{line} --expert")));
    assert_eq!([&scripted["play"], &experts["play"], &ships(&experts)[0]["policy"]], ["script", "expert", "expert"]);
    assert_eq!(ships(&scripted)[0]["crew"], "pilot, gunner");

    // A script fires no weapon that is empty.
    let unused = ships(&scripted)[0]["unused"].as_array().unwrap();
    let is_unused = |stat: &str| unused.contains(&stat.into());
    assert!(is_unused("ion") && !is_unused("ion crit") && !is_unused("laser") && !is_unused("handling"), "{unused:?}");
}

/// `TRYCMD=overwrite` writes it anew. The program must then be built again, since it holds a copy.
#[test]
#[ignore = "long; .ci/run runs it"]
fn the_shipped_ladder_is_current_and_good_to_15_points() {
    let sandbox = Sandbox::new();
    sandbox.ok("ladder --html --quiet");
    if std::env::var("TRYCMD").is_ok_and(|mode| mode == "overwrite") {
        std::fs::remove_dir_all(project("results/ladder")).unwrap();
        std::fs::create_dir(project("results/ladder")).unwrap();
        for entry in std::fs::read_dir(sandbox.path("results/ladder")).unwrap().map(Result::unwrap) {
            std::fs::copy(entry.path(), project("results/ladder").join(entry.file_name())).unwrap();
        }
    }
    let fresh = sandbox.read("results/ladder/ladder.csv");
    let shipped = std::fs::read_to_string(project("results/ladder/ladder.csv")).unwrap();
    let stale = fresh.lines().find(|line| !shipped.contains(line));
    assert!(fresh == shipped, "`dogfight ladder --html` renews it: {stale:?}");
    for row in rows(&fresh) {
        let [value, high] = ["value", "ci_high"].map(|column| row[column].parse::<f64>().unwrap());
        assert!(high - value <= 15.0, "{row:?}");
    }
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
        ships(&sandbox.json(&format!("rate y-wing --against x-wing,a-wing --expert --trials 30 --seed {seed}")))[0]
            .clone()
    };
    let ratings: Vec<_> = (1..=20).map(rate).collect();
    let mean = ratings.iter().map(|it| rating(it, "value")).sum::<f64>() / 20.0;
    let covering = ratings.iter().filter(|it| (rating(it, "ci_low")..rating(it, "ci_high")).contains(&mean)).count();
    assert!(covering >= 17, "{covering} of 20");
}
