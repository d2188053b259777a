//! What a study measures. It goes by name, since the variants of a scenario may number their ships differently.

use std::fmt;

use super::Refusal;
use crate::rules::Side;
use crate::scenario::{ALL_WON, Encounter, Measure, SideMetric, parse_measure};
use crate::text::{Place, fold};

const RATING: &str = "rating";

/// A `subject.metric` of `summary.csv`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Metric {
    pub subject: String,
    pub name: String,
    /// It runs from 0 to 1, and people read it as a percentage.
    pub is_chance: bool,
    /// The scripts cannot play for an objective, so no word of difficulty fits it.
    pub is_unclear: bool,
}

impl Metric {
    pub fn of(measure: Measure, encounter: &Encounter) -> Self {
        Self {
            subject: measure.subject(encounter).to_owned(),
            name: measure.metric(encounter).to_owned(),
            is_chance: measure.is_chance(),
            is_unclear: crate::stats::unclear_objective(encounter).is_some(),
        }
    }

    /// `text` is the value of `flag`.
    pub fn parse(flag: &str, text: &str, encounter: &Encounter) -> Result<Self, Refusal> {
        Ok(Self::of(measure(text, &Place::whole(flag, text), encounter)?, encounter))
    }

    pub fn rating(ship: &str) -> Self {
        Self { subject: ship.to_owned(), name: RATING.to_owned(), ..Self::default() }
    }

    /// A scenario's own metrics are all of the whole fight.
    pub fn is_rating(&self) -> bool {
        self.name == RATING && self.subject != "fight"
    }

    pub fn is_win(&self) -> bool {
        self.name == "win" && self.subject != "fight"
    }

    /// A side's chance to win the fight, or all the sorties of a chain.
    pub fn is_success(&self) -> bool {
        self.is_win() || (self.name == ALL_WON && self.subject == "fight")
    }

    pub(super) fn find_in(&self, encounter: &Encounter) -> Option<Measure> {
        let wanted = (fold(&self.subject), fold(&self.name));
        encounter.measures().into_iter().find(|it| (fold(it.subject(encounter)), fold(it.metric(encounter))) == wanted)
    }

    pub(super) fn require_in(&self, encounter: &Encounter) -> Result<Measure, Refusal> {
        let text = self.to_string();
        measure(&text, &Place::whole("the metric", &text), encounter)
    }
}

/// As `expect` names it.
impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.subject == "fight" { f.write_str(&self.name) } else { write!(f, "{}.{}", self.subject, self.name) }
    }
}

pub(super) fn measure(text: &str, place: &Place, encounter: &Encounter) -> Result<Measure, Refusal> {
    Ok(parse_measure(text, encounter).map_err(|fault| fault.diagnostic(text, place))?)
}

/// Which way is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Sense {
    Max,
    Min,
}

impl Sense {
    /// `value`, signed so that more is better.
    pub fn merit(self, value: f64) -> f64 {
        if self == Self::Max { value } else { -value }
    }

    /// What `side` would want of `measure`.
    fn natural(measure: Measure, side: Side, encounter: &Encounter) -> Self {
        let more = match measure {
            Measure::Fight(_) => false,
            Measure::Custom(_)
            | Measure::CustomMean { .. }
            | Measure::Sortie(..)
            | Measure::Counter(..)
            | Measure::Finished(_) => true,
            Measure::Side(its, metric) => {
                (its == side) == matches!(metric, SideMetric::Win | SideMetric::FirstLossRound)
            }
            Measure::Ship(entry, metric) => (encounter.ships[entry].side == side) == metric.is_good(),
        };
        if more { Self::Max } else { Self::Min }
    }
}

/// What a ship is trying for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Objective {
    pub metric: Metric,
    pub sense: Sense,
}

impl Objective {
    /// Reads `[max | min] subject.metric`. Without a `goal` it is the side's win.
    pub(super) fn parse(goal: Option<&str>, side: Side, encounter: &Encounter) -> Result<(Self, Measure), Refusal> {
        let (measure, sense) = match goal {
            None => (encounter.success(side), None),
            Some(goal) => {
                let (word, rest) = goal.trim().split_once(char::is_whitespace).unwrap_or_default();
                let sense = match fold(word).as_str() {
                    "max" | "maximize" | "maximise" => Some(Sense::Max),
                    "min" | "minimize" | "minimise" => Some(Sense::Min),
                    _ => None,
                };
                let name = if sense.is_some() { rest } else { goal };
                (measure(name, &Place::whole("--goal", goal), encounter)?, sense)
            }
        };
        let sense = sense.unwrap_or_else(|| Sense::natural(measure, side, encounter));
        Ok((Self { metric: Metric::of(measure, encounter), sense }, measure))
    }
}
