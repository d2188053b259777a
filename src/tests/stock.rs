//! The stock catalogue, used with no script written.

use crate::policy::List;
use crate::scenario::{Scenario, Setting};
use crate::stats::Estimate;

const FIGHT: &str = r#"
trials = 4_000
ships.hero = { side = "us", class = "y-wing", pilot = "veteran" }
ships.foe = { side = "them", class = "tie-ln", pilot = "tie-pilot", count = 2 }
"#;

/// `settings` are `PATH=VALUE`, separated by spaces. `hero.` and `foe.` are short for their ships' paths.
fn scenario(settings: &str) -> Scenario {
    let settings = settings.replace("hero.", "ships.hero.").replace("foe.", "ships.foe.");
    let settings: Vec<Setting> = settings.split_whitespace().map(|setting| setting.parse().unwrap()).collect();
    Scenario::from_toml(FIGHT).unwrap().with(&settings).unwrap_or_else(|error| panic!("{error}"))
}

fn lines(policy: &str, list: List) -> String {
    let scenario = scenario(&format!("hero.policy={policy}"));
    let encounter = scenario.encounter();
    let hero = encounter.ships.iter().find(|ship| ship.name.is("hero")).unwrap();
    encounter.lines(hero.pilot(), list).iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("; ")
}

#[test]
fn each_habit_is_the_standard_pilot_and_one_maneuver() {
    let standard = lines("standard", List::Script);
    for policy in ["stay-on-target", "evasive", "angle-shields"] {
        let script = lines(policy, List::Script);
        let habit = script.strip_suffix(&standard).unwrap().rsplit("; ").nth(1).unwrap().to_owned();
        assert_eq!(habit, format!("{} if not too_far", policy.replace('-', "_")));
        assert_eq!(lines(policy, List::Spend), lines("standard", List::Spend));
    }
    assert!(!standard.contains("withdraw") && !standard.contains("terrain and") && !standard.contains("destiny"));
    assert_eq!(lines("standard", List::React), "");
}

fn estimate(settings: &str, measure: &str) -> Estimate {
    let (subject, metric) = measure.split_once('.').unwrap();
    scenario(settings).run().get(subject, metric).unwrap()
}

#[test]
fn every_armed_class_closes_in_and_finishes_a_fight() {
    let classes = "y-wing y-wing-s3 tie-ln tie-interceptor tie-bomber tie-defender x-wing a-wing b-wing z-95 \
        cloakshape yt-1300 yt-2400 firespray lambda gozanti cr90 nebulon-b star-destroyer";
    for class in classes.split(' ') {
        let results = scenario(&format!("hero.class={class} range=long trials=200")).run();
        let value = |subject, metric| results.get(subject, metric).unwrap().value();
        assert!(value("us", "win") > 0.0 && value("fight", "timeout") < 0.1, "{class}");
    }
}

#[test]
fn a_large_ship_brings_its_broadside_to_bear() {
    let one_sided = "hero.class=cr90 hero.weapons.turbolasers=false foe.armor=0 trials=20";
    assert!(estimate(one_sided, "hero.attacks").value() >= 1.0);
}

/// Each case is a setting, a fight in which it can matter, and a result that it raises (`+`) or lowers (`-`).
fn each_shows(prefix: &str, cases: &[(&str, &str, &str)]) {
    let mut faults = Vec::new();
    for (change, fight, result) in cases {
        let (sign, measure) = result.split_at(1);
        let [before, after] = [fight.to_string(), format!("{fight} {prefix}{change}")].map(|it| estimate(&it, measure));
        let gain = (after.value() - before.value()) * if sign == "+" { 1.0 } else { -1.0 };
        if gain <= 2.0 * before.std_error().hypot(after.std_error()) {
            faults.push(format!("{change}: {result} went from {before:?} to {after:?}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

const FREIGHTER: &str = "foe.class=yt-2400 foe.pilot=veteran foe.count=1";
const DOGFIGHTER: &str = "foe.pilot=tie-ace foe.policy=dogfighter foe.count=1 foe.hull_trauma_threshold=40";
const ENGINEER: &str = "hero.policy=engineer hero.class=yt-1300 hero.start={hull_trauma=9,system_strain=9} \
    foe.weapons.laser=false max_rounds=2";

#[test]
fn each_talent_shows_in_the_results() {
    let running = "hero.policy=runner hero.hyperdrive=false foe.speed=4 foe.weapons.laser=false max_rounds=12";
    let weaving = "foe.count=1 foe.pilot=veteran foe.hull_trauma_threshold=999 foe.policy=evasive foe.speed=3 \
        foe.weapons.laser=false hero.weapons.torpedo=false hero.weapons.ion=false hero.weapons.laser.linked=0 \
        hero.weapons.laser.crit=0 max_rounds=20";
    let shielded = "foe.count=1 foe.pilot=veteran foe.hull_trauma_threshold=999 foe.defense.fore=4 \
        foe.weapons.laser=false hero.weapons.torpedo=false hero.weapons.ion=false hero.weapons.laser.accurate=3 \
        hero.pilot.gunnery=0 max_rounds=10";
    each_shows(
        "hero.pilot.talents.",
        &[
            ("adversary=1", "", "+us.win"),
            ("skilled_jockey=3", "terrain=extreme range=long hero.policy=runner foe.speed=0", "-fight.rounds"),
            ("defensive_driving=1", "", "+us.win"),
            ("tricky_target=1", FREIGHTER, "+us.win"),
            ("full_throttle=1", running, "+hero.escaped"),
            ("master_pilot=1", "", "+us.win"),
            ("master_pilot=1", "hero.policy=evasive", "+us.win"),
            ("master_pilot=1", "hero.policy=stay-on-target", "+us.win"),
            ("natural_pilot=1", "", "+us.win"),
            ("true_aim=1", "", "+us.win"),
            ("dead_to_rights=2", "sides.us.destiny=2 trials=20000", "+us.win"),
            ("brilliant_evasion=1", &format!("{FREIGHTER} trials=40000"), "+us.win"),
            ("koiogran_turn=1", DOGFIGHTER, "+us.win"),
            ("barrel_roll=1", "", "+us.win"),
            (
                "hold_together=1",
                "sides.us.destiny=2 hero.class=yt-1300 hero.crew=full foe.count=8 trials=20000",
                "+us.win",
            ),
            ("high_g_training=1", "", "-hero.system_strain"),
            ("solid_repairs=1", ENGINEER, "-hero.hull_trauma"),
            ("fine_tuning=1", ENGINEER, "-hero.system_strain"),
            ("debilitating_shot=1", weaving, "+hero.hits"),
            ("overwhelm_defenses=3", shielded, "+hero.hits"),
        ],
    );
}

#[test]
fn destiny_and_each_house_rule_show_in_the_results() {
    let group = "foe.count=3 foe.group_size=3";
    each_shows("sides.", &[("us.destiny=6", "trials=10000", "+us.win")]);
    each_shows(
        "rules.",
        &[
            ("snap_roll=true", "", "+us.win"),
            ("shields=both", "", "+us.win"),
            ("shields={mode='armor',per_point=3}", "", "+us.win"),
            ("difficulty=speed", "", "-us.win"),
            ("minion_spillover=false", group, "-us.win"),
            ("minion_crits=roll", &format!("{group} hero.weapons.torpedo=false trials=20000"), "-us.win"),
            ("recover_strain=true", "hero.pilot.talents.master_pilot=1", "-hero.crew_strain"),
            ("brace=true", "", "+us.win"),
            ("advantage_blocks_fire=true", DOGFIGHTER, "-us.win"),
        ],
    );
}
