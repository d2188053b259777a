//! How a command ends.

use std::fmt::Display;

use super::console;
use crate::output::WriteError;
use crate::scenario::LoadError;
use crate::text::{Diagnostic, Severity};

/// The exit codes. When several apply, the highest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Done = 0,
    CheckFailed = 1,
    BadInput = 2,
    CannotWrite = 3,
    Interrupted = 130,
}

pub enum Failure {
    Load(LoadError),
    /// Any other bad input or usage.
    Input(Diagnostic<Box<dyn Display + Send + Sync>>),
    Write(WriteError),
}

impl Failure {
    /// Bad input that has no place in a file.
    pub fn input(problem: impl Display + Send + Sync + 'static, help: impl Into<Option<String>>) -> Self {
        Diagnostic::placeless(problem).help(help).into()
    }

    /// Prints it, and gives its exit code.
    pub fn report(self) -> Exit {
        match self {
            Self::Load(error) => {
                console::note(&format!("{}\n", error.render(true)));
                Exit::BadInput
            }
            Self::Input(diagnostic) => {
                console::diagnose(&diagnostic, Severity::Error);
                Exit::BadInput
            }
            Self::Write(error) => {
                console::diagnose(&Diagnostic::placeless(&error).help(error.help().map(String::from)), Severity::Error);
                if matches!(error, WriteError::Io { .. }) { Exit::CannotWrite } else { Exit::BadInput }
            }
        }
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        Self::Load(error)
    }
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        Self::Write(error)
    }
}

impl<P: Display + Send + Sync + 'static> From<Diagnostic<P>> for Failure {
    fn from(diagnostic: Diagnostic<P>) -> Self {
        Self::Input(diagnostic.map(|problem| Box::new(problem) as _))
    }
}
