//! A value that a metric should have, as `--goal` gives it.

use strum::VariantArray;

use super::metric::measure;
use super::{Metric, Refusal};
use crate::policy::{SyntaxFault, TokenKind, tokenize};
use crate::scenario::{Encounter, Scenario, parse_amount};
use crate::stats::{Difficulty, Estimate, party};
use crate::text::{Place, fold};

/// For a chance, for a rating, and as a share of any other amount.
const CHANCE_TOLERANCE: f64 = 0.025;
const RATING_TOLERANCE: f64 = 10.0;
const AMOUNT_TOLERANCE: f64 = 0.05;

/// `rebels.win = 75%`.
#[derive(Clone, Debug)]
pub struct Target {
    pub metric: Metric,
    pub relation: Relation,
    pub value: f64,
    /// How near to the value a search counts as on it.
    pub tolerance: f64,
    /// If it was given as a word, whose band of chances the value and the tolerance then span.
    pub difficulty: Option<Difficulty>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Relation {
    #[strum(to_string = "=")]
    Near,
    #[strum(to_string = ">=")]
    AtLeast,
    #[strum(to_string = "<=")]
    AtMost,
}

impl Target {
    pub(super) fn new(metric: Metric, relation: Relation, value: f64) -> Self {
        let tolerance = match &metric {
            _ if metric.is_chance => CHANCE_TOLERANCE,
            _ if metric.is_rating() => RATING_TOLERANCE,
            _ => AMOUNT_TOLERANCE * value.abs().max(1.0),
        };
        Self { metric, relation, value, tolerance, difficulty: None }
    }

    /// Widens the tolerance to the `margin` of a measurement, or to that of an even chance over so many `trials`.
    pub(super) fn no_finer_than(self, margin: f64, trials: u64) -> Self {
        let even = if self.metric.is_chance { Estimate::yes_or_no(0.5, trials).margin() } else { 0.0 };
        let least = if self.metric.is_rating() { margin.ceil() } else { margin.max(even) };
        if self.difficulty.is_some() { self } else { Self { tolerance: self.tolerance.max(least), ..self } }
    }

    /// The party's chance to win, in the band of the word.
    fn of_difficulty(difficulty: Difficulty, encounter: &Encounter) -> Self {
        let (metric, (low, high)) = (Metric::of(encounter.success(party(encounter)), encounter), difficulty.band());
        Self {
            metric,
            relation: Relation::Near,
            value: low.midpoint(high),
            tolerance: (high - low) / 2.0,
            difficulty: Some(difficulty),
        }
    }

    pub(super) fn parse(text: &str, scenario: &Scenario) -> Result<Self, Refusal> {
        if let Some(&word) = Difficulty::VARIANTS.iter().find(|word| word.to_string() == fold(text.trim())) {
            return Ok(Self::of_difficulty(word, scenario.encounter()));
        }
        let place = Place::whole("--goal", text);
        let refuse = |fault: SyntaxFault| fault.diagnostic(text, &place);
        let tokens = tokenize(text).map_err(refuse)?;
        let token = |index: usize| &tokens[index.min(tokens.len() - 1)];
        if matches!(token(0).kind, TokenKind::Number(_) | TokenKind::Percentage(_)) {
            let encounter = scenario.encounter();
            let example =
                format!("as in `{} = 75%`", Metric::of(encounter.success(encounter.listed_sides()[0]), encounter));
            return Err(refuse(token(0).unexpected("the name of a result").help(example)).into());
        }
        let measure = measure(token(0).text, &place, scenario.encounter()).map_err(|refusal| {
            if token(1).is_end() {
                Refusal::unknown("difficulty", text, Difficulty::VARIANTS.iter().map(ToString::to_string))
            } else {
                refusal
            }
        })?;
        let relation = match token(1).kind {
            TokenKind::Sign("=" | "==") => Relation::Near,
            TokenKind::Sign(">=" | ">") => Relation::AtLeast,
            TokenKind::Sign("<=" | "<") => Relation::AtMost,
            _ => {
                let example = format!("as in `{} = {}`", token(0).text, if measure.is_chance() { "75%" } else { "4" });
                return Err(refuse(token(1).unexpected("`=`, `>=` or `<=`").help(example)).into());
            }
        };
        let value = parse_amount(token(2), measure).map_err(refuse)?;
        if !token(3).is_end() {
            return Err(refuse(token(3).unexpected("the end of the goal")).into());
        }
        Ok(Self::new(Metric::of(measure, scenario.encounter()), relation, value))
    }

    /// The least and the greatest value that meet it.
    pub(super) fn bounds(&self) -> (f64, f64) {
        match self.relation {
            Relation::Near if let Some(word) = self.difficulty => word.band(),
            Relation::Near => (self.value - self.tolerance, self.value + self.tolerance),
            Relation::AtLeast => (self.value, f64::INFINITY),
            Relation::AtMost => (f64::NEG_INFINITY, self.value),
        }
    }
}
