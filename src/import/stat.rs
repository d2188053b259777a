//! A ship's figures, by the labels and headings that people give them.

use super::fault::Fault;
use super::note::excerpt;
use super::words::{self, squash, whole_number};
use crate::rules::{ByZone, Zone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stat {
    Silhouette,
    Speed,
    Handling,
    /// Every zone in one figure, such as `1/-/-/1`.
    Defense,
    DefenseIn(Zone),
    Armor,
    Hull,
    Strain,
    Massive,
    Hyperdrive,
    Price,
}

impl Stat {
    pub fn labelled(label: &str) -> Option<Self> {
        let label = squash(label).replace("defence", "defense");
        Some(match label.as_str() {
            "silhouette" | "sil" | "silhoutte" | "silouette" => Self::Silhouette,
            "speed" | "maxspeed" | "maximumspeed" | "topspeed" | "spd" => Self::Speed,
            "handling" | "hand" | "hdl" | "hnd" => Self::Handling,
            "armor" | "armour" | "arm" | "armorrating" | "armourrating" => Self::Armor,
            "hulltraumathreshold" | "hulltrauma" | "hullthreshold" | "htthreshold" | "hull" | "ht" | "htt" => {
                Self::Hull
            }
            "systemstrainthreshold" | "systemstrain" | "systemthreshold" | "strainthreshold" | "ssthreshold" => {
                Self::Strain
            }
            "system" | "sysstrain" | "strain" | "ss" | "sst" => Self::Strain,
            "massive" => Self::Massive,
            "hyperdrive" | "hyperdriveprimary" | "primaryhyperdrive" | "hyperdriveclass" => Self::Hyperdrive,
            "price" | "cost" | "credits" | "pricerarity" | "costrarity" | "pricecredits" | "costcredits" => Self::Price,
            _ => return Self::defense_labelled(&label),
        })
    }

    fn defense_labelled(label: &str) -> Option<Self> {
        let without = |word| label.strip_prefix(word).or(label.strip_suffix(word));
        match ["defenses", "defense", "def", "shields", "shield"].into_iter().find_map(without) {
            Some("" | "foreportstarboardaft" | "foreaft" | "fpsa" | "fa" | "rating") => Some(Self::Defense),
            Some(zone) => words::zone(zone).map(Self::DefenseIn),
            None if ["fore", "port", "starboard", "aft"].contains(&label) => words::zone(label).map(Self::DefenseIn),
            None => None,
        }
    }

    /// Whether the book prints it in the graphic at the head of a stat block.
    pub fn is_core(self) -> bool {
        !matches!(self, Self::Massive | Self::Hyperdrive | Self::Price)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Silhouette => "silhouette",
            Self::Speed => "speed",
            Self::Handling => "handling",
            Self::Defense => "defense",
            Self::DefenseIn(Zone::Fore) => "fore defense",
            Self::DefenseIn(Zone::Port) => "port defense",
            Self::DefenseIn(Zone::Starboard) => "starboard defense",
            Self::DefenseIn(Zone::Aft) => "aft defense",
            Self::Armor => "armor",
            Self::Hull => "hull trauma threshold",
            Self::Strain => "system strain threshold",
            Self::Massive => "Massive rating",
            Self::Hyperdrive => "hyperdrive",
            Self::Price => "price",
        }
    }
}

pub fn is_name_label(label: &str) -> bool {
    let names = ["name", "title", "ship", "vehicle", "starship", "craft", "shipname", "vehiclename", "starshipname"];
    names.contains(&squash(label).as_str())
}

pub fn is_weapons_label(label: &str) -> bool {
    let label = squash(label);
    let label = label.trim_end_matches(|c: char| c.is_ascii_digit());
    ["weapons", "weapon", "armament", "armaments", "weaponry", "weaponsystems"].contains(&label)
}

pub fn is_rules_label(label: &str) -> bool {
    const LABELS: &str = "additionalrules additionalrule specialrules specialrule special specialfeatures rules \
        specialabilities abilities customizations customisations attachments modifications mods";
    is_among(label, LABELS)
}

/// Whether it labels something that has no part in a fight.
pub fn is_descriptive_label(label: &str) -> bool {
    const LABELS: &str = "description source sources book page notes note remarks comments comment category type class model vehicletype \
        vehicletypemodel hulltype hulltypeclass manufacturer crew complement shipscomplement starfightercomplement \
        passengers passengercapacity encumbrance encumbrancecapacity consumables rarity restricted hp hardpoints \
        customizationhardpoints sensors sensorrange navicomputer maximumaltitude maxaltitude altitude backup \
        hyperdrivebackup backuphyperdrive tags id key image url faction era stats statistics statblock profile \
        overview history background references";
    is_among(label, LABELS)
}

fn is_among(label: &str, labels: &str) -> bool {
    let label = squash(label);
    labels.split(' ').any(|known| known == label)
}

pub enum Defense {
    Zones(ByZone<i64>),
    /// One number for the whole vehicle, which is how Genesys prints it.
    Single(i64),
}

/// `1/-/-/1`, `1/1`, `1 Fore, 1 Aft` or `Fore 1, Aft 1`.
pub fn read_defense(text: &str) -> Result<Defense, Fault> {
    let unreadable = || if is_date(text) { Fault::DefenseIsDate(excerpt(text)) } else { Fault::Defense(excerpt(text)) };
    match whole_number(text) {
        Some(0) if !text.contains('0') => return Ok(Defense::Zones(ByZone::default())),
        Some(single @ 0..10) => return Ok(Defense::Single(single)),
        _ => {}
    }
    let plain = words::plain(text).replace("--", "-");
    let tokens = words::tokens(&plain);
    let figures = tokens.iter().filter(|token| token.is_number() || token.is("-"));
    let figures: Vec<i64> = figures.filter_map(|token| whole_number(token.text)).collect();
    let named: Option<Vec<Zone>> = tokens.iter().filter(|token| token.is_word()).map(|t| words::zone(t.text)).collect();
    let zones = match (named.as_deref(), figures.len()) {
        _ if is_date(text) => return Err(unreadable()),
        (Some([]), 2) => &Zone::FORE_AND_AFT[..],
        (Some([]), 4) => &Zone::ALL[..],
        (Some(named), count @ 1..=4) if named.len() == count => named,
        _ => return Err(unreadable()),
    };
    let mut defense = ByZone::default();
    for (&zone, figure) in zones.iter().zip(figures) {
        defense[zone] = figure;
    }
    Ok(Defense::Zones(defense))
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
        assert!(matches!(read_defense("1/1/1"), Err(Fault::Defense(_))));
    }

    #[test]
    fn hard_points_and_hull_type_are_not_the_hull() {
        assert_eq!(["HP", "Hull Type/Class", "HT Threshold"].map(Stat::labelled), [None, None, Some(Stat::Hull)]);
    }
}
