//! The sheets that every reader fills in, and the checks that make them classes and characters.

pub mod attachments;
pub mod character;
mod defense;
pub mod description;
pub mod found;
pub mod labels;
pub mod ship;
pub mod unread;
pub mod weapons;

/// The name of the skill or talent that has this key in OggDude's generator; failing that, the key. Other tools have
/// borrowed these keys.
pub fn title_of_key(key: &str) -> &str {
    let mut lines = include_str!("oggdude_titles.txt").lines();
    lines.find_map(|line| line.strip_prefix(key)?.strip_prefix(' ').filter(|_| !key.contains(' '))).unwrap_or(key)
}
