//! Input that is easy to take for something else.

use std::fs;

use super::*;
use crate::rules::{Skill, Tier};

const FIGURES: &str = "Silhouette: 3\nSpeed: 4\nHandling: 0\nDefense: 1/1\nArmor: 2\nHull: 9\nStrain: 8";

fn fixture_text(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/misread").join(name)).unwrap()
}

fn armed(weapon: &str) -> Imported {
    pasted(format!("Snipe\n{FIGURES}\nWeapons: {weapon}"))
}

#[test]
fn a_weapon_that_may_be_personal_is_asked_about() {
    assert!(
        fixtures(&["../misread/foundry-personal-scale.json"]).classes[0]
            .figures
            .weapons
            .iter()
            .any(|it| it.personal_scale)
    );
    let imported = pasted(fixture_text("foundry-personal-scale.json").replace("LIGHTREPVEHICLE", "HOMEBREW"));
    assert_noted(&imported, &["\"Light Repeating Blaster\": its figures look like a personal weapon's"]);
    assert_eq!(imported.warnings.len(), 1);
    for weapon in ["Gun (Fire Arc All; Damage 11; Crit 3; Range Long)", "Gun (Arc All; Damage 6; Crit 3; Pierce 2)"] {
        assert_noted(&armed(weapon), &["personal_scale = true"]);
    }
    for qualities in ["Breach 2", "Ion", "personal scale"] {
        assert_eq!(warnings(&armed(&format!("Gun (Arc All; Damage 9; Crit 3; Range Close; {qualities})"))), [""; 0]);
    }
}

#[test]
fn a_minions_own_ranks_are_named() {
    let imported = fixtures(&["../misread/foundry-minion-ranks.json"]);
    assert_noted(&imported, &["Gunnery 2, Piloting 3"]);
    assert_eq!(imported.characters[0].figures.group_skills, []);

    let grouped = pasted(fixture_text("foundry-minion-ranks.json").replace("false", "true"));
    assert_eq!(grouped.characters[0].figures.group_skills, [Skill::Gunnery, Skill::Piloting]);
    assert_eq!(warnings(&grouped), [""; 0]);

    let ranked = pasted(fixture_text("zero-characteristic.json").replace("Mechanics", "Mechanics 2"));
    assert_eq!(ranked.characters[0].figures.group_skills, [Skill::Mechanics]);
    assert_noted(&ranked, &["Mechanics 2"]);
}

#[test]
fn foundrys_default_hyperdrive_is_asked_about() {
    let imported = fixtures(&["../misread/foundry-default-hyperdrive.json"]);
    assert!(imported.classes[0].figures.hyperdrive);
    assert_noted(&imported, &["a class 1 hyperdrive"]);
}

#[test]
fn a_foundry_item_is_called_what_it_is() {
    let items = r#""items": [{"name": "Rattled", "type": "criticaldamage"}, {"name": "Pistol", "type": "weapon"},
        {"name": "Plating", "type": "shipattachment"},"#;
    let imported = pasted(fixture_text("foundry-personal-scale.json").replace(r#""items": ["#, items));
    assert_noted(&imported, &["the Critical Hit \"Rattled\"", "the attachment \"Plating\""]);
    assert_eq!(imported.toml().matches("attachment").count(), 1);
    assert!(!imported.toml().contains("Pistol"));
}

#[test]
fn a_bomb_that_only_drops_is_left_out() {
    let imported = fixtures(&["../misread/bomb-arc.xml"]);
    assert_eq!(ships(&imported), ["bittern-bomber: 3 4 +0 1/0 3 11 9", "  laser: 5 3 close f"]);
    assert_noted(&imported, &["\"Proton Bomb Bay\": it is a bomb"]);
    for (weapon, kept) in [
        ("Ion bombs (Fire Arc Down", None),
        ("Mine rack (Fire Arc Ventral", None),
        ("Bomb launcher (Fire Arc Aft, Down", Some("  bomb: 5 3 close a")),
        ("Belly laser (Fire Arc Ventral", Some("  laser: 5 3 close fpsa")),
    ] {
        let imported = armed(&format!("{weapon}; Damage 5; Critical 3; Range Close)"));
        assert_eq!(ships(&imported).get(1).map(String::as_str), kept, "{weapon}");
    }
}

#[test]
fn a_picture_or_a_link_is_no_title() {
    assert_eq!(fixtures(&["../misread/title.txt"]).classes[0].figures.title.as_deref(), Some("Knot Survey Skiff"));
    for line in ["snipe side.png (23 KB)", "www.example.com/snipe", "Snipe.webp"] {
        for text in [format!("Snipe Mk.II\n\n{line}\n\n{FIGURES}"), format!("{line}\nSnipe Mk.II\n{FIGURES}")] {
            assert_eq!(pasted(&text).classes[0].name.as_str(), "snipe-mk-ii", "{text}");
        }
    }
}

#[test]
fn a_notes_own_heading_is_no_special_rule() {
    let note = fixture_text("heading.md");
    for note in [&note, &note.replace("# Snipe Mk. II", "# The"), &note.replace("*Starfighter*", "## Performance")] {
        let imported = pasted(note);
        assert_eq!(ships(&imported), ["snipe-mk-ii-picket: 3 4 +1 1/0 2 8 8", "  laser: 6 3 close f, linked 1"]);
        assert_eq!(warnings(&imported), [""; 0], "{note}");
    }
    assert_noted(&pasted(note + "\n# Cloak\n\nIt hides."), &["the special rule \"Cloak\""]);
}

#[test]
fn a_translated_weapon_is_named_from_its_key() {
    let imported = fixtures(&["../misread/weapon-names"]);
    assert_eq!(ships(&imported)[1..], ["  ion: 5 3 short f", "  missile: 6 3 short f"]);
    let foundry = fixture_text("foundry-personal-scale.json").replace("Light Repeating Blaster", "Cannone ionico");
    assert_eq!(pasted(foundry.replace("LIGHTREPVEHICLE", "IONHVY")).classes[0].figures.weapons[0].name.as_str(), "ion");
}

#[test]
fn a_characteristic_of_zero_is_one_unless_the_sheet_is_unfilled() {
    let imported = fixtures(&["../misread/zero-characteristic.json"]);
    assert_eq!(imported.characters[0].figures.characteristics, [1, 2, 2, 1, 1, 1]);
    assert_noted(&imported, &["its cunning is 0"]);
    let drone = fixture_text("zero-characteristic.json");
    assert_refused(&pasted(drone.replace("Minion", "PC")), "its cunning is 0");
    assert_refused(&pasted(drone.replace(['1', '2'], "0")), "its brawn is 0");
}

#[test]
fn personal_gear_is_a_note_and_a_ship_without_a_hull_an_error() {
    let vehicle = |silhouette: u8, hull: &str| {
        format!(
            "<Vehicle><Name>V</Name><Silhouette>{silhouette}</Silhouette>{hull}<SystemStrain>3</SystemStrain></Vehicle>"
        )
    };
    let ship = vehicle(3, "<HullTrauma>5</HullTrauma>");
    let imported =
        pasted(format!("<Vehicles>{}{}{ship}</Vehicles>", vehicle(1, ""), vehicle(0, "<HullTrauma>0</HullTrauma>")));
    assert_eq!((imported.classes.len(), imported.warnings.len(), imported.failures.len()), (1, 2, 0));
    assert_refused(&pasted(vehicle(1, "")), "no ship or character was found");
    assert_refused(&pasted(vehicle(3, "")), "it has no hull trauma threshold");
}

#[test]
fn a_table_of_characters_gives_characters_either_way_round() {
    let by_row = "Name;Type;Brawn;Agility;Intellect;Cunning;Willpower;Presence;Wounds;Strain;Skills;Talents;Tags\n\
        Reed Ace;Nemesis;2;4;2;3;2;2;13;11;Gunnery 2, Piloting: Space 3, Brawl 1;Adversary 2, Skilled Jockey 1, Silhouette 0;\n\
        Dock Drone;Minion;1;3;1;1;1;1;4;;Gunnery;;droid";
    for imported in [fixtures(&["../misread/adversaries.csv"]), pasted(by_row)] {
        assert_eq!((imported.classes.len(), imported.failures.len()), (0, 0));
        assert_eq!(warnings(&imported), ["not simulated: Silhouette 0"]);
        let [ace, drone] = [0, 1].map(|index| &imported.characters[index].figures);
        assert_eq!((ace.tier, ace.characteristics, ace.strain_threshold), (Tier::Nemesis, [2, 4, 2, 3, 2, 2], 11));
        assert_eq!([Skill::Gunnery, Skill::Piloting].map(|skill| ace.ranks(skill, 1)), [2, 3]);
        assert_eq!(["adversary", "skilled_jockey"].map(|talent| ace.ranks_in(talent)), [2, 1]);
        assert_eq!((drone.tier, drone.droid, &drone.group_skills[..]), (Tier::Minion, true, &[Skill::Gunnery][..]));
    }
}

#[test]
fn a_ship_with_its_pilots_characteristics_is_still_a_ship() {
    let (labels, figures) = ("Brawn,Agility,Intellect,Cunning,Willpower,Presence", "2,3,2,2,2,2");
    for text in [
        format!("Snipe\n{FIGURES}\n\n{labels}\n{figures}").replace(',', "\t"),
        format!("Name,Sil,Speed,Handling,Defense,Armor,Hull (max),Strain,{labels}\nSnipe,3,4,0,1/1,2,9,8,{figures}"),
    ] {
        assert_eq!(ships(&pasted(&text)), ["snipe: 3 4 +0 1/1 2 9 8"], "{text}");
    }
}

#[test]
fn toml_is_read_in_any_layout_and_keeps_its_names() {
    let expected = ships(&pasted("[classes.My_Wing]\nbase = 'y-wing'\narmor = 7"));
    assert!(expected[0].starts_with("My_Wing: 3 4 +0 1/1 7 ") && expected.len() > 1, "{expected:?}");
    for text in [
        "classes.My_Wing = { base = 'y-wing', armor = 7 }",
        "[Classes] # mine\nMy_Wing = { base = “y-wing”, armor = 7 }",
        "[classes]\nMy_Wing.base = 'y-wing'\nMy_Wing.armor = 7",
        "```toml\n[classes.My_Wing]\nbase = 'y-wing'\narmor = 7\n```",
        "Try this:\n```\n[classes.My_Wing]\nbase = 'y-wing'\narmor = 7\n```\nwith\n```\ninclude = ['it.toml']\n```",
    ] {
        let imported = pasted(text);
        assert_eq!((ships(&imported), imported.failures.len()), (expected.clone(), 0), "{text}");
    }
}

#[test]
fn toml_with_a_slip_is_refused_and_not_read_as_a_stat_block() {
    let ugly = include_str!("../../../scenarios/classes/ugly.toml");
    assert_refused(&pasted(ugly.replace("armor", "armr")), "unknown key `armr`; did you mean `armor`?");
    assert_refused(&pasted(ugly.replace("speed = 4", "speed = 4 4")), "pasted:7: this is not valid TOML");
    assert_refused(&pasted(ugly.replace("[classes.ugly]", "")), "unknown key");
}

#[test]
fn toml_that_is_not_imported_is_named() {
    let imported = pasted("[characters.dash]\nagility = 4\n[policies.calm]\nscript = 'attack'");
    assert_eq!(imported.characters[0].name.as_str(), "dash");
    assert!(matches!(&warnings(&imported)[..], [only] if only.contains("`policies`")));
    assert_refused(&pasted("[weapons.gun]\ndamage = 5"), "no ship or character was found");
}

#[test]
fn a_stat_block_with_equals_signs_is_not_toml() {
    let text = format!("Snipe\n{}\n[Weapons]\nLaser\nDamage = 6\nRange = Close", FIGURES.replace(':', " ="));
    assert_eq!(ships(&pasted(text)), ["snipe: 3 4 +0 1/1 2 9 8", "  laser: 6 0 close f"]);
}
