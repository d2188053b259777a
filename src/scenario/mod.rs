//! Files, merging and the stock catalogue, to one validated [`Encounter`].
//!
//! Each file is parsed and checked against the `format` into a tree of `node`s. The `files`, a variant and the
//! `setting`s merge into one tree; `build` reads it, following bases through the `lookup`.

mod build;
mod catalogue;
mod fault;
mod format;
mod lint;
mod load;
mod tree;
mod write;

pub use build::results::{Bound, Expectation, parse_amount, parse_measure, parse_outcome_condition};
pub use build::sheet::{KnownTalent, Relevance};
pub use build::sorties::{ALL_WON, sortie_metric};
pub use catalogue::lookup::Section;
pub use catalogue::{Catalogue, character_toml, class_toml};
pub use fault::{LoadError, Problem};
pub use format::limits;
pub use format::schema::json_schema;
pub use format::{FORMAT_VERSION, MAX_TRIALS};
pub use lint::warning::Warning;
pub use load::Scenario;
pub use tree::setting::{ParseSettingError, Setting};
pub use write::fittings;

pub use crate::engine::{
    Crew, Encounter, Faction, FightMetric, Measure, Mount, Policy, Ship, ShipMetric, SideMetric, Start, Targeting,
};
pub(crate) use catalogue::stock::STOCK_SOURCE;

#[cfg(test)]
mod tests;
