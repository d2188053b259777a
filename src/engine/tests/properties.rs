//! What holds for any scenario. `PROPERTY_SCALE=100` tries a hundred times as many.

use std::ops::Range;

use proptest::prelude::*;
use proptest::test_runner::Config;

use super::generator::{Draft, Generator};
use super::harness::{Totals, totals};
use crate::dice::{DieByDie, Streams};
use crate::engine::{Board, Event, Narrator, Observer, Plan, Verdict, fight_each};
use crate::rules::MAX_DEFENSE;
use crate::scenario::{Scenario, Setting};
use crate::stats::{EachRecord, Record};
use crate::testing::seeded;

const FIGHTS: Range<u64> = 0..40;

/// A smaller seed is no smaller a scenario, so there is nothing to shrink.
fn cases(cases: u32) -> Config {
    let scale = std::env::var("PROPERTY_SCALE").map_or(1, |scale| scale.parse().unwrap());
    Config { max_shrink_iters: 0, ..seeded(cases * scale) }
}

fn load(draft: &Draft) -> Scenario {
    // The test harness shows this only if the case fails.
    println!("{}", draft.toml());
    Scenario::from_toml(&draft.toml()).unwrap_or_else(|error| panic!("{error}"))
}

fn each_fight(plan: &Plan<'_>, numbers: Range<u64>, mut look: impl FnMut(Record<'_>)) {
    fight_each(plan, numbers, Streams::new(DieByDie, 1), EachRecord(&mut look));
}

fn fights(plan: &Plan<'_>, numbers: Range<u64>) -> Vec<Totals> {
    let mut fights = Vec::new();
    each_fight(plan, numbers, |record| fights.push(totals(record)));
    fights
}

/// Looks at the board at every event, and has the first fight narrated.
#[derive(Default)]
struct Listener {
    narrator: Narrator,
    fights: Vec<Totals>,
    highest_defense: u8,
}

impl Observer for Listener {
    const LISTENS: bool = true;

    fn hear(&mut self, board: &Board<'_>, event: Event) {
        self.highest_defense = board.units.iter().flat_map(|unit| unit.defense.0).fold(self.highest_defense, u8::max);
        if self.fights.is_empty() && board.round <= 2 {
            self.narrator.hear(board, event);
        }
    }

    fn fight_ends(&mut self, board: &Board<'_>, verdict: Verdict) {
        self.fights.push(totals(Record { board, verdict }));
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn every_fight_ends_with_one_outcome_and_a_fate_for_each_ship(seed: u64) {
        let scenario = load(&Generator::new(seed).scenario());
        let encounter = scenario.encounter();
        for fight in fights(&Plan::new(encounter), FIGHTS) {
            prop_assert!((1..=encounter.max_rounds.into()).contains(&fight["fight.rounds"]));
            prop_assert_eq!(fight["a.win"] + fight["b.win"] + fight["fight.draw"] + fight["fight.timeout"], 1);
            for ship in &encounter.ships {
                let total = |metric: &str| fight[&format!("{}.{metric}", ship.name)];
                prop_assert_eq!(total("survived") + total("lost"), u64::from(ship.count));
                prop_assert_eq!(total("destroyed") + total("wrecked") + total("disabled"), total("lost"));
                prop_assert!(total("escaped") <= total("survived") && total("hits") <= total("attacks"));
                prop_assert!(total("hull_trauma").max(total("system_strain")) < 1 << 31, "a track went below 0");
            }
        }
    }

    #[test]
    fn neither_a_listener_nor_compiling_rules_out_changes_a_fight(seed: u64) {
        assert_short_cuts_change_nothing(&load(&Generator::new(seed).scenario()), FIGHTS);
    }
}

fn assert_short_cuts_change_nothing(scenario: &Scenario, numbers: Range<u64>) {
    let plan = Plan::new(scenario.encounter());
    let silent = fights(&plan, numbers.clone());
    let mut listener = Listener::default();
    fight_each(&plan, numbers.clone(), Streams::new(DieByDie, 1), &mut listener);
    assert!(listener.highest_defense <= MAX_DEFENSE);
    assert!(listener.fights == silent, "{}", scenario.id());
    assert!(fights(&plan.with_extras(), numbers) == silent, "{}", scenario.id());
}

/// Generated scenarios nearly all have terrain or a house rule, under which no turn is routine.
#[test]
fn a_routine_turn_minds_the_extras_of_others() {
    for extra in [
        "ships.hero.class = 'firespray'",
        "ships.hero.class = 'x-wing'\ncharacters.ace.talents = { barrel_roll = 1, debilitating_shot = 1, high_g_training = 1 }",
        "ships.hero.class = 'x-wing'\nweapons.medium-laser = { ensnare = 1, burn = 1, concussive = 1 }",
        "ships.hero.class = 'yt-1300'\nships.hero.policy = 'runner'\nsides.a = { goal = 'escape', initiative = 'first' }",
        "ships.hero.class = 'yt-1300'\nships.hero.policy = 'tricks'\npolicies.tricks.script = ['slice if round == 1', \
         'spoof_missiles if round == 2', 'boost_shields if round == 3', 'attack']",
        "ships.hero.class = 'z-95'\nships.help = { side = 'a', class = 'z-95', pilot = 'ace', count = 2, arrives_round = 3 }",
        "ships.hero.class = 'cr90'\nships.hero.battery_policy = 'barrage'",
    ] {
        let scenario = Scenario::from_toml(&format!(
            "range = 'medium'
             ships.tie = {{ side = 'b', class = 'tie-ln', pilot = 'tie-pilot', count = 4, group_size = 2 }}
             ships.bomber = {{ side = 'b', class = 'tie-bomber', pilot = 'tie-ace' }}
             ships.hero.side = 'a'
             ships.hero.pilot = 'ace'
             {extra}"
        ));
        assert_short_cuts_change_nothing(&scenario.unwrap(), 1..1_500);
    }
}

#[test]
fn a_line_that_changes_a_hit_keeps_its_condition() {
    let scenario = Scenario::from_toml(
        "ships.red = { side = 'a', class = 'x-wing', pilot = 'ace', policy = 'picky' }
         ships.baron = { side = 'b', class = 'tie-defender', pilot = 'tie-ace' }
         policies.picky = { base = 'standard', spend = ['knock_out if target.minion'] }",
    );
    assert_short_cuts_change_nothing(&scenario.unwrap(), 1..200);
}

/// These take the short cuts far more often than generated scenarios do.
#[test]
fn no_short_cut_changes_a_fight_of_the_reference_cases() {
    let cases = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/conformance")).unwrap();
    let paths = cases.map(|case| case.unwrap().path()).filter(|path| path.extension().is_some_and(|it| it == "toml"));
    let paths: Vec<_> = paths.collect();
    assert!(!paths.is_empty());
    for path in paths {
        assert_short_cuts_change_nothing(&Scenario::load(path).unwrap(), 1..1_000);
    }
}

proptest! {
    #![proptest_config(cases(20))]

    #[test]
    fn a_fight_is_the_same_alone_and_within_a_run(seed: u64) {
        let scenario = load(&Generator::new(seed).scenario());
        let plan = Plan::new(scenario.encounter());
        let alone: Vec<Totals> = FIGHTS.flat_map(|number| fights(&plan, number..number + 1)).collect();
        prop_assert!(alone == fights(&plan, FIGHTS));
    }

    #[test]
    fn the_order_of_a_files_tables_changes_no_fight(seed: u64, turn in 0..8_usize) {
        let mut draft = Generator::new(seed).scenario();
        let before = fights(&Plan::new(load(&draft).encounter()), FIGHTS);
        draft.tables.reverse();
        draft.tables.rotate_left(turn);
        prop_assert!(before == fights(&Plan::new(load(&draft).encounter()), FIGHTS));
    }

    #[test]
    fn a_mirror_match_is_even(seed: u64) {
        let scenario = load(&Generator::new(seed).mirror_match());
        let mut wins = [0.0_f64; 2];
        each_fight(&Plan::new(scenario.encounter()), 0..1_000, |record| {
            if let Verdict::Won(side) = record.verdict {
                wins[side as usize] += 1.0;
            }
        });
        // The standard error of the difference is the root of the sum.
        prop_assert!((wins[0] - wins[1]).abs() <= 4.5 * (wins[0] + wins[1]).sqrt(), "{wins:?}");
    }
}

proptest! {
    #![proptest_config(cases(8))]

    #[test]
    fn a_runs_chances_add_up_to_one(seed: u64) {
        let results = load(&Generator::new(seed).scenario()).with(&[Setting::new("trials", 20)]).unwrap().run();
        let chance = |(subject, metric)| results.get(subject, metric).unwrap().value();
        let outcomes = [("a", "win"), ("b", "win"), ("fight", "draw"), ("fight", "timeout")];
        prop_assert!((outcomes.map(chance).iter().sum::<f64>() - 1.0).abs() < 1e-9);
        prop_assert!(results.iter().flat_map(|(.., value)| value).all(|value| value.std_error().is_finite()));
    }
}
