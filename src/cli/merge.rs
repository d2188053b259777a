//! `dogfight merge`.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::console;
use super::failure::{Exit, Failure};
use super::finish::{Checks, Finish, report_unwritten};
use super::options::Output;
use super::results_folder::is_fit_for_a_folder;
use crate::output::File;
use crate::report::study::sweep::{MERGED_CSV, write_merged_csv};
use crate::runner::{Grid, Join, JoinError, Part, Shard, ShardError};
use crate::scenario::Scenario;
use crate::stats::Results;
use crate::text::tame;

#[derive(clap::Args)]
pub struct Args {
    /// The --out folders of `run --shard` or `sweep --shard`, or folders that hold them
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    checks: Checks,
}

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: String },
    #[error("there is no shard in {}", .0.display())]
    NoShards(PathBuf),
    #[error("cannot use the shard {}: {cause}", path.display())]
    Unusable { path: PathBuf, cause: ShardError },
    #[error(transparent)]
    Unjoinable(JoinError),
}

impl Refusal {
    fn report(self) -> Exit {
        let help = match &self {
            Self::Unreadable { .. } => None,
            Self::NoShards(_) => Some("name the `--out` folders of `dogfight run --shard I/N`"),
            Self::Unusable { .. } => Some("run that shard again, with this program"),
            Self::Unjoinable(JoinError::Foreign { .. }) => {
                Some("remove it, or run it again with the same files and flags as the others")
            }
            Self::Unjoinable(JoinError::Doubled { .. }) => Some("leave one of them out"),
            Self::Unjoinable(JoinError::Missing { .. }) => Some("run what is missing with `--shard`, and merge again"),
        };
        Failure::input(self, help.map(String::from)).report()
    }
}

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    let whole = match join(&args.folders) {
        Ok(whole) => whole,
        Err(refusals) => return Ok(refusals.into_iter().map(Refusal::report).fold(Exit::BadInput, Exit::max)),
    };
    let warnings = whole.parts.iter().map(|part| part.warnings.clone()).collect();
    let runs = whole.parts.into_iter().map(results).collect::<Result<Vec<_>, _>>()?;
    for reject in &whole.rejects {
        let lines: Vec<String> = reject.error.lines().map(tame).collect();
        console::note(&format!("The shards could not run `{}`:\n{}\n", tame(&reject.id), lines.join("\n")));
    }
    let scenarios: Vec<&Scenario> = runs.iter().map(Results::scenario).collect();
    let mut writer = args.output.writer(args.folders.iter().flat_map(|folder| shard_files(folder)).flatten());
    let baseline = args.checks.baseline(&scenarios, &args.output, &mut writer)?;
    let folder_of = |grid: &Grid| writer.folder(&args.output.out.join(&grid.id), &[MERGED_CSV.to_owned()]);
    let sweeps_folder = whole.grid.as_ref().map(folder_of).transpose()?;
    let finish = Finish::prepare(&args.checks, baseline, &args.output, writer, &scenarios, whole.scope)?;
    let sweep = whole.grid.as_ref().zip(sweeps_folder);
    let unwritten = sweep.and_then(|(grid, folder)| {
        folder.write(&args.output.lock(), &[File::streamed(MERGED_CSV, |out| write_merged_csv(grid, &runs, out))]).err()
    });
    Ok(finish.conclude(runs, warnings, whole.rejects).max(report_unwritten(unwritten.into_iter().collect())))
}

fn join(folders: &[PathBuf]) -> Result<Shard, Vec<Refusal>> {
    let (mut join, mut refusals) = (Join::default(), Vec::new());
    for folder in folders {
        let files = shard_files(folder);
        refusals.extend(files.is_empty().then(|| Refusal::NoShards(folder.clone())));
        for file in files {
            match file.and_then(|path| Ok((read(&path)?, path))) {
                Ok((shard, path)) => join.add(path, shard),
                Err(refusal) => refusals.push(refusal),
            }
        }
    }
    match join.finish() {
        Ok(whole) if refusals.is_empty() => Ok(whole),
        joined => {
            Err(refusals.into_iter().chain(joined.err().into_iter().flatten().map(Refusal::Unjoinable)).collect())
        }
    }
}

/// At any depth, since a CI server unpacks each job's files into a folder of their own. A file stands for itself.
fn shard_files(folder: &Path) -> Vec<Result<PathBuf, Refusal>> {
    let found =
        WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_map(|entry| match entry {
            Ok(entry) => {
                let is_shard = entry.depth() == 0 || Shard::is_file_name(&entry.file_name().to_string_lossy());
                (is_shard && entry.file_type().is_file()).then(|| Ok(entry.into_path()))
            }
            // A shard that lies behind a deeper error is reported as missing.
            Err(error) => {
                let cause = error.io_error().filter(|_| error.depth() == 0)?.to_string();
                Some(Err(Refusal::Unreadable { path: folder.to_owned(), cause }))
            }
        });
    found.collect()
}

fn read(path: &Path) -> Result<Shard, Refusal> {
    let bytes =
        fs::read(path).map_err(|error| Refusal::Unreadable { path: path.to_owned(), cause: error.to_string() })?;
    let unusable = |cause| Refusal::Unusable { path: path.to_owned(), cause };
    let shard = Shard::from_json(&bytes).map_err(unusable)?;
    let ids = shard.parts.iter().map(|part| &part.id).chain(shard.grid.iter().map(|grid| &grid.id));
    let stays_in_its_folder = ids.map(String::as_str).all(is_fit_for_a_folder);
    if stays_in_its_folder { Ok(shard) } else { Err(unusable(ShardError::Damaged)) }
}

fn results(part: Part) -> Result<Results, Failure> {
    let scenario = Scenario::from_resolved(part.id.clone(), &part.scenario)?;
    Ok(Results::new(scenario, part.into_tallies()))
}
