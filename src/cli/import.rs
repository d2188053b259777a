//! `dogfight import`.

use std::fs;
use std::io::{self, ErrorKind, IsTerminal};
use std::path::{Path, PathBuf};

use super::console;
use super::failure::{Exit, Failure};
use crate::import::{self, Imported, Merged, OnClash};
use crate::output::{Kind, WriteError, Writer};
use crate::report::number::counted;
use crate::scenario::Catalogue;
use crate::text::{Diagnostic, Severity, decode, tame};

#[derive(clap::Args)]
#[command(
    after_help = "Reads OggDude's vehicles, characters and adversaries, Foundry VTT actors and packs, sw-adversaries \
    and Hyperdrive files, stat blocks as text or Markdown, spreadsheets (CSV, TSV, Excel, OpenDocument) and flat JSON. \
    A scenario takes the result with `include = [\"fleet.toml\"]`."
)]
pub struct Args {
    /// Files, folders or zips; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Add the entries to this file instead of printing them; what it already holds is kept
    #[arg(long, value_name = "FILE")]
    to: Option<PathBuf>,
    /// With --to, overwrite any entry of the same name that has different figures
    #[arg(long, requires = "to")]
    replace: bool,
}

#[derive(Debug, thiserror::Error)]
enum Untouched {
    #[error("{} was left as it is, since it is not a file that a scenario can include", .0.display())]
    NotIncludable(PathBuf),
    #[error("{} was left as it is, since it would not load with the new entries", .0.display())]
    WouldNotLoad(PathBuf),
    #[error("{} was left as it is, since `--replace` needs it to be strict TOML: {}", .0.display(), .1.message())]
    NotStrict(PathBuf, Box<toml_edit::TomlError>),
}

pub fn execute(args: &Args) -> Result<Exit, Failure> {
    let imported = read(&args.files);
    let exit = if imported.failures.is_empty() { Exit::Done } else { Exit::BadInput };
    let written = match args.to.as_deref().filter(|&path| path != "-") {
        _ if imported.classes.is_empty() && imported.characters.is_empty() => None,
        Some(path) => Some(add_to(path, &imported, if args.replace { OnClash::Replace } else { OnClash::Keep })?),
        None => console::print(&imported.toml()).map(|()| None)?,
    };
    console::note(&summary(&imported));
    if imported.warning_lines().len() < imported.warnings.len() && imported.toml().contains(import::COMMENT_PREFIX) {
        console::note("Each entry has all its own warnings as comments.");
    }
    written.iter().for_each(|line| console::note(line));
    Ok(exit)
}

/// Imports `paths`, and prints the warnings and then the failures.
pub fn read(paths: &[PathBuf]) -> Imported {
    if paths.iter().any(|path| path == Path::new("-")) && io::stdin().is_terminal() {
        console::note("Paste the stat block, then press Ctrl-D (Ctrl-Z and Enter on Windows).");
    }
    let imported = import::import(paths);
    imported.warning_lines().iter().for_each(|warning| say(warning, Severity::Warning));
    imported.failures.iter().for_each(|failure| say(failure, Severity::Error));
    imported
}

/// On one line, since a fleet may bring hundreds.
fn say(message: impl std::fmt::Display, severity: Severity) {
    console::note(&Diagnostic::placeless(message).render(severity, true));
}

fn summary(imported: &Imported) -> String {
    let count = |count: usize, noun| counted(count as u64, noun);
    let entries = match (imported.classes.len(), imported.characters.len()) {
        (ships, 0) => count(ships, "ship"),
        (0, characters) => count(characters, "character"),
        (ships, characters) => format!("{} and {}", count(ships, "ship"), count(characters, "character")),
    };
    let others = [
        (imported.warnings.len(), count(imported.warnings.len(), "warning")),
        (imported.repeats, format!("{} left out", count(imported.repeats, "repeat"))),
        (imported.passed_over, format!("{} without ships", count(imported.passed_over, "file"))),
        (imported.failures.len(), format!("{} could not be read", imported.failures.len())),
    ];
    let others: String = others.iter().filter(|(count, _)| *count > 0).map(|(_, text)| format!("; {text}")).collect();
    format!("Imported {entries}{others}.")
}

/// Gives a line that says what changed.
fn add_to(path: &Path, imported: &Imported, on_clash: OnClash) -> Result<String, Failure> {
    let destination = Writer::default().file(path, Kind::Edited)?;
    // Taken before the file is read, or another import's entries could be lost.
    let lock = destination.lock();
    let cannot_write = WriteError::at(path);
    let (catalogue, saved) = match path.metadata().ok() {
        None => (Catalogue::from_toml("", "")?, Vec::new()),
        Some(file) if !file.is_file() => return Err(cannot_write(io::Error::other("it is not a regular file")).into()),
        Some(file) if file.permissions().readonly() => {
            return Err(cannot_write(ErrorKind::PermissionDenied.into()).into());
        }
        Some(_) => {
            let catalogue =
                Catalogue::load(path).map_err(|error| refuse(error, Untouched::NotIncludable(path.into())))?;
            (catalogue, fs::read(path).map_err(&cannot_write)?)
        }
    };
    let text = decode(&saved).map_err(|error| cannot_write(io::Error::other(error)))?;
    let merged = import::merge(&text, &catalogue, imported, on_clash)
        .map_err(|error| Failure::input(Untouched::NotStrict(path.into(), error.into()), None))?;
    if merged.text != text {
        let keeps_crlf = saved.contains(&b'\r');
        let contents = if keeps_crlf { merged.text.replace('\n', "\r\n") } else { merged.text.clone() };
        Catalogue::from_toml(&path.to_string_lossy(), &contents)
            .map_err(|error| refuse(error, Untouched::WouldNotLoad(path.into())))?;
        destination.write(&lock, contents)?;
    }
    Ok(changes(path, &merged, on_clash))
}

/// Prints what the loader says against the file, ahead of the refusal.
fn refuse(cause: impl Into<Failure>, untouched: Untouched) -> Failure {
    cause.into().report();
    Failure::input(untouched, "mend it, or name a new file after `--to`".to_owned())
}

fn changes(path: &Path, merged: &Merged, on_clash: OnClash) -> String {
    let path = tame(&path.to_string_lossy());
    for name in merged.clashes.iter().filter(|_| on_clash == OnClash::Keep) {
        say(
            format!("{path} has other figures for `{name}`, which are kept; `--replace` overwrites them"),
            Severity::Warning,
        );
    }
    let clashes = if on_clash == OnClash::Keep { "kept with other figures" } else { "replaced" };
    let others = [(merged.unchanged, "already there"), (merged.clashes.len(), clashes)];
    let others = others.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!(", {count} {what}"));
    format!("{path}: {} added{}.", merged.added, others.collect::<String>())
}
