//! `dogfight odds`.

use serde_json::json;

use super::console;
use super::failure::{Exit, Failure};
use super::options::Format;
use crate::dice::{Distribution, Pool, PoolError, Roll};
use crate::policy::{Expression, Kind, SyntaxFault, Token, Vocabulary, parse_condition};
use crate::report::json;
use crate::report::odds::{Event, Odds};
use crate::text::{Place, hint};

#[derive(clap::Args)]
pub struct Args {
    /// Dice by colour, as in yggppk or 1y2g2p1k: green, yellow, blue, purple, red and blacK
    pool: Pool,
    /// Also give the chance of a condition, such as "successes >= 2 and (advantage >= 3 or triumph > 0)"
    #[arg(long, value_name = "CONDITION")]
    when: Option<String>,
    /// What to print
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

type Reading = fn(Roll) -> i16;

/// The words of `--when`: those of a `spend` line, and their likely other spellings.
const WORDS: [(&str, Kind, Reading); 12] = [
    ("hit", Kind::Truth, |roll| roll.passed().into()),
    ("success", Kind::Truth, |roll| roll.passed().into()),
    ("successes", Kind::Number, |roll| roll.successes.max(0)),
    ("failures", Kind::Number, |roll| (-roll.successes).max(0)),
    ("advantage", Kind::Number, Roll::advantage),
    ("advantages", Kind::Number, Roll::advantage),
    ("threat", Kind::Number, Roll::threat),
    ("threats", Kind::Number, Roll::threat),
    ("triumph", Kind::Number, |roll| roll.triumphs),
    ("triumphs", Kind::Number, |roll| roll.triumphs),
    ("despair", Kind::Number, |roll| roll.despairs),
    ("despairs", Kind::Number, |roll| roll.despairs),
];

struct RollWords;

impl Vocabulary for RollWords {
    type Variable = Reading;

    fn look_up(&self, word: &str, token: &Token<'_>) -> Result<(Expression<Reading>, Kind), SyntaxFault> {
        let found = WORDS.into_iter().find(|&(known, ..)| known == word);
        let unknown = || token.unknown("variable").help(hint(word, WORDS.map(|(known, ..)| known)));
        found.map(|(_, kind, reading)| (Expression::Variable(reading), kind)).ok_or_else(unknown)
    }
}

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    let distribution = Distribution::of(args.pool).ok_or_else(|| Failure::input(PoolError::TooManyDice, None))?;
    let event = |text: &String| -> Result<Event, Failure> {
        let condition =
            parse_condition(text, &RollWords).map_err(|fault| fault.diagnostic(text, &Place::whole("--when", text)))?;
        Ok(Event {
            name: text.clone(),
            ways: distribution.ways(|roll| condition.holds(&|reading| reading(roll).into())),
        })
    };
    let asked = args.when.as_ref().map(event).transpose()?;
    let odds = Odds { pool: args.pool, distribution, asked };
    console::print(&match args.format {
        Format::Table => odds.render(),
        Format::Json => json::document("odds", json!({ "results": odds.sheet().to_json() })),
        Format::Csv => odds.sheet().to_csv(),
    })?;
    Ok(Exit::Done)
}
