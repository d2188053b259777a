//! How `run` and `merge` both end: judge the results, write them, and print them.

use std::path::PathBuf;
use std::{fs, slice};

use rayon::prelude::*;

use super::console;
use super::failure::{Exit, Failure};
use super::format::Format;
use super::options::Output;
use super::verdicts::{self, Reports, Verdicts};
use crate::checks::gate::Gate;
use crate::checks::run_warnings;
use crate::checks::{AgainstBaseline, Baseline, Batch, Judged, Reject, Scope, Tolerance};
use crate::output::{File, Folder, WriteError, Writer};
use crate::report::data::{json, run_sheets};
use crate::report::number::counted;
use crate::report::render::html;
use crate::report::run::headline::party;
use crate::report::run::{self, batch};
use crate::runner::Exemplars;
use crate::scenario::Scenario;
use crate::stats::Results;
use crate::text::Diagnostic;
use crate::text::tame;

/// The flags that judge and report finished results, and so mean nothing to a shard.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Checks")]
pub struct Checks {
    /// Compare each chance with an earlier run; give that run's --out folder or summary.csv
    #[arg(long, value_name = "DIR")]
    baseline: Option<PathBuf>,
    /// How far a chance may move from the baseline, either way
    #[arg(long, value_name = "POINTS", default_value = "1%", requires = "baseline")]
    tolerance: Tolerance,
    #[command(flatten)]
    verdicts: Verdicts,
}

impl Checks {
    pub fn are_asked_for(&self) -> bool {
        self.verdicts.are_asked_for() || self.baseline.is_some()
    }

    /// Reads the baseline, and keeps the `writer` off it.
    pub fn baseline(
        &self,
        scenarios: &[&Scenario],
        output: &Output,
        writer: &mut Writer,
    ) -> Result<Option<Baseline>, Failure> {
        let Some(path) = &self.baseline else { return Ok(None) };
        let ids = || scenarios.iter().map(|it| it.id());
        let baseline = Baseline::read(path, ids()).map_err(|error| {
            Failure::input(error, "a baseline is the `--out` folder of an earlier run, or its summary.csv".to_owned())
        })?;
        writer.protect(&baseline.files);
        output.spare((path, run_sheets::SUMMARY), ids(), writer)?;
        Ok(Some(baseline))
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{} still has an earlier run's figures for `{id}`", path.display())]
struct Outdated {
    path: PathBuf,
    id: String,
}

/// All that can be done before there are results, so that no fights are wasted on a bad flag.
pub struct Finish<'a> {
    checks: &'a Checks,
    output: &'a Output,
    baseline: Option<Baseline>,
    /// By scenario.
    folders: Vec<Folder>,
    /// For the files that cover several scenarios.
    top: Option<Folder>,
    reports: Reports,
    scope: Scope,
}

impl<'a> Finish<'a> {
    /// Checks every output.
    pub fn prepare(
        checks: &'a Checks,
        baseline: Option<Baseline>,
        output: &'a Output,
        mut writer: Writer,
        scenarios: &[&Scenario],
        scope: Scope,
    ) -> Result<Self, Failure> {
        let reports = checks.verdicts.reports(&mut writer)?;
        let combined = output.with_page(vec![run_sheets::SUMMARY.to_owned()], html::INDEX);
        let top =
            (scope.is_several && !scenarios.is_empty()).then(|| writer.folder(&output.out, &combined)).transpose()?;
        let folders = scenarios.iter().map(|scenario| {
            writer.folder(&output.out.join(scenario.id()), &output.with_page(run_sheets::file_names(scenario), "run"))
        });
        let folders = folders.collect::<Result<_, _>>()?;
        Ok(Self { checks, output, baseline, folders, top, reports, scope })
    }

    /// `runs` and their `warnings` are in the order of the scenarios. The `rejects` have been printed already.
    pub fn conclude(mut self, runs: Vec<Results>, warnings: Vec<Vec<String>>, rejects: Vec<Reject>) -> Exit {
        let scenarios =
            runs.into_iter().zip(warnings).map(|(results, warnings)| self.judge(results, warnings)).collect();
        let is_missed = |id: &&str| self.scope.covers(id) && rejects.iter().all(|reject| reject.id != *id);
        let batch = Batch {
            scenarios,
            not_run: self.baseline.iter().flat_map(Baseline::ids).filter(is_missed).map(String::from).collect(),
            rejects,
            is_several: self.scope.is_several,
            strict: self.checks.verdicts.strict,
            tolerance: self.baseline.as_ref().map(|_| self.checks.tolerance),
        };
        let gate = batch::gate(&batch);
        let mut unwritten = self.write(&batch, &gate);
        unwritten.extend(self.print(&batch, &gate, unwritten.is_empty()).err());
        print_problems(&batch, &gate);
        console::warn(&self.outdated_summary(&batch));
        let judged = match (batch.rejects.is_empty(), batch.has_failed()) {
            (false, _) => Exit::BadInput,
            (true, true) => Exit::CheckFailed,
            (true, false) => Exit::Done,
        };
        judged.max(report_unwritten(unwritten))
    }

    /// A run of one scenario leaves the summary of an earlier run of several as it was.
    fn outdated_summary(&self, batch: &Batch) -> Option<Diagnostic<Outdated>> {
        let (path, only) = (self.output.out.join(run_sheets::SUMMARY), batch.scenarios.first()?);
        let is_written = !self.folders.first()?.is_dropped();
        let is_outdated =
            || fs::read_to_string(&path).is_ok_and(|text| run_sheets::is_outdated_by(&text, &only.results));
        (!self.scope.is_several && is_written && path.is_file() && is_outdated()).then(|| {
            let help = "to renew it, run all its scenarios together again".to_owned();
            Diagnostic::placeless(Outdated { path, id: only.id().to_owned() }).help(help)
        })
    }

    fn judge(&mut self, results: Results, warnings: Vec<String>) -> Judged {
        let comparison = self.baseline.as_mut().map_or(AgainstBaseline::NotAsked, |baseline| {
            AgainstBaseline::of(&results, baseline.take(results.scenario().id()).as_ref(), self.checks.tolerance)
        });
        Judged::new(results, warnings, comparison)
    }

    /// Writes all that it can, and gives the errors of the rest.
    fn write(&self, batch: &Batch, gate: &Gate) -> Vec<WriteError> {
        let lock = self.output.lock();
        let of_scenario = |((judged, suite), folder): ((&Judged, _), &Folder)| {
            let files = run_sheets::files(judged).into_iter().map(|(name, text)| File::new(name, text));
            let page = || {
                let exemplars = Exemplars::of(&judged.results, party(judged.results.encounter()));
                run::document(judged, slice::from_ref(suite), Some(&exemplars))
            };
            let written = folder.replace(&lock, &files.collect::<Vec<_>>(), &[run_sheets::EXPECT]);
            [written, self.output.page(folder, &lock, "run", page)]
        };
        let places = batch.scenarios.par_iter().zip(&gate.suites).zip(&self.folders);
        let mut outcomes: Vec<_> = places.flat_map_iter(of_scenario).collect();
        if let Some(top) = &self.top {
            let files = vec![File::new(run_sheets::SUMMARY, run_sheets::combined_summary(batch))];
            outcomes.push(top.write(&lock, &files));
            outcomes.push(self.output.page(top, &lock, html::INDEX, || batch::document(batch, gate)));
        }
        // A report may be in the same folder, whose lock cannot be taken twice.
        drop(lock);
        outcomes.into_iter().filter_map(Result::err).chain(self.reports.write(gate)).collect()
    }

    fn print(&self, batch: &Batch, gate: &Gate, is_written: bool) -> Result<(), WriteError> {
        let Some(folder) = self.top.as_ref().or(self.folders.first()) else { return Ok(()) };
        let written = Some(folder).filter(|_| is_written);
        match (self.output.printing.format, &batch.scenarios[..]) {
            (Format::Json, _) => console::print_data(&json::batch(batch)),
            (Format::Csv, _) => console::print_data(&run_sheets::combined_summary(batch)),
            (Format::Table, _) if self.output.quiet => Ok(()),
            // Any others are its variants.
            (_, [first, ..]) if !batch.is_several => {
                self.output.show(&run::document(first, &gate.suites, None), written, "run")
            }
            _ => self.output.show(&batch::document(batch, gate), written, html::INDEX),
        }
    }
}

fn print_problems(batch: &Batch, gate: &Gate) {
    for judged in &batch.scenarios {
        let whose = if batch.is_several || batch.scenarios.len() > 1 {
            format!("{}: ", tame(judged.id()))
        } else {
            String::new()
        };
        let warnings = run_warnings::of(&judged.results).into_iter();
        console::warn(&warnings.map(|it| it.map(|warning| format!("{whose}{warning}"))).collect::<Vec<_>>());
    }
    verdicts::print_problems(gate);
}

/// A full disk fails every write alike, so a few of the errors stand for all.
pub fn report_unwritten(errors: Vec<WriteError>) -> Exit {
    const SHOWN: usize = 5;
    let more = errors.len().saturating_sub(SHOWN);
    let exit = errors.into_iter().take(SHOWN).map(|error| Failure::from(error).report()).max();
    if more > 0 {
        console::note(&format!("{} failed too. Earlier results there are kept.", counted(more as u64, "more write")));
    }
    exit.unwrap_or(Exit::Done)
}
