//! One sortie after another. The first is the plain duel, which red wins with a hit.

use super::cues::*;
use super::harness::{GROUP, Setup, duel};
use crate::dice::{Dice, Scripted, Tables};
use crate::engine::{Encounter, Fate, Log, UnitChange};
use crate::pilot::Plan;
use crate::rules::CriticalHit;
use crate::scenario::{Scenario, Setting};

/// Red starts worn, and fires the last but one of its shots.
fn first() -> Setup {
    let worn = "start = { hull_trauma = 7, system_strain = 5, crew_strain = 3, critical_hits = ['engine_damaged', 'jostled'] }";
    duel().gun("damage = 30, limited_ammo = 2").red(worn).set("sides.attackers.destiny = 2")
}

/// Red attacks for three rounds, and never harms its new enemy.
fn chained(first: &Setup, second: &Setup, repairs: &str) -> Scenario {
    let mut table: toml::Table = format!("repairs = {repairs}\n{}", first.toml()).parse().unwrap();
    let second = second
        .gun("damage = 0, limited_ammo = 2")
        .blue("armor = 50")
        .rounds(3)
        .toml()
        .replace("ships.blue", "ships.navy");
    table.insert("then".to_owned(), second.parse::<toml::Table>().unwrap().into());
    Scenario::from_toml(&table.to_string()).unwrap_or_else(|error| panic!("{error}"))
}

fn second_sortie(encounter: &Encounter, dice: &str) -> Option<Vec<Event>> {
    let (mut scripted, mut log) = (Dice::new(Tables::none(), 1), Log::default());
    scripted.scripted = Some(Scripted::new(dice));
    assert!(Plan::new(encounter).fight(0..1, scripted, &mut log, None).scripted.unwrap().fitted());
    log.next.map(|log| log.events)
}

fn has(events: &[Event], wanted: impl Fn(Event) -> bool) -> usize {
    events.iter().filter(|&&event| wanted(event)).count()
}

#[test]
fn a_ship_takes_its_damage_and_its_side_its_destiny_to_the_next_sortie() {
    let events = second_sortie(chained(&first(), &duel(), "{}").encounter(), "S").unwrap();
    assert_eq!(has(&events, any!(Event::Changed(_, HullTrauma { taken: 7, .. } | SystemStrain { taken: 5, .. }))), 2);
    assert_eq!(
        has(&events, any!(Event::CrewStrain { strain: 3, .. } | Event::Destiny(_, 2) | Event::Changed(_, TopSpeed(3)))),
        3
    );
    assert_eq!(has(&events, any!(Event::Unit(_, HasCriticalHit(_)))), 2);
    assert_eq!(has(&events, any!(Event::Fires { .. })), 1);
}

#[test]
fn repairs_mend_what_the_file_allows() {
    let repairs =
        "{ hull_trauma = 4, system_strain = true, crew_strain = 3, critical_hits = 1, ammo = true, destiny = true }";
    let events = second_sortie(chained(&first(), &duel(), repairs).encounter(), "S").unwrap();
    assert_eq!(has(&events, any!(Event::Changed(_, HullTrauma { taken: 3, .. }))), 1);
    assert_eq!(
        has(&events, any!(Event::Changed(_, SystemStrain { .. }) | Event::CrewStrain { .. } | Event::Destiny(..))),
        0
    );
    assert_eq!(has(&events, any!(Event::Unit(_, HasCriticalHit(_)))), 1);
    assert_eq!(has(&events, any!(Event::Unit(_, HasCriticalHit(CriticalHit::Jostled)))), 1);
    assert_eq!(has(&events, any!(Event::Fires { .. })), 2);
}

#[test]
fn losses_stay_lost_unless_ships_are_replaced() {
    let with_group = |setup: Setup| setup.wingman("rust", "red", &format!("{GROUP}, policy = 'mate'"));
    let first = with_group(first()).set("ships.rust.start.hull_trauma = 13");
    let left = |repairs| {
        has(
            &second_sortie(chained(&first, &with_group(duel()), repairs).encounter(), "S").unwrap(),
            any!(Event::Changed(_, ShipsLeft(1))),
        )
    };
    assert_eq!((left("{ hull_trauma = true }"), left("{ ships = true }")), (1, 0));

    let doomed = |setup: Setup| setup.wingman("rust", "red", "policy = 'mate'");
    let first = doomed(self::first())
        .reply("attack")
        .blue("weapons.gun.damage = 30")
        .set("policies.blue.target = ['rust']")
        .rounds(2);
    let events = second_sortie(chained(&first, &doomed(duel()), "{}").encounter(), "- S S").unwrap();
    assert_eq!(has(&events, any!(Event::Changed(_, UnitChange::Fate(Destroyed)))), 1);
    assert_eq!(has(&events, any!(Event::TurnBegins(_))), 6);
}

#[test]
fn a_chain_ends_with_a_fight_that_is_not_won() {
    assert_eq!(second_sortie(chained(&first(), &duel(), "{}").encounter(), "-"), None);
}

const PARTY: &str = "ships.gold = { side = 'rebels', class = 'y-wing', pilot = 'veteran' }";

fn patrol(name: &str, count: u8) -> String {
    format!("{PARTY}, ships.{name} = {{ side = 'empire', class = 'tie-ln', pilot = 'tie-pilot', count = {count} }}")
}

fn scenario(keys: &str) -> Scenario {
    let table: toml::Table = format!("it = {{ trials = 20_000, {keys} }}").parse().unwrap();
    Scenario::from_toml(&table["it"].as_table().unwrap().to_string()).unwrap()
}

#[test]
fn a_chain_with_full_repairs_has_the_product_of_its_chances() {
    let chance = |keys: &str, subject, metric| scenario(keys).run().get(subject, metric).unwrap();
    let [one, two] = [patrol("tie", 1), patrol("pair", 2)].map(|leg| chance(&leg, "rebels", "win").value());
    let whole = |repairs| {
        chance(
            &format!("{}, repairs = {repairs}, then = {{ {} }}", patrol("tie", 1), patrol("pair", 2)),
            "fight",
            "all_sorties_won",
        )
    };
    // Three runs' errors, each of about 0.35 points.
    assert!((whole("'full'").value() - one * two).abs() < 0.015);
    assert!(whole("{}").interval().1 < one * two - 0.02);
}

#[test]
fn a_setting_reaches_the_same_ship_in_every_sortie_and_survives_being_written_out() {
    let chain = scenario(&format!("{}, then = {{ {} }}", patrol("tie", 1), patrol("pair", 2)));
    let settings = [
        Setting::new("ships.gold.armor", 9),
        Setting::new("ships.tie.count", 3),
        Setting::new("then.ships.pair.count", 4),
    ];
    let changed = chain.with(&settings).unwrap();
    for scenario in [Scenario::from_toml(&changed.resolved().to_string()).unwrap(), changed] {
        let figures = |it: &Encounter| (it.ships[0].count, it.ships[1].class.armor, it.ships.len());
        assert_eq!(Vec::from_iter(scenario.encounter().sorties().map(figures)), [(3, 9, 2), (4, 9, 2)]);
    }
}

#[test]
fn a_setting_of_an_objective_or_a_start_is_for_one_sortie() {
    let chain = scenario(&format!("{}, then = {{ {} }}", patrol("tie", 1), patrol("pair", 2)));
    let settings = [Setting::new("sides.rebels.wins_if", "tie.lost"), Setting::new("ships.gold.start.hull_trauma", 3)];
    let changed = chain.with(&settings).unwrap();
    let figures =
        |it: &Encounter| (it.objectives_and_triggers().count(), it.ships.iter().map(|it| it.start.hull_trauma).sum());
    assert_eq!(Vec::from_iter(changed.encounter().sorties().map(figures)), [(1, 3), (0, 0)]);
}

#[test]
fn a_setting_of_a_crew_member_reaches_only_the_sorties_that_they_fly() {
    let first = patrol("tie", 1).replacen("pilot = 'veteran'", "pilot = 'veteran', crew.rear = 'rookie'", 1);
    let chain = scenario(&format!("{first}, then = {{ {} }}", patrol("pair", 2)));
    let crews = |path: &str, value: &str| {
        let changed = chain.with(&[Setting::new(path, value)]).unwrap();
        Vec::from_iter(changed.encounter().sorties().map(|it| it.ships[1].crew.len()))
    };
    assert_eq!(crews("ships.gold.crew.rear.character", "ace"), [2, 1]);
    assert_eq!(crews("ships.gold.crew", "{ droid = 'astromech' }"), [3, 2]);
}

#[test]
fn not_today_does_not_save_a_ship_that_an_earlier_sortie_lost() {
    let saver = "important = true, pilot.talents.not_today = 1";
    let first = first().blue(saver).set("sides.defenders.destiny = 1, sides.attackers.goes_on = true");
    let mut table: toml::Table = first.toml().parse().unwrap();
    let second = duel().script("").blue(saver).wingman("navy", "blue", "");
    table.insert("then".to_owned(), second.toml().parse::<toml::Table>().unwrap().into());
    let scenario = Scenario::from_toml(&table.to_string()).unwrap();
    let events = second_sortie(scenario.encounter(), "S 1").unwrap();
    assert_eq!(has(&events, |it| matches!(it, Event::Unit(_, WasLostEarlier))), 1);
    assert_eq!(has(&events, |it| matches!(it, Event::Changed(_, UnitChange::Fate(Fate::Wrecked)))), 0);
}
