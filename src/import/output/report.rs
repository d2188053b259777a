//! An import's warnings, in about one screen.

use std::mem::{Discriminant, discriminant};

use indexmap::{IndexMap, IndexSet};

use super::imported::{Imported, Located};
use crate::import::limits;
use crate::import::note::{Note, WeaponNote, shorten};

/// As many warnings as are shown one by one.
const SCREEN: usize = 20;
/// Of the entries that share a warning, as many as are named.
const EXAMPLES: usize = 2;

type Warning = Located<Note>;

impl Imported {
    /// A line for each warning; if they are many, for each wording; and if those are many too, for each kind.
    pub fn warning_lines(&self) -> Vec<String> {
        let by_wording = grouped(&self.warnings, |note| note.to_string());
        let is_repeated = |group: &Vec<&Warning>| group.len() > EXAMPLES;
        if self.warnings.len() <= SCREEN && !by_wording.iter().any(is_repeated) {
            return self.warnings.iter().map(ToString::to_string).collect();
        }
        let groups = if by_wording.len() <= SCREEN { by_wording } else { grouped(&self.warnings, kind) };
        groups.iter().map(|group| line(group).replace(char::is_control, " ")).collect()
    }
}

fn grouped<K: std::hash::Hash + Eq>(warnings: &[Warning], key: impl Fn(&Note) -> K) -> Vec<Vec<&Warning>> {
    let mut groups = IndexMap::<K, Vec<&Warning>>::new();
    warnings.iter().for_each(|warning| groups.entry(key(&warning.problem)).or_default().push(warning));
    groups.into_values().collect()
}

/// What gives no entry has no comment to keep its warning, so only its exact like is counted with it.
fn kind(note: &Note) -> (Discriminant<Note>, Option<Discriminant<WeaponNote>>, String) {
    match note {
        Note::Weapon(_, about_weapon) => (discriminant(note), Some(discriminant(about_weapon)), String::new()),
        Note::OtherType(which) | Note::UnknownShip(which) => (discriminant(note), None, which.clone()),
        _ => (discriminant(note), None, String::new()),
    }
}

fn line(group: &[&Warning]) -> String {
    let mut subjects: Vec<String> = group.iter().map(|warning| subject(warning)).collect();
    let wordings: IndexSet<String> = group.iter().map(|warning| warning.problem.to_string()).collect();
    let unread =
        group.iter().filter_map(|it| if let Note::Unread(place) = &it.problem { Some(&**place) } else { None });
    let unread: Vec<&str> = unread.collect::<IndexSet<_>>().into_iter().collect();
    if unread.len() > 1 {
        // One entry may have several.
        subjects.dedup();
    }
    let subjects: Vec<&str> = subjects.iter().map(String::as_str).collect();
    match wordings.len() {
        _ if group.len() == 1 => format!("{}: {}", subjects[0], wordings[0]),
        1 => format!("{}: {}", listed(&subjects, EXAMPLES), wordings[0]),
        _ if !unread.is_empty() => {
            format!("{}: not read: {}", listed(&subjects, EXAMPLES), listed(&unread, limits::NOTES))
        }
        _ => format!("{}: {} (and {} more like it)", subjects[0], wordings[0], group.len() - 1),
    }
}

fn subject(warning: &Warning) -> String {
    warning.origin.title.as_deref().map_or_else(|| warning.origin.to_string(), |title| shorten(title, 30))
}

fn listed(names: &[&str], most: usize) -> String {
    match names.split_at_checked(most) {
        Some((shown, others @ [_, ..])) => format!("{} and {} more", shown.join(", "), others.len()),
        _ => names.join(", "),
    }
}
