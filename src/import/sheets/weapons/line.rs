//! The book's weapon line, `Name (Fire Arc Forward; Damage 6; Critical 3; Range [Close]; Linked 1)`, however it was
//! typed, wrapped or scanned.

use super::mounts::{self, says_personal_scale};
use super::sheet::{WeaponSheet, is_quality, place};
use super::stock;
use crate::import::input::words::{self, Token, covered, keyword, leading};
use crate::import::limits;
use crate::import::note::{Note, WeaponNote, excerpt};
use crate::rules::Range;
use crate::text::squash;

/// No weapon's figures run longer, which keeps the search for them linear.
const MOST_TOKENS: usize = 150;
const SEPARATORS: &str = ";,:.|\n";

#[derive(Default)]
pub struct Armament {
    pub weapons: Vec<WeaponSheet>,
    /// About weapons that were read and left out.
    pub notes: Vec<Note>,
    /// The paragraphs that held no weapon.
    pub rest: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Arc,
    Damage,
    Crit,
    Range,
    Skill,
    Qualities,
}

pub fn read(text: &str) -> Armament {
    let tokens = words::tokens(text);
    let mut armament = Armament::default();
    // The weapons of the latest line, which the text after it may yet remark on.
    let mut latest = 0;
    let (mut at, mut read_to) = (0, 0);
    while at < tokens.len() && armament.weapons.len() + armament.notes.len() <= limits::WEAPONS {
        let bracketed = at > 0 && tokens[at - 1].is_mark("([");
        let window = &tokens[at..tokens.len().min(at + MOST_TOKENS)];
        let Some((mut sheet, length)) = figures(text, window, bracketed) else {
            at += 1;
            continue;
        };
        let gap = &text[read_to..tokens[at - usize::from(bracketed)].start.max(read_to)];
        let (before, title) = split_title(gap, read_to > 0);
        armament.read_gap(before, (read_to > 0).then_some(latest));
        latest = armament.weapons.len();
        sheet.personal_scale |= says_personal_scale(title);
        let (title, alternative) = tidy_title(title);
        sheet.title = title;
        if alternative && read_to > 0 {
            armament.notes.push(Note::Weapon(excerpt(&sheet.title), WeaponNote::Alternative));
        } else {
            armament.weapons.extend(mounts::from_title(sheet));
        }
        at += length;
        read_to = tokens[at - 1].end();
    }
    armament.read_gap(&text[read_to..], (read_to > 0).then_some(latest));
    armament
}

impl Armament {
    /// Text after a weapon on its line is a remark on that weapon. So is the next line, if it mentions personal scale.
    fn read_gap(&mut self, gap: &str, latest: Option<usize>) {
        let mut rest = gap;
        if let Some(latest) = latest {
            let paragraph = gap.split("\n\n").next().unwrap_or_default();
            let personal = says_personal_scale(paragraph);
            let remark = if personal { paragraph } else { gap.lines().next().unwrap_or_default() };
            // One weapon may follow another on its line, and have no figures.
            let remark =
                if !personal && !words::is_sentence(remark) && stock::by_name(remark).is_some() { "" } else { remark };
            rest = &gap[remark.len()..];
            let qualities: Vec<_> = trim_marks(remark).split([',', ';']).take(MOST_TOKENS).collect();
            for weapon in &mut self.weapons[latest..] {
                weapon.personal_scale |= personal;
                if !remark.is_empty() && qualities.iter().all(|quality| is_quality(quality)) {
                    weapon.qualities.extend(qualities.iter().map(|&quality| quality.to_owned()));
                } else if !personal && says_something(remark) {
                    weapon.notes.push(WeaponNote::Remark(excerpt(trim_marks(remark))));
                }
            }
        }
        let paragraphs = rest.split("\n\n").flat_map(|paragraph| paragraph.split("\n- "));
        let paragraphs = paragraphs.filter(|paragraph| says_something(paragraph));
        self.rest.extend(paragraphs.map(|paragraph| trim_marks(paragraph).to_owned()));
    }
}

pub fn says_something(text: &str) -> bool {
    let before_remark = text.split_once('(').map(|it| it.0).filter(|it| !squash(it).is_empty()).unwrap_or(text);
    !words::is_among(&squash(before_remark), " none no false and na unarmed noweapons nonestandard")
}

fn trim_marks(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || ".,;:-|".contains(c))
}

/// Splits the text before a weapon's figures into what belongs to something else, and the weapon's name.
fn split_title(gap: &str, after_weapon: bool) -> (&str, &str) {
    let gap = gap.trim_end_matches(|c: char| c.is_whitespace() || "-:|".contains(c));
    let line_start = |end: usize| gap[..end].rfind('\n').map_or(0, |newline| newline + 1);
    let mut start = line_start(gap.len());
    // A name that was wrapped goes on in lower case, or after a hyphen or a joining word.
    for _ in 0..3 {
        let Some(end) = start.checked_sub(1) else { break };
        let above = gap[line_start(end)..end].trim_end();
        let runs_on = gap[start..].trim_start().starts_with(char::is_lowercase)
            || ["-", ",", " and", "mounted", "Mounted"].iter().any(|ending| above.ends_with(ending));
        if !runs_on || !above.contains(char::is_alphabetic) || above.ends_with(['.', ')', ':']) {
            break;
        }
        start = line_start(end);
    }
    if start == 0 && after_weapon {
        start = gap.rfind(". ").map_or(0, |stop| stop + 1);
    }
    // So may one come before it.
    let is_weapon = |text: &str| stock::by_name(text).is_some();
    let comma = gap[start..].rfind([',', ';']).map(|at| start + at + 1);
    gap.split_at(comma.filter(|&at| is_weapon(&gap[start..at]) && stock::names_a_weapon(&gap[at..])).unwrap_or(start))
}

/// The name without its bullet or a remark on its scale, and whether an "or" led up to it.
fn tidy_title(title: &str) -> (String, bool) {
    let title = title.replace("-\n", "-").replace('\n', " ");
    let mut title = trim_marks(&title);
    let after = |title: &'_ str, word: &str| title.get(..word.len()).is_some_and(|t| t.eq_ignore_ascii_case(word));
    let alternative = after(title, "or ");
    if let Some(word) = ["or ", "and ", "name:", "weapon:"].into_iter().find(|word| after(title, word)) {
        title = &title[word.len()..];
    }
    let remark = [" - ", "(", "-this", "-This", ". ", ", "].into_iter().filter_map(|mark| title.rfind(mark));
    let end = remark.filter(|&start| says_personal_scale(&title[start..])).max().unwrap_or(title.len());
    let title = trim_marks(&title[..end]);
    (if title.is_empty() { "Weapon" } else { title }.to_owned(), alternative)
}

/// A label, if a value that suits it follows; and how many tokens come before that value.
fn field_at(tokens: &[Token]) -> Option<(Field, usize)> {
    let first = tokens.first().filter(|token| token.is_word())?;
    let second = 1 + leading(&tokens[1..], "\n-_");
    let then = |words: &[&str]| tokens.get(second).is_some_and(|token| token.is_any(words));
    let (field, label) = match first {
        _ if first.is_any(&["fire", "firing"]) && then(&["arc", "arcs"]) => (Field::Arc, second + 1),
        _ if first.is_any(&["arc", "arcs"]) => (Field::Arc, 1),
        _ if first.is_any(&["damage", "dam", "dmg"]) => (Field::Damage, 1),
        _ if first.is_any(&["critical", "crit"]) => {
            (Field::Crit, if then(&["rating", "hit"]) { second + 1 } else { 1 })
        }
        _ if first.is("range") => (Field::Range, 1),
        _ if first.is("skill") => (Field::Skill, 1),
        _ if first.is_any(&["qualities", "special"]) => (Field::Qualities, 1),
        _ => return None,
    };
    let start = label + leading(&tokens[label..], if field == Field::Range { ":=\n[(" } else { ":=.\n" });
    let value = tokens.get(start)?;
    let labelled = tokens[label..start].iter().any(|token| token.is_mark(":[("));
    let suits = match field {
        Field::Arc => label > 1 || labelled || place(value.text).is_some() || value.is("all"),
        // A word in place of the figure is kept, so that it can be refused by name.
        Field::Damage | Field::Crit => {
            let ends = tokens.get(start + 1).is_some_and(|next| next.is_mark(if labelled { ";:)\n" } else { ";:)" }));
            value.is_number()
                || value.is_any(&["-", "+", "none", "n"])
                || value.is_word() && ends && !tokens[start - 1].is("\n")
        }
        Field::Range => {
            labelled || value.is_any(&["close", "short", "medium", "long", "extreme", "engaged", "strategic"])
        }
        Field::Skill => labelled,
        Field::Qualities => true,
    };
    suits.then_some((field, start))
}

/// A weapon's figures, if they start here, and how many tokens they take.
fn figures(text: &str, tokens: &[Token], bracketed: bool) -> Option<(WeaponSheet, usize)> {
    field_at(tokens).filter(|&(field, _)| field != Field::Qualities)?;
    let closed = if bracketed { closing_bracket(tokens) } else { None };
    let tokens = &tokens[..closed.unwrap_or_else(|| end_without_bracket(text, tokens))];
    let mut sheet = WeaponSheet::default();
    let mut rest = tokens;
    while !rest.is_empty() {
        let (field, start) = field_at(rest).unwrap_or((Field::Qualities, 0));
        let value = &rest[start..];
        let value = &value[..value_length(text, field, value)];
        let value_text = covered(text, value).trim_end_matches([',', '.', '\n', ' ']).to_owned();
        match field {
            Field::Arc => sheet.arcs = trim_marks(&value_text).to_owned(),
            Field::Damage => sheet.damage = value_text,
            Field::Crit => sheet.crit = value_text,
            Field::Range => sheet.range = value_text,
            Field::Skill => sheet.skill = value_text,
            Field::Qualities if says_personal_scale(&value_text) => sheet.personal_scale = true,
            Field::Qualities if sheet.range.is_empty() && keyword::<Range>(&value_text).is_some() => {
                sheet.range = value_text
            }
            Field::Qualities => sheet.qualities.push(value_text),
        }
        rest = &rest[(start + value.len()).max(1)..];
        rest = &rest[leading(rest, ";,:.|\n-)]")..];
    }
    let others = [&sheet.arcs, &sheet.crit, &sheet.range].into_iter().filter(|figure| !figure.is_empty()).count();
    (!sheet.damage.is_empty() && others > 0).then_some((sheet, tokens.len() + usize::from(closed.is_some())))
}

fn value_length(text: &str, field: Field, value: &[Token]) -> usize {
    let mut depth = 0;
    let ends_before = |(at, token): (usize, &Token)| {
        let next_field = at > 0 && field_at(&value[at..]).is_some_and(|(next, _)| next != field);
        let in_number =
            token.is_mark(".,") && value.get(at + 1).is_some_and(|t| t.is_number() && t.start == token.end());
        let after_rank = at > 0 && value[at - 1].is_number();
        depth += i32::from(token.is_mark("([")) - i32::from(token.is_mark(")]"));
        next_field
            || match field {
                Field::Arc => token.is_mark(";|") || token.is(":") && depth == 0,
                Field::Range => at > 0,
                Field::Skill => token.is_mark(";,|\n"),
                Field::Damage | Field::Crit => token.is_mark(SEPARATORS) && !in_number || after_rank && token.is("-"),
                // "Linked⏎1" and "Slow-⏎Firing" are one quality, and "Ion⏎Linked 1" two.
                Field::Qualities if token.is_mark("\n:") => {
                    let goes_on = value.get(at + 1).is_some_and(Token::is_number) && !after_rank;
                    !goes_on && (after_rank || is_quality(covered(text, &value[..at])))
                }
                Field::Qualities => token.is_mark(SEPARATORS) || after_rank && token.is_word(),
            }
    };
    value.iter().enumerate().position(ends_before).unwrap_or(value.len())
}

/// Round and square brackets count alike, since people close one with the other.
fn closing_bracket(tokens: &[Token]) -> Option<usize> {
    let mut depth = 1;
    let mut damages = 0;
    for (at, token) in tokens.iter().enumerate() {
        depth += i32::from(token.is_mark("([")) - i32::from(token.is_mark(")]"));
        damages += u8::from(matches!(field_at(&tokens[at..]), Some((Field::Damage, _))));
        if damages > 1 {
            break;
        }
        if depth == 0 {
            return Some(at);
        }
    }
    None
}

/// With no bracket to end them, the figures go on for as long as each new line reads as more of them.
fn end_without_bracket(text: &str, tokens: &[Token]) -> usize {
    let mut seen = Vec::new();
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        match field_at(&tokens[at..]) {
            Some((field, _)) if seen.contains(&field) => {
                // The next weapon's name lies between its figures and the last full stop or line break.
                return tokens[..at].iter().rposition(|token| token.is_mark(".\n")).unwrap_or(at);
            }
            Some((field, start)) => {
                seen.push(field);
                at += start;
            }
            None if token.is("\n") => {
                let next = at + leading(&tokens[at..], "\n-");
                let line = &tokens[next..];
                let item = line.split(|token| token.is_mark(";,.)\n")).next().unwrap_or_default();
                let broken = next == at + 1 && (tokens[at - 1].is_mark("-") || item.len() == 1 && item[0].is_number());
                let new_field = field_at(line).is_some_and(|(field, _)| !seen.contains(&field));
                if !(broken || new_field || is_quality(covered(text, item))) {
                    return at;
                }
                at = next;
            }
            None => at += 1,
        }
    }
    tokens.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn summary(sheet: &WeaponSheet) -> String {
        let qualities: Vec<String> = sheet.qualities.iter().map(|quality| squash(quality)).collect();
        let WeaponSheet { title, arcs, damage, crit, range, .. } = sheet;
        format!("{title}|{arcs}|{damage}|{crit}|{range}|{}", qualities.join(","))
    }

    #[test]
    fn every_typed_form_reads_alike_and_leaves_the_next_weapon_alone() {
        for line in [
            "Chin gun (Fire Arc Aft; Damage 7; Critical 2; Range [Long]; Ion, Linked 1, Slow-Firing 2).",
            "- Chin gun (Fire Arc: Aft; Damage: 7; Critical: 2; Range: Long; Ion; Linked 1; Slow Firing 2)",
            "Chin\ngun (Fire\nArc Aft; Damage\n7; Critical 2; Range\n[Long]; Ion,\nLinked\n1, Slow-\nFiring 2 ).",
            "Chin gun (Fire Arc Aft: Damage 7: Critical 2. Range (Long): Ion. Linked 1. Slow-Firing 2)",
            "Chin gun (Fire Arc Aft; Damage 7; Critical 2; Range [Long]; Ion, Linked 1, Slow-Firing 2",
            "Chin gun (Fire Arc Aft; Damage 7; Critical 2; Range [Long); Ion, Linked 1, Slow-Firing 2]",
            "Chin gun\nFire Arc: Aft\nDamage: 7\nCritical: 2\nRange: Long\nSpecial: Ion, Linked 1, Slow-Firing 2",
            "Chin gun:\n- Arc Aft\n- Damage 7\n- Crit 2\n- Range Long\n- Ion\n- Linked 1\n- Slow-Firing 2",
            "Chin gun - Dmg 7, Crit 2, Range Long, Arc Aft; Ion, Linked 1, Slow-Firing 2",
        ] {
            let armament = read(&format!("{line}\nLong range arc caster (Damage 4; Critical -; Range [Close])"));
            assert_eq!(
                armament.weapons.iter().map(summary).collect::<Vec<_>>(),
                ["Chin gun|Aft|7|2|Long|ion,linked1,slowfiring2", "Long range arc caster||4|-|Close|"],
                "{line}"
            );
            assert_eq!(armament.rest, [""; 0], "{line}");
        }
    }

    #[test]
    fn personal_scale_is_found_before_within_and_after_the_bracket() {
        for line in [
            "Gun - uses personal scale(Damage 9; Range [Long])",
            "Gun (personal scale) (Damage 9; Range [Long])",
            "Gun (Damage 9; Range [Long]; Personal Scale)",
            "Gun (Damage 9; Range [Long]). It uses personal\nscale, not planetary scale.",
        ] {
            let weapons = read(&format!("{line}\nLaser (Damage 5; Range Close)")).weapons;
            let scales: Vec<_> = weapons.iter().map(|weapon| (weapon.title.as_str(), weapon.personal_scale)).collect();
            assert_eq!(scales, [("Gun", true), ("Laser", false)], "{line}");
        }
    }

    #[test]
    fn weapons_share_a_line_and_alternatives_are_named() {
        let armament = read("A (Damage 1; Crit 2), B (Damage 3; Crit 4) or C (Damage 5; Crit 6). D (Damage 7; Crit 8)");
        assert_eq!(armament.weapons.iter().map(|weapon| &weapon.title).collect::<Vec<_>>(), ["A", "B", "D"]);
        assert_eq!(armament.notes, [Note::Weapon("C".into(), WeaponNote::Alternative)]);
    }

    #[test]
    fn a_weapon_without_figures_is_reported() {
        assert_eq!(read("Two big lasers\n\nGun (Damage 1; Crit 2)").rest, ["Two big lasers"]);
    }
}
