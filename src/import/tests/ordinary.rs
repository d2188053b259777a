//! Ordinary files that are not plain text, or that keep their figures somewhere unusual.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use super::{assert_refused, fixtures, loading, pasted, ships};
use crate::import::{Imported, import};
use crate::rules::{CrewSeat, Skill, VehicleKind};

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
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(format!("module/packs/ships/{name}"), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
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
