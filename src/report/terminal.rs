//! Styles, tables and bars for the terminal. Colour codes are always written; the stream drops them where they
//! are not wanted.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, Table, presets};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const HEADING: Style = AnsiColor::Cyan.on_default().bold();
pub const ACCENT: Style = AnsiColor::Yellow.on_default();

/// The width that prose is wrapped to.
const WIDTH: usize = 100;

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// A user's text on one line, without the control characters that would drive the terminal.
pub fn tame(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect()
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
    let mut lines = vec![" ".repeat(indent)];
    for word in tame(text).split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.trim().is_empty() => *line += word,
            Some(line) if line.chars().count() + 1 + word.chars().count() <= WIDTH => *line += &format!(" {word}"),
            _ => lines.push(" ".repeat(indent + 2) + word),
        }
    }
    lines.join("\n") + "\n"
}

/// `text` as one word of a shell command, quoted if it needs to be.
pub fn shell_word(text: &str) -> String {
    let is_plain = !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_./=,:%+@".contains(c));
    if is_plain { text.to_owned() } else { format!("'{}'", tame(text).replace('\'', r"'\''")) }
}
