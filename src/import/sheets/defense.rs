//! A ship's defense, in the layouts that people type.

use crate::import::fault::Fault;
use crate::import::input::words::{self, Token, whole_number};
use crate::import::note::excerpt;
use crate::rules::{ByZone, Zone};

pub enum Defense {
    Zones(ByZone<i64>),
    /// One number for the whole vehicle, which is how Genesys prints it.
    Single(i64),
}

/// The zones that a word of a defense stands for: none for "and".
pub fn zones_named(word: &str) -> Option<&'static [Zone]> {
    match words::zone(word) {
        Some(zone) => Some(std::slice::from_ref(Zone::ALL.iter().find(|&&other| other == zone)?)),
        None if word.eq_ignore_ascii_case("all") => Some(&Zone::ALL),
        None => word.eq_ignore_ascii_case("and").then_some(&[]),
    }
}

/// `1/-/-/1`, `1/1`, `1 Fore, 1 Aft`, `Fore 1, Aft 1` or `1 fore and aft`.
pub fn read_defense(text: &str) -> Result<Defense, Fault> {
    match whole_number(text) {
        Some(0) if !text.contains('0') => return Ok(Defense::Zones(ByZone::default())),
        Some(single @ 0..10) => return Ok(Defense::Single(single)),
        _ if is_date(text) => return Err(Fault::DefenseIsDate(excerpt(text))),
        _ => {}
    }
    let plain = words::plain(text).replace("--", "-");
    zone_figures(&words::tokens(&plain)).map(Defense::Zones).ok_or_else(|| Fault::Defense(excerpt(text)))
}

fn zone_figures(tokens: &[Token]) -> Option<ByZone<i64>> {
    let is_decimal = |three: &[Token]| three[0].is_number() && three[1].is(".") && three[1].end() == three[2].start;
    if tokens.windows(3).any(is_decimal) {
        return None;
    }
    // The zones that are named before each figure, and after the last.
    let (mut figures, mut named) = (Vec::new(), vec![Vec::new()]);
    for token in tokens {
        if token.is_number() || token.is("-") {
            figures.push(whole_number(token.text)?);
            named.push(Vec::new());
        } else if token.is_word() {
            named.last_mut()?.extend(zones_named(token.text)?);
        }
    }
    let one_each = |zones: &[Zone]| zones.iter().map(|&zone| vec![zone]).collect();
    let groups: Vec<Vec<Zone>> = match (named.concat().as_slice(), figures.len()) {
        ([], 2) => one_each(&Zone::FORE_AND_AFT),
        ([], 4) => one_each(&Zone::ALL),
        (zones, count) if zones.len() == count => one_each(zones),
        // With zones on both sides of the figures, there is no telling which go with which.
        _ if !named[0].is_empty() && !named[figures.len()].is_empty() => return None,
        _ => named.into_iter().filter(|zones| !zones.is_empty()).collect(),
    };
    (groups.len() == figures.len() && !groups.is_empty()).then_some(())?;
    let mut defense = ByZone([None; 4]);
    for (zones, figure) in groups.into_iter().zip(figures) {
        zones.into_iter().all(|zone| defense[zone].replace(figure).is_none()).then_some(())?;
    }
    Some(ByZone(defense.0.map(Option::unwrap_or_default)))
}

/// What spreadsheets make of `1/1`: `1-Jan`, `01/01/2025`, `2025-01-01`, `1月1日`, or the day's serial number.
fn is_date(text: &str) -> bool {
    const MONTHS: [&str; 9] = ["jan", "feb", "mar", "apr", "mär", "fév", "avr", "ene", "月"];
    let tokens = words::tokens(text);
    let numbers: Vec<_> = tokens.iter().filter(|token| token.is_number()).collect();
    let has_year = numbers.len() == 3 && numbers.iter().any(|number| number.text.len() == 2);
    let lower = text.to_lowercase();
    has_year || numbers.iter().any(|number| number.text.len() >= 4) || MONTHS.iter().any(|month| lower.contains(month))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn defense_is_read_in_each_layout() {
        for text in ["2/-/-/1", "2/1", "2 / 0 / 0 / 1", "2/–/–/1", "2 Fore, 1 Aft", "Aft: 1; Forward: 2", "'2/1", "2|1"]
        {
            assert!(matches!(read_defense(text), Ok(Defense::Zones(ByZone([2, 0, 0, 1])))), "{text}");
        }
        assert!(matches!(read_defense("4/3/2/1"), Ok(Defense::Zones(ByZone([4, 3, 2, 1])))));
    }

    #[test]
    fn a_date_is_named_as_one() {
        for text in ["1-Jan", "Jan-01", "01/01/2025", "1/1/25", "2025-02-01", "45658", "01.02.2025", "2025-01-01 00:00"]
        {
            assert!(matches!(read_defense(text), Err(Fault::DefenseIsDate(_))), "{text}");
        }
        for text in ["1/1/1", "0.5", "1 fore, 2 fore", "1/2 fore", "fore 1 aft"] {
            assert!(matches!(read_defense(text), Err(Fault::Defense(_))), "{text}");
        }
    }
}
