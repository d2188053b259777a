//! The names of a run's results: `subject.metric`.

use super::Encounter;
use crate::rules::{Keyword, Side, keywords};

keywords! {
    pub enum FightMetric { Rounds, Draw, Timeout }
}

keywords! {
    pub enum SideMetric { Win, ShipsLost }
}

keywords! {
    /// In the order of `summary.csv`.
    pub enum ShipMetric {
        Survived, Escaped, Lost, Destroyed, Wrecked, Disabled, LostBeforeActing, HullTrauma, SystemStrain, CrewStrain,
        HullTraumaIfSurvived, CritsTaken, Attacks, Hits, DamageDealt,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Measure {
    Fight(FightMetric),
    /// An index into [`Encounter::metrics`].
    Custom(usize),
    Side(Side, SideMetric),
    /// Of an entry, per ship.
    Ship(usize, ShipMetric),
}

impl Measure {
    /// Whether it runs from 0 to 1.
    pub fn is_chance(self) -> bool {
        match self {
            Self::Fight(metric) => metric != FightMetric::Rounds,
            Self::Custom(_) => true,
            Self::Side(_, metric) => metric == SideMetric::Win,
            Self::Ship(_, metric) => metric <= ShipMetric::LostBeforeActing,
        }
    }

    /// What a fight's total is divided by: the ships of an entry, else 1.
    pub fn ships(self, encounter: &Encounter) -> u64 {
        if let Self::Ship(entry, _) = self { encounter.ships[entry].count.into() } else { 1 }
    }

    pub fn subject(self, encounter: &Encounter) -> &str {
        match self {
            Self::Fight(_) | Self::Custom(_) => "fight",
            Self::Side(side, _) => encounter.sides[side].name.as_str(),
            Self::Ship(entry, _) => encounter.ships[entry].name.as_str(),
        }
    }

    pub fn metric(self, encounter: &Encounter) -> &str {
        match self {
            Self::Fight(metric) => metric.word(),
            Self::Custom(index) => encounter.metrics[index].0.as_str(),
            Self::Side(_, metric) => metric.word(),
            Self::Ship(_, metric) => metric.word(),
        }
    }
}

impl Encounter {
    /// Every result of a run, in the order of `summary.csv`.
    pub fn measures(&self) -> Vec<Measure> {
        let fight = FightMetric::all().map(Measure::Fight).chain((0..self.metrics.len()).map(Measure::Custom));
        let of_side = |side| SideMetric::all().map(move |metric| Measure::Side(side, metric));
        let of_ship = |entry| ShipMetric::all().map(move |metric| Measure::Ship(entry, metric));
        let sides = self.listed_sides().into_iter().flat_map(of_side);
        fight.chain(sides).chain(self.listed_ships().into_iter().flat_map(of_ship)).collect()
    }
}
