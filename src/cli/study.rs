//! What the balance commands share: loading, fighting with a progress bar, writing and printing.

use std::io::Write;
use std::path::Path;

use indexmap::IndexMap;

use super::console;
use super::failure::Failure;
use super::format::Format;
use super::invocation::portable_arguments;
use super::options::{Fights, Simulation};
use super::progress::Bar;
use crate::output::{File, NamedFile, WriteError, Writer};
use crate::report::run::headline::{better_play, cannot_play, party};
use crate::report::study::{self as report, Answer};
use crate::scenario::{LoadError, Scenario, Setting, Warning};
use crate::study::{Effort, Metric, Refusal, Study};
use crate::text::tame;
use crate::text::{Diagnostic, whole_number};

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Load(error) => error.into(),
            Refusal::Problem(diagnostic) => (*diagnostic).into(),
            Refusal::Spool(cause) => WriteError::Io { path: std::env::temp_dir(), cause }.into(),
        }
    }
}

/// Loads a study's scenario. [`run`] prints its warnings and applies `--trials`, once it knows all the scenarios.
pub fn load(path: &Path, simulation: &Simulation) -> Result<Scenario, LoadError> {
    super::options::load(path, &Fights { trials: None, ..simulation.fights.clone() }.settings())
}

/// That of `--metric`, or else the party's win.
pub fn metric(text: Option<&str>, scenario: &Scenario) -> Result<Metric, Refusal> {
    let encounter = scenario.encounter();
    let win = || Ok(Metric::of(encounter.success(party(encounter)), encounter));
    text.map_or_else(win, |text| Metric::parse("--metric", text, encounter))
}

/// Runs the study, writes its files, and prints what it found.
pub fn run<S: Study<Answer: Answer>>(study: S, simulation: &Simulation) -> Result<S::Answer, Failure> {
    let writer = simulation.output.writer(study.scenarios().into_iter().flat_map(Scenario::paths));
    run_with(writer, study, simulation)
}

/// As [`run`], for a command that has other inputs or outputs than its study's.
pub fn run_with<S: Study<Answer: Answer>>(
    writer: Writer,
    study: S,
    simulation: &Simulation,
) -> Result<S::Answer, Failure> {
    console::warn(warnings(&study));
    let warnings: Vec<_> = warnings(&study).into_iter().map(Diagnostic::in_brief).collect();
    run_and_report(writer, study, &warnings, simulation)
}

/// Without repeats.
pub fn warnings(study: &impl Study) -> Vec<&Diagnostic<Warning>> {
    let distinct: IndexMap<_, _> = study.warnings().into_iter().map(|it| (it.problem.to_string(), it)).collect();
    distinct.into_values().collect()
}

/// As [`run_with`], once the `warnings` have been printed.
pub fn run_and_report<S: Study<Answer: Answer>>(
    mut writer: Writer,
    study: S,
    warnings: &[String],
    simulation: &Simulation,
) -> Result<S::Answer, Failure> {
    let Simulation { fights, precision, output, .. } = simulation;
    let command = S::Answer::COMMAND;
    let [csv, json] = ["csv", "json"].map(|extension| format!("{command}.{extension}"));
    let names = [&*csv, &json].into_iter().chain(S::Answer::OTHER_FILES.iter().copied()).map(String::from);
    let folder = writer.folder(&output.out.join(study.id()), &output.with_page(names.collect(), command))?;
    fights.start_threads()?;
    let encounters = Vec::from_iter(study.scenarios().into_iter().map(Scenario::encounter));
    let advice = || encounters.iter().map(|it| better_play(it)).reduce(Option::and)?;
    let caveat = encounters.iter().find_map(|it| cannot_play(it)).or_else(advice);
    let caveat = caveat.filter(|_| S::Answer::USES_THE_SCENARIOS_PILOTS);

    let trials = fights.trials.or_else(|| set_trials(&fights.settings)).or(simulation.capped().trials);
    let trials = trials.unwrap_or_else(|| study.default_trials());
    let bar = Bar::new(study.fights(precision.map_or(trials, |it| it.most_trials(trials))), output.quiet);
    let answer = study.run(Effort { trials, precision: *precision, progress: &|fights| bar.advance(fights) })?;
    drop(bar);

    let write_csv = |out: &mut dyn Write| report::write_csv(&answer, out);
    let write_json = |out: &mut dyn Write| report::write_json(&answer, warnings, out);
    let document = || report::document(&answer, caveat.clone(), warnings, &portable_arguments());
    let others = S::Answer::OTHER_FILES.iter().zip(answer.other_files()).map(|(name, text)| File::new(name, text));
    let lock = output.lock();
    folder.write(
        &lock,
        &Vec::from_iter([File::streamed(csv, write_csv), File::streamed(json, write_json)].into_iter().chain(others)),
    )?;
    output.page(&folder, &lock, command, document)?;
    drop(lock);
    match output.printing.format {
        Format::Table | Format::Markdown => output.show(&document(), Some(&folder), command)?,
        Format::Json => console::stream(write_json)?,
        Format::Csv => console::stream(write_csv)?,
    }
    Ok(answer)
}

/// Writes the file of `--to`, and says so with a sentence that ends in its path.
pub fn save(file: &NamedFile, toml: String, sentence: &str, simulation: &Simulation) -> Result<(), Failure> {
    file.write(&file.lock(), toml)?;
    if simulation.output.shows_table() {
        console::print(&format!("{sentence} {}\n", tame(&file.path().to_string_lossy())))?;
    }
    Ok(())
}

/// `--set trials=N` overrides a study's default, just as `--trials N` does.
fn set_trials(settings: &[Setting]) -> Option<u64> {
    let last = settings.iter().rfind(|setting| setting.path().eq_ignore_ascii_case("trials"))?;
    whole_number(last.value()).and_then(|it| u64::try_from(it).ok()).filter(|_| !last.is_relative())
}
