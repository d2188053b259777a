//! The edits that `balance` may make to a ship: its figures, within what is usual for its kind.

use std::collections::HashMap;

use crate::rules::ShipClass;
use crate::study::rate::Field;
use crate::study::search::{EditSet, edits};
use crate::study::stat::{self, Stat};
use crate::study::{Entrant, Problem, Refusal};
use crate::text::fold;

/// A figure moves by at most `STEPS` steps either way. A step is the figure divided by `STEP_SHARE`, and at least 1.
const STEPS: i32 = 8;
const STEP_SHARE: i32 = 25;
/// With fewer ships of its kind and silhouette than this, the kind's other sizes count too.
const LEAST_PEERS: usize = 8;
/// What is usual leaves out this share of those ships' values at each end.
const UNUSUAL: f64 = 0.1;
/// An edit costs this, plus the square of its size in standard deviations. So two edits of one deviation each come
/// before one of two, and yet a ship is not changed all over.
const EDIT_COST: f64 = 0.7;

/// By figure, each change.
pub struct Edits(Vec<Vec<Edit>>);

struct Edit {
    stat: Stat,
    cost: f64,
    strengthens: bool,
}

/// What the books' ships of the kind have, in rising order, by a figure's key.
fn usual_figures(class: &ShipClass) -> HashMap<String, Vec<i32>> {
    let mut peers: Vec<_> = Entrant::of_field(Field::of(class)).collect();
    if peers.iter().filter(|it| it.class.silhouette == class.silhouette).count() >= LEAST_PEERS {
        peers.retain(|it| it.class.silhouette == class.silhouette);
    }
    let mut values: HashMap<String, Vec<i32>> = HashMap::new();
    for (stat, value) in peers.into_iter().flat_map(|it| stat::figures(&it.class)) {
        values.entry(stat.name).or_default().push(value);
    }
    values.values_mut().for_each(|values| values.sort_unstable());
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
            let tail = (UNUSUAL * values.len() as f64) as usize;
            let values = &values[tail..values.len() - tail];
            let (least, most) = (*values.first()?, *values.last()?);
            let mean = f64::from(values.iter().sum::<i32>()) / values.len() as f64;
            let squares: f64 = values.iter().map(|&it| (f64::from(it) - mean) * (f64::from(it) - mean)).sum();
            let spread = (squares / values.len() as f64).sqrt().max(0.5);
            // A figure that is unusual already may move toward what is usual.
            let others = (-STEPS..=STEPS).map(|steps| from + steps * (from / STEP_SHARE).max(1));
            let others = others.filter(|&to| to != from && (least.min(from)..=most.max(from)).contains(&to));
            let change = |to: i32| {
                let size = f64::from(to - from) / spread;
                let strengthens = (to > from) != stat.is_a_drawback();
                Edit { stat: Stat { to: to.to_string(), ..stat.clone() }, cost: EDIT_COST + size * size, strengthens }
            };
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
        edits(set).map(|(figure, option)| &self.0[figure][option].stat)
    }

    pub fn cost(&self, set: &EditSet) -> f64 {
        edits(set).map(|(figure, option)| self.0[figure][option].cost).sum()
    }

    /// Whether they all strengthen the ship, or all weaken it.
    pub fn go_one_way(&self, set: &EditSet) -> bool {
        let strengthening = edits(set).filter(|&(figure, option)| self.0[figure][option].strengthens).count();
        strengthening == 0 || strengthening == set.len()
    }

    /// Leaves out the edits that go the other way.
    pub fn only(mut self, strengthening: bool) -> Self {
        self.0.iter_mut().for_each(|edits| edits.retain(|edit| edit.strengthens == strengthening));
        self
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
        edits.0.into_iter().flatten().map(|edit| edit.stat).collect()
    }

    #[test]
    fn no_edit_leaves_what_is_usual_for_the_kind_unless_the_figure_began_outside() {
        let reach = |armor: u8| {
            let edits = Edits::of(&ShipClass { armor, ..Entrant::stock("y-wing").unwrap().class }, &[]);
            let armor = edits.0.into_iter().flatten().filter(|edit| edit.stat.path == "armor");
            armor.map(|edit| edit.stat.to.parse().unwrap()).collect::<Vec<u8>>()
        };
        assert_eq!([reach(3), reach(6)], [vec![2], vec![2, 3, 4, 5]]);
    }

    #[test]
    fn two_moderate_edits_cost_less_than_one_drastic_one() {
        let edits = Edits::of(&Entrant::stock("tie-ln").unwrap().class, &[]);
        let cost = |path: &str, to: &str| {
            edits.0.iter().flatten().find(|it| it.stat.path == path && it.stat.to == to).unwrap().cost
        };
        assert!(
            cost("hull_trauma_threshold", "8") + cost("system_strain_threshold", "9")
                < cost("hull_trauma_threshold", "11")
        );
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
