//! The names of a run's results: `subject.metric`.

use strum::EnumCount;

use super::{Encounter, Fate, State, Unit};
use crate::rules::{Keyword, Side, keywords};

keywords! {
    pub enum FightMetric { Rounds, Draw, Timeout }
}

keywords! {
    pub enum SideMetric { Win, ShipsLost, AnyLost }
}

/// Declares each metric of a ship entry with its total for one unit, which is all that it takes to count and report it.
macro_rules! ship_metrics {
    (|$state:ident, $unit:ident|
     chances { $($chance:ident($chance_is:ident) => $ships:expr,)* }
     amounts { $($amount:ident($amount_is:ident) => $total:expr,)* }) => {
        keywords! {
            /// In the order of `summary.csv`.
            #[derive(EnumCount)]
            pub enum ShipMetric { $($chance,)* $($amount,)* }
        }

        impl ShipMetric {
            fn is_chance(self) -> bool {
                matches!(self, $(Self::$chance)|*)
            }

            /// Whether the ship's own side wants more of it.
            pub fn is_good(self) -> bool {
                match self { $(Self::$chance => $chance_is,)* $(Self::$amount => $amount_is,)* }
            }

            /// By metric, over the ships of one unit.
            #[inline(always)]
            pub fn totals($state: &State<'_>, $unit: &Unit<'_>) -> [u32; Self::COUNT] {
                [$(u32::from($ships),)* $($total as u32,)*]
            }
        }
    };
}

const GOOD: bool = true;
const BAD: bool = false;

ship_metrics! {
    |state, unit|
    chances {
        Survived(GOOD) => unit.flying,
        Escaped(GOOD) => if unit.fate == Fate::Escaped { unit.flying } else { 0 },
        Lost(BAD) => unit.size - unit.flying,
        Destroyed(BAD) => unit.destroyed,
        Wrecked(BAD) => unit.fate == Fate::Wrecked,
        Disabled(BAD) => unit.disabled,
        LostBeforeActing(BAD) => if unit.acted { 0 } else { unit.size - unit.flying },
    }
    amounts {
        HullTrauma(BAD) => unit.hull,
        SystemStrain(BAD) => unit.strain,
        CrewStrain(BAD) => state[unit.pilot].strain,
        // What a group's lost ships took goes with them.
        HullTraumaIfSurvived(BAD) => if unit.flying == 0 { 0 } else { unit.hull - i32::from(unit.destroyed) * unit.hull_threshold },
        CritsTaken(BAD) => unit.crits_taken,
        Attacks(GOOD) => unit.attacks,
        Hits(GOOD) => unit.hits,
        DamageDealt(GOOD) => unit.damage_dealt,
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
            Self::Side(_, metric) => metric != SideMetric::ShipsLost,
            Self::Ship(_, metric) => metric.is_chance(),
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
