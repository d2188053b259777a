//! A typed list of weapons that have names and no figures.

use super::line::{self, Armament};
use super::mounts;
use super::sheet::{WeaponSheet, is_quality, place};
use super::stock::{by_name, complete, names_a_weapon};
use crate::import::input::words;
use crate::import::limits;
use crate::import::note::{Note, WeaponNote, excerpt};
use crate::text::squash;

/// The weapons of a list of names, such as `Twin light ion cannon (aft), two proton torpedo launchers`.
pub fn read(text: &str) -> Armament {
    let mut armament = Armament::default();
    let mut sheets: Vec<WeaponSheet> = Vec::new();
    let mut title = String::new();
    let text = unwrapped(text);
    let items = text.lines().flat_map(|line| match words::is_sentence(line) {
        true => vec![line],
        false => words::split_list(line).flat_map(split_at_joints).collect(),
    });
    for item in items.take(limits::NOTES) {
        let item = item.trim_matches([' ', '-', '.']);
        if let Some(last) = sheets.last_mut().filter(|_| title.is_empty() && is_quality(item)) {
            last.qualities.push(item.to_owned());
        } else if words::is_sentence(item) {
            armament.rest.push(item.to_owned());
        } else if !is_weapon(item) {
            // "Two forward, three port, and four starboard lasers" is one name.
            let is_start = item.split(' ').next_back().and_then(place).is_some();
            if is_start { title.extend([item, ", "]) } else { armament.rest.push(item.to_owned()) }
        } else if let Some(alternative) = item.strip_prefix("or ") {
            armament.notes.push(Note::Weapon(excerpt(alternative), WeaponNote::Alternative));
        } else {
            let item = if title.is_empty() { item.trim_start_matches("and ") } else { item };
            sheets.push(with_remarks(&(std::mem::take(&mut title) + item).replace(", and ", " and ")));
        }
    }
    armament.rest.push(title);
    armament.rest.retain(|text| line::says_something(text));
    armament.weapons = sheets.into_iter().map(complete).flat_map(mounts::from_title).collect();
    armament
}

/// "Ion shielding: yes" has a word for a weapon, and is none.
fn is_weapon(item: &str) -> bool {
    let has_damage = item.split_once('(').is_some_and(|(_, remarks)| words::mentions(remarks, "damage dmg"));
    has_damage || if item.contains(':') { by_name(item).is_some() } else { names_a_weapon(item) }
}

/// A name that was wrapped goes on in lower case.
fn unwrapped(text: &str) -> String {
    let goes_on = |line: &str| line.starts_with(char::is_lowercase) && by_name(line).is_none();
    let mut joined = String::new();
    let mut above = "";
    for line in text.lines().take(limits::NOTES) {
        let is_open = !names_a_weapon(std::mem::replace(&mut above, line));
        joined
            .extend([if goes_on(line) || is_open && line.starts_with(char::is_lowercase) { " " } else { "\n" }, line]);
    }
    joined
}

/// Before each "and" or "or" that stands between two weapons.
fn split_at_joints(item: &str) -> Vec<&str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    let tokens = words::tokens(item);
    for joint in tokens.iter().filter(|token| token.is_any(&["and", "or", "&", "+", "/"])).take(20) {
        if names_a_weapon(&item[start..joint.start]) && names_a_weapon(&item[joint.end()..]) {
            parts.push(&item[start..joint.start]);
            start = if joint.is("or") { joint.start } else { joint.end() };
        }
    }
    parts.push(&item[start..]);
    parts
}

/// What stands in brackets after a name may give its arcs and qualities.
fn with_remarks(text: &str) -> WeaponSheet {
    let mut sheet = WeaponSheet { title: text.to_owned(), ..WeaponSheet::default() };
    let Some((title, remarks)) = text.split_once('(').filter(|(title, _)| !title.is_empty()) else { return sheet };
    sheet.title = title.trim().to_owned();
    for remark in remarks.split([',', ';', '(', ')']).map(str::trim).filter(|remark| !remark.is_empty()) {
        let tokens = words::tokens(remark);
        if is_quality(remark) {
            sheet.qualities.push(remark.to_owned());
        } else if tokens.iter().any(|token| place(token.text).is_some() || token.is_any(&["all", "turret"])) {
            sheet.arcs.extend([remark, " "]);
        } else if tokens.iter().all(|token| token.is_number() || token.is_any(&["x", "×"])) {
            sheet.title += &format!(" (x{})", remark.trim_matches(['x', 'X', '×', ' ']));
        } else if words::is_among(&squash(remark), "light medium heavy") {
            sheet.title += &format!(" ({remark})");
        } else if words::mentions(remark, "damage dam dmg") {
            sheet.damage = remark.split_once(' ').map_or(remark, |it| it.1).to_owned();
        } else {
            sheet.notes.push(WeaponNote::Remark(excerpt(remark)));
        }
    }
    sheet
}
