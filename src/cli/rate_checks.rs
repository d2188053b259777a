//! The flags that make a gate of `dogfight rate`.

use std::path::PathBuf;

use super::failure::{Exit, Failure};
use super::options::Simulation;
use super::verdicts::Verdicts;
use super::{console, study};
use crate::report::files::Writer;
use crate::report::rate_gate::{RatingChecks, class_name, gate};
use crate::runner::Share;
use crate::stats::{Band, EarlierRatings, Reject};
use crate::study::{Rate, Study};
use crate::text::{Name, hint};

#[derive(clap::Args)]
#[command(next_help_heading = "Checks")]
pub struct RateChecks {
    /// Fail a ship that is rated outside this band, as in 1400..1600, or y-wing=1400..1600 for one ship; may be repeated
    #[arg(long = "band", value_name = "[SHIP=]LOW..HIGH", allow_hyphen_values = true)]
    bands: Vec<Band>,
    /// Compare each rating with an earlier `rate`; give its --out folder or rate.csv
    #[arg(long, value_name = "DIR")]
    baseline: Option<PathBuf>,
    /// How many points a rating may move from the baseline, either way
    #[arg(long, value_name = "POINTS", default_value_t = 50, requires = "baseline", value_parser = rating_points)]
    tolerance: u32,
    #[command(flatten)]
    verdicts: Verdicts,
    /// Rate and check only part I of N of the ships; the parts do not need merging
    #[arg(long, value_name = "I/N", help_heading = "Simulation")]
    shard: Option<Share>,
}

#[derive(Debug, thiserror::Error)]
#[error("`--band` names `{0}`, which is not one of the ships to rate")]
struct UnknownShip(Name);

/// The flag of the same name in `run` takes a percentage, so that is the likely slip.
fn rating_points(text: &str) -> Result<u32, &'static str> {
    text.trim().parse().map_err(|_| "expected a whole number of rating points, such as 50")
}

impl RateChecks {
    /// Rates the ships, and judges them. The reports must not pass if some ships could not be read.
    pub fn run(
        &self,
        mut writer: Writer,
        mut rate: Rate,
        were_all_read: bool,
        simulation: &Simulation,
    ) -> Result<Exit, Failure> {
        let ships: Vec<&str> = rate.entrants().map(class_name).collect();
        let is_unknown = |name: &&Name| !ships.iter().any(|ship| name.is(ship));
        if let Some(name) = self.bands.iter().filter_map(|band| band.ship.as_ref()).find(is_unknown) {
            return Err(Failure::input(UnknownShip(name.clone()), hint(name.as_str(), &ships)));
        }
        let baseline = self.baseline.as_ref().map(|path| EarlierRatings::read(path, rate.id())).transpose();
        let help = "a baseline is the `--out` folder of an earlier `rate`, or its rate.csv".to_owned();
        let baseline = baseline.map_err(|error| Failure::input(error, help))?;
        let standards =
            RatingChecks { bands: &self.bands, baseline, tolerance: self.tolerance, strict: self.verdicts.strict };
        let reports = self.verdicts.reports(&mut writer)?;
        self.shard.into_iter().for_each(|share| rate.keep_share(share));
        let ratings = if rate.entrants().next().is_some() {
            Some(study::run_with(writer, rate, simulation)?)
        } else {
            console::note("This shard has no ship to rate, since there are more shards than ships.");
            None
        };
        if self.bands.is_empty() && self.baseline.is_none() && !self.verdicts.are_asked_for() {
            return Ok(Exit::Done);
        }
        let mut gate = gate(ratings.as_ref(), &standards);
        let error = "Some of the ships could not be read. The command's errors say which.".to_owned();
        gate.rejects.extend((!were_all_read).then_some(Reject { id: "inputs".to_owned(), error }));
        Ok(reports.conclude(&gate, &simulation.output))
    }
}
