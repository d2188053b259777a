//! Reads what is said about results: a `subject.metric`, an `expect` line, a condition on one fight.

use crate::policy::{
    Expression, Kind, SyntaxError, SyntaxFault, Token, TokenKind, Vocabulary, parse_condition, tokenize,
};
use crate::rules::{BySide, Keyword, Side};
use crate::scenario::fault::Problem;
use crate::scenario::{Encounter, FightMetric, Measure, ShipMetric, SideMetric};
use crate::text::{Diagnostic, Name, Place, closest, hint};

/// A condition on one fight's results.
pub type Condition = Expression<Measure>;

/// Reads `subject.metric`, or a bare metric of the fight.
pub fn parse_measure(text: &str, encounter: &Encounter) -> Result<Measure, SyntaxFault> {
    let tokens = tokenize(text)?;
    let measure = Subjects::of(encounter).measure(&tokens[0])?;
    match tokens.get(1).filter(|token| !token.is_end()) {
        Some(extra) => Err(extra.unexpected("the end of the name")),
        None => Ok(measure),
    }
}

/// Reads a condition on one fight's results, which may name the scenario's own metrics. `text` stands in `place`.
pub fn parse_outcome_condition(
    text: &str,
    place: &Place,
    encounter: &Encounter,
) -> Result<Condition, Diagnostic<SyntaxError>> {
    parse_condition(text, &Subjects::of(encounter)).map_err(|fault| fault.diagnostic(text, place))
}

/// The names that results go by.
pub struct Subjects<'s> {
    pub sides: BySide<&'s Name>,
    /// By entry.
    pub ships: Vec<&'s Name>,
    pub metrics: Vec<(&'s Name, Measure)>,
    pub counters: &'s [Name],
}

impl<'s> Subjects<'s> {
    pub fn of(encounter: &'s Encounter) -> Self {
        Self {
            sides: BySide::new(|side| &encounter.sides[side].name),
            ships: encounter.ships.iter().map(|ship| &ship.name).collect(),
            metrics: encounter.metrics.iter().enumerate().map(|(index, it)| (&it.name, it.measure(index))).collect(),
            counters: &encounter.counters,
        }
    }

    fn measure(&self, token: &Token<'_>) -> Result<Measure, SyntaxFault> {
        if !matches!(token.kind, TokenKind::Word(_)) {
            return Err(token.unexpected("a result, as `subject.metric`"));
        }
        let (subject, metric) = token.text.split_once('.').unwrap_or(("fight", token.text));
        let subject = Name::new(subject);
        let (found, known) = if subject.is("fight") {
            let custom = || self.metrics.iter().find(|(name, _)| name.is(metric)).map(|&(_, measure)| measure);
            let known = FightMetric::words().iter().copied().chain(self.metrics.iter().map(|(name, _)| name.as_str()));
            (FightMetric::from_word(metric).map(Measure::Fight).or_else(custom), known.collect())
        } else if let Some(side) = Side::BOTH.into_iter().find(|&side| *self.sides[side] == subject) {
            (SideMetric::from_word(metric).map(|metric| Measure::Side(side, metric)), SideMetric::words().to_vec())
        } else if let Some(entry) = self.ships.iter().position(|&name| *name == subject) {
            (ShipMetric::from_word(metric).map(|metric| Measure::Ship(entry, metric)), ShipMetric::words().to_vec())
        } else {
            let names = self.sides.0.iter().chain(&self.ships).map(|name| name.as_str()).chain(["fight"]);
            let error = SyntaxError::Unknown { what: "ship or side", word: subject.to_string() };
            let span = token.span.start..token.span.end - metric.len() - 1;
            return Err(SyntaxFault::new(error, span).help(hint(subject.as_str(), names)));
        };
        found.ok_or_else(|| {
            let error = SyntaxError::Unknown { what: "metric", word: metric.to_owned() };
            let is_counter = metric.starts_with("counters.");
            let elsewhere =
                is_counter.then(|| format!("give it a name in `[metrics]`, as in `left = \"{}\"`", token.text));
            let elsewhere = elsewhere.or_else(|| self.owner_of(metric).filter(|_| closest(metric, &known).is_none()));
            let help = elsewhere.or_else(|| hint(metric, &known));
            SyntaxFault::new(error, token.span.end - metric.len()..token.span.end).help(help)
        })
    }

    /// `SHIP.counters.RULE`, which a run adds up only for a metric that reads it.
    fn counter(&self, token: &Token<'_>) -> Option<Result<Measure, SyntaxFault>> {
        let (ship, rule) = token.text.split_once(".counters.")?;
        let entry = self.ships.iter().position(|name| name.is(ship))?;
        let counter = self.counters.iter().position(|name| name.is(rule));
        Some(counter.map(|counter| Measure::Counter(entry, counter as u16)).ok_or_else(|| {
            let error = SyntaxError::Unknown { what: "rule with a `counter`", word: rule.to_owned() };
            SyntaxFault::new(error, token.span.end - rule.len()..token.span.end).help(hint(rule, self.counters))
        }))
    }

    /// Says whose metric this is, for one that was asked of the wrong subject.
    fn owner_of(&self, metric: &str) -> Option<String> {
        let of_side = SideMetric::from_word(metric).map(|_| ("side", self.sides[Side::First]));
        let (kind, example) =
            of_side.or(ShipMetric::from_word(metric).and(self.ships.first()).map(|&ship| ("ship", ship)))?;
        Some(format!("it belongs to a {kind}, as in `{example}.{metric}`"))
    }
}

impl Vocabulary for Subjects<'_> {
    type Variable = Measure;

    fn look_up(&self, _: &str, token: &Token<'_>) -> Result<(Condition, Kind), SyntaxFault> {
        let measure = self.counter(token).unwrap_or_else(|| self.measure(token))?;
        Ok((Expression::Variable(measure), if measure.is_chance() { Kind::Share } else { Kind::Number }))
    }
}

/// One `expect` line.
#[derive(Clone, Debug, PartialEq)]
pub struct Expectation {
    pub text: String,
    pub measure: Measure,
    /// For `p90(rounds)` it is 0.9. Without one, the bound is on the mean.
    pub quantile: Option<f64>,
    pub bound: Bound,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bound {
    /// Both ends included.
    Within(f64, f64),
    Less(f64),
    AtMost(f64),
    Greater(f64),
    AtLeast(f64),
}

impl Bound {
    pub fn contains(self, value: f64) -> bool {
        match self {
            Self::Within(low, high) => (low..=high).contains(&value),
            Self::Less(limit) => value < limit,
            Self::AtMost(limit) => value <= limit,
            Self::Greater(limit) => value > limit,
            Self::AtLeast(limit) => value >= limit,
        }
    }
}

impl Expectation {
    pub fn parse(text: &str, place: &Place, subjects: &Subjects<'_>) -> Result<Self, Box<Diagnostic<Problem>>> {
        match Self::read(text, subjects) {
            Ok(Self { bound: Bound::Within(min, max), .. }) if min > max => {
                Err(Diagnostic::new(Problem::Backwards { min, max }, place))
            }
            read => read.map_err(|fault| fault.diagnostic(text, place).map(Problem::from)),
        }
        .map_err(Box::new)
    }

    fn read(text: &str, subjects: &Subjects<'_>) -> Result<Self, SyntaxFault> {
        let tokens = tokenize(text)?;
        let at = |index: usize| &tokens[index.min(tokens.len() - 1)];
        let quantile = at(1).is("(").then(|| parse_quantile(at(0))).transpose()?;
        let name = if quantile.is_some() { at(2) } else { at(0) };
        let measure = subjects.measure(name)?;
        if quantile.is_some() && !measure.has_distribution() {
            let help = "a run keeps those of `rounds`, a side's `ships_lost` and `first_loss_round`, and a ship's \
                `hull_trauma`, `system_strain` and `crew_strain`; for another, bound a condition in `[metrics]`";
            return Err(name.unexpected("a result that has quantiles").help(help.to_owned()));
        }
        if quantile.is_some() && !at(3).is(")") {
            return Err(at(3).unexpected("`)`"));
        }
        // From here on, what is bounded counts as one token.
        let token = |index: usize| at(index + if quantile.is_some() { 3 } else { 0 });
        let amount = |index| parse_amount(token(index), measure);
        let (bound, end) = match token(1).kind {
            TokenKind::Sign("<") => (Bound::Less(amount(2)?), 3),
            TokenKind::Sign("<=") => (Bound::AtMost(amount(2)?), 3),
            TokenKind::Sign(">") => (Bound::Greater(amount(2)?), 3),
            TokenKind::Sign(">=") => (Bound::AtLeast(amount(2)?), 3),
            _ if token(1).is("in") => match amount(2)? {
                low if token(3).is("..") => (Bound::Within(low, amount(4)?), 5),
                _ => return Err(token(3).unexpected("`..`")),
            },
            _ => {
                let help = "a simulated value is never exact, so give it room, as in `in 45%..55%`".to_owned();
                let is_equality = token(1).is("=") || token(1).is("==");
                return Err(token(1).unexpected("`in`, `<`, `<=`, `>` or `>=`").help(is_equality.then_some(help)));
            }
        };
        if !token(end).is_end() {
            return Err(token(end).unexpected("the end of the line").help("each expectation takes a line".to_owned()));
        }
        Ok(Self { text: text.to_owned(), measure, quantile, bound })
    }
}

/// `median`, or `p` and a percentage.
fn parse_quantile(token: &Token<'_>) -> Result<f64, SyntaxFault> {
    let percent = match &token.kind {
        TokenKind::Word(word) if word == "median" => Some(50.0),
        TokenKind::Word(word) => word.strip_prefix('p').and_then(|digits| digits.parse::<f64>().ok()),
        _ => None,
    };
    let share = percent.filter(|&percent| percent > 0.0 && percent < 100.0).map(|percent| percent / 100.0);
    share.ok_or_else(|| token.unexpected("`median`, or a percentile between `p0` and `p100`, such as `p90`"))
}

/// A number or a percentage to hold `measure` against.
pub fn parse_amount(token: &Token<'_>, measure: Measure) -> Result<f64, SyntaxFault> {
    match token.kind {
        TokenKind::Number(number) if measure.is_chance() && number > 1.0 => {
            Err(token.fault(SyntaxError::ChanceAboveOne(number)).help(format!("for a percentage, write `{number}%`")))
        }
        TokenKind::Percentage(_) if !measure.is_chance() => {
            Err(token.fault(SyntaxError::Percentage).help("write the number without `%`".to_owned()))
        }
        TokenKind::Number(amount) | TokenKind::Percentage(amount) => Ok(amount),
        _ => Err(token.unexpected("a number")),
    }
}
