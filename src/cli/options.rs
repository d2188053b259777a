//! The flags that several commands share.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::builder::RangedU64ValueParser;

use super::console;
use super::failure::Failure;
use super::format::{Format, Printing};
use crate::output::{File, Folder, Lock, WriteError, Writer};
use crate::report::document::Document;
use crate::report::render::html::{self, INDEX, LATEST, page_name};
use crate::report::render::markdown;
use crate::report::render::terminal::{self, DIM, paint};
use crate::runner::Precision;
use crate::scenario::{LoadError, MAX_TRIALS, Scenario, Setting};
use crate::text::tame;
use crate::text::{fold, whole_number};

/// The cap of a run with `--precision` and no `--trials`.
const PRECISION_CAP: u64 = 1_000_000_000;

/// Which fights are fought.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Simulation")]
pub struct Fights {
    /// The number of fights, such as 50000, 1e6, 1_000_000 or 1M
    #[arg(long, value_name = "N", value_parser = parse_trials)]
    pub trials: Option<u64>,
    /// The seed of the dice [default: the scenario's, else 1]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The number of threads, which never changes a result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024))]
    pub threads: Option<usize>,
    /// Change a value of the scenario, as in ships.tie.count=3 or ships.gold.armor+=1; may be repeated
    #[arg(long = "set", value_name = "PATH=VALUE")]
    pub settings: Vec<Setting>,
    /// Have this side, or `all`, flown by experts, who learn the scenario in practice fights; may be repeated
    #[arg(long = "expert", value_name = "SIDE", num_args = 0..=1, default_missing_value = "all")]
    pub experts: Vec<String>,
    /// Have nobody be an expert, whatever the file says
    #[arg(long, conflicts_with = "experts")]
    pub scripted: bool,
}

/// The flags of every command that simulates and writes results.
#[derive(clap::Args, Clone, Debug)]
pub struct Simulation {
    #[command(flatten)]
    pub fights: Fights,
    /// Stop once every win chance is known to within this much, as in 0.1%; --trials is then the cap
    #[arg(long, value_name = "POINTS", help_heading = "Simulation")]
    pub precision: Option<Precision>,
    #[command(flatten)]
    pub output: Output,
}

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// The folder for result files
    #[arg(long, value_name = "DIR", default_value = "results")]
    pub out: PathBuf,
    #[command(flatten)]
    pub printing: Printing,
    /// Also write report.html, a page with charts, and each chart as an SVG file
    #[arg(long)]
    pub html: bool,
    /// Do not write the usual result files; flags that name a file still write it
    #[arg(long, conflicts_with_all = ["out", "html"])]
    pub no_files: bool,
    /// Allow replacing files that you have edited, or that dogfight did not write; input files are still protected
    #[arg(long)]
    pub force: bool,
    /// Print no table and no progress
    #[arg(long, short)]
    pub quiet: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("expected a whole number from 1 to 1e12, such as 50000, 1e6, 1_000_000 or 1M")]
pub struct BadTrials;

pub fn parse_trials(text: &str) -> Result<u64, BadTrials> {
    whole_number(text)
        .and_then(|it| u64::try_from(it).ok())
        .filter(|trials| (1..=MAX_TRIALS).contains(trials))
        .ok_or(BadTrials)
}

/// A scenario file that the command line names, where `-` is standard input.
pub fn load(path: &Path, settings: &[Setting]) -> Result<Scenario, LoadError> {
    if path != Path::new("-") {
        return Scenario::load_with(path, settings);
    }
    if io::stdin().is_terminal() {
        console::note(
            "Reading a scenario from standard input. End it with Ctrl-D, or on Windows with Ctrl-Z and Enter.",
        );
    }
    Scenario::from_standard_input(settings)
}

impl Fights {
    /// `--set`, then `--trials`, `--seed`, `--expert` and `--scripted`.
    pub fn settings(&self) -> Vec<Setting> {
        let flags = [("trials", self.trials), ("seed", self.seed)];
        let flags = flags.into_iter().filter_map(|(path, value)| Some(Setting::new(path, value?)));
        let path = |side: &String| if fold(side) == "all" { "play".to_owned() } else { format!("sides.{side}.play") };
        let experts = self.experts.iter().map(|side| Setting::new(path(side), "expert"));
        let scripted = (self.scripted || !self.experts.is_empty()).then(|| Setting::new("scripted", self.scripted));
        self.settings.iter().cloned().chain(flags).chain(experts).chain(scripted).collect()
    }

    /// Loads the scenario as the flags change it, and prints its warnings.
    pub fn load(&self, path: &Path) -> Result<Scenario, LoadError> {
        load(path, &self.settings()).inspect(|scenario| console::warn(scenario.warnings()))
    }

    pub fn start_threads(&self) -> Result<(), Failure> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0));
        pool.build_global().map_err(|error| Failure::input(error, "ask for fewer `--threads`".to_owned()))
    }
}

impl Simulation {
    /// As [`Fights`], with the number of trials that `--precision` may go up to.
    pub fn capped(&self) -> Fights {
        Fights { trials: self.fights.trials.or(self.precision.map(|_| PRECISION_CAP)), ..self.fights.clone() }
    }
}

impl Output {
    pub fn writer(&self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Writer {
        let mut writer = Writer::new(inputs, self.force);
        if self.no_files {
            writer.drop_folders();
        }
        writer
    }

    /// A check never writes over its `baseline`, so if that is where the results for these `ids` would go, they are
    /// not written. `file` is the name that the baseline's figures go by.
    pub fn spare<'i>(
        &self,
        (baseline, file): (&Path, &str),
        mut ids: impl Iterator<Item = &'i str>,
        writer: &mut Writer,
    ) -> Result<(), WriteError> {
        let Ok(real) = baseline.canonicalize() else { return Ok(()) };
        let is_baseline = |folder: &Path| folder.canonicalize().is_ok_and(|it| real == it || real == it.join(file));
        if !ids.any(|id| Path::new(id).ancestors().any(|part| is_baseline(&self.out.join(part)))) {
            return Ok(());
        }
        writer.drop_folders();
        if self.html { Err(WriteError::Baseline(baseline.to_owned())) } else { Ok(()) }
    }

    /// The `names`, and with `--html` those of the page that is filed under `stem`.
    pub fn with_page(&self, mut names: Vec<String>, stem: &str) -> Vec<String> {
        names.extend(html::file_names(stem).into_iter().filter(|_| self.html));
        names
    }

    /// Held while results are written, so that of two runs into one folder the later replaces the earlier whole.
    pub fn lock(&self) -> Lock {
        if self.no_files { Lock::NONE } else { Lock::on(&self.out) }
    }

    /// With `--html`, writes the page that is filed under `stem`. Without, an earlier one is kept but pointed out.
    pub fn page(
        &self,
        folder: &Folder,
        lock: &Lock,
        stem: &str,
        document: impl FnOnce() -> Document,
    ) -> Result<(), WriteError> {
        if self.html {
            let files = html::render(&document(), stem).into_iter().map(|(name, text)| File::new(name, text));
            // This also removes the charts that an earlier page had, and this one lacks.
            return folder.replace(lock, &files.collect::<Vec<_>>(), &html::file_names(stem));
        }
        let earlier = folder.path().join(page_name(stem));
        if self.shows_table() && !folder.is_dropped() && earlier.exists() {
            let note =
                format!("note: {} and its charts are from an earlier run; --html renews them", earlier.display());
            console::note(&tame(&note));
        }
        Ok(())
    }

    /// Prints the document for a person, and then where the results are, if they were written to a `folder`.
    pub fn show(&self, document: &Document, folder: Option<&Folder>, stem: &str) -> Result<(), WriteError> {
        if self.printing.format == Format::Markdown {
            return console::print_data(&markdown::render(document));
        }
        // It is not part of the document, since a path must not be wrapped.
        let location = folder.map(|it| format!("\n{}\n", paint(DIM, tame(&self.results_location(it, stem)))));
        if self.quiet { Ok(()) } else { console::print(&(terminal::render(document) + &location.unwrap_or_default())) }
    }

    fn results_location(&self, folder: &Folder, stem: &str) -> String {
        if folder.is_dropped() {
            let why = if self.no_files { "" } else { " over the baseline; give `--out` another folder to keep them" };
            return format!("No result files were written{why}.");
        }
        let page = if stem == INDEX { page_name(stem) } else { LATEST.to_owned() };
        let page = if self.html { format!("; open {page} there") } else { String::new() };
        format!("Results are in {}{page}", folder.path().display())
    }

    /// Whether a person is being shown a table.
    pub fn shows_table(&self) -> bool {
        self.printing.format == Format::Table && !self.quiet
    }
}
