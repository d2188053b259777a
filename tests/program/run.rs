//! One scenario, from `init` to its result files, and the small commands around `run`.

use std::process::Stdio;

use serde_json::Value;

use crate::support::{HEADLINE, Row, Sandbox, rows};

/// Neither ship can shoot, so every fight times out untouched.
pub const STALEMATE: &str = r#"
max_rounds = 2
classes.brick = { silhouette = 3, speed = 1, armor = 1, hull_trauma_threshold = 5, system_strain_threshold = 5 }
policies.idle.script = []
ships.a = { side = "one", class = "brick", pilot = "veteran", policy = "idle" }
ships.b = { side = "two", class = "brick", pilot = "veteran", policy = "idle" }
"#;

pub fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap_or_else(|_| panic!("{column} of {row:?}"))
}

fn find<'r>(summary: &'r [Row], subject: &str, metric: &str) -> &'r Row {
    summary.iter().find(|row| row["subject"] == subject && row["metric"] == metric).unwrap()
}

#[test]
fn init_then_run_works_in_an_empty_folder() {
    let sandbox = Sandbox::new();
    std::fs::remove_file(sandbox.path("duel.toml")).unwrap();
    assert!(sandbox.ok("init").stdout.contains("dogfight run scenario.toml"));
    let ran = sandbox.ok("run scenario.toml --trials 2000");
    assert!(ran.stdout.contains("Wins: ") && ran.stdout.contains("2,000 fights"), "{}", ran.stdout);
    assert_eq!(ran.stderr, "");
    for file in ["summary.csv", "rounds.csv", "distributions.csv", "tactics.csv", "run.json"] {
        assert!(sandbox.path("results/scenario").join(file).is_file(), "{file}");
    }
    assert!(!sandbox.path("results/summary.csv").exists());

    sandbox.write("scenario.toml", "# mine");
    assert_eq!(sandbox.run("init").code, 2);
    assert_eq!(sandbox.read("scenario.toml"), "# mine");
}

#[test]
fn the_files_have_their_promised_columns() {
    let sandbox = Sandbox::new();
    sandbox.ok("run duel.toml --trials 100 --set 'expect=[\"rounds >= 1\"]'");
    let headers = [
        ("summary", "scenario,subject,metric,value,std_error,ci_low,ci_high,trials"),
        ("rounds", "scenario,subject,round,survived,hull_trauma,system_strain"),
        ("distributions", "scenario,subject,metric,bin,count,share"),
        ("tactics", "scenario,subject,crew,list,line,text,outcome,count"),
        ("expect", "scenario,expectation,verdict,value,ci_low,ci_high"),
    ];
    for (file, header) in headers {
        assert_eq!(sandbox.read(&format!("results/duel/{file}.csv")).lines().next(), Some(header));
    }
}

#[test]
fn threads_change_no_byte() {
    let sandbox = Sandbox::new();
    let [one, two, seven] = [1, 2, 7].map(|threads| {
        let printed =
            sandbox.ok(&format!("run duel.toml --trials 30000 --threads {threads} --out {threads} --format json"));
        (printed.stdout, sandbox.files(&threads.to_string()))
    });
    assert_eq!(one.1.len(), 8);
    assert!(one == two && one == seven);
}

#[test]
fn two_seeds_give_unrelated_fights() {
    let sandbox = Sandbox::new();
    let [one, two] =
        [1, 2].map(|seed| rows(&sandbox.ok(&format!("run duel.toml --trials 5000 --seed {seed} --format csv")).stdout));
    // Runs that shared all but a fight or two would agree to within a few parts in 5,000 everywhere.
    let errors_apart =
        |(one, two): (&Row, &Row)| (number(one, "value") - number(two, "value")).abs() / number(one, "std_error");
    let furthest = one.iter().zip(&two).map(errors_apart).filter(|it| it.is_finite()).fold(0.0, f64::max);
    assert!((0.5..8.0).contains(&furthest), "{furthest}");
}

#[test]
fn one_trial_and_a_fight_that_always_ends_alike_give_finite_numbers() {
    let sandbox = Sandbox::new();
    sandbox.write("stalemate.toml", STALEMATE);
    for (id, trials) in [("duel", 1), ("stalemate", 1), ("stalemate", 500)] {
        let printed = sandbox.ok(&format!("run {id}.toml --trials {trials} --format json")).stdout;
        for document in [printed, sandbox.read(&format!("results/{id}/run.json"))] {
            assert_eq!(serde_json::from_str::<Value>(&document).unwrap()["results_format"], 1);
        }
        for row in sandbox.csv(&format!("results/{id}/summary.csv")) {
            if ["hull_trauma_if_survived", "first_loss_round"].contains(&&*row["metric"]) && row["value"].is_empty() {
                continue;
            }
            let [value, error, low, high] = ["value", "std_error", "ci_low", "ci_high"].map(|it| number(&row, it));
            assert!(error.is_finite() && high.is_finite() && (low..=high).contains(&value), "{row:?}");
            assert!(row["metric"] != "win" || low < high, "{row:?}");
        }
        assert!(!sandbox.ok(&format!("run {id}.toml --trials {trials}")).stdout.contains("NaN"));
    }
}

#[test]
fn rounds_and_distributions_agree_with_the_summary() {
    let sandbox = Sandbox::new();
    sandbox.ok("run duel.toml --trials 3000 --set ships.tie.count=3 --set ships.tie.group_size=2");
    let [summary, rounds, bins] =
        ["summary", "rounds", "distributions"].map(|it| sandbox.csv(&format!("results/duel/{it}.csv")));
    let value = |subject: &str, metric: &str| number(find(&summary, subject, metric), "value");
    for ship in ["gold", "tie"] {
        let own: Vec<&Row> = rounds.iter().filter(|row| row["subject"] == ship).collect();
        assert!(own.is_sorted_by(|one, next| number(one, "survived") >= number(next, "survived")));
        for metric in ["survived", "hull_trauma", "system_strain"] {
            assert!((number(own.last().unwrap(), metric) - value(ship, metric)).abs() < 2e-6, "{ship}.{metric}");
        }
    }
    let histograms: Vec<_> = bins.chunk_by(|a, b| a["subject"] == b["subject"] && a["metric"] == b["metric"]).collect();
    assert_eq!(histograms.len(), 1 + 2 * 2 + 2 * 3);
    for bins in histograms {
        let sum = |of: &dyn Fn(&Row) -> f64| bins.iter().map(of).sum::<f64>();
        let (subject, count) = (&bins[0]["subject"], sum(&|bin| number(bin, "count")));
        let share_of_fights = if bins[0]["metric"] == "first_loss_round" { value(subject, "any_lost") } else { 1.0 };
        assert_eq!(count, if subject == "tie" { 9000.0 } else { (3000.0 * share_of_fights).round() });
        assert!((sum(&|bin| number(bin, "share")) - 1.0).abs() < 1e-4);
        let mean = sum(&|bin| number(bin, "bin") * number(bin, "count")) / count;
        assert!((mean - value(subject, &bins[0]["metric"])).abs() < 1e-6, "{:?}", bins[0]);
    }
}

#[test]
fn precision_stops_at_the_first_count_that_is_sharp_enough() {
    let sandbox = Sandbox::new();
    let ran = sandbox.ok("run duel.toml --precision 1.2% --out sharp");
    assert_eq!(ran.stderr, "");
    // An even fight is known to 1.39 points after 5,000 trials, and to 0.98 after 10,000.
    sandbox.ok("run duel.toml --trials 10000 --out plain");
    assert_eq!(sandbox.read("sharp/duel/summary.csv"), sandbox.read("plain/duel/summary.csv"));

    let capped = sandbox.ok("run duel.toml --precision 1.2% --trials 1500");
    assert!(capped.stderr.contains("cap of 1,500 fights") && capped.stderr.contains("10,000"), "{}", capped.stderr);
    assert_eq!(sandbox.csv("results/duel/summary.csv")[0]["trials"], "1500");
}

#[test]
fn bad_input_gives_every_fault_with_its_line() {
    let sandbox = Sandbox::new();
    let lines = [
        "ships.gold = { side = 'rebels', class = 'y-wnig', pilot = 'veteran', policy = 'mine' }",
        "ships.tie = { side = 'empire', class = 'tie-ln', pilot = 'tie-pilot', amror = 3 }",
        "policies.mine.script = '''",
        "atack",
        "aim if hul_left > 2'''",
    ];
    sandbox.write("bad.toml", lines.join("\n"));
    for command in ["run", "check", "replay"] {
        let ran = sandbox.run(&format!("{command} bad.toml"));
        assert_eq!((ran.code, ran.stdout.as_str()), (2, ""));
        for (line, word) in [(1, "y-wing"), (2, "armor"), (4, "attack"), (5, "hull_left")] {
            let said = |text: String| ran.stderr.contains(&text);
            assert!(said(format!("bad.toml:{line}:")) && said(format!("did you mean `{word}`?")), "{}", ran.stderr);
        }
    }
    for line in ["run nowhere.toml", "run duel.toml --trials 0", "run duel.toml --set ships.tie.cuont=3", "run"] {
        assert_eq!(sandbox.run(line).code, 2, "{line}");
    }
    assert!(!sandbox.path("results").exists());
}

/// The fights would take days.
#[test]
fn a_place_that_cannot_be_written_is_found_before_the_fights() {
    let sandbox = Sandbox::new();
    sandbox.write("taken", "a file");
    for flags in ["--out taken", "--out taken --shard 1/2", "--junit taken/j.xml", "--markdown ."] {
        let ran = sandbox.run(&format!("run duel.toml --trials 1e12 {flags}"));
        assert!(ran.code == 3 && ran.stderr.contains("cannot write"), "{flags}: {ran:?}");
    }
    assert_eq!(sandbox.read("taken"), "a file");
}

#[test]
fn colour_is_for_terminals() {
    let sandbox = Sandbox::new();
    let has_colour = |variables: &[&str]| {
        let mut command = sandbox.command("run duel.toml --trials 100 --set max_rounds=1");
        let output = command.env_remove("NO_COLOR").envs(variables.iter().map(|name| (name, "1"))).output().unwrap();
        [output.stdout, output.stderr].map(|stream| stream.contains(&0x1b))
    };
    assert_eq!(has_colour(&[]), [false; 2]);
    assert_eq!(has_colour(&["CLICOLOR_FORCE"]), [true; 2]);
    assert_eq!(has_colour(&["CLICOLOR_FORCE", "NO_COLOR"]), [false; 2]);
}

#[test]
fn a_run_warns_of_timeouts_idle_lines_and_harmless_weapons() {
    let sandbox = Sandbox::new();
    sandbox.write("duel.toml", format!("policies.mine.script = ['aim if round > 99', 'attack']\n{HEADLINE}"));
    let warnings = |flags: &str| sandbox.ok(&format!("run duel.toml --trials 2000 {flags}")).stderr;
    assert_eq!(warnings(""), "");
    let cases = [
        ("--set max_rounds=2", "undecided after round 2", "raise `max_rounds`"),
        ("--set ships.gold.policy=mine", "`aim if round > 99` never ran for `gold`", "loosen its condition"),
        ("--set ships.gold.armor=15", "`laser` of `tie` cannot hurt any enemy", "more `damage` or `breach`"),
    ];
    for (flags, problem, remedy) in cases {
        let said = warnings(flags);
        assert!(said.contains(problem) && said.contains(remedy), "{said}");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let sandbox = Sandbox::new();
    for line in ["run duel.toml --trials 100", "run duel.toml --trials 100 --format json", "schema", "completions bash"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox.command(line).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{line}: {output:?}");
    }
    assert_eq!(sandbox.files("results").len(), 8);
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_130_and_keeps_the_earlier_results() {
    let sandbox = Sandbox::new();
    sandbox.ok("run duel.toml --trials 100");
    let earlier = sandbox.files("results");
    let mut child = sandbox.command("run duel.toml --trials 1e12 --threads 1 --junit started/j.xml").spawn().unwrap();
    while !sandbox.path("started").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(sandbox.files("results"), earlier);
}

#[test]
fn replay_tells_the_fight_that_find_finds_and_that_the_run_counts() {
    let sandbox = Sandbox::new();
    let condition = "gold.lost and rounds >= 5";
    let found = sandbox.ok(&format!("replay duel.toml --find '{condition}'")).stdout;
    let trial: u64 = found.split("  fight ").nth(1).unwrap().split(',').next().unwrap().parse().unwrap();
    assert_eq!(sandbox.ok(&format!("replay duel.toml --trial {trial}")).stdout, found);
    assert_ne!(sandbox.ok(&format!("replay duel.toml --trial {}", trial + 1)).stdout, found);

    let summary = rows(
        &sandbox.ok(&format!("run duel.toml --trials {trial} --set 'metrics.it={condition}' --format csv")).stdout,
    );
    assert_eq!((number(find(&summary, "fight", "it"), "value") * trial as f64).round(), 1.0);
    assert_eq!(sandbox.run("replay duel.toml --trials 50 --find 'rounds > 99'").code, 1);
}

#[test]
fn odds_are_exact() {
    let sandbox = Sandbox::new();
    let odds = sandbox.ok("odds yggppk").stdout;
    assert!(odds.contains("41767/73728"), "{odds}");
    assert_eq!(sandbox.ok("odds 1y2g2p1k").stdout, odds);
    assert_eq!(sandbox.run("odds ygx").code, 2);
}

#[test]
fn check_validates_and_writes_nothing() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.ok("check duel.toml").stdout, "duel.toml: ok, 3 ships\n");
    assert_eq!(sandbox.files("").len(), 1);
}

#[test]
fn what_list_names_show_prints_as_toml_that_a_scenario_can_use() {
    let sandbox = Sandbox::new();
    let list = sandbox.ok("list").stdout;
    assert!(["y-wing", "proton-torpedo", "tie-pilot", "evasive", "wayfarer"].iter().all(|name| list.contains(name)));
    let found = sandbox.ok("list --find scout --kind walker").stdout;
    assert!(found.contains("at-st") && !found.contains("at-at") && !found.contains("scout-trooper"), "{found}");
    let copy = sandbox.ok("show y-wing").stdout.replace("classes.y-wing", "classes.copy");
    sandbox.write("copy/duel.toml", HEADLINE.replace("\"y-wing\"", "\"copy\"") + &copy);
    let [stock, copied] =
        ["duel", "copy/duel"].map(|it| sandbox.ok(&format!("run {it}.toml --trials 500 --format csv")).stdout);
    assert_eq!(stock, copied);
    let slip = sandbox.run("show y-wnig");
    assert!(slip.code == 2 && slip.stderr.contains("did you mean `y-wing`?"));
}

#[test]
fn schema_and_completions_describe_the_program() {
    let sandbox = Sandbox::new();
    let schema: Value = serde_json::from_str(&sandbox.ok("schema").stdout).unwrap();
    assert_eq!(schema["properties"]["ships"]["additionalProperties"]["properties"]["count"]["type"], "integer");
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(sandbox.ok(&format!("completions {shell}")).stdout.contains("baseline"), "{shell}");
    }
}
