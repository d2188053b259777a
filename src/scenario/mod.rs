//! Files, merging and the stock catalogue, to one validated [`Encounter`].
//!
//! Each file is parsed and checked against the `format` into a tree of `node`s. The `files`, a variant and the
//! `setting`s merge into one tree; `build` reads it, following bases through the `library`.

mod attachments;
mod books;
mod build;
mod catalogue;
mod check;
mod crew;
mod expert;
mod fault;
mod figures;
mod files;
mod fit;
mod format;
mod full_crew;
mod impossible;
mod library;
pub mod limits;
mod load;
mod mission;
mod node;
mod outcome;
mod parse;
mod playbook;
mod refit;
mod resolved;
mod review;
mod rule_format;
mod schema;
mod setting;
mod shape;
mod sheet;
mod ship;
mod sorties;
mod special_rule;
mod stock;
mod switches;
mod warning;
mod write;

pub use catalogue::{Catalogue, character_toml, class_toml};
pub use check::parse_count;
pub use fault::{LoadError, Problem};
pub use format::{FORMAT_VERSION, MAX_TRIALS};
pub use library::Section;
pub use load::Scenario;
pub use outcome::{Bound, Expectation, parse_amount, parse_measure, parse_outcome_condition};
pub use schema::json_schema;
pub use setting::{ParseSettingError, Setting};
pub use sheet::{Bearing, KnownTalent, sort_talents};
pub use sorties::{ALL_WON, sortie_metric};
pub use warning::Warning;
pub use write::fittings;

pub(crate) use self::stock::STOCK_SOURCE;
pub use crate::engine::{
    Crew, Encounter, Faction, FightMetric, Measure, Mount, Policy, Ship, ShipMetric, SideMetric, Start, Targeting,
};

#[cfg(test)]
mod tests;
