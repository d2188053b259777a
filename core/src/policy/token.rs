//! Splits a line into words, numbers and signs.

use std::ops::Range;

use winnow::combinator::alt;
use winnow::stream::LocatingSlice;
use winnow::token::take_while;
use winnow::{Parser, Result};

use super::Kind;
use crate::text::{Diagnostic, Place, fold, plain_char};

/// Bounds the work on a line, and the depth of its expression.
const MAX_TOKENS: usize = 256;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SyntaxError {
    #[error("`{0}` has no meaning here")]
    Stray(String),
    #[error("expected {expected}, found {found}")]
    Expected { expected: &'static str, found: String },
    #[error("unknown {what} `{word}`")]
    Unknown { what: &'static str, word: String },
    #[error("expected {expected}, but this is {found}")]
    WrongKind { expected: Kind, found: Kind },
    #[error("`{word}` is only known in {lists}")]
    WrongList { word: String, lists: &'static str },
    #[error("`{prefix}` goes before {needs}, and `{verb}` is not one")]
    WrongPrefix { prefix: &'static str, needs: &'static str, verb: String },
    #[error("a chance runs from 0 to 1, so it cannot be compared with {0}")]
    ChanceAboveOne(f64),
    #[error("a percentage can only be compared with a chance")]
    Percentage,
    #[error("the line has more than {MAX_TOKENS} words and signs")]
    TooLong,
    #[error("the condition nests more than {0} deep")]
    TooDeep(usize),
}

/// An error, and the part of the line that it is about.
#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxFault {
    pub error: SyntaxError,
    pub span: Range<usize>,
    pub help: Option<String>,
}

impl SyntaxFault {
    pub fn new(error: SyntaxError, span: Range<usize>) -> Self {
        Self { error, span, help: None }
    }

    pub fn help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into(), ..self }
    }

    /// Points into `place`, from which the line `text` was read.
    pub fn diagnostic(self, text: &str, place: &Place) -> Diagnostic<SyntaxError> {
        Diagnostic::new(self.error, &place.within(text, self.span)).help(self.help)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum TokenKind {
    /// In lower case, with `_` for `-`.
    Word(String),
    Number(f64),
    /// Already divided by 100.
    Percentage(f64),
    Sign(&'static str),
    End,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Token<'t> {
    pub kind: TokenKind,
    pub text: &'t str,
    pub span: Range<usize>,
}

impl Token<'_> {
    pub fn is(&self, expected: &str) -> bool {
        match &self.kind {
            TokenKind::Word(word) => word == expected,
            TokenKind::Sign(sign) => *sign == expected,
            _ => false,
        }
    }

    pub fn is_end(&self) -> bool {
        self.kind == TokenKind::End
    }

    pub fn fault(&self, error: SyntaxError) -> SyntaxFault {
        SyntaxFault::new(error, self.span.clone())
    }

    pub fn unexpected(&self, expected: &'static str) -> SyntaxFault {
        let found = if self.is_end() { "the end of the line".to_owned() } else { format!("`{}`", self.text) };
        self.fault(SyntaxError::Expected { expected, found })
    }

    pub fn unknown(&self, what: &'static str) -> SyntaxFault {
        self.fault(SyntaxError::Unknown { what, word: self.text.to_owned() })
    }
}

type Input<'t> = LocatingSlice<&'t str>;

/// The tokens of `text`, always ending in [`TokenKind::End`].
pub fn tokenize(text: &str) -> Result<Vec<Token<'_>>, SyntaxFault> {
    let mut input = Input::new(text);
    let mut tokens = Vec::new();
    loop {
        let _: Result<&str> =
            take_while(0.., |c: char| plain_char(c).is_none_or(char::is_whitespace)).parse_next(&mut input);
        let start = text.len() - input.len();
        let Some(next) = input.chars().next() else { break };
        let Ok((kind, span)) = alt((word_or_number, sign)).with_span().parse_next(&mut input) else {
            return Err(SyntaxFault::new(SyntaxError::Stray(next.into()), start..start + next.len_utf8())
                .help(stray_help(next).map(String::from)));
        };
        if tokens.len() == MAX_TOKENS {
            return Err(SyntaxFault::new(SyntaxError::TooLong, span));
        }
        tokens.push(Token { kind, text: &text[span.clone()], span });
    }
    let last = tokens.last().map_or(0..0, |token| token.span.clone());
    tokens.push(Token { kind: TokenKind::End, text: "", span: last });
    Ok(tokens)
}

fn stray_help(stray: char) -> Option<&'static str> {
    match stray {
        '&' => Some("write `and`"),
        '|' => Some("write `or`"),
        '!' => Some("write `not`"),
        '/' => Some("there is no division; multiply the other side instead"),
        ';' => Some("put each line on a line of its own"),
        _ => None,
    }
}

fn sign(input: &mut Input<'_>) -> Result<TokenKind> {
    let two =
        alt(("<=".value("<="), "≤".value("<="), ">=".value(">="), "≥".value(">="), "==".value("=="), "!=".value("!=")));
    let one = alt(('<'.value("<"), '>'.value(">"), '='.value("="), '+'.value("+"), '*'.value("*")));
    let other = alt(('('.value("("), ')'.value(")"), ','.value(","), "..".value("..")));
    alt((two, one, other)).map(TokenKind::Sign).parse_next(input)
}

/// Names may hold `-` and start with a digit, so a run of such characters is read whole before it is told apart.
fn word_or_number(input: &mut Input<'_>) -> Result<TokenKind> {
    let in_word = |c| plain_char(c).is_some_and(|c| c.is_alphanumeric() || matches!(c, '_' | '-' | '.'));
    let run = input.split(|c| !in_word(c)).next().unwrap_or_default();
    // A search for a string costs more to set up than a word takes to read.
    let run = &run[..run.as_bytes().windows(2).position(|pair| pair == b"..").unwrap_or(run.len())];
    let mut chars = run.chars();
    let is_negated = chars.next().and_then(plain_char) == Some('-') && chars.next().is_some_and(char::is_alphabetic);
    let length = if is_negated { 1 } else { run.chars().count().max(1) };
    let word = fold(take_while(length..=length, in_word).verify(|_: &str| !run.is_empty()).parse_next(input)?);
    if word == "-" {
        return Ok(TokenKind::Sign("-"));
    }
    let numeric = word.trim_start_matches(['-', '.']).starts_with(|c: char| c.is_ascii_digit());
    match word.parse::<f64>() {
        Ok(number) if numeric && number.is_finite() => {
            let percent: Result<_> = (take_while(0.., ' '), '%').parse_peek(*input).map(|(rest, _)| *input = rest);
            Ok(if percent.is_ok() { TokenKind::Percentage(number / 100.0) } else { TokenKind::Number(number) })
        }
        _ => Ok(TokenKind::Word(word.replace('-', "_"))),
    }
}
