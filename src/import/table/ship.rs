//! A ship whose figures each have a heading.

use super::fields;
use super::weapon::{read_columns, weapon_columns};
use crate::import::input::tree::Field;
use crate::import::input::words::{tokens, zone};
use crate::import::limits;
use crate::import::sheets::labels::{Label, Stat};
use crate::import::sheets::ship::ShipSheet;

/// Gives its title.
pub fn read(entry: Field, sheet: &mut ShipSheet) -> String {
    let fields = fields(entry);
    let of_weapons = weapon_columns(fields.iter().map(|field| field.name()));
    let weapons = fields.iter().zip(of_weapons).filter(|(_, is_of_weapons)| *is_of_weapons);
    read_columns(&weapons.map(|(&field, _)| field).collect::<Vec<_>>(), sheet);

    let fields = || fields.iter().copied().filter(|field| !field.is_blank());
    let title =
        [entry.peek("name")].into_iter().chain(fields().filter(|it| Label::of_heading(it.name()) == Some(Label::Name)));
    let title = title.chain([entry.peek("fullName|model|class")]).find(|it| !it.is_blank()).unwrap_or_default();
    let title = title.values().next().map_or("", Field::text).to_owned();
    for field in fields().flat_map(|field| if takes_a_list(field) { vec![field] } else { field.items().collect() }) {
        match Label::of_heading(field.name()) {
            _ if field.is_taken() => {}
            Some(Label::Stat(stat)) => figure(stat, field, sheet),
            Some(Label::Rules) if field.peek("name").exists() => {
                sheet.special_rule(field.at("name").text());
                field.skip_among("description desc text");
            }
            Some(Label::Rules) => field.text().lines().take(limits::NOTES).for_each(|rule| sheet.special_rule(rule)),
            Some(Label::ControlSkill) => sheet.has_control_skill = true,
            Some(Label::Descriptive) => sheet.description.set(field.name(), &field.prose()),
            Some(Label::Name) if !field.has_fields() => field.skip(),
            Some(Label::Name | Label::Weapons) | None => {}
        }
    }
    title
}

fn takes_a_list(field: Field) -> bool {
    matches!(Label::of_heading(field.name()), Some(Label::Stat(Stat::Defense) | Label::Descriptive))
}

fn figure(stat: Stat, field: Field, sheet: &mut ShipSheet) {
    match stat {
        Stat::Defense if field.has_fields() => {
            for part in field.fields() {
                zone(part.name()).into_iter().for_each(|zone| sheet.set(Stat::DefenseIn(zone), part.text()));
            }
        }
        Stat::Defense => {
            let figures: Vec<&str> = field.values().map(|it| if it.is_blank() { "-" } else { it.text() }).collect();
            // A cell that is merged across two columns comes twice.
            let figures = if figures[0].contains('/') && figures.iter().all(|it| *it == figures[0]) {
                &figures[..1]
            } else {
                &figures
            };
            sheet.set(stat, &in_order_of(field.name(), &figures.join("/")));
        }
        Stat::Price => sheet.set(stat, &field.prose()),
        _ if field.peek("primary|threshold|max").exists() => {
            sheet.set(stat, field.at("primary|threshold|max").text());
            field.skip_among("backup current value min");
        }
        _ => sheet.set(stat, field.text()),
    }
}

/// A defense cell, after the zones that its heading lists, if there is one for each of its figures.
fn in_order_of(heading: &str, cell: &str) -> String {
    let zones: Vec<_> =
        tokens(heading).into_iter().map(|token| token.text).filter(|word| zone(word).is_some()).collect();
    let is_one_each = zones.len() == cell.split('/').count() && !cell.contains(char::is_alphabetic);
    if is_one_each { format!("{} {cell}", zones.join("/")) } else { cell.to_owned() }
}
