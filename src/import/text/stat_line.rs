//! What one line of a stat block is.

use crate::import::input::words::{self, Token, covered, leading};
use crate::import::sheets::labels::{Label, Stat};
use crate::text::DELIMITERS;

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
        /// The stretches between and after its figures.
        rest: Vec<&'a str>,
    },
    /// A row of a table of weapons, by its place among such rows.
    WeaponRow(usize),
    /// Part of a note on a ship, such as the damage that it has taken.
    Aside(&'a str),
    Text(&'a str),
}

impl Line<'_> {
    pub fn core_stats(&self) -> impl Iterator<Item = Stat> {
        let figures = if let Line::Stats { figures, .. } = self { figures.as_slice() } else { &[] };
        figures.iter().map(|&(stat, _)| stat).filter(|stat| stat.is_core())
    }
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
    match Label::of(if label.len() < 40 { label } else { "" }) {
        Some(Label::Weapons) => Line::Weapons(value),
        Some(Label::Rules) => Line::Rules(value),
        _ if let Some(stats) = stats(bare) => stats,
        Some(Label::Name) if !value.is_empty() => Line::Name(unquoted(value)),
        Some(Label::ControlSkill) => Line::Genesys,
        Some(Label::Descriptive) => Line::Descriptive { label, text: value },
        _ if level > 0 => Line::Heading(level, bare),
        _ => {
            match described(bare).filter(|(_, text)| text.len() < 20 && text.starts_with(|c: char| c.is_ascii_digit()))
            {
                Some((label, text)) => Line::Descriptive { label, text },
                None => Line::Text(line),
            }
        }
    }
}

/// `Hard Points 4` as its label and the rest, if the label is a descriptive one.
pub fn described(text: &str) -> Option<(&str, &str)> {
    let tokens = words::tokens(text);
    let ends = tokens.iter().take(4).take_while(|token| token.is_word() || token.is_mark("'/-")).map(Token::end);
    let end = ends.filter(|&end| Label::of(&text[..end]) == Some(Label::Descriptive)).last()?;
    Some((&text[..end], text[end..].trim_start_matches([' ', ':', '=', '\t'])))
}

/// A line such as `Crew: 3; Hyperdrive: Class 2` as one for each label. A list of weapons or rules runs to the end.
pub fn split_at_labels(line: &str) -> Vec<&str> {
    let label = |text: &str| {
        let end = text.bytes().take(40).position(|byte| byte == b':')?;
        let label = text[..end].trim_start_matches("- ");
        // A bare zone is part of a defense.
        Label::of(label).filter(|_| !label.contains(DELIMITERS) && words::zone(label).is_none())
    };
    let (mut parts, mut start) = (Vec::new(), 0);
    let mut is_open = matches!(label(line), Some(Label::Stat(_) | Label::Descriptive | Label::Name));
    for (at, _) in line.match_indices(DELIMITERS).take(100) {
        if is_open && let Some(next) = label(&line[at + 1..]) {
            parts.push(line[start..at].trim());
            (start, is_open) = (at + 1, !matches!(next, Label::Weapons | Label::Rules));
        }
    }
    parts.push(line[start..].trim());
    parts
}

fn unquoted(value: &str) -> &str {
    ['"', '\''].into_iter().find_map(|quote| value.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(value)
}

/// Prose mentions speed and armor too, so a line counts only if it begins with a label or is full of them.
fn stats(line: &str) -> Option<Line<'_>> {
    let tokens = words::tokens(line);
    let mut figures = Vec::new();
    let (mut at, mut first, mut stray, mut rest) = (0, None, 0, Vec::new());
    while at < tokens.len() {
        let Some((stat, value, length)) = figure_at(line, &tokens[at..], at == 0) else {
            at += 1;
            continue;
        };
        rest.extend(first.map(|_| covered(line, &tokens[stray..at])));
        first = first.or(Some(at));
        figures.push((stat, value));
        at += length;
        stray = at;
    }
    let first = first?;
    rest.push(covered(line, &tokens[stray..]));
    let rest = rest.into_iter().flat_map(|text| text.split(DELIMITERS)).map(|it| it.trim_matches([' ', '.', '-', ')']));
    let rest: Vec<&str> = rest.filter(|text| text.contains(char::is_alphanumeric)).collect();
    let is_plain = rest.iter().all(|text| !text.contains(char::is_alphabetic) || described(text).is_some());
    let labelled = first == 0 && (is_plain || label_at(line, &tokens).is_some_and(|(_, n)| tokens[n].is(":")));
    let run_on = figures.iter().filter(|(stat, _)| stat.is_core()).count() >= 3 && !reads_as_prose(&tokens[first..]);
    let lead = line[..tokens[first].start].trim_matches([' ', ':', '-', ',', '(', '|', '\t']);
    (labelled || run_on).then_some(Line::Stats { lead, figures, rest })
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
        Stat::Hyperdrive if rest.first().is_some_and(|it| it.is_any(&["class", "primary", "x", "yes", "no"])) => {
            free_text_length(line, rest).min(rest.iter().position(|token| token.is_mark(",;")).unwrap_or(rest.len()))
        }
        Stat::Price if figure_length(stat, rest) > 0 => {
            let length = figure_length(stat, rest);
            length + usize::from(rest.get(length).is_some_and(|unit| unit.is_any(&["credits", "cr"])))
        }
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

/// What a picture leaves behind when a web page is copied as text.
pub fn is_picture_or_link(word: &str) -> bool {
    const EXTENSIONS: [&str; 9] = ["jpg", "jpeg", "png", "gif", "webp", "svg", "bmp", "avif", "pdf"];
    let word = word.to_lowercase();
    let mut after_dots = word.split('.').skip(1).filter_map(|part| part.split(|c: char| !c.is_alphanumeric()).next());
    word.starts_with("www.") || after_dots.any(|part| EXTENSIONS.contains(&part))
}
