//! Three fights, narrated.

use maud::{Markup, html};

use super::exemplars::{Exemplars, RARITY};
use super::recipe;
use crate::engine::{Beat, BeatKind, Board, Event, Narrator, Observer, Plan, Verdict};
use crate::report::headline;
use crate::report::number::counted;
use crate::report::story::Skips;
use crate::runner::fight_block;
use crate::stats::Results;

const MOST_INITIATIVE_ROLLS: usize = 24;
const MOST_TURNS: usize = 100;
/// Turns told, times the turns in a round.
const MOST_WORK: usize = 3_000;
/// A turn can be long too: a blast, say, that catches a whole fleet.
const MOST_BEATS: usize = 1_500;

/// Tells only the start of a long fight, and its ending. Narration takes time for every ship at every step.
#[derive(Default)]
struct Abridger {
    narrator: Narrator,
    most_turns: usize,
    rolls: usize,
    turns: usize,
    has_begun: bool,
    ending: Option<Beat>,
}

impl Observer for Abridger {
    const LISTENS: bool = true;

    fn hear(&mut self, board: &Board<'_>, event: Event) {
        match event {
            Event::RollsInitiative(_) => self.rolls += 1,
            Event::RoundBegins => self.has_begun = true,
            Event::TurnBegins(_) => self.turns += 1,
            _ => {}
        }
        if self.turns <= self.most_turns && (self.has_begun || self.rolls <= MOST_INITIATIVE_ROLLS) {
            self.narrator.hear(board, event);
        }
    }

    fn fight_ends(&mut self, board: &Board<'_>, verdict: Verdict) {
        let mut narrator = Narrator::default();
        narrator.fight_ends(board, verdict);
        self.ending = narrator.into_beats().pop();
        if self.turns <= self.most_turns {
            self.narrator.fight_ends(board, verdict);
        }
    }
}

pub fn section(results: &Results) -> Markup {
    let (encounter, Exemplars { among, typical, lucky, unlucky }) = (results.encounter(), Exemplars::of(results));
    let plan = Plan::new(encounter);
    html! {
        section #fights {
            h2 { "Three fights, roll by roll" }
            p.note {
                "From the first " (counted(among, "fight")) ". For " (encounter.sides[headline::party(encounter)].name)
                ", about one in " (RARITY) " goes better than the lucky one, and one in " (RARITY) " worse than the "
                "unlucky."
            }
            @for (name, number) in [("A typical fight", typical), ("A lucky fight", lucky), ("An unlucky fight", unlucky)] {
                (story(results, &plan, name, number))
            }
        }
    }
}

fn story(results: &Results, plan: &Plan<'_>, name: &str, number: u64) -> Markup {
    let most_turns = (MOST_WORK / plan.turns_per_round().max(1)).clamp(5, MOST_TURNS);
    let mut teller = Abridger { most_turns, ..Abridger::default() };
    fight_block(plan, results.scenario().seed(), number..number + 1, &mut teller);
    let mut beats = teller.narrator.into_beats();
    beats.retain(|beat| Skips::None.shows(beat) && beat.kind != BeatKind::Ending);
    let is_abridged = teller.rolls > MOST_INITIATIVE_ROLLS || teller.turns > most_turns || beats.len() > MOST_BEATS;
    let ending = teller.ending.map(|beat| beat.text).unwrap_or_default();
    html! {
        details.fold {
            summary { b { (name) } " " span { (ending) } }
            div.story {
                @for beat in beats.iter().take(MOST_BEATS) { (line(beat)) }
                @if is_abridged { p.note { "Only the start of so long a fight is told here. The command below tells it all." } }
                h4 { (ending) }
            }
            (recipe::replay(results, number))
        }
    }
}

/// `Gunnery yygpp: 2 successes`, with each die in its colour.
fn with_dice(roll: &str) -> Markup {
    let parts = roll.rsplit_once(": ").and_then(|(check, result)| Some((check.rsplit_once(' ')?, result)));
    html! {
        @match parts {
            Some(((skill, pool), result)) => { (skill) " " @for die in pool.chars() { i.(die) { (die) } } ": " (result) }
            None => (roll),
        }
    }
}

fn line(beat: &Beat) -> Markup {
    let indent = format!("in{}", beat.depth.min(5));
    html! {
        @match beat.kind {
            BeatKind::Heading | BeatKind::Ending => h4 { (beat.text) },
            BeatKind::Turn => p.(indent) { b { (beat.text) } },
            BeatKind::Line | BeatKind::Skipped(..) => p.(indent) { code { (beat.text) } },
            BeatKind::Roll => p.(indent).roll { (with_dice(&beat.text)) },
            BeatKind::Detail => p.(indent) { (beat.text) },
        }
    }
}
