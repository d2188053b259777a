//! Each ship's figures, weapons and crew.

use maud::{Markup, html};

use super::run_charts::tone;
use super::table::table;
use crate::report::table::Table;
use crate::report::{assumptions, catalogue, summary};
use crate::rules::ShipClass;
use crate::scenario::Encounter;

pub fn section(encounter: &Encounter, entries: &[usize]) -> Markup {
    html! {
        section #stat-blocks {
            h2 { "The ships" }
            @for ship in entries.iter().map(|&entry| &encounter.ships[entry]) {
                @let roster = assumptions::roster(ship, encounter);
                article.block.(tone(encounter, ship.side)) {
                    h3 { (summary::label(ship)) " " span { (encounter.sides[ship.side].name) } }
                    (figures(&ship.class))
                    p { (roster.ships) }
                    ul { @for member in &roster.crew { li { (member) } } }
                }
            }
        }
    }
}

pub fn figures(class: &ShipClass) -> Markup {
    let names = ["Silhouette", "Speed", "Handling", "Defense", "Armor", "Hull", "Strain"];
    let weapons = class.weapons.iter().map(|weapon| {
        let name = weapon.count.map_or(weapon.name.to_string(), |count| format!("{count} × {}", weapon.name));
        [vec![name], catalogue::weapon(weapon.clone())].concat()
    });
    let header = ["Weapon", "Range", "Damage", "Crit", "Qualities"];
    html! {
        @if let Some(title) = &class.title { p.note { (title) } }
        dl.figures {
            @for (name, value) in names.iter().zip(catalogue::class_figures(class)) { div { dt { (name) } dd { (value) } } }
        }
        @if !class.weapons.is_empty() { (table(&Table::new(header, header.len(), weapons))) }
    }
}
