use super::*;

/// Each crew member as `name xCOUNT: weapon weapon`, with a battery's guns in brackets.
fn stations(keys: &str) -> Vec<String> {
    let scenario = with_ship(&format!("pilot = 'veteran', {keys}"), "").unwrap();
    let it = ship(&scenario, "it");
    let mount = |&mount: &usize| {
        let guns = it.mounts[mount].battery.map(|guns| format!("({guns})")).unwrap_or_default();
        format!(" {}{guns}", it.weapon(mount).name)
    };
    it.crew
        .iter()
        .map(|crew| format!("{} x{}:{}", crew.name, crew.count, String::from_iter(crew.mans.iter().map(mount))))
        .collect()
}

const CRUISER: &str = "silhouette = 5, speed = 1, armor = 1, hull_trauma_threshold = 9, system_strain_threshold = 9, \
    weapons = { chin.damage = 1, guns = { damage = 1, count = 12, turret = true }, tube = { damage = 1, count = 1 } }";

#[test]
fn gunners_are_dealt_turrets_in_order_of_name_and_the_pilot_takes_the_rest() {
    assert_eq!(stations("class = 'yt-1300'"), ["pilot x1: dorsal ventral"]);
    assert_eq!(
        stations("class = 'yt-1300', crew = { gun2 = 'ace', gun10 = 'ace', Gun_b = 'ace' }"),
        ["pilot x1:", "Gun_b x1: dorsal", "gun10 x1: ventral", "gun2 x1:"]
    );
    assert_eq!(
        stations("class = 'y-wing-s3', crew = { a = { character = 'ace', role = 'engineer' }, b = 'ace' }"),
        ["pilot x1: laser torpedo", "a x1:", "b x1: ion"]
    );
}

#[test]
fn a_listed_weapon_is_not_dealt_and_may_be_shared() {
    let lister = "{ character = 'ace', weapons = ['dorsal'] }";
    assert_eq!(
        stations(&format!("class = 'yt-1300', crew = {{ a = 'ace', b = {lister}, c = {lister} }}")),
        ["pilot x1:", "a x1: ventral", "b x1: dorsal", "c x1: dorsal"]
    );
}

#[test]
fn a_small_ships_count_is_separate_mounts() {
    assert_eq!(
        stations("class = 'yt-1300', weapons.dorsal.count = 3, crew.a = { character = 'pirate', count = 4 }"),
        ["pilot x1: dorsal dorsal ventral", "a x4: dorsal"]
    );
}

#[test]
fn a_battery_that_nobody_mans_gets_a_group_of_gunners_for_each_five_guns() {
    assert_eq!(
        stations(CRUISER),
        ["pilot x1: chin", "guns-1 x5: guns(5)", "guns-2 x5: guns(5)", "guns-3 x2: guns(2)", "tube-1 x1: tube(1)"]
    );
    assert_eq!(
        stations(&format!("{CRUISER}, crew = {{ a = 'ace', b = {{ character = 'ace', weapons = 'tube' }} }}")),
        ["pilot x1: chin", "a x1: guns(5) guns(5) guns(2)", "b x1: tube(1)"]
    );
}

#[test]
fn a_ship_chooses_its_battery_crew_and_their_policy() {
    let gunner = |keys: &str| {
        let scenario = with_ship(&format!("pilot = 'veteran', {CRUISER}, {keys}"), "").unwrap();
        let crew = &ship(&scenario, "it").crew[1];
        format!("{} x{}, {}", crew.character_name.as_ref().unwrap(), crew.count, crew.policy.name)
    };
    assert_eq!(gunner(""), "imperial-gunner x5, barrage");
    assert_eq!(gunner("battery_crew = 'tie-ace', battery_policy = 'gunner'"), "tie-ace x1, gunner");
    let namesake = format!("pilot = 'ace', {CRUISER}, crew.tube-1 = {{ character = 'ace', role = 'engineer' }}");
    assert_only_fault(with_ship(&namesake, ""), "'ace': the name `tube-1` is taken by a battery's gunners");
}

#[test]
fn each_member_keeps_the_optional_lines_that_they_can_use() {
    let scenario = with_ship(
        "class = 'x-wing', pilot = { talents.koiogran_turn = true }, policy = 'mine'",
        "policies.mine.script = ['optional come_about', 'use talents', 'attack', 'optional', 'withdraw if fleeing', 'destiny', 'aim']
         ships.gold.policy = 'mine'",
    )
    .unwrap();
    assert_eq!(script(&scenario, "gold"), ["attack", "aim"]);
    assert_eq!(script(&scenario, "it"), ["koiogran_turn if disadvantaged", "attack", "aim"]);
    assert_eq!(scenario.warnings(), []);
}

fn script(scenario: &Scenario, name: &str) -> Vec<String> {
    ship(scenario, name).pilot().policy.script.iter().map(|line| line.written.text.clone()).collect()
}

#[test]
fn a_copy_of_a_stock_policy_flies_as_it_does_however_it_is_reworded() {
    let stock = with_ship("class = 'x-wing', pilot = { base = 'ace', talents.true_aim = 1 }", "trials = 500").unwrap();
    let written = stock.resolved().to_string();
    let copy = Scenario::from_toml(&written.replace("speed == 0", "speed < 1").replace("standard", "copy")).unwrap();
    assert!(script(&copy, "it").contains(&"true_aim if in_range".to_owned()));
    assert_eq!(copy.warnings(), []);
    assert_eq!(copy.run().get("it", "damage_dealt"), stock.run().get("it", "damage_dealt"));
}

#[test]
fn a_policy_follows_another_with_its_params() {
    let policies = "policies.inner = { params.n = 2, script = ['optional', 'destiny', 'aim if round > params.n'] }
        policies.outer.script = ['evasive', 'follow inner', 'attack']";
    let scenario = with_ship("class = 'x-wing', pilot = 'ace', policy = 'outer'", policies).unwrap();
    assert_eq!(script(&scenario, "it"), ["evasive", "aim if round > params.n", "attack"]);
    let again = Scenario::from_toml(&scenario.resolved().to_string()).unwrap();
    assert_eq!(script(&again, "it"), script(&scenario, "it"));
}

#[test]
fn a_stock_policy_follows_another_as_it_is_in_stock() {
    let scenario = with_ship("class = 'x-wing', pilot = 'ace'", "policies.gunner.script = 'aim'").unwrap();
    assert!(script(&scenario, "it").contains(&"fire".to_owned()));
}

#[test]
fn a_policy_cannot_follow_itself_or_grow_without_end() {
    let error =
        |policies: &str| with_ship("class = 'x-wing', pilot = 'ace', policy = 'p0'", policies).unwrap_err().to_string();
    assert!(error("policies.p0.script = 'follow p1'\npolicies.p1.script = 'follow p0'").contains("follows itself"));
    assert!(error("policies.p0.script = 'follow nobody'").contains("nobody"));
    let doubling: String =
        (0..40).map(|n| format!("policies.p{n}.script = ['follow p{0}', 'follow p{0}']\n", n + 1)).collect();
    assert!(error(&format!("{doubling}policies.p40.script = []")).contains("with those that it follows"));
}
