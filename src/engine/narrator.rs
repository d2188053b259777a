//! Tells a fight in words. Events give the frame; the rest is read from how the board changes between them, so
//! that no rule can act unseen.

use super::board::{MemberId, UnitId};
use super::phrases::{Sighting, band, changes, effect_begins, effect_name, member_name, unit_name};
use super::{Board, Event, LineRef, Observer, Skip, Verdict};
use crate::policy::List;
use crate::rules::{Quality, Skill};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BeatKind {
    /// Initiative, or a round.
    Heading,
    Turn,
    /// A policy line that was carried out.
    Line,
    Skipped(List, Skip),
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

#[derive(Default)]
pub struct Narrator {
    beats: Vec<Beat>,
    /// The depth of what is told outside any line.
    depth: usize,
    /// The beats of the lines being read, outermost first.
    reading: Vec<usize>,
    seen: Option<Sighting>,
    rolling_initiative: Option<MemberId>,
}

impl Narrator {
    pub fn into_beats(self) -> Vec<Beat> {
        self.beats
    }

    fn say(&mut self, kind: BeatKind, text: String) {
        self.beats.push(Beat { depth: self.depth + self.reading.len(), kind, text });
    }

    fn detail(&mut self, board: &Board<'_>, unit: UnitId, what: &str) {
        self.say(BeatKind::Detail, format!("{} {what}", unit_name(board, unit)));
    }

    fn open(&mut self, depth: usize, kind: BeatKind, text: String) {
        self.depth = depth;
        self.say(kind, text);
        self.depth = depth + 1;
    }

    fn catch_up(&mut self, board: &Board<'_>) {
        for change in changes(&mut self.seen, board) {
            self.say(BeatKind::Detail, change);
        }
    }

    fn close_line(&mut self, line: LineRef, again: bool, outcome: Result<(), Skip>) {
        let Some(index) = self.reading.pop() else { return };
        match outcome {
            Ok(()) => {}
            Err(_) if again => self.beats.truncate(index),
            Err(reason) => {
                self.beats[index].kind = BeatKind::Skipped(line.list, reason);
                self.beats[index].text += &format!("  (skipped: {reason})");
            }
        }
    }
}

fn line_text(board: &Board<'_>, line: LineRef) -> String {
    let ship = &board.encounter().ships[line.entry];
    let text = &board.encounter().lines(&ship.crew[line.crew], line.list)[line.line].text;
    match line.list {
        List::Script => text.to_owned(),
        List::Spend | List::Threat => format!("{}: {text}", line.list),
        List::React => format!("{} reacts: {text}", ship.name),
    }
}

impl Observer for Narrator {
    const LISTENS: bool = true;

    fn hear(&mut self, board: &Board<'_>, event: Event) {
        if matches!(event, Event::FightBegins) {
            self.seen = None;
        }
        self.catch_up(board);
        match event {
            Event::FightBegins => self.open(0, BeatKind::Heading, "Initiative".to_owned()),
            Event::RollsInitiative(member) => self.rolling_initiative = Some(member),
            Event::RoundBegins => self.open(0, BeatKind::Heading, format!("Round {}", board.round)),
            Event::RoundEnds => self.depth = 1,
            Event::TurnBegins(member) => self.open(1, BeatKind::Turn, member_name(board, member)),
            Event::Targets { unit, target } => {
                let band = band(board.distance(unit, target));
                self.say(BeatKind::Detail, format!("targets {}, at {band} range", unit_name(board, target)));
            }
            Event::Reads(line) => {
                self.say(BeatKind::Line, line_text(board, line));
                self.reading.push(self.beats.len() - 1);
            }
            Event::Read { line, again, outcome } => self.close_line(line, again, outcome),
            Event::Fires { unit, mount, target, zone } => {
                let weapon = board[unit].ship().weapon(mount.into());
                let kind = if weapon.has(Quality::Ion) && !weapon.name.is("ion") { " (ion)" } else { "" };
                self.say(
                    BeatKind::Detail,
                    format!("{}{kind} at {}'s {zone} zone", weapon.name, unit_name(board, target)),
                );
            }
            Event::Rolls { skill, check, roll } => {
                let who = self.rolling_initiative.take().map(|member| format!("{}, ", member_name(board, member)));
                let skill = skill.map_or("Guided".to_owned(), Skill::title);
                self.say(BeatKind::Roll, format!("{}{skill} {}: {roll}", who.unwrap_or_default(), check.pool()));
            }
            Event::Hits { target, damage: 0, .. } => self.detail(board, target, "is hit, but takes no damage"),
            Event::Hits { target, damage, ion } => {
                self.detail(
                    board,
                    target,
                    &format!("is hit for {damage} {}", if ion { "system strain" } else { "hull trauma" }),
                );
            }
            Event::Critical { unit, result: None } => {
                self.detail(board, unit, "suffers a Critical Hit, which costs it a ship")
            }
            Event::Critical { unit, result: Some((roll, hit)) } => {
                self.detail(board, unit, &format!("suffers a Critical Hit: {roll}, {hit}"));
            }
            Event::Collides(unit, collision) => self.detail(board, unit, &format!("has a {collision} collision")),
            Event::Marked(unit, mark) => self.say(BeatKind::Detail, effect_begins(board, unit, mark)),
            Event::Unmarked(unit, mark) => {
                self.say(
                    BeatKind::Detail,
                    format!("{}: {} ends", unit_name(board, unit), effect_name(board, unit, mark)),
                );
            }
            Event::Note(unit, what) => self.detail(board, unit, what),
        }
    }

    fn fight_ends(&mut self, board: &Board<'_>, verdict: Verdict) {
        self.depth = 1;
        self.catch_up(board);
        let round = board.round;
        let ending = match verdict {
            Verdict::Won(side) => {
                format!("The fight ends in round {round}: a win for {}.", board.encounter().sides[side].name)
            }
            Verdict::Draw => format!("The fight ends in round {round}: a draw."),
            Verdict::Timeout => format!("The fight is undecided after round {round}: a timeout."),
        };
        self.open(0, BeatKind::Ending, ending);
    }
}
