//! A fight's events as a story, and that story for the terminal.

pub mod data;
mod narrator;
mod phrases;

use anstyle::Style;

pub use self::narrator::narrate;
use super::render::terminal::{ACCENT, BOLD, DIM, HEADING, paint};
use crate::engine::Event;
use crate::report::document::Text;
use crate::text::tame;

/// How much of the policies' workings a story shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// What was done, without conditions or positions.
    Brief,
    /// Also the skipped lines of the script, and the purchases that there were symbols for.
    Usual,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BeatKind {
    /// Initiative, or a round.
    Heading,
    Turn,
    /// A policy line that was carried out.
    Line,
    Skipped,
    Roll,
    Detail,
    Ending,
}

/// One line of the story.
#[derive(Clone, Debug, PartialEq)]
pub struct Beat {
    pub depth: usize,
    pub kind: BeatKind,
    pub text: Text,
    /// Those that it tells of. There are several only for changes to one unit.
    pub events: Vec<Event>,
}

pub fn render(beats: &[Beat]) -> String {
    let line = |beat: &Beat| {
        let (gap, style) = match beat.kind {
            BeatKind::Heading | BeatKind::Ending => ("\n", HEADING),
            BeatKind::Turn => ("", BOLD),
            BeatKind::Skipped => ("", DIM),
            BeatKind::Roll => ("", ACCENT),
            BeatKind::Line | BeatKind::Detail => ("", Style::new()),
        };
        format!("{gap}{}{}\n", "  ".repeat(beat.depth), paint(style, tame(&beat.text.to_string())))
    };
    beats.iter().map(line).collect()
}

#[cfg(test)]
mod tests;
