//! A chain of sorties, and how each one went.

use crate::engine::state::{State, Unit};
use crate::engine::{Encounter, Ending, Measure, Repairs, SideMetric};
use crate::policy::Expression;
use crate::rules::{Side, keywords};

/// The fight that follows, if the side that goes on wins this one.
#[derive(Clone, Debug, PartialEq)]
pub struct NextSortie {
    pub encounter: Encounter,
    /// Its `name`, or else that of its file.
    pub title: String,
    /// As this fight and the next one know it.
    pub side: (Side, Side),
    pub repairs: Repairs,
}

keywords! {
    /// Of one sortie, for the side that goes on. Ships and hull trauma are those at its start.
    pub enum SortieMetric { Reached, Win, Rounds, Ships, HullTrauma, ShipsLost }
}

/// By [`SortieMetric`].
pub type SortieResult = [i64; 6];

impl Encounter {
    /// This fight and those that follow it.
    pub fn sorties(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |it| it.next.as_ref().map(|next| &next.encounter))
    }

    /// The chance that matters most to the side: to win, or if it flies a chain of sorties, to win them all.
    pub fn success(&self, side: Side) -> Measure {
        if self.next.as_ref().is_none_or(|next| next.side.0 != side) {
            return Measure::Side(side, SideMetric::Win);
        }
        let last = Expression::Variable(Measure::Sortie(self.sorties().count() - 1, SortieMetric::Win));
        let whole = self.metrics.iter().position(|it| it.value == last && it.given.is_none());
        whole.map_or(Measure::Side(side, SideMetric::Win), Measure::Custom)
    }

    /// Those that `--precision` is for: each side's to win, and any to win a chain of sorties.
    pub fn win_chances(&self) -> impl Iterator<Item = Measure> {
        let whole = self.next.as_ref().map(|next| self.success(next.side.0));
        Side::BOTH.into_iter().map(|side| Measure::Side(side, SideMetric::Win)).chain(whole)
    }
}

impl State<'_> {
    /// The side's ships and their hull trauma, as the fight now stands.
    pub(in crate::engine) fn strength(&self, side: Side) -> (i64, i64) {
        let flying = self.units().filter(|unit| unit.side == side && unit.flying > 0);
        let trauma = |unit: &Unit<'_>| unit.hull - i32::from(unit.destroyed) * unit.hull_threshold;
        flying.fold((0, 0), |(ships, hull), unit| (ships + i64::from(unit.flying), hull + i64::from(trauma(unit))))
    }

    /// Once the fight is over.
    pub fn sortie_result(&self, ending: Ending, side: Side) -> SortieResult {
        let (ships, hull_trauma) = self.strength_at_start[side];
        let lost = ships - self.strength(side).0;
        [1, (ending == Ending::Won(side)).into(), self.round.into(), ships, hull_trauma, lost]
    }

    /// Once the fight is over: its rounds, and those of the sorties that followed it.
    pub fn rounds_of_run(&self) -> u64 {
        let later: i64 = self.sorties.borrow().iter().skip(1).map(|it| it[SortieMetric::Rounds as usize]).sum();
        u64::from(self.round) + later as u64
    }
}
