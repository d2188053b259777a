//! Results go to standard output; progress, warnings and errors to standard error. Colour is for terminals only.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};

use anstream::StripStream;

use crate::output::WriteError;
use crate::text::{Diagnostic, Severity};

pub fn print(text: &str) -> Result<(), WriteError> {
    let mut out = anstream::stdout().lock();
    printed(out.write_all(text.as_bytes()).and_then(|()| out.flush()))
}

/// Prints CSV or JSON, of any length. It has no colour, so any escape code is a user's text, and is dropped.
pub fn stream(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), WriteError> {
    let mut out = BufWriter::new(StripStream::new(io::stdout().lock()));
    printed(write(&mut out).and_then(|()| out.flush()))
}

/// As [`stream`], for text that is at hand.
pub fn print_data(text: &str) -> Result<(), WriteError> {
    stream(|out| out.write_all(text.as_bytes()))
}

/// A reader that has closed the pipe has all that it wants, which is no error.
fn printed(outcome: io::Result<()>) -> Result<(), WriteError> {
    match outcome {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(WriteError::Io { path: "standard output".into(), cause })
        }
        _ => Ok(()),
    }
}

/// A line on standard error. If that fails, there is nowhere left to say so.
pub fn note(line: &str) {
    let _ = writeln!(anstream::stderr().lock(), "{line}");
}

pub fn diagnose<P: Display>(diagnostic: &Diagnostic<P>, severity: Severity) {
    note(&format!("{}\n", diagnostic.render(severity, true)));
}

pub fn warn<'d, P: Display + 'd>(warnings: impl IntoIterator<Item = &'d Diagnostic<P>>) {
    warnings.into_iter().for_each(|warning| diagnose(warning, Severity::Warning));
}
