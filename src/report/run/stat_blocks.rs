//! Each ship's figures and weapons.

use super::charts::tone;
use super::tables::label;
use crate::report::catalogue;
use crate::report::document::{Block, Style, Table, Text, text};
use crate::scenario::Encounter;

const STATS: [&str; 7] = ["Silhouette", "Speed", "Handling", "Defense", "Armor", "Hull", "Strain"];
const WEAPON_COLUMNS: [&str; 5] = ["weapon", "range", "damage", "crit", "qualities"];

pub fn section(encounter: &Encounter, entries: &[usize]) -> Block {
    let card = |&entry: &usize| {
        let ship = &encounter.ships[entry];
        let weapons = ship.class.weapons.iter().map(|weapon| {
            let name = weapon.count.map_or(weapon.name.to_string(), |count| format!("{count} × {}", weapon.name));
            [vec![name], catalogue::weapon(weapon.clone())].concat()
        });
        let blocks = [
            Block::note(ship.class.title.as_ref()),
            Block::Stats(STATS.into_iter().zip(catalogue::class_figures(&ship.class)).collect()),
            Block::Table(Table::new(WEAPON_COLUMNS, WEAPON_COLUMNS.len(), weapons)),
        ];
        let heading = text!("{} {}", label(ship), Text::aside(&encounter.sides[ship.side].name));
        Block::styled(Style::Card(tone(encounter, ship.side)), heading, blocks)
    };
    Block::section("The ships", entries.iter().map(card))
}
