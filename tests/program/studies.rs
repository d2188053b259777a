//! `sweep`, `compare`, `tune`, `weights` and `optimize`, and what they share with `rate`.

use serde_json::Value;

use crate::batch::assert_says;
use crate::support::{HEADLINE, Row, Sandbox, rows};

fn figure(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

fn row_where<'r>(rows: &'r [Row], column: &str, value: &str) -> &'r Row {
    rows.iter().find(|row| row[column] == value).unwrap_or_else(|| panic!("no row has {column} {value}"))
}

fn win(rows: &[Row]) -> &Row {
    rows.iter().find(|row| row["subject"] == "rebels" && row["metric"] == "win").unwrap()
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn threads_change_no_byte_of_any_study() {
    let sandbox = Sandbox::new();
    for (line, columns) in [
        ("sweep duel.toml --vary ships.tie.count=1..3 --vary range=close,long --trials 9000", "ships.tie.count,range"),
        ("compare duel.toml --change ships.gold.armor=4 --precision 0.5%", "a,b,call"),
        ("tune duel.toml --vary ships.tie.count=1..4 --goal 'rounds = 3' --trials 9000", "ships.tie.count,role,goal"),
        (
            "weights duel.toml --ship gold --trials 1000",
            "stat,kind,from,to,call,hull_points,hull_points_low,hull_points_high",
        ),
        (
            "rate y-wing --against z-95,a-wing --trials 200",
            "ladder,place,policy,price,opponent,range,crew,character,trial,scale",
        ),
        ("optimize duel.toml --ship gold --trials 300", "policy,role,gain,gain_low,gain_high"),
    ] {
        let command = line.split(' ').next().unwrap();
        let [one, several] = [1, 5].map(|threads| {
            let out = format!("{command}-{threads}");
            let printed = sandbox.ok(&format!("{line} --threads {threads} --out {out}")).stdout;
            (printed.replace(&out, ""), sandbox.files(&out))
        });
        assert_eq!(one, several, "{line}");
        let (_, csv) = one.1.iter().find(|(path, _)| path.ends_with(format!("{command}.csv"))).unwrap();
        let header = format!("scenario,subject,metric,value,std_error,ci_low,ci_high,trials,{columns},value_kind");
        assert_eq!(csv.lines().next().unwrap(), header);
    }
}

/// With so many trials, a command that began to fight would never end.
#[test]
fn a_bad_question_is_refused_before_any_fight() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        ("sweep duel.toml --vary ships.tie.cuont=1..3", "unknown key `cuont`"),
        ("sweep duel.toml --vary ships.silver.armor=1..3", "silver"),
        ("sweep duel.toml --vary ships.tie.count=6..1", "the range `6..1` is empty"),
        ("sweep duel.toml --vary ships.tie.count=499..501", "must be from 1 to 500"),
        (
            "sweep duel.toml --vary ships.tie.count=1..40 --vary ships.gold.armor=1..40",
            "1600 settings, and the most is 1000",
        ),
        ("sweep duel.toml --vary range=close --vary Range=long", "varied twice"),
        ("sweep duel.toml", "nothing to sweep"),
        ("compare duel.toml --change ships.gold.armour_plate=4", "unknown key `armour_plate`"),
        ("compare duel.toml duel.toml --metric gold.fun", "fun"),
        ("tune duel.toml --vary ships.tie.cuont=1..3 --goal 'rebels.win = 75%'", "unknown key `cuont`"),
        ("tune duel.toml --vary ships.tie.count=3..1 --goal 'rebels.win = 75%'", "is empty"),
        ("tune duel.toml --vary seed=1..5000 --goal 'rebels.win = 75%'", "more than 1000 values"),
        ("tune duel.toml --vary ships.tie.count=1..3 --goal 'rebels.win = 75'", "write `75%`"),
        ("tune duel.toml --vary ships.tie.count=1..3 --goal 75%", "as in `rebels.win = 75%`"),
        ("weights duel.toml --ship silver", "unknown ship `silver`"),
        ("optimize duel.toml --ship gold --seat r2", "unknown crew member `r2`"),
        ("optimize duel.toml --ship gold --to duel.toml", "would replace duel.toml"),
        ("rate y-wnig", "did you mean `y-wing`"),
        ("rate duel.toml", "there is no ship class in duel.toml"),
        ("rate y-wing --against y-wing", "no opponent but itself"),
        ("rate y-wing --against x-wing,missing.toml", "missing.toml"),
        ("rate y-wing --set ships.gold.armor=4", "classes.NAME.armor"),
    ] {
        let ran = sandbox.run(&format!("{line} --trials 1e12"));
        assert!(ran.code == 2 && ran.stdout.is_empty() && ran.stderr.contains(cause), "{line}\n{ran:?}");
    }
    assert!(!sandbox.path("results").exists());
    assert_eq!(sandbox.read("duel.toml"), HEADLINE);
}

#[test]
fn each_setting_of_a_sweep_is_the_run_of_that_setting() {
    let sandbox = Sandbox::new();
    sandbox.write("duel.toml", format!("{HEADLINE}\n[variants.refit]\nships.gold.armor = 4\n"));
    let swept =
        rows(&sandbox.ok("sweep duel.toml --vary rules.snap_roll=false,true --trials 2000 --format csv").stdout);
    for (variant, armor) in [("(base)", 3), ("refit", 4)] {
        let settings = format!("--set rules.snap_roll=true --set ships.gold.armor={armor}");
        let run = rows(&sandbox.ok(&format!("run duel.toml {settings} --trials 2000 --format csv")).stdout);
        let mut point = swept.clone();
        point.retain_mut(|row| {
            assert_eq!(row.remove("value_kind").unwrap(), "level");
            [row.remove("variant").unwrap(), row.remove("rules.snap_roll").unwrap()] == [variant, "true"]
        });
        assert_eq!(point, run);
    }
}

#[test]
fn a_scenario_differs_from_itself_by_exactly_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("renamed.toml", "extends = 'duel.toml'\nname = 'Another title'\nseed = 9\n");
    for other in ["duel.toml", "renamed.toml"] {
        let compared = rows(&sandbox.ok(&format!("compare duel.toml {other} --trials 3000 --format csv")).stdout);
        assert!(compared.len() > 30 && figure(win(&compared), "a") > 0.0);
        for row in &compared {
            assert_eq!(row["a"], row["b"]);
            assert_eq!(["value", "ci_low", "ci_high"].map(|column| figure(row, column)), [0.0; 3], "{row:?}");
        }
    }
}

#[test]
fn a_comparison_calls_only_what_it_can_see() {
    let sandbox = Sandbox::new();
    let compare = |change| sandbox.json(&format!("compare duel.toml --change {change} --trials 3000"));
    assert_eq!(compare("ships.gold.armor=4")["call"], "higher");
    assert_eq!(compare("ships.tie.count=3")["call"], "lower");
    let idle = compare("ships.gold.pilot.brawn=4");
    assert_eq!((&idle["call"], &idle["difference"]["value"]), (&"too close to call".into(), &0.0.into()));
    assert!(idle["answer"].as_str().unwrap().contains("No fight went differently"));
}

#[test]
fn shared_dice_cut_the_variance_of_a_difference() {
    let line = "compare duel.toml --change ships.gold.armor=4 --trials 10000 --format csv";
    let compared = rows(&Sandbox::new().ok(line).stdout);
    let [a, b, error] = ["a", "b", "std_error"].map(|column| figure(win(&compared), column));
    let unpaired = (a * (1.0 - a) + b * (1.0 - b)) / 10_000.0;
    assert!(error * error < unpaired / 3.0, "{error} against {}", unpaired.sqrt());
}

#[test]
fn tune_finds_a_lone_peak_and_measures_it_again() {
    let sandbox = Sandbox::new();
    // The pilot fights badly at 1, well at 6, and otherwise not at all.
    let policy = r#"
        [policies.moody]
        params = { mood = 1 }
        script = ["aim if params.mood == 6", "attack if params.mood == 1 or params.mood == 6"]
    "#;
    sandbox.write("duel.toml", format!("{HEADLINE}{policy}"));
    let fights = "--set ships.gold.policy=moody --trials 3000";
    let tuned = sandbox
        .json(&format!("tune duel.toml --vary policies.moody.params.mood=1..8 --goal 'rebels.win = 43%' {fights}"));
    assert_eq!((&tuned["nearest"], &tuned["reach"]), (&6.into(), &"between".into()));
    assert_eq!(tuned["crosses_after"], Value::from([5, 6]));
    let curve = sandbox.csv("results/duel/tune.csv");
    let roles: Vec<_> = curve.iter().map(|row| &row["role"]).collect();
    assert_eq!(roles, ["", "", "", "", "neighbour", "nearest", "neighbour", ""]);

    // What is reported is of a run's fights, and the choice was made on others.
    let run = |mood: usize| {
        let line = format!("run duel.toml --set policies.moody.params.mood={mood} {fights} --format csv");
        figure(win(&rows(&sandbox.ok(&line).stdout)), "value")
    };
    assert_eq!(figure(&curve[5], "value"), run(6));
    assert_ne!(figure(&curve[0], "value"), run(1));
}

#[test]
fn tune_takes_a_difficulty_and_varies_the_enemy_by_itself() {
    let sandbox = Sandbox::new();
    let tuned = sandbox.json("tune duel.toml --goal hard --set ships.gold.count=2 --trials 1000");
    let found = tuned["encounters"].as_array().unwrap();
    assert!(tuned["reach"] == "met" && found.len() >= 3, "{tuned}");
    for encounter in found {
        let setting = encounter["setting"].as_object().unwrap();
        assert!(setting.keys().eq(["ships.tie.count", "ships.tie.group_size", "ships.tie.pilot"]), "{encounter}");
        let flags: String = setting.iter().map(|(path, value)| format!(" --set {path}={value}")).collect();
        let run = sandbox.ok(&format!("run duel.toml --set ships.gold.count=2 --trials 1000{flags}"));
        assert!(run.stdout.contains("this fight is hard"), "{run:?}");
    }
    assert_says(&sandbox.run("tune duel.toml --goal modrate"), 2, &["did you mean `moderate`?"]);
}

#[test]
fn a_count_of_0_leaves_the_entry_out() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "ace.toml",
        "extends = 'duel.toml'\nships.ace = { side = 'empire', class = 'tie-ln', pilot = 'tie-ace' }",
    );
    let tuned = sandbox.ok("tune ace.toml --vary ships.ace.count=0..1 --goal hard --trials 2000 --format csv");
    let (curve, run) = (rows(&tuned.stdout), rows(&sandbox.ok("run duel.toml --trials 2000 --format csv").stdout));
    assert_eq!([&curve[0]["ships.ace.count"], &curve[0]["value"], &tuned.stderr], ["0", &win(&run)["value"], ""]);
}

#[test]
fn no_step_of_weights_passes_the_games_caps() {
    let caps = "--set ships.gold.pilot.gunnery=5 --set ships.gold.pilot.agility=6 --set ships.gold.defense.fore=4";
    let weights =
        rows(&Sandbox::new().ok(&format!("weights duel.toml --ship gold {caps} --trials 10 --format csv")).stdout);
    let has = |stat: &str| weights.iter().any(|row| row["stat"] == format!("ships.gold.{stat}"));
    assert_eq!(["pilot.gunnery", "pilot.agility", "defense.fore", "defense.aft"].map(has), [false, false, false, true]);
}

#[test]
fn tune_says_when_the_goal_is_out_of_reach() {
    let tuned =
        Sandbox::new().json("tune duel.toml --vary ships.tie.count=2..4 --goal 'rebels.win = 90%' --trials 1000");
    assert_eq!((&tuned["nearest"], &tuned["reach"]), (&2.into(), &"out_of_reach".into()));
    assert!(tuned["answer"].as_str().unwrap().starts_with("The goal of 90% is out of reach."));
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn a_stat_that_is_never_consulted_has_no_weight() {
    let sandbox = Sandbox::new();
    let weigh =
        |flags| rows(&sandbox.ok(&format!("weights duel.toml --ship gold --trials 2000 --format csv {flags}")).stdout);
    let weights = weigh("");
    let of = |stat| row_where(&weights, "stat", &format!("ships.gold.{stat}"));
    for idle in ["handling", "weapons.torpedo.damage", "pilot.astrogation"].map(of) {
        assert_eq!([&idle["call"], &idle["value"], &idle["hull_points"]], ["never consulted", "", ""]);
    }
    // A third hit kills no more TIEs than two, but the fight does read Linked.
    assert_eq!(of("weapons.laser.linked")["call"], "too close to call");
    let (hull, armor) = (of("hull_trauma_threshold"), of("armor"));
    assert_eq!([&armor["call"], &hull["hull_points"]], ["higher", "1.000000"]);
    assert!((figure(armor, "hull_points") - figure(armor, "value") / figure(hull, "value")).abs() < 1e-3);

    let among_rocks = weigh("--set terrain=dense --set ships.gold.policy=dogfighter --goal gold.damage_dealt");
    assert_ne!(row_where(&among_rocks, "stat", "ships.gold.handling")["call"], "never consulted");
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn the_optimized_policy_beats_every_stock_one_on_another_seed() {
    let sandbox = Sandbox::new();
    let optimized = sandbox.json("optimize duel.toml --ship gold --trials 5000 --to best.toml");
    let toml = optimized["toml"].as_str().unwrap();
    assert!(optimized["lines"].as_array().unwrap().len() <= 15 && toml.contains("close_in"), "{toml}");

    let catalogue: toml::Table = include_str!("../../src/scenario/catalogue/data/policies.toml").parse().unwrap();
    let stock: Vec<_> =
        catalogue["policies"].as_table().unwrap().keys().map(String::as_str).filter(|&name| name != "expert").collect();
    let policies = format!("ships.gold.policy=optimized,{}", stock.join(","));
    let swept = sandbox.json(&format!("sweep best.toml --vary {policies} --seed 77 --trials 5000"));
    let points = swept["points"].as_array().unwrap();
    assert_eq!((points.len(), &swept["baseline"]), (1 + stock.len(), &0.into()));
    for point in &points[1..] {
        assert!(point["change"]["ci_high"].as_f64().unwrap() < 0.0, "{point}");
    }

    // The file is the policy that was measured.
    let run = rows(&sandbox.ok("run best.toml --trials 5000 --format csv").stdout);
    assert_eq!(figure(win(&run), "value"), optimized["estimate"]["value"]);
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn optimize_gives_each_seat_of_a_side_a_policy_and_holds_them_against_the_expert() {
    let sandbox = Sandbox::new();
    let ship = "--set ships.gold.class=y-wing-s3 --set 'ships.gold.crew.rear={ character = \"veteran\", policy = \"engineer\" }'";
    let optimized =
        sandbox.json(&format!("optimize duel.toml {ship} --side rebels --expert rebels --trials 1000 --to best.toml"));
    let names: Vec<_> = optimized["policies"].as_array().unwrap().iter().map(|it| &it["policy"]).collect();
    assert_eq!(names, ["gold-pilot", "gold-rear"]);
    let policies = sandbox.csv("results/duel/optimize.csv");
    assert!(figure(row_where(&policies, "policy", "as written"), "gain_low") > 0.1, "{policies:?}");
    assert_eq!(figure(row_where(&policies, "role", "expert"), "value"), optimized["expert"]["value"]);
    let run = rows(&sandbox.ok("run best.toml --trials 1000 --format csv").stdout);
    assert_eq!(figure(win(&run), "value"), optimized["estimate"]["value"]);
}

#[test]
fn a_sweep_or_a_tuning_gives_no_difficulty_word_where_timeouts_decide() {
    let sandbox = Sandbox::new();
    for line in ["sweep duel.toml", "tune duel.toml --goal rebels.win=50%"] {
        let printed = sandbox.ok(&format!("{line} --vary max_rounds=1,30 --trials 1000")).stdout;
        let word =
            |rounds| printed.lines().find_map(|line| line.trim().strip_prefix(rounds)?.split_whitespace().next());
        assert_eq!([word("1 "), word("30 ")], [Some("timeouts"), Some("hard")], "{printed}");
    }
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn optimize_serves_another_goal_and_another_seat() {
    let sandbox = Sandbox::new();
    let droid = "--set 'ships.gold.crew.r2={ character = \"astromech\", role = \"engineer\", policy = \"gunner\" }'";
    let line = format!(
        "optimize duel.toml {droid} --ship gold --seat r2 --goal gold.hull_trauma --trials 2000 --to best.toml"
    );
    let optimized = sandbox.json(&line);
    assert_eq!([&optimized["crew"], &optimized["sense"]], ["r2", "min"]);
    let policies = sandbox.csv("results/duel/optimize.csv");
    assert!(figure(row_where(&policies, "policy", "gunner"), "gain_high") < 0.0, "{policies:?}");
    // A droid in the socket has neither the stick nor a gun.
    let toml = optimized["toml"].as_str().unwrap();
    assert!(!toml.contains("close_in") && !toml.contains("attack"), "{toml}");
    sandbox.ok("check best.toml");
}

#[test]
fn a_plus_sign_is_refused_and_compare_says_what_changed() {
    let sandbox = Sandbox::new();
    let compare = |change: &str| sandbox.ok(&format!("compare duel.toml --trials 10 --change {change}"));
    let added = compare("ships.gold.armor+=1 --change ships.gold.policy=evasive");
    assert!(added.stdout.contains("armor 3 → 4, ships.gold.policy standard → evasive."), "{added:?}");
    assert_eq!(added.stderr, "");
    let json = sandbox.json("compare duel.toml --trials 10 --change ships.gold.armor-=1");
    assert_eq!(json["changes"], serde_json::json!([{ "path": "ships.gold.armor", "from": 3, "to": 2 }]));

    for line in [
        "compare duel.toml --change ships.gold.armor=+1",
        "check duel.toml --set ships.gold.armor=+1",
        "replay duel.toml --set ships.gold.handling=+1",
        "rate y-wing --set classes.y-wing.armor=+1",
        "sweep duel.toml --vary ships.gold.armor=0,+1",
        "tune duel.toml --goal rebels.win=50% --vary ships.gold.armor=+1..+3",
    ] {
        assert_says(&sandbox.run(line), 2, &["not add to it", "+="]);
    }
}

#[test]
fn a_sweep_may_vary_what_is_added() {
    let sandbox = Sandbox::new();
    let [added, set] = ["+=-1..1", "=2..4"]
        .map(|it| sandbox.json(&format!("sweep duel.toml --trials 200 --vary ships.gold.armor{it}")));
    assert_eq!(added["points"][2]["setting"]["ships.gold.armor+"], 1);
    assert_eq!(added["baseline"], 1);
    assert!((0..3).all(|at| added["points"][at]["estimate"] == set["points"][at]["estimate"]));
}

/// A long sweep is fought in batches. Here the first has only routs, and the baseline and the close fights come last.
#[test]
fn a_long_sweep_gives_each_setting_the_figures_of_a_short_one() {
    let sandbox = Sandbox::new();
    let sweep =
        |values: &str| sandbox.json(&format!("sweep duel.toml --precision 2% --vary ships.gold.armor={values}"));
    let (long, short) = (sweep("40..69,3"), sweep("40,3"));
    assert_eq!((&long["baseline"], &long["trials"]), (&30.into(), &short["trials"]));
    assert!(sweep("40,41")["trials"].as_u64() < long["trials"].as_u64());
    assert_eq!([&long["points"][0], &long["points"][30]], [&short["points"][0], &short["points"][1]]);
    let rows = |swept: &serde_json::Value| {
        let rows = swept["results"].as_array().unwrap().iter();
        rows.filter(|row| [3, 40].iter().any(|&it| row["ships.gold.armor"] == it)).cloned().collect::<Vec<_>>()
    };
    assert!(!rows(&long).is_empty() && rows(&long) == rows(&short));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "long; .ci/run runs it"]
fn a_sweeps_memory_does_not_grow_with_its_settings() {
    let sandbox = Sandbox::new();
    let entry = |n| format!("ships.s{n} = {{ side = 'side{}', class = 'x-wing', pilot = 'veteran' }}\n", n % 2);
    sandbox.write("big.toml", (0..30).map(entry).collect::<String>());
    let [few, many] = [30, 150].map(|settings| {
        let line = format!("sweep big.toml --vary seed=1..{settings} --trials 1 --threads 1 --format csv");
        let mut child = sandbox.command(&line).stdout(std::process::Stdio::piped()).spawn().unwrap();
        // It has written its files by the time it prints, and then waits for the pipe to be read.
        std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0]).unwrap();
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        assert!(child.wait_with_output().unwrap().status.success());
        status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap().parse::<u64>().unwrap()
    });
    assert!(many < few * 3 / 2, "{few} kB, then {many} kB");
}
