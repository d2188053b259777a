//! The rules of a fight. No I/O and no tactics: a [`Pilot`] makes each choice, and an [`Observer`] is told what happens.
//!
//! [`Setup`] is what never changes, [`State`] is what does, and [`Fight`] applies the rules, a file to a topic. Each rule
//! that someone can choose is registered in `verbs.rs`.

mod actions;
mod attack;
mod carry_over;
mod chase;
mod checks;
mod collisions;
mod costs;
mod counters;
mod critical_hits;
mod damage;
mod destiny;
mod effects;
mod encounter;
mod event;
mod fight;
mod goals;
mod hooks;
mod house_rules;
mod initiative;
mod judgement;
mod log;
mod maneuvers;
mod measure;
mod named;
mod objectives;
mod odds;
mod pilot;
mod prelude;
mod purchases;
mod qualities;
mod reactions;
mod reinforcements;
mod seat;
mod setup;
mod shot;
mod skip;
mod sorties;
pub mod specials;
mod spending;
mod squadrons;
mod start;
mod state;
mod step;
mod talents;
mod terrain;
mod turn;
pub mod variables;
mod verbs;
mod zones;

pub use carry_over::{Carried, Repairs};
pub use chase::Chase;
pub use costs::Cost;
pub use counters::{StrainCounts, StrainSource, WeaponCounts};
pub use encounter::{
    Crew, Encounter, Expertise, Faction, Mount, Policy, Ship, Start, Stretch, Targeting, Task, Written,
};
pub use event::{Change, Event, LineRef, Observer, UnitEvent};
pub use fight::Fight;
pub use goals::Verdict;
pub use judgement::{Firepower, Harm, Orders};
pub use log::Log;
#[cfg(feature = "internals")]
pub use maneuvers::stay_on_target::ON_TARGET;
pub use measure::{CustomMetric, FightMetric, Measure, ShipMetric, SideMetric};
pub use odds::Placing;
pub use pilot::Pilot;
pub use reactions::{Incoming, Moment};
pub use seat::{Lack, Need, Rule, Seat};
pub use setup::{Role, RuleId, Setup};
pub use skip::{Outcome, Skip};
pub use sorties::{NextSortie, SortieMetric, SortieResult};
pub use spending::{After, Purchase, UnspentSymbols};
pub use state::{
    ActiveEffect, Cluster, Fate, MemberId, MemberRef, State, Status, Subject, Unit, UnitId, UnitRef, Until,
};
pub use step::{Choice, Time};
pub use turn::{Actor, Spent, Turn};
pub use verbs::{React, Spend, Step, Threat};
