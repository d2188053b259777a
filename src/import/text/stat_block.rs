//! Stat blocks as people paste them: from a forum, a PDF or a Markdown note, one ship or several.

use super::stat_line::{Line, classify, labels_only};
use crate::import::fault::Fault;
use crate::import::input::markup;
use crate::import::input::words::squash;
use crate::import::limits;
use crate::import::note::Note;
use crate::import::sheets::record::Records;
use crate::import::sheets::ship::ShipSheet;
use crate::import::sheets::stat::{Stat, is_name_label};
use crate::import::sheets::weapon_line;
use crate::import::table::ships as table;

/// Fewer figures than this are a mention of a ship, not a stat block.
const FEWEST_FIGURES: usize = 3;

pub fn read(text: &str, records: &mut Records) -> Result<(), Fault> {
    let text = markup::strip(text);
    if text.lines().count() > limits::LINES {
        return Err(Fault::TooMany(limits::LINES, "lines"));
    }
    let flat = flatten(&text, records)?;
    let lines: Vec<Line> = flat.iter().map(|(_, line)| classify(line)).collect();
    let starts = ship_starts(&lines);
    for (index, start) in starts.iter().enumerate() {
        let block = &lines[start.line..starts.get(index + 1).map_or(lines.len(), |next| next.line)];
        let figures = block.iter().flat_map(core_stats).take(FEWEST_FIGURES).count();
        if figures == FEWEST_FIGURES || starts.len() > 1 {
            let above_weapons = block.iter().take_while(|line| !matches!(line, Line::Weapons(_)));
            let named = above_weapons.filter_map(|line| if let Line::Name(name) = line { Some(*name) } else { None });
            let title = named.chain(start.title).next().unwrap_or_default();
            records.ship(Some(flat[start.line].0), title, sheet(block, title))?;
        }
    }
    Ok(())
}

/// Rewrites tables, and figures that stand beneath their labels, as lines of `Label: value`, each with its line number.
/// A table that has a ship a row is read on the spot.
fn flatten(text: &str, records: &mut Records) -> Result<Vec<(usize, String)>, Fault> {
    let lines: Vec<(usize, &str)> = (1..).zip(text.lines()).collect();
    let mut flat = Vec::new();
    let mut rest = lines.as_slice();
    while let [(number, line), below @ ..] = rest {
        let rows = rest.iter().take_while(|(_, line)| line.contains('|')).count();
        let next = below.iter().take(2).position(|(_, line)| !line.is_empty());
        if rows >= 2 {
            flatten_table(&rest[..rows], &mut flat, records)?;
            rest = &rest[rows..];
        } else if let Some(next) = next
            && let Some(figures) = beneath_labels(line, below[next].1)
        {
            flat.extend(figures.into_iter().map(|figure| (*number, figure)));
            rest = &below[next + 1..];
        } else {
            // One blank line says as much as many.
            if !line.is_empty() || flat.last().is_some_and(|(_, last)| !last.is_empty()) {
                flat.push((*number, (*line).to_owned()));
            }
            rest = below;
        }
    }
    Ok(flat)
}

fn beneath_labels(line: &str, below: &str) -> Option<Vec<String>> {
    if !below.starts_with(|c: char| c.is_ascii_digit() || c == '+' || c == '-') || below.contains(char::is_alphabetic) {
        return None;
    }
    let labels = labels_only(line)?;
    let below = if labels.len() == 1 { below.replace(' ', "") } else { below.replace(" / ", "/") };
    let figures: Vec<&str> = below.split_whitespace().collect();
    let pairs = labels.iter().zip(&figures).map(|(label, figure)| format!("{label}: {figure}"));
    (labels.len() == figures.len()).then(|| pairs.collect())
}

fn flatten_table(lines: &[(usize, &str)], flat: &mut Vec<(usize, String)>, records: &mut Records) -> Result<(), Fault> {
    let rows = lines.iter().filter(|(_, line)| !table::is_ruling(line));
    let rows: Vec<table::Row> = rows.map(|&(number, line)| table::Row::between_bars(number, line)).collect();
    let Some((header, body)) = rows.split_first() else { return Ok(()) };
    let headings = || header.cells.iter().map(String::as_str);
    if table::is_header(header) && headings().any(is_name_label) {
        return table::read_rows(header, body.iter().cloned().map(Ok), records);
    }
    let of_weapons = headings().filter(|heading| weapon_line::is_figure_heading(heading)).count() >= 3;
    let has_figures = headings().any(|heading| heading.contains(|c: char| c.is_ascii_digit()));
    if !of_weapons && (has_figures || !headings().any(|heading| Stat::labelled(heading).is_some())) {
        flat.extend(lines.iter().map(|&(number, line)| (number, line.to_owned())));
        return Ok(());
    }
    for row in body.iter().take(limits::WEAPONS + 1) {
        let cells = headings().zip(row.cells.iter().map(String::as_str));
        if of_weapons {
            flat.push((row.line, weapon_line::from_cells(row.cells.first().map_or("", String::as_str), cells)));
        } else {
            let short = cells.filter(|(heading, _)| heading.len() < 60);
            flat.extend(short.map(|(heading, cell)| (row.line, format!("{heading}: {cell}"))));
        }
    }
    Ok(())
}

fn core_stats<'a>(line: &'a Line) -> impl Iterator<Item = Stat> + 'a {
    let figures = if let Line::Stats { figures, .. } = line { figures.as_slice() } else { &[] };
    figures.iter().map(|&(stat, _)| stat).filter(|stat| stat.is_core())
}

#[derive(Clone, Copy)]
struct Start<'a> {
    line: usize,
    title: Option<&'a str>,
}

/// A figure that appears a second time begins another ship, at the likeliest title since the last figure.
fn ship_starts<'a>(lines: &[Line<'a>]) -> Vec<Start<'a>> {
    let mut starts: Vec<Start> = Vec::new();
    let mut seen = Vec::new();
    let (mut heading, mut plain) = (None::<(usize, Start)>, None);
    let (mut in_run_of_titles, mut armed, mut in_front_matter) = (false, false, false);
    let first_of = |wanted: fn(&Line) -> bool| lines.iter().position(wanted).unwrap_or(lines.len());
    let weapons_lead =
        first_of(|line| matches!(line, Line::Weapons(_))) < first_of(|line| core_stats(line).next().is_some());
    let mut above_weapons = None;
    for (index, line) in lines.iter().enumerate() {
        let here = |title| Start { line: index, title: Some(title) };
        let after_title = std::mem::take(&mut in_run_of_titles);
        match *line {
            // A note's tables repeat its front matter.
            Line::Rule if in_front_matter => (in_front_matter, seen) = (false, Vec::new()),
            Line::Rule => in_front_matter = index == 0,
            Line::Name(title) => {
                in_front_matter |= index > 0 && lines[index - 1] == Line::Rule && is_fenced(&lines[index..]);
                heading = Some((0, here(title)));
            }
            Line::Heading(level, title) if heading.is_none_or(|(above, _)| level <= above || !seen.is_empty()) => {
                heading = Some((level, here(title)));
            }
            Line::Weapons(_) => {
                (armed, above_weapons) = (true, above_weapons.or(plain.take().filter(|_| weapons_lead)))
            }
            Line::Text(text) if looks_like_title(text) => {
                plain = if after_title { plain } else { Some(here(text)) };
                in_run_of_titles = true;
            }
            Line::Text(text) if text.to_lowercase().contains("damage") => (armed, plain) = (true, None),
            Line::Stats { lead, .. } if core_stats(line).next().is_some() => {
                let led = Some(here(lead)).filter(|_| looks_like_title(lead));
                let titled = led.or(heading.take().map(|(_, start)| start)).or(above_weapons.take()).or(plain.take());
                let repeats = core_stats(line).any(|stat| seen.contains(&stat));
                if starts.is_empty() {
                    starts.push(Start { line: 0, title: titled.and_then(|start| start.title) });
                } else if repeats && (titled.is_some() || armed) {
                    starts.push(titled.unwrap_or(Start { line: index, title: None }));
                    seen.clear();
                } else if let [only] = starts.as_mut_slice()
                    && seen.is_empty()
                {
                    only.title = only.title.or(titled.and_then(|start| start.title));
                }
                (heading, plain, armed) = (None, None, false);
                for stat in core_stats(line) {
                    seen.extend((!seen.contains(&stat)).then_some(stat));
                }
            }
            _ => {}
        }
    }
    starts
}

/// Whether a closing `---` comes before any blank line.
fn is_fenced(lines: &[Line]) -> bool {
    lines.iter().find(|line| matches!(line, Line::Rule | Line::Blank)) == Some(&Line::Rule)
}

fn looks_like_title(text: &str) -> bool {
    (1..=80).contains(&text.len())
        && text.starts_with(|c: char| c.is_alphanumeric() || c == '"')
        && !text.ends_with(['.', '!', '?', ',', ';'])
        && !text.trim_end_matches(':').contains([':', ';'])
        && !text.split_whitespace().any(is_picture_or_link)
}

/// What a picture leaves behind when a web page is copied as text.
fn is_picture_or_link(word: &str) -> bool {
    const EXTENSIONS: [&str; 9] = ["jpg", "jpeg", "png", "gif", "webp", "svg", "bmp", "avif", "pdf"];
    let word = word.to_lowercase();
    let mut after_dots = word.split('.').skip(1).filter_map(|part| part.split(|c: char| !c.is_alphanumeric()).next());
    word.starts_with("www.") || after_dots.any(|part| EXTENSIONS.contains(&part))
}

#[derive(PartialEq)]
enum Section {
    Weapons,
    Rules,
    Other,
}

fn sheet(block: &[Line], title: &str) -> Result<ShipSheet, Fault> {
    let mut sheet = ShipSheet::default();
    // Weapon lines are read wherever they stand, but only among the weapons is other text worth a note.
    let (mut weapons, mut elsewhere) = (String::new(), String::new());
    let mut section = Section::Other;
    let mut rule_ended = true;
    let note_title = heading_after_front_matter(block);
    for (index, line) in block.iter().enumerate() {
        let mut text = "";
        match *line {
            Line::Genesys => return Err(Fault::Genesys("it has a control skill")),
            Line::Weapons(rest) => (section, text) = (Section::Weapons, rest),
            // `Special:` right after a weapon's figures lists its qualities.
            Line::Rules(rest) if !rest.is_empty() && index > 0 && is_weapon_figure(&block[index - 1]) => {
                let armament = if section == Section::Weapons { &mut weapons } else { &mut elsewhere };
                armament.push_str("Special: ");
                text = rest;
            }
            Line::Rules(rest) => {
                sheet.special_rule(rest);
                (section, rule_ended) = (Section::Rules, rest.is_empty() || rest.ends_with('.'));
            }
            Line::Name(name) | Line::Heading(3.., name) if section == Section::Weapons => text = name,
            Line::Heading(_, name) => {
                let is_title = squash(name) == squash(title) || Some(index) == note_title;
                if sheet.has(Stat::Silhouette) && !is_title && !opens_with_figures(&block[index + 1..]) {
                    sheet.special_rule(name);
                }
                section = Section::Other;
            }
            Line::Stats { ref figures, .. } => {
                figures.iter().for_each(|&(stat, figure)| sheet.set(stat, figure));
                if section == Section::Weapons || core_stats(line).next().is_some() {
                    section = Section::Other;
                }
            }
            Line::Descriptive { label, text } => {
                sheet.description.set(label, text);
                section = Section::Other;
            }
            Line::Text(rule) if section == Section::Rules => {
                if rule_ended && (rule.contains(':') || !matches!(block[index - 1], Line::Text(_))) {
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
        if section == Section::Weapons { &mut weapons } else { &mut elsewhere }.extend([text, "\n"]);
    }
    let (listed, stray) = (weapon_line::read(&weapons), weapon_line::read(&elsewhere));
    sheet.notes.extend(listed.unread.into_iter().map(Note::NotAWeapon).chain(listed.notes).chain(stray.notes));
    sheet.weapons = [listed.weapons, stray.weapons].concat();
    if sheet.weapons.is_empty() && weapons.is_empty() {
        sheet.notes.push(Note::NoWeapons);
    }
    Ok(sheet)
}

/// Such a heading is the note's title, however its front matter words that.
fn heading_after_front_matter(block: &[Line]) -> Option<usize> {
    let first = block.iter().position(|line| matches!(line, Line::Heading(..)))?;
    let above = block[..first].iter().rfind(|line| **line != Line::Blank);
    (matches!(block[first], Line::Heading(1, _)) && above == Some(&Line::Rule)).then_some(first)
}

fn opens_with_figures(lines: &[Line]) -> bool {
    lines.iter().find(|line| **line != Line::Blank).is_some_and(|line| core_stats(line).next().is_some())
}

fn is_weapon_figure(line: &Line) -> bool {
    let Line::Text(text) = line else { return false };
    text.trim_start_matches("- ").split_once(':').is_some_and(|(label, _)| weapon_line::is_figure_heading(label))
}
