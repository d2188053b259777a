//! One ship, in the many ways that people type and save it.

use super::*;

const SNIPE: [&str; 2] = ["snipe: 3 4 -1 2/1 5 12 9", "  laser: 6 3 short f, linked 1"];
const LASER: &str = "Laser (Fire Arc Forward; Damage 6; Critical 3; Range [Short]; Linked 1)";
const HEADER: &str = "name,silhouette,speed,handling,defense,armor,hull,strain,weapons";
const LABELLED: &str =
    "Silhouette: 3\nSpeed: 4\nHandling: -1\nDefense: 2/1\nArmor: 5\nHull Trauma: 12\nSystem Strain: 9";

#[track_caller]
fn assert_snipe(text: &str) {
    let imported = pasted(text);
    assert_eq!(ships(&imported), SNIPE, "{text}\n{:?}", imported.failures);
    assert!(imported.failures.is_empty(), "{text}\n{:?}", imported.failures);
}

#[test]
fn every_layout_of_the_figures_gives_the_same_ship() {
    for figures in [
        LABELLED,
        &LABELLED.to_uppercase(),
        &LABELLED.replace(": ", "\n"),
        &LABELLED.replace(": ", "\t"),
        &LABELLED.replace(": ", " - "),
        &LABELLED.replace(": ", " = "),
        &LABELLED.replace('\n', "\n\n"),
        &LABELLED.replace('\n', ", "),
        &LABELLED.replace('\n', " | "),
        &LABELLED.replace('\n', "\n* **").replace(':', ":**"),
        &LABELLED.replace(": ", ":\u{a0}").replace('-', "–"),
        "Sil 3 Speed 4 Handling -1 Def Fore/Port/Starboard/Aft 2/-/-/1 Armour 5 HT Threshold 12 SS Threshold 9",
        "Silhouette 3; Speed 4; Handling -1; Defence: 2 Fore, 1 Aft; Armor 5; Hull 12; Strain 9.",
        "SILHOUETTE SPEED HANDLING\n3 4 -1\nDEF. FORE/PORT/STARBOARD/AFT ARMOR\n2 / - / - / 1 5\nHT THRESHOLD SS THRESHOLD\n12 9",
        "Silhouette\tSpeed\tHandling\tDefense\tArmor\tHull\tStrain\n3\t4\t-1\t2/1\t5\t12\t9",
        "| Stat | Value |\n|--|--|\n| Sil | 3 |\n| Speed | 4 |\n| Handling | -1 |\n| Defense | 2/1 |\n| Armor | 5 |\n| Hull | 12 |\n| Strain | 9 |",
        "| Silhouette | 3 |\n|--|--|\n| Speed | 4 |\n| Handling | -1 |\n| Defense | 2/1 |\n| Armor | 5 |\n| Hull | 12 |\n| Strain | 9 |",
    ] {
        assert_snipe(&format!("Snipe\n{figures}\nWeapons: {LASER}"));
        assert_snipe(&format!("# Snipe\n\nIt has a speed of its own.\n\n{figures}\n\n{LASER}"));
    }
}

#[test]
fn weapons_may_be_a_table() {
    let table = "| Weapon | Arc | Damage | Crit | Range | Qualities |\n|-|-|-|-|-|-|\n| Laser | Fore | 6 | 3 | Short | Linked 1 |";
    assert_snipe(&format!("## Snipe\n{LABELLED}\n\n### Weapons\n\n{table}"));
}

#[test]
fn every_way_of_saving_a_table_gives_the_same_ship() {
    let row = format!("Snipe,3,4,-1,2/1,5,12,9,\"{LASER}\"");
    for table in [
        format!("{HEADER}\n{row}"),
        format!(
            "\u{feff}My fleet,,\r\n\r\n{HEADER}\r\n,,,\r\nFighters,,\r\n{row}\r\n{HEADER}\r\nTotal,3,4,,,5,12,9\r\n"
        ),
        format!("sep=;\n{HEADER}\n{row}").replace(',', ";"),
        format!("{HEADER}\n{row}").replace(',', "\t"),
        format!("{HEADER}\n-|-\nSnipe,3,4,-1,2/1,5,12,9,{LASER}").replace(',', " | "),
        format!("{}\n\"Snipe\", 3.0 ,\"4\",−1,=\"2/1\",+5,12,9,{LASER}", HEADER.to_uppercase()),
        format!("{HEADER}\nSnipe,3,4,-1,2/1,5,12,9,\n,,,,,,,,{LASER}"),
        "Model,Sil,Speed,Handling,Def Fore,Def Aft,Armor,HT,SS,Weapon,Arc,Damage,Crit,Range,Qualities\n\
         Snipe,3,4,-1,2,1,5,12,9,Laser,Forward,6,3,Short,Linked 1"
            .to_owned(),
    ] {
        assert_snipe(&table);
    }
}

#[test]
fn a_cells_quotes_may_be_curly_or_follow_a_space() {
    let laser = LASER.replace(';', ",").replace("Damage ", "Damage\n");
    for (open, close) in [("“", "”"), (" \"", "\" "), (" „", "“")] {
        assert_snipe(&format!("{HEADER}\n{open}Snipe{close},3,4,-1,2/1,5,12,9,{open}{laser}{close}"));
    }
    for name in ["“Snipe” Scout", "\"“Snipe” Scout\"", "\"\"\"Snipe\"\" Scout\""] {
        let imported = pasted(format!("{HEADER}\n{name},3,4,-1,2/1,5,12,9,“{laser}”"));
        assert_eq!(imported.classes[0].figures.title.as_deref(), Some("\"Snipe\" Scout"));
        assert_eq!(ships(&imported)[1], SNIPE[1]);
    }
}

#[test]
fn every_encoding_gives_the_same_name() {
    let text = format!("Pélican’s Pride\r\n{LABELLED}");
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16, &encoding_rs::WINDOWS_1252.encode(&text).0] {
        assert_eq!(pasted(bytes).classes[0].name.as_str(), "pélicans-pride");
    }
}

#[test]
fn a_name_is_made_from_the_title_as_it_reads() {
    for title in ["Pe\u{301}lican", "<b>Pélican</b>&nbsp;", "**Pélican**", "\u{1b}[32mPélican\u{1b}[0m"] {
        assert_eq!(pasted(format!("{HEADER}\n{title},3,4,0,0/0,1,5,5,")).classes[0].name.as_str(), "pélican");
    }
}

#[test]
fn json_may_come_fenced_commented_or_with_curly_quotes() {
    let json = r#"{"name": "Snipe", "characteristics": {"silhouette": "3", "SPEED": 4.0, "Handling": "–1"},
        "derived": {"armor": 5, "hull": 12, "system": 9, "defense": {"fore": 2, "aft": 1}},
        "weapons": [{"name": "Laser", "arc": "fore", "damage": 6, "critical": 3, "range": "SHORT", "qualities": ["linked 1"]}]}"#;
    assert_snipe(&format!("```json\n// Mine\n[{json}]\n```"));
    assert_snipe(&json.replace("\"name\"", "“name”"));
}

#[test]
fn namesakes_with_other_figures_are_both_kept() {
    let imported = pasted(format!("{HEADER}\nSnipe,3,4,0,0/0,1,5,5,\nSNIPE,3,4,0,0/0,2,5,5,\nSnipe,3,4,0,0/0,2,5,5,"));
    assert_eq!(ships(&imported), ["snipe: 3 4 +0 0/0 1 5 5", "snipe-2: 3 4 +0 0/0 2 5 5"]);
    assert_noted(&imported, &["`snipe-2`"]);
}

#[test]
fn a_namesake_of_a_stock_class_takes_nothing_from_it() {
    assert_eq!(ships(&pasted(format!("X-wing\n{LABELLED}"))), ["x-wing: 3 4 -1 2/1 5 12 9"]);
}

#[test]
fn what_is_assumed_or_unread_is_noted() {
    let imported = pasted("Sil 3\nSpeed 4\nArmor: 2 (3 with plating)\nHull 5\nStrain 5\nWeapons: they are in the shop");
    assert_noted(&imported, &["no name", "no handling", "no defense", "3 with plating", "in the shop"]);
    let imported = pasted(format!("{HEADER},Handlng\nSnipe,3,4,0,1/1/1/1,1,5,5,,2"));
    assert_noted(&imported, &["Handlng", "port and starboard defense"]);
}

#[test]
fn a_name_stays_text() {
    let header = HEADER.replace("weapons", "rules");
    let imported = pasted(format!("{header}\n\"a\"\"]\n[ships.x]\u{1b}[2J'''\\\",3,4,0,0/0,1,5,5,\"b\n#c\u{7f}\""));
    assert_eq!(imported.classes[0].figures.title.as_deref(), Some("a\"] [ships.x]'''\\"));
}

#[test]
fn a_defense_may_name_its_zones_in_any_way() {
    let cruiser = LABELLED.replace("Silhouette: 3", "Silhouette: 5");
    for (line, zones) in [
        ("Defense: 1 fore and 2 aft", "1/0/0/2"),
        ("Defense: 1 fore and aft", "1/0/0/1"),
        ("Defense: 1 fore/aft", "1/0/0/1"),
        ("Defense: 1 (fore), 2 (aft)", "1/0/0/2"),
        ("Defense: 2/1 (aft/fore)", "1/0/0/2"),
        ("Defense: 2 all", "2/2/2/2"),
        ("Defense: 3 fore, 2 port and starboard, 1 aft", "3/2/2/1"),
        ("Defense: Fore 3, Port/Starboard 2, Aft 1", "3/2/2/1"),
        ("Defense (Fore/Aft/Port/Starboard): 3/1/2/4", "3/2/4/1"),
    ] {
        let imported = pasted(format!("Snipe\n{}\n{LASER}", cruiser.replace("Defense: 2/1", line)));
        assert_eq!(ships(&imported).first(), Some(&format!("snipe: 5 4 -1 {zones} 5 12 9")), "{line}");
    }
    let table = HEADER.replace("defense", "Defense (Fore/Aft/Port/Starboard)") + "\nSnipe,5,4,-1,3/1/2/4,5,12,9,";
    assert_eq!(ships(&pasted(table)), ["snipe: 5 4 -1 3/2/4/1 5 12 9"]);
}

#[test]
fn weapons_may_come_before_the_figures() {
    let block = |name, damage| format!("{name}\nWeapons: {}\n{LABELLED}\n\n", LASER.replace('6', damage));
    let both = ships(&pasted(block("Snipe", "6") + &block("Tern", "7")));
    assert_eq!(both, [SNIPE[0], SNIPE[1], &SNIPE[0].replace("snipe", "tern"), &SNIPE[1].replace('6', "7")]);
}

#[test]
fn a_weapons_qualities_and_range_are_read_wherever_they_stand() {
    for text in [
        format!("Snipe\n{LABELLED}\nLaser (Fire Arc Forward; Damage 6; Critical 3; Range Short), Linked 1"),
        format!("Snipe\n{LABELLED}\nLaser (Fire Arc Forward; Damage 6; Critical 3; Short; Linked 1)"),
        format!("{HEADER},Arc,Damage,Crit,Range,Special\nSnipe,3,4,-1,2/1,5,12,9,Laser,Fore,6,3,Short,Linked 1"),
    ] {
        assert_snipe(&text);
        assert!(pasted(&text).warnings.is_empty(), "{text}");
    }
}

#[test]
fn only_filled_columns_count_toward_the_limit() {
    let padded = |cell: &str| format!("{HEADER}{}\nSnipe,3,4,-1,2/1,5,12,9,{LASER}", cell.repeat(1_020));
    assert_snipe(&padded(","));
    assert_refused(&pasted(padded(",x")), "1000 columns");
}
