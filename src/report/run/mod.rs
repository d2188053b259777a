//! What `run` and `merge` say: the answer first, then the ships, then what was assumed.

pub mod assumptions;
pub mod batch;
mod breakdown;
mod charts;
pub mod headline;
mod mission;
mod sorties;
mod stat_blocks;
mod stories;
mod tables;
mod tactics;

use strum::VariantArray;

use super::document::{Block, Document};
use super::{gate, recipe};
use crate::checks::Judged;
use crate::checks::gate::Suite;
use crate::runner::Exemplars;
use crate::scenario::Encounter;
use charts::{Charts, Track};
use headline::Difficulty;

/// Past this many ship entries, a page details only the first of each side.
const MOST_ENTRIES: usize = 32;

/// `suites` are the checks of the scenario, and of any variants that were run with it.
pub fn document(judged: &Judged, suites: &[Suite], exemplars: Option<&Exemplars<'_>>) -> Document {
    let (results, encounter) = (&judged.results, judged.results.encounter());
    let entries = &detailed_entries(encounter);
    let charts = Charts { results, entries };
    let words = Difficulty::VARIANTS.iter().map(ToString::to_string).collect();
    let cut = (entries.len() < encounter.ships.len()).then(|| {
        let (shown, all) = (entries.len(), encounter.ships.len());
        format!("The rest of this page shows {shown} ships of these {all}. The CSV files have them all.")
    });
    let tracks = [Track::HULL_TRAUMA, Track::SYSTEM_STRAIN];
    let damage = tracks.iter().flat_map(|track| [charts.by_round(track), charts.at_the_end(track)]);
    let checks = suites.iter().map(|suite| {
        gate::checks(
            &if suite.id == judged.id() { "Checks".to_owned() } else { format!("Checks of {}", suite.id) },
            suite,
        )
    });

    let mut blocks = vec![
        Block::Scale(words, Difficulty::of_run(results).map(|word| word as usize)),
        Block::Paragraph(headline::length(results).into()),
        charts.outcomes(),
        Block::Detail(vec![gate::warnings(judged.warnings.iter())]),
    ];
    blocks.extend(checks);
    blocks.extend([
        Block::section("Each sortie", sorties::blocks(results)),
        Block::section(
            "Each ship, at the end",
            [Block::Table(tables::ships(results)), Block::Detail(vec![Block::note(cut)]), charts.fates()],
        ),
        Block::section("Your metrics", [Block::Table(tables::metrics(results))]),
        Block::section("Survival by round", [Block::Table(tables::survival(results))]),
        charts.survival(),
        Block::section("How long it lasts", [charts.rounds_survived(), charts.first_loss(), charts.length()]),
        Block::Detail(vec![
            Block::section("Damage", damage.chain(breakdown::strain(results, entries))),
            Block::section("Weapons", breakdown::weapons(results, entries)),
            tactics::section(results, entries),
            Block::section(
                "Three fights, roll by roll",
                exemplars.into_iter().flat_map(|it| stories::blocks(results, it)),
            ),
            stat_blocks::section(encounter, entries),
        ]),
        Block::section("Assumed", [Block::Outline(assumptions::outline(encounter))]),
        Block::Paragraph(headline::better_play(encounter).into()),
        Block::Detail(vec![recipe::of_run(results)]),
    ]);
    Document {
        title: headline::title(results).to_owned(),
        basis: headline::sample(results),
        answer: headline::answer(results),
        blocks,
    }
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
