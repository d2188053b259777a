//! `--html`: the files that it writes. How they look is for `tests/browser`.

use crate::support::{HEADLINE, Sandbox};

const RUN: &str = "run duel.toml --trials 500 --html";
const STUDIES: [(&str, &str); 6] = [
    ("sweep", "--vary ships.tie.count=1..3"),
    ("tune", "--vary ships.tie.count=1..3 --goal 'rebels.win = 75%'"),
    ("compare", "--change ships.gold.armor=4"),
    ("weights", "--ship gold"),
    ("optimize", "--ship gold"),
    ("rate", "--against tie-ln,x-wing"),
];

/// What is between the first `start` and the `end` after it.
fn between<'p>(page: &'p str, start: &str, end: &str) -> &'p str {
    page.split_once(start).unwrap_or_else(|| panic!("no {start}")).1.split_once(end).unwrap().0
}

/// As a reader sees it.
fn text(html: &str) -> String {
    let text: String = html.split('<').map(|piece| piece.rsplit('>').next().unwrap()).collect();
    text.replace("&quot;", "\"").replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
}

fn command(page: &str) -> String {
    text(between(page.rsplit("id=\"run-it-again\"").next().unwrap(), "<code>dogfight ", "</code>"))
}

/// A file that `rate` takes too.
fn with_a_class() -> String {
    format!("{HEADLINE}\n[classes.ugly]\nbase = 'y-wing'\narmor = 4\n")
}

fn charts(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let names = sandbox.files(folder).into_keys().map(|path| path.display().to_string());
    names.filter(|name| name.ends_with(".svg")).collect()
}

#[test]
fn only_html_writes_a_page_and_its_charts() {
    let sandbox = Sandbox::new();
    sandbox.ok("run duel.toml --trials 500");
    assert!(!sandbox.path("results/duel/report.html").exists() && charts(&sandbox, "results").is_empty());
    assert!(sandbox.ok(RUN).stdout.contains("report.html"));
    let page = sandbox.read("results/duel/report.html");
    assert_eq!(charts(&sandbox, "results").len(), page.matches("<figure").count());
    assert!(!page.contains("<script") && !page.contains("http:") && !page.contains("https:"));
}

#[test]
fn threads_paths_and_shards_change_no_byte() {
    let sandbox = Sandbox::new();
    sandbox.write("all/duel.toml", format!("expect = ['rebels.win > 10%']\n{HEADLINE}"));
    sandbox.write("all/deep/freighter.toml", include_str!("../../scenarios/crewed-freighter.toml"));
    sandbox.write("all/refit.toml", HEADLINE.replace("\"y-wing\"", "'y-wing'\nattachments = 'ECM'"));
    let flags = "--trials 2500 --seed 7 --set range=short";
    sandbox.ok(&format!("run all {flags} --html --threads 1 --out one"));
    sandbox.ok(&format!("run '{}' {flags} --html --threads 3 --out three", sandbox.path("all").display()));
    for shard in 1..=2 {
        sandbox.ok(&format!("run all {flags} --shard {shard}/2 --out shards/{shard}"));
    }
    sandbox.ok("merge shards --html --out merged");
    assert!(sandbox.read("one/index.html").contains("href=\"deep/freighter/run.html\""));
    assert!(sandbox.files("one") == sandbox.files("three") && sandbox.files("one") == sandbox.files("merged"));
}

#[test]
fn a_runs_page_holds_all_that_it_takes_to_fight_it_again() {
    let sandbox = Sandbox::new();
    sandbox.ok("run duel.toml --precision 2% --seed 9 --set ships.gold.armor=4 --html");
    let page = sandbox.read("results/duel/report.html");
    let elsewhere = Sandbox::new();
    elsewhere.write("duel-resolved.toml", text(between(&page, "The scenario</summary>", "</code>")));
    elsewhere.ok(&command(&page));
    let again = elsewhere.read("results/duel-resolved/summary.csv").replace("duel-resolved", "duel");
    assert_eq!(again, sandbox.read("results/duel/summary.csv"));

    for name in ["A typical fight", "A lucky fight", "An unlucky fight"] {
        let story = between(&page, name, "</details>");
        let replayed = elsewhere.ok(&command(story)).stdout;
        let rolls: Vec<_> = story
            .split("<li")
            .filter(|line| line.contains("\"dice\""))
            .map(|line| text(between(line, ">", "</li>")))
            .collect();
        assert!(rolls.len() > 3 && rolls.iter().all(|roll| replayed.contains(roll)), "{story}\n{replayed}");
    }
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn a_studys_command_gives_the_same_page_anywhere() {
    let (sandbox, elsewhere) = (Sandbox::new(), Sandbox::new());
    for home in [&sandbox, &elsewhere] {
        home.write("duel.toml", with_a_class());
    }
    let file = sandbox.path("duel.toml").display().to_string();
    for (study, flags) in STUDIES {
        sandbox.ok(&format!("{study} '{file}' {flags} --html --out=mine --threads 1 --trials 200 --set range=short"));
        let page = sandbox.read("mine/duel/report.html");
        elsewhere.ok(&command(&page));
        assert!(elsewhere.read("results/duel/report.html") == page, "{study}");
    }
}

#[test]
fn luck_is_the_partys() {
    let sandbox = Sandbox::new();
    for (ties, typical) in [(1, "rebels"), (3, "empire")] {
        sandbox.ok(&format!("{RUN} --set ships.tie.count={ties}"));
        let page = sandbox.read("results/duel/report.html");
        assert!(between(&page, "A typical fight", "</summary>").contains(typical));
    }
    sandbox.ok(RUN);
    let page = sandbox.read("results/duel/report.html");
    assert!(between(&page, "A lucky fight", "</summary>").contains("a win for rebels"));
    assert!(between(&page, "An unlucky fight", "</summary>").contains("a win for empire"));
}

#[test]
fn a_command_replaces_only_its_own_page_and_charts() {
    let sandbox = Sandbox::new();
    sandbox.ok(RUN);
    let (run, mut expected) = (sandbox.read("results/duel/report.html"), charts(&sandbox, "results/duel"));
    sandbox.ok("sweep duel.toml --trials 200 --html --vary ships.tie.count=1..3");
    sandbox.write("results/duel/sweep-settings-kept.svg", "a copy");
    sandbox.ok("sweep duel.toml --trials 200 --html --vary ships.tie.count=1..3 --vary range=close,long");
    expected.extend(["sweep-grid.svg", "sweep-settings-kept.svg"].map(String::from));
    assert_eq!(charts(&sandbox, "results/duel"), expected);
    assert!(sandbox.read("results/duel/run.html") == run);
    assert!(sandbox.read("results/duel/report.html") == sandbox.read("results/duel/sweep.html"));

    assert!(
        sandbox.ok("run duel.toml --trials 100").stderr.contains("run.html and its charts are from an earlier run")
    );
    assert!(sandbox.read("results/duel/run.html") == run);
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn no_scenario_takes_the_name_of_a_page_or_a_chart() {
    let sandbox = Sandbox::new();
    sandbox.write("all/duel.toml", HEADLINE);
    sandbox.write("duel.toml", with_a_class());
    sandbox.ok("run all --trials 100 --html");
    for (study, flags) in STUDIES {
        sandbox.ok(&format!("{study} duel.toml {flags} --trials 100 --html"));
    }
    let names = sandbox.files("results").into_keys().map(|path| path.file_name().unwrap().display().to_string());
    for name in names.filter(|name| name.ends_with(".html") || name.ends_with(".svg")) {
        sandbox.write(&format!("{name}.toml"), HEADLINE);
        assert_eq!(sandbox.run(&format!("run {name}.toml --trials 1")).code, 2, "{name}");
    }
    sandbox.write("run-away.svg.toml", HEADLINE);
    sandbox.ok("run run-away.svg.toml --trials 1");
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn each_size_of_ship_has_a_ladder_of_its_own() {
    let sandbox = Sandbox::new();
    sandbox.ok("rate y-wing yt-1300 --trials 20 --html --scripted");
    assert!(sandbox.read("results/ratings/rate-ladder.svg").contains("y-wing"));
    assert!(sandbox.read("results/ratings/rate-ladder-2.svg").contains("yt-1300"));
    sandbox.ok("rate y-wing x-wing --trials 20 --html");
    assert!(!sandbox.path("results/ratings/rate-ladder-2.svg").exists());
}

#[test]
fn a_users_text_stays_text() {
    let sandbox = Sandbox::new();
    sandbox.write("all/a #1?.toml", HEADLINE);
    sandbox.ok("run all --trials 100 --html --set 'name=\"<script>alert(1)</script>\\u0001\"'");
    for (path, text) in sandbox.files("results") {
        if path.extension().is_some_and(|it| it == "html" || it == "svg") {
            assert!(!text.contains("<script") && !text.contains('\u{1}'), "{}", path.display());
        }
    }
    assert!(sandbox.read("results/index.html").contains("href=\"a%20%231%3F/run.html\""));
    assert!(sandbox.read("results/a #1?/run-survival.svg").contains("&lt;script&gt;alert(1)"));
}

#[test]
fn a_huge_battle_has_a_page_of_bounded_size() {
    let sandbox = Sandbox::new();
    let entry = |n| format!("ships.s{n} = {{ side = 'side{}', class = 'tie-ln', pilot = 'tie-pilot' }}\n", n / 100);
    sandbox.write("huge.toml", (0..200).map(entry).collect::<String>());
    sandbox.ok("run huge.toml --trials 2 --html");
    let page = sandbox.read("results/huge/report.html");
    assert!(page.len() < 2_000_000, "{}", page.len());
    assert!(page.contains("Only the start of so long a fight") && page.contains("The CSV files have them all"));
    assert!(sandbox.read("results/huge/run-survival.svg").contains("s100"), "both sides are charted");
}
