//! What each weapon did, and where system strain came from.

use indexmap::IndexMap;

use super::tables::label;
use crate::report::chart::{Axis, Part, Stacks, Tone};
use crate::report::document::{Block, Table, Topic};
use crate::stats::Results;

/// Neither side's own colour is among them.
const TONES: [Tone; 7] = [Tone::Sky, Tone::Amber, Tone::Green, Tone::Wine, Tone::Yellow, Tone::Grey, Tone::Silver];

/// A ship's name, and its named amounts.
type Amounts = (String, Vec<(String, f64)>);

pub fn weapons(results: &Results, entries: &[usize]) -> Vec<Block> {
    let name = |entry: usize| label(&results.encounter().ships[entry]);
    let damage =
        |&entry: &usize| (name(entry), results.weapons(entry).map(|it| (it.name.to_owned(), it.damage)).collect());
    let rows = entries.iter().flat_map(|&entry| {
        results.weapons(entry).filter(|it| it.shots + it.damage > 0.0).map(move |it| {
            let figures = [it.shots, it.hits, it.damage, it.critical_hits].map(two_decimals);
            let ammunition = it.ammunition.map_or("-".to_owned(), two_decimals);
            [name(entry), it.name.to_owned()].into_iter().chain(figures).chain([ammunition]).collect()
        })
    });
    let numbers = Table::new(["ship", "weapon", "shots", "hits", "damage", "Critical Hits", "ammunition"], 2, rows);
    let note = "The mean for one ship in one fight. Damage is after armor, and includes overkill.";
    let note = Block::note((!numbers.rows.is_empty()).then_some(note));
    let chart = shares("Share of damage dealt", entries.iter().map(damage).collect());
    let chart = Block::chart(Topic::Weapons, "Damage by weapon", "Which weapons each ship did its damage with.", chart);
    vec![Block::Table(numbers), note, chart]
}

pub fn strain(results: &Results, entries: &[usize]) -> Vec<Block> {
    let words =
        |source: &str| source.replace("punch_it", "Punch It").replace("critical_hit", "Critical Hit").replace('_', " ");
    let of_ship = |&entry: &usize| -> Amounts {
        let sources = results.strain_sources(entry).map(|(source, points)| (words(source), points));
        (label(&results.encounter().ships[entry]), sources.filter(|&(_, points)| points != 0.0).collect())
    };
    let ships: Vec<_> = entries.iter().map(of_ship).collect();
    let rows = ships.iter().flat_map(|(ship, sources)| {
        sources.iter().map(move |(source, points)| vec![ship.clone(), source.clone(), two_decimals(*points)])
    });
    let numbers = Table::new(["ship", "source", "system strain"], 2, rows);
    let note = "The share of all that each ship took. The table has the mean points for one ship, and its repairs.";
    let chart = shares("Share of system strain taken", ships);
    vec![Block::chart(Topic::StrainSources, "Where system strain came from", note, chart), Block::Table(numbers)]
}

fn two_decimals(mean: f64) -> String {
    match mean.abs() {
        size if size > 0.0 && size < 0.005 => "almost 0".to_owned(),
        _ => format!("{mean:.2}"),
    }
}

/// A bar for each ship that has an amount above 0. If there are too few tones, the smallest parts share the last.
fn shares(axis: &str, mut ships: Vec<Amounts>) -> Stacks {
    let mut weights: IndexMap<String, f64> = IndexMap::new();
    for (_, amounts) in &mut ships {
        amounts.retain(|&(_, amount)| amount > 0.0);
        let whole: f64 = amounts.iter().map(|(_, amount)| amount).sum();
        for (name, amount) in amounts {
            *amount /= whole;
            *weights.entry(name.clone()).or_default() += *amount;
        }
    }
    ships.retain(|(_, amounts)| !amounts.is_empty());
    weights.sort_by(|_, one, _, other| other.total_cmp(one));
    let last = TONES.len() - 1;
    let name = |(index, name): (usize, &String)| {
        if index == last && weights.len() > TONES.len() { "the rest".to_owned() } else { name.clone() }
    };
    let parts: Vec<_> =
        weights.keys().enumerate().map(name).zip(TONES).map(|(name, tone)| Part { name, tone }).collect();
    let bar = |(ship, amounts): Amounts| {
        let mut shares = vec![0.0; parts.len()];
        amounts.iter().for_each(|(name, share)| shares[weights.get_index_of(name).unwrap_or(last).min(last)] += share);
        (ship, shares)
    };
    let bars = ships.into_iter().map(bar).collect();
    Stacks { axis: Axis::chance(axis), noun: "Ship", parts, bars }
}
