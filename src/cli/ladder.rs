//! `dogfight ladder`.

use super::failure::{Exit, Failure};
use super::options::Simulation;
use super::study;
use crate::study::RateBooks;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    simulation: Simulation,
}

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    study::run(RateBooks::new(&args.simulation.fights.settings())?, &args.simulation).map(|_| Exit::Done)
}
