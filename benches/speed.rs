//! Checks and whole fights a second on one thread, each beside the same engine with its dice rolled one by one.

use std::time::Instant;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use dogfight::Scenario;
use dogfight::internals::{Rolling, Work, checks, fights};

const SCENARIOS: [(&str, &str); 3] = [
    ("headline", "scenarios/ywing-vs-two-ties.toml"),
    ("squadrons", "tests/conformance/squadrons.toml"),
    ("freighter-jump", "scenarios/freighter-jump.toml"),
];

fn both_ways<'w>(criterion: &mut Criterion, name: &str, work: impl Fn(Rolling) -> Work<'w>) {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(1));
    for rolling in [Rolling::Tables, Rolling::DieByDie] {
        let mut work = work(rolling);
        group.bench_function(BenchmarkId::from_parameter(format!("{rolling:?}")), |bencher| {
            bencher.iter_custom(|times| {
                let start = Instant::now();
                work(times);
                start.elapsed()
            });
        });
    }
}

fn speed(criterion: &mut Criterion) {
    both_ways(criterion, "check", checks);
    for (name, path) in SCENARIOS {
        let scenario = Scenario::load(path).unwrap_or_else(|error| panic!("{error}"));
        both_ways(criterion, name, |rolling| fights(&scenario, rolling));
    }
}

criterion_group!(benches, speed);
criterion_main!(benches);
