//! Numbers as people, and as files, want them.

use super::document::Text;
use crate::stats::Estimate;

/// Six decimals and a point, and never `-0.000000`.
pub fn six_decimals(value: f64) -> String {
    let text = format!("{value:.6}");
    if text == "-0.000000" { text[1..].to_owned() } else { text }
}

/// To a tenth of a point, but never 0% or 100% for what is not.
pub fn percent(chance: f64) -> String {
    percent_to(chance, 1)
}

pub fn percent_to(chance: f64, decimals: usize) -> String {
    let least = libm::exp10(-(decimals as f64));
    match 100.0 * chance {
        points if points > 0.0 && points < least / 2.0 => format!("<{least:.decimals$}%"),
        points if points < 100.0 && points >= 100.0 - least / 2.0 => format!(">{:.decimals$}%", 100.0 - least),
        points => format!("{points:.decimals$}%"),
    }
}

/// `47.9% (47.8% to 48.0%)`, with another decimal if one would hide the interval.
pub fn chance_with_interval(estimate: Estimate) -> Text {
    let (low, high) = estimate.interval();
    let decimals = if high - low < 0.001 { 2 } else { 1 };
    Text::estimate([estimate.value(), low, high].map(|chance| percent_to(chance, decimals)), "")
}

/// `1,000,000`.
pub fn thousands(count: u64) -> String {
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// `1 fight`, `2,000 fights`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", thousands(count), if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rare_chance_never_reads_as_none_nor_a_likely_one_as_certain() {
        assert_eq!([0.0, 0.0001, 0.479, 0.9999, 1.0].map(percent), ["0.0%", "<0.1%", "47.9%", ">99.9%", "100.0%"]);
    }

    #[test]
    fn zero_has_no_sign() {
        assert_eq!([-1e-9, -0.5].map(six_decimals), ["0.000000", "-0.500000"]);
    }

    #[test]
    fn counts_are_grouped() {
        assert_eq!([0, 999, 1000, 12_345_678].map(thousands), ["0", "999", "1,000", "12,345,678"]);
    }
}
