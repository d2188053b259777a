//! What becomes of the fields, columns and lines that a reader did not take. The rules are the same for every format:
//!
//! - One whose name is known and whose value is of the wrong shape is an error.
//! - One that may hold a figure which would otherwise be assumed is an error.
//! - Any other is named in a warning, or beside the error if there is one.

use crate::import::fault::Fault;
use crate::import::input::tree::Unread;
use crate::import::input::words::mentions;
use crate::import::note::{Note, excerpt};

/// Passes on what a sheet came to, with all that is `unread` accounted for.
pub fn account<T>(unread: &[Unread], outcome: Result<(T, Vec<Note>), Fault>) -> Result<(T, Vec<Note>), Fault> {
    let misshapen = unread.iter().find(|it| it.is_misshapen);
    let fault = match (outcome, misshapen) {
        (_, Some(it)) => return Err(Fault::Misshapen { place: place(it), text: excerpt(&it.text) }),
        (Ok((figures, others)), None) => return Ok((figures, notes(unread).chain(others).collect())),
        (Err(fault), None) => fault,
    };
    if unread.is_empty() || matches!(fault, Fault::MayHold { .. }) && unread.len() == 1 {
        return Err(fault);
    }
    Err(Fault::BesideUnread(Box::new(fault), unread.iter().map(place).collect()))
}

pub fn notes(unread: &[Unread]) -> impl Iterator<Item = Note> {
    unread.iter().map(|it| Note::Unread(place(it)))
}

/// Comes before a `figure` is assumed. It is an error if something unread has one of these `words` in its name.
pub fn rule_out<'a>(
    unread: impl IntoIterator<Item = &'a Unread>,
    figure: &'static str,
    words: &str,
) -> Result<(), Fault> {
    unread.into_iter().find(|it| mentions(&it.name, words)).map_or(Ok(()), |it| Err(may_hold(it, figure)))
}

pub fn may_hold(unread: &Unread, figure: &'static str) -> Fault {
    Fault::MayHold { place: place(unread), figure }
}

fn place(unread: &Unread) -> String {
    format!("the {} \"{}\"", unread.what, unread.name)
}
