//! Copies the lines of one stat block onto a sheet.

use super::stat_line::{Line, described, is_picture_or_link};
use crate::import::input::tree::{Node, Unread};
use crate::import::input::words::is_sentence;
use crate::import::limits;
use crate::import::note::Note;
use crate::import::sheets::labels::Stat;
use crate::import::sheets::ship::ShipSheet;
use crate::import::sheets::weapons::{line, stock};
use crate::import::table::weapon::{self, Figure};
use crate::text::squash;

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Weapons,
    Rules,
    /// Beneath a heading such as `Description`.
    Prose,
    Other,
}

pub fn sheet(block: &[Line], title: &str, weapon_rows: &[Node]) -> ShipSheet {
    let mut sheet = ShipSheet::default();
    // Weapon lines are read wherever they stand, so the text of each section is kept until the end.
    let mut texts = [Section::Weapons, Section::Rules, Section::Prose, Section::Other].map(|_| String::new());
    let mut unread = Vec::new();
    let mut section = Section::Other;
    let mut rule_ended = true;
    let note_title = heading_after_front_matter(block);
    for (index, line) in block.iter().enumerate() {
        let mut text = "";
        match *line {
            Line::Genesys => sheet.has_control_skill = true,
            Line::Weapons(rest) => (section, text) = (Section::Weapons, rest),
            Line::WeaponRow(at) => {
                let row = weapon_rows[at].field();
                weapon::read(&row.fields().collect::<Vec<_>>(), &mut sheet);
                sheet.unread.extend(row.unread("column"));
            }
            // `Special:` right after a weapon's figures lists its qualities.
            Line::Rules(rest) if !rest.is_empty() && index > 0 && is_weapon_figure(&block[index - 1]) => {
                texts[section as usize].push_str("Special: ");
                text = rest;
            }
            Line::Rules(rest) => {
                sheet.special_rule(rest);
                (section, rule_ended) = (Section::Rules, rest.is_empty() || rest.ends_with('.'));
            }
            Line::Name(name) | Line::Heading(3.., name) if section == Section::Weapons => text = name,
            Line::Heading(_, name) => {
                let is_title = squash(name) == squash(title) || Some(index) == note_title;
                let is_rule = sheet.has(Stat::Silhouette) && !is_title && !opens_with_figures(&block[index + 1..]);
                if is_rule {
                    sheet.special_rule(name);
                }
                section = if is_rule { Section::Prose } else { Section::Other };
            }
            Line::Stats { ref figures, ref rest, lead } => {
                figures.iter().for_each(|&(stat, figure)| sheet.set(stat, figure));
                for &stretch in
                    rest.iter().chain([&lead].into_iter().filter(|lead| !lead.is_empty() && **lead != title))
                {
                    match described(stretch) {
                        Some((label, text)) => sheet.description.set(label, text),
                        None => unread.push(stretch),
                    }
                }
                if section != Section::Rules || line.core_stats().next().is_some() {
                    section = Section::Other;
                }
            }
            Line::Descriptive { label, text } => {
                sheet.description.set(label, text);
                section = if text.is_empty() { Section::Prose } else { Section::Other };
            }
            Line::Aside(aside) => {
                unread.push(aside);
                section = Section::Other;
            }
            Line::Text(rule) if section == Section::Rules => {
                if rule_ended
                    && (rule.contains(':') || !matches!(block[index - 1], Line::Text(_)) || rule.starts_with("- "))
                {
                    sheet.special_rule(rule.trim_start_matches("- "));
                }
                rule_ended = rule.ends_with('.') || rule.starts_with("- ");
                text = rule;
            }
            Line::Text(rule) if rule.trim_start_matches("- ").starts_with("Massive ") && rule.contains(':') => {
                sheet.special_rule(rule.trim_start_matches("- "));
            }
            Line::Text(rest) => text = rest,
            Line::Blank | Line::Rule | Line::Name(_) => rule_ended = true,
        }
        // What follows "Weapons: None" is no weapon.
        if section == Section::Weapons && squash(text).starts_with("none") && texts[section as usize].trim().is_empty()
        {
            texts[section as usize].push('\n');
            section = Section::Other;
        }
        texts[section as usize].extend([text, "\n"]);
    }
    let [weapons, rules, prose, other] = texts.each_ref().map(|text| line::read(text));
    sheet.add_weapons(weapons);
    let lines = |texts: &[String], is_named: fn(&str) -> bool| -> Vec<Unread> {
        let lines = texts.iter().flat_map(|text| text.lines()).map(|line| line.trim_matches(['-', '|', ' ']));
        lines
            .filter(|line| squash(line) != squash(title) && is_named(line))
            .take(limits::NOTES)
            .map(Unread::line)
            .collect()
    };
    sheet.unread.extend(unread.into_iter().take(limits::NOTES).map(Unread::line));
    sheet.unread.extend(lines(&other.rest, may_bear).into_iter().chain(lines(&prose.rest, is_labelled_number)));
    for stray in [rules, prose, other] {
        sheet.weapons.extend(stray.weapons);
        sheet.notes.extend(stray.notes);
    }
    if sheet.weapons.is_empty() && texts[Section::Weapons as usize].is_empty() {
        sheet.notes.push(Note::NoWeapons);
    }
    sheet
}

/// What follows a label of a few words.
fn labelled(line: &str) -> Option<&str> {
    let (label, value) = line.split_once([':', '|', '\t', '='])?;
    (label.split_whitespace().count() <= 4 && !label.contains('[') && !value.starts_with("//")).then(|| value.trim())
}

fn is_labelled_number(line: &str) -> bool {
    labelled(line).is_some_and(|value| value.trim_start_matches(['+', '-']).starts_with(|c: char| c.is_ascii_digit()))
}

/// Sentences, subtitles and links are taken to have no bearing on a fight.
fn may_bear(line: &str) -> bool {
    let is_prose =
        is_sentence(line) || line.split_whitespace().count() > 12 || line.split_whitespace().any(is_picture_or_link);
    let has_figure = line.contains(|c: char| c.is_ascii_digit());
    let opens_with_stat = line.split_whitespace().next().and_then(Stat::labelled).is_some();
    let is_labelled = labelled(line).is_some_and(|value| !value.is_empty() && squash(line) != "statvalue");
    is_labelled || !is_prose && (has_figure || opens_with_stat || stock::by_name(line).is_some())
}

/// Such a heading is the note's title, however its front matter words that.
fn heading_after_front_matter(block: &[Line]) -> Option<usize> {
    let first = block.iter().position(|line| matches!(line, Line::Heading(..)))?;
    let above = block[..first].iter().rfind(|line| **line != Line::Blank);
    (matches!(block[first], Line::Heading(1, _)) && above == Some(&Line::Rule)).then_some(first)
}

fn opens_with_figures(lines: &[Line]) -> bool {
    lines.iter().find(|line| **line != Line::Blank).is_some_and(|line| line.core_stats().next().is_some())
}

fn is_weapon_figure(line: &Line) -> bool {
    let Line::Text(text) = line else { return false };
    text.trim_start_matches("- ").split_once(':').is_some_and(|(label, _)| Figure::of(label).is_some())
}
