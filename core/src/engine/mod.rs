//! The rules of a fight. No I/O and no tactics: a [`Pilot`] makes each choice, and an [`Observer`] is told what happens.
//!
//! [`Setup`] is what never changes, [`State`] is what does, and [`Fight`] applies the rules, a file to a topic. Each rule
//! that someone can choose is registered in `verbs.rs`.

mod actions;
mod combat;
mod flow;
mod genesys;
mod house_rules;
mod judgement;
mod maneuvers;
mod mission;
mod model;
mod observe;
mod pilot;
mod prelude;
mod purchases;
mod qualities;
pub mod specials;
mod squadrons;
mod state;
mod talents;
mod verbs;

pub use combat::reactions::{Incoming, Moment};
pub use flow::costs::Cost;
pub use flow::fight::Fight;
pub use flow::skip::{Outcome, Skip};
pub use flow::spending::{After, Purchase, UnspentSymbols};
pub use flow::step::{Choice, Time};
pub use flow::turn::{Actor, Spent, Turn};
pub use judgement::odds::Placing;
pub use judgement::variables;
pub use judgement::{Firepower, Harm, Orders};
#[cfg(feature = "internals")]
pub use maneuvers::stay_on_target::ON_TARGET;
pub use mission::carry_over::{Carried, Repairs};
pub use mission::chase::Chase;
pub use mission::goals::Ending;
pub use mission::race::{Finish, Race};
pub use mission::sorties::{NextSortie, SortieMetric, SortieResult};
pub use model::encounter::{
    Crew, Encounter, Expertise, Faction, Mount, Policy, Ship, Start, Stretch, TableRule, Targeting, Task,
    WrittenCondition,
};
pub use model::seat::{Lack, Need, Rule, Seat};
pub use model::setup::{Role, RuleId, Setup};
pub use observe::counters::{StrainCounts, StrainSource, WeaponCounts};
pub use observe::event::{Event, LineRef, Observer, UnitChange, UnitEvent};
pub use observe::log::Log;
pub use observe::measure::{CustomMetric, FightMetric, Measure, ShipMetric, SideMetric};
pub use pilot::Pilot;
pub use state::{
    ActiveEffect, Cluster, Fate, MemberId, MemberRef, State, Status, Subject, Unit, UnitId, UnitRef, Until,
};
pub use verbs::{React, Spend, Step, Threat};
