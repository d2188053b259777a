//! Why a study cannot be made.

use crate::policy::SyntaxError;
use crate::scenario::LoadError;
use crate::text::{Diagnostic, hint};

#[derive(Debug)]
pub enum Refusal {
    Load(LoadError),
    Problem(Box<Diagnostic<Problem>>),
    /// The temporary file of a large sweep could not be written.
    Spool(std::io::Error),
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Problem {
    #[error(transparent)]
    Syntax(SyntaxError),
    #[error("unknown {what} `{name}`")]
    Unknown { what: &'static str, name: String },
    #[error("there is nothing to sweep")]
    NothingToSweep,
    #[error("`{0}` is varied twice")]
    VariedTwice(String),
    #[error("`trials` cannot be varied, since every setting fights the same fights")]
    VariedTrials,
    #[error("the grid has {points} settings, and the most is {most}")]
    GridTooLarge { points: u128, most: usize },
    #[error("the field has {ships} ships, and the most is {most}")]
    FieldTooLarge { ships: usize, most: usize },
    #[error("`{0}` has no opponent but itself")]
    NoOpponent(String),
    #[error("the fights of a rating are of the program's own making, so there is no `{0}` to set")]
    NotForRating(String),
    #[error("`{native}` is a Genesys vehicle, and cannot be rated beside `{other}`, since their scales differ")]
    TwoScales { native: String, other: String },
    #[error("there is nothing to balance the ship against")]
    NoBenchmark,
    #[error("every stat is kept, so there is nothing to change")]
    AllKept,
    #[error("the hard points of `{0}` are not known")]
    NoHardPoints(String),
    #[error("nothing that suits the ship is within the budget")]
    NothingToBuy,
}

impl Refusal {
    pub fn new(problem: Problem, help: impl Into<String>) -> Self {
        Diagnostic::placeless(problem).help(help.into()).into()
    }

    pub(super) fn if_field_too_large(ships: usize, most: usize) -> Result<(), Self> {
        let help = "name fewer after `--against`; any number can be rated";
        if ships > most { Err(Self::new(Problem::FieldTooLarge { ships, most }, help)) } else { Ok(()) }
    }

    pub fn unknown<S: AsRef<str>>(what: &'static str, name: &str, known: impl IntoIterator<Item = S>) -> Self {
        Diagnostic::placeless(Problem::Unknown { what, name: name.to_owned() }).help(hint(name, known)).into()
    }
}

impl From<LoadError> for Refusal {
    fn from(error: LoadError) -> Self {
        Self::Load(error)
    }
}

impl From<Diagnostic<Problem>> for Refusal {
    fn from(diagnostic: Diagnostic<Problem>) -> Self {
        Self::Problem(Box::new(diagnostic))
    }
}

impl From<Diagnostic<SyntaxError>> for Refusal {
    fn from(diagnostic: Diagnostic<SyntaxError>) -> Self {
        diagnostic.map(Problem::Syntax).into()
    }
}
