//! One file's text to its checked tree.

use toml::de::DeTable;

use super::check::check;
use super::fault::{Faults, Problem};
use super::format::{FILE, FORMAT_VERSION};
use super::node::Node;
use super::shape::Shape;
use crate::text::{Diagnostic, Place, plain_char};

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
    if let Ok(table) = DeTable::parse(text) {
        return Some(check(table.into_inner(), shape, &Place::whole(name, text), faults));
    }
    let readings = [Closing::Alike, Closing::Any].map(|closing| undressed(text, closing));
    if let Some((text, table)) = readings.iter().find_map(|text| Some((text, DeTable::parse(text).ok()?))) {
        return Some(check(table.into_inner(), shape, &Place::whole(name, text), faults));
    }
    report_syntax(&Place::whole(name, &readings[0]), faults);
    None
}

fn report_syntax(file: &Place, faults: &mut Faults) {
    let text = file.text();
    let mut errors = DeTable::parse_recoverable(text).1;
    errors.sort_by_key(|error| error.span().map(|span| span.start));
    // One slip sets off several errors, of which the first on its line says the most.
    let mut reported_to = 0;
    for error in errors {
        let place = file.at(error.span().unwrap_or_default());
        if place.span.start < reported_to || faults.is_full() {
            continue;
        }
        reported_to = place.span.start + text[place.span.start..].find('\n').unwrap_or(text.len()) + 1;
        faults.push(Diagnostic::new(Problem::Toml(error.message().to_owned()), &place));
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
            Some(letter) if letter.is_ascii_alphabetic() => {
                let word = rest.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or(rest);
                let is_truth = ["true", "false"].into_iter().find(|truth| truth.eq_ignore_ascii_case(word));
                plain.push_str(is_truth.filter(|_| plain.trim_end().ends_with('=')).unwrap_or(word));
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
