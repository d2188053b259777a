use super::*;
use crate::rules::{Side, Skill};
use crate::scenario::Targeting;

#[test]
fn settings_reach_into_the_file_and_the_stock_catalogue() {
    let settings = [
        "ships.gold.pilot.gunnery=3",
        "Ships.Gold.weapons.laser.damage = 7",
        "policies.standard.target=weakest",
        "classes.y-wing.armor=4",
        "sides.rebels.destiny=2",
        "rules.snap_roll=true",
        "ships.gold.policy=evasive",
        "name=Gold Two's bad day",
        "trials=1.5M",
        "ships.tie.start={ speed = 1 }",
    ];
    let scenario = set(&duel(""), &settings).unwrap();
    let (encounter, gold, tie) = (scenario.encounter(), ship(&scenario, "gold"), ship(&scenario, "tie"));
    assert_eq!([Skill::Gunnery, Skill::Piloting].map(|skill| gold.pilot().character.ranks(skill, 1)), [3, 2]);
    assert_eq!((weapon(gold, "laser").damage, gold.class.armor, tie.start.speed), (7, 4, 1));
    assert_eq!(tie.pilot().policy.target, Targeting::Weakest);
    assert!(encounter.sides[Side::Second].destiny == 2 && encounter.table_rules[0].name.is("snap_roll"));
    assert!(gold.pilot().policy.name.is("evasive"));
    assert_eq!((scenario.title(), scenario.trials()), (Some("Gold Two's bad day"), 1_500_000));
}

#[test]
fn a_slip_in_a_path_creates_nothing() {
    let scenario = duel("ships.gold.crew.r2 = 'astromech'\npolicies.mine.params.panic = 1");
    for (setting, fault) in [
        ("ships.gld.armor=4", "gld: unknown ship `gld` [did you mean `gold`?]"),
        ("ships.gold.armr=4", "armr: unknown key `armr` [did you mean `armor`?]"),
        ("ships.gold.weapons.lazer.damage=7", "lazer: unknown weapon `lazer` [did you mean `laser`?]"),
        ("ships.gold.weapons.lazer=heavy-laser", "lazer: unknown weapon"),
        ("ships.gold.crew.r3.role=engineer", "r3: unknown crew member `r3` [did you mean `r2`?]"),
        ("classes.y-wing.weapons.lazer.damage=7", "lazer: unknown weapon"),
        ("characters.vetran.agility=4", "vetran: unknown character `vetran` [did you mean `veteran`?]"),
        ("policies.mine.params.panik=2", "panik: unknown param `panik` [did you mean `panic`?]"),
        ("sides.rebel.destiny=1", "rebel: unknown side `rebel` [did you mean `rebels`?]"),
        ("variants.refit.seed=1", "refit: unknown variant"),
        ("include=other.toml", "include: `include` cannot be set"),
        ("ships.gold.armor=lots", "lots: `armor` takes a whole number"),
        ("ships.gold.armor=", ": `armor` takes a whole number"),
        ("ships.gold.armor.fore=1", "armor: `armor` takes a whole number, and this is a table"),
        ("ships.gold.speed=11", "11: `speed` must be from 0 to 10"),
    ] {
        assert_only_fault(set(&scenario, &[setting]), fault);
    }
}

#[test]
fn a_whole_table_adds_an_entry() {
    let settings = ["ships.red={ side = 'rebels', class = 'x-wing', pilot = 'ace' }", "ships.red.count=3"];
    assert_eq!(ship(&set(&duel(""), &settings).unwrap(), "red").count, 3);
}

#[test]
fn a_setting_needs_a_path_and_an_equals_sign() {
    assert!("armor".parse::<Setting>().is_err() && "=4".parse::<Setting>().is_err());
    assert_eq!("a.b = x == 1".parse(), Ok(Setting::new("a.b", "x == 1")));
}

#[test]
fn plus_and_minus_start_from_the_value_in_force() {
    let scenario =
        duel("policies.mine.params.panic = 1.5\nships.gold.crew.r2 = 'astromech'\nclasses.spare.base = 'y-wing'");
    for (settings, expected) in [
        (&["ships.gold.armor+=1"][..], "4"),
        (&["Ships.Gold.Armour -= 2"], "1"),
        (&["ships.gold.armor=6", "ships.gold.armor+=1", "ships.gold.armor+=1"], "8"),
        (&["classes.y-wing.armor+=2", "ships.gold.armor-=1"], "4"),
        (&["classes.spare.armor+=2"], "5"),
        (&["ships.gold.count+=1"], "2"),
        (&["ships.tie.count+=+1"], "3"),
        (&["ships.gold.defense.aft+=1"], "2"),
        (&["ships.gold.pilot.gunnery+=1"], "3"),
        (&["ships.gold.pilot.talents.skilled_jockey+=1"], "1"),
        (&["ships.gold.crew.r2.character.gunnery+=1"], "1"),
        (&["ships.gold.weapons.laser.damage+=1"], "7"),
        (&["ships.gold.weapons.laser.accurate+=1"], "1"),
        (&["weapons.medium-laser.damage-=1"], "5"),
        (&["policies.mine.params.panic+=0.25"], "1.75"),
        (&["max_rounds-=10"], "20"),
    ] {
        let last: Setting = settings.last().unwrap().parse().unwrap();
        let changed = set(&scenario, settings).unwrap();
        assert_eq!(changed.value_at(last.path()).unwrap().to_string(), expected, "{settings:?}");
    }
    assert_eq!(ship(&set(&scenario, &["ships.gold.armor+=1"]).unwrap(), "gold").class.armor, 4);
}

#[test]
fn plus_adds_to_a_variants_own_value() {
    let scenario = set(&duel("variants.refit.ships.gold.armor = 5"), &["ships.gold.armor+=1"]).unwrap();
    let variant = scenario.variant(&scenario.variant_names()[0]).unwrap();
    assert_eq!([&scenario, &variant].map(|it| ship(it, "gold").class.armor), [4, 6]);
}

#[test]
fn plus_and_minus_need_two_numbers() {
    for (setting, fault) in [
        ("ships.gold.armr+=1", "armr: unknown key `armr` [did you mean `armor`?]"),
        ("ships.gld.armor+=1", "gld: unknown ship `gld`"),
        ("ships.gold.armor+=lots", "ships.gold.armor+=lots: `+=` takes a number"),
        ("ships.gold.armor-=9", "-6: `armor` must be from 0 to 100"),
        ("range+=1", "range+=1: `range` has no number"),
        ("ships.gold.weapons.laser.limited_ammo+=1", "ships.gold.weapons.laser.limited_ammo+=1: `ships.gold"),
    ] {
        assert_only_fault(set(&duel(""), &[setting]), fault);
    }
    assert!("+=4".parse::<Setting>().is_err());
}
