//! Names, which ignore letter case and treat `-` and `_` alike.

use std::borrow::Borrow;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::plain_char;

/// A name as the file spells it. Equality and order go by its folded form.
#[derive(Clone, Debug)]
pub struct Name {
    spelling: Arc<str>,
    folded: Arc<str>,
}

/// The form in which names are compared: lower case, with `-` for `_`.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.trim().to_ascii_lowercase().replace('_', "-");
    }
    let plain = text.trim().chars().filter_map(plain_char);
    plain.flat_map(char::to_lowercase).map(|c| if c == '_' { '-' } else { c }).collect()
}

/// A key or a keyword as the scenario format spells it: `Hull Trauma` is `hull_trauma`, and `Armour` is `armor`.
pub fn canonical(text: &str) -> String {
    const SPELLINGS: [(&str, &str); 3] = [("armour", "armor"), ("defence", "defense"), ("customis", "customiz")];
    let folded = fold(text).replace(['\'', '!'], "");
    let words: Vec<&str> = folded.split(['-', ' ', '(', ')', ':', ',']).filter(|word| !word.is_empty()).collect();
    let respell = |word: String, (from, to)| if word.contains(from) { word.replace(from, to) } else { word };
    SPELLINGS.into_iter().fold(words.join("_"), respell)
}

/// The letters and digits of the [`canonical`] form, for finding what people call a thing: `TIE/ln` is `tie ln`.
pub fn squash(text: &str) -> String {
    let mut squashed = canonical(text);
    squashed.retain(char::is_alphanumeric);
    squashed
}

impl Name {
    pub const MAX_CHARS: usize = 100;

    pub fn new(spelling: &str) -> Self {
        Self {
            spelling: spelling.trim().chars().filter_map(plain_char).collect::<String>().into(),
            folded: fold(spelling).into(),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.spelling
    }

    pub fn folded(&self) -> &str {
        &self.folded
    }

    pub fn is(&self, text: &str) -> bool {
        *self.folded == fold(text)
    }

    /// Letters, digits, `-` and `_`, and not too many.
    pub fn is_well_formed(&self) -> bool {
        (1..=Self::MAX_CHARS).contains(&self.spelling.chars().count())
            && self.spelling.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_')
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.folded == other.folded
    }
}

impl Eq for Name {}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.folded.cmp(&other.folded)
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.folded().hash(state);
    }
}

impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
        self.folded()
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        self.as_str()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// The known word that `typed` is most likely a slip for.
pub fn closest<S: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    if typed.len() > 4 * Name::MAX_CHARS {
        return None;
    }
    let typed = fold(typed).replace(' ', "-");
    let slips_allowed = (typed.chars().count() / 3).max(1);
    let near = known.into_iter().filter_map(|word| {
        let folded = fold(word.as_ref());
        let slips = strsim::osa_distance(&typed, &folded);
        (slips <= slips_allowed || (typed.len() >= 3 && folded.contains(&typed))).then_some((slips, word))
    });
    near.min_by_key(|&(slips, _)| slips).map(|(_, word)| word)
}

/// "did you mean", or failing that the choices, if they are few.
pub fn hint<S: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = S>) -> Option<String> {
    let known: Vec<S> = known.into_iter().collect();
    match closest(typed, &known) {
        Some(word) => Some(format!("did you mean `{}`?", word.as_ref())),
        None if (1..=40).contains(&known.len()) => Some(format!("the choices are {}", quoted_list(&known))),
        None => None,
    }
}

/// `` `a`, `b` and `c` ``.
pub fn quoted_list<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> String {
    let quoted: Vec<String> = words.into_iter().map(|word| format!("`{}`", word.as_ref())).collect();
    match quoted.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => quoted.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_sort_by_character_code_once_folded() {
        let mut names = ["gun2", "Gun10", "gun_b"].map(Name::new);
        names.sort();
        assert_eq!(names.map(|name| name.to_string()), ["gun_b", "Gun10", "gun2"]);
    }

    #[test]
    fn slips_find_their_word_and_strangers_do_not() {
        let known = ["armor", "hull_trauma_threshold", "speed"];
        assert_eq!(closest("amror", known), Some("armor"));
        assert_eq!(closest("hull", known), Some("hull_trauma_threshold"));
        assert_eq!(closest("banana", known), None);
    }

    #[test]
    fn a_slip_is_found_in_a_fleet_of_like_names() {
        let fleet: Vec<String> = (0..5_000).map(|number| format!("picket-{number}")).collect();
        assert_eq!(closest("Pickte_4321", &fleet).map(String::as_str), Some("picket-4321"));
    }
}
