//! Whether 95% intervals hold a value that is known exactly, 95 times in 100.

use crate::runner::no_progress;
use crate::scenario::{Scenario, Setting};
use crate::stats::Estimate;
use crate::study::{Compare, Effort, Metric, Study};

const SEEDS: u64 = 1_000;
const TRIALS: u64 = 1_000;
/// A gunner has three shots at an unarmed drone, and any hit destroys it.
const TARGET_PRACTICE: &str = r#"
    max_rounds = 3
    rules.threat = []
    policies.shoot = { script = ["attack"], spend = [] }
    ships.gunner = { side = "red", class = "tie-ln", pilot = { agility = 3, gunnery = 1 }, policy = "shoot" }
    ships.drone = { side = "blue", class = "drone", pilot = "tie-pilot", policy = "shoot" }

    [classes.drone]
    silhouette = 3
    speed = 1
    armor = 0
    defense = { fore = 1, aft = 1 }
    hull_trauma_threshold = 1
    system_strain_threshold = 1
"#;
/// The chances that `yggppk` and `yggpp` succeed: a shot with the drone's shields up, and one without.
const SHIELDED: f64 = 41_767.0 / 73_728.0;
const BARE: f64 = 7_997.0 / 12_288.0;

/// The gunner's chance to win, and the mean number of rounds.
fn truth(hit: f64) -> [f64; 2] {
    let miss = 1.0 - hit;
    [1.0 - miss * miss * miss, 1.0 + miss + miss * miss]
}

/// Over 1,000 seeds the share has a standard error of 0.7 points, so these bounds are three either way.
fn assert_coverage(truths: [f64; 2], estimates: impl Fn(&Scenario) -> [Estimate; 2]) {
    let scenario = Scenario::from_toml(TARGET_PRACTICE).unwrap().with(&[Setting::new("trials", TRIALS)]).unwrap();
    let mut covered = [0; 2];
    for seed in 1..=SEEDS {
        let estimates = estimates(&scenario.with(&[Setting::new("seed", seed)]).unwrap());
        for ((covered, estimate), truth) in covered.iter_mut().zip(estimates).zip(truths) {
            let (low, high) = estimate.interval();
            *covered += u64::from((low..=high).contains(&truth));
        }
    }
    println!("of {SEEDS} intervals, {covered:?} hold {truths:?}");
    assert!(covered.iter().all(|covered| (929..=971).contains(covered)));
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn a_runs_intervals_cover_the_truth() {
    assert_coverage(truth(SHIELDED), |scenario| {
        let results = scenario.run();
        [("red", "win"), ("fight", "rounds")].map(|(subject, metric)| results.get(subject, metric).unwrap())
    });
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn a_comparisons_intervals_cover_the_true_difference() {
    let differences = [0, 1].map(|index| truth(BARE)[index] - truth(SHIELDED)[index]);
    assert_coverage(differences, |shielded| {
        let bare = shielded.with(&[Setting::new("ships.drone.defense", "{ fore = 0, aft = 0 }")]).unwrap();
        let win = Metric::parse("--metric", "red.win", shielded.encounter()).unwrap();
        let compare = Compare::new(shielded.clone(), &bare, Default::default(), win).unwrap();
        let comparison = compare.run(Effort { trials: TRIALS, precision: None, progress: &no_progress }).unwrap();
        ["red.win", "rounds"].map(|name| {
            let contrast = comparison.contrasts.iter().find(|contrast| contrast.metric.to_string() == name);
            contrast.unwrap().difference.unwrap().estimate
        })
    });
}
