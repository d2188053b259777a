//! What every command that judges does with its verdicts.

use std::path::PathBuf;

use super::console;
use super::failure::Exit;
use super::finish::report_unwritten;
use super::options::Output;
use crate::checks::gate::Gate;
use crate::checks::junit;
use crate::output::{Kind, NamedFile, WriteError, Writer};
use crate::report::document::Document;
use crate::report::gate;
use crate::report::render::{markdown, terminal};

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Checks")]
pub struct Verdicts {
    /// Also fail if there were too few fights to tell whether a check passes
    #[arg(long)]
    pub strict: bool,
    /// Write the results of the checks as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write the results of the checks as Markdown, for a job summary or a pull request
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
}

type Render = fn(&Gate) -> String;

/// The files of `--junit` and `--markdown`.
pub struct Reports(Vec<(NamedFile, Render)>);

impl Verdicts {
    pub fn are_asked_for(&self) -> bool {
        self.strict || self.junit.is_some() || self.markdown.is_some()
    }

    pub fn reports(&self, writer: &mut Writer) -> Result<Reports, WriteError> {
        let wanted =
            [(&self.junit, junit::render as Render), (&self.markdown, |it| markdown::render(&gate::document(it)))];
        let files = wanted
            .into_iter()
            .filter_map(|(path, render)| Some(writer.file(path.as_ref()?, Kind::Output).map(|file| (file, render))));
        files.collect::<Result<_, _>>().map(Reports)
    }
}

impl Reports {
    /// Writes all that it can, and gives the errors of the rest. No folder's lock may be held.
    pub fn write(&self, gate: &Gate) -> Vec<WriteError> {
        self.0.iter().filter_map(|(file, render)| file.write(&file.lock(), render(gate)).err()).collect()
    }

    /// How a balance command ends, once it has printed its own results.
    pub fn conclude(&self, gate: &Gate, output: &Output) -> Exit {
        let mut unwritten = self.write(gate);
        if output.shows_table() {
            let conclusion = Document { answer: gate.conclusion().into(), ..Document::default() };
            unwritten.extend(console::print(&format!("\n{}", terminal::render(&conclusion))).err());
        }
        print_problems(gate);
        report_unwritten(unwritten).max(if gate.has_failed() { Exit::CheckFailed } else { Exit::Done })
    }
}

/// Prints the checks that did not pass.
pub fn print_problems(gate: &Gate) {
    for (severity, complaint) in gate.complaints() {
        console::note(&complaint.render(severity, true));
    }
}
