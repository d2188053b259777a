//! Kinds of fault that public data sets have shown, each on an invented file.

use std::fs;

use serde_json::{Value, json};

use super::*;
use crate::rules::{Character, CrewSeat, Skill, Tier};
use crate::scenario::Scenario;

const FIGURES: &str = "Silhouette 4, Speed 3, Handling 0, Defense 1/1, Armor 3, Hull 20, Strain 15";

fn fault(name: &str) -> Imported {
    fixtures(&[&format!("../faults/{name}")])
}

fn fault_text(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/faults").join(name)).unwrap()
}

/// The import of a fixture whose JSON has `value` at each `pointer`.
fn with(name: &str, edits: &[(&str, Value)]) -> Imported {
    let mut document: Value = serde_json::from_str(&fault_text(name)).unwrap();
    for (pointer, value) in edits {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        document.pointer_mut(parent).unwrap()[key] = value.clone();
    }
    pasted(document.to_string())
}

fn armed(weapons: &str) -> Imported {
    pasted(format!("Snipe\n{FIGURES}\nWeapons: {weapons}"))
}

fn character(imported: &Imported) -> &Character {
    assert!(imported.failures.is_empty(), "{:?}", imported.failures);
    &imported.characters.last().unwrap().figures
}

#[test]
fn skills_keep_their_ranks_in_any_shape() {
    let ranks = |it: &Imported| [Skill::Gunnery, Skill::Piloting].map(|skill| character(it).skills[skill as usize]);
    assert_eq!(ranks(&fault("skill-objects.json")), [3, 2]);
    for skills in [
        json!({"Gunnery": {"rank": 3}, "Piloting (Space)": "2"}),
        json!("Gunnery (3), Piloting: Space 2"),
        json!([{"skill": "Gunnery", "value": 3}, {"Piloting": 2}]),
    ] {
        let imported = with("skill-objects.json", &[("/0/skills", skills)]);
        assert_eq!((ranks(&imported), warnings(&imported)), ([3, 2], Vec::new()));
    }
    assert_refused(
        &with("skill-objects.json", &[("/0/skills", json!([{"name": "Gunnery", "pips": 3}]))]),
        "skills.pips",
    );
    assert_refused(&with("skill-objects.json", &[("/0/skills", json!({"Gunnery": "high"}))]), "`high`");
    assert_noted(&with("skill-objects.json", &[("/0/skills", json!(["Gunnery"]))]), &["Gunnery has no rank"]);
}

#[test]
fn a_talent_is_known_by_its_longest_name() {
    let ranks = |it: &Imported| ["starship_adversary", "adversary"].map(|talent| character(it).ranks_in(talent));
    assert_eq!(ranks(&fault("starship-adversary.json")), [2, 0]);
    for talent in [
        json!({"name": "Starship Adversary", "ranks": 2}),
        json!("Starship Adversary 2 (upgrades attacks, from any seat)"),
        json!("Starship Adversary (rank 2)"),
    ] {
        assert_eq!(ranks(&with("starship-adversary.json", &[("/0/talents", json!([talent]))])), [2, 0]);
    }
}

#[test]
fn a_minions_planetary_piloting_counts_only_on_a_planet() {
    let imported = fault("planetary-minion.json");
    assert!(imported.toml().contains(r#"group_skills = ["gunnery", "piloting_planetary"]"#));
    for (class, ranks) in [("at-st", 2), ("tie-ln", 0)] {
        let ship = |side| format!("[ships.{side}1]\nside = '{side}'\nclass = '{class}'\npilot = 'dune-outrider'\n");
        let scenario = Scenario::from_toml(&[imported.toml(), ship("a"), ship("b")].concat()).unwrap();
        assert_eq!(scenario.encounter().ships[0].pilot().character.ranks(Skill::Piloting, 3), ranks, "{class}");
    }
}

#[test]
fn each_line_of_a_stat_block_is_read_or_named() {
    let one_line = format!("Snipe\n{FIGURES}\nCrew: 3; Hyperdrive: Class 1, Backup: 12 | Hard Points: 4");
    let run_on = format!("Snipe\n{FIGURES}, Hyperdrive Class 1, Crew 3, HP 4");
    for imported in [fault("lines-dropped.txt"), pasted(one_line), pasted(run_on)] {
        let class = &imported.classes[0].figures;
        assert_eq!((class.hyperdrive, class.crew_size, class.hard_points), (true, Some(3), Some(4)));
        assert_eq!(warnings(&imported), ["no weapons were found"]);
    }
    let imported =
        pasted(format!("Snipe\n{FIGURES}, Cloak 2\nEscape Pods: 4\nIt is a fine old ship, built in 12 BBY."));
    assert_noted(&imported, &["\"Cloak 2\"", "\"Escape Pods: 4\""]);
    assert!(!imported.toml().contains("BBY"));
}

#[test]
fn a_figure_under_an_unknown_label_is_named_and_never_assumed() {
    let text = fault_text("hull-integrity.txt");
    for text in [text.replace("System Strain", "STT"), text.clone()] {
        assert_eq!(ships(&pasted(text)), ["test-hauler: 4 3 +0 0/0 3 20 15"]);
    }
    assert_refused(&pasted(text.replace("Hull Integrity", "Toughness")), "not read: the line \"Toughness: 20\"");
    assert_refused(&pasted(text + "Deflector Strength: 2/1"), "\"Deflector Strength: 2/1\" may hold its defense");
    assert_refused(&with("oggdude-as-json.json", &[("/0/DefAft", json!({"value": 1}))]), "\"DefAft\" cannot be read");
}

#[test]
fn a_note_of_damage_is_no_second_ship() {
    let imported = fault("damage-note.txt");
    assert_eq!((ships(&imported), imported.failures.len()), (vec!["knot-tender: 4 3 -1 1/1 3 20 12".to_owned()], 0));
    assert_noted(&imported, &["Hull Trauma: 6 (of 20)"]);
    assert_eq!(ships(&pasted(fault_text("damage-note.txt") + "Weapons: Light laser cannon")).len(), 2);
}

#[test]
fn a_weapon_without_figures_is_the_stock_one_with_the_longest_name() {
    let named = ["  blaster: 5 4 close a", "  ion: 5 4 close f, linked 1, ion 1"];
    assert_eq!(ships(&fault("named-weapons.json"))[1..], named);
    let objects = json!([{"name": "Heavy blaster cannon", "arc": "Aft"}, "Forward twin light ion cannons"]);
    assert_eq!(ships(&with("named-weapons.json", &[("/0/weapons", objects)]))[1..], named);
    for (text, weapons) in [
        ("Rear heavy blaster cannon and twin light\nion cannons (forward)", &named[..]),
        ("Heavy blaster cannon (aft), Twin ion gun (Arc Fore; Damage 5; Crit 4; Range Close; Ion, Linked 1)", &named),
        ("Nose gun blaster (Arc Aft; Damage 5; Crit 4; Range Close), Forward twin light ion cannon", &named),
        (
            "Dorsal and ventral turret-mounted quad laser cannons",
            &["  laser: 5 3 close fpsa, x2, linked 3, accurate 1"],
        ),
        ("Tractor beam (light)", &["  tractor: 0 0 close f, tractor 2"]),
        ("None.\n\nPosted by Wedge", &[]),
        ("Light laser cannon\nIon shielding: yes\nHow about those lasers?", &["  laser: 5 3 close f"]),
        ("Wingtip quad medium laser cannons", &["  laser: 6 3 close f, linked 3"]),
        (
            "2 port and 3 starboard light lasers",
            &["  port-laser: 5 3 close p, x2", "  starboard-laser: 5 3 close s, x3"],
        ),
        (
            "Heavy proton torpedoes (Limited Ammo 4)",
            &["  torpedo: 10 2 medium f, ammo 4, breach 8, blast 8, guided 2, slow_firing 1"],
        ),
    ] {
        assert_eq!(ships(&armed(text))[1..], *weapons, "{text}");
    }
    assert_noted(&armed("Experimental heavy laser cannon"), &["taken for a stock \"Heavy laser cannon\""]);
}

#[test]
fn a_ship_whose_weapons_cannot_be_read_is_refused() {
    for (weapons, cause) in [
        ("two big lasers", "weapon `two big lasers`: it has no figures"),
        ("Light laser cannon, heavy blaster rifle", "weapon `heavy blaster rifle`"),
        ("Gun (Fire Arc Sideways; Damage 5; Crit 3)", "its fire arc is `Sideways`"),
        ("Gun (Damage n/a; Crit 3; Range Close)", "it has no damage"),
        ("Zapper", "weapon `Zapper`"),
        ("Gun (Damage 5; Crit 3; Linked two)", "its Linked is `two`"),
    ] {
        assert_refused(&armed(weapons), cause);
    }
    let mount = "/0/VehicleWeapons/VehicleWeapon/0/Key";
    assert_refused(&with("oggdude-as-json.json", &[(mount, json!("NOSUCH"))]), "`NOSUCH`: no Weapons.xml defines");
    let far = json!([{"name": "Zapper", "stats": {"damage": 5, "crit": 3, "reach": "long"}}]);
    assert_refused(&with("named-weapons.json", &[("/0/weapons", far)]), "\"weapons.stats.reach\" may hold its range");
    let moved = [("/0/weapons", Value::Null), ("/0/loadout", json!([{"name": "Zapper", "damage": 5, "crit": 3}]))];
    assert_refused(&with("named-weapons.json", &moved), "\"loadout\" may hold its weapons");
}

#[test]
fn an_attachment_is_known_by_its_longest_name() {
    let imported = pasted(format!("Snipe\n{FIGURES}\nAttachments: Mk. II cloaked smuggling compartments (2), Wet bar"));
    assert_eq!(imported.classes[0].figures.built_in[0].name.as_str(), "cloaked-smuggling-compartments");
    assert_noted(&imported, &["the special rule \"Wet bar\""]);
}

#[test]
fn a_weapon_that_fits_no_vehicle_is_asked_about_whatever_its_name() {
    for figures in ["14; Crit 3", "14; Crit 3; Breach 2", "13; Crit 5; Ion"] {
        let imported = armed(&format!("Heavy turbolaser (Arc All; Range Long; Damage {figures})"));
        assert_noted(&imported, &["look like a personal weapon's"]);
    }
}

#[test]
fn oggdudes_structure_is_read_as_json_too() {
    let redshank = ["redshank-fighter: 3 5 +2 1/0 2 8 9", "  laser: 6 3 close f, linked 1"];
    assert_eq!(ships(&fault("oggdude-as-json.json")), redshank);
    let weapons = r#"{"Weapons": {"Weapon": [{"Key": "LASERMED", "Name": "Laser", "SkillKey": "GUNN", "Damage": "7",
        "Crit": "2", "RangeValue": "wrShort"}]}}"#;
    let vehicles = format!(r#"{{"Vehicles": {{"Vehicle": {}}}}}"#, fault_text("oggdude-as-json.json"));
    let imported = pasted(zipped([("Vehicles.json".into(), vehicles.into()), ("Weapons.json".into(), weapons.into())]));
    assert_eq!((&*ships(&imported)[1], warnings(&imported)), ("  laser: 7 2 short f, linked 1", Vec::new()));
}

#[test]
fn an_owned_vehicle_may_come_alone() {
    assert_eq!(
        ships(&fault("oggdude-owned-vehicle.xml"))[0],
        "borrowed-time: 4 3 -1 1/1 3 22 15, hyperdrive, 100000cr"
    );
}

#[test]
fn a_companion_comes_with_its_owner() {
    let imported = fault("oggdude-companion.xml");
    let names: Vec<&str> = imported.characters.iter().map(|entry| entry.name.as_str()).collect();
    assert_eq!((names, warnings(&imported)), (vec!["nessa-quill", "tick-4"], Vec::new()));
    let droid = character(&imported);
    assert_eq!((droid.tier, droid.characteristics[2]), (Tier::Rival, 3));
    assert_eq!([Skill::Mechanics, Skill::Astrogation].map(|skill| droid.skills[skill as usize]), [3, 2]);
}

#[test]
fn a_hyperdrive_export_is_a_player_character_with_talents_and_ships() {
    let imported = fault("hyperdrive-export.json");
    let her = character(&imported);
    assert_eq!((her.tier, her.characteristics[1], her.strain_threshold), (Tier::Pc, 4, 13));
    assert_eq!([Skill::Gunnery, Skill::Piloting, Skill::Cool].map(|skill| her.skills[skill as usize]), [2, 3, 0]);

    let ship = json!({"Name": "Skua", "Silhouette": "3", "Speed": "4", "HullTrauma": "9", "SystemStrain": "8",
        "VehicleWeapons": [{"Key": "LASERLT", "Turret": "false", "FiringArcs": {"Fore": "true", "Aft": "false"}}]});
    let talent = json!({"key": "SKILLJOCK", "count": 2, "data": {"Name": "Skilled Jockey"}});
    let imported = with("hyperdrive-export.json", &[("/Vehicles", json!([ship])), ("/BoughtTalents", json!([talent]))]);
    assert_eq!(ships(&imported), ["skua: 3 4 +0 0/0 0 9 8", "  laser: 5 3 close f"]);
    assert_eq!(character(&imported).ranks_in("skilled_jockey"), 2);
}

#[test]
fn a_foundry_vehicles_crew_has_a_seat_for_each_actor_but_the_pilot() {
    assert_eq!(fault("foundry-crew.json").classes[0].figures.usual_crew, [CrewSeat::Gunner]);
    let alone = with("foundry-crew.json", &[("/flags/starwarsffg/crew/1/actor_id", json!("id0"))]);
    assert_eq!((alone.classes[0].figures.crew_size, alone.classes[0].figures.usual_crew.len()), (Some(1), 0));
}

#[test]
fn a_foundry_weapons_attachments_change_it() {
    const FILE: &str = "foundry-weapon-attachment.json";
    assert_eq!(ships(&fault(FILE))[1], "  laser: 7 3 close f, linked 2");
    let stat = |name, value| json!({"modtype": "Weapon Stat", "mod": name, "value": value});
    let attributes = json!({"attr1": stat("critical", -5), "attr2": stat("range", 1)});
    let imported = with(FILE, &[("/items/0/system/itemattachment/0/system/attributes", attributes)]);
    assert_eq!(ships(&imported)[1], "  laser: 6 1 short f, linked 2");
}

#[test]
fn a_foundry_items_modifier_counts_once_in_each_version() {
    let armor = |edits: &[(&str, Value)]| with("foundry-1903.json", edits).classes[0].figures.armor;
    assert_eq!(armor(&[]), 4);
    assert_eq!(armor(&[("/system/attributes", json!({}))]), 4);
    assert_eq!(armor(&[("/system/stats/armour/value", json!(3))]), 4);
    assert_eq!(armor(&[("/_stats/systemVersion", json!("1.910"))]), 5);
}

#[test]
fn foundrys_effects_apply_in_every_mode_and_in_order_of_priority() {
    assert_eq!(ships(&fault("foundry-mult.json"))[0], "halved: 4 3 -1 1/1 3 33 15, hyperdrive");
    let changed = |mode: Value, value: &str| {
        let changes = json!([{"key": "system.stats.hullTrauma.max", "mode": mode, "value": value}]);
        with("foundry-mult.json", &[("/effects/0/changes", changes)])
    };
    for (mode, value, hull) in
        [(json!(1), "0.3", 6), (json!(3), "9", 9), (json!(4), "9", 22), (json!("subtract"), "2", 20)]
    {
        assert_eq!(changed(mode, value).classes[0].figures.hull_trauma_threshold, hull);
    }
    assert_refused(&changed(json!(0), "2"), "effects.changes.mode");
    assert_refused(&changed(json!(2), "@level"), "`@level`");
}

#[test]
fn a_foundry_force_rating_counts_its_talent_already() {
    let mut actor: Value = serde_json::from_str(fault_text("foundry-other-type.db").lines().next().unwrap()).unwrap();
    actor["system"]["stats"]["forcePool"] = json!({"value": 0, "max": 2});
    actor["items"] = json!([{"name": "Force Rating", "type": "talent", "system": {}}]);
    assert_eq!(character(&pasted(actor.to_string())).force_rating, 2);
}

#[test]
fn an_actor_of_another_type_is_counted() {
    let imported = fault("foundry-other-type.db");
    assert_eq!((imported.characters.len(), imported.failures.len()), (1, 0));
    assert!(matches!(&imported.warning_lines()[..], [only] if only.contains("Harbour Boss") && only.contains("`npc`")));

    let text = fault_text("foundry-other-type.db");
    let more = (0..30).map(|it| text.lines().last().unwrap().replacen("Harb", &format!("Harb{it}"), 1) + "\n");
    let lines = pasted(more.collect::<String>() + &text).warning_lines();
    assert!(matches!(&lines[..], [only] if only.contains("and 29 more")), "{lines:?}");
}

#[test]
fn a_control_skill_marks_a_genesys_vehicle() {
    let imported = fault("genesys-control-skill.json");
    assert!(imported.classes[0].figures.is_genesys, "{:?}", super::warnings(&imported));
}

#[test]
fn one_flipped_bit_spoils_a_pack() {
    for (pack, file) in [("pack-block", "000005.ldb"), ("pack-log", "000007.log")] {
        assert_refused(&fault(pack), &format!("damaged LevelDB pack: its file {file}"));
        assert!(fault(pack).classes.is_empty());
    }
}

#[test]
fn many_warnings_fit_on_a_screen_and_each_unread_field_is_named_once() {
    let ship = |number: usize| {
        json!({"name": format!("Ship {number}"), "silhouette": 3, "speed": 4, "handling": 0, "defense": "1/1", "armor": 2,
            "hull": 8, "strain": 8, "rules": format!("Quirk {number}"), format!("extra{}", number % 3): 1})
    };
    let imported = pasted(Value::from_iter((0..50).map(ship)).to_string());
    let lines = imported.warning_lines();
    assert_eq!((imported.warnings.len(), lines.len()), (100, 2), "{lines:?}");
    assert_eq!(["extra0", "extra1", "extra2", "49 more like it"].map(|it| lines.concat().matches(it).count()), [1; 4]);
}
