//! What a chart is about.

use crate::study::Field;

/// The most charts of one topic in a document, but for those of each field of a rating.
pub const MOST_ALIKE: usize = 3;

/// Names a chart's file. No name of a user's gets into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Topic {
    Outcomes,
    Survival,
    Fates,
    Length,
    HullTraumaByRound,
    HullTrauma,
    SystemStrainByRound,
    SystemStrain,
    StrainSources,
    Weapons,
    RoundsSurvived,
    FirstLoss,
    Wins,
    Settings,
    Changes,
    Grid,
    BeforeAndAfter,
    Chances,
    Amounts,
    Gains,
    InHull,
    Ladder,
    Prices,
    Matchups,
    Ranges,
    Policies,
    Lines,
}

impl Topic {
    /// The most charts of it in a document.
    pub fn most(self) -> usize {
        if matches!(self, Self::Ladder | Self::Prices | Self::Matchups) { Field::ALL.len() } else { MOST_ALIKE }
    }
}
