//! Spreadsheets of characters: one to a row, or one to a column, as sw-adversaries keeps them.

use super::ships::{self as table, Row};
use crate::import::fault::Fault;
use crate::import::input::words::{is_yes, keyword, squash, whole_number};
use crate::import::limits;
use crate::import::note::{Note, excerpt};
use crate::import::sheets::character::{CharacterSheet, is_droid_tag, is_skill};
use crate::import::sheets::record::Records;
use crate::import::sheets::stat::{Stat, is_descriptive_label};
use crate::import::text::stat_line::{Line, classify};
use crate::rules::{Characteristic, Keyword};

/// Reads `text` if it is such a table, and says whether it was.
pub fn read(text: &str, records: &mut Records) -> Result<bool, Fault> {
    // This spares a table of ships from being parsed here too.
    if !text.to_lowercase().contains(Characteristic::Willpower.word()) {
        return Ok(false);
    }
    for separator in [b',', b';', b'\t'] {
        let text = table::requoted(text, separator.into());
        let Ok(rows) = table::rows(&text, separator).collect::<Result<Vec<Row>, _>>() else { continue };
        // A ship may come with its pilot's characteristics.
        if rows.iter().flat_map(|row| &row.cells).any(|cell| gives_a_hull(cell)) {
            return Ok(false);
        }
        if let Some(at) = rows.iter().position(|row| labels_a_character(row.cells.iter().map(String::as_str))) {
            for row in rows[at + 1..].iter().filter(|row| row.cells != rows[at].cells) {
                let cells = rows[at].cells.iter().zip(&row.cells);
                character(Some(row.line), cells.map(|(label, cell)| (label.as_str(), cell.as_str())), records)?;
            }
            return Ok(true);
        }
        if labels_a_character(rows.iter().map(|row| row.cell(0))) {
            if rows.len() > limits::COLUMNS {
                return Err(Fault::TooMany(limits::COLUMNS, "rows"));
            }
            for column in 1..rows.iter().map(|row| row.cells.len()).max().unwrap_or(0) {
                character(None, rows.iter().map(|row| (row.cell(0), row.cell(column))), records)?;
            }
            return Ok(true);
        }
    }
    Ok(false)
}

fn labels_a_character<'a>(labels: impl Iterator<Item = &'a str> + Clone) -> bool {
    Characteristic::all().all(|it| labels.clone().any(|label| label.eq_ignore_ascii_case(it.word())))
}

/// As a heading, or with its figure.
fn gives_a_hull(cell: &str) -> bool {
    table::stat_headed(cell) == Some(Stat::Hull)
        || matches!(classify(cell), Line::Stats { figures, .. } if figures.iter().any(|&(stat, _)| stat == Stat::Hull))
}

/// A cell without a label goes on with the list before it, as talents do.
pub fn character<'a>(
    line: Option<usize>,
    cells: impl Iterator<Item = (&'a str, &'a str)>,
    records: &mut Records,
) -> Result<(), Fault> {
    let mut sheet = CharacterSheet::default();
    let (mut title, mut label) = ("", "");
    for (own_label, cell) in cells {
        label = if own_label.is_empty() { label } else { own_label };
        if cell.is_empty() {
            continue;
        }
        if let Some(characteristic) = keyword::<Characteristic>(label) {
            sheet.characteristics[characteristic as usize] = cell.to_owned();
            continue;
        }
        let items = cell.split([',', ';', '\n']).map(str::trim).take(limits::NOTES);
        match squash(label).as_str() {
            "" | "name" | "character" | "adversary" if title.is_empty() => title = cell,
            "type" | "tier" => sheet.tier = cell.to_owned(),
            "woundthreshold" | "wounds" | "wound" | "wt" => sheet.wound_threshold = cell.to_owned(),
            "strainthreshold" | "strain" | "st" => sheet.strain_threshold = cell.to_owned(),
            "forcerating" => sheet.force_rating = whole_number(cell).unwrap_or(0),
            "talents" | "abilities" => sheet.talents.extend(items.map(str::to_owned)),
            "skills" => items.for_each(|skill| sheet.listed_skill(skill)),
            "tags" | "species" => sheet.droid |= items.into_iter().any(is_droid_tag),
            "soak" | "meleedefence" | "meleedefense" | "rangeddefence" | "rangeddefense" | "gear" | "weapons" => {}
            // A minion's group skills are only ticked.
            _ if is_skill(label) => {
                let ranks = if is_yes(cell) || cell.eq_ignore_ascii_case("x") { "1" } else { cell };
                sheet.skills.push((label.to_owned(), ranks.to_owned()));
            }
            _ if is_descriptive_label(label) => {}
            _ => sheet.notes.push(Note::UnknownColumn(excerpt(label))),
        }
    }
    match (title, sheet.characteristics.iter().all(String::is_empty)) {
        ("", true) => Ok(()),
        (_, true) => records.warn(line, Note::NotACharacter(excerpt(title))),
        (_, false) => records.character(line, title, sheet),
    }
}
