//! Stat blocks as people paste them: from a forum, a PDF or a Markdown note, one ship or several.

use super::sheet::sheet;
use super::stat_line::{Line, classify, is_picture_or_link, labels_only, split_at_labels};
use crate::import::fault::Fault;
use crate::import::input::markup;
use crate::import::input::rows::{Row, is_ruling};
use crate::import::input::tree::Node;
use crate::import::note::excerpt;
use crate::import::sheets::found::Collector;
use crate::import::sheets::labels::{Label, Stat};
use crate::import::table::headings::{Header, Kind};
use crate::import::table::{self, weapon::Figure};

/// Fewer figures than this are a mention of a ship, not a stat block.
const FEWEST_FIGURES: usize = 3;

/// A text with one label to a line.
#[derive(Default)]
struct Flat {
    /// Each with its number, and its place among the `weapon_rows` if it is one of them.
    lines: Vec<(usize, String, Option<usize>)>,
    weapon_rows: Vec<Node>,
}

impl Flat {
    fn push(&mut self, number: usize, line: &str) {
        self.lines.extend(split_at_labels(line).into_iter().map(|part| (number, part.to_owned(), None)));
    }
}

pub fn read(text: &str, collector: &mut Collector) -> Result<(), Fault> {
    let text = markup::strip(text);
    let flat = flatten(&text, collector)?;
    let mut lines: Vec<Line> =
        flat.lines.iter().map(|(_, line, row)| row.map_or_else(|| classify(line), Line::WeaponRow)).collect();
    let starts = without_notes(ship_starts(&lines), &mut lines, &flat);
    for (index, start) in starts.iter().enumerate() {
        let block = &lines[start.line..starts.get(index + 1).map_or(lines.len(), |next| next.line)];
        let figures = block.iter().flat_map(Line::core_stats).take(FEWEST_FIGURES).count();
        if figures == FEWEST_FIGURES || starts.len() > 1 {
            let above_weapons = block.iter().take_while(|line| !matches!(line, Line::Weapons(_)));
            let named = above_weapons.filter_map(|line| if let Line::Name(name) = line { Some(*name) } else { None });
            let title = named.chain(start.title).next().unwrap_or_default();
            collector.ship(Some(flat.lines[start.line].0), title, sheet(block, title, &flat.weapon_rows))?;
        }
    }
    Ok(())
}

/// A few figures with no silhouette, such as the damage that a ship has taken, are a note on the ship above. Their
/// lines are set aside, and the ship's sheet names them as unread.
fn without_notes<'a>(starts: Vec<Start<'a>>, lines: &mut [Line<'a>], flat: &'a Flat) -> Vec<Start<'a>> {
    let has_weapons = |block: &[Line]| block.iter().any(|line| matches!(line, Line::Weapons(_) | Line::WeaponRow(_)));
    let mut ships: Vec<Start> = Vec::new();
    let mut is_armed = false;
    for (index, &start) in starts.iter().enumerate() {
        let block = start.line..starts.get(index + 1).map_or(lines.len(), |next| next.line);
        let stats: Vec<Stat> = lines[block.clone()].iter().flat_map(Line::core_stats).collect();
        let brings_weapons = has_weapons(&lines[block.clone()]);
        if index == 0 || stats.contains(&Stat::Silhouette) || stats.len() > FEWEST_FIGURES || is_armed && brings_weapons
        {
            ships.push(start);
            is_armed = brings_weapons;
            continue;
        }
        is_armed |= brings_weapons;
        for at in block {
            if matches!(lines[at], Line::Stats { .. } | Line::Name(_)) || at == start.line {
                lines[at] = Line::Aside(&flat.lines[at].1);
            }
        }
    }
    ships
}

/// Rewrites tables, and figures that stand beneath their labels, as lines of `Label: value`, each with its line number.
/// A table that has a ship a row is read on the spot.
fn flatten(text: &str, collector: &mut Collector) -> Result<Flat, Fault> {
    let lines: Vec<(usize, &str)> = (1..).zip(text.lines()).collect();
    let mut flat = Flat::default();
    let mut rest = lines.as_slice();
    while let [(number, line), below @ ..] = rest {
        let rows = rest.iter().take_while(|(_, line)| line.contains('|')).count();
        let next = below.iter().take(2).position(|(_, line)| !line.is_empty());
        if rows >= 2 {
            flatten_table(&rest[..rows], &mut flat, collector)?;
            rest = &rest[rows..];
        } else if let Some(next) = next
            && let Some(figures) = beneath_labels(line, below[next].1)
        {
            figures.iter().for_each(|figure| flat.push(*number, figure));
            rest = &below[next + 1..];
        } else {
            // One blank line says as much as many.
            if !line.is_empty() || flat.lines.last().is_some_and(|(_, last, row)| !last.is_empty() || row.is_some()) {
                flat.push(*number, line);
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

fn flatten_table(lines: &[(usize, &str)], flat: &mut Flat, collector: &mut Collector) -> Result<(), Fault> {
    let rows = lines.iter().filter(|(_, line)| !is_ruling(line));
    let rows: Vec<Row> = rows.map(|&(number, line)| Row::between_bars(number, line)).collect();
    let Some((first, body)) = rows.split_first() else { return Ok(()) };
    let is_of_entries = |header: &Header| header.has(Label::Name) || header.kind == Kind::Characters && body.len() > 1;
    if let Some(header) = Header::opening(&rows).filter(is_of_entries) {
        return table::rows::read(&rows, header, true, collector);
    }
    let headings = || first.cells.iter().map(String::as_str);
    let of_weapons = headings().filter_map(Figure::of).filter(|figure| figure.is_main()).count() >= 2;
    let has_figures = headings().any(|heading| heading.contains(|c: char| c.is_ascii_digit()));
    if !of_weapons && (has_figures || !headings().any(|heading| Stat::labelled(heading).is_some())) {
        lines.iter().for_each(|&(number, line)| flat.push(number, line));
        return Ok(());
    }
    for row in body {
        let cells = headings().zip(row.cells.iter().map(String::as_str));
        if of_weapons {
            // The first column names the weapon, whatever its heading.
            let is_name = |column, heading| column == 0 && Figure::of(heading).is_none();
            let cells = cells.enumerate().flat_map(|(column, (heading, cell))| {
                Node::named(if is_name(column, heading) { "Name" } else { heading }, [Node::new(cell, Vec::new())])
            });
            flat.lines.push((row.line, String::new(), Some(flat.weapon_rows.len())));
            flat.weapon_rows.push(Node::new("", cells.collect()));
        } else {
            cells.for_each(|(heading, cell)| flat.push(row.line, &format!("{}: {cell}", excerpt(heading))));
        }
    }
    Ok(())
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
        first_of(|line| matches!(line, Line::Weapons(_))) < first_of(|line| line.core_stats().next().is_some());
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
            Line::WeaponRow(_) => (armed, plain) = (true, None),
            Line::Text(text) if looks_like_title(text) => {
                plain = if after_title { plain } else { Some(here(text)) };
                in_run_of_titles = true;
            }
            Line::Text(text) if text.to_lowercase().contains("damage") => (armed, plain) = (true, None),
            Line::Stats { lead, .. } if line.core_stats().next().is_some() => {
                let led = Some(here(lead)).filter(|_| looks_like_title(lead));
                let titled = led.or(heading.take().map(|(_, start)| start)).or(above_weapons.take()).or(plain.take());
                let repeats = line.core_stats().any(|stat| seen.contains(&stat));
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
                for stat in line.core_stats() {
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
