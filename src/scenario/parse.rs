//! One file's text to its checked tree.

use toml::de::{DeTable, Error};
use toml_parser::lexer::TokenKind;

use super::check::check;
use super::fault::{Faults, Problem};
use super::format::{FILE, FORMAT_VERSION};
use super::limits::TOML_DEPTH;
use super::node::Node;
use super::shape::Shape;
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
        faults.advise(Problem::NewerFormat(format), tree.place_of("format"), "a newer dogfight can read it");
        return None;
    }
    faults.extend(own.in_order());
    tree
}

pub fn parse(name: &str, text: &str, shape: &Shape, faults: &mut Faults) -> Option<Node> {
    let mut attempt = |text: &str| {
        DeTable::parse(text).map(|table| check(table.into_inner(), shape, &Place::whole(name, text), faults))
    };
    let as_typed = match attempt(text) {
        Ok(tree) => return Some(tree),
        Err(error) => error,
    };
    let (careful, thorough) = (undressed(text, Closing::Alike), undressed(text, Closing::Any));
    let error = match if careful == text { Err(as_typed) } else { attempt(&careful) } {
        Ok(tree) => return Some(tree),
        Err(error) => error,
    };
    if thorough != careful
        && let Ok(tree) = attempt(&thorough)
    {
        return Some(tree);
    }
    report_syntax(&Place::whole(name, careful), error, faults);
    None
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

/// What may close a string that a plain quote opened.
#[derive(Clone, Copy, PartialEq)]
enum Closing {
    Alike,
    Any,
}

/// `text` without a word processor's quotes, dashes, spaces and capitals. What stands in plain quotes is kept.
fn undressed(text: &str, closing: Closing) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let length = match plain_char(first) {
            Some('#') => {
                let comment = rest.lines().next().unwrap_or(rest);
                plain.push_str(comment);
                comment.len()
            }
            Some(quote @ ('"' | '\'')) => string(rest, quote, first != quote || closing == Closing::Any, &mut plain),
            _ if first.is_ascii_alphanumeric() => {
                let word = rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '.').next().unwrap_or(rest);
                let mended = mended_value(word).filter(|_| plain.trim_end().ends_with('='));
                plain.push_str(mended.as_deref().unwrap_or(word));
                word.len()
            }
            other => {
                plain.extend(other);
                first.len_utf8()
            }
        };
        rest = &rest[length..];
    }
    plain
}

/// TOML for a `True` or a `1M`.
fn mended_value(word: &str) -> Option<String> {
    let lower = word.to_ascii_lowercase();
    match lower.strip_suffix(['k', 'm', 'b']) {
        Some(number) => number.parse::<f64>().is_ok().then(|| format!("\"{word}\"")),
        None => (lower == "true" || lower == "false").then_some(lower),
    }
}

/// Copies the string that opens `text` to `plain`, and gives its length in `text`.
fn string(text: &str, quote: char, dressed: bool, plain: &mut String) -> usize {
    let mut chars =
        text.char_indices().filter_map(|(at, c)| Some((at + c.len_utf8(), if dressed { plain_char(c)? } else { c })));
    let quotes = if chars.clone().take(3).filter(|&(_, c)| c == quote).count() == 3 { 3 } else { 1 };
    plain.extend(chars.by_ref().take(quotes).map(|(_, c)| c));
    let (mut run, mut escaped) = (0, false);
    for (end, c) in chars {
        plain.push(c);
        run = if c == quote && !escaped { run + 1 } else { 0 };
        escaped = c == '\\' && quote == '"' && !escaped;
        if run == quotes || (c == '\n' && quotes == 1) {
            return end;
        }
    }
    text.len()
}
