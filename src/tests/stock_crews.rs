//! What the stock crews do, with no policy named.

use crate::engine::{Harm, Orders};
use crate::rules::Side;
use crate::scenario::Scenario;
use crate::stats::Results;

const TIES: &str = "ships.tie = { side = 'them', class = 'tie-ln', pilot = 'tie-pilot', count = 4, group_size = 2 }";

fn scenario(text: &str) -> Scenario {
    Scenario::from_toml(&format!("trials = 1000\n{text}")).unwrap_or_else(|error| panic!("{error}"))
}

fn value(results: &Results, measure: &str) -> f64 {
    let (subject, metric) = measure.split_once('.').unwrap();
    results.get(subject, metric).unwrap().value()
}

/// How often in a fight the lines that begin so ran, for everyone on the side `us`.
fn times(results: &Results, opening: &str) -> f64 {
    let encounter = results.encounter();
    let rows = results.tactics().into_iter().filter(|row| {
        let ship = &encounter.ships[row.line.entry];
        let text = &encounter.lines(&ship.crew[row.line.crew], row.line.list)[row.line.line].text;
        encounter.sides[ship.side].name.is("us") && text.starts_with(opening)
    });
    rows.map(|row| row.times_run()).sum::<u64>() as f64 / results.trials() as f64
}

#[test]
fn each_form_of_objective_is_read_or_said_to_be_unclear() {
    let orders_of = |keys: &str| {
        let scenario = scenario(&format!(
            "sides.us = {{ {keys} }}\nships.x = {{ side = 'us', class = 'x-wing', pilot = 'ace' }}
            ships.prize = {{ side = 'them', class = 'yt-1300', pilot = 'ace' }}\n{TIES}"
        ));
        let Orders { ships, hurried, unclear, .. } = Orders::of(scenario.encounter());
        let [prize, _, x] = ships[..] else { panic!() };
        (
            prize.wanted,
            prize.spared,
            x.flees,
            x.destination.map(|it| it.distance),
            hurried[Side::First],
            !unclear.is_empty(),
        )
    };
    let none = Harm::empty();
    for (keys, expected) in [
        ("wins_if = 'prize.crits_taken > 0'", (Harm::CRIT, none, false, None, false, false)),
        ("wins_if = 'prize.disabled or prize.held'", (Harm::STRAIN | Harm::HOLD, none, false, None, false, false)),
        ("loses_if = 'prize.wrecked > 0'", (none, Harm::HULL, false, None, false, false)),
        ("wins_if = 'not 0 < prize.survived'", (Harm::DAMAGE, none, false, None, false, false)),
        ("wins_if = 'round > 5'", (none, none, false, None, true, false)),
        ("wins_if = 'x.escaped'", (none, none, true, None, true, false)),
        ("wins_if = 'prize.range_to.x < medium'", (none, none, false, Some(2), true, false)),
        ("wins_if = 'x.speed == 2'", (none, none, false, None, false, true)),
    ] {
        assert_eq!(orders_of(keys), expected, "{keys}");
    }
}

#[test]
fn a_prize_is_taken_whole() {
    let results = scenario(
        "sides.us = { wins_if = 'prize.disabled', loses_if = 'prize.wrecked' }
        ships.y = { side = 'us', class = 'y-wing', pilot = 'veteran', count = 2 }
        ships.prize = { side = 'them', class = 'yt-1300', pilot = 'rookie' }",
    )
    .run();
    assert!(value(&results, "us.win") > 0.8 && value(&results, "prize.hull_trauma") < 0.5);
}

#[test]
fn a_pilot_presses_on_to_the_objective_and_keeps_the_torpedoes_for_it() {
    let results = scenario("range = 'long'\nmax_rounds = 4\nsides.us.wins_if = 'port.crits_taken > 0'
        ships.x = { side = 'us', class = 'x-wing', pilot = 'ace', count = 3, weapons.torpedo.limited_ammo = 1 }
        ships.port = { side = 'them', silhouette = 2, speed = 0, armor = 12, hull_trauma_threshold = 99, system_strain_threshold = 99 }
        ships.tie = { side = 'them', class = 'tie-ln', pilot = 'tie-pilot', count = 4, start.range = 'close' }").run();
    assert!(value(&results, "port.crits_taken") > 0.3, "{}", value(&results, "port.crits_taken"));
}

#[test]
fn a_courier_flies_past_the_picket() {
    let results = scenario(&format!(
        "sides.us.wins_if = 'x.range_to.dock == close'
        ships.x = {{ side = 'us', class = 'x-wing', pilot = 'ace', armor = 20 }}
        ships.dock = {{ side = 'them', class = 'gr-75', speed = 0, start.range = 'extreme' }}\n{TIES}"
    ))
    .run();
    assert!(value(&results, "us.win") > 0.99 && value(&results, "fight.rounds") <= 5.0);
}

#[test]
fn gunners_fire_before_their_pilot_flies_off() {
    let fight = format!("sides.us.goal = 'escape'\nsides.us.initiative = 'first'\nmax_rounds = 1
        ships.f = {{ side = 'us', class = 'yt-1300', pilot = 'ace', crew.a.character = 'rookie', crew.b.character = 'rookie' }}\n{TIES}");
    let results = scenario(&fight).run();
    assert!(value(&results, "f.attacks") == 2.0 && times(&results, "withdraw") > 0.9);
    assert_eq!(value(&scenario(&format!("{fight}\npolicies.standard.gunners_first = false")).run(), "f.attacks"), 0.0);
}

#[test]
fn pilots_come_into_terrain_at_a_safe_speed_unless_the_file_gives_one() {
    let lost = |start: &str| {
        let ships = format!(
            "ships.tie = {{ side = 'us', class = 'tie-ln', pilot = 'tie-pilot'{start} }}
            ships.hulk = {{ side = 'them', class = 'gr-75', speed = 0, armor = 20, weapons = {{}} }}"
        );
        value(&scenario(&format!("terrain = 'light'\nrange = 'medium'\nmax_rounds = 3\n{ships}")).run(), "tie.lost")
    };
    assert!(lost("") < lost(", start.speed = 5") - 0.04, "{} {}", lost(""), lost(", start.speed = 5"));
}

#[test]
fn blast_and_auto_fire_are_used_where_they_pay() {
    let ships = |gun: &str| {
        scenario(&format!(
            "ships.x = {{ side = 'us', class = 'z-95', pilot = 'ace', weapons.missile = false, weapons.laser = {gun} }}
            ships.tie = {{ side = 'them', class = 'tie-ln', pilot = 'tie-pilot', count = 4, group_size = 4 }}"
        ))
        .run()
    };
    assert!(times(&ships("{ blast = 6 }"), "blast") > 0.3);
    let [plain, automatic] = ["{ linked = 0, crit = 0 }", "{ linked = 0, crit = 0, auto_fire = true }"]
        .map(|it| value(&ships(it), "fight.rounds"));
    assert!(automatic < plain, "{automatic} {plain}");
}

#[test]
fn two_who_time_the_approach_still_meet() {
    let ship = |side| format!("ships.{side}-x = {{ side = '{side}', class = 'y-wing', pilot = 'veteran' }}");
    let results = scenario(&format!("range = 'extreme'\n{}\n{}", ship("us"), ship("them"))).run();
    assert!(value(&results, "fight.timeout") < 0.01 && (value(&results, "us.win") - 0.5).abs() < 0.06);
}

#[test]
fn a_fighter_finds_the_blind_side_of_a_large_ship() {
    let results = scenario(
        "ships.x = { side = 'us', class = 'x-wing', pilot = 'ace', count = 4 }
        ships.big = { side = 'them', class = 'star-destroyer', pilot = 'rookie' }",
    )
    .run();
    assert!(times(&results, "flank") > 1.0);
}

#[test]
fn destiny_is_kept_for_the_checks_that_matter() {
    let results = scenario(&format!(
        "sides = {{ us.destiny = 2, them.destiny = 2 }}\nmax_rounds = 3
        ships.f = {{ side = 'us', class = 'yt-1300', pilot = 'ace', crew = 'full' }}\n{TIES}"
    ))
    .run();
    assert!(times(&results, "destiny") < 1.0);
}

#[test]
fn a_pilot_who_backs_off_after_an_attack_is_not_taken_to_be_fleeing() {
    let flees = |script: &str| {
        let ship = "ships.x = { side = 'us', class = 'x-wing', pilot = 'ace', policy = 'own' }";
        scenario(&format!("policies.own.script = {script}\n{ship}\n{TIES}")).encounter().ships[1].always_withdraws()
    };
    assert!(flees("['fire', 'withdraw']") && !flees("['close_in if not in_range', 'fire', 'withdraw']"));
}

#[test]
fn a_talent_takes_no_action_where_it_is_of_no_use() {
    let win = |talents: &str| {
        let pilot = format!("pilot = {{ base = 'veteran', talents = {{ {talents} }} }}");
        let ship = format!("ships.x = {{ side = 'us', class = 'x-wing', {pilot}, start.system_strain = 2 }}");
        value(&scenario(&format!("range = 'long'\nterrain = 'light'\n{ship}\n{TIES}")).run(), "us.win")
    };
    assert_eq!([win("hold_together = 1"), win("full_throttle = 1")], [win(""); 2]);
}
