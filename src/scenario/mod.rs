//! Files, merging and the stock catalogue, to one validated [`Encounter`].
//!
//! Each file is parsed and checked against the `format` into a tree of `node`s. The `files`, a variant and the
//! `setting`s merge into one tree; `build` reads it, following bases through the `library`.

mod build;
mod catalogue;
mod check;
mod crew;
mod encounter;
mod fault;
mod figures;
mod files;
mod fit;
mod format;
mod house_rules;
mod library;
pub mod limits;
mod load;
mod measure;
mod node;
mod outcome;
mod parse;
mod playbook;
mod prerequisite;
mod resolved;
mod schema;
mod setting;
mod shape;
mod ship;
mod stock;
mod warning;
mod write;

pub use catalogue::{Catalogue, character_toml, class_toml};
pub use check::parse_count;
pub use encounter::{Crew, Encounter, Faction, Mount, Policy, Ship, Start, Targeting};
pub use fault::{LoadError, Problem};
pub use format::{FORMAT_VERSION, MAX_TRIALS};
pub use library::Section;
pub use load::Scenario;
pub use measure::{FightMetric, Measure, ShipMetric, SideMetric};
pub use outcome::{Bound, Expectation, parse_amount, parse_measure, parse_outcome_condition};
pub use prerequisite::{Lack, Prerequisite, Seat};
pub use schema::json_schema;
pub use setting::{ParseSettingError, Setting};
pub use warning::Warning;

#[cfg(test)]
mod tests;
