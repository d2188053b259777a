//! Three fights, narrated.

use std::iter::successors;

use super::headline::party;
use crate::engine::{Event, Log};
use crate::pilot::Plan;
use crate::report::document::{Block, Span, Style, Text, text};
use crate::report::number::counted;
use crate::report::recipe;
use crate::report::story::{Beat, BeatKind, Detail, narrate};
use crate::runner::Exemplars;
use crate::stats::Results;

const MOST_INITIATIVE_ROLLS: usize = 24;

pub fn blocks(results: &Results, Exemplars { plan, among, fights }: &Exemplars<'_>) -> Vec<Block> {
    let note = format!(
        "From the first {}. For {}, about one in {rarity} goes better than the lucky one, and one in {rarity} worse than \
         the unlucky.",
        counted(*among, "fight"),
        results.encounter().sides[party(results.encounter())].name,
        rarity = Exemplars::RARITY,
    );
    let story = |(name, (number, log)): (&str, &(u64, Log))| {
        let flown = successors(Some(plan), |plan| plan.next()).zip(successors(Some(log), |log| log.next.as_deref()));
        let (sorties, endings): (Vec<_>, Vec<_>) = flown.map(|(plan, log)| sortie(plan, log)).unzip();
        let last = plan.next().map_or(String::new(), |_| format!("Sortie {}: ", endings.len()));
        let heading = text!("{} {}", name, Text::aside(last + endings.last().map_or("", String::as_str)));
        Block::styled(Style::Folded, heading, sorties.into_iter().flatten().chain([recipe::replay(results, *number)]))
    };
    let stories = ["A typical fight", "A lucky fight", "An unlucky fight"].into_iter().zip(fights).map(story);
    [Block::note(note)].into_iter().chain(stories).collect()
}

/// The story of one fight, and its last line.
fn sortie(plan: &Plan<'_>, log: &Log) -> ([Block; 3], String) {
    let is_abridged = log.is_cut_short() || plan.turns_per_round() > MOST_INITIATIVE_ROLLS;
    let mut events = log.events.clone();
    events
        .retain(|event| !matches!(event, Event::Initiative { member, .. } if member.index() >= MOST_INITIATIVE_ROLLS));
    let mut beats = narrate(&plan.setup, &events, Detail::Brief);
    let ending = beats.pop().map(|beat| beat.text.to_string()).unwrap_or_default();
    let line = |Beat { depth, kind, text, .. }| match kind {
        BeatKind::Heading | BeatKind::Ending | BeatKind::Turn => (depth, Text::strong(text)),
        BeatKind::Line | BeatKind::Skipped => (depth, Span::Source(text.to_string()).into()),
        BeatKind::Roll | BeatKind::Detail => (depth, text),
    };
    let note = is_abridged.then_some("Only the start of so long a fight is told here. The command below tells it all.");
    let story = Block::Outline(beats.into_iter().map(line).collect());
    ([story, Block::note(note), Block::Paragraph(Text::strong(&ending))], ending)
}
