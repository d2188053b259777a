//! What holds for any scenario. `PROPERTY_SCALE=100` tries a hundred times as many.

use std::collections::BTreeMap;
use std::ops::Range;

use proptest::prelude::*;
use proptest::test_runner::Config;

use super::generator::{Draft, Generator};
use super::harness::{Listener, Totals, totals};
use crate::dice::{Dice, Tables};
use crate::engine::{Encounter, Ending, Event, Observer, React, Rule, Skip, Spend, State, Step, Threat};
use crate::pilot::{LineCounts, Plan};
use crate::policy::List;
use crate::report::story::{Detail, narrate};
use crate::rules::{Keyword, Quality, Side, Switch, Switches, Talent};
use crate::scenario::{Catalogue, Scenario, Section, Setting, Ship};
use crate::stats::{EachRecord, Record};
use crate::testing::seeded;
use crate::text::Name;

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

fn dice() -> Dice {
    Dice::new(Tables::none(), 1)
}

fn each_fight(plan: &Plan<'_>, numbers: Range<u64>, mut look: impl FnMut(Record<'_, '_>)) {
    plan.fight(numbers, dice(), &mut EachRecord::new(&mut look), None);
}

fn fights(plan: &Plan<'_>, numbers: Range<u64>) -> Vec<Totals> {
    let mut fights = Vec::new();
    each_fight(plan, numbers, |record| fights.push(totals(record)));
    fights
}

#[test]
fn generated_scenarios_draw_on_every_rule() {
    fn unused<K: Keyword>(all: impl Iterator<Item = K>, is_used: impl Fn(K) -> bool) -> Vec<&'static str> {
        all.filter(|&it| !is_used(it)).map(K::word).collect()
    }
    fn unused_verbs<V: Rule>(encounters: &[&Encounter]) -> Vec<&'static str> {
        // Each `use` in these lists has become a numbered verb.
        let is_bound = |verb: &V| V::LIST != List::Script && verb.takes_a_name();
        unused(V::written().filter(|it| !is_bound(it)), |verb| {
            encounters.iter().flat_map(|it| it.seats()).any(|seat| seat.may_use(verb))
        })
    }
    let scenarios: Vec<Scenario> = (0..600).map(|seed| load(&Generator::new(seed).scenario())).collect();
    let encounters: Vec<&Encounter> = scenarios.iter().map(Scenario::encounter).collect();
    let seats = || encounters.iter().flat_map(|it| it.seats());
    let names = Section::OF_RULES.map(Catalogue::stock_names).concat();
    let is_used = |name: &Name| encounters.iter().flat_map(|it| it.special_rules()).any(|rule| rule.name == *name);
    assert_eq!(Vec::from_iter(names.iter().filter(|name| !is_used(name)).map(Name::as_str)), [""; 0]);
    let missing = [
        unused_verbs::<Step>(&encounters),
        unused_verbs::<Spend>(&encounters),
        unused_verbs::<Threat>(&encounters),
        unused_verbs::<React>(&encounters),
        unused(Talent::all(), |talent| seats().any(|seat| seat.crew.character.has(talent))),
        unused(Quality::all(), |quality| seats().any(|seat| seat.mans(quality))),
        unused(Switch::all(), |switch| encounters.iter().any(|it| it.switches[switch] != Switches::default()[switch])),
    ];
    assert_eq!(missing.concat(), [""; 0]);

    let ships = || encounters.iter().flat_map(|it| &it.ships);
    let sides = || encounters.iter().flat_map(|it| &it.sides.0);
    let of_missions = [
        ("start.range", ships().any(|it| it.start.range.is_some())),
        ("start.crew_strain", ships().any(|it| it.start.crew_strain > 0)),
        ("start.ammo", ships().any(|it| !it.start.ammo.is_empty())),
        ("start.critical_hits", ships().any(|it| !it.start.critical_hits.is_empty())),
        ("terrain", ships().any(|it| it.terrain.is_some())),
        ("arrives_if", ships().any(|it| it.arrives_if.is_some())),
        ("carrier", ships().any(|it| it.carrier.is_some())),
        ("jump_needs", ships().any(|it| it.jump_needs.is_some())),
        ("wins_if", sides().any(|it| it.wins_if.is_some())),
        ("loses_if", sides().any(|it| it.loses_if.is_some())),
        ("press_on", seats().any(|it| it.crew.policy.presses_on)),
        ("stretches", encounters.iter().any(|it| !it.stretches.is_empty())),
        ("race", encounters.iter().any(|it| it.race.is_some())),
        ("use in spend", seats().any(|it| it.may_use(Spend::Use1))),
        ("use in react", seats().any(|it| it.may_use(React::Use1))),
        ("then", encounters.iter().any(|it| it.next.is_some())),
    ];
    assert_eq!(Vec::from_iter(of_missions.into_iter().filter(|(_, is_used)| !is_used)), []);
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn every_fight_ends_with_one_outcome_and_a_fate_for_each_ship(seed: u64) {
        let scenario = load(&Generator::new(seed).scenario());
        let encounter = scenario.encounter();
        for fight in fights(&Plan::new(encounter), FIGHTS) {
            prop_assert!((1..=encounter.sorties().map(|it| u64::from(it.max_rounds)).sum()).contains(&fight["fight.rounds"]));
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
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn watching_changes_no_fight_and_misses_no_change(seed: u64) {
        assert_watching_is_faithful(&load(&Generator::new(seed).scenario()), 0..15);
    }
}

/// A script passes over lines that cannot run, unless someone listens. The fights and the counts must be the same.
fn assert_watching_is_faithful(scenario: &Scenario, numbers: Range<u64>) {
    let plan = Plan::new(scenario.encounter());
    let silent = fights(&plan, numbers.clone());

    let mut listener = Listener::default();
    plan.fight(numbers.clone(), dice(), &mut listener, None);
    assert!(listener.fights == silent, "a listener changed {}", scenario.id());
    assert!(listener.faults.is_empty(), "{}: {:?}", scenario.id(), listener.faults);
    assert!(!narrate(&plan.setup, &listener.log.events, Detail::All).is_empty());

    let (mut counted, mut counts) = (Vec::new(), vec![LineCounts::default(); plan.setup.roles().count()]);
    let mut count = |record: Record<'_, '_>| counted.push(totals(record));
    plan.fight(numbers.clone(), dice(), &mut EachRecord::new(&mut count), Some(&mut counts));
    assert!(counted == silent, "counting lines changed {}", scenario.id());

    let mut told = LinesTold::default();
    plan.fight(numbers, dice(), &mut told, None);
    for (role, list) in plan.setup.roles().flat_map(|role| List::all().map(move |list| (role, list))) {
        for line in 0..scenario.encounter().lines(role.crew, list).len() {
            let told = told.0.remove(&(role.id, list, line)).unwrap_or_default();
            let counted: BTreeMap<_, _> =
                counts[role.id].outcomes(role.seat, list, line).into_iter().map(word).collect();
            assert_eq!(counted, told, "{}: role {}, {list} line {line}", scenario.id(), role.id);
        }
    }
}

fn word((skip, times): (Option<Skip>, u64)) -> (String, u64) {
    (format!("{skip:?}"), times)
}

/// How often each outcome was told, by role, list and line.
#[derive(Default)]
struct LinesTold(BTreeMap<(usize, List, usize), BTreeMap<String, u64>>);

impl Observer for LinesTold {
    fn listens(&self) -> bool {
        true
    }

    fn hear(&mut self, state: &State<'_>, event: Event) {
        if let Event::LineEnds { line, again, outcome } = event
            && (outcome.is_ok() || !again)
        {
            let role = state.setup.specs[line.entry].roles[line.crew].id;
            let (outcome, once) = word((outcome.err(), 1));
            *self.0.entry((role, line.list, line.line)).or_default().entry(outcome).or_default() += once;
        }
    }

    fn fight_ends(&mut self, _: &State<'_>, _: Ending) {}
}

#[test]
fn a_line_that_changes_a_hit_keeps_its_condition() {
    let scenario = Scenario::from_toml(
        "ships.red = { side = 'a', class = 'x-wing', pilot = 'ace', policy = 'picky' }
         ships.baron = { side = 'b', class = 'tie-defender', pilot = 'tie-ace' }
         policies.picky = { base = 'standard', spend = ['knock_out if target.minion'] }",
    );
    assert_watching_is_faithful(&scenario.unwrap(), 1..200);
}

/// These follow the stock policies, which generated scenarios seldom do.
#[test]
fn watching_changes_no_fight_of_the_reference_cases() {
    let cases = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/conformance")).unwrap();
    let paths = cases.map(|case| case.unwrap().path()).filter(|path| path.extension().is_some_and(|it| it == "toml"));
    let paths: Vec<_> = paths.collect();
    assert!(!paths.is_empty());
    for path in paths {
        assert_watching_is_faithful(&Scenario::load(path).unwrap(), 0..15);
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
    fn the_names_of_rules_change_no_fight(seed: u64) {
        let draft = Generator::new(seed).scenario().toml();
        let renamed = draft.replace("own-rule-0", "zero").replace("own-rule-h0", "z").replace("own-rule-q", "a-q");
        let [before, after] = [draft, renamed].map(|text| fights(&Plan::new(Scenario::from_toml(&text).unwrap().encounter()), FIGHTS));
        prop_assert!(before == after);
    }

    #[test]
    fn a_rule_that_only_changes_a_figure_is_the_same_as_typing_it(seed: u64, figure in 0..5_usize) {
        let key = ["armor", "speed", "handling", "hull_trauma_threshold", "system_strain_threshold"][figure];
        let scenario = load(&Generator::new(seed).scenario());
        let ships = &scenario.encounter().ships;
        // A ship that stands still has no pilot to fly it, and an attachment may set a figure outright.
        let is_plain = |ship: &&Ship| (1..10).contains(&ship.printed.speed) && ship.printed.attachments.is_empty();
        let names: Vec<&str> = ships.iter().filter(is_plain).map(|ship| ship.name.as_str()).collect();
        let typed: Vec<Setting> = names.iter().map(|ship| format!("ships.{ship}.{key}+=1").parse().unwrap()).collect();
        let rule = Setting::new("house_rules.more", format!("{{ {key} = 1, for = {names:?} }}"));
        // Only a figure at its limit cannot be raised.
        if let Ok(typed) = scenario.with(&typed) {
            let ruled = scenario.with(&[rule]).unwrap();
            prop_assert!(fights(&Plan::new(typed.encounter()), FIGHTS) == fights(&Plan::new(ruled.encounter()), FIGHTS));
        }
    }

    #[test]
    fn renaming_ships_moves_no_chance(seed: u64) {
        let draft = Generator::new(seed).scenario().toml();
        let wins = |text: &str| {
            let (scenario, mut wins) = (Scenario::from_toml(text).unwrap(), 0.0_f64);
            each_fight(&Plan::new(scenario.encounter()), 0..500, |it| wins += f64::from(it.ending == Ending::Won(Side::First)));
            wins
        };
        let (before, after) = (wins(&draft), wins(&draft.replace("a0", "az").replace("b1", "b-first")));
        prop_assert!((before - after).abs() <= 4.5 * (before + after).min(1_000.0 - before - after).sqrt(), "{before}, {after}");
    }

    #[test]
    fn a_mirror_match_is_even(seed: u64) {
        let scenario = load(&Generator::new(seed).mirror_match());
        let mut wins = [0.0_f64; 2];
        each_fight(&Plan::new(scenario.encounter()), 0..1_000, |record| {
            if let Ending::Won(side) = record.ending {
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
