//! What each policy line did.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use maud::{Markup, html};

use super::run_charts::tone;
use crate::engine::Skip;
use crate::policy::List;
use crate::report::number::{counted, percent_to};
use crate::report::summary;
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

pub fn section(results: &Results, entries: &[usize]) -> Markup {
    let (encounter, rows, fights) = (results.encounter(), results.tactics(), results.trials().min(TACTICS_FIGHTS));
    html! {
        section #tactics {
            h2 { "What each policy line did" }
            p.note { "Over the first " (counted(fights, "fight")) ". Beside each line is the commonest reason for skipping it." }
            @for &entry in entries {
                @let ship = &encounter.ships[entry];
                @let groups = followers(ship, rows.iter().filter(|row| row.line.entry == entry));
                details.fold.(tone(encounter, ship.side)) open[entry == entries[0]] {
                    summary { b { (summary::label(ship)) } " " span { "policy " (ship.pilot().policy.name) } }
                    @for ((policy, _), group) in groups.iter().take(MOST_CREW) {
                        h3 {
                            @match &group.names[..] { [name] => (name), names => (counted(names.len() as u64, "crew member")) }
                            ": " (policy)
                        }
                        (lines(&group.lines, fights))
                    }
                    @if groups.len() > MOST_CREW { p.note { "The rest of the crew are in tactics.csv." } }
                }
            }
        }
    }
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

fn lines(lines: &Outcomes<'_>, fights: u64) -> Markup {
    html! {
        table.tactics {
            @for (&(list, number, text), outcomes) in lines {
                @let (ran, read) = (outcomes.get(&None).copied().unwrap_or(0), outcomes.values().sum::<u64>());
                @let share = ran as f64 / read.max(1) as f64;
                @let reason = outcomes.iter().filter_map(|(&skip, &times)| Some((times, skip?))).max();
                @if number == 0 { tr { th { (list) } th.figure { "uses per fight" } th.figure { "used when read" } } }
                tr.idle[ran == 0] {
                    td {
                        code { (text) } " "
                        @match reason {
                            Some((_, skip)) if share < 0.995 => small { (skip) },
                            None if read == 0 => small { "never reached" },
                            _ => {}
                        }
                    }
                    td.figure { (format!("{:.2}", ran as f64 / fights as f64)) }
                    td.figure { (percent_to(share, 0)) span.meter { i style=(format!("width:{:.0}%", 100.0 * share)) {} } }
                }
            }
        }
    }
}
