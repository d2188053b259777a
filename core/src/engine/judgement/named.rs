//! What a condition can read by name: any ship's state, a side's, and a task's.

use super::variables::{BoundExpression, stat};
use crate::engine::state::{Fate, State, UnitId};
use crate::engine::{Encounter, Ship, ShipMetric, UnitRef};
use crate::policy::{Named, Property, Stat, Variable};
use crate::rules::{Range, Side};
use crate::text::Name;

impl Encounter {
    /// An entry, or past those a side.
    pub fn subject_called(&self, name: &Name) -> Option<u16> {
        let names = self.ships.iter().map(|ship| &ship.name).chain(self.sides.0.iter().map(|side| &side.name));
        names.into_iter().position(|it| it == name).map(|index| index as u16)
    }

    pub fn task_called(&self, name: &Name) -> Option<u16> {
        self.tasks.iter().position(|task| task.name == *name).map(|index| index as u16)
    }

    pub fn counter_called(&self, name: &Name) -> Option<u16> {
        self.counters.binary_search(name).ok().map(|index| index as u16)
    }

    pub fn start_position(&self, ship: &Ship) -> i32 {
        start_line(self, ship.side.enemy())
            + ship.side.homeward() * ship.start.range.unwrap_or(self.range).distance() as i32
    }

    pub fn is_part_of(&self, entry: usize, subject: u16) -> bool {
        usize::from(subject) == entry || usize::from(subject) == self.ships.len() + self.ships[entry].side as usize
    }
}

impl<'p> State<'p> {
    pub fn first_unit(&self, entry: usize) -> UnitRef<'p> {
        self.unit(UnitId(self.setup.specs[entry].units.start as u16))
    }

    /// For a condition that is nobody's own, and so reads only names and the round.
    pub(in crate::engine) fn holds(&self, condition: &BoundExpression) -> bool {
        condition.holds(&|&variable| match variable {
            Variable::Named(named) => self.named(named),
            // Between two rounds, it is the one that is about to begin.
            _ => f64::from(self.round) + f64::from(self.round_is_over),
        })
    }

    #[inline(never)]
    pub(in crate::engine) fn named(&self, named: Named<u16>) -> f64 {
        let units = |subject: u16| {
            self.unit_refs().filter(move |&id| self.encounter().is_part_of(self[id].entry.into(), subject))
        };
        let (subject, property) = match named {
            Named::Ship(subject, property) => (subject, property),
            Named::TaskDone(task) => return self.is_done(task.into()).into(),
            Named::TaskSuccesses(task) => return self.task_successes[usize::from(task)].into(),
            Named::Counter(subject, counter) => {
                return units(subject).map(|id| f64::from(self.counter(id, counter))).sum::<f64>()
                    / units(subject).count() as f64;
            }
            Named::RangeTo(one, other) => {
                let present = |subject| units(subject).filter(|&id| self[id].is_fighting());
                let distances = present(one).flat_map(|one| present(other).map(move |other| self.distance(one, other)));
                return distances.min().map_or(Range::BEYOND, Range::band_at).into();
            }
        };
        let sum = |of: &dyn Fn(UnitRef<'p>) -> f64| units(subject).map(of).sum::<f64>();
        let metric = |metric: ShipMetric| sum(&|id| metric.total(self, &self[id]).into());
        let share = |of: ShipMetric| metric(of) / sum(&|id| self[id].size.into());
        match property {
            Property::Survived => share(ShipMetric::Survived),
            Property::Escaped => share(ShipMetric::Escaped),
            Property::Lost => share(ShipMetric::Lost),
            Property::Destroyed => share(ShipMetric::Destroyed),
            Property::Wrecked => share(ShipMetric::Wrecked),
            Property::Disabled => share(ShipMetric::Disabled),
            Property::ShipsLost => metric(ShipMetric::Lost),
            Property::AnyLost => metric(ShipMetric::Lost).min(1.0),
            Property::Arrived => sum(&|id| (self[id].fate != Fate::Awaited).into()).min(1.0),
            Property::Stat(which) => {
                let total = sum(&|id| stat(self, id, which).into());
                match which {
                    Stat::Ships | Stat::Wingmen => total,
                    _ if which.is_truth() => total.min(1.0),
                    _ => total / units(subject).count() as f64,
                }
            }
        }
    }
}

/// Where a side's ships start, unless they are placed elsewhere.
pub(in crate::engine) fn start_line(encounter: &Encounter, side: Side) -> i32 {
    if side == Side::First { 0 } else { encounter.range.distance() as i32 }
}
