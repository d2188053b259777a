//! The page of a run.

use maud::{Markup, html};
use strum::VariantArray;

use super::page::{Page, Report};
use super::run_charts::{Charts, Track};
use super::table::table;
use super::{breakdown, checks, recipe, stat_blocks, stories, tactics};
use crate::checks::Judged;
use crate::report::headline::{self, Difficulty};
use crate::report::number::counted;
use crate::report::{assumptions, sorties, summary};
use crate::scenario::Encounter;
use crate::stats::Results;

/// Past this many ship entries, a page details only the first of each side.
const MOST_ENTRIES: usize = 32;

pub fn run(judged: &Judged) -> Report {
    let results = &judged.results;
    let encounter = results.encounter();
    let mut page = Page::new("run", headline::title(results), headline::sample(results));
    let entries = detailed_entries(encounter);
    let charts = Charts { results, entries: &entries };
    let body = html! {
        (checks::warnings(judged.warnings.iter()))
        @if let Some(each) = sorties::table(results) {
            section #sorties {
                h2 { "Each sortie" }
                p { (sorties::answer(results).unwrap_or_default()) }
                (table(&each))
                p.note { "The figures on this page are of the whole run. The tactics and the stat blocks are those of the first sortie." }
            }
        }
        (difficulty(results))
        (charts.outcomes(&mut page))
        (checks::of_scenario(judged))
        @if let Some(metrics) = summary::metric_table(results) {
            section #metrics { h2 { "Your metrics" } (table(&metrics)) }
        }
        section #ships {
            h2 { "Each ship, at the end" }
            (table(&summary::ship_table(results)))
            @if entries.len() < encounter.ships.len() {
                p.note {
                    "The rest of this page shows " (counted(entries.len() as u64, "ship")) " of these "
                    (encounter.ships.len()) ". The CSV files have them all."
                }
            }
            (charts.fates(&mut page))
        }
        section {
            h2 { "How the fight goes" }
            (charts.survival(&mut page))
            (charts.rounds_survived(&mut page))
            (charts.first_loss(&mut page))
            (charts.length(&mut page))
        }
        section {
            h2 { "Damage" }
            @for track in [Track::HULL_TRAUMA, Track::SYSTEM_STRAIN] {
                (charts.by_round(&track, &mut page))
                (charts.at_the_end(&track, &mut page))
            }
            (breakdown::strain(results, &entries, &mut page))
        }
        (breakdown::weapons(results, &entries, &mut page))
        (tactics::section(results, &entries))
        (stories::section(results))
        (stat_blocks::section(encounter, &entries))
        (rulings(encounter))
        (recipe::of_run(results))
    };
    page.finish(&headline::answer(results), body)
}

/// The party's first, and within a side in the file's order.
fn detailed_entries(encounter: &Encounter) -> Vec<usize> {
    let mut entries = encounter.listed_ships();
    let place_in_side = |&entry: &usize| {
        let ship = &encounter.ships[entry];
        encounter.ships.iter().filter(|other| other.side == ship.side && other.listed < ship.listed).count()
    };
    entries.sort_by_key(place_in_side);
    entries.truncate(MOST_ENTRIES);
    let party = headline::party(encounter);
    entries.sort_by_key(|&entry| (encounter.ships[entry].side != party, encounter.ships[entry].listed));
    entries
}

fn difficulty(results: &Results) -> Markup {
    let rated = Difficulty::of_run(results);
    html! {
        ol.scale aria-label="Difficulty" {
            @for &word in Difficulty::VARIANTS { li aria-current=[(Some(word) == rated).then_some("true")] { (word) } }
        }
    }
}

pub fn rulings(encounter: &Encounter) -> Markup {
    let lists =
        [("Rulings", assumptions::rulings(encounter)), ("House rules", assumptions::house_rules(&encounter.switches))];
    html! {
        section #rulings {
            h2 { "What was assumed" }
            @for sentence in assumptions::setting(encounter) { p { (sentence) } }
            @for (heading, rules) in lists.iter().filter(|(_, rules)| !rules.is_empty()) {
                h3 { (heading) }
                ul.rules { @for rule in rules { li { (rule) } } }
            }
            @for (opening, facts) in sorties::assumed(encounter) {
                p { (opening) }
                ul.rules { @for fact in facts { li { (fact) } } }
            }
        }
    }
}
