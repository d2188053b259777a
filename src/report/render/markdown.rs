//! A document as Markdown, for a job summary, a pull request or a forum.

use crate::report::document::{Block, Document, Figure, Section, Span, Style, Table, Text};
use crate::report::shell::command_line;
use crate::text::tame;

pub fn render(Document { title, basis, answer, blocks }: &Document) -> String {
    let parts = [
        (!title.is_empty()).then(|| format!("## {}\n", escaped(title))),
        (!basis.is_empty()).then(|| format!("*{}*\n", escaped(basis))),
        (!answer.is_empty()).then(|| inline(answer) + "\n"),
        all(blocks, 3),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

/// `level` is that of their headings.
fn all(blocks: &[Block], level: usize) -> Option<String> {
    let shown: Vec<String> = blocks.iter().filter_map(|block| one(block, level)).collect();
    (!shown.is_empty()).then(|| shown.join("\n"))
}

fn one(block: &Block, level: usize) -> Option<String> {
    let titled = |heading: String, body: String| format!("{} {heading}\n\n{body}", "#".repeat(level));
    // Nothing that an indented block holds can end it.
    let indented = |code: &str| code.lines().map(|line| format!("    {}\n", tame(line))).collect();
    Some(match block {
        Block::Figure(Figure { table: None, .. }) | Block::Scale(..) | Block::Detail(_) => return None,
        _ if block.is_empty() => return None,
        Block::Paragraph(text) | Block::Note(text) => inline(text) + "\n",
        Block::Outline(lines) => {
            lines.iter().map(|(depth, text)| format!("{}- {}\n", "  ".repeat(*depth), inline(text))).collect()
        }
        Block::Table(it) => table(it),
        Block::Stats(stats) => table(&Table::of_stats(stats)),
        Block::Figure(Figure { title, table: Some(it), .. }) => titled(escaped(title), table(it)),
        Block::Code(code) => indented(code),
        Block::Command(arguments) => indented(&command_line(arguments)),
        Block::Section(Section { heading, style: Style::Folded | Style::Unfolded, blocks }) => {
            format!("<details>\n<summary>{}</summary>\n\n{}\n</details>\n", inline(heading), all(blocks, level + 1)?)
        }
        Block::Section(Section { heading, blocks, .. }) => titled(inline(heading), all(blocks, level + 1)?),
    })
}

fn table(Table { header, figures, rows }: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let rules = (0..header.len()).map(|column| if figures.contains(&column) { "--:" } else { "---" }.to_owned());
    let head = [header.iter().map(|heading| escaped(heading)).collect(), rules.collect()];
    head.into_iter().chain(rows.iter().map(|row| row.iter().map(inline).collect())).map(line).collect()
}

fn inline(text: &Text) -> String {
    let span = |span: &Span| match span {
        // A bar would end a table's cell even within backticks.
        Span::Code(code) if !code.contains(['`', '|', '<']) => tame(&span.to_string()),
        _ => escaped(&span.to_string()),
    };
    text.0.iter().map(span).collect()
}

/// Text that stays text: no markup, HTML, table cell, formula or link comes of it.
fn escaped(text: &str) -> String {
    let text = tame(text);
    let mut safe = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let is_in_a_word = before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
        match c {
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '&' => safe += "&amp;",
            '_' if is_in_a_word => safe.push(c),
            ':' if after.is_empty() || after.starts_with(' ') => safe.push(c),
            '.' if !before.to_lowercase().ends_with("www") => safe.push(c),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' | '@' | ':' | '.' => safe.extend(['\\', c]),
            _ => safe.push(c),
        }
    }
    safe
}

#[cfg(test)]
#[test]
fn markup_is_escaped_and_plain_words_are_not() {
    assert_eq!(escaped("gold.hull_trauma in 4..5.5%"), "gold.hull_trauma in 4..5.5%");
    assert_eq!(escaped("<b>|*a* _b_\n[c](d) &lt; \\"), r"&lt;b&gt;\|\*a\* \_b\_ \[c\](d) &amp;lt; \\");
    assert_eq!(escaped("www.example.com x://y"), r"www\.example.com x\://y");
}
