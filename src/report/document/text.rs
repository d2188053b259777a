//! A sentence or a table's cell, in parts that each format can show in its own way.

use std::fmt::{self, Display};
use std::ops::AddAssign;

use crate::checks::Verdict;
use crate::text::Name;

/// Its `Display` is plain text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text(pub Vec<Span>);

#[derive(Clone, Debug, PartialEq)]
pub enum Span {
    /// Never read as markup, so a user's text is safe here.
    Words(String),
    /// A flag, a key or a command within a sentence.
    Code(String),
    /// A line of a scenario, such as a policy's, that stands alone.
    Source(String),
    /// A result, or a name, that the eye should find.
    Strong(String),
    /// What qualifies the words before it, such as an interval.
    Aside(String),
    /// A pool, with a letter for each die.
    Dice(String),
    Verdict(Verdict),
    /// A scenario's id. A page links it to that scenario's page.
    Scenario(String),
    /// A file that a page offers to save.
    Download {
        name: String,
        contents: String,
    },
    /// As long as `share` of `width` characters.
    Bar {
        share: f64,
        width: usize,
    },
    /// One character, as high as this share of a line.
    Column(f64),
}

/// A [`Text`] from a literal, in which backticks mark code, and a value for each `{}`.
macro_rules! text {
    ($template:literal $(, $value:expr)* $(,)?) => {{
        // The compiler checks that there is a value for each `{}`.
        let _ = format_args!(concat!($template) $(, stringify!($value))*);
        $crate::report::document::Text::fill($template, vec![$($value.into()),*])
    }};
}
pub(crate) use text;

impl Text {
    /// For [`text!`].
    pub fn fill(template: &str, values: Vec<Self>) -> Self {
        let mut values = values.into_iter();
        template.split("{}").flat_map(|part| [Self::message(part), values.next().unwrap_or_default()]).collect()
    }

    /// One of the program's messages, in which backticks mark code.
    pub fn message(message: &str) -> Self {
        if message.matches('`').count() % 2 == 1 {
            return message.into();
        }
        let kinds = [Span::Words, Span::Code].into_iter().cycle();
        Self(
            message.split('`').zip(kinds).filter(|it| !it.0.is_empty()).map(|(it, kind)| kind(it.to_owned())).collect(),
        )
    }

    pub fn strong(words: impl ToString) -> Self {
        Span::Strong(words.to_string()).into()
    }

    pub fn aside(words: impl ToString) -> Self {
        Span::Aside(words.to_string()).into()
    }

    /// `47.9% (47.8% to 48.0%)`. The `unit` follows the value.
    pub fn estimate([value, low, high]: [String; 3], unit: &str) -> Self {
        text!("{}{} {}", Self::strong(value), unit, Self::aside(format!("({low} to {high})")))
    }

    pub fn join(parts: impl IntoIterator<Item = impl Into<Self>>, separator: &str) -> Self {
        parts.into_iter().flat_map(|part| [separator.into(), part.into()]).skip(1).collect()
    }

    /// `a, b and c`.
    pub fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        let mut items: Vec<Self> = items.into_iter().map(Into::into).collect();
        let last = items.pop().unwrap_or_default();
        if items.is_empty() { last } else { text!("{} and {}", Self::join(items, ", "), last) }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let eighths = |share: f64| (8.0 * share.clamp(0.0, 1.0)).round() as usize;
        match self {
            Self::Words(it)
            | Self::Source(it)
            | Self::Strong(it)
            | Self::Aside(it)
            | Self::Dice(it)
            | Self::Scenario(it)
            | Self::Download { name: it, .. } => f.write_str(it),
            Self::Code(code) => write!(f, "`{code}`"),
            Self::Verdict(verdict) => verdict.fmt(f),
            &Self::Bar { share, width } => {
                let eighths = (8.0 * share.clamp(0.0, 1.0) * width as f64).round() as usize;
                let tip = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
                write!(f, "{:width$}", "█".repeat(eighths / 8) + tip)
            }
            &Self::Column(share) => [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][eighths(share)].fmt(f),
        }
    }
}

impl Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|span| span.fmt(f))
    }
}

impl From<Span> for Text {
    fn from(span: Span) -> Self {
        Self(vec![span])
    }
}

macro_rules! from_words {
    ($($kind:ty),*) => {$(
        impl From<$kind> for Text {
            fn from(words: $kind) -> Self {
                let words = words.to_string();
                if words.is_empty() { Self::default() } else { Span::Words(words).into() }
            }
        }
    )*};
}
from_words!(String, &String, &str, &Name, usize);

impl<T: Into<Self>> From<Option<T>> for Text {
    fn from(text: Option<T>) -> Self {
        text.map(Into::into).unwrap_or_default()
    }
}

impl<T: Into<Self>> AddAssign<T> for Text {
    fn add_assign(&mut self, more: T) {
        self.0.extend(more.into().0);
    }
}

impl FromIterator<Self> for Text {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        Self(parts.into_iter().flat_map(|part| part.0).collect())
    }
}

#[cfg(test)]
#[test]
fn only_the_template_is_read_for_markup() {
    let [words, code] = [Span::Words, Span::Code].map(|kind| move |it: &str| kind(it.to_owned()));
    assert_eq!(
        text!("Try `rate` on {}", "a `b` {}").0,
        [words("Try "), code("rate"), words(" on "), words("a `b` {}")]
    );
}
