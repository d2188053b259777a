//! One file's text to its checked tree.

use toml::Spanned;
use toml::de::{DeTable, DeValue, Error};
use toml_parser::lexer::TokenKind;

use super::node::Node;
use crate::scenario::fault::{Faults, Problem};
use crate::scenario::format::check::check;
use crate::scenario::format::limits::TOML_DEPTH;
use crate::scenario::format::shape::Shape;
use crate::scenario::format::{FILE, FORMAT_VERSION};
use crate::text::{Diagnostic, Place, plain_char};

/// Of a longer file only the first syntax error is given: it may hold a million.
const RECOVERY_BYTES: usize = 200_000;

/// `None` if nothing can be made of the file; a tree may still have faults in it.
pub fn parse_file(name: &str, text: &str, faults: &mut Faults) -> Option<Node> {
    let mut own = Faults::default();
    let tree = parse(name, text, &FILE, &mut own);
    // What else is wrong with a file from the future is of no interest.
    if let Some(tree) = &tree
        && let Some(format) = tree.whole("format").filter(|&format| format > FORMAT_VERSION)
    {
        faults.add_with_help(Problem::NewerFormat(format), tree.place_of("format"), "a newer dogfight can read it");
        return None;
    }
    faults.extend(own.in_order());
    tree
}

pub fn parse(name: &str, text: &str, shape: &Shape, faults: &mut Faults) -> Option<Node> {
    let mut attempt = |text: &str| {
        let table = Spanned::new(0..0, DeValue::Table(DeTable::parse(text)?.into_inner()));
        Ok(check(&table, shape, &Place::whole(name, text).at(0..0), faults))
    };
    attempt(text)
        .or_else(|_: Error| {
            let repaired = repair(text);
            attempt(&repaired).map_err(|error| (repaired, error))
        })
        .map_err(|(repaired, error)| report_syntax(&Place::whole(name, repaired), error, faults))
        .ok()
}

/// Counted before parsing, since a parsed value takes a hundred times the room of a short one's text.
pub fn count_values(text: &str) -> usize {
    use TokenKind::{Comma, Dot, Equals, LeftCurlyBracket, LeftSquareBracket};
    let values = |kind| match kind {
        // It stands for a key and a table.
        Dot => 2,
        Comma | Equals | LeftCurlyBracket | LeftSquareBracket => 1,
        _ => 0,
    };
    toml_parser::Source::new(text).lex().map(|token| values(token.kind())).sum()
}

fn report_syntax(file: &Place, first: Error, faults: &mut Faults) {
    let text = file.text();
    let mut errors = if text.len() <= RECOVERY_BYTES { DeTable::parse_recoverable(text).1 } else { vec![first] };
    errors.sort_by_key(|error| error.span().map(|span| span.start));
    // One slip sets off several errors, of which the first on its line says the most.
    let mut reported_to = 0;
    for error in errors {
        let place = file.at(error.span().unwrap_or_default());
        if place.span.start < reported_to || faults.is_full() {
            continue;
        }
        reported_to = place.span.start + text[place.span.start..].find('\n').unwrap_or(text.len()) + 1;
        let problem = match error.message() {
            message if message.contains("recursion") => {
                Problem::TooMany { what: "levels of nesting", limit: TOML_DEPTH }
            }
            message => Problem::Toml(message.to_owned()),
        };
        faults.push(Diagnostic::new(problem, &place));
    }
}

/// `text` without a word processor's quotes, dashes and spaces, and with `True` and `1M` written as TOML.
fn repair(text: &str) -> String {
    // A line that is valid as it stands keeps the punctuation in its strings.
    let line = |line: &str| match line.is_ascii() || DeTable::parse(line).is_ok() {
        true => line.to_owned(),
        false => line.chars().filter_map(plain_char).collect(),
    };
    let plain: String = text.split_inclusive('\n').map(line).collect();

    let (mut repaired, mut copied) = (String::new(), 0);
    for equals in toml_parser::Source::new(&plain).lex().filter(|token| token.kind() == TokenKind::Equals) {
        let value = plain[equals.span().end()..].trim_start_matches([' ', '\t']);
        let word = value.split(|c: char| !c.is_ascii_alphanumeric() && c != '.').next().unwrap_or_default();
        if let Some(toml) = as_toml(word) {
            let start = plain.len() - value.len();
            repaired.extend([&plain[copied..start], &toml]);
            copied = start + word.len();
        }
    }
    repaired + &plain[copied..]
}

/// TOML for a `True` or a `1M`.
fn as_toml(word: &str) -> Option<String> {
    let lower = word.to_ascii_lowercase();
    match lower.strip_suffix(['k', 'm', 'b']) {
        Some(number) => number.parse::<f64>().is_ok().then(|| format!("\"{word}\"")),
        None => (lower == "true" || lower == "false").then_some(lower),
    }
}
