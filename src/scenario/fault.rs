//! What can be wrong with a scenario, and the error that lists all of it.

use std::fmt;
use std::sync::Arc;

use super::format::FORMAT_VERSION;
use super::format::limits;
use crate::policy::SyntaxError;
use crate::rules::Zone;
use crate::text::{Diagnostic, Name, Place, Severity, hint, quoted_list};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Problem {
    #[error("cannot read `{path}`: {cause}")]
    Unreadable { path: String, cause: String },
    #[error("this is not valid TOML: {0}")]
    Toml(String),
    #[error("the file is in format {0}, and this program reads format {FORMAT_VERSION}")]
    NewerFormat(u32),
    #[error("the {what} go round in a circle: {}", .names.join(" -> "))]
    Cycle { what: &'static str, names: Vec<String> },
    #[error("there are more than {limit} {what}, which is the limit")]
    TooMany { what: &'static str, limit: usize },
    #[error("unknown {what} `{name}`")]
    Unknown { what: &'static str, name: String },
    #[error("`{second}` is given twice: it is the same as `{first}`")]
    Twice { first: Name, second: Name },
    #[error("`{key}` takes {expected}, and this is {found}")]
    WrongType { key: String, expected: &'static str, found: String },
    #[error("`{key}` must be from {min} to {max}")]
    OutOfRange { key: String, min: i128, max: i128 },
    #[error("`{key}` cannot be `{word}`")]
    WrongWord { key: String, word: String },
    #[error("`{0}` cannot be a name")]
    BadName(Name),
    #[error("the name `{name}` is taken by {by}")]
    NameTaken { name: Name, by: &'static str },
    #[error("{what} `{name}` needs {}", quoted_list(.keys))]
    Missing { what: &'static str, name: Name, keys: Vec<&'static str> },
    #[error("`{0}` cannot be set from outside the file")]
    NotSettable(String),
    #[error("`=+{0}` would set the value to {0}, and not add to it")]
    PlusSign(String),
    #[error("`{0}` has no number to add to or take from")]
    NoNumber(String),
    #[error("there is no weapon `{0}` to remove")]
    NothingToRemove(Name),
    #[error("`{ship}` has the attachment `{name}` already")]
    FittedTwice { name: Name, ship: Name },
    #[error("the weapon `{0}` has no arcs")]
    NoArcs(Name),
    #[error("a ship of silhouette {silhouette} has no {zone} zone")]
    NoSuchZone { silhouette: u8, zone: Zone },
    #[error("the file has no ships")]
    NoShips { has_expectations: bool },
    #[error("a fight needs two sides, and this has {}: {}", .0.len(), quoted_list(.0))]
    NotTwoSides(Vec<Name>),
    #[error("`{0}` cannot fly in groups, since it is not a minion ship")]
    NotMinionShip(Name),
    #[error("only minions come in numbers, and `{0}` is not one")]
    NotMinion(Name),
    #[error("`start.{key}` is {value}, past the ship's {limit_name} of {limit}")]
    StartPastLimit { key: &'static str, value: i32, limit_name: &'static str, limit: i32 },
    #[error("{value} crew strain is past this person's strain threshold of {limit}")]
    StartsOut { value: i32, limit: i32 },
    #[error("`{side}` cannot {verb} `{ship}`, which is its enemy")]
    EnemyShip { side: Name, verb: &'static str, ship: Name },
    #[error("`target` names no enemy of `{0}`")]
    NoEnemyListed(Name),
    #[error("the policy `{0}` follows itself")]
    FollowsItself(Name),
    #[error("`{0}` needs `on` or `against`, to say which checks it changes")]
    NoChecks(&'static str),
    #[error("one change cannot have both `on` and `against`; put the second in `also`")]
    OnAndAgainst,
    #[error(
        "`{0}` is a figure of the ship, and `if` is read only at a check; give it `takes` and `allowed_if` instead"
    )]
    ConditionalFigure(&'static str),
    #[error("`{0}` changes the pool, so it cannot go by the roll")]
    NotRolledYet(&'static str),
    #[error("`{0}` is worked out before the fight, and this reads what only the fight can tell")]
    BeforeTheFight(&'static str),
    #[error("`{key}` does nothing without {needs}")]
    Needs { key: &'static str, needs: &'static str },
    #[error("there is no `{verb}` under {rule}")]
    DroppedVerb { verb: &'static str, rule: String },
    #[error("`{native}` is a Genesys vehicle and `{other}` is a Star Wars one, and their scales differ")]
    TwoScales { native: Name, other: Name },
    #[error("`{0}` is a Genesys vehicle, and this fight has the range bands of Star Wars")]
    NativeShip(Name),
    #[error("{0}")]
    Rule(&'static str),
    #[error("`{0}` does nothing without `takes`, which makes this a choice")]
    NeedsTakes(&'static str),
    #[error("`{0}` cannot change during a fight, so it cannot go with `takes`")]
    FixedFigure(&'static str),
    #[error("{0}")]
    Mission(&'static str),
    #[error("the lower bound, {min}, is above the upper one, {max}")]
    Backwards { min: f64, max: f64 },
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
}

/// Gathers faults or warnings, each once, up to a limit.
#[derive(Clone, Debug)]
pub struct Messages<P> {
    found: Vec<Diagnostic<P>>,
    /// How many were offered, with the repeats and those past the limit.
    offered: usize,
}

pub type Faults = Messages<Problem>;

impl<P> Default for Messages<P> {
    fn default() -> Self {
        Self { found: Vec::new(), offered: 0 }
    }
}

impl<P: PartialEq> Messages<P> {
    pub fn push(&mut self, message: Diagnostic<P>) {
        self.push_with(message, |message| message);
    }

    /// `finish` is called only for a message that is kept: looking for a near miss to suggest is slow.
    pub fn push_with(&mut self, message: Diagnostic<P>, finish: impl FnOnce(Diagnostic<P>) -> Diagnostic<P>) {
        self.offered += 1;
        let same_place = |other: &Diagnostic<P>| match (&other.place, &message.place) {
            (Some(one), Some(two)) => one.span == two.span && Arc::ptr_eq(&one.source, &two.source),
            (one, two) => one.is_none() && two.is_none(),
        };
        if !self.is_full() && !self.found.iter().any(|other| same_place(other) && other.problem == message.problem) {
            self.found.push(finish(message));
        }
    }

    pub fn add(&mut self, problem: P, place: &Place) {
        self.push(Diagnostic::new(problem, place));
    }

    pub fn add_with_help(&mut self, problem: P, place: &Place, help: impl Into<String>) {
        self.push(Diagnostic::new(problem, place).help(help.into()));
    }

    pub fn offered(&self) -> usize {
        self.offered
    }

    pub fn is_full(&self) -> bool {
        self.found.len() >= limits::MESSAGES
    }

    /// File by file, and from the top of each.
    pub fn in_order(mut self) -> Vec<Diagnostic<P>> {
        let file = |message: &Diagnostic<P>| message.place.as_ref().map(|place| Arc::as_ptr(&place.source));
        let files: Vec<_> = self.found.iter().map(file).collect();
        self.found.sort_by_key(|message| {
            let start = message.place.as_ref().map(|place| place.span.start);
            (files.iter().position(|&known| known == file(message)), start)
        });
        self.found
    }
}

impl<P: PartialEq> Extend<Diagnostic<P>> for Messages<P> {
    fn extend<I: IntoIterator<Item = Diagnostic<P>>>(&mut self, messages: I) {
        messages.into_iter().for_each(|message| self.push(message));
    }
}

impl Faults {
    pub fn unknown<S: AsRef<str>>(
        &mut self,
        what: &'static str,
        name: &str,
        place: &Place,
        known: impl IntoIterator<Item = S>,
    ) {
        let fault = Diagnostic::new(Problem::Unknown { what, name: name.to_owned() }, place);
        self.push_with(fault, |fault| fault.help(hint(name, known)));
    }

    /// Whether `count` is within `limit`.
    pub fn within(&mut self, count: usize, limit: usize, what: &'static str, place: &Place) -> bool {
        if count > limit {
            self.add(Problem::TooMany { what, limit }, place);
        }
        count <= limit
    }

    /// `value`, if nothing is wrong. Whatever gives up with `None` has reported why.
    pub fn into_result<T>(self, value: Option<T>) -> Result<T, LoadError> {
        value.filter(|_| self.found.is_empty()).ok_or_else(|| LoadError { faults: self.in_order() })
    }
}

/// Everything that is wrong with a scenario. It prints as a compiler's errors do.
#[derive(Clone)]
pub struct LoadError {
    faults: Vec<Diagnostic<Problem>>,
}

impl LoadError {
    /// The messages, with colour codes if `styled`.
    pub fn render(&self, styled: bool) -> String {
        let mut messages: Vec<_> = self.faults.iter().map(|fault| fault.render(Severity::Error, styled)).collect();
        if messages.len() == limits::MESSAGES {
            messages.push(format!("Only the first {} errors are shown.", limits::MESSAGES));
        }
        messages.join("\n\n")
    }

    /// Whether the file has no ships, as one that is meant for `include` has none.
    pub fn is_shipless(&self) -> bool {
        self.faults.iter().any(|fault| matches!(fault.problem, Problem::NoShips { .. }))
    }

    /// Whether it has no ships, and yet has `expect` lines.
    pub(crate) fn has_expectations(&self) -> bool {
        self.faults.iter().any(|fault| fault.problem == Problem::NoShips { has_expectations: true })
    }

    pub(crate) fn faults(&self) -> &[Diagnostic<Problem>] {
        &self.faults
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

/// As `Display`: the fields hold whole files.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for LoadError {}
