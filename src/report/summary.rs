//! The terminal summary of a run: the answer first, then the ships, then what was assumed.

use super::number::{chance_with_interval, percent, percent_to};
use super::table::Table;
use super::terminal::{BOLD, DIM, HEADING, column, paint, sentence, table, tame, wrapped};
use super::{assumptions, headline, sorties};
use crate::engine::CustomMetric;
use crate::scenario::{FightMetric, Measure, Ship, ShipMetric};
use crate::stats::Results;

const CHART_COLUMNS: u16 = 8;

pub fn render(results: &Results) -> String {
    let title = format!("{}  {}\n", paint(BOLD, tame(headline::title(results))), paint(DIM, headline::sample(results)));
    let answer =
        format!("{}\n{}\n", paint(BOLD, sentence(&headline::answer(results))), sentence(&headline::length(results)));
    let is_alone = results.encounter().next.is_none();
    let sections = [
        Some(title),
        sorties::answer(results).map(|answer| paint(BOLD, sentence(&answer)) + "\n"),
        is_alone.then(|| answer.clone()),
        sorties::table(results).map(|table| titled("Each sortie", table)),
        (!is_alone).then_some(answer),
        Some(titled("Each ship, at the end", ship_table(results))),
        metric_table(results).map(|metrics| titled("Your metrics", metrics)),
        Some(survival(results)),
        Some(assumed(results)),
        headline::better_play(results.encounter()).map(|advice| sentence(advice) + "\n"),
    ];
    sections.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

pub fn label(ship: &Ship) -> String {
    if ship.count == 1 { ship.name.to_string() } else { format!("{} ×{}", ship.name, ship.count) }
}

fn titled(heading: &str, Table { header, labels, rows }: Table) -> String {
    format!("{}\n{}", paint(HEADING, heading), table(&header, labels, rows))
}

pub fn ship_table(results: &Results) -> Table {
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

pub fn metric_table(results: &Results) -> Option<Table> {
    let metrics: Vec<_> = results.encounter().metrics.iter().take_while(|metric| metric.is_users()).collect();
    let row = |(index, metric): (usize, &CustomMetric)| {
        let value = match results.estimate(metric.measure(index)) {
            Some(chance) if metric.is_condition => chance_with_interval(chance),
            Some(mean) => format!("{:.2} ({:.2} to {:.2})", mean.value(), mean.interval().0, mean.interval().1),
            None => "no fight has it".to_owned(),
        };
        vec![metric.name.to_string(), value]
    };
    let heading = if metrics.iter().all(|metric| metric.is_condition) { "chance" } else { "value" };
    (!metrics.is_empty()).then(|| Table::new(["metric", heading], 1, metrics.iter().copied().enumerate().map(row)))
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

fn survival(results: &Results) -> String {
    let encounter = results.encounter();
    let rounds = charted_rounds(results, CHART_COLUMNS);
    let header: Vec<String> = ["after round".to_owned()].into_iter().chain(rounds.iter().map(u16::to_string)).collect();
    let row = |entry: usize| {
        let states = results.by_round(entry).into_iter().filter(|state| rounds.contains(&state.round));
        let cells = states.map(|state| format!("{0}{0} {1:>4}", column(state.survived), percent_to(state.survived, 0)));
        [label(&encounter.ships[entry])].into_iter().chain(cells).collect()
    };
    format!(
        "{}\n{}",
        paint(HEADING, "Survival by round"),
        table(&header, 1, encounter.listed_ships().into_iter().map(row))
    )
}

fn assumed(results: &Results) -> String {
    let encounter = results.encounter();
    let mut text = paint(HEADING, "Assumed") + "\n";
    for roster in assumptions::rosters(encounter) {
        text += &wrapped(&roster.ships, 2);
        text.extend(roster.crew.iter().map(|member| wrapped(member, 4)));
    }
    text.extend(assumptions::setting(encounter).iter().map(|sentence| wrapped(sentence, 2)));
    let lists =
        [("Rulings", assumptions::rulings(encounter)), ("House rules", assumptions::house_rules(&encounter.switches))];
    for (heading, rules) in lists.into_iter().filter(|(_, rules)| !rules.is_empty()) {
        text += &wrapped(&format!("{heading}: {}.", rules.join("; ")), 2);
    }
    for (opening, facts) in sorties::assumed(encounter) {
        text += &wrapped(&opening, 2);
        text.extend(facts.iter().map(|fact| wrapped(fact, 4)));
    }
    text
}
