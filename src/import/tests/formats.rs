//! The fixtures: invented ships, saved with the quirks of each tool's real files.

use super::*;
use crate::rules::{Skill, Tier};

#[test]
fn an_oggdude_folder_merges_mounts_with_their_weapons() {
    let imported = fixtures(&["oggdude/Data"]);
    assert_eq!(
        ships(&imported),
        [
            "bittern-monitor: 6 1 -3 3/2/2/1 7 77 33, massive 1",
            "  blaster: 13 3 close fpsa, x1, personal ranged_heavy, auto_fire 1",
            "  ion: 11 5 long a, x3, ion 1",
            "  turbolaser: 10 3 long p, x7, breach 3, slow_firing 1",
            "coot-skiff: 2 2 +0 0/0 0 5 4",
            "  torpedo: 9 2 medium f, ammo 2, breach 5, guided 3, slow_firing 1",
            "mh-2-marsh-harrier: 3 5 +0 2/0 2 9 11, hyperdrive, 61000cr",
            "  dorsal-laser: 4 2 short fpsa",
            // The mount raises one rank, lowers one, removes one and adds one.
            "  torpedo: 9 2 medium f, ammo 5, linked 1, breach 5, guided 1",
            "  ventral-laser: 4 2 short a, x2",
        ]
    );
    assert_noted(&imported, &["MINCONCLNCH", "Reed Camouflage", "MUDFLAPS", "CUMBERSOME 3", "Beak", "TURBOMED"]);
    assert!(imported.warnings.iter().any(|warning| warning.to_string().contains("Powered Stilts: it has no hull")));
    assert!(imported.failures.is_empty());
    assert!(!imported.toml().contains("swamp") && !imported.toml().contains("reeds"));
}

#[test]
fn custom_data_beats_stock_in_either_order() {
    for folders in [["oggdude/Data", "oggdude/DataCustom"], ["oggdude/DataCustom", "oggdude/Data"]] {
        let ships = ships(&fixtures(&folders));
        assert!(ships.contains(&"  dorsal-laser: 7 2 short fpsa".to_owned()), "{ships:?}");
        let coots: Vec<_> = ships.iter().filter(|line| line.starts_with("coot")).collect();
        assert_eq!(coots, ["coot-skiff: 2 2 +0 0/0 0 8 4"]);
    }
}

#[test]
fn a_lone_custom_vehicle_finds_the_stock_weapons_file() {
    let imported = fixtures(&["oggdude/DataCustom/Vehicles/My Coot.xml"]);
    assert_eq!(ships(&imported)[1], "  torpedo: 9 2 medium f, ammo 2, breach 5, guided 3, slow_firing 1");
}

const AVOCET: [&str; 2] =
    ["avocet-courier: 4 3 -2 2/1 4 19 13, 97000cr", "  missile: 7 3 medium fp, ammo 9, linked 1, breach 2"];

#[test]
fn foundry_layouts_and_packs_agree() {
    for file in ["avocet.json", "actors.db"] {
        let imported = fixtures(&[file]);
        assert_eq!(ships(&imported), AVOCET, "{file}");
        assert_noted(&imported, &["Extra Plating", "check each `count`"]);
    }
}

#[test]
fn a_ship_imported_twice_is_one_ship() {
    let imported = fixtures(&["avocet.json", "actors.db", "avocet.json"]);
    assert_eq!((ships(&imported), imported.repeats), (AVOCET.map(String::from).to_vec(), 2));
}

#[test]
fn foundry_characters_keep_skills_and_learned_talents() {
    let imported = fixtures(&["actors.db"]);
    let [pc, minion] = [0, 1].map(|index| &imported.characters[index].figures);
    assert_eq!((pc.tier, pc.characteristics, pc.strain_threshold), (Tier::Pc, [2, 4, 3, 2, 2, 1], 14));
    assert_eq!([Skill::Gunnery, Skill::Piloting].map(|skill| pc.ranks(skill, 1)), [2, 3]);
    assert_eq!(["skilled_jockey", "full_throttle", "master_pilot"].map(|it| pc.ranks_in(it)), [3, 2, 0]);
    assert_eq!((minion.tier, &minion.group_skills[..]), (Tier::Minion, &[Skill::Gunnery][..]));
}

#[test]
fn sw_adversaries_gives_vehicles_and_crew() {
    let imported = fixtures(&["adversaries.json"]);
    assert_eq!(
        ships(&imported),
        [
            "godwit: 5 2 -2 1/2/2/0 3 31 17, hyperdrive, 143000cr",
            "  port-flak: 4 4 short p, x3, accurate 1, slow_firing 1",
            "  starboard-flak: 4 4 short s, x3, accurate 1, slow_firing 1",
            "  tractor: 0 0 close a, x1, tractor 3",
            "  weapon: 12 3 close f, x1, personal gunnery",
        ]
    );
    let [minion, droid] = [0, 1].map(|index| &imported.characters[index].figures);
    assert_eq!(minion.group_skills, [Skill::Gunnery, Skill::Piloting]);
    assert_eq!((droid.tier, droid.droid, droid.strain_threshold), (Tier::Rival, true, 9));
    assert_eq!((droid.ranks(Skill::Piloting, 1), droid.ranks_in("starship_adversary")), (2, 1));
    assert_eq!(droid.piloting_planetary, Some(3));
    assert_noted(&imported, &["Bog Sense", "Accurate has no rank", "6 mounts", "All when landed"]);
}

#[test]
fn a_spreadsheet_has_a_ship_a_row() {
    assert_eq!(
        ships(&fixtures(&["fleet.csv"])),
        [
            "k-3-knot-interceptor: 3 6 +2 1/0 1 7 9",
            "  laser: 5 3 close f, linked 1",
            "  missile: 7 2 short f, ammo 4, slow_firing 2",
            "pélican-tender: 5 2 -2 2/1/1/3 4 38 21",
            "  port-ion: 6 4 medium p, x2, ion 1",
            "  starboard-ion: 6 4 medium s, x3, ion 1",
            "dunlin-hopper: 2 3 +0 1/1 0 4 5",
        ]
    );
}

#[test]
fn a_markdown_note_is_one_ship_whatever_its_prose_says() {
    let imported = fixtures(&["dotterel.md"]);
    assert_eq!(
        ships(&imported),
        [
            "dotterel-gunboat: 4 4 -1 2/1 3 21 14, 112000cr",
            "  laser: 5 3 close fpsa, x2, linked 1",
            "  tractor: 0 0 short a, tractor 1",
        ]
    );
    assert_noted(&imported, &["Broken Wing Display", "tail ion gun"]);
    assert_eq!(imported.warnings.len(), 2);
}

#[test]
fn a_forum_post_may_hold_several_ships() {
    let imported = fixtures(&["forum.txt"]);
    assert_eq!(
        ships(&imported),
        [
            "whimbrel-raider: 3 5 +1 1/2 2 8 13, hyperdrive, 88000cr",
            "  blaster: 4 4 close f, auto_fire 1",
            "curlew-picket: 7 2 -2 3/2/2/1 8 92 47, massive 1",
            "  turbolaser: 10 3 long f, x12, breach 3",
        ]
    );
    assert_noted(&imported, &["Sunder"]);
}
