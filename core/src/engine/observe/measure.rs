//! The names of a run's results: `subject.metric`.

use strum::EnumCount;

use crate::engine::{Encounter, Fate, SortieMetric, State, Unit};
use crate::policy::Expression;
use crate::rules::{Keyword, Side, keywords};
use crate::text::Name;

keywords! {
    pub enum FightMetric { Rounds, Draw, Timeout }
}

keywords! {
    pub enum SideMetric { Win, ShipsLost, AnyLost, FirstLossRound }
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

            /// Over the ships of one unit.
            #[inline(always)]
            pub fn total<'p>(self, $state: &State<'p>, $unit: &Unit<'p>) -> u32 {
                match self { $(Self::$chance => u32::from($ships),)* $(Self::$amount => ($total) as u32,)* }
            }

            /// Adds each metric's total for the unit to its sum.
            #[inline(always)]
            pub fn add_totals<'p>(state: &State<'p>, unit: &Unit<'p>, sums: &mut [u32; Self::COUNT]) {
                $(sums[Self::$chance as usize] += Self::$chance.total(state, unit);)*
                $(sums[Self::$amount as usize] += Self::$amount.total(state, unit);)*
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
        CrewStrain(BAD) => state[unit.pilot()].strain,
        // What a group's lost ships took goes with them.
        HullTraumaIfSurvived(BAD) => if unit.flying == 0 { 0 } else { unit.hull - i32::from(unit.destroyed) * unit.hull_threshold },
        CritsTaken(BAD) => unit.crits_taken,
        Attacks(GOOD) => unit.attacks,
        Hits(GOOD) => unit.hits,
        DamageDealt(GOOD) => unit.damage_dealt,
        // A ship counts the rounds at whose end it was not lost.
        RoundsSurvived(GOOD) => i32::from(unit.flying) * i32::from(state.round) + unit.rounds_before_loss,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Measure {
    Fight(FightMetric),
    /// A condition, by its index in [`Encounter::metrics`].
    Custom(usize),
    /// One of those that is a number, or that has an `if`.
    CustomMean {
        index: usize,
        is_chance: bool,
    },
    Side(Side, SideMetric),
    /// Of an entry, per ship.
    Ship(usize, ShipMetric),
    /// Of a sortie, counted from this one. Results give these through metrics that a chain adds.
    Sortie(usize, SortieMetric),
    /// These two are of an entry, and results give them only through metrics too. The counter is by its place in
    /// [`Encounter::counters`].
    Counter(usize, u16),
    Finished(usize),
}

/// One of `[metrics]`.
#[derive(Clone, Debug, PartialEq)]
pub struct CustomMetric {
    pub name: Name,
    pub value: Expression<Measure>,
    /// If not, it is a number.
    pub is_condition: bool,
    /// What follows its `if`. Only the fights that meet this count.
    pub given: Option<Expression<Measure>>,
}

impl CustomMetric {
    /// If not, a chain of sorties has added it.
    pub fn is_users(&self) -> bool {
        !matches!(self.value, Expression::Variable(Measure::Sortie(..)))
    }

    pub fn measure(&self, index: usize) -> Measure {
        match (self.is_condition, &self.given) {
            (true, None) => Measure::Custom(index),
            (is_chance, _) => Measure::CustomMean { index, is_chance },
        }
    }
}

impl Measure {
    /// Whether it runs from 0 to 1.
    pub fn is_chance(self) -> bool {
        match self {
            Self::Fight(metric) => metric != FightMetric::Rounds,
            Self::Custom(_) | Self::Finished(_) => true,
            Self::Counter(..) => false,
            Self::Sortie(_, metric) => matches!(metric, SortieMetric::Reached | SortieMetric::Win),
            Self::CustomMean { is_chance, .. } => is_chance,
            Self::Side(_, metric) => matches!(metric, SideMetric::Win | SideMetric::AnyLost),
            Self::Ship(_, metric) => metric.is_chance(),
        }
    }

    /// If not, it is a mean over the fights, or the ships, that have it.
    pub fn is_in_every_fight(self) -> bool {
        !matches!(
            self,
            Self::CustomMean { .. }
                | Self::Side(_, SideMetric::FirstLossRound)
                | Self::Ship(_, ShipMetric::HullTraumaIfSurvived)
        )
    }

    /// Whether a run keeps how often each value came up, and not only the mean.
    pub fn has_distribution(self) -> bool {
        matches!(
            self,
            Self::Fight(FightMetric::Rounds)
                | Self::Side(_, SideMetric::ShipsLost | SideMetric::FirstLossRound)
                | Self::Ship(_, ShipMetric::HullTrauma | ShipMetric::SystemStrain | ShipMetric::CrewStrain)
        )
    }

    /// What a fight's total is divided by: the ships of an entry, else 1.
    pub fn ships(self, encounter: &Encounter) -> u64 {
        if let Self::Ship(entry, _) = self { encounter.ships[entry].count.into() } else { 1 }
    }

    pub fn subject(self, encounter: &Encounter) -> &str {
        match self {
            Self::Fight(_) | Self::Custom(_) | Self::CustomMean { .. } | Self::Sortie(..) => "fight",
            Self::Side(side, _) => encounter.sides[side].name.as_str(),
            Self::Ship(entry, _) | Self::Counter(entry, _) | Self::Finished(entry) => {
                encounter.ships[entry].name.as_str()
            }
        }
    }

    pub fn metric(self, encounter: &Encounter) -> &str {
        match self {
            Self::Fight(metric) => metric.word(),
            Self::Custom(index) | Self::CustomMean { index, .. } => encounter.metrics[index].name.as_str(),
            Self::Side(_, metric) => metric.word(),
            Self::Ship(_, metric) => metric.word(),
            Self::Sortie(_, metric) => metric.word(),
            Self::Counter(_, counter) => encounter.counters[usize::from(counter)].as_str(),
            Self::Finished(_) => "finished",
        }
    }
}

impl Encounter {
    /// Every result of a run, in the order of `summary.csv`.
    pub fn measures(&self) -> Vec<Measure> {
        let fight = FightMetric::all()
            .map(Measure::Fight)
            .chain(self.metrics.iter().enumerate().map(|(index, it)| it.measure(index)));
        let of_side = |side| SideMetric::all().map(move |metric| Measure::Side(side, metric));
        let of_ship = |entry| ShipMetric::all().map(move |metric| Measure::Ship(entry, metric));
        let sides = self.listed_sides().into_iter().flat_map(of_side);
        fight.chain(sides).chain(self.listed_ships().into_iter().flat_map(of_ship)).collect()
    }
}
