use super::*;
use crate::rules::{Characteristic, Keyword, Quality, Range, Shields, Side, Skill, Switch, Tier, Zone};
use crate::scenario::Targeting;
use crate::text::Name;

const FIGURES: &str = "silhouette = 3, speed = 2, armor = 1, hull_trauma_threshold = 5, system_strain_threshold = 6";

fn any_house_rule(scenario: &Scenario) -> bool {
    let encounter = scenario.encounter();
    !encounter.table_rules.is_empty() || Switch::all().any(|switch| encounter.switches[switch].differs_from_default())
}

#[test]
fn the_defaults_are_as_documented() {
    let scenario = duel("");
    let (encounter, gold) = (scenario.encounter(), ship(&scenario, "gold"));
    assert_eq!((scenario.id(), scenario.title(), scenario.trials(), scenario.seed()), ("scenario", None, 1_000_000, 1));
    assert_eq!(
        (encounter.range, encounter.max_rounds, encounter.switches[Switch::JumpRounds].number),
        (Range::Close, 30, 4)
    );
    assert!(!any_house_rule(&scenario));
    assert_eq!((gold.count, gold.group_size, gold.arrives_round, gold.start.speed), (1, 1, 1, 4));
    assert!(gold.important && !ship(&scenario, "tie").important);
    assert!(gold.pilot().policy.name.is("standard"));
}

#[test]
fn sides_and_ships_are_in_order_of_name() {
    let scenario = with_ship("class = 'x-wing', pilot = 'ace'", "").unwrap();
    let encounter = scenario.encounter();
    let order: Vec<_> = encounter.ships.iter().map(|ship| (ship.name.as_str(), ship.side, ship.listed)).collect();
    assert_eq!(order, [("tie", Side::First, 1), ("gold", Side::Second, 0), ("it", Side::Second, 2)]);
}

#[test]
fn tables_merge_key_by_key_and_lists_whole() {
    let scenario = duel("ships.gold.defense.aft = 3\nships.gold.weapons.laser = { damage = 7, arcs = ['aft'] }");
    let gold = ship(&scenario, "gold");
    let laser = weapon(gold, "laser");
    assert_eq!(gold.class.defense.0, [1, 0, 0, 3]);
    assert_eq!((laser.damage, laser.crit, laser.rank(Quality::Linked)), (7, 3, 1));
    assert!(laser.arcs.covers(Zone::Aft) && !laser.arcs.covers(Zone::Fore));
}

#[test]
fn a_new_base_starts_afresh_and_the_same_base_merges() {
    let laser = |base: &str| {
        let scenario = duel(&format!("ships.gold.weapons.laser = '{base}'"));
        let laser = weapon(ship(&scenario, "gold"), "laser");
        (laser.damage, laser.rank(Quality::Linked))
    };
    assert_eq!(laser("light-laser"), (5, 0));
    assert_eq!(laser("Medium_Laser"), (6, 1));
}

#[test]
fn false_removes_a_weapon_and_a_later_one_of_that_name_is_new() {
    let scenario = duel("classes.y-wing.weapons.ion = false\nships.gold.weapons.torpedo = false");
    assert_eq!(weapon_names(ship(&scenario, "gold")), ["laser"]);
    let rearmed = set(&scenario, &["ships.gold.weapons.torpedo={damage=2}"]).unwrap();
    assert_eq!(weapon(ship(&rearmed, "gold"), "torpedo").limited_ammo, None);
}

#[test]
fn a_partial_class_changes_the_stock_one_and_a_complete_one_replaces_it() {
    let changed = duel("classes.y-wing.armor = 9");
    assert_eq!((ship(&changed, "gold").class.armor, ship(&changed, "gold").class.weapons.len()), (9, 3));
    let replaced = duel(&format!("classes.y-wing = {{ {FIGURES} }}"));
    assert!(ship(&replaced, "gold").class.weapons.is_empty() && !ship(&replaced, "gold").class.hyperdrive);
    let own_base = duel(&format!("classes.y-wing = {{ base = 'y-wing', {FIGURES} }}"));
    assert_eq!((ship(&own_base, "gold").class.armor, ship(&own_base, "gold").class.weapons.len()), (1, 3));
}

#[test]
fn settings_that_add_up_to_a_complete_class_still_change_the_stock_one() {
    let settings: Vec<_> = FIGURES.split(", ").map(|figure| format!("classes.y-wing.{figure}")).collect();
    let scenario = set(&duel(""), &settings.iter().map(String::as_str).collect::<Vec<_>>()).unwrap();
    assert_eq!(ship(&scenario, "gold").class.weapons.len(), 3);
}

#[test]
fn a_complete_character_replaces_the_stock_one() {
    let gunnery = |keys: &str| {
        let scenario = duel(&format!("characters.veteran = {{ {keys} }}"));
        ship(&scenario, "gold").pilot().character.ranks(Skill::Gunnery, 1)
    };
    let characteristics = "brawn = 1, agility = 1, intellect = 1, cunning = 1, willpower = 1, presence = 1";
    assert_eq!(gunnery(characteristics), 2);
    assert_eq!(gunnery(&format!("tier = 'rival', {characteristics}")), 0);
}

#[test]
fn a_change_to_a_stock_weapon_reaches_the_stock_classes() {
    let scenario = duel("weapons.medium-laser.damage = 9");
    assert_eq!(weapon(ship(&scenario, "tie"), "laser").damage, 9);
}

#[test]
fn a_ship_and_its_pilot_may_be_written_out() {
    let scenario = with_ship(&format!("{FIGURES}, pilot = {{ agility = 4 }}, weapons.gun.damage = 3"), "").unwrap();
    let it = ship(&scenario, "it");
    let pilot = &it.pilot().character;
    assert_eq!((&it.class_name, weapon(it, "gun").crit, weapon(it, "gun").range), (&None, 0, Range::Close));
    assert_eq!((pilot.tier, pilot.strain_threshold), (Tier::Pc, 12));
    assert_eq!([Characteristic::Agility, Characteristic::Brawn].map(|it| pilot.characteristic(it)), [4, 2]);
}

#[test]
fn only_a_rival_goes_by_its_wound_threshold() {
    let threshold = |base: &str| {
        let scenario = with_ship(&format!("class = 'z-95', pilot = {{ base = '{base}', wound_threshold = 7 }}"), "");
        ship(&scenario.unwrap(), "it").pilot().character.strain_threshold
    };
    assert_eq!((threshold("tie-ace"), threshold("ace")), (7, 14));
}

#[test]
fn of_a_rivals_two_thresholds_the_one_given_last_counts() {
    let rival = "characters.kel = { base = 'tie-ace', wound_threshold = 7 }";
    let scenario = with_ship("class = 'z-95', pilot = { base = 'kel', strain_threshold = 20 }", rival).unwrap();
    for (settings, threshold) in [
        (&[][..], 20),
        (&["ships.it.pilot.wound_threshold=9"], 9),
        (&["ships.it.pilot.wound_threshold=9", "ships.it.pilot.strain_threshold=5"], 5),
    ] {
        let scenario = set(&scenario, settings).unwrap();
        assert_eq!(ship(&scenario, "it").pilot().character.strain_threshold, threshold);
        assert!(scenario.warnings().is_empty());
    }
}

#[test]
fn a_ship_and_a_metric_may_be_called_base() {
    let scenario = duel(
        "ships.base = { side = 'empire', class = 'cr90', pilot = 'ace' }\nmetrics = { base = 'draw', other = 'timeout' }",
    );
    let changed = set(&scenario, &["metrics.base=base.lost"]).unwrap();
    assert_eq!((changed.encounter().ships.len(), changed.encounter().metrics.len()), (3, 2));
}

#[test]
fn a_policy_builds_on_its_base_and_its_target_list_keeps_only_enemies() {
    let scenario = duel(
        "policies.picky = { base = 'gunner', target = ['gold', 'tie'] }
        ships.gold.policy = 'picky'
        ships.tie.policy = 'picky'",
    );
    let policy = |name| &ship(&scenario, name).pilot().policy;
    assert_eq!(policy("gold").script[0].written.text, "aim if in_range");
    assert_eq!(
        [&policy("gold").target, &policy("tie").target],
        [&Targeting::Listed(vec![0]), &Targeting::Listed(vec![1])]
    );
}

#[test]
fn house_rules_take_a_switch_or_their_numbers() {
    let scenario = duel(
        "rules = { snap_roll.min_speed = 1, shields = 'both', difficulty.max = 4, minion_crits = 'roll', recover_strain = true }",
    );
    let changed = set(&scenario, &["rules.shields.per_point=2", "rules.snap_roll=true"]).unwrap();
    let switches = &changed.encounter().switches;
    let param = |rule: &str, key: &str| {
        let rule = changed.encounter().table_rules.iter().find(|it| it.name.is(rule)).unwrap();
        rule.params.iter().find(|it| it.0.is(key)).unwrap().1
    };
    assert_eq!(["min_speed", "system_strain"].map(|key| param("snap_roll", key)), [1.0, 3.0]);
    assert_eq!((switches[Switch::Shields].word(), switches[Switch::Shields].number), (Shields::Both, 2));
    assert_eq!(["min", "max"].map(|key| param("difficulty", key)), [1.0, 4.0]);
    assert_eq!((switches[Switch::MinionCrits].choice, switches[Switch::MinionCrits].number), (1, 145));
    assert_eq!(param("recover_strain", "advantage"), 1.0);
    let off =
        ["snap_roll=false", "shields=setback", "difficulty=silhouette", "minion_crits=destroy", "recover_strain=false"];
    let off = off.map(|rule| format!("rules.{rule}"));
    assert!(!any_house_rule(&set(&scenario, &off.each_ref().map(String::as_str)).unwrap()));
}

#[test]
fn a_variant_merges_over_the_file_and_under_the_settings() {
    let scenario = duel("[variants.refit]\nships.gold = { armor = 5, speed = 3 }");
    assert_eq!(scenario.variant_names(), [Name::new("refit")]);
    assert_eq!(ship(&scenario, "gold").class.armor, 3);
    let refit = set(&scenario, &["ships.gold.armor=7"]).unwrap().variant(&Name::new("Refit")).unwrap();
    assert_eq!((ship(&refit, "gold").class.armor, ship(&refit, "gold").class.speed), (7, 3));
    assert_eq!(refit.variant_names(), []);
}
