//! A narrated fight, for the terminal.

use anstyle::Style;

use super::terminal::{ACCENT, BOLD, DIM, HEADING, paint, tame};
use crate::engine::{Beat, BeatKind, Skip};
use crate::policy::List;

/// How many of the skipped lines a story shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skips {
    None,
    /// Those of the script, and the purchases that there were symbols for.
    Telling,
    All,
}

impl Skips {
    pub fn shows(self, beat: &Beat) -> bool {
        match (self, beat.kind) {
            (Self::None, BeatKind::Skipped(..)) => false,
            (Self::Telling, BeatKind::Skipped(list, reason)) => list == List::Script || reason != Skip::NothingToSpend,
            _ => true,
        }
    }
}

pub fn render(beats: &[Beat], skips: Skips) -> String {
    let line = |beat: &Beat| {
        let (gap, style) = match beat.kind {
            BeatKind::Heading | BeatKind::Ending => ("\n", HEADING),
            BeatKind::Turn => ("", BOLD),
            BeatKind::Skipped(..) => ("", DIM),
            BeatKind::Roll => ("", ACCENT),
            BeatKind::Line | BeatKind::Detail => ("", Style::new()),
        };
        format!("{gap}{}{}\n", "  ".repeat(beat.depth), paint(style, tame(&beat.text)))
    };
    beats.iter().filter(|beat| skips.shows(beat)).map(line).collect()
}
