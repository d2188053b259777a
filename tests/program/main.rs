//! The program as its users run it. One test binary, since each takes a while to link.

mod balance;
mod batch;
mod chains;
mod committed;
mod conformance;
mod data;
mod exact;
mod expert;
mod gate;
mod good_play;
mod html;
mod intervals;
mod manners;
mod manual;
mod memory;
mod missions;
mod outfit;
mod overwriting;
mod rate;
mod recipes;
mod released;
mod run;
mod shards;
mod studies;
mod support;
mod upgrades;
