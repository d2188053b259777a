//! JSON whose keys are a table's headings, such as `{"name": "Knot", "silhouette": 3, "hullTrauma": 9}`.

use super::adversaries;
use super::characters as character_table;
use super::ships::{self as table, Row};
use crate::import::fault::Fault;
use crate::import::input::json::Json;
use crate::import::input::words::{keyword, squash};
use crate::import::limits;
use crate::import::sheets::record::Records;
use crate::import::sheets::stat::{Stat, is_rules_label, is_weapons_label};
use crate::rules::Characteristic;

/// Objects whose keys count as the entry's own.
const GROUPS: [&str; 4] = ["stats", "statistics", "attributes", "characteristics"];

fn fields(entry: Json<'_>) -> impl Iterator<Item = (&str, Json<'_>)> {
    let is_group = |key: &str| GROUPS.contains(&&*squash(key));
    let grouped = entry.entries().filter(move |(key, _)| is_group(key)).flat_map(|(_, group)| group.entries());
    entry.entries().filter(move |(key, _)| !is_group(key)).chain(grouped).take(limits::COLUMNS)
}

fn is_ship(entry: Json) -> bool {
    table::is_header(&Row { line: 0, cells: fields(entry).map(|(key, _)| key.to_owned()).collect() })
}

pub fn is_entry(entry: Json) -> bool {
    is_ship(entry) || fields(entry).filter(|(key, _)| keyword::<Characteristic>(key).is_some()).count() == 6
}

pub fn read(line: Option<usize>, entry: Json, records: &mut Records) -> Result<(), Fault> {
    if !is_ship(entry) {
        let cells: Vec<_> = fields(entry).map(|(key, value)| (key, listed(value, ", "))).collect();
        return character_table::character(line, cells.iter().map(|(key, cell)| (*key, cell.as_str())), records);
    }
    let (mut cells, mut weapons) = (Vec::new(), Vec::new());
    for (key, value) in fields(entry) {
        if is_weapons_label(key) {
            let (objects, lines): (Vec<_>, Vec<_>) =
                value.items().take(limits::WEAPONS + 1).partition(|it| it.is_object());
            weapons.extend(objects.into_iter().flat_map(adversaries::weapon));
            cells.extend(lines.into_iter().map(|line| (key.to_owned(), line.text())));
        } else {
            let joint = if is_rules_label(key) {
                "\n"
            } else if Stat::labelled(key).is_some() {
                "/"
            } else {
                ", "
            };
            cells.push((key.to_owned(), listed(value, joint)));
        }
    }
    let (title, mut sheet) = table::ship(cells);
    sheet.iter_mut().for_each(|sheet| sheet.weapons.append(&mut weapons));
    records.ship(line, &title, sheet)
}

/// A list or an object as one cell: `[1, 0]` is `1/0`, and `{"fore": 1, "aft": 0}` is `fore 1/aft 0`.
fn listed(value: Json, joint: &str) -> String {
    let pairs =
        value.entries().filter(|(_, value)| !value.is_absent()).map(|(key, value)| format!("{key} {}", value.text()));
    let items = value.items().filter(|_| !value.is_object()).map(|item| item.at("name").or(item).text());
    pairs.chain(items).collect::<Vec<_>>().join(joint)
}
