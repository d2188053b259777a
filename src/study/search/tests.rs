//! The search against trying every set, on questions whose true figures are known.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::*;
use crate::study::{Metric, Relation, Sense, Target};

/// Each option has an effect and a price, and the effects together bring less than their sum.
struct Shop {
    options: Vec<Vec<(f64, u64)>>,
    budget: u64,
}

impl Shop {
    /// With 4,096 sets, which is too many to race them all.
    fn random(seed: u64, budget: u64) -> Self {
        let mut random = SplitMix64::seed_from_u64(seed);
        let mut option = || ((random.next_u64() % 1_000) as f64 / 10.0 - 20.0, 1 + random.next_u64() % 9);
        Self { options: (0..6).map(|_| (0..3).map(|_| option()).collect()).collect(), budget }
    }

    fn rating(&self, set: &EditSet) -> f64 {
        let sum: f64 = edits(set).map(|(dimension, option)| self.options[dimension][option].0).sum();
        1_500.0 + sum - sum * sum / 2_000.0
    }

    fn every_set(&self) -> impl Iterator<Item = EditSet> {
        let set = |number: usize| {
            (0..6).filter_map(|dimension| Some((dimension, (number >> (2 * dimension) & 3).checked_sub(1)?))).collect()
        };
        (0..4_096).map(set).filter(|set| self.allows(set))
    }
}

impl SearchSpace for Shop {
    fn options(&self) -> Vec<usize> {
        self.options.iter().map(Vec::len).collect()
    }

    fn measure(&self, sets: &[EditSet], _: Pass) -> Vec<Option<Measurement>> {
        assert!(sets.iter().all(|set| self.allows(set)));
        sets.iter()
            .map(|set| Some(Measurement { figures: vec![Estimate::signed(self.rating(set), 1.0)], gain: None }))
            .collect()
    }

    fn allows(&self, set: &EditSet) -> bool {
        edits(set).map(|(dimension, option)| self.options[dimension][option].1).sum::<u64>() <= self.budget
    }

    fn tie_breaker(&self, set: &EditSet) -> f64 {
        edits(set).count() as f64
    }
}

fn rating_of(value: f64) -> SearchGoal {
    SearchGoal::meeting(&[Target { metric: Metric::rating(""), relation: Relation::Near, value }])
}

#[test]
fn it_finds_the_best_set_within_a_budget() {
    for seed in 0..10 {
        let shop = Shop::random(seed, 20);
        let found = search(&shop, &SearchGoal::most(&Metric::rating(""), Sense::Max), 1);
        let best = shop.every_set().map(|set| shop.rating(&set)).fold(0.0, f64::max);
        assert_eq!(shop.rating(&found.answers[0].0), best, "seed {seed}");
        assert!(found.tried < 300);
    }
}

#[test]
fn it_meets_a_goal_with_the_fewest_edits_that_can() {
    for seed in 0..10 {
        let shop = Shop::random(seed, 100);
        let meets = |set: &EditSet| (shop.rating(set) - 1_660.0).abs() <= 10.0;
        let found = search(&shop, &rating_of(1_660.0), 1);
        let fewest = shop.every_set().filter(meets).map(|set| edits(&set).count()).min();
        assert_eq!(Some(edits(&found.answers[0].0).count()), fewest, "seed {seed}");
        assert!(found.is_met && found.answers.len() > 1 && found.answers.iter().all(|(set, _)| meets(set)));
    }
}

#[test]
fn a_goal_out_of_reach_gives_the_nearest_and_one_that_is_met_gives_no_edit() {
    let shop = Shop::random(1, 100);
    let found = search(&shop, &rating_of(3_000.0), 1);
    let best = shop.every_set().map(|set| shop.rating(&set)).fold(0.0, f64::max);
    assert!(!found.is_met && found.answers.len() == 1);
    assert_eq!(shop.rating(&found.answers[0].0), best);

    let found = search(&shop, &rating_of(1_505.0), 1);
    assert!(found.is_met && found.answers.len() == 1 && edits(&found.answers[0].0).count() == 0);
}
