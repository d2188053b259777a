//! The tables of a run's summary.

use crate::engine::CustomMetric;
use crate::report::document::{Span, Table, Text, row, text};
use crate::report::number::{chance_with_interval, percent, percent_to};
use crate::scenario::{FightMetric, Measure, Ship, ShipMetric};
use crate::stats::Results;

const SURVIVAL_COLUMNS: u16 = 8;

pub fn label(ship: &Ship) -> String {
    if ship.count == 1 { ship.name.to_string() } else { format!("{} ×{}", ship.name, ship.count) }
}

pub fn ships(results: &Results) -> Table {
    let encounter = results.encounter();
    let value = |entry, metric| results.value(Measure::Ship(entry, metric));
    let occurs = |&metric: &ShipMetric| (0..encounter.ships.len()).any(|entry| value(entry, metric) > 0.0);
    let fates = [ShipMetric::Escaped, ShipMetric::Destroyed, ShipMetric::Wrecked, ShipMetric::Disabled];
    let chances: Vec<ShipMetric> = [ShipMetric::Survived].into_iter().chain(fates.into_iter().filter(occurs)).collect();
    let crew_strain = occurs(&ShipMetric::CrewStrain);

    let mut header = vec!["ship".to_owned(), "side".to_owned()];
    header.extend(chances.iter().map(ToString::to_string));
    header.extend(
        ["hull trauma", "system strain"].into_iter().chain(crew_strain.then_some("crew strain")).map(String::from),
    );
    let row = |entry: usize| {
        let ship = &encounter.ships[entry];
        let track = |metric, threshold| format!("{:.1} of {threshold}", value(entry, metric));
        let mut row = vec![label(ship), encounter.sides[ship.side].name.to_string()];
        row.extend(chances.iter().map(|&metric| percent(value(entry, metric))));
        row.push(track(ShipMetric::HullTrauma, ship.class.hull_trauma_threshold));
        row.push(track(ShipMetric::SystemStrain, ship.class.system_strain_threshold));
        let pilot = &ship.pilot().character;
        let strain = if pilot.is_minion() || ship.pilot().is_absent {
            "-".to_owned()
        } else {
            track(ShipMetric::CrewStrain, pilot.strain_threshold)
        };
        row.extend(crew_strain.then_some(strain));
        row
    };
    let rows = encounter.listed_ships().into_iter().map(row);
    Table::new(header, 2, rows)
}

pub fn metrics(results: &Results) -> Table {
    let metrics: Vec<_> = results.encounter().metrics.iter().take_while(|metric| metric.is_users()).collect();
    let row = |(index, metric): (usize, &CustomMetric)| {
        let value = match results.estimate(metric.measure(index)) {
            Some(chance) if metric.is_condition => chance_with_interval(chance),
            Some(mean) => {
                Text::estimate([mean.value(), mean.interval().0, mean.interval().1].map(|it| format!("{it:.2}")), "")
            }
            None => "no fight has it".into(),
        };
        row![&metric.name, value]
    };
    let heading = if metrics.iter().all(|metric| metric.is_condition) { "chance" } else { "value" };
    Table::new(["metric", heading], 1, metrics.into_iter().enumerate().map(row))
}

/// At `most` so many rounds, the last being the one by which nearly every fight has ended.
pub fn charted_rounds(results: &Results, most: u16) -> Vec<u16> {
    let counts = results.distribution(Measure::Fight(FightMetric::Rounds)).map_or(&[][..], |bins| bins.counts);
    let ended_by = |share: f64| {
        let mut ended = 0;
        let round = counts.iter().position(|count| {
            ended += count;
            ended as f64 >= share * results.trials() as f64
        });
        round.unwrap_or(1) as u16
    };
    let last = ended_by(0.995);
    // A few fights that drag on must not crowd out the rounds in which the rest are decided.
    let bulk = ended_by(0.95).max(most - 1).min(last.saturating_sub(1));
    let columns = u32::from(bulk.min(most - 1));
    (1..=columns).map(|column| (column * u32::from(bulk)).div_ceil(columns) as u16).chain([last]).collect()
}

pub fn survival(results: &Results) -> Table {
    let (encounter, rounds) = (results.encounter(), charted_rounds(results, SURVIVAL_COLUMNS));
    let row = |entry: usize| {
        let states = results.by_round(entry).into_iter().filter(|state| rounds.contains(&state.round));
        let cells = states.map(|state| {
            let column = Span::Column(state.survived);
            text!("{}{} {}", column.clone(), column, format!("{:>4}", percent_to(state.survived, 0)))
        });
        [label(&encounter.ships[entry]).into()].into_iter().chain(cells).collect()
    };
    let header = ["after round".to_owned()].into_iter().chain(rounds.iter().map(u16::to_string));
    Table::new(header, 1, encounter.listed_ships().into_iter().map(row))
}
