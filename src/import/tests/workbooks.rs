//! A workbook is read as its user sees it.

use super::*;
use crate::import::limits;

const ALPHA: [&str; 2] = ["alpha: 3 5 +2 1/1 3 10 10", "  laser: 6 3 close f"];
const HEADER: &str = "Name,Sil,Speed,Handling,Defense,Armor,Hull,Strain,Weapons";

fn workbook(name: &str) -> Imported {
    fixtures(&[&format!("../faults/{name}")])
}

/// Each sheet is its attributes and its rows, whose cells are parted by commas. `text^2` is merged over two rows,
/// `text*9` over nine columns, and a cell in angle brackets is taken as it is.
fn ods(sheets: &[(&str, &[&str])]) -> Imported {
    let cell = |text: &str| match text.split_once(['^', '*']) {
        _ if text.starts_with('<') => text.to_owned(),
        Some((own, span)) => {
            let way = if text.contains('^') { "rows" } else { "columns" };
            format!("<table-cell number-{way}-spanned='{span}'><p>{own}</p></table-cell>")
        }
        None => format!("<table-cell><p>{text}</p></table-cell>"),
    };
    let row = |row: &&str| format!("<table-row>{}</table-row>", row.split(',').map(cell).collect::<String>());
    let tables = sheets
        .iter()
        .map(|(about, rows)| format!("<table {about}>{}</table>", rows.iter().map(row).collect::<String>()));
    let styles = "<style name='shy'><table-properties display='false'/></style>";
    let content = format!("<content>{styles}<spreadsheet>{}</spreadsheet></content>", tables.collect::<String>());
    pasted(zipped([("mimetype".to_owned(), Vec::new()), ("content.xml".to_owned(), content.into())]))
}

#[test]
fn a_hidden_sheet_is_named_and_skipped() {
    let row = |armor| format!("Alpha,3,5,2,1/1,{armor},10,10,Forward medium laser cannon");
    let hidden = ods(&[("name='Draft' style-name='shy'", &[HEADER, &row(5)]), ("name='Ships'", &[HEADER, &row(3)])]);
    for imported in [workbook("hidden.xlsx"), hidden] {
        assert_eq!(ships(&imported), ALPHA);
        assert_eq!(warnings(&imported), ["the sheet is hidden, and is skipped"]);
    }
}

#[test]
fn a_merged_cell_counts_for_each_cell_that_it_covers() {
    let rows =
        ["Our fleet*9", HEADER, "Fighters*9", "Alpha,3,5,2^2,1/1^2,3,10,10,Fore medium laser^2", "Beta,3,4,,,3,12,10,"];
    for imported in [workbook("merged.xlsx"), ods(&[("", &rows)])] {
        assert_eq!(ships(&imported), [ALPHA[0], ALPHA[1], "beta: 3 4 +2 1/1 3 12 10", ALPHA[1]]);
        assert!(imported.failures.is_empty());
    }
}

#[test]
fn a_ship_that_is_merged_over_its_weapons_is_one_ship() {
    let rows = [HEADER, "Alpha^2,3^2,5^2,2^2,1/1^2,3^2,10^2,10^2,Fore medium laser", ",,,,,,,,Aft light ion cannon"];
    assert_eq!(ships(&ods(&[("", &rows)])), [ALPHA[0], "  ion: 5 4 close a, ion 1", ALPHA[1]]);
}

#[test]
fn headings_may_take_two_rows() {
    assert_eq!(ships(&workbook("two-row-header.xlsx")), ["a: 3 4 -2 2/1 3 20 14"]);
    let figures = "Alpha,3,5,2,1,1,3,10,10,Laser,Fore,6,3,Close";
    for headings in [
        "Name,Sil,Speed,Handling,Defense,,Armor,Hull,System,Weapon,,,,\n,,,,Fore,Aft,,Trauma,Strain,Name,Arc,Damage,Crit,Range",
        "Name,Performance,,,Shields,,Armor,Thresholds,,Weapon,,,,\n,Sil,Speed,Handling,Front,Rear,,Hull,Strain,,Arc,Dmg,Crit,Range",
    ] {
        let imported = pasted(format!("Our fleet\n{headings}\n{figures}"));
        assert_eq!((ships(&imported), warnings(&imported)), (ALPHA.map(String::from).to_vec(), Vec::new()));
    }
}

#[test]
fn a_second_table_has_its_own_headings() {
    let imported =
        pasted(format!("{HEADER}\nAlpha,3,5,2,1/1,3,10,10,\n\nName,Hull,Strain,Armor,Sil,Speed\nBeta,4,5,1,2,3"));
    assert_eq!(ships(&imported), [ALPHA[0], "beta: 2 3 +0 0/0 1 4 5"]);
}

#[test]
fn a_formula_with_no_saved_value_is_an_error() {
    let unsaved = ods(&[("", &[HEADER, "Alpha,3,5,<table-cell formula='of:=1+1'/>,1/1,3,10,10,"])]);
    for imported in [workbook("formula.xlsx"), unsaved] {
        assert_refused(&imported, ":2: Alpha: its cell under \"Handling\" is the formula `=1+1`, with no saved value");
    }
}

#[test]
fn a_stray_cell_costs_one_cell() {
    let imported = workbook("stray-cell-abort.ods");
    assert_eq!((ships(&imported), imported.failures.len()), (vec!["plover: 4 4 -1 1/1 3 20 14".to_owned()], 0));
    assert_eq!(imported.warnings[0].origin.line, Some(1_048_003));
}

#[test]
fn a_tiny_workbook_that_would_grow_huge_is_refused() {
    assert_refused(&workbook("repeated-note-abort.xlsx"), "16 MB in its cells");
    let styles = format!("<styleSheet><cellXfs>{}</cellXfs></styleSheet>", "<xf/>".repeat(limits::VALUES));
    let parts = [("[Content_Types].xml".to_owned(), Vec::new()), ("xl/styles.xml".to_owned(), styles.into())];
    assert_refused(&pasted(zipped(parts)), "400000 styles");
    let repeated = "<table-cell number-columns-repeated='4000000000'><p>x</p></table-cell>";
    assert_refused(&ods(&[("", &[repeated])]), "200000 cells");
}

#[test]
fn an_xls_workbook_is_read_unless_its_empty_cells_are_too_many() {
    assert_eq!(ships(&workbook("merged.xls")), ships(&workbook("merged.xlsx")));
    assert_refused(&workbook("stray-cell.xls"), "counting the empty ones");
}
