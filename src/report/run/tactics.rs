//! What each policy line did.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::tables::label;
use crate::engine::Skip;
use crate::policy::List;
use crate::report::document::{Block, Span, Style, Table, Text, row, text};
use crate::report::number::{counted, percent_to};
use crate::scenario::Ship;
use crate::stats::{Results, TACTICS_FIGHTS, TacticRow};

/// The most crew members of one ship that are shown.
const MOST_CREW: usize = 6;

/// How often each line, by its list, its number and its text, ran or was skipped.
type Outcomes<'r> = BTreeMap<(List, usize, &'r str), BTreeMap<Option<Skip>, u64>>;

/// Crew members who follow one policy, such as the gunners of a battery.
#[derive(Default)]
struct Followers<'r> {
    names: Vec<&'r str>,
    lines: Outcomes<'r>,
}

pub fn section(results: &Results, entries: &[usize]) -> Block {
    let (encounter, rows, fights) = (results.encounter(), results.tactics(), results.trials().min(TACTICS_FIGHTS));
    let of_ship = |&entry: &usize| {
        let ship = &encounter.ships[entry];
        let groups = followers(ship, rows.iter().filter(|row| row.line.entry == entry));
        let shown = groups.iter().take(MOST_CREW).map(|((policy, _), group)| {
            let who = if let [name] = group.names[..] {
                name.to_owned()
            } else {
                counted(group.names.len() as u64, "crew member")
            };
            Block::section(format!("{who}: {policy}"), tables(&group.lines, fights))
        });
        let rest = Block::note((groups.len() > MOST_CREW).then_some("The rest of the crew are in tactics.csv."));
        let heading = text!("{} {}", label(ship), Text::aside(format!("policy {}", ship.pilot().policy.name)));
        Block::styled(if entry == entries[0] { Style::Unfolded } else { Style::Folded }, heading, shown.chain([rest]))
    };
    let note = format!(
        "Over the first {}. Beside each line is the commonest reason for skipping it.",
        counted(fights, "fight")
    );
    Block::section("What each policy line did", [Block::note(note)].into_iter().chain(entries.iter().map(of_ship)))
}

/// By the policy's name and its lines, since a crew member goes without those that need a talent it lacks.
fn followers<'r>(
    ship: &'r Ship,
    rows: impl Iterator<Item = &'r TacticRow<'r>>,
) -> IndexMap<(&'r str, Vec<&'r str>), Followers<'r>> {
    let rows: Vec<_> = rows.collect();
    let mut groups: IndexMap<_, Followers<'_>> = IndexMap::new();
    for rows in rows.chunk_by(|one, next| one.line.crew == next.line.crew) {
        let crew = &ship.crew[rows[0].line.crew];
        let group = groups.entry((crew.policy.name.as_str(), rows.iter().map(|row| row.text).collect())).or_default();
        group.names.push(crew.name.as_str());
        for row in rows {
            let outcomes = group.lines.entry((row.line.list, row.line.line, row.text)).or_default();
            row.outcomes.iter().for_each(|&(skip, times)| *outcomes.entry(skip).or_default() += times);
        }
    }
    groups
}

/// One for each of the policy's lists.
fn tables(lines: &Outcomes<'_>, fights: u64) -> Vec<Block> {
    let mut lists: BTreeMap<List, Vec<Vec<Text>>> = BTreeMap::new();
    for (&(list, _, text), outcomes) in lines {
        let (ran, read) = (outcomes.get(&None).copied().unwrap_or(0), outcomes.values().sum::<u64>());
        let share = ran as f64 / read.max(1) as f64;
        let reason = match outcomes.iter().filter_map(|(&skip, &times)| Some((times, skip?))).max() {
            Some((_, skip)) => (share < 0.995).then(|| Text::aside(skip)),
            None => (read == 0).then(|| Text::aside("never reached")),
        };
        let line = text!("{} {}", Span::Source(text.to_owned()), reason);
        let uses = format!("{:.2}", ran as f64 / fights as f64);
        lists.entry(list).or_default().push(row![line, uses, percent_to(share, 0), Span::Bar { share, width: 10 }]);
    }
    let table =
        |(list, rows): (List, _)| Table::new([&list.to_string(), "uses per fight", "used when read", ""], 1, rows);
    lists.into_iter().map(table).map(Block::Table).collect()
}
