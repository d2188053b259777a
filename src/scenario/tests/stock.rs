use super::*;
use crate::rules::Keyword;
use crate::scenario::{Catalogue, Section};
use crate::text::Name;

const FIGURES: &str = "silhouette = 3, speed = 1, armor = 1, hull_trauma_threshold = 9, system_strain_threshold = 9";

fn flying(class: &str, more: &str) -> Result<Scenario, LoadError> {
    with_ship(&format!("class = '{class}', pilot = 'ace'"), more)
}

fn crew(scenario: &Scenario) -> Vec<(&str, usize)> {
    ship(scenario, "it").crew.iter().map(|member| (member.name.as_str(), member.mans.len())).collect()
}

#[test]
fn a_complete_entry_replaces_the_stock_one() {
    let own = flying("wayfarer", &format!("classes.wayfarer = {{ {FIGURES} }}")).unwrap();
    let class = &ship(&own, "it").class;
    assert_eq!((class.handling, class.weapons.len(), class.kind), (0, 0, None));
    assert_eq!(own.warnings()[0].problem, crate::scenario::Warning::Disarmed(Name::new("wayfarer")));
}

#[test]
fn any_other_entry_or_a_setting_changes_it() {
    let by_key = flying("wayfarer", "classes.wayfarer.armor = 9");
    let by_base = flying("wayfarer", "classes.wayfarer = { base = 'wayfarer', armor = 9 }");
    let by_setting = set(&flying("wayfarer", "").unwrap(), &["classes.wayfarer.armor=8", "classes.wayfarer.armor+=1"]);
    for scenario in [by_key, by_base, by_setting].map(Result::unwrap) {
        let class = &ship(&scenario, "it").class;
        assert_eq!((class.armor, class.hull_trauma_threshold), (9, 32));
    }
    let own = with_ship("class = 'x-wing', pilot = 'gunner'", "characters.gunner.cool = 1").unwrap();
    assert_eq!(ship(&own, "it").pilot().character.characteristics, [2, 3, 2, 2, 2, 2]);
}

#[test]
fn a_class_answers_to_what_people_call_it() {
    let called = |name, more| ship(&flying(name, more).unwrap(), "it").class_name.clone().unwrap().to_string();
    for (spoken, name) in [
        ("tie-fighter", "tie-ln"),
        ("TIE/ln", "tie-ln"),
        ("t-65", "x-wing"),
        ("XWing", "x-wing"),
        ("Wayfarer-class medium freighter", "wayfarer"),
    ] {
        assert_eq!(called(spoken, ""), name);
    }
    assert_eq!(called("tie-fighter", "classes.tie-fighter.base = 'y-wing'"), "tie-fighter");
    assert_eq!(ship(&flying("tie-fighter", "classes.tie-ln.armor = 7").unwrap(), "it").class.armor, 7);
    assert_only_fault(
        flying("wayfarer freighter", ""),
        "'wayfarer freighter': unknown class `wayfarer freighter` [did you mean `wayfarer`?]",
    );
    assert_only_fault(set(&duel(""), &["classes.t-65.armor=1"]), "t-65: unknown class `t-65` [did you mean");
}

#[test]
fn a_full_crew_fills_the_seats_that_have_something_to_do() {
    let full = |keys: &str| with_ship(&format!("{keys}, pilot = 'ace', crew = 'full'"), "").unwrap();
    assert_eq!(crew(&full("class = 'x-wing'")), [("pilot", 2), ("astromech", 0)]);
    assert_eq!(crew(&full("class = 'y-wing-s3'")), [("pilot", 2), ("gunner", 1)]);
    assert_eq!(crew(&full("class = 'lambda'")), [("pilot", 2), ("copilot", 0), ("engineer", 0), ("gunner", 1)]);
    assert_eq!(crew(&full("class = 'at-st'")), [("pilot", 2), ("gunner", 1)]);
    let three_gunners = full("class = 'yt-1300', usual_crew = ['gunner', 'gunner', 'gunner']");
    assert_eq!(crew(&three_gunners), [("pilot", 0), ("gunner1", 1), ("gunner2", 1)]);

    let changed = set(&three_gunners, &["ships.it.crew.gunner2.character.gunnery=5"]).unwrap();
    assert_eq!(crew(&changed), crew(&three_gunners));
    assert_ne!(ship(&changed, "it").crew[2].character, ship(&changed, "it").crew[1].character);
    let written = changed.resolved();
    assert_eq!(Scenario::from_toml(&written.to_string()).unwrap().resolved(), written);
}

#[test]
fn every_class_loads_without_a_warning_and_fights_with_only_a_pilot_or_with_a_full_crew() {
    let classes = Catalogue::stock_names(Section::Classes);
    assert_eq!(classes.len(), 426);
    for class in classes {
        for crew in ["", ", crew = 'full'"] {
            let scenario = Scenario::from_toml(&format!(
                "trials = 8
                max_rounds = 4
                ships.it = {{ side = 'ours', class = '{class}', pilot = 'ace'{crew} }}
                ships.target = {{ side = 'theirs', class = 'hwk-290', pilot = 'rookie' }}"
            ));
            let scenario = scenario.unwrap();
            assert_eq!(scenario.warnings(), [], "{class}{crew}");
            let it = &ship(&scenario, "it").class;
            let fires_ahead = it.weapons.iter().any(|it| it.damage > 0 && it.arcs.covers(crate::rules::Zone::Fore));
            let attacks = scenario.run().get("it", "attacks").unwrap().value();
            assert!(attacks > 0.0 || !fires_ahead, "{class}{crew}");
        }
    }
}

#[test]
fn every_character_flies_without_a_warning() {
    for name in Catalogue::stock_names(Section::Characters) {
        assert_eq!(with_ship(&format!("class = 'x-wing', pilot = '{name}'"), "").unwrap().warnings(), [], "{name}");
    }
}

#[test]
fn no_two_entries_answer_to_one_name() {
    let stock = Catalogue::stock();
    let aliases: toml::Table = include_str!("../catalogue/data/aliases.toml").parse().unwrap();
    for section in Section::all() {
        let names = Catalogue::stock_names(section);
        let titles = names.iter().filter_map(|name| Some((name.clone(), stock.title(section, name)?)));
        let listed = aliases.get(section.word()).and_then(toml::Value::as_table).into_iter().flatten();
        let listed = listed.flat_map(|(name, all)| {
            all.as_array().unwrap().iter().map(move |alias| (Name::new(name), alias.as_str().unwrap().to_owned()))
        });
        for (name, spoken) in titles.chain(listed) {
            assert_eq!(
                crate::scenario::catalogue::stock::find(section, &Name::new(&spoken)).map(|it| it.0),
                Some(&name),
                "{spoken}"
            );
        }
    }
}

#[test]
fn a_search_goes_by_the_starts_of_words() {
    let found = |text| Catalogue::search(Section::Classes, text).iter().map(Name::to_string).collect::<Vec<_>>();
    assert_eq!(found("yt-2"), ["yt-2400", "yt-2000"]);
    assert_eq!(found("scout terrain"), ["at-st"]);
    assert!(!found("yt").contains(&"krayt".to_owned()));
}

#[test]
fn the_data_sets_slips_are_corrected() {
    let class = |name| Catalogue::stock().class(&Name::new(name)).unwrap();
    let ammo = |name| class(name).weapons.iter().filter_map(|weapon| weapon.limited_ammo).collect::<Vec<_>>();
    assert_eq!(class("assertor").handling, -4);
    assert_eq!((class("cutlass-9").speed, class("cutlass-9").system_strain_threshold), (3, 8));
    assert_eq!(class("vigil").defense.0, [2, 2, 2, 1]);
    assert_eq!(["g35", "seltiss-2"].map(|name| class(name).silhouette), [3, 4]);
    assert_eq!(["skipray", "citadel", "kihraxz"].map(ammo), [vec![8, 5], vec![6], vec![2]]);
    assert_eq!(class("wayfarer").crew_size, Some(10));
    assert_eq!(class("a-wing").built_in[0].name.as_str(), "electronic-countermeasures-suite");
}

#[test]
fn the_second_data_sets_ships_have_short_names_and_crews() {
    for (name, hull, size) in [("U-wing", 20, 4), ("TIE striker", 7, 2), ("ghost", 32, 6), ("Occupier", 20, 3)] {
        let class = Catalogue::stock().class(&Name::new(name)).unwrap();
        assert_eq!((class.hull_trauma_threshold, class.crew_size), (hull, Some(size)), "{name}");
        assert!(class.usual_crew.contains(&crate::rules::CrewSeat::Gunner), "{name}");
    }
}
