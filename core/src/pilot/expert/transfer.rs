//! Carries what experts have learnt over to another version of their encounter, such as one with a refitted ship.

use std::collections::HashMap;

use super::styles::Style;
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
    /// A new weapon starts out liked as an old one is, and any other new choice as a brawler likes it.
    pub fn new(old: &Weights, matched: &[Option<(Row, bool)>], plan: &Plan<'_>, side: Side) -> Self {
        let mut weights = Style::Brawl.weights(plan, side);
        for (row, &source) in matched.iter().enumerate() {
            if let Some((source, is_same)) = source {
                (weights.rows[row], weights.dropped[row]) = (old.rows[source], is_same && old.dropped[source]);
            }
        }
        Self { weights, is_new: matched.iter().map(|it| !matches!(it, Some((_, true)))).collect() }
    }

    pub fn has_new_choices(&self) -> bool {
        self.is_new.contains(&true)
    }

    /// The same weights, with the new choices dropped.
    pub fn without_new_choices(&self) -> Weights {
        let dropped = self.weights.dropped.iter().zip(&self.is_new).map(|(dropped, is_new)| dropped | is_new);
        Weights { rows: self.weights.rows.clone(), dropped: dropped.collect() }
    }
}
