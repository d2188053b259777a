//! Three fights, narrated.

use std::iter::successors;

use maud::{Markup, html};

use super::exemplars::{Exemplars, RARITY};
use super::recipe;
use crate::engine::{Event, Log};
use crate::pilot::Plan;
use crate::report::headline;
use crate::report::number::counted;
use crate::report::story::{Beat, BeatKind, Detail, narrate};
use crate::runner::{no_progress, replay};
use crate::stats::Results;

const MOST_INITIATIVE_ROLLS: usize = 24;
/// Besides initiative. It is about a hundred turns.
const MOST_EVENTS: usize = 4_000;

pub fn section(results: &Results) -> Markup {
    let (encounter, Exemplars { among, typical, lucky, unlucky }) = (results.encounter(), Exemplars::of(results));
    let plan = results.scenario().plan(&no_progress);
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
    let plans = || successors(Some(plan), |plan| plan.next());
    let most = plans().map(Plan::turns_per_round).max().unwrap_or(0) + MOST_EVENTS / plans().count();
    let log = replay(plan, results.scenario().seed(), number, Log::of_at_most(most));
    let logs = successors(Some(&log), |log| log.next.as_deref());
    let (sorties, endings): (Vec<_>, Vec<_>) = plans().zip(logs).map(|(plan, log)| sortie(plan, log)).unzip();
    let ending = endings.last().map_or("", String::as_str);
    html! {
        details.fold {
            summary { b { (name) } " " span { @if plan.next().is_some() { "Sortie " (endings.len()) ": " } (ending) } }
            @for sortie in sorties { (sortie) }
            (recipe::replay(results, number))
        }
    }
}

/// The story of one fight, and its last line.
fn sortie(plan: &Plan<'_>, log: &Log) -> (Markup, String) {
    let is_abridged = log.is_cut_short() || plan.turns_per_round() > MOST_INITIATIVE_ROLLS;
    let mut events = log.events.clone();
    events
        .retain(|event| !matches!(event, Event::Initiative { member, .. } if member.index() >= MOST_INITIATIVE_ROLLS));
    let mut beats = narrate(&plan.setup, &events, Detail::Brief);
    let ending = beats.pop().map(|beat| beat.text).unwrap_or_default();
    let story = html! {
        div.story {
            @for beat in &beats { (line(beat)) }
            @if is_abridged { p.note { "Only the start of so long a fight is told here. The command below tells it all." } }
            h4 { (ending) }
        }
    };
    (story, ending)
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
            BeatKind::Line | BeatKind::Skipped => p.(indent) { code { (beat.text) } },
            BeatKind::Roll => p.(indent).roll { (with_dice(&beat.text)) },
            BeatKind::Detail => p.(indent) { (beat.text) },
        }
    }
}
