//! `balance`, `tune` with several paths, and `weights` on a class.

use serde_json::Value;

use crate::support::{Sandbox, rows};

const UGLY: &str = include_str!("../../scenarios/classes/ugly.toml");
const QUICK: &str = "--against x-wing,z-95 --trials 400";
/// Leaves the Y-wing's hull and armor.
const ALL_BUT_TWO: &str = "--keep strain,speed,handling,defense,weapons";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("ugly.toml", UGLY);
    sandbox
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value}"))
}

fn list(value: &Value) -> &Vec<Value> {
    value.as_array().unwrap_or_else(|| panic!("{value}"))
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn the_class_that_is_written_rates_as_the_first_way_says_and_keeps_what_is_kept() {
    let sandbox = sandbox();
    let line = format!("balance ugly.toml --like y-wing --keep speed,weapons.laser {QUICK} --to even.toml --html");
    let balanced = sandbox.json(&line);
    let ways = list(&balanced["ships"][0]["ways"]);
    assert!(balanced["ships"][0]["reach"] == "met" && ways.len() > 1, "{balanced}");
    for way in ways {
        assert!(
            (number(&way["estimate"]["value"]) - number(&balanced["goal"])).abs() <= number(&balanced["tolerance"]),
            "{way}"
        );
        assert!(!["speed", "laser"].iter().any(|kept| way["changes"].to_string().contains(kept)), "{way}");
    }
    let rated = sandbox.json(&format!("rate even.toml {QUICK}"));
    assert_eq!(rated["ships"][0]["rating"], ways[0]["estimate"]);

    // Its own file is replaced, until the user edits it.
    assert_eq!(sandbox.json(&format!("{line} --threads 3")), balanced);
    sandbox.write("even.toml", sandbox.read("even.toml") + "# Mine now.\n");
    assert_eq!(sandbox.run(&line).code, 2);
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn the_edits_of_a_way_go_one_way_and_each_is_needed() {
    let sandbox = sandbox();
    let line = "balance duel.toml --ship gold --goal rebels.win=68% --keep speed,handling --trials 3000";
    let balanced = sandbox.json(&format!("{line} --to even.toml"));
    let ways = list(&balanced["ships"][0]["ways"]);
    assert!(balanced["ships"][0]["reach"] == "met" && ways.len() > 1, "{balanced}");
    for changes in ways.iter().map(|way| list(&way["changes"])) {
        for left_out in changes {
            let is_crit = left_out["path"].as_str().unwrap().ends_with("crit");
            assert_eq!(number(&left_out["to"]) < number(&left_out["from"]), is_crit, "{left_out}");
            let others = changes.iter().filter(|&it| it != left_out);
            let flags: String =
                others.map(|it| format!(" --set {}={}", it["path"].as_str().unwrap(), it["to"])).collect();
            let run = rows(&sandbox.ok(&format!("run duel.toml --trials 3000 --format csv{flags}")).stdout);
            let win = run.iter().find(|row| row["subject"] == "rebels" && row["metric"] == "win").unwrap();
            assert!((win["value"].parse::<f64>().unwrap() - 0.68).abs() > number(&balanced["tolerance"]), "{left_out}");
        }
    }

    let run = rows(&sandbox.ok("run even.toml --trials 3000 --format csv").stdout);
    let win = run.iter().find(|row| row["subject"] == "rebels" && row["metric"] == "win").unwrap();
    assert_eq!(win["value"].parse::<f64>().unwrap(), ways[0]["estimate"]["value"]);
}

#[test]
fn a_goal_out_of_reach_is_said_to_be_with_the_nearest_found() {
    let balanced = sandbox().json(&format!("balance tie-ln --rating 3000 {ALL_BUT_TWO} {QUICK} --set range=close"));
    let ship = &balanced["ships"][0];
    assert!(ship["reach"] == "out_of_reach" && list(&ship["ways"]).len() == 1, "{ship}");
    // The most that it may add: eight steps of hull, and the thickest armor that is usual for a starfighter.
    let reached: Vec<_> = list(&ship["ways"][0]["changes"]).iter().map(|change| &change["to"]).collect();
    assert_eq!(reached, [14, 3], "{ship}");
    assert!(balanced["answer"].as_str().unwrap().contains("3000 is out of reach"));
}

#[test]
fn several_ships_are_brought_to_the_middle_one() {
    let balanced = sandbox().json(&format!("balance z-95 y-wing x-wing {ALL_BUT_TWO} {QUICK} --set range=close"));
    let [weak, middle, strong] = [0, 1, 2].map(|at| &balanced["ships"][at]);
    assert_eq!((&middle["now"]["value"], list(&middle["ways"][0]["changes"]).len()), (&balanced["goal"], 0));
    for ship in [weak, strong] {
        let gap = |estimate: &Value| (number(&estimate["value"]) - number(&balanced["goal"])).abs();
        assert!(gap(&ship["ways"][0]["estimate"]) <= gap(&ship["now"]).min(20.0), "{ship}");
    }
}

#[test]
fn tune_finds_different_encounters_that_meet_every_goal() {
    let sandbox = sandbox();
    let grid = "--vary ships.tie.class=tie-ln,z-95,tie-bomber --vary ships.tie.count=1..3 --vary ships.gold.count=1..3 \
                --vary range=close,long --trials 2000";
    let tuned = sandbox
        .json(&format!("tune duel.toml {grid} --goal rebels.win>=75% --goal rebels.any_lost<=20% --scripted --html"));
    let (found, swept) = (list(&tuned["encounters"]), sandbox.json(&format!("sweep duel.toml {grid}")));
    assert!(tuned["reach"] == "met" && found.len() == 5, "{tuned}");
    for encounter in found {
        let [win, lost] = [0, 1].map(|goal| &encounter["estimates"][goal]);
        assert!(number(&win["value"]) >= 0.75 && number(&lost["value"]) <= 0.2, "{encounter}");
        let point = list(&swept["points"]).iter().find(|point| point["setting"] == encounter["setting"]).unwrap();
        assert_eq!(&point["estimate"], win);
    }
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn experts_fly_a_search_and_threads_change_no_byte() {
    let sandbox = sandbox();
    let line = format!("balance ugly.toml --rating 1700 --against z-95 {ALL_BUT_TWO} --expert --trials 10");
    let [one, several] = [1, 4].map(|threads| sandbox.ok(&format!("{line} --threads {threads}")).stdout);
    assert!(one == several && one.contains("Experts fly"), "{one}\n{several}");
}

#[test]
fn a_classs_stats_are_weighed_in_rating_points() {
    let sandbox = sandbox();
    sandbox.ok(&format!("weights ugly.toml {QUICK} --html"));
    let weights = sandbox.csv("results/ugly/weights.csv");
    let of = |stat: &str| weights.iter().find(|row| row["stat"] == format!("classes.ugly.{stat}")).unwrap();
    assert_eq!([&of("armor")["metric"], &of("armor")["call"], &of("handling")["call"]], ["rating", "higher", "higher"]);

    let rating =
        |change| number(&sandbox.json(&format!("rate ugly.toml {QUICK} {change}"))["ships"][0]["rating"]["value"]);
    let gain = rating("--set classes.ugly.armor+=1") - rating("");
    assert!((of("armor")["value"].parse::<f64>().unwrap() - gain).abs() < 0.001, "{gain}");
}

#[test]
fn a_bad_question_is_refused_before_any_fight() {
    let sandbox = sandbox();
    for (line, cause) in [
        ("balance ugly.toml", "give `--like CLASS` or `--rating N`"),
        ("balance ugly.toml --like xwing-q", "neither a stock class nor a file"),
        ("balance ugly.toml --like starfighter", "one ship is wanted"),
        ("balance ugly.toml --rating 1500 --keep sped", "did you mean `speed`"),
        ("balance ugly.toml --rating 1500 --class pretty", "unknown class `pretty`"),
        (&format!("balance ugly.toml --rating 1500 {ALL_BUT_TWO},hull,armor"), "nothing to change"),
        ("balance ugly.toml --rating 1500 --to ugly.toml", "would replace ugly.toml"),
        ("balance duel.toml --rating 1500", "`--ship NAME --goal GOAL`"),
        ("balance duel.toml --ship silver --goal rebels.win=50%", "unknown ship `silver`"),
        ("weights duel.toml", "`--ship NAME`"),
        (
            "tune duel.toml --vary ships.tie.class=tie-ln,nonesuch --vary range=close,long --goal rebels.win=50%",
            "nonesuch",
        ),
    ] {
        let ran = sandbox.run(&format!("{line} --trials 1e12"));
        assert!(ran.code == 2 && ran.stdout.is_empty() && ran.stderr.contains(cause), "{line}\n{ran:?}");
    }
    assert!(!sandbox.path("results").exists());
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn a_field_may_be_a_kind_of_more_than_thirty_ships() {
    let rated = sandbox().json("rate ugly.toml --against starfighters --scripted --trials 4 --set range=close");
    let ship = &rated["ships"][0];
    assert!(number(&ship["of"]) > 31.0 && (1_000.0..2_000.0).contains(&number(&ship["rating"]["value"])), "{ship}");
    assert_eq!(ship["books"], Value::Null);
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn a_ship_is_placed_among_the_books_ships_and_priced_only_where_they_allow() {
    let rate = |ship: &str| sandbox().json(&format!("rate {ship} --set classes.{ship}.price=900000000 --trials 10"));
    let fighter = &rate("x-wing")["ships"][0];
    assert_eq!([&fighter["bargain"], &fighter["books"]["price_range"]], [&Value::Null; 2]);
    assert_eq!(fighter["books"]["price_fit"]["is_close"], false);

    let rated = rate("nebulon-b");
    let (ship, books) = (&rated["ships"][0], &rated["ships"][0]["books"]);
    assert_eq!(ship["bargain"], "expensive");
    let [above, below] =
        [list(&books["above"]).last(), list(&books["below"]).first()].map(|it| number(&it.unwrap()["rating"]));
    assert!((below..=above).contains(&number(&ship["rating"]["value"])), "{ship}");
    let prices = [&books["price_range"][0], &books["suggested_price"], &books["price_range"][1]].map(number);
    assert!(prices.is_sorted() && prices[0] > 10_000.0, "{books}");
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn what_is_written_is_within_20_points_of_its_target_on_a_new_seed() {
    let sandbox = sandbox();
    for (ship, like) in [("ugly.toml", "x-wing"), ("yt-1300", "yt-2400")] {
        let balanced = sandbox.json(&format!("balance {ship} --like {like} --to even.toml --force"));
        let by_trial = balanced["ships"][0]["ways"][0]["by_trial"].as_object().unwrap();
        assert!(by_trial.keys().eq(["open", "terrain", "chase"]));
        let rated = sandbox.json(&format!("rate even.toml {like} --seed 2"));
        let [one, other] = [0, 1].map(|at| number(&rated["ships"][at]["rating"]["value"]));
        assert!((one - other).abs() <= 20.0, "{one} {other}");
    }
}
