//! A document as text. Colour codes are always written; the stream drops them where they are not wanted.

use std::fmt::Display;

use anstyle::{AnsiColor, Style as Paint};
use comfy_table::{CellAlignment, presets};
use unicode_width::UnicodeWidthStr;

use crate::report::document::{Block, Document, Figure, Section, Span, Style, Table, Text};
use crate::report::shell::command_line;
use crate::text::tame;

pub const BOLD: Paint = Paint::new().bold();
pub const DIM: Paint = Paint::new().dimmed();
pub const HEADING: Paint = AnsiColor::Cyan.on_default().bold();
pub const ACCENT: Paint = AnsiColor::Yellow.on_default();

/// Prose is wrapped to this, or to a narrower terminal.
const MOST_WIDTH: usize = 100;

pub fn paint(style: Paint, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub fn render(Document { title, basis, answer, blocks }: &Document) -> String {
    let title = (!title.is_empty()).then(|| format!("{}  {}\n", paint(BOLD, tame(title)), paint(DIM, basis)));
    let answer = (!answer.is_empty()).then(|| paint(BOLD, wrap(answer, 0, 0)) + "\n");
    let body = Some(all(blocks, 0)).filter(|body| !body.is_empty());
    [title, answer, body].into_iter().flatten().collect::<Vec<_>>().join("\n")
}

/// With a blank line between them, except before a note.
fn all(blocks: &[Block], depth: usize) -> String {
    let mut text = String::new();
    for (block, shown) in blocks.iter().filter_map(|block| Some((block, one(block, depth)?))) {
        if !text.is_empty() && !matches!(block, Block::Note(_)) {
            text.push('\n');
        }
        text += &shown;
    }
    text
}

fn one(block: &Block, depth: usize) -> Option<String> {
    let titled = |heading: &Text, body: String| {
        let paint_span =
            |span: &Span| paint(if matches!(span, Span::Aside(_)) { DIM } else { HEADING }, tame(&span.to_string()));
        (!body.is_empty()).then(|| format!("{}\n{body}", heading.0.iter().map(paint_span).collect::<String>()))
    };
    match block {
        Block::Figure(Figure { table: None, .. })
        | Block::Section(Section { style: Style::Folded | Style::Unfolded, .. })
        | Block::Scale(..)
        | Block::Detail(_) => None,
        _ if block.is_empty() => None,
        Block::Paragraph(text) => Some(wrap(text, 0, 0) + "\n"),
        Block::Note(text) => Some(paint(DIM, wrap(text, 0, 0)) + "\n"),
        Block::Outline(lines) => {
            Some(lines.iter().map(|(own, text)| wrap(text, 2 * (depth + own), 2 * (depth + own + 1)) + "\n").collect())
        }
        Block::Table(it) => Some(table(it)),
        Block::Stats(stats) => Some(table(&Table::of_stats(stats))),
        Block::Figure(Figure { title, table: Some(it), .. }) => titled(&title.into(), table(it)),
        Block::Code(code) => Some(code.lines().map(|line| tame(line) + "\n").collect()),
        Block::Command(arguments) => Some(format!("  {}\n", command_line(arguments))),
        Block::Section(Section { heading, blocks, .. }) => titled(heading, all(blocks, depth + 1)),
    }
}

fn table(Table { header, figures, rows }: &Table) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(presets::NOTHING).set_header(header.iter().map(|heading| tame(heading)));
    table.add_rows(rows.iter().map(|row| row.iter().map(|cell| tame(&cell.to_string())).collect::<Vec<_>>()));
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((2, 0));
        column.set_cell_alignment(if figures.contains(&index) { CellAlignment::Right } else { CellAlignment::Left });
    }
    let text = table.trim_fmt();
    let (header, body) = text.split_once('\n').unwrap_or((&text, ""));
    format!("{}\n{body}\n", paint(DIM, header))
}

/// The terminal's width, if it is known.
fn columns() -> Option<usize> {
    let terminal = terminal_size::terminal_size_of(std::io::stdout()).map(|(width, _)| width.0.into());
    terminal.or_else(|| std::env::var("COLUMNS").ok()?.parse().ok()).filter(|&columns| columns > 0)
}

/// In a pipe it stays one line, for a script to find.
fn wrap(text: &Text, indent: usize, later_indent: usize) -> String {
    let width = columns().map_or(usize::MAX, |columns| columns.min(MOST_WIDTH));
    let (mut wrapped, mut used) = (" ".repeat(indent), None);
    for word in tame(&text.to_string()).split_whitespace() {
        let (gap, start) = match used {
            None => (String::new(), indent),
            Some(used) if used + word.width() < width => (" ".to_owned(), used + 1),
            Some(_) => (format!("\n{}", " ".repeat(later_indent)), later_indent),
        };
        wrapped.extend([&gap, word]);
        used = Some(start + word.width());
    }
    wrapped
}
