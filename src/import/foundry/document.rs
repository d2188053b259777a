//! What actors and their items have in common.

use crate::import::input::tree::Field;
use crate::import::note::excerpt;
use crate::text::squash;

/// What Foundry keeps on any document. `stats` is its `_stats`.
const OF_DOCUMENTS: &str = "id uuid key img folder sort ownership permission stats token prototypetoken";
const OF_FLAGS: &str = "ffguuid ffgtempid ffgis* ffgparent* is* config loaded xplog import* migrat*";
/// Of any item's payload.
pub const OF_ITEMS: &str = "description rendereddesc enriched* longdesc metadata type label encumbrance price rarity \
    hardpoints equippable adjusteditemmodifer adjusteditemmodifier";

/// Older documents say `data` and newer ones `system`, and one actor may hold both kinds.
pub fn payload(document: Field) -> Field {
    skip_idle_flags(document.peek("flags"));
    document.skip_among(OF_DOCUMENTS).at("system|data")
}

/// Each module has its own part of the flags. The system's were at the top before it had one too.
fn skip_idle_flags(flags: Field) {
    for own in [flags, flags.peek("starwarsffg")] {
        own.skip_among(OF_FLAGS).at("ffgimportid").text();
    }
    let is_foreign = |part: &Field| part.has_fields() && !part.peek("starwarsffg|crew|ffgimportid").exists();
    flags.fields().filter(|part| part.key() != "starwarsffg").filter(is_foreign).for_each(Field::skip);
}

pub fn kind(document: Field) -> String {
    squash(document.at("type").text())
}

pub fn name(document: Field) -> String {
    excerpt(document.at("name|label").text())
}

/// The key that a document had in OggDude's generator, if it came from there.
pub fn oggdude_key(document: Field) -> String {
    let keys = ["flags.starwarsffg.ffgimportid", "flags.ffgimportid"].map(|path| document.peek(path).text());
    keys.into_iter().find(|key| !key.is_empty()).unwrap_or_default().to_owned()
}

/// The part of a figure that counts, such as its `max`. Beside it stand its label, an `adjusted` value that is out
/// of date, and, beside a `max`, the present speed or the damage taken.
pub fn figure<'a>(parent: Field<'a>, name: &str, part: &str) -> Field<'a> {
    let (figure, value) = (parent.at(name), parent.at(name).at(part));
    figure.skip_among("type label abrev adjusted* min backup value");
    value
}
