//! Typed text as words, numbers and marks, and the ways in which people spell them.

use std::ops::{Range, RangeInclusive};

use crate::import::fault::Fault;
use crate::import::note::excerpt;
use crate::rules::{Keyword, Zone};
use crate::text::{self, plain_char, squash};

/// A run of letters, a run of digits, or any other one character but a space.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn is(&self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    pub fn is_any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.is(word))
    }

    /// Whether it is one of these characters.
    pub fn is_mark(&self, marks: &str) -> bool {
        self.text.len() == 1 && marks.contains(self.text)
    }

    pub fn is_word(&self) -> bool {
        self.text.starts_with(char::is_alphabetic)
    }

    pub fn count(&self) -> Option<u32> {
        whole_number(self.text).filter(|_| self.is_number()).map(|count| count.try_into().unwrap_or(u32::MAX))
    }

    pub fn is_number(&self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_digit())
    }
}

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut chars = text.char_indices().peekable();
    while let Some((start, first)) = chars.next() {
        let continues =
            |c: char| first.is_alphabetic() && c.is_alphabetic() || first.is_ascii_digit() && c.is_ascii_digit();
        while chars.next_if(|&(_, c)| continues(c)).is_some() {}
        let end = chars.peek().map_or(text.len(), |&(end, _)| end);
        if first == '\n' || !first.is_whitespace() {
            tokens.push(Token { text: &text[start..end], start });
        }
    }
    tokens
}

/// The stretch of `text` that these tokens of it cover.
pub fn covered<'a>(text: &'a str, tokens: &[Token]) -> &'a str {
    match (tokens.first(), tokens.last()) {
        (Some(first), Some(last)) => &text[first.start..last.end()],
        _ => "",
    }
}

/// How many of the first tokens are among `marks`.
pub fn leading(tokens: &[Token], marks: &str) -> usize {
    tokens.iter().take_while(|token| token.is_mark(marks)).count()
}

/// Without a word processor's quotes, dashes and spaces.
pub fn plain(text: &str) -> String {
    text.chars().filter_map(plain_char).collect()
}

/// Whether a squashed name is one of the words of `list`. A word that ends in `*` stands for all that begin so.
pub fn is_among(key: &str, list: &str) -> bool {
    list.split(' ').any(|word| word.strip_suffix('*').map_or(word == key, |start| key.starts_with(start)))
}

/// Whether any word of `text` is among `list`. A capital begins a word, as in `DefFore`.
pub fn mentions(text: &str, list: &str) -> bool {
    let mut spaced = String::new();
    for c in text.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    tokens(&spaced).iter().any(|token| token.is_word() && is_among(&squash(token.text), list))
}

/// Whether it reads as a sentence, and not as a name or a list.
pub fn is_sentence(text: &str) -> bool {
    const WORDS: &str = "is are was were be been may can cannot has have had it its this these if when will must you i";
    text.ends_with(['!', '?'])
        || text.split_whitespace().nth(3).is_some()
            && text.split_whitespace().any(|word| is_among(&squash(word), WORDS))
}

pub fn keyword<K: Keyword>(text: &str) -> Option<K> {
    let word = squash(text);
    K::all().find(|keyword| keyword.word().chars().filter(|&c| c != '_').eq(word.chars()))
}

pub fn zone(word: &str) -> Option<Zone> {
    match squash(word).as_str() {
        "fore" | "forward" | "forwards" | "front" | "fwd" | "bow" => Some(Zone::Fore),
        "aft" | "rear" | "back" | "stern" => Some(Zone::Aft),
        "port" | "left" => Some(Zone::Port),
        "starboard" | "stbd" | "right" => Some(Zone::Starboard),
        _ => None,
    }
}

pub fn yes_or_no(text: &str) -> Option<bool> {
    match squash(text).as_str() {
        "true" | "yes" | "y" | "x" | "1" => Some(true),
        "false" | "no" | "n" | "0" | "" => Some(false),
        _ => None,
    }
}

/// In a stat block, a dash stands for 0.
pub fn whole_number(text: &str) -> Option<i64> {
    let is_nothing = ["-", "--", "none"].contains(&plain(text).trim_matches([' ', '"', '\'']).to_lowercase().as_str());
    text::whole_number(if is_nothing { "0" } else { text })
        .map(|it| it.clamp(-i128::from(i64::MAX), i64::MAX.into()) as i64)
}

pub fn number(what: &str, text: &str) -> Result<i64, Fault> {
    whole_number(text).ok_or_else(|| Fault::NotANumber { what: what.to_owned(), text: excerpt(text) })
}

pub fn within<T: TryFrom<i64>>(what: &str, value: i64, limits: RangeInclusive<i64>) -> Result<T, Fault> {
    let fitting = T::try_from(value).ok().filter(|_| limits.contains(&value));
    fitting.ok_or_else(|| Fault::OutOfRange { what: what.to_owned(), value, limits })
}

pub fn number_within<T: TryFrom<i64>>(what: &str, text: &str, limits: RangeInclusive<i64>) -> Result<T, Fault> {
    within(what, number(what, text)?, limits)
}

/// `Linked 1 (each)` as its name, its rank and the rest. The last two may be empty.
pub fn split_rank(text: &str) -> (&str, &str, &str) {
    let is_mark = |c: char| c.is_whitespace() || ":()[]+=".contains(c);
    let Some(start) = text.find(|c: char| c.is_ascii_digit()) else { return (text.trim(), "", "") };
    let start = start - usize::from(text[..start].ends_with(" -"));
    let length = text[start + 1..].find(|c: char| !c.is_ascii_digit() && c != '.');
    let (rank, rest) = text[start..].split_at(length.map_or(text.len() - start, |length| length + 1));
    let name = text[..start].trim_end_matches(is_mark);
    let fillers = [" x", "(x", "×", " -", " rank", "(rank", " Rank", "(Rank"];
    let name = fillers.into_iter().find_map(|filler| name.strip_suffix(filler)).unwrap_or(name).trim();
    let rest = if is_among(&squash(rest), " rank ranks") { "" } else { rest.trim_matches(is_mark) };
    (name, rank.trim_end_matches('.'), rest)
}

/// The items of a typed list. A comma in brackets parts none.
pub fn split_list(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0_usize;
    let parts = text.split(move |c| {
        depth = (depth + usize::from("([".contains(c))).saturating_sub(usize::from(")]".contains(c)));
        depth == 0 && ",;\n".contains(c)
    });
    parts.map(str::trim).filter(|item| !item.is_empty())
}

/// Of the `known` names, squashed, the longest that is a run of the words of a text, and where it stands among them.
pub fn longest_match<'k, T>(words: &[String], known: &'k [(String, T)]) -> Option<(&'k T, Range<usize>)> {
    let matches = known.iter().flat_map(|entry| (0..words.len()).map(move |start| (entry, start)));
    let matches = matches.filter_map(|((name, value), start)| {
        let (mut rest, mut end) = (name.as_str(), start);
        while !rest.is_empty() {
            (rest, end) = (rest.strip_prefix(words.get(end)?)?, end + 1);
        }
        Some((name.len(), value, start..end))
    });
    matches.max_by_key(|&(length, ..)| length).map(|(_, value, run)| (value, run))
}

#[cfg(test)]
#[test]
fn a_dash_is_zero() {
    assert_eq!(["–", "--", "None", "", "n/a"].map(whole_number), [Some(0), Some(0), Some(0), None, None]);
}
