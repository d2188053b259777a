//! Over many seeds, each kind of interval covers as often as it says, and the gate's false alarms are as rare as
//! `docs/analysts.md` says.

use std::collections::BTreeMap;

use serde_json::Value;
use statrs::distribution::{Binomial, DiscreteCDF};

use crate::support::{HEADLINE, Sandbox};

/// A value, and the ends of its interval.
type Figure = [f64; 3];

/// By name, one for each seed that has it.
#[derive(Default)]
struct Figures(BTreeMap<String, Vec<Figure>>);

impl Figures {
    fn add(&mut self, name: String, estimate: &Value) {
        if let [Some(value), Some(low), Some(high)] = ["value", "ci_low", "ci_high"].map(|it| estimate[it].as_f64()) {
            self.0.entry(name).or_default().push([value, low, high]);
        }
    }

    fn mean(&self, name: &str) -> f64 {
        self.0[name].iter().map(|it| it[0]).sum::<f64>() / self.0[name].len() as f64
    }

    /// `truth` gives the right value for a name. Each figure is held to the `rate` too, unless `only_in_all`.
    #[track_caller]
    fn assert_cover(&self, what: &str, rate: f64, only_in_all: bool, truth: impl Fn(&str) -> f64) {
        let (mut missed, mut all) = (0, 0);
        // One that is the same for every seed tests nothing.
        for (name, figures) in self.0.iter().filter(|(_, figures)| figures.iter().any(|it| it[0] != figures[0][0])) {
            let truth = truth(name);
            let misses = figures.iter().filter(|[_, low, high]| !(*low..=*high).contains(&truth)).count();
            assert!(only_in_all || is_luck(misses, figures.len(), rate), "{name}: {misses} of {}", figures.len());
            (missed, all) = (missed + misses, all + figures.len());
        }
        assert_rare(what, missed, all, rate);
    }
}

/// Whether so many `times` in so many `tries` could well come of a true `rate`.
fn is_luck(times: usize, tries: usize, rate: f64) -> bool {
    times as u64 <= Binomial::new(rate, tries as u64).unwrap().inverse_cdf(0.9999)
}

/// For the figures of whole runs, which err together in groups: a win, a loss and a ship's survival are often one event.
#[track_caller]
fn assert_rare(what: &str, times: usize, tries: usize, rate: f64) {
    const GROUP: usize = 4;
    println!("{what}: {times} of {tries}, against a rate of {rate}");
    assert!(tries > 0 && is_luck(times.div_ceil(GROUP), tries / GROUP, rate), "{what}: {times} of {tries}");
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn name(row: &Value) -> String {
    format!("{}.{}", row["subject"].as_str().unwrap(), row["metric"].as_str().unwrap())
}

/// A failed check is no fault here.
fn json(sandbox: &Sandbox, line: &str) -> Value {
    let ran = sandbox.run(&format!("{line} --format json"));
    assert!(ran.code <= 1, "{line}\n{}", ran.stderr);
    serde_json::from_str(&ran.stdout).unwrap()
}

/// One scenario with many seeds, fought once and then merged as often as is wanted.
struct Seeds {
    sandbox: Sandbox,
    count: usize,
    usual: Figures,
    strict: Figures,
}

impl Seeds {
    /// Every metric and these `quantiles` get an `expect` line, which is what shows a 99.9% interval.
    fn fight(scenario: &str, quantiles: &[&str], count: usize, flags: &str) -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("it.toml", scenario);
        let metrics = list(&sandbox.json("run it.toml --trials 1 --no-files")["scenarios"][0]["results"]).to_vec();
        let lines = metrics.iter().map(name).chain(quantiles.iter().map(ToString::to_string));
        let lines: Vec<String> = lines.map(|it| format!("{it} >= 0")).collect();
        for seed in 0..count {
            sandbox.write(
                &format!("in/s{seed}.toml"),
                format!("extends = '../it.toml'\nseed = {seed}\nexpect = {lines:?}"),
            );
        }
        sandbox.ok(&format!("run in {flags} --shard 1/1 --out shards"));
        let (mut usual, mut strict) = (Figures::default(), Figures::default());
        for scenario in list(&json(&sandbox, "merge shards")["scenarios"]) {
            list(&scenario["results"]).iter().for_each(|row| usual.add(name(row), row));
            for row in list(&scenario["expectations"]) {
                strict.add(row["expectation"].as_str().unwrap().replace(" >= 0", ""), row);
            }
        }
        Self { sandbox, count, usual, strict }
    }

    /// Holds each seed against each of the next few, with no tolerance.
    fn assert_false_alarms_are_rare(&self, what: &str, others: usize) {
        let (summary, mut verdicts) = (self.sandbox.read("results/summary.csv"), Vec::new());
        for step in 1..=others {
            let renamed = summary.lines().map(|row| {
                match row.split_once(',').map(|(id, rest)| (id[1..].parse::<usize>(), rest)) {
                    Some((Ok(seed), rest)) => format!("s{},{rest}\n", (seed + step) % self.count),
                    _ => format!("{row}\n"),
                }
            });
            self.sandbox.write("other.csv", renamed.collect::<String>());
            let merged = json(&self.sandbox, "merge shards --no-files --baseline other.csv --tolerance 0%");
            let changes = list(&merged["scenarios"]).iter().flat_map(|it| list(&it["baseline"]["changes"]));
            verdicts.extend(changes.filter(|it| it["change"] != 0.0).map(|it| it["verdict"] == "fail"));
        }
        assert_rare(what, verdicts.iter().filter(|&&failed| failed).count(), verdicts.len(), 0.001);
    }
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn a_scripted_runs_intervals_cover_and_its_gate_is_quiet() {
    let metrics = r#"
        [metrics]
        quick = "rounds <= 2"
        lead = "tie.hull_trauma - gold.hull_trauma"
        late_win = "rebels.win if rounds > 3"
    "#;
    let quantiles = ["median(gold.hull_trauma)", "p90(rounds)", "p75(tie.hull_trauma)"];
    // In the second, a lost Y-wing is rare.
    for scenario in [HEADLINE.to_owned(), HEADLINE.replace("\"y-wing\"", "\"y-wing\"\nhull_trauma_threshold = 45")] {
        let seeds = Seeds::fight(&(scenario + metrics), &quantiles, 400, "--trials 100");
        let long = &json(&seeds.sandbox, "run in/s0.toml --seed 1000 --trials 500k --no-files")["scenarios"][0];
        let truth = |name: &str| {
            let mut lines = list(&long["expectations"]).iter();
            lines.find(|it| it["expectation"] == format!("{name} >= 0")).unwrap()["value"].as_f64().unwrap()
        };
        seeds.usual.assert_cover("scripted, 95%", 0.05, false, truth);
        seeds.strict.assert_cover("scripted, 99.9%", 0.001, false, truth);
        seeds.assert_false_alarms_are_rare("scripted, false alarms", 3);
    }
}

/// The truth is the mean over all practices. Four experts say too little for each figure to keep to its rate: between
/// the aces there is a trick that all four often miss. So the rates hold over all the figures of several fights.
#[test]
#[ignore = "long; .ci/run runs it"]
fn with_experts_they_allow_for_the_luck_of_practice() {
    let (mut usual, mut strict) = (Figures::default(), Figures::default());
    let lighter = HEADLINE.replace("\"y-wing\"", "\"z-95\"");
    for (number, scenario) in [include_str!("../../scenarios/aces-duel.toml"), HEADLINE, &lighter].iter().enumerate() {
        let seeds = Seeds::fight(scenario, &[], 14, "--expert all --trials 20k");
        seeds.assert_false_alarms_are_rare("experts, false alarms", 6);
        for (all, own) in [(&mut usual, seeds.usual), (&mut strict, seeds.strict)] {
            all.0.extend(own.0.into_iter().map(|(name, figures)| (format!("{number}: {name}"), figures)));
        }
    }
    usual.assert_cover("experts, 95%", 0.05, true, |name| usual.mean(name));
    strict.assert_cover("experts, 99.9%", 0.001, true, |name| strict.mean(name));
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn the_intervals_of_paired_differences_cover() {
    let sandbox = Sandbox::new();
    let differences = |seeds: std::ops::Range<u32>, trials: &str| {
        let mut figures = Figures::default();
        for seed in seeds {
            let line =
                format!("compare duel.toml --change ships.gold.armor+=1 --trials {trials} --seed {seed} --no-files");
            list(&sandbox.json(&line)["results"]).iter().for_each(|row| figures.add(name(row), row));
        }
        figures
    };
    let truth = differences(1_000..1_001, "300k");
    differences(0..200, "200").assert_cover("differences, 95%", 0.05, false, |name| truth.mean(name));
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn the_intervals_of_ratings_cover_and_their_gate_is_quiet() {
    for (pilots, flags, seeds) in [("scripted", "--trials 150", 60), ("experts", "--expert --trials 20", 30)] {
        let sandbox = Sandbox::new();
        let (mut usual, mut strict, mut alarms) = (Figures::default(), Figures::default(), Vec::new());
        for seed in 0..seeds {
            let baseline = if seed > 0 { format!("--baseline {} --tolerance 0", seed - 1) } else { String::new() };
            let ships = "z-95 x-wing tie-ln --against x-wing,tie-ln,y-wing --band 0..3000 --junit j.xml";
            let rated = json(&sandbox, &format!("rate {ships} {flags} --seed {seed} --out {seed} {baseline}"));
            let xml = sandbox.read("j.xml");
            let document = roxmltree::Document::parse(&xml).unwrap();
            for ship in list(&rated["ships"]) {
                let name = ship["name"].as_str().unwrap();
                let mut cases = document.descendants().filter(|it| it.attribute("classname") == Some(name)).skip(1);
                let band = cases.next().unwrap().first_element_child().unwrap().text().unwrap();
                let (low, high) = band.split_once("interval ").unwrap().1.split_once(" to ").unwrap();
                let figure = [ship["rating"]["value"].as_f64().unwrap(), low.parse().unwrap(), high.parse().unwrap()];
                strict.0.entry(name.to_owned()).or_default().push(figure);
                usual.add(name.to_owned(), &ship["rating"]);
                alarms.extend(cases.map(|it| it.children().any(|it| it.has_tag_name("failure"))));
            }
        }
        usual.assert_cover(&format!("ratings, {pilots}, 95%"), 0.05, false, |name| usual.mean(name));
        strict.assert_cover(&format!("ratings, {pilots}, 99.9%"), 0.001, false, |name| strict.mean(name));
        let failures = alarms.iter().filter(|&&failed| failed).count();
        assert_rare(&format!("ratings, {pilots}, false alarms"), failures, alarms.len(), 0.001);
    }
}
