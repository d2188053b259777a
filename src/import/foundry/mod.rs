//! Actors of Foundry VTT's `starwarsffg` system.

mod character;
mod document;
mod effects;
mod vehicle;
mod weapon;

use document::kind;

use crate::import::fault::Fault;
use crate::import::input::tree::Field;
use crate::import::input::words::is_among;
use crate::import::note::{Note, excerpt};
use crate::import::sheets::found::Collector;
use crate::text::squash;

const CHARACTERS: &str = "character minion rival nemesis";

/// An actor, an item or the like.
pub fn is_document(entry: Field) -> bool {
    (entry.peek("system|data").has_fields() || entry.peek("_stats.systemId").exists())
        && !entry.peek("type").peek_text().is_empty()
}

pub fn is_actor(entry: Field) -> bool {
    let kind = squash(entry.peek("type").peek_text());
    let has_parts =
        ["items|prototypeToken|token", "system|data.characteristics"].iter().any(|it| entry.peek(it).exists());
    is_document(entry) && (kind == "vehicle" || is_among(&kind, CHARACTERS) || has_parts)
}

pub fn read(line: Option<usize>, actor: Field, collector: &mut Collector) -> Result<(), Fault> {
    let title = actor.at("name").text();
    let system = [actor.peek("_stats.systemId"), actor.peek("flags.exportSource.system")];
    let system = system.map(Field::peek_text).into_iter().find(|id| !id.is_empty()).unwrap_or("starwarsffg");
    match (squash(system).as_str(), kind(actor).as_str()) {
        ("starwarsffg", "vehicle") => {
            let mut sheet = vehicle::read(actor);
            sheet.unread.extend(actor.unread("field"));
            collector.ship(line, title, sheet)
        }
        ("starwarsffg", tier) if is_among(tier, CHARACTERS) => {
            let mut sheet = character::read(actor);
            sheet.unread.extend(actor.unread("field"));
            collector.character(line, title, sheet)
        }
        ("starwarsffg", _) => collector.warn(line, title, Note::OtherType(excerpt(actor.at("type").text()))),
        _ => collector.refuse(line, title, Fault::OtherSystem(excerpt(system))),
    }
}
