//! A fight's events as a story, and that story for the terminal.

mod data;
mod narrator;
mod phrases;
mod replayed;

use anstyle::Style;

pub use self::narrator::narrate;
pub use self::replayed::Replayed;
use super::terminal::{ACCENT, BOLD, DIM, HEADING, paint, tame};
use crate::engine::Event;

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
    pub text: String,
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
        format!("{gap}{}{}\n", "  ".repeat(beat.depth), paint(style, tame(&beat.text)))
    };
    beats.iter().map(line).collect()
}

#[cfg(test)]
mod tests;
