//! Results go to standard output; progress, warnings and errors to standard error. Colour is for terminals only.

use std::fmt::Display;
use std::io::{ErrorKind, Write};

use crate::report::files::WriteError;
use crate::text::{Diagnostic, Severity};

/// A reader that has closed the pipe has all that it wants, which is no error.
pub fn print(text: &str) -> Result<(), WriteError> {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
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
