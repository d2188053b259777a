use super::sheets::warnings;
use super::{assert_only_fault, faults, set, ship, weapon_names, with_ship};
use crate::scenario::{LoadError, Scenario};

fn freighter(keys: &str) -> Result<Scenario, LoadError> {
    with_ship(&format!("class = 'yt-1300', pilot = 'veteran', {keys}"), "trials = 500")
}

#[test]
fn one_that_only_changes_figures_fights_as_those_figures_typed() {
    let fitted = "attachments = ['enhanced-carbon-durasteel-armor', 'High-Output Ion Turbine',
        { base = 'reinforced-shield-generator', zone = 'aft', mods = ['fore'] }]";
    let typed = "armor = 4, handling = -2, speed = 4, system_strain_threshold = 14, defense = { fore = 2, aft = 2 }";
    let [fitted, typed] = [fitted, typed].map(|keys| freighter(keys).unwrap());
    let values = |scenario: &Scenario| {
        let results = scenario.run();
        ["hull_trauma", "system_strain", "damage_dealt", "survived"].map(|it| results.get("it", it).unwrap().value())
    };
    assert_eq!(values(&fitted), values(&typed));
    assert_eq!((ship(&fitted, "it").attachments_price, ship(&fitted, "it").hard_points_used), (18_100, 5));
}

#[test]
fn a_built_in_one_is_not_counted_twice_and_stays_beside_new_ones() {
    let keys = "built_in = ['enhanced-carbon-durasteel-armor', 'advanced-targeting-array'], attachments = ['hardened-circuits']";
    let scenario = freighter(keys).unwrap();
    let it = ship(&scenario, "it");
    assert_eq!((it.class.armor, it.class.system_strain_threshold, it.hard_points_used), (3, 17, 2));
    assert_eq!(it.special_rules.len(), 3);
}

#[test]
fn a_setting_changes_the_printed_figure() {
    let scenario =
        set(&freighter("attachments = 'reinforced-armor-plating'").unwrap(), &["ships.it.armor+=1"]).unwrap();
    assert_eq!(ship(&scenario, "it").class.armor, 6);
}

#[test]
fn a_refit_adds_weapons_and_a_package_sets_figures() {
    let scenario = freighter("attachments = ['paramilitary-light-freighter', 'vaksai-package']").unwrap();
    let it = ship(&scenario, "it");
    assert!(weapon_names(it).contains(&"refit-turret"));
    assert_eq!((it.class.armor, it.class.handling), (4, 0));
}

#[test]
fn going_past_a_limit_is_a_warning() {
    let warned = |keys| warnings(&freighter(keys).unwrap());
    assert_eq!(
        warned("hard_points = 1, attachments = ['ram']"),
        ["the attachments of `it` take 2 hard points, and it has 1"]
    );
    assert!(warned("hard_points = 1, attachments = ['ram', 'civilian-retrofit']").is_empty());
    assert_eq!(
        warned("attachments = ['augmented-buffer']"),
        ["`augmented-buffer` does not suit `it`: it is for silhouette 2 and below"]
    );
    assert_eq!(warned("attachments = ['minelayer']"), ["`minelayer` bears on a fight, and is not modelled"]);
    assert!(warned("attachments = ['predictive-targeting-array']")[0].ends_with("none of the weapons that it is for"));
}

#[test]
fn one_that_is_made_for_a_class_suits_no_other() {
    let fitted = |class, name| with_ship(&format!("class = '{class}', pilot = 'ace', attachments = '{name}'"), "");
    for (class, name) in [("ad-1s", "ad-1s-microthrusters"), ("kihraxz", "vaksai-package")] {
        assert_eq!(warnings(&fitted(class, name).unwrap()), [""; 0]);
        let expected = format!("`{name}` does not suit `it`: it is made for another class of ship");
        assert_eq!(warnings(&fitted("yt-1300", name).unwrap()), [expected]);
    }
}

#[test]
fn a_second_of_the_same_never_stacks() {
    for keys in ["attachments = ['ECM', 'ECM suite']", "built_in = 'sensor jammer', attachments = 'ECM'"] {
        let faults = faults(freighter(keys));
        assert!(faults[0].contains("`it` has the attachment `electronic-countermeasures-suite` already"), "{faults:?}");
    }
    let rules = |keys| ship(&freighter(keys).unwrap(), "it").special_rules.len();
    assert_eq!(rules("built_in = ['ECM', 'ECM', 'ECM']"), rules("built_in = 'ECM'"));
    assert!(warnings(&freighter("attachments = ['gunnery-droid-brain', 'gunnery-droid-brain']").unwrap()).is_empty());

    let on = |one: &str, other: &str| {
        let list = format!("[{{ base = 'tuned', weapons = ['{one}'] }}, {{ base = 'tuned', weapons = ['{other}'] }}]");
        with_ship(
            &format!("class = 'yt-1300', pilot = 'ace', attachments = {list}"),
            "attachments.tuned.weapon_damage = 1",
        )
    };
    assert!(on("dorsal", "ventral").is_ok() && on("dorsal", "dorsal").is_err());
}

#[test]
fn a_mod_is_read_as_the_books_spell_it() {
    let scenario = freighter("attachments = [{ base = 'Advanced Targeting Array', mods = ['True Aim'] }]").unwrap();
    assert_eq!(ship(&scenario, "it").pilot().character.ranks_in("true_aim"), 1);
}

#[test]
fn slips_are_errors() {
    assert_only_fault(freighter("attachments = ['hardend-circuits']"), "'hardend-circuits': unknown attachment");
    assert_only_fault(freighter("attachments = [{ base = 'ram', mods = ['defens'] }]"), "'defens': unknown mod");
    let thrice = "attachments = [{ base = 'ram', mods = ['defense', 'defense', 'defense'] }]";
    assert_only_fault(freighter(thrice), "'defense': there are more than 2 of this mod");
    let port = "attachments = [{ base = 'reinforced-shield-generator', mods = ['port'] }]";
    assert!(freighter(port).unwrap_err().to_string().contains("has no port zone"));
}
