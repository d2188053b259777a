//! `dogfight odds`.

use super::failure::{Exit, Failure};
use super::format::Printing;
use crate::dice::{Check, Die, ForcePool, PoolError};
use crate::policy::{Expression, Kind, SyntaxFault, Token, Vocabulary, parse_condition};
use crate::report::odds;
use crate::study::odds::{Count, Event, Odds};
use crate::text::{Place, hint};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("dice").args(["pool", "skill"]).required(true).multiple(true))]
pub struct Args {
    /// Dice by colour, as in yggppk or 1y2g2p1k: green, yellow, blue, purple, red, blacK and white Force dice
    pool: Option<ForcePool>,
    /// Add a skill's dice, from its characteristic and its ranks, as in 3/2
    #[arg(long, value_name = "CHARACTERISTIC/RANKS", value_parser = skill)]
    skill: Option<Check>,
    /// Add a difficulty: 0 to 5, or simple, easy, average, hard, daunting or formidable
    #[arg(long, value_parser = difficulty)]
    difficulty: Option<u8>,
    /// Upgrade the ability dice this many times
    #[arg(long, value_name = "TIMES", default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=35))]
    upgrade: u8,
    /// Upgrade the difficulty this many times
    #[arg(long, value_name = "TIMES", default_value_t = 0, value_parser = clap::value_parser!(u8).range(..=35))]
    upgrade_difficulty: u8,
    /// Also give the chance of a condition, such as "successes >= 2 and (advantage >= 3 or triumph > 0)"
    #[arg(long, value_name = "CONDITION")]
    when: Option<String>,
    #[command(flatten)]
    printing: Printing,
}

fn skill(text: &str) -> Result<Check, &'static str> {
    let figure = |text: &str| text.trim().parse().ok().filter(|&figure: &u8| figure <= 10);
    let pair =
        text.split_once(['/', ',']).and_then(|(characteristic, ranks)| figure(characteristic).zip(figure(ranks)));
    pair.map(|(characteristic, ranks)| Check::skill(characteristic, ranks))
        .ok_or("give a characteristic and ranks, each from 0 to 10, as in 3/2")
}

fn difficulty(text: &str) -> Result<u8, &'static str> {
    let named = ["simple", "easy", "average", "hard", "daunting", "formidable"].into_iter().zip(0..);
    let mut found = named.filter(|&(word, dice)| text.eq_ignore_ascii_case(word) || text.parse() == Ok(dice));
    found.next().map(|(_, dice)| dice).ok_or("give 0 to 5, or a word from simple to formidable")
}

impl Args {
    /// The dice that are written out, with the others added, and then all of them upgraded.
    fn pool(&self) -> ForcePool {
        let ForcePool { pool: written, force_dice } = self.pool.unwrap_or_default();
        let added = (self.skill.unwrap_or_default() + Check::difficulty(self.difficulty.unwrap_or(0))).pool();
        let sum = Die::ALL.into_iter().fold(written, |sum, die| sum.with(die, sum.count(die) + added.count(die)));
        ForcePool { pool: sum.upgraded(self.upgrade, self.upgrade_difficulty), force_dice }
    }
}

/// The words of `--when`: those of a `spend` line, their likely other spellings, and the Force points.
const WORDS: [(&str, Kind, Count); 14] = [
    ("hit", Kind::Truth, |it| it.roll.passed().into()),
    ("success", Kind::Truth, |it| it.roll.passed().into()),
    ("successes", Kind::Number, |it| it.roll.successes.max(0)),
    ("failures", Kind::Number, |it| (-it.roll.successes).max(0)),
    ("advantage", Kind::Number, |it| it.roll.advantage()),
    ("advantages", Kind::Number, |it| it.roll.advantage()),
    ("threat", Kind::Number, |it| it.roll.threat()),
    ("threats", Kind::Number, |it| it.roll.threat()),
    ("triumph", Kind::Number, |it| it.roll.triumphs),
    ("triumphs", Kind::Number, |it| it.roll.triumphs),
    ("despair", Kind::Number, |it| it.roll.despairs),
    ("despairs", Kind::Number, |it| it.roll.despairs),
    ("light", Kind::Number, |it| it.light),
    ("dark", Kind::Number, |it| it.dark),
];

struct RollWords;

impl Vocabulary for RollWords {
    type Variable = Count;

    fn look_up(&self, word: &str, token: &Token<'_>) -> Result<(Expression<Count>, Kind), SyntaxFault> {
        let found = WORDS.into_iter().find(|&(known, ..)| known == word);
        let unknown = || token.unknown("variable").help(hint(word, WORDS.map(|(known, ..)| known)));
        found.map(|(_, kind, reading)| (Expression::Variable(reading), kind)).ok_or_else(unknown)
    }
}

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    let mut odds = Odds::of(args.pool()).ok_or_else(|| Failure::input(PoolError::TooManyDice, None))?;
    let event = |text: &String| -> Result<Event, Failure> {
        let condition =
            parse_condition(text, &RollWords).map_err(|fault| fault.diagnostic(text, &Place::whole("--when", text)))?;
        Ok(Event { name: text.clone(), ways: odds.ways(|outcome| condition.holds(&|count| count(outcome).into())) })
    };
    odds.asked = args.when.as_ref().map(event).transpose()?;
    args.printing.print("odds", &odds::document(&odds), &odds::sheet(&odds))?;
    Ok(Exit::Done)
}
