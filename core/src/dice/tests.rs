use std::collections::BTreeMap;

use proptest::prelude::*;
use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::sampler::{MAX_TABLE_DICE, Table};
use super::*;
use crate::testing::seeded;

fn pool(text: &str) -> Pool {
    text.parse().unwrap()
}

fn exact(text: &str) -> Distribution {
    Distribution::of(pool(text)).unwrap()
}

#[track_caller]
fn assert_chance(text: &str, event: fn(Roll) -> bool, numerator: u128, denominator: u128) {
    let distribution = exact(text);
    assert_eq!(distribution.ways(event) * denominator, distribution.total_ways() * numerator);
}

#[test]
fn faces_have_the_right_means() {
    assert_eq!(exact("y").mean(|roll| roll.successes), 10.0 / 12.0);
    assert_eq!(exact("y").mean(|roll| roll.advantages), 8.0 / 12.0);
    assert_chance("b", Roll::passed, 1, 3);
    assert_eq!(exact("b").mean(|roll| roll.advantages), 2.0 / 3.0);
}

#[test]
fn a_triumph_is_a_success_and_never_cancels() {
    assert_chance("yr", Roll::passed, 25, 72);
    assert_chance("yr", |roll| roll.triumphs > 0, 1, 12);
    assert_chance("yr", |roll| roll.despairs > 0, 1, 12);
}

#[test]
fn every_die_of_a_pool_counts() {
    assert_chance("yggppk", Roll::passed, 41767, 73728);
    assert_eq!(pool("1y2g2p1k"), pool("YGG PPK"));
}

#[test]
fn surplus_upgrades_add_dice() {
    assert_eq!((Check::difficulty(2) + Check::upgrade_difficulty(3)).pool(), pool("rrp"));
    assert_eq!((Check::difficulty(2) + Check::upgrade_difficulty(4)).pool(), pool("rrr"));
    assert_eq!((Check::skill(1, 1) + Check::upgrade(1)).pool(), pool("yg"));
}

#[test]
fn a_downgrade_never_removes_a_die() {
    let downgraded = Check::difficulty(2) + Check::downgrade_difficulty(1);
    assert_eq!(downgraded.pool(), pool("pp"));
    assert_eq!((downgraded + Check::upgrade_difficulty(2)).pool(), pool("rp"));
}

#[test]
fn difficulty_is_held_to_five_before_upgrades() {
    assert_eq!((Check::difficulty(7) + Check::upgrade_difficulty(1)).pool(), pool("rpppp"));
}

#[test]
fn pending_dice_stop_at_their_limit_without_touching_others() {
    let mut pending = Check::setback(1);
    for _ in 0..300 {
        pending.pend(Check::boost(1));
    }
    assert_eq!(pending, Check::setback(1) + Check::boost(Check::MAX_PENDING));
}

#[test]
fn bad_pools_say_why() {
    assert_eq!("".parse::<Pool>(), Err(PoolError::Empty));
    assert_eq!("ygx".parse::<Pool>(), Err(PoolError::UnknownColour('x')));
    assert_eq!("y2".parse::<Pool>(), Err(PoolError::TrailingNumber));
    assert_eq!("99999999999999999999999y".parse::<Pool>(), Err(PoolError::TooManyDice));
}

#[test]
fn the_largest_pool_counts_without_overflow() {
    assert_eq!(exact("35y").total_ways(), 12_u128.pow(35));
}

fn pools(most_dice: usize) -> impl Strategy<Value = Pool> {
    prop::collection::vec(prop::sample::select(&Die::ALL[..]), 0..=most_dice)
        .prop_map(|dice| dice.into_iter().fold(Pool::default(), |pool, die| pool.with(die, pool.count(die) + 1)))
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn distributions_equal_brute_force(pool in pools(5)) {
        let every_throw = pool.dice().fold(vec![Roll::default()], |throws, die| {
            throws.iter().flat_map(|&throw| die.faces().iter().map(move |&face| throw + face)).collect()
        });
        let mut counted = BTreeMap::new();
        for throw in every_throw {
            *counted.entry(throw).or_insert(0) += 1;
        }
        let distribution = Distribution::of(pool).unwrap();
        prop_assert_eq!(distribution.outcomes(), counted.into_iter().collect::<Vec<_>>());
    }

    /// Each roll gets its exact share of the 2^64 random numbers, to within one of them.
    #[test]
    fn tables_are_exact_to_the_last_bit(pool in pools(MAX_TABLE_DICE)) {
        let (table, distribution) = (Table::of(pool), Distribution::of(pool).unwrap());
        let total = distribution.total_ways();
        let mut first = 0_u128;
        for (&(last, _), &(roll, ways)) in table.rows.iter().zip(distribution.outcomes()) {
            prop_assert_eq!((table.sample(first as u64).roll(), table.sample(last).roll()), (roll, roll));
            let numbers = u128::from(last) + 1 - first;
            prop_assert!((numbers * total).abs_diff(ways << 64) < total);
            first += numbers;
        }
        prop_assert_eq!(first, 1 << 64);
    }
}

/// The product would show if the halves of a pool shared any luck.
#[test]
fn outsize_pools_roll_true() {
    const ROLLS: usize = 100_000;
    let values: [fn(Roll) -> i16; 3] = [|it| it.passed().into(), |it| it.advantages, |it| it.successes * it.advantages];
    for (boost, setback) in [(3, 4), (8, 0), (0, 9), (8, 9)] {
        let check = Check::skill(6, 4) + Check::boost(boost) + Check::difficulty(5) + Check::setback(setback);
        assert!(check.pool().size() > MAX_TABLE_DICE);
        let (mut tables, mut stream) = (Tables::default(), SplitMix64::seed_from_u64(1));
        let rolls: Vec<Roll> = (0..ROLLS).map(|_| tables.roll(check, stream.next_u64())).collect();
        let exact = Distribution::of(check.pool()).unwrap();
        for value in values {
            let seen = rolls.iter().map(|&roll| f64::from(value(roll)));
            let (mean, expected) = (seen.clone().sum::<f64>() / ROLLS as f64, exact.mean(value));
            let error = seen.map(|it| (it - mean).powi(2)).sum::<f64>().sqrt() / ROLLS as f64;
            assert!((mean - expected).abs() < 4.0 * error, "{}: {mean}, not {expected}", check.pool());
        }
    }
}

#[test]
fn the_cache_is_bounded_and_never_changes_a_roll() {
    let mut tables = Tables::default();
    for n in 0..1024_u16 {
        let [a, b, c, d, e] = std::array::from_fn(|digit| (n >> (2 * digit) & 3) as u8);
        let check = Check::skill(3 + a, 3) + Check::boost(b) + Check::difficulty(1 + c);
        let check = check + Check::upgrade_difficulty(d) + Check::setback(e);
        let roll = |tables: &mut Tables| tables.roll(check, SplitMix64::seed_from_u64(n.into()).next_u64());
        assert_eq!(roll(&mut tables), roll(&mut Tables::default()));
        assert!(tables.within_bound());
    }
}

fn first_picks(seed: u64, fights: std::ops::Range<u64>) -> Vec<u32> {
    let mut streams = Dice::new(Tables::none(), seed);
    let first_pick = |fight| {
        streams.begin_fight(fight);
        streams.begin_round();
        streams.hand_to(Salt::of_crew("gold", 0, "pilot"));
        streams.pick(u32::MAX)
    };
    fights.map(first_pick).collect()
}

#[test]
fn neighbouring_seeds_share_no_fight() {
    let one = first_picks(1, 0..1000);
    assert!(first_picks(2, 0..1000).iter().all(|pick| !one.contains(pick)));
}

#[test]
fn a_members_turn_shots_and_chase_have_unrelated_luck() {
    const BINS: u32 = 16;
    const FIGHTS: u64 = 40_000;
    let pilot = Salt::of_crew("gold", 0, "pilot");
    let wingman = Salt::of_crew("gold", 1, "pilot");
    let salts = [pilot, wingman, pilot.of_guided_shot(0), pilot.of_guided_shot(1), pilot.of_chase(), Salt::NOBODY];
    let mut streams = Dice::new(Tables::none(), 1);
    let luck = |fight| {
        streams.begin_fight(fight);
        streams.begin_round();
        salts.map(|salt| {
            streams.hand_to(salt);
            streams.pick(BINS)
        })
    };
    let luck: Vec<_> = (0..FIGHTS).map(luck).collect();
    for (one, other) in (0..salts.len()).flat_map(|one| (0..one).map(move |other| (one, other))) {
        let mut counts = [0.0; (BINS * BINS) as usize];
        luck.iter().for_each(|picks| counts[(picks[one] * BINS + picks[other]) as usize] += 1.0);
        let even = FIGHTS as f64 / counts.len() as f64;
        let chi_squared: f64 = counts.iter().map(|count| (count - even) * (count - even) / even).sum();
        // With 255 degrees of freedom, chance passes this less than once in a million.
        assert!(chi_squared < 380.0, "salts {one} and {other}: {chi_squared}");
    }
}

/// A dependency's update must not change the dice unnoticed.
#[test]
fn the_streams_are_pinned() {
    assert_eq!(first_picks(1, 1..3), [2_534_404_113, 473_403_737]);
}
