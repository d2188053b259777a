//! Ordinary files that are not plain text, or that keep their figures somewhere unusual.

use std::fs;
use std::path::{Path, PathBuf};

use super::{assert_noted, assert_refused, fixtures, loading, pasted, ships};
use crate::import::{Imported, import};
use crate::rules::{CrewSeat, Fitting, Skill, Tier, VehicleKind};
use crate::scenario::Scenario;

const PLOVER: [&str; 2] = ["plover-runner: 4 4 -1 1/1 3 20 14", "  laser: 6 3 close fpsa"];
const SANDERLING: [&str; 2] = ["sanderling-scout: 3 4 +1 1/0 2 9 8, hyperdrive", "  laser: 6 3 close f, linked 1"];

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/ordinary").join(name)
}

fn ordinary(names: &[&str]) -> Imported {
    let paths: Vec<String> = names.iter().map(|name| format!("../ordinary/{name}")).collect();
    fixtures(&paths.iter().map(String::as_str).collect::<Vec<_>>())
}

fn pack_files() -> Vec<(String, Vec<u8>)> {
    let entries = fs::read_dir(path("leveldb")).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())).collect()
}

fn zipped(files: Vec<(String, Vec<u8>)>) -> Vec<u8> {
    super::zipped(files.into_iter().map(|(name, bytes)| (format!("module/packs/ships/{name}"), bytes)))
}

#[test]
fn an_excel_workbook_is_read_from_a_path_or_a_pipe() {
    assert_eq!(ships(&ordinary(&["sheet.xlsx"])), PLOVER);
    assert_eq!(ships(&pasted(fs::read(path("sheet.xlsx")).unwrap())), PLOVER);
}

#[test]
fn each_sheet_of_a_workbook_is_a_table_and_only_an_unmistakable_date_is_a_defense() {
    let imported = ordinary(&["campaign.ods"]);
    assert_eq!(ships(&imported), ["turnstone: 4 3 -1 1/1 3 21 14"]);
    let class = &imported.classes[0].figures;
    assert_eq!((class.kind, class.hard_points), (Some(VehicleKind::Freighter), Some(5)));
    assert_eq!((class.crew_size, &class.usual_crew[..]), (Some(2), &[CrewSeat::Gunner][..]));
    assert_eq!(imported.characters[0].figures.skills[Skill::Gunnery as usize], 2);
    assert_refused(&imported, "Ships:4: Stint: its defense is `2025-02-01`");
    assert_eq!(imported.passed_over, 1);
}

#[test]
fn a_table_may_have_a_ship_a_column() {
    let lapwing = ["lapwing-dart: 3 5 +2 1/0 2 7 9", "  laser: 5 3 close f, linked 1"];
    let text = fs::read_to_string(path("columns.csv")).unwrap();
    let markdown: String = text.lines().map(|line| format!("| {} |\n", line.replace(',', " | "))).collect();
    let markdown = markdown.replacen("Name", "", 1).replacen('\n', "\n|---|---|---|\n", 1);
    for text in [format!("Our fleet,,\n{text}"), text.replace(',', "\t"), markdown] {
        assert_eq!(ships(&pasted(&text)), [PLOVER, lapwing].concat(), "{text}");
    }
}

#[test]
fn flat_json_is_read_as_a_tables_row() {
    assert_eq!(ships(&ordinary(&["flat-json.json"])), ["phalarope-cutter: 4 3 -1 2/1 3 23 16"]);
    let imported = pasted(
        r#"{"fighters": [{"name": "Knot", "stats": {"silhouette": 3, "speed": 4, "handling": 0, "armor": 2, "hull": 8,
            "strain": 7, "defense": {"fore": 1, "aft": 0, "port": null}},
            "weapons": [{"name": "Laser", "damage": 5, "crit": 3, "range": "close", "arcs": ["fore", "aft"], "count": 2},
                "Ion gun (Fire Arc Forward; Damage 5; Critical 4; Range [Close]; Ion)"]}],
        "barges": [{"name": "Scow", "silhouette": 4, "speed": 1, "handling": -2, "defense": [0, 1], "armor": 1,
            "hull_trauma_threshold": 20, "system_strain_threshold": 9}],
        "crew": [{"name": "Oona", "tier": "pc", "brawn": 2, "agility": 4, "intellect": 2, "cunning": 2, "willpower": 2,
            "presence": 2, "strain": 13, "skills": {"Gunnery": 3}}]}"#,
    );
    let knot = ["knot: 3 4 +0 1/0 2 8 7", "  ion: 5 4 close f, ion 1", "  laser: 5 3 close fa, x2"];
    assert_eq!(ships(&imported), [&knot[..], &["scow: 4 1 -2 0/1 1 20 9"]].concat());
    assert_eq!(imported.characters[0].figures.skills[Skill::Gunnery as usize], 3);
}

#[test]
fn ships_that_are_filed_under_their_names_keep_them() {
    let figures = r#""silhouette": 3, "speed": 4, "handling": 0, "defense": "1/0", "armor": 2, "hull": 8, "strain": 7"#;
    let imported = pasted(format!(r#"{{"Knot": {{{figures}}}, "k2": {{"name": "Scow", {figures}}}}}"#));
    assert_eq!(ships(&imported), ["knot: 3 4 +0 1/0 2 8 7", "scow: 3 4 +0 1/0 2 8 7"]);
}

#[test]
fn a_leveldb_pack_is_read_by_its_folder_by_a_file_or_in_a_zip_and_is_not_changed() {
    let before = pack_files();
    assert_eq!(ships(&ordinary(&["leveldb"])), SANDERLING);
    assert_eq!(ships(&loading(import(&[path("leveldb/000005.ldb")]))), SANDERLING);
    assert_eq!(ships(&pasted(zipped(pack_files()))), SANDERLING);
    assert_eq!(pack_files(), before);
}

#[test]
fn a_damaged_pack_is_refused() {
    for (index, (name, bytes)) in pack_files().into_iter().enumerate().filter(|(_, (_, bytes))| !bytes.is_empty()) {
        let cuts = (0..bytes.len() - 1).step_by(7).map(|length| bytes[..length].to_vec());
        let flips = (0..bytes.len()).map(|at| [&bytes[..at], &[!bytes[at]], &bytes[at + 1..]].concat());
        for damaged in cuts.chain(flips) {
            let mut files = pack_files();
            files[index].1 = damaged;
            let imported = pasted(zipped(files));
            assert!(!imported.failures.is_empty() || ships(&imported) == SANDERLING, "{name}");
        }
    }
}

#[test]
fn a_pack_that_lacks_a_file_is_refused() {
    for (lost, _) in pack_files().into_iter().filter(|(_, bytes)| !bytes.is_empty()) {
        let rest = pack_files().into_iter().filter(|(name, _)| *name != lost);
        assert_refused(&pasted(zipped(rest.collect())), "LevelDB pack");
    }
}

fn text_of(name: &str) -> String {
    fs::read_to_string(path(name)).unwrap()
}

/// The armor, handling and hull threshold with which the last class of an import fights.
fn in_a_fight(imported: &Imported) -> (u8, i8, i32) {
    let name = &imported.classes.last().unwrap().name;
    let ship = |side| format!("[ships.{side}1]\nside = '{side}'\nclass = '{name}'\npilot = 'ace'\n");
    let scenario = Scenario::from_toml(&[imported.toml(), ship("a"), ship("b")].concat()).unwrap();
    let class = &scenario.encounter().ships[0].class;
    (class.armor, class.handling, class.hull_trauma_threshold)
}

fn listed(fittings: &[Fitting]) -> Vec<String> {
    let words = |it: &Fitting| [&it.name].into_iter().chain(&it.mods).map(ToString::to_string).collect::<Vec<_>>();
    fittings.iter().map(|it| words(it).join(" ")).collect()
}

#[test]
fn foundrys_active_effects_make_a_characters_figures() {
    let text = text_of("foundry-effects-pc.json");
    let figures = |text: &str| {
        let it = pasted(text).characters.remove(0).figures;
        (
            it.characteristics,
            it.skills[Skill::Gunnery as usize],
            it.skills[Skill::Piloting as usize],
            it.strain_threshold,
        )
    };
    assert_eq!(figures(&text), ([2, 3, 2, 2, 2, 2], 1, 2, 12));

    let mut actor: serde_json::Value = serde_json::from_str(&text).unwrap();
    actor["effects"][0]["changes"][0]["mode"] = 5.into();
    actor["effects"][1]["disabled"] = true.into();
    assert_eq!(figures(&actor.to_string()), ([2, 1, 2, 2, 2, 2], 0, 2, 12));

    // Before there were effects, the species' attributes did their work.
    actor["effects"].take();
    actor["items"][0]["effects"].take();
    assert_eq!(figures(&actor.to_string()), ([2; 6], 0, 0, 12));
}

#[test]
fn a_foundry_attachment_counts_once_whether_or_not_it_is_a_stock_one() {
    let text = text_of("foundry-attachment.json");
    assert_eq!(in_a_fight(&pasted(&text)), (4, -2, 22));
    assert_noted(&pasted(&text), &["\"Slab Plating\" is not a stock one"]);

    let stock = pasted(text.replace("Slab Plating", "Enhanced Carbon-Durasteel Armor"));
    assert_eq!(listed(&stock.classes[0].figures.built_in), ["enhanced-carbon-durasteel-armor"]);
    assert_eq!(in_a_fight(&stock), (4, -2, 22));

    let mut older: serde_json::Value = serde_json::from_str(&text).unwrap();
    older["items"][1]["effects"].take();
    older["items"][1]["system"]["attributes"]["attr1"] =
        serde_json::json!({"mod": "Hulltrauma", "modtype": "Stat", "value": 3});
    assert_eq!(in_a_fight(&pasted(older.to_string())), (3, -1, 25));
}

#[test]
fn a_typed_ships_figures_count_its_attachments_already() {
    let imported = pasted(
        "Knot\nSilhouette 4 Speed 3 Handling -2 Defense 1/1 Armor 4 Hull 22 Strain 15\n\
         Attachments: Enhanced carbon-durasteel armor, Advanced Targeting Array",
    );
    assert_eq!(imported.classes[0].figures.built_in.len(), 2);
    assert_eq!(in_a_fight(&imported), (4, -2, 22));
    assert_noted(&imported, &["taken to count"]);
}

#[test]
fn an_oggdude_attachment_is_found_beside_its_vehicle() {
    for given in ["oggdude-attachment", "oggdude-attachment/Vehicles/Ruff.xml"] {
        assert_eq!(in_a_fight(&ordinary(&[given])), (4, -1, 11));
        assert_noted(&ordinary(&[given]), &["Slab Plating"]);
    }
}

#[test]
fn an_oggdude_character_comes_with_her_ship() {
    let imported = ordinary(&["oggdude-attachment", "oggdude-character.xml"]);
    let her = &imported.characters[0].figures;
    assert_eq!((her.tier, her.characteristics), (Tier::Pc, [2, 4, 2, 3, 2, 2]));
    assert_eq!([Skill::Gunnery, Skill::Piloting].map(|it| her.skills[it as usize]), [2, 2]);
    assert_eq!(imported.classes[1].name.as_str(), "late-supper");
    assert_eq!(in_a_fight(&imported), (4, -1, 11));

    let alone = ordinary(&["oggdude-character.xml"]);
    assert!(alone.warnings.iter().any(|it| it.to_string().contains("\"Late Supper\" is in no vehicle's file")));
}

#[test]
fn an_oggdude_characters_talents_and_refit_are_read_without_the_generators_data() {
    let imported = ordinary(&["oggdude-refit.xml"]);
    let him = &imported.characters[0].figures;
    let talents = ["skilled_jockey", "full_throttle", "true_aim", "enhance", "grit"].map(|it| him.ranks_in(it));
    assert_eq!((talents, him.force_rating, him.strain_threshold), ([2, 2, 0, 1, 0], 1, 13));
    assert_eq!((him.skills[Skill::Piloting as usize], him.piloting_planetary), (3, Some(1)));

    // A YT-1300 has armor 3, handling -1, a hull threshold of 22, and 6 hard points.
    let class = &imported.classes[0].figures;
    assert_eq!(in_a_fight(&imported), (4, -2, 25));
    assert_eq!(listed(&class.built_in), ["hull-reinforcement"]);
    assert_eq!(
        listed(&class.attachments),
        ["enhanced-carbon-durasteel-armor", "advanced-targeting-array upgrade true-aim"]
    );
    assert_eq!(class.hard_points, Some(4));
}

#[test]
fn an_oggdude_minion_has_the_skills_that_it_lists() {
    let sheet = text_of("oggdude-character.xml");
    let characteristics = &sheet[sheet.find("<Characteristics>").unwrap()..sheet.find("<Skills>").unwrap()];
    let imported = pasted(format!(
        "<Adversary><Name>Dock Guard</Name><Type>Minion</Type>{characteristics}\
         <Skills><CharSkill><Key>GUNN</Key></CharSkill><CharSkill><Key>BRAWL</Key></CharSkill></Skills></Adversary>"
    ));
    assert_eq!(imported.characters[0].name.as_str(), "dock-guard");
    assert_eq!(imported.characters[0].figures.group_skills, [Skill::Gunnery]);
}

#[test]
fn a_class_is_not_parted_from_its_homebrew_attachment() {
    let class = "[classes.knot]\nbase = 'x-wing'\nattachments = ['ram']\n";
    assert_eq!(listed(&pasted(class).classes[0].figures.attachments), ["ram"]);
    assert_refused(&pasted(format!("{class}[attachments.ram]\narmor = 1")), "it uses `ram`");
}
