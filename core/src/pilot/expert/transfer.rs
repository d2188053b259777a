//! Carries what experts have learnt over to another version of their encounter, such as one with a refitted ship.

use std::collections::HashMap;

use super::weights::{Row, Weights};
use crate::pilot::Plan;
use crate::rules::Side;

/// One side's rows, by names that mean the same in any version of an encounter.
#[derive(Default)]
pub struct RowNames(HashMap<String, Row>);

/// Weights for one plan, made from those for another.
pub struct Inherited {
    pub weights: Weights,
    /// By row: its choice was not open in the other plan.
    pub is_new: Vec<bool>,
}

/// Each row has its own name, and then that of its verb alone.
fn named_rows(plan: &Plan<'_>, side: Side) -> Vec<(Row, [String; 2])> {
    let mut rows = Vec::new();
    for role in plan.setup.roles().filter(|role| role.seat.ship.side == side) {
        // Crews that learn as one go by the name of the first.
        let Some(choices) = plan.choices[role.id].as_ref().filter(|it| it.rows().end > rows.len()) else { continue };
        let seat = format!("{}/{}", role.seat.ship.name.folded(), role.crew.name.folded());
        let names = choices.row_names(role).into_iter().map(|names| names.map(|name| format!("{seat}/{name}")));
        rows.extend(choices.rows().zip(names));
    }
    rows
}

impl RowNames {
    pub fn of(plan: &Plan<'_>, side: Side) -> Self {
        let rows = named_rows(plan, side).into_iter();
        Self(rows.flat_map(|(row, names)| names.map(|name| (name, row))).collect())
    }

    /// For each of the side's rows in `plan`: the one of these that stands for it, and whether that is the same choice.
    pub fn matched(&self, plan: &Plan<'_>, side: Side) -> Vec<Option<(Row, bool)>> {
        let find = |(_, [own, verb]): (Row, [String; 2])| {
            self.0.get(&own).map(|&row| (row, true)).or_else(|| Some((*self.0.get(&verb)?, false)))
        };
        named_rows(plan, side).into_iter().map(find).collect()
    }
}

impl Inherited {
    /// A new weapon is weighed as an old one is. Any other new choice is made only when the guide suggests it.
    pub fn new(old: &Weights, matched: &[Option<(Row, bool)>]) -> Self {
        let mut weights = Weights { caution: old.caution, ..Weights::following(old.style, matched.len()) };
        for (row, &source) in matched.iter().enumerate() {
            if let Some((source, is_same)) = source {
                (weights.rows[row], weights.open_in[row]) = (old.rows[source], old.open_in[source]);
                weights.sure_in[row] = if is_same { old.sure_in[source] } else { 0 };
            }
        }
        weights.scripted.clone_from(&old.scripted);
        Self { weights, is_new: matched.iter().map(|it| !matches!(it, Some((_, true)))).collect() }
    }

    pub fn has_new_choices(&self) -> bool {
        self.is_new.contains(&true)
    }

    /// The same weights, with the new choices open in every case.
    pub fn with_new_choices(&self) -> Weights {
        let open_in =
            self.weights.open_in.iter().zip(&self.is_new).map(|(&old, &is_new)| if is_new { !0 } else { old });
        Weights { open_in: open_in.collect(), sure_in: vec![0; self.is_new.len()], ..self.weights.clone() }
    }
}
