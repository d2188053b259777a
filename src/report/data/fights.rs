//! The file of `run --fights`: a CSV row for each fight. There may be billions, so rows are written without `format!`.

use super::sheet::Sheet;
use crate::scenario::{Measure, Scenario, ShipMetric};
use crate::stats::Record;

const MILLION: u64 = 1_000_000;

pub struct FightRows {
    pub header: String,
    /// The first cell of every row.
    id: String,
    measures: Vec<Measure>,
}

impl FightRows {
    pub fn new(scenario: &Scenario) -> Self {
        let encounter = scenario.encounter();
        let mut measures = encounter.measures();
        // Over several ships it is a mean of survivors and not of fights, which no column could add up to.
        measures.retain(|&it| {
            !matches!(it, Measure::Ship(_, ShipMetric::HullTraumaIfSurvived)) || it.ships(encounter) == 1
        });
        let names = measures.iter().map(|it| format!("{}.{}", it.subject(encounter), it.metric(encounter)));
        let line = |cells: Vec<String>| Sheet::new(cells, []).to_csv();
        let header = line(["scenario", "fight"].map(String::from).into_iter().chain(names).collect());
        let mut id = line(vec![scenario.id().to_owned()]);
        id.pop();
        Self { header, id, measures }
    }

    pub fn write(&self, number: u64, record: Record<'_, '_>, out: &mut Vec<u8>) {
        out.extend_from_slice(self.id.as_bytes());
        write_cell(number as i64, 1, out);
        record.for_each_fraction(&self.measures, |total, weight| write_cell(total, weight, out));
        out.push(b'\n');
    }
}

/// A comma, and then a whole number as it is, any other with six decimals, or nothing over 0.
#[inline(always)]
fn write_cell(total: i64, weight: u64, out: &mut Vec<u8>) {
    match (total, weight) {
        (_, 0) => out.push(b','),
        // Most cells are these.
        (0, _) | (1..=9, 1) => out.extend_from_slice(&[b',', b'0' + total as u8]),
        _ => write_long_cell(total, weight, out),
    }
}

fn write_long_cell(total: i64, weight: u64, out: &mut Vec<u8>) {
    let mut text = [0; 32];
    let mut start = text.len();
    let mut prepend = |byte: u8| {
        start -= 1;
        text[start] = byte;
    };
    let (mut whole, rest) = (total.unsigned_abs() / weight, total.unsigned_abs() % weight);
    if rest > 0 {
        // No weight is above a million, so this never rounds up to the next whole number.
        let mut millionths = (rest * MILLION + weight / 2) / weight;
        for _ in 0..6 {
            prepend(b'0' + (millionths % 10) as u8);
            millionths /= 10;
        }
        prepend(b'.');
    }
    while whole >= 10 {
        prepend(b'0' + (whole % 10) as u8);
        whole /= 10;
    }
    prepend(b'0' + whole as u8);
    if total < 0 {
        prepend(b'-');
    }
    prepend(b',');
    out.extend_from_slice(&text[start..]);
}

#[cfg(test)]
#[test]
fn a_fraction_is_whole_or_has_six_decimals() {
    let text = |(total, weight)| {
        let mut out = Vec::new();
        write_cell(total, weight, &mut out);
        String::from_utf8(out).unwrap().strip_prefix(',').unwrap().to_owned()
    };
    let fractions = [(120, 1), (6, 3), (2, 3), (-1, 20), (-4, 1), (0, 5), (3, 0), (999_999, MILLION)];
    assert_eq!(fractions.map(text), ["120", "2", "0.666667", "-0.050000", "-4", "0", "", "0.999999"]);
}
