//! Lists of names with ranks, as skills, talents and qualities are, in each shape that files give them.

use crate::import::input::tree::Field;
use crate::import::input::words::{split_list, split_rank, whole_number, yes_or_no};
use crate::import::limits;
use crate::import::sheets::title_of_key;

const NAME: &str = "name|skill|talent|quality|title|key";
const RANK: &str = "ranks|rank|value|count|rating|level";
const NO_BEARING: &str = "id key name description desc text summary characteristic career careerskill iscareer type \
    activation* source* page tier isranked ranked data";

/// Each item as `Gunnery 2`, or as a bare name. It may be `"Gunnery 2, Cool"`, a list of such texts,
/// `{"Gunnery": 2}`, or a list of `{"name": "Gunnery", "ranks": 2}`.
pub fn ranked(list: Field) -> Vec<String> {
    let items = list.items().flat_map(|item| match item.has_fields() {
        false => split_list(item.text()).take(limits::NOTES).map(str::to_owned).collect(),
        true if item.peek(NAME).exists() => vec![with_rank(title_of_key(item.at(NAME).text()), item)],
        true => item.fields().filter(|it| !it.is_blank()).map(|it| with_rank(it.name(), it)).collect(),
    });
    items.collect()
}

pub fn with_rank(name: &str, item: Field) -> String {
    let rank = if item.has_fields() { item.at(RANK) } else { item }.text();
    item.skip_among(NO_BEARING);
    if rank.is_empty() {
        // Any number that is left may be the rank.
        item.fields().filter(|it| !it.is_taken() && whole_number(it.peek_text()).is_some()).for_each(Field::reject);
    }
    match (whole_number(rank), yes_or_no(rank)) {
        (Some(rank), _) if split_rank(name).1.is_empty() => format!("{name} {rank}"),
        (None, Some(false)) if !rank.is_empty() => format!("{name} 0"),
        (None, None) => format!("{name}: {rank}"),
        _ => name.to_owned(),
    }
}
