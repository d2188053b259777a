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
    assert_eq!(gunner(""), "imperial-gunner x5, gunner");
    assert_eq!(gunner("battery_crew = 'tie-ace', battery_policy = 'barrage'"), "tie-ace x1, barrage");
    let namesake = format!("pilot = 'ace', {CRUISER}, crew.tube-1 = {{ character = 'ace', role = 'engineer' }}");
    assert_only_fault(with_ship(&namesake, ""), "'ace': the name `tube-1` is taken by a battery's gunners");
}

#[test]
fn each_member_keeps_the_stock_lines_that_they_can_use() {
    let scenario = with_ship(
        "class = 'x-wing', pilot = { talents.true_aim = true }, policy = 'mine'",
        "policies.mine.base = 'gunner'\nships.gold.policy = 'mine'",
    )
    .unwrap();
    let script =
        |name| ship(&scenario, name).pilot().policy.script.iter().map(|line| &line.written.text).collect::<Vec<_>>();
    assert_eq!(script("gold"), ["aim if in_range", "attack", "damage_control strain"]);
    assert_eq!(script("it"), ["true_aim if in_range", "aim if in_range", "attack", "damage_control strain"]);
    assert_eq!(scenario.warnings(), []);
}
