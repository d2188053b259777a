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
mod genesys;
mod harness;
mod house_rules;
mod maneuvers;
mod minions;
mod missions;
mod pilots;
mod properties;
mod qualities;
mod races;
mod sorties;
mod special_rules;
mod spending;
mod squadrons;
mod stock;
mod stock_crews;
mod table_rules;
mod talents;
mod talents_of_command;
mod talents_of_flying;
mod turns;

pub use harness::duel;
