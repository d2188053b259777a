//! The flags that make a gate of `dogfight rate`.

use std::path::{Path, PathBuf};

use super::failure::{Exit, Failure};
use super::fleet::Fleet;
use super::options::{Output, Simulation};
use super::verdicts::Verdicts;
use super::{console, study};
use crate::checks::rate_gate::{RatingChecks, gate};
use crate::checks::{Band, EarlierRatings, OtherTerms, Reject, class_name};
use crate::output::{Kind, Writer};
use crate::runner::Share;
use crate::study::{Entrant, Rate, Study};
use crate::text::{Diagnostic, Name, hint};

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
        fleet: &Fleet,
        matchups: Option<&Path>,
        simulation: &Simulation,
    ) -> Result<Exit, Failure> {
        let ships: Vec<&str> = rate.entrants().map(class_name).collect();
        let is_unknown = |name: &&Name| !ships.iter().any(|ship| name.is(ship));
        if let Some(name) = self.bands.iter().filter_map(|band| band.ship.as_ref()).find(is_unknown) {
            return Err(Failure::input(UnknownShip(name.clone()), hint(name.as_str(), &ships)));
        }
        let baseline = self.baseline(&rate, &simulation.output, &mut writer)?;
        let named: Vec<&str> = rate.entrants().collect();
        let is_unrated = |ship: &&Entrant| !ships.iter().any(|name| ship.name.is(name));
        let standards = RatingChecks {
            bands: &self.bands,
            gone: baseline.as_ref().map(|it| it.others(rate.id(), &named)).unwrap_or_default(),
            baseline,
            tolerance: self.tolerance,
            strict: self.verdicts.strict,
            unrated: fleet.ships.iter().filter(is_unrated).map(|ship| ship.name.to_string()).collect(),
            warnings: fleet.warnings.iter().cloned().chain(rate.left_out.iter().map(Diagnostic::in_brief)).collect(),
        };
        let reports = self.verdicts.reports(&mut writer)?;
        self.shard.into_iter().for_each(|share| rate.keep_share(share));
        rate.with_scenarios = matchups.is_some();
        let paths = matchups.into_iter().flat_map(|folder| rate.scenario_names().map(|name| folder.join(name)));
        let scenarios = paths.map(|path| writer.file(&path, Kind::Output)).collect::<Result<Vec<_>, _>>()?;
        let ratings = if rate.entrants().next().is_some() {
            Some(study::run_and_report(writer, rate, &standards.warnings, simulation)?)
        } else {
            console::note("This shard has no ship to rate, since there are more shards than ships.");
            None
        };
        for (file, text) in scenarios.iter().zip(ratings.iter().flat_map(|it| &it.scenarios)) {
            file.write(&file.lock(), text.clone())?;
        }
        if self.bands.is_empty() && self.baseline.is_none() && !self.verdicts.are_asked_for() {
            return Ok(Exit::Done);
        }
        let mut gate = gate(ratings.as_ref(), &standards);
        let error = "Some of the ships could not be read. The command's errors say which.".to_owned();
        gate.rejects.extend((fleet.exit != Exit::Done).then_some(Reject { id: "inputs".to_owned(), error }));
        Ok(reports.conclude(&gate, &simulation.output))
    }

    /// Reads the baseline, refuses one that cannot be compared, and keeps the `writer` off it.
    fn baseline(&self, rate: &Rate, output: &Output, writer: &mut Writer) -> Result<Option<EarlierRatings>, Failure> {
        let Some(path) = &self.baseline else { return Ok(None) };
        let help = "a baseline is the `--out` folder of an earlier `rate`, or its rate.csv".to_owned();
        let baseline = EarlierRatings::read(path, rate.id()).map_err(|error| Failure::input(error, help))?;
        let refuse = |error: OtherTerms| {
            let same =
                if error.is_of_scale { "" } else { "give the same `--against`, `--crew` and `--expert` as then, or " };
            let help = format!(
                "such ratings cannot be compared; {same}make the baseline again: give `--out` in place of `--baseline`"
            );
            Failure::input(error, help)
        };
        rate.entrants()
            .zip(rate.terms())
            .try_for_each(|(ship, terms)| baseline.check_terms(ship, &terms))
            .map_err(refuse)?;
        writer.protect(&baseline.files);
        output.spare((path, EarlierRatings::FILE), [rate.id()].into_iter(), writer)?;
        Ok(Some(baseline))
    }
}
