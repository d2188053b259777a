//! A fight's events as a story, and that story for the terminal.

mod narrator;
mod phrases;

use anstyle::Style;

pub use self::narrator::narrate;
use super::terminal::{ACCENT, BOLD, DIM, HEADING, paint, tame};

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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Beat {
    pub depth: usize,
    pub kind: BeatKind,
    pub text: String,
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
