//! What one line of a stat block is.

use crate::import::input::words::{self, Token, covered, leading, squash};
use crate::import::sheets::stat::{Stat, is_descriptive_label, is_name_label, is_rules_label, is_weapons_label};

#[derive(Debug, PartialEq)]
pub enum Line<'a> {
    Blank,
    /// `---`, which also fences front matter.
    Rule,
    /// `Weapons`, as a heading or as a label with text after it.
    Weapons(&'a str),
    /// `Additional Rules`, likewise.
    Rules(&'a str),
    /// `Crew: one pilot`, or a heading such as `Description`.
    Descriptive {
        label: &'a str,
        text: &'a str,
    },
    /// `Control Skill: Piloting`.
    Genesys,
    Name(&'a str),
    /// Any other heading, and its level.
    Heading(usize, &'a str),
    /// A run-on line may begin with the ship's name.
    Stats {
        lead: &'a str,
        figures: Vec<(Stat, &'a str)>,
    },
    Text(&'a str),
}

pub fn classify(line: &str) -> Line<'_> {
    let level = line.bytes().take_while(|&byte| byte == b'#').count();
    let bare = line.trim_matches(['#', '|', ' ']);
    let bare = bare.strip_prefix("- ").unwrap_or(bare).trim();
    if !bare.contains(char::is_alphanumeric) {
        return if line.starts_with("---") { Line::Rule } else { Line::Blank };
    }
    let (label, value) = bare.split_once([':', '|', '\t']).unwrap_or((bare, ""));
    let value = value.trim();
    // A label is a few words long; this spares long prose the look-ups.
    let label = if label.len() < 40 { label } else { "" };
    if is_weapons_label(label) {
        Line::Weapons(value)
    } else if is_rules_label(label) {
        Line::Rules(value)
    } else if let Some(stats) = stats(bare) {
        stats
    } else if is_name_label(label) && !value.is_empty() {
        Line::Name(unquoted(value))
    } else if squash(label) == "controlskill" {
        Line::Genesys
    } else if is_descriptive_label(label) {
        Line::Descriptive { label, text: value }
    } else if level > 0 {
        Line::Heading(level, bare)
    } else {
        Line::Text(line)
    }
}

fn unquoted(value: &str) -> &str {
    ['"', '\''].into_iter().find_map(|quote| value.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(value)
}

/// Prose mentions speed and armor too, so a line counts only if it begins with a label or is full of them.
fn stats(line: &str) -> Option<Line<'_>> {
    let tokens = words::tokens(line);
    let mut figures = Vec::new();
    let (mut at, mut first, mut stray_words) = (0, None, 0);
    while at < tokens.len() {
        let Some((stat, value, length)) = figure_at(line, &tokens[at..], at == 0) else {
            stray_words += usize::from(tokens[at].is_word());
            at += 1;
            continue;
        };
        first = first.or(Some(at));
        figures.push((stat, value));
        at += length;
    }
    let first = first?;
    let labelled = first == 0 && (stray_words == 0 || label_at(line, &tokens).is_some_and(|(_, n)| tokens[n].is(":")));
    let run_on = figures.iter().filter(|(stat, _)| stat.is_core()).count() >= 3 && !reads_as_prose(&tokens[first..]);
    let lead = line[..tokens[first].start].trim_matches([' ', ':', '-', ',', '(', '|', '\t']);
    (labelled || run_on).then_some(Line::Stats { lead, figures })
}

fn reads_as_prose(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.is_any(&["the", "its", "it", "to", "is", "when", "while", "if"]))
        && !tokens.iter().any(|token| token.is_any(&["silhouette", "sil"]))
}

fn is_zone(token: &Token) -> bool {
    token.is_word() && words::zone(token.text).is_some()
}

/// The longest label that starts here, and its length in tokens.
fn label_at(line: &str, tokens: &[Token]) -> Option<(Stat, usize)> {
    const FIRST_LETTERS: &str = "acdfhmpstACDFHMPST";
    tokens.first().filter(|token| token.text.starts_with(|c| FIRST_LETTERS.contains(c)))?;
    let mut longest = None;
    let mut words = 0;
    for (at, token) in tokens.iter().enumerate().take_while(|(_, token)| token.is_word() || token.is_mark("_/(.,")) {
        if token.is_word() {
            words += 1;
            let closing = usize::from(tokens.get(at + 1).is_some_and(|token| token.is(")")));
            // Part of a list of zones is no label, and the whole list then goes with the figures.
            let goes_on =
                matches!(&tokens[at + 1..], [slash, next, ..] if slash.is("/") && is_zone(token) && is_zone(next));
            let stat = Stat::labelled(covered(line, &tokens[..=at])).filter(|_| !goes_on);
            longest = stat.map(|stat| (stat, at + 1 + closing)).or(longest);
        }
        if words == 5 || at > 12 || words == 2 && longest.is_none() {
            break;
        }
    }
    longest
}

fn figure_at<'a>(line: &'a str, tokens: &[Token], opens_line: bool) -> Option<(Stat, &'a str, usize)> {
    let (stat, label) = label_at(line, tokens)?;
    let mut start = label + leading(&tokens[label..], ":=|\"'.");
    // In "Speed - 4" the dash stands for a colon; in "Handling -1" it is a sign.
    if let [dash, next, ..] = &tokens[start..]
        && start == label
        && dash.is("-")
        && next.start > dash.end()
        && (next.is_number() || next.is_mark("+-"))
    {
        start += 1;
    }
    let rest = &tokens[start..];
    let colon = tokens.get(label)?.is_mark(":|");
    let length = match stat {
        Stat::Hyperdrive | Stat::Price if colon => free_text_length(line, rest),
        _ => figure_length(stat, rest),
    };
    // "Speed: fast" is kept so that it can be refused by name; "Hull: durasteel" is not about the threshold.
    let plainly_labelled = opens_line && colon && matches!(stat, Stat::Silhouette | Stat::Speed | Stat::Handling);
    let length = if length == 0 && plainly_labelled { rest.len() } else { length };
    (length > 0).then(|| (stat, covered(line, &rest[..length]), start + length))
}

/// Up to the next label that has a colon.
fn free_text_length(line: &str, tokens: &[Token]) -> usize {
    let tokens = &tokens[..tokens.len().min(30)];
    let labels_more = |at: usize| {
        label_at(line, &tokens[at..]).is_some_and(|(_, length)| tokens.get(at + length).is_some_and(|t| t.is(":")))
    };
    (0..tokens.len()).find(|&at| tokens[at].is("|") || labels_more(at)).unwrap_or(tokens.len())
}

/// Numbers and the marks between them, a defense's zones, and a remark in brackets.
fn figure_length(stat: Stat, tokens: &[Token]) -> usize {
    let tokens = &tokens[..tokens.len().min(30)];
    let is_zone = |token: &Token| stat == Stat::Defense && (is_zone(token) || token.is("all"));
    let is_figure = |token: &Token| token.is_number() || token.is_any(&["-", "none"]) || is_zone(token);
    let is_between = |at: usize| match &tokens[at..] {
        [token, ..] if stat != Stat::Defense => token.is_mark("+/,."),
        [bracket, zone, next, ..] if bracket.is("(") => is_zone(zone) && next.is_any(&[")", "/", ",", "and", "&"]),
        [bracket, ..] if bracket.is(")") => at > 0 && is_zone(&tokens[at - 1]),
        [token, ..] => token.is_mark("+/,.;:|&") || token.is("and"),
        [] => false,
    };
    let run = (0..tokens.len()).take_while(|&at| is_figure(&tokens[at]) || is_between(at)).count();
    let mut length = tokens[..run].iter().rposition(is_figure).map_or(0, |last| last + 1);
    // A dash after the figure only leads to the next label.
    if length > 1 && tokens[length - 1].is("-") && !tokens[length - 2].is("/") && !tokens[length - 2].is("-") {
        length -= 1;
    }
    if tokens[..length].iter().filter(|token| is_figure(token)).all(is_zone) {
        return 0;
    }
    match tokens[length..].iter().position(|token| token.is(")")) {
        Some(closing) if tokens[length].is("(") => length + closing + 1,
        _ => length,
    }
}

/// The labels of a line that holds nothing else, as when figures stand beneath their headings.
pub fn labels_only(line: &str) -> Option<Vec<&str>> {
    let tokens = words::tokens(line);
    let mut labels = Vec::new();
    let mut rest = tokens.as_slice();
    while !rest.is_empty() {
        let (_, length) = label_at(line, rest)?;
        labels.push(covered(line, &rest[..length]));
        rest = &rest[length..];
        rest = &rest[leading(rest, ":,/")..];
    }
    Some(labels).filter(|labels| !labels.is_empty())
}
