//! The three trials of a rating, the fights that make them up, and the stock styles that may suit each.

use crate::rules::{Range, ShipClass};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Trial {
    Open,
    Terrain,
    Chase,
}

/// A trial, or one half of the chase. A ship picks a style for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Leg {
    Open,
    Terrain,
    Getaway,
    Pursuit,
}

/// A leg, from one starting range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bout {
    pub leg: Leg,
    pub range: Range,
}

/// The name of a stock policy for the pilot.
pub type Style = &'static str;

pub const PLAIN: Style = "standard";

impl Trial {
    pub const ALL: [Self; 3] = [Self::Open, Self::Terrain, Self::Chase];
}

impl Leg {
    pub const ALL: [Self; 4] = [Self::Open, Self::Terrain, Self::Getaway, Self::Pursuit];

    pub fn trial(self) -> Trial {
        match self {
            Self::Open => Trial::Open,
            Self::Terrain => Trial::Terrain,
            Self::Getaway | Self::Pursuit => Trial::Chase,
        }
    }

    /// The same fight, as the rival sees it.
    pub fn for_the_rival(self) -> Self {
        match self {
            Self::Getaway => Self::Pursuit,
            Self::Pursuit => Self::Getaway,
            even => even,
        }
    }

    /// Its keys in a scenario, where the rated ship is on the side `blue`.
    pub(super) fn keys(self) -> &'static str {
        match self {
            Self::Open => "",
            // Without the chase rule, both pilots would stop dead among the obstacles, and handling would not matter.
            Self::Terrain => "terrain = \"dense\"\nrules.chase = true\n",
            Self::Getaway => "rules.chase = true\nsides.blue.goal = \"escape\"\n",
            Self::Pursuit => "rules.chase = true\nsides.red.goal = \"escape\"\n",
        }
    }

    /// The plain one comes first, and so wins a tie.
    pub(super) fn styles(self, class: &ShipClass) -> &'static [Style] {
        match (self, class.is_large()) {
            // A pilot with a gunner's policy holds the course, where the others turn to bring more guns to bear.
            (Self::Open, true) => &[PLAIN, "broadside", "angle-shields", "gunner"],
            (Self::Terrain, true) => &[PLAIN, "angle-shields", "gunner"],
            (Self::Open, false) => &[PLAIN, "angle-shields", "stay-on-target", "evasive", "dogfighter", "hit-and-run"],
            (Self::Getaway, false) => &[PLAIN, "angle-shields", "evasive"],
            (Self::Pursuit, false) => &[PLAIN, "stay-on-target"],
            (Self::Terrain, false) | (Self::Getaway, true) => &[PLAIN, "angle-shields"],
            (Self::Pursuit, true) => &[PLAIN],
        }
    }

    fn ranges(self) -> &'static [Range] {
        // A close fight, and one in which speed and reach decide who fires first.
        if self.trial() == Trial::Chase { &[Range::Medium] } else { &[Range::Close, Range::Long] }
    }
}

impl Bout {
    /// In the order of the legs. With a `range`, they all start from there.
    pub(super) fn all(range: Option<Range>) -> Vec<Self> {
        let ranges = |leg: Leg| range.map_or_else(|| leg.ranges().to_vec(), |range| vec![range]);
        Leg::ALL.into_iter().flat_map(|leg| ranges(leg).into_iter().map(move |range| Self { leg, range })).collect()
    }
}
