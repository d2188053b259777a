//! Styles, tables and bars for the terminal. Colour codes are always written; the stream drops them where they
//! are not wanted.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, Table, presets};
use unicode_width::UnicodeWidthStr;

pub use crate::text::tame;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const HEADING: Style = AnsiColor::Cyan.on_default().bold();
pub const ACCENT: Style = AnsiColor::Yellow.on_default();

/// Prose is wrapped to this, or to a narrower terminal.
const MOST_WIDTH: usize = 100;

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// The terminal's width, if it is known.
fn columns() -> Option<usize> {
    let terminal = terminal_size::terminal_size_of(std::io::stdout()).map(|(width, _)| width.0.into());
    terminal.or_else(|| std::env::var("COLUMNS").ok()?.parse().ok()).filter(|&columns| columns > 0)
}

/// Columns under a dim header. The first `labels` columns are aligned left, and the figures after them right.
pub fn table<S: ToString>(header: &[S], labels: usize, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(header.iter().map(ToString::to_string));
    table.add_rows(rows.into_iter().map(|row| row.iter().map(|cell| tame(cell)).collect::<Vec<_>>()));
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((2, 0));
        column.set_cell_alignment(if index < labels { CellAlignment::Left } else { CellAlignment::Right });
    }
    let text = table.trim_fmt();
    let (header, body) = text.split_once('\n').unwrap_or((&text, ""));
    format!("{}\n{body}\n", paint(DIM, header))
}

/// A block as high as `share` is of 1.
pub fn column(share: f64) -> char {
    [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][(share.clamp(0.0, 1.0) * 8.0).round() as usize]
}

/// A bar that is `share` of `width` characters long, padded to that width.
pub fn bar(share: f64, width: usize) -> String {
    let eighths = (share.clamp(0.0, 1.0) * 8.0 * width as f64).round() as usize;
    let tip = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
    format!("{:width$}", "█".repeat(eighths / 8) + tip)
}

/// `text` in lines that start after `indent` spaces; those after the first hang two further in.
pub fn wrapped(text: &str, indent: usize) -> String {
    wrap(text, indent, indent + 2)
}

/// Wrapped flush left.
pub fn paragraph(text: &str) -> String {
    wrap(text, 0, 0)
}

/// A sentence that is wrapped for a terminal, and stays one line for a script to find.
pub fn sentence(text: &str) -> String {
    if columns().is_some() { paragraph(text).trim_end().to_owned() } else { tame(text) }
}

fn wrap(text: &str, indent: usize, later_indent: usize) -> String {
    let width = columns().map_or(MOST_WIDTH, |columns| columns.min(MOST_WIDTH));
    let mut lines = vec![" ".repeat(indent)];
    for word in tame(text).split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.trim().is_empty() => *line += word,
            Some(line) if line.width() + 1 + word.width() <= width => *line += &format!(" {word}"),
            _ => lines.push(" ".repeat(later_indent) + word),
        }
    }
    lines.join("\n") + "\n"
}

/// `text` as one word of a shell command, quoted if it needs to be.
pub fn shell_word(text: &str) -> String {
    let is_plain = !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_./=,:%+@".contains(c));
    if is_plain { text.to_owned() } else { format!("'{}'", tame(text).replace('\'', r"'\''")) }
}

/// A path as a command's argument, where one that starts with a dash would be taken for a flag.
pub fn path_argument(path: &str) -> String {
    if path.starts_with('-') && path != "-" { format!("./{path}") } else { path.to_owned() }
}
