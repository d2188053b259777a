//! Files, merging and the stock catalogue, to one validated [`Encounter`].

mod encounter;
mod measure;
mod prerequisite;

pub use encounter::{Crew, Encounter, Faction, Mount, Policy, Ship, Start, Targeting};
pub use measure::{FightMetric, Measure, ShipMetric, SideMetric};
pub use prerequisite::{Lack, Prerequisite, Seat};
