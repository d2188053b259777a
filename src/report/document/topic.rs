//! What a chart is about.

/// The most charts of one topic in a document.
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
