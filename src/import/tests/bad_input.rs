//! What is refused, and that the rest still comes through.

use super::*;
use crate::import::limits;

const HEADER: &str = "name,silhouette,speed,handling,defense,armor,hull,strain,weapons";
const GOOD_ROW: &str = "Good,3,4,0,1/1,2,8,8,";

#[test]
fn a_bad_row_is_named_with_its_cause_and_spares_the_others() {
    for (row, cause) in [
        ("Bad,3,4,0,1-Jan,2,8,8,", "pasted:3: Bad: its defense is `1-Jan`, which looks like a spreadsheet's date"),
        ("Bad,n/a,4,0,1/1,2,8,8,", "its silhouette is `n/a`"),
        ("Bad,-,4,0,1/1,2,8,8,", "it has no silhouette"),
        ("Bad,3,fast,0,1/1,2,8,8,", "its speed is `fast`"),
        ("Bad,3,4,0,1/1,2.5,8,8,", "its armor is `2.5`"),
        ("Bad,3,11,0,1/1,2,8,8,", "its speed is 11, outside the limits of 0 to 10"),
        ("Bad,3,4,0,1/1,2,,8,", "it has no hull trauma threshold"),
        ("Bad,3,4,0,1/1,2,8,8,Gun (Damage 5; Range [Far])", "weapon `Gun`: its range is `Far`"),
        ("Bad,3,4,0,1/1,2,8,8,501 guns (Damage 5; Crit 3)", "its count is 501"),
        ("Bad,3,4,0,1/1,2,8,8,Gun (Damage 5; Crit 3; Linked 99)", "its Linked is 99"),
        ("Bad,3,4,0,1/1,2,8,8,Gun (Damage 5, Crit 3)", "10 cells under 9 headings"),
    ] {
        let imported = pasted(format!("{HEADER}\n\n{row}\n{GOOD_ROW}"));
        assert_refused(&imported, cause);
        assert_eq!(ships(&imported), ["good: 3 4 +0 1/1 2 8 8"]);
    }
}

#[test]
fn a_quote_that_swallows_rows_is_refused() {
    assert_refused(&pasted(format!("{HEADER}\nBad,3,4,0,1/1,2,8,8,\"Gun\n{GOOD_ROW}")), "never closed");
}

#[test]
fn figures_that_disagree_are_refused() {
    let note = "---\nsilhouette: 3\nspeed: 4\narmor: 1\nhull: 5\nstrain: 5\n---\n# Snipe\nSpeed: 5";
    assert_refused(&pasted(note), "Snipe: its speed is given both as 4 and as 5");
}

#[test]
fn a_genesys_vehicle_is_read_and_marked() {
    for (row, defense) in
        [("Skiff,3,4,0,1,2,8,8,", "1/1"), ("Skiff,3,4,0,0,2,8,8,Gun (Damage 5; Range [Strategic])", "0/0")]
    {
        let imported = pasted(format!("{HEADER}\n{row}\n{GOOD_ROW}"));
        assert_eq!(ships(&imported)[0], format!("skiff: 3 4 +0 {defense} 2 8 8"));
        assert_eq!(Vec::from_iter(imported.classes.iter().map(|it| it.figures.is_genesys)), [true, false]);
        assert!(super::warnings(&imported).concat().contains("it is marked as a Genesys vehicle"));
    }
}

#[test]
fn other_games_are_refused_as_such() {
    let actor = |system| format!(r#"{{"type": "vehicle", "system": {{}}, "_stats": {{"systemId": "{system}"}}}}"#);
    assert_refused(&pasted(actor("genesys")), "the Foundry system `genesys`");
    assert_refused(&pasted(actor("swffg")), "the Foundry system `swffg`");
}

#[test]
fn a_file_without_a_ship_is_refused() {
    for text in ["Dear diary, my speed is 4.", "[]", "{}", "<Gears/>", "<Weapons/>"] {
        assert_refused(&pasted(text), "no ship or character was found");
    }
    assert_refused(&pasted(" \n"), "it is empty");
    assert_refused(&pasted("<Vehicle><Name>"), "not well-formed XML");
    assert_refused(&pasted("[{\"name\": "), "not well-formed JSON");
}

#[test]
fn a_zip_reads_as_its_folder_does() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/import/oggdude/DataCustom");
    let file = |name: &str, path: &str| (name.to_owned(), std::fs::read(folder.join(path)).unwrap());
    let imported = pasted(zipped([
        file("Set\\Vehicles\\Coot.xml", "Vehicles/My Coot.xml"),
        file("Set\\Weapons.xml", "../Data/Weapons.xml"),
        ("__MACOSX/Set/Vehicles/._Coot.xml".to_owned(), b"<Vehicle>".to_vec()),
    ]));
    assert_eq!(ships(&imported), ships(&fixtures(&["oggdude/DataCustom/Vehicles"])));
    assert!(imported.failures.is_empty());
    assert_refused(
        &pasted(zipped([("[Content_Types].xml".to_owned(), Vec::new())])),
        "save it as plain text or as CSV",
    );
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn input_past_a_limit_is_refused() {
    let bomb = zipped((0..5).map(|number| (format!("{number}.xml"), vec![b' '; 15 << 20])));
    let attributes: String = (0..=limits::ATTRIBUTES).map(|number| format!(" a{number}='1'")).collect();
    let guns = "Gun (Damage 1; Crit 1) ".repeat(limits::WEAPONS + 1);
    for (input, cause) in [
        (bomb, "64 MB of ship data"),
        (vec![b' '; limits::FILE_BYTES as usize + 1], "limit of 16 MB"),
        (vec![b'a'; limits::TEXT_BYTES as usize + 1], "limit of 2 MB"),
        ("a\n".repeat(limits::LINES + 1).into(), "100000 lines"),
        ("[".repeat(100_000).into(), "nested deeper"),
        ("<Vehicle>".repeat(100_000).into(), "nested deeper"),
        (format!("[{{}}{}]", ",0".repeat(limits::VALUES)).into(), "keys and values"),
        (format!("<Vehicle>{}</Vehicle>", "<a/>".repeat(limits::VALUES)).into(), "elements"),
        (format!("<Vehicle{attributes}/>").into(), "attributes"),
        (format!("{HEADER}\n{GOOD_ROW}{guns}").into(), "100 weapons"),
        (format!("{HEADER}\n{}", format!("{GOOD_ROW}\n").repeat(limits::ENTRIES + 1)).into(), "ships and characters"),
    ] {
        assert_refused(&pasted(input), cause);
    }
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn a_fleet_too_large_to_include_is_cut_where_it_still_loads() {
    let guns = "Gun (Fire Arc All; Damage 1; Crit 1; Range Close) ".repeat(limits::WEAPONS);
    let rows: String = (0..160).map(|number| format!("Ship {number},3,4,0,1/1,2,8,8,{guns}\n")).collect();
    let imported = pasted(format!("{HEADER}\n{rows}"));
    assert_refused(&imported, &format!("this and the next {} would pass", 159 - imported.classes.len()));
    assert!(imported.toml().len() as u64 <= crate::text::MAX_FILE_BYTES);
}
