//! Text in charts. The reader's font is unknown, so widths are those of a broad one.

use maud::{Markup, html};
use unicode_width::UnicodeWidthChar;

use super::Drawing;
use super::shape::Px;

/// The height that a line of text takes.
pub const LINE: f64 = 17.0;

/// A class of the stylesheet, and its font's size.
#[derive(Clone, Copy)]
pub struct TextStyle {
    class: Option<&'static str>,
    size: f64,
    breadth: f64,
}

pub const PLAIN: TextStyle = TextStyle { class: None, size: 13.0, breadth: 1.0 };
pub const QUIET: TextStyle = TextStyle { class: Some("quiet"), ..PLAIN };
/// For text that lines may run behind.
pub const HALO: TextStyle = TextStyle { class: Some("halo"), ..PLAIN };
/// For text on a solid shape of the same group.
pub const INLAY: TextStyle = TextStyle { class: Some("inlay bold"), ..BOLD };
pub const BOLD: TextStyle = TextStyle { class: Some("bold"), breadth: 1.12, ..PLAIN };
pub const TITLE: TextStyle = TextStyle { class: Some("title"), size: 18.0, ..BOLD };

impl TextStyle {
    fn advance(self, letter: char) -> f64 {
        let ems = match letter {
            'i' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | ':' | ';' | '\'' | '/' => 0.32,
            'f' | 'r' | 't' | '-' | '(' | ')' => 0.41,
            'm' | 'w' | 'M' | 'W' | '%' | '@' | '…' => 1.0,
            'a'..='z' | '0'..='9' | '_' => 0.63,
            '!'..='~' => 0.79,
            _ => [0.0, 0.9, 1.25][letter.width().unwrap_or(1).min(2)],
        };
        ems * self.size * self.breadth
    }

    pub fn width(self, text: &str) -> f64 {
        text.chars().map(|letter| self.advance(letter)).sum()
    }

    pub fn widest<S: AsRef<str>>(self, texts: impl IntoIterator<Item = S>) -> f64 {
        texts.into_iter().map(|text| self.width(text.as_ref())).fold(0.0, f64::max)
    }

    /// How many of `letters` fit in `room`.
    fn fitting(self, letters: impl Iterator<Item = char>, mut room: f64) -> usize {
        letters
            .take_while(|&letter| {
                room -= self.advance(letter);
                room >= 0.0
            })
            .count()
    }
}

/// Without the characters that XML forbids.
pub fn printable(text: &str) -> String {
    crate::text::tame(text).replace(['\u{fffe}', '\u{ffff}'], " ")
}

/// One line of text. It is placed by the height of its middle.
pub struct Label {
    text: String,
    face: TextStyle,
}

impl Label {
    pub fn new(text: &str, face: TextStyle) -> Self {
        Self { text: printable(text), face }
    }

    pub fn width(&self) -> f64 {
        self.face.width(&self.text)
    }

    /// Shortened in the middle, since long names often differ only at one end.
    pub fn within(self, room: f64) -> Self {
        if self.width() <= room + 0.01 {
            return self;
        }
        let letters: Vec<char> = self.text.chars().collect();
        let room = room - self.face.advance('…');
        let head = self.face.fitting(letters.iter().copied(), 0.55 * room);
        let tail = self.face.fitting(letters.iter().rev().copied(), 0.45 * room);
        let text = letters[..head].iter().chain(&['…']).chain(&letters[letters.len() - tail..]).collect();
        Self { text, ..self }
    }

    pub fn followed_by(self, value: &str) -> Self {
        Self { text: format!("{}: {value}", self.text), ..self }
    }

    pub fn start(&self, x: f64, y: f64) -> Markup {
        self.anchored(None, x, y)
    }

    pub fn middle(&self, x: f64, y: f64) -> Markup {
        self.anchored(Some("middle"), x, y)
    }

    pub fn end(&self, x: f64, y: f64) -> Markup {
        self.anchored(Some("end"), x, y)
    }

    /// As near to centred on `x` as keeps it between 0 and `width`.
    pub fn middle_within(&self, x: f64, y: f64, width: f64) -> Markup {
        let half = self.width() / 2.0;
        self.middle(x.min(width - half).max(half), y)
    }

    fn anchored(&self, anchor: Option<&str>, x: f64, y: f64) -> Markup {
        let baseline = y + 0.35 * self.face.size;
        html! { text class=[self.face.class] x=(Px(x)) y=(Px(baseline)) text-anchor=[anchor] { (self.text) } }
    }
}

/// `text` wrapped at its spaces, to a few lines at most.
pub fn paragraph(text: &str, face: TextStyle, width: f64) -> Drawing {
    const MOST_LINES: usize = 4;
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        let is_last = lines.len() == MOST_LINES;
        match lines.last_mut() {
            Some(line) if is_last || face.width(&format!("{line} {word}")) <= width => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    let pitch = face.size + 5.0;
    let shapes = html! {
        @for (index, line) in lines.iter().enumerate() {
            (Label::new(line, face).within(width).start(0.0, (index as f64 + 0.5) * pitch))
        }
    };
    Drawing { height: lines.len() as f64 * pitch, shapes }
}

/// Heights as near to those `wanted` as leaves a line between each two, from `top` to `bottom`.
pub fn spread(wanted: &[f64], top: f64, bottom: f64) -> Vec<f64> {
    let mut order: Vec<usize> = (0..wanted.len()).collect();
    order.sort_by(|&one, &other| wanted[one].total_cmp(&wanted[other]));
    let mut heights = wanted.to_vec();
    let mut limit = top;
    for &index in &order {
        heights[index] = heights[index].max(limit);
        limit = heights[index] + LINE;
    }
    limit = bottom;
    for &index in order.iter().rev() {
        heights[index] = heights[index].min(limit);
        limit = heights[index] - LINE;
    }
    heights
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shortened_name_fits_and_keeps_both_ends() {
        let label = Label::new("gold-squadron-heavy-bomber-7", PLAIN).within(100.0);
        assert!(label.width() <= 100.0 && label.text.starts_with("gold") && label.text.ends_with("r-7"));
        assert_eq!(Label::new("gold", PLAIN).within(100.0).text, "gold");
    }

    #[test]
    fn crowded_labels_move_apart_in_their_order_and_stay_inside() {
        assert_eq!(spread(&[100.0, 99.0, 10.0], 0.0, 100.0), [100.0, 100.0 - LINE, 10.0]);
    }
}
