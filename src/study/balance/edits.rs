//! The edits that `balance` may make to a ship: its figures, within what the books' ships of its size have.

use std::collections::HashMap;

use crate::rules::ShipClass;
use crate::study::search::{EditSet, edits};
use crate::study::stat::{self, Stat};
use crate::study::{Entrant, Problem, Refusal};
use crate::text::fold;

/// A figure moves by at most `STEPS` steps either way. A step is the figure divided by `STEP_SHARE`, and at least 1.
const STEPS: i32 = 8;
const STEP_SHARE: i32 = 25;
/// With fewer ships of its silhouette than this, those of the next ones count too.
const LEAST_PEERS: usize = 8;
/// The penalty for each edit. It is so large that fewer edits always beat smaller ones.
const EDIT: f64 = 100.0;

/// By figure, each change with its size.
pub struct Edits(Vec<Vec<(Stat, f64)>>);

/// What the books' ships of about this size have, by a figure's key.
fn usual_figures(class: &ShipClass) -> HashMap<String, Vec<i32>> {
    let mut peers: Vec<_> =
        Entrant::books().iter().filter(|it| it.class.is_starship() == class.is_starship()).collect();
    let gap = |other: &Entrant| other.class.silhouette.abs_diff(class.silhouette);
    peers.sort_by_key(|other| gap(other));
    let widest = peers.get(LEAST_PEERS - 1).map_or(u8::MAX, |other| gap(other));
    let mut values: HashMap<String, Vec<i32>> = HashMap::new();
    for (stat, value) in peers.into_iter().filter(|it| gap(it) <= widest).flat_map(|it| stat::figures(&it.class)) {
        values.entry(stat.name).or_default().push(value);
    }
    values
}

/// Whether `--keep` names the stat, or a table that holds it. `laser` will do for `weapons.laser`, and `hull` for its key.
fn is_kept(stat: &Stat, word: &str) -> bool {
    let (path, word) = (fold(&stat.path), fold(word));
    let is_under = |path: &str| path.strip_prefix(&word).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    is_under(&path)
        || path.strip_prefix("weapons.").is_some_and(is_under)
        || (stat.owner.is_empty() && path.split('-').any(|part| part == word))
}

impl Edits {
    pub fn of(class: &ShipClass, keep: &[String]) -> Self {
        let usual = usual_figures(class);
        let changes = |(stat, from): (Stat, i32)| {
            let values = usual.get(&stat.name)?;
            let (least, most) = (*values.iter().min()?, *values.iter().max()?);
            let mean = f64::from(values.iter().sum::<i32>()) / values.len() as f64;
            let squares: f64 = values.iter().map(|&it| (f64::from(it) - mean) * (f64::from(it) - mean)).sum();
            let spread = (squares / values.len() as f64).sqrt().max(0.5);
            // A figure that is out of the books' range already may move toward it.
            let others = (-STEPS..=STEPS).map(|steps| from + steps * (from / STEP_SHARE).max(1));
            let others = others.filter(|&to| to != from && (least.min(from)..=most.max(from)).contains(&to));
            let change = |to: i32| (Stat { to: to.to_string(), ..stat.clone() }, f64::from((to - from).abs()) / spread);
            Some(others.map(change).collect::<Vec<_>>()).filter(|changes| !changes.is_empty())
        };
        let free = stat::figures(class).into_iter().filter(|(stat, _)| !keep.iter().any(|word| is_kept(stat, word)));
        Self(free.filter_map(changes).collect())
    }

    /// Each word must name something on one of the ships.
    pub fn check<'c>(keep: &[String], classes: impl Iterator<Item = &'c ShipClass>) -> Result<(), Refusal> {
        let stats: Vec<_> = classes.flat_map(stat::figures).map(|(stat, _)| stat).collect();
        if let Some(word) = keep.iter().find(|word| !stats.iter().any(|stat| is_kept(stat, word))) {
            let weapons = stats.iter().filter(|it| !it.owner.is_empty()).map(|it| format!("weapons.{}", it.owner));
            let known: indexmap::IndexSet<_> = weapons.chain(stats.iter().map(|it| it.path.clone())).collect();
            return Err(Refusal::unknown("stat that `balance` changes", word, known));
        }
        if stats.iter().all(|stat| keep.iter().any(|word| is_kept(stat, word))) {
            return Err(Refusal::new(Problem::AllKept, "name fewer stats after `--keep`"));
        }
        Ok(())
    }

    pub fn options(&self) -> Vec<usize> {
        self.0.iter().map(Vec::len).collect()
    }

    pub fn stats(&self, set: &EditSet) -> impl Iterator<Item = &Stat> {
        edits(set).map(|(figure, option)| &self.0[figure][option].0)
    }

    /// The fewest edits are best, and then the smallest, as measured against the spread of the books' figures.
    pub fn cost(&self, set: &EditSet) -> f64 {
        edits(set).map(|(figure, option)| EDIT + self.0[figure][option].1).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::Catalogue;
    use crate::text::Name;

    fn changes(keep: &[&str]) -> Vec<Stat> {
        let keep: Vec<_> = keep.iter().map(ToString::to_string).collect();
        let edits = Edits::of(&Catalogue::stock().class(&Name::new("y-wing")).unwrap(), &keep);
        edits.0.into_iter().flatten().map(|(stat, _)| stat).collect()
    }

    #[test]
    fn no_edit_leaves_the_range_of_the_books_ships_of_that_size() {
        let peers = Entrant::books().iter().filter(|it| it.class.silhouette == 3 && it.class.is_starship());
        let thickest = peers.map(|it| it.class.armor).max().unwrap();
        let armor = changes(&[]).into_iter().filter(|stat| stat.path == "armor").map(|it| it.to.parse::<u8>().unwrap());
        assert_eq!(armor.max(), Some(thickest));
        assert!(thickest < 3 + STEPS as u8);
    }

    #[test]
    fn what_is_kept_is_not_changed() {
        let mut paths: Vec<_> =
            changes(&["hull", "Strain", "defense", "weapons.ion", "torpedo", "laser.crit", "speed"])
                .into_iter()
                .map(|stat| stat.path)
                .collect();
        paths.dedup();
        assert_eq!(paths, ["armor", "handling", "weapons.laser.damage", "weapons.laser.linked"]);
    }
}
