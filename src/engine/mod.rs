//! One fight at a time: state, turns, maneuvers, attacks and damage. No I/O; an [`Observer`] is told what happens.
//!
//! [`Plan`] is what never changes, [`Board`] is what does, and `Fight` holds the rules, a file to a topic.

mod advantage;
mod attack;
mod barrage;
mod board;
mod check;
mod condition;
mod crew_action;
mod critical;
mod damage;
mod facts;
mod fight;
mod flight;
mod formation;
mod gun;
mod initiative;
mod maneuver;
mod mark;
mod narrator;
mod observer;
mod order;
mod phrases;
mod plan;
mod purse;
mod react;
mod repair;
mod rote;
mod routine;
mod skip;
mod spend;
mod targeting;
mod threat;
mod turn;
mod unit;
mod verdict;

pub use board::Board;
pub use fight::fight_each;
pub use narrator::{Beat, BeatKind, Narrator};
pub use observer::{Event, LineRef, Observer};
pub use plan::Plan;
pub use skip::Skip;
pub use unit::Unit;
pub use verdict::Verdict;

#[cfg(test)]
mod tests;
