//! Each rule under scripted dice, a file to a topic, and what holds for any scenario.

mod attachments;
mod attacks;
mod big_ships;
mod crew;
mod critical_hits;
mod cues;
mod destiny;
mod encounters;
mod force;
mod generator;
mod harness;
mod house_rules;
mod maneuvers;
mod minions;
mod pilots;
mod properties;
mod qualities;
mod special_rules;
mod spending;
mod stock;
mod talents;
mod talents_of_command;
mod talents_of_flying;
mod turns;

pub use harness::duel;
