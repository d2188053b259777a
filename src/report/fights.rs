//! The file of `run --fights`: a CSV row for each fight. There may be billions, so rows are written without `format!`.

use super::sheet::Sheet;
use crate::scenario::{Measure, Scenario, ShipMetric};
use crate::stats::Record;

/// How every such file starts.
pub const HEADER_START: &str = "scenario,fight,fight.rounds,";
const MILLION: u64 = 1_000_000;

pub struct FightRows {
    pub header: String,
    /// The first cell of every row, with its comma.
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
        let mut id = line(vec![scenario.id().to_owned(), String::new()]);
        id.pop();
        Self { header, id, measures }
    }

    pub fn write(&self, number: u64, record: Record<'_>, out: &mut Vec<u8>) {
        out.extend_from_slice(self.id.as_bytes());
        write_whole(number, out);
        record.for_each_fraction(&self.measures, |total, weight| {
            out.push(b',');
            write_fraction(total, weight, out);
        });
        out.push(b'\n');
    }
}

/// A whole number as it is, any other with six decimals, and nothing over 0.
#[inline]
fn write_fraction(total: i64, weight: u64, out: &mut Vec<u8>) {
    match (total, weight) {
        (_, 0) => {}
        (0.., 1) | (0, _) => write_whole(total as u64, out),
        _ => {
            out.extend((total < 0).then_some(b'-'));
            let (whole, rest) = (total.unsigned_abs() / weight, total.unsigned_abs() % weight);
            write_whole(whole, out);
            if rest > 0 {
                // No weight is above a million, so this never rounds up to the next whole number.
                let millionths = (rest * MILLION + weight / 2) / weight;
                let point = out.len();
                write_whole(MILLION + millionths, out);
                out[point] = b'.';
            }
        }
    }
}

#[inline]
fn write_whole(mut number: u64, out: &mut Vec<u8>) {
    let start = out.len();
    while number >= 10 {
        out.push(b'0' + (number % 10) as u8);
        number /= 10;
    }
    out.push(b'0' + number as u8);
    out[start..].reverse();
}

#[cfg(test)]
#[test]
fn a_fraction_is_whole_or_has_six_decimals() {
    let text = |(total, weight)| {
        let mut out = Vec::new();
        write_fraction(total, weight, &mut out);
        String::from_utf8(out).unwrap()
    };
    let fractions = [(120, 1), (6, 3), (2, 3), (-1, 20), (-4, 1), (0, 5), (3, 0), (999_999, MILLION)];
    assert_eq!(fractions.map(text), ["120", "2", "0.666667", "-0.050000", "-4", "0", "", "0.999999"]);
}
