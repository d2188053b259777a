//! The kinds of vehicle, and the books' ships that each is rated against.

use crate::rules::{ShipClass, VehicleKind};

/// It is fixed, so that a rating keeps its meaning.
#[derive(Debug, PartialEq, Eq)]
pub struct Field {
    pub name: &'static str,
    /// Spread over the range of strength of the books' ships of the kind.
    pub(super) ships: &'static [&'static str],
    /// Each is a class and its number. They keep a large ship's matchups from all being routs.
    pub(super) squadrons: &'static [(&'static str, u16)],
    /// What to know, where the books have too few ships.
    pub caveat: Option<&'static str>,
}

const STARFIGHTERS: Field = Field {
    name: "starfighters",
    ships: &[
        "tie-ln",
        "r-41",
        "tie-bomber",
        "cloakshape",
        "z-95",
        "tie-interceptor",
        "a-wing",
        "tie-defender",
        "y-wing",
        "b-wing",
        "x-wing",
        "arc-170",
    ],
    squadrons: &[],
    caveat: None,
};

const FREIGHTERS: Field = Field {
    name: "freighters and patrol boats",
    ships: &[
        "tie-shuttle",
        "firespray",
        "c-roc",
        "g9",
        "wayfarer",
        "lambda",
        "yt-1300",
        "yt-2400",
        "skipray",
        "vcx-100",
        "decimator",
        "gozanti",
    ],
    squadrons: &[],
    caveat: None,
};

const CORVETTES: Field = Field {
    name: "capital ships of silhouette 5",
    ships: &["adz", "cr92a", "cr90", "dp20", "hammerhead", "ipv-1", "lancer-frigate", "marauder", "raider-ii", "vigil"],
    squadrons: &[("y-wing", 2), ("tie-ln", 5)],
    caveat: None,
};

const FRIGATES: Field = Field {
    name: "capital ships of silhouette 6",
    ships: &[
        "nebulon-b",
        "arquitens",
        "kossak",
        "mc30c",
        "mc40a",
        "pelta",
        "quasar-fire",
        "starbolt",
        "surveyor",
        "xanter",
    ],
    squadrons: &[("y-wing", 3), ("x-wing", 4)],
    caveat: None,
};

const CRUISERS: Field = Field {
    name: "capital ships of silhouette 7",
    ships: &[
        "acclamator",
        "dreadnought",
        "gladiator",
        "immobilizer-418",
        "interdictor",
        "keldabe",
        "munificent",
        "neutron-star",
        "ton-falk",
        "vindicator",
    ],
    squadrons: &[("y-wing", 4), ("x-wing", 5)],
    caveat: None,
};

const BATTLESHIPS: Field = Field {
    name: "capital ships of silhouette 8 or more",
    ships: &[
        "victory",
        "venator",
        "providence",
        "maelstrom",
        "mc80",
        "home-one",
        "star-destroyer",
        "secutor",
        "lucrehulk",
        "praetor-ii",
    ],
    squadrons: &[("y-wing", 10), ("cr90", 4)],
    caveat: Some("The books have too few capital ships of any one silhouette above 7, so those share a field."),
};

const SPEEDERS: Field = Field {
    name: "speeders",
    ships: &[
        "74-z",
        "stap",
        "flash-speeder",
        "storm-iv",
        "talon-i",
        "snowspeeder",
        "imperial-troop-transport",
        "1-l-tank",
        "aat",
        "tx-130",
        "laat-i",
        "haet-221",
    ],
    squadrons: &[],
    caveat: None,
};

const WALKERS: Field = Field {
    name: "walkers and ground vehicles",
    ships: &[
        "at-rt",
        "at-frc",
        "at-pt",
        "at-dp",
        "at-st",
        "at-ap",
        "hailfire",
        "at-aa-flak",
        "at-act",
        "at-te",
        "at-at",
    ],
    squadrons: &[],
    caveat: None,
};

impl Field {
    pub const ALL: [&Self; 8] =
        [&STARFIGHTERS, &FREIGHTERS, &CORVETTES, &FRIGATES, &CRUISERS, &BATTLESHIPS, &SPEEDERS, &WALKERS];

    /// A class that gives no kind counts as a starship, and goes by its size.
    pub fn of(class: &ShipClass) -> &'static Self {
        use VehicleKind::*;
        match (class.kind, class.silhouette) {
            (Some(Airspeeder | Landspeeder | SpeederBike | Watercraft), _) => &SPEEDERS,
            (Some(Walker | GroundVehicle | Equipment), _) => &WALKERS,
            (Some(Starfighter), ..=4) | (None, ..=3) => &STARFIGHTERS,
            (Some(CapitalShip | Station) | None, 5) => &CORVETTES,
            (_, ..=5) => &FREIGHTERS,
            (_, 6) => &FRIGATES,
            (_, 7) => &CRUISERS,
            (_, 8..) => &BATTLESHIPS,
        }
    }
}

#[cfg(test)]
#[test]
fn each_field_has_at_least_ten_of_the_books_ships_of_its_kind() {
    use super::Entrant;
    for field in Field::ALL {
        let is_of_its_kind = |name: &&str| Entrant::stock(name).is_some_and(|it| Field::of(&it.class) == field);
        assert!(field.ships.len() >= 10 && field.ships.iter().all(is_of_its_kind), "{}", field.name);
        assert!(field.squadrons.iter().all(|(name, _)| Entrant::stock(name).is_some()));
    }
}
