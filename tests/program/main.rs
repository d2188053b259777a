//! The program as its users run it. One test binary, since each takes a while to link.

mod balance;
mod batch;
mod committed;
mod conformance;
mod data;
mod exact;
mod expert;
mod good_play;
mod html;
mod manners;
mod manual;
mod missions;
mod outfit;
mod overwriting;
mod rate;
mod released;
mod run;
mod shards;
mod studies;
mod support;
mod upgrades;
