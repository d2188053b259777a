//! What a command has to say, in no format.

mod table;
mod text;
mod topic;

pub use table::Table;
pub(crate) use table::row;
pub(crate) use text::text;
pub use text::{Span, Text};
pub use topic::{MOST_ALIKE, Topic};

use super::chart::{Chart, Tone};

#[derive(Default)]
pub struct Document {
    pub title: String,
    /// What the figures rest on, such as the fights and the seed.
    pub basis: String,
    pub answer: Text,
    pub blocks: Vec<Block>,
}

/// Formats leave out a table without rows, and a section with nothing to show, so a command need not.
pub enum Block {
    Paragraph(Text),
    /// Small print about the block before it.
    Note(Text),
    /// Lines, each with its depth.
    Outline(Vec<(usize, Text)>),
    Table(Table),
    /// Named figures, side by side.
    Stats(Vec<(&'static str, String)>),
    /// Words in order, and the index of the one that applies.
    Scale(Vec<String>, Option<usize>),
    Figure(Figure),
    /// The text of a file.
    Code(String),
    /// The arguments of a command of this program.
    Command(Vec<String>),
    Section(Section),
    /// What only a page has room for.
    Detail(Vec<Block>),
}

pub struct Figure {
    pub topic: Topic,
    pub title: String,
    /// How to read the chart.
    pub note: String,
    pub chart: Box<dyn Chart>,
    /// A page folds it under the chart, and the other formats show it in the chart's place.
    pub table: Option<Table>,
}

pub struct Section {
    pub heading: Text,
    pub style: Style,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Plain,
    /// The reader opens it. A terminal leaves it out.
    Folded,
    /// As `Folded`, but open at first.
    Unfolded,
    /// Set apart, in a side's colour.
    Card(Tone),
}

impl Block {
    pub fn note(text: impl Into<Text>) -> Self {
        Self::Note(text.into())
    }

    pub fn list(items: impl IntoIterator<Item = impl Into<Text>>) -> Self {
        Self::Outline(items.into_iter().map(|item| (0, item.into())).collect())
    }

    pub fn section(heading: impl Into<Text>, blocks: impl IntoIterator<Item = Self>) -> Self {
        Self::styled(Style::Plain, heading, blocks)
    }

    pub fn styled(style: Style, heading: impl Into<Text>, blocks: impl IntoIterator<Item = Self>) -> Self {
        Self::Section(Section { heading: heading.into(), style, blocks: blocks.into_iter().collect() })
    }

    pub fn chart(topic: Topic, title: impl ToString, note: impl ToString, chart: impl Chart + 'static) -> Self {
        let (title, note) = (title.to_string(), note.to_string());
        Self::Figure(Figure { topic, title, note, chart: Box::new(chart), table: None })
    }

    /// Gives a chart its [`Figure::table`].
    pub fn with_table(mut self, table: Table) -> Self {
        if let Self::Figure(figure) = &mut self {
            figure.table = Some(table);
        }
        self
    }

    /// Whether no format would show anything.
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Paragraph(text) | Self::Note(text) => text.is_empty(),
            Self::Outline(lines) => lines.is_empty(),
            Self::Table(table) => table.rows.is_empty(),
            Self::Figure(figure) => figure.table.as_ref().unwrap_or(&figure.chart.table()).rows.is_empty(),
            Self::Section(Section { blocks, .. }) | Self::Detail(blocks) => blocks.iter().all(Self::is_empty),
            Self::Stats(_) | Self::Scale(..) | Self::Code(_) | Self::Command(_) => false,
        }
    }
}
