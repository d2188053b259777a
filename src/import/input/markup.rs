//! Markdown, BBCode and HTML, reduced to plain lines.

use super::words::plain;

const TAGS: &str = "b i u s h1 h2 h3 h4 p br size color font center left right quote code spoiler url list li ul ol * \
    indent strong em span div";

/// Drops emphasis, tags and colour codes. Headings keep their `#`, tables their `|`, and every bullet becomes `- `.
pub fn strip(text: &str) -> String {
    let uncoloured = if text.contains('\u{1b}') { &anstream::adapter::strip_str(text).to_string() } else { text };
    let text = without_tags(&plain(uncoloured)).replace("&nbsp;", " ").replace("&amp;", "&").replace("&quot;", "\"");
    let lines = text.lines().map(|line| {
        let line = line.trim_start_matches(|c: char| c.is_whitespace() || c == '>');
        let line = if line.starts_with("```") { "" } else { line };
        let item = without_bullet(line);
        let bare = item.unwrap_or(line).replace(['*', '`', '\\'], "").replace("__", "");
        let bare = bare.trim().trim_matches('_');
        if item.is_some() { format!("- {bare}\n") } else { format!("{bare}\n") }
    });
    lines.collect()
}

fn without_bullet(line: &str) -> Option<&str> {
    let numbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_number = numbered.strip_prefix(['.', ')']).filter(|_| numbered.len() < line.len());
    let after_mark = line.strip_prefix(['-', '*', '+']).or(after_number).filter(|rest| rest.starts_with([' ', '\t']));
    after_mark.or(line.strip_prefix(['•', '◦', '▪', '·', '●']))
}

fn without_tags(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    for piece in text.split_inclusive([']', '>']) {
        let opener = if piece.ends_with(']') { '[' } else { '<' };
        let tag = piece.rfind(opener).filter(|_| piece.ends_with([']', '>'])).and_then(|start| {
            let name = piece[start + 1..].trim_start_matches('/').split([' ', '=', '/', ']', '>']).next()?;
            TAGS.split(' ').find(|tag| tag.eq_ignore_ascii_case(name)).map(|tag| (start, tag))
        });
        match tag {
            Some((start, "br" | "p" | "li" | "*")) => kept.extend([&piece[..start], "\n"]),
            Some((start, _)) => kept.push_str(&piece[..start]),
            None => kept.push_str(piece),
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_go_and_range_brackets_stay() {
        let typed = "[size=4][B]Kite[b][/size]<br>* **Gun** (Range [Close])\n> 2. __Speed:__ –1";
        assert_eq!(strip(typed), "Kite\n- Gun (Range [Close])\n- Speed: -1\n");
    }
}
