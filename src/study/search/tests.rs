//! The search against trying every set, on questions whose true figures are known. Measurements have noise.

use std::cell::Cell;
use std::hash::{DefaultHasher, Hash, Hasher};

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::*;
use crate::study::{Metric, Objective, Relation, Sense, Target};

const TRIALS: u64 = 6_400;
/// The standard deviation of one fight. It makes the error of a final pass 1 point, and that of a first stage 5.7.
const SPREAD: f64 = 80.0;

/// The mean of some fights, with an error that is near enough normal. The same `dice` give the same error.
fn measured(truth: f64, fights: u64, dice: impl Hash) -> Estimate {
    let mut hasher = DefaultHasher::new();
    dice.hash(&mut hasher);
    let mut random = SplitMix64::seed_from_u64(hasher.finish());
    let luck = (0..12).map(|_| random.next_u64() as f64 / u64::MAX as f64).sum::<f64>() - 6.0;
    let error = SPREAD / (fights as f64).sqrt();
    Estimate::signed(truth + luck * error, error)
}

/// Each option has an effect and a price, and the effects together bring less than their sum.
struct Shop {
    options: Vec<Vec<(f64, u64)>>,
    budget: u64,
    fights: Cell<u64>,
}

impl Shop {
    /// With 4,096 sets, which is too many to race them all.
    fn random(seed: u64, budget: u64) -> Self {
        let mut random = SplitMix64::seed_from_u64(seed);
        let mut option = || ((random.next_u64() % 1_000) as f64 / 10.0 - 20.0, 1 + random.next_u64() % 9);
        Self { options: (0..6).map(|_| (0..3).map(|_| option()).collect()).collect(), budget, fights: Cell::new(0) }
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

    fn measure(&self, sets: &[EditSet], pass: Pass) -> Vec<Option<Measurement>> {
        assert!(sets.iter().all(|set| self.allows(set)));
        let (fights, batch) = match pass {
            Pass::Rough { fights, batch } => (fights, batch),
            Pass::Full { batch } => (TRIALS, batch),
        };
        self.fights.set(self.fights.get() + fights * sets.len() as u64);
        let figures = |set| vec![measured(self.rating(set), fights, (set, batch))];
        sets.iter().map(|set| Some(Measurement { figures: figures(set), gain: None })).collect()
    }

    fn allows(&self, set: &EditSet) -> bool {
        edits(set).map(|(dimension, option)| self.options[dimension][option].1).sum::<u64>() <= self.budget
    }

    fn cost(&self, set: &EditSet) -> f64 {
        edits(set).count() as f64
    }
}

fn rating_of(value: f64) -> SearchGoal {
    SearchGoal::Meet(vec![Target::new(Metric::rating(""), Relation::Near, value)])
}

/// Candidate `n` is truly `n` points behind the best, which is far less than the error of the first stage.
#[test]
fn a_race_finds_the_best_far_more_often_than_the_same_fights_shared_evenly() {
    let stages =
        [(256, 60), (64, 15), (16, 4), (4, 1)].map(|(divisor, places)| Stage::new(divisor, Shortlist::best(places)));
    let wins = |stages: &[Stage], seed: u64| {
        let mut spent = 0;
        let winners = race((0..240_u32).rev().collect(), stages, all_different, |left, stage| {
            let fights = stage.fights(4 * TRIALS);
            spent += fights * left.len() as u64;
            let figures = left.iter().map(|&it| measured(-f64::from(it), fights, (seed, it, fights)));
            figures.map(|it| Some(Score::new(it.value(), it.std_error()))).collect()
        });
        assert!(spent <= 16 * TRIALS, "{spent}");
        winners == [0]
    };
    let even = [Stage::new(60, Shortlist::best(1))];
    let [staged, even] = [&stages[..], &even].map(|stages| (0..200).filter(|&seed| wins(stages, seed)).count());
    assert!(staged >= 130 && staged >= even + 40, "{staged} {even}");
}

#[test]
fn a_shortlist_spares_the_unsure_and_prefers_variety_but_never_a_miss() {
    let pick = |shortlist: Shortlist, scores: &[Score]| {
        shortlist.pick((0..).zip(scores.iter().copied()), |a, b| a / 2 == b / 2)
    };
    let sure_and_unsure = [Score::new(2.0, 0.1), Score::new(1.0, 3.0)];
    assert_eq!([pick(Shortlist::best(1), &sure_and_unsure), pick(FINALISTS, &sure_and_unsure)], [vec![1], vec![0, 1]]);
    let costing = |merit, cost| Score { enough: Some(0.0), tie_breakers: [cost, 0.0], ..Score::new(merit, 0.0) };
    let scores = [costing(0.1, 1.0), costing(0.9, 2.0), costing(0.5, 3.0), costing(-2.0, 0.0), costing(-1.0, 0.0)];
    assert_eq!(pick(FINALISTS, &scores), [0, 2, 1, 4, 3]);
}

#[test]
fn it_finds_the_best_set_within_a_budget_on_few_fights() {
    for seed in 0..10 {
        let shop = Shop::random(seed, 20);
        let found =
            search(&shop, &SearchGoal::Best(Objective { metric: Metric::rating(""), sense: Sense::Max }), TRIALS);
        let best = shop.every_set().map(|set| shop.rating(&set)).fold(0.0, f64::max);
        assert!(shop.rating(&found.answers[0].0) >= best - 3.0, "seed {seed}");
        assert!(found.tried < 300 && shop.fights.get() < 45 * TRIALS, "{}", shop.fights.get());
    }
}

#[test]
fn it_meets_a_goal_with_the_fewest_edits_and_reports_fights_that_did_not_choose() {
    for seed in 0..10 {
        let shop = Shop::random(seed, 100);
        let within = |set: &EditSet, points: f64| (shop.rating(set) - 1_660.0).abs() <= points;
        let found = search(&shop, &rating_of(1_660.0), TRIALS);
        let fewest = shop.every_set().filter(|set| within(set, 6.0)).map(|set| set.len()).min();
        assert!(Some(found.answers[0].0.len()) <= fewest, "seed {seed}");
        assert!(found.is_met && found.answers.len() > 1 && found.answers.iter().all(|(set, _)| within(set, 13.0)));
        assert!(found.answers.iter().all(|(set, it)| it.figures == [measured(shop.rating(set), TRIALS, (set, 0_u64))]));
    }
}

#[test]
fn a_goal_out_of_reach_gives_the_nearest_and_one_that_is_met_gives_no_edit() {
    let shop = Shop::random(1, 100);
    let found = search(&shop, &rating_of(3_000.0), TRIALS);
    let best = shop.every_set().map(|set| shop.rating(&set)).fold(0.0, f64::max);
    assert!(!found.is_met && found.answers.len() == 1 && shop.rating(&found.answers[0].0) >= best - 3.0);

    let found = search(&shop, &rating_of(1_505.0), TRIALS);
    assert!(found.is_met && found.answers.len() == 1 && found.answers[0].0.is_empty());
}
